/* One save's backups, in either kind of depot. Each is a SQLite file, which a shared depot keeps in
 * its database and works on in a temporary folder. One thread uses a shelf at a time. */
#ifndef STORAGE_DEPOT_SHELF_H
#define STORAGE_DEPOT_SHELF_H

#include "schema/records/upkeep.h"
#include "storage/depot/depot.h"

typedef struct shelf {
    const struct shelf_kind *kind;
    const depot *saves;
    const char *id;
    arena *memory;            /* Holds the records that it gives. */
    char file[PATH_MAX];      /* The save's own, if it has one. */
    char temporary[PATH_MAX]; /* Empty until that folder is made. */
} shelf;

typedef struct shelf_kind {
    /* Newest first. */
    status (*list)(shelf *backups, backup_records *found, error *err);
    /* Gives a path for a file that may then be kept, and that nobody else will write. */
    status (*name_draft)(shelf *backups, char draft[PATH_MAX], error *err);
    /* Writes the save's last commit to `draft`, as sqlite_copy does. */
    status (*copy_save)(shelf *backups, const char *draft, error *err);
    /* Makes `draft` the next backup, whole or not at all. The file may then be gone. */
    status (*keep)(shelf *backups, const char *draft, const char *reason, backup_record *kept,
                   error *err);
    /* Gives a path at which a backup can be read until the shelf is closed. */
    status (*fetch)(shelf *backups, const backup_record *backup, char path[PATH_MAX], error *err);
    /* Makes the save a backup, if it exists, and then replaces it by the file at `source`, whole or
     * not at all. This process must not have it open. */
    status (*replace)(shelf *backups, tenure *owned, const char *source, backup_record **kept,
                      error *err);
} shelf_kind;

extern const shelf_kind FILE_SHELF, SHARED_SHELF;

/* Touches nothing yet. The save need not exist. */
status shelf_open(const depot *saves, const char *id, arena *memory, shelf *opened, error *err);

/* Removes its temporary files. */
void shelf_close(shelf *backups);

#endif
