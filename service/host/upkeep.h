/* Checking a host's saves, backing them up, and bringing a backup back. Only the last needs the
 * save's owner. */
#ifndef SERVICE_HOST_UPKEEP_H
#define SERVICE_HOST_UPKEEP_H

#include "schema/records/upkeep.h"
#include "service/host/host.h"

/* As check_database. */
status host_check(host *saves, const char *id, check_record *found, arena *memory, error *err);

/* Copies the save's last commit, checks the copy, and only then gives it its name: `destination`,
 * or if that is null the next among the save's backups. A copy whose file is not whole is refused.
 * One with lesser problems is kept, since one damaged vessel must not stop the others' backups. */
status host_backup(host *saves, const char *id, const char *destination, backup_record *backup,
                   arena *memory, error *err);

/* Newest first. They outlive a deleted save. */
status host_list_backups(host *saves, const char *id, backup_records *found, arena *memory,
                         error *err);

/* Makes a copy of the database at `source` one of the save's backups, if it could be restored. */
status host_adopt_backup(host *saves, const char *id, const char *source, bool force,
                         backup_record *backup, arena *memory, error *err);

/* Checks the backup, makes what is there now a backup itself, however damaged, and replaces it. */
status host_restore(host *saves, const char *id, const restore_request *request,
                    restore_reply *reply, arena *memory, error *err);

#endif
