/* Copying a save between connections of any two drivers, row for row. */
#ifndef STORAGE_SQL_COPY_H
#define STORAGE_SQL_COPY_H

#include "storage/sql/store.h"

/* Makes every table of `to`, its outbox and receipts too, the same as that of `from`. Each must be
 * in a transaction. Only a few rows are in memory at a time. */
status store_copy(store *from, store *to, error *err);

#endif
