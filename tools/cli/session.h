/* One subcommand's use of one save, wherever that is kept. A database is opened where it lies. A
 * save folder or a KSP save is imported into a scratch store, and a folder is written back if it
 * was changed. So every subcommand sees only routes. */
#ifndef TOOLS_CLI_SESSION_H
#define TOOLS_CLI_SESSION_H

#include "schema/base/text.h"
#include "schema/records/archive.h"
#include "tools/cli/client/folder_claim.h"
#include "tools/cli/client/scratch.h"
#include "tools/cli/command.h"

typedef enum save_access { ACCESS_READ, ACCESS_WRITE, ACCESS_CREATE } save_access;

typedef struct session {
    invocation *call;
    client link;
    const char *operand; /* SAVE, as it was typed. */
    char id[ID_SIZE];
    scratch_store scratch;
    bool writes_back;   /* It is a copy of a folder, which is to follow it. */
    int64_t logged;     /* The last `seq` in a copy, as it was read. */
    folder_claim claim; /* Held if the save is a folder that exists and may be changed. */
} session;

typedef status session_work(session *save, const void *context, error *err);

/* Opens the save that `operand` names, does `work`, and puts the save away. */
status session_run(invocation *call, const char *operand, save_access access, session_work *work,
                   const void *context, error *err);

/* The same, for work on backups. In PostgreSQL that needs temporary files, so SIGINT and SIGTERM
 * wait until it is done. */
status session_run_upkeep(invocation *call, const char *operand, save_access access,
                          session_work *work, const void *context, error *err);

/* Does `work` on a scratch save made of `archive`, which was read from `operand`. It is then thrown
 * away, so `work` must fetch whatever is to last. */
status session_run_copy(invocation *call, const char *operand, const archive_record *archive,
                        session_work *work, const void *context, error *err);

/* Returns whether SAVE is a path, and not an id. */
bool session_is_path(const char *operand);

/* Gives the id of the save that is kept at `path`, unless it holds one of its own. */
void session_id_of_path(const char *path, char id[ID_SIZE]);

/* Sends a request to `route` under the save's own path. `body` may be null. */
status session_send(session *save, const char *method, const char *route, const buffer *body,
                    error *err);

/* Gives the whole path of `route` under the save's. */
status session_target(session *save, const char *route, const char **target, error *err);

#endif
