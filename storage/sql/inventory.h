/* Whether a save still has the tables, columns and indexes that the migrations make. */
#ifndef STORAGE_SQL_INVENTORY_H
#define STORAGE_SQL_INVENTORY_H

#include "storage/sql/store.h"

/* Goes through those that are missing, by name. Any others that it has are passed over.
 * `is_readable` tells whether the store's statements can still run, as they can without an index.
 */
status store_take_inventory(store *save, sql_fault_visitor *visit, void *context, bool *is_readable,
                            error *err);

#endif
