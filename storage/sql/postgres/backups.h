/* Backups kept in the database: SQLite files, numbered and named as those beside a file are. */
#ifndef STORAGE_SQL_POSTGRES_BACKUPS_H
#define STORAGE_SQL_POSTGRES_BACKUPS_H

#include "schema/records/upkeep.h"
#include "storage/sql/postgres/cluster.h"

/* Lists those of the save `id`, newest first. */
status postgres_backups_list(cluster *site, const char *id, backup_records *backups, arena *memory,
                             error *err);

/* Makes a copy of the file at `path` the next one, whole or not at all. */
status postgres_backups_add(cluster *site, const char *id, const char *path, const char *reason,
                            backup_record *added, arena *memory, error *err);

/* Writes one to a new file at `path`, of which a failure may leave a part. */
status postgres_backups_fetch(cluster *site, const char *id, const backup_record *backup,
                              const char *path, error *err);

#endif
