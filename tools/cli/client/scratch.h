/* A store in a temporary folder, for saves that live somewhere else. */
#ifndef TOOLS_CLI_CLIENT_SCRATCH_H
#define TOOLS_CLI_CLIENT_SCRATCH_H

#include <limits.h>
#include <signal.h>

#include "tools/cli/client/client.h"

/* All zeros is no store. */
typedef struct scratch_store {
    char folder[PATH_MAX];
    sigset_t mask_before;
} scratch_store;

/* Makes an empty store under $TMPDIR, and opens `link` on it. SIGINT and SIGTERM wait until it is
 * removed, so that they leave nothing behind. It posts to no webhook: see kept_outbox.h. */
status scratch_store_open(scratch_store *store, host_def def, client *link, error *err);

/* Removes the store, if there is one. Close its client first. */
void scratch_store_remove(scratch_store *store);

#endif
