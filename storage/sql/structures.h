/* What stored vessels are made of: their islands, parts, edges and pipes. */
#ifndef STORAGE_SQL_STRUCTURES_H
#define STORAGE_SQL_STRUCTURES_H

#include "schema/records/vessel.h"
#include "storage/sql/store.h"

/* Reads islands, parts with their crew, and graph, in their written order. Islands' lists of parts
 * are left out. */
status store_read_structure(store *save, const char *id, structure_record *structure, arena *memory,
                            error *err);

/* Writes a complete structure in place of any that the vessel, which must be stored, has. The
 * caller stores the crew who have left it. */
status store_write_structure(store *save, const char *id, const structure_record *structure,
                             error *err);

/* The same, for a vessel that has none. */
status store_add_structure(store *save, const char *id, const structure_record *structure,
                           error *err);

/* Writes only what a physics step changes: the islands' rows, and the state of the edges. */
status store_write_motion(store *save, const char *id, const structure_record *structure,
                          error *err);

/* Writes only what flowing resources change: the parts' amounts, and the islands' masses. */
status store_write_tanks(store *save, const char *id, const structure_record *structure,
                         error *err);

/* Deletes the structure with its loads, and leaves the stub and the crew. */
status store_delete_structure(store *save, const char *id, error *err);

#endif
