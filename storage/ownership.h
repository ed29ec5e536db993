/* A save has one owner at a time: whoever holds a flock on the file beside it. The kernel frees
 * the lock of a process that dies. An owner that serves writes its URL in the file. */
#ifndef STORAGE_OWNERSHIP_H
#define STORAGE_OWNERSHIP_H

#include <stdbool.h>

#include "schema/base/status.h"

enum { OWNER_URL_SIZE = 128 };

/* [s] How long a write waits for another command to finish with the save. */
#define OWNER_PATIENCE 3.0

/* All zeros is not held. */
typedef struct ownership {
    bool held;
    int file;
} ownership;

/* Takes the save at `path`, saying that this process serves at `url`, which may be empty. If
 * another command has it, waits up to `patience` [s]; if a service has, not at all. Either way the
 * failure is STATUS_BUSY. */
status ownership_take(const char *path, const char *url, double patience, ownership *lock,
                      error *err);

/* Gives the URL that the last owner wrote, or empty text. */
void ownership_url(const char *path, char url[OWNER_URL_SIZE]);

/* Lets go, if held. Where no save is at `path`, the lock's file goes too. */
void ownership_release(const char *path, ownership *lock);

#endif
