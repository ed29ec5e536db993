/* What the commands that run until they are stopped have in common. */
#ifndef TOOLS_CLI_DAEMON_H
#define TOOLS_CLI_DAEMON_H

#include "service/host/log.h"
#include "tools/cli/command.h"

#define DAEMON_FLAGS                                                                               \
    {"lease", "TIME", "in PostgreSQL, how long a stalled process keeps a save (30s)"}, {           \
        "log-level", "LEVEL", "off, error, warn, info (the default) or debug"                      \
    }

typedef struct daemon_options {
    log_level log_level;
    double lease;
} daemon_options;

extern const value_type DAEMON_OPTIONS;

typedef status daemon_work(invocation *call, host *saves, const void *context, error *err);

/* Does `work` on a host that logs to standard error, with the signals that stop it held back. */
status daemon_run(invocation *call, daemon_options options, daemon_work *work, const void *context,
                  error *err);

/* Returns at SIGTERM or SIGINT. */
void daemon_await_stop(host *saves);

#endif
