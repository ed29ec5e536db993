/* The loads on a vessel's edges. All change in every physics step, so they share one row. */
#ifndef STORAGE_SQL_LOADS_H
#define STORAGE_SQL_LOADS_H

#include "schema/records/design.h"
#include "storage/sql/store.h"

/* Fills in the `load` of each of the vessel's edges. */
status store_read_loads(store *save, const char *vessel, edge_list edges, arena *memory,
                        error *err);

/* Writes nothing if no edge has a load. */
status store_write_loads(store *save, const char *vessel, edge_list edges, error *err);
status store_delete_loads(store *save, const char *vessel, error *err);

#endif
