/* The version of a PostgreSQL database's tables, and bringing that up to date. */
#ifndef STORAGE_SQL_POSTGRES_MIGRATION_H
#define STORAGE_SQL_POSTGRES_MIGRATION_H

#include "schema/base/embedded.h"
#include "storage/sql/postgres/link.h"

extern const embedded_file POSTGRES_MIGRATIONS[];

/* Runs the scripts that the database has not had, in one transaction, and refuses one that has had
 * more. Any number of processes may do so at once. The schema `vesseld` must be in the link's
 * search path. After a failure, close the link. */
status migration_run(pg_link *line, const embedded_file *migrations, error *err);

#endif
