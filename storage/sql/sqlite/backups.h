/* A database's backups: whole copies in the folder ID.db.backups beside it, each named by its
 * number, the time in UTC and the reason for it, as 0007-20261225T031500Z-backup.db. */
#ifndef STORAGE_SQL_SQLITE_BACKUPS_H
#define STORAGE_SQL_SQLITE_BACKUPS_H

#include <time.h>

#include "schema/records/upkeep.h"
#include "storage/files.h"

status sqlite_backups_name(int64_t number, time_t made, const char *reason, char name[PATH_MAX],
                           error *err);

/* Lists those of the save at `save`, newest first. */
status sqlite_backups_list(const char *save, backup_records *backups, arena *memory, error *err);

/* Gives the path of the one with that name. */
status sqlite_backups_path(const char *save, const char *name, char path[PATH_MAX], error *err);

/* Describes the file at `path`. */
status sqlite_backups_describe(const char *path, backup_record *backup, arena *memory, error *err);

/* Gives a path that no other thread or process will write, in the folder, which it makes. */
status sqlite_backups_draft(const char *save, char draft[PATH_MAX], error *err);

/* Gives such a path beside `destination`. */
status sqlite_backups_draft_beside(const char *destination, char draft[PATH_MAX], error *err);

/* Moves the database at `file` in as the next one, and gives its path. */
status sqlite_backups_keep(const char *save, const char *file, const char *reason,
                           char path[PATH_MAX], error *err);

/* Makes a copy of the database at `source` the next one, whole or not at all, and gives its path.
 */
status sqlite_backups_add(const char *save, const char *source, const char *reason,
                          char path[PATH_MAX], error *err);

#endif
