/* The PostgreSQL driver. A connection is only a handle, and borrows a link when it needs one.
 *
 * A writer opens no transaction until its first write, so it simulates outside any. Until then each
 * read is followed by a check of the fence, which shows that it saw no other writer's work. Writes
 * are queued, and go out with the next read or the commit. */
#ifndef STORAGE_SQL_POSTGRES_DRIVER_H
#define STORAGE_SQL_POSTGRES_DRIVER_H

#include "storage/sql/driver.h"
#include "storage/sql/postgres/lease.h"

/* Whether the save exists is found out by each transaction. */
status postgres_open_reader(cluster *site, const char *id, sql_connection **opened, error *err);

/* `term` is a lease to write the save. It must be held, each time anew, during any transaction. If
 * the save does not exist, all that is committed stays a draft until it is published. */
status postgres_open_writer(lease *term, sql_connection **opened, error *err);

/* Makes a draft appear, whole or not at all. */
status postgres_publish(sql_connection *base, error *err);

/* Deletes the save that `term` is a lease to write. */
status postgres_erase(lease *term, error *err);

#endif
