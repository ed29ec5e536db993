/* The copies of a KSP save in FILE.vesseld/backups/. Each is a whole save, named as in
 * 000007-20240131T221500Z-game.sfs: its number, when it was saved, and whether the game or vesseld
 * wrote it. The names are all the bookkeeping that there is. */
#ifndef TOOLS_CLI_KSP_BACKUPS_H
#define TOOLS_CLI_KSP_BACKUPS_H

#include <stdint.h>

#include "storage/files.h"

typedef struct backup {
    const char *name, *path;
    int64_t number;
    bool by_game;
} backup;

typedef LIST_OF(backup) backup_list;

/* Lists them, newest first. `folder` is the sidecar. */
status backups_list(const char *folder, backup_list *backups, arena *memory, error *err);

/* Makes a lasting copy of `content`, with the mode and time in `facts`, unless the newest is one
 * already. Either way `made` is that copy. */
status backups_add(const char *folder, const buffer *content, const struct stat *facts,
                   bool by_game, backup *made, arena *memory, error *err);

/* Removes all but the newest `keep`, and the newest that the game wrote. */
status backups_prune(const char *folder, int64_t keep, arena *memory, error *err);

/* Tells whether the file at `path` can be read, and has exactly `content`. */
bool file_holds(const char *path, const buffer *content);

#endif
