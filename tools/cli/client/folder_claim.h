/* Keeps apart the runs that read, change and write back one save folder. The format's own lock
 * covers one read or one write; a claim covers the time between, and keeps no reader out. */
#ifndef TOOLS_CLI_CLIENT_FOLDER_CLAIM_H
#define TOOLS_CLI_CLIENT_FOLDER_CLAIM_H

#include <limits.h>

#include "storage/ownership.h"

/* All zeros is no claim. */
typedef struct folder_claim {
    char path[PATH_MAX];
    ownership lock;
} folder_claim;

/* Returns whether `folder` has a save in it, even one that is being replaced. */
bool folder_holds_save(const char *folder);

/* Waits briefly for the folder, and then gives STATUS_BUSY. The claim is a hidden file in it. */
status folder_claim_take(folder_claim *claim, const char *folder, error *err);

/* Lets go, if held, and removes the file. */
void folder_claim_release(folder_claim *claim);

#endif
