/* Keeps apart the runs that read, change and write back one save folder. The lock is an flock on
 * the folder itself, so it leaves nothing for git to see. */
#ifndef TOOLS_CLI_CLIENT_FOLDER_LOCK_H
#define TOOLS_CLI_CLIENT_FOLDER_LOCK_H

#include <stdbool.h>

#include "schema/base/status.h"

/* All zeros is no lock. */
typedef struct folder_lock {
    const char *path;
    int descriptor;
    bool created;
} folder_lock;

/* Waits briefly for the folder, and then gives STATUS_BUSY. With `create`, makes it if missing. */
status folder_lock_take(folder_lock *lock, const char *path, bool create, error *err);

/* Lets go, and removes a folder that was made for the lock and is still empty. */
void folder_lock_release(folder_lock *lock);

#endif
