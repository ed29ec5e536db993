#include "tools/cli/daemon.h"

#include <sys/resource.h>
#include <unistd.h>

#include "storage/sql/postgres/lease.h"
#include "tools/cli/allocator.h"
#include "tools/cli/arguments.h"
#include "tools/cli/client/signals.h"

/* Enough for every connection and open save. */
enum { WANTED_FILES = 8192 };

static const field OPTION_FIELDS[] = {
    {FIELD(daemon_options, log_level, LOG_LEVEL, ""), DEFAULT(log_level, LOG_INFO)},
    {FIELD(daemon_options, lease, DURATION_TYPE, ""), .unit = "s", BETWEEN(0.1, 3600),
     DEFAULT(double, DEFAULT_LEASE)},
};
const value_type DAEMON_OPTIONS = {RECORD(daemon_options, "daemon", OPTION_FIELDS, "")};

static void raise_file_limit(void) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < WANTED_FILES) {
        files.rlim_cur = files.rlim_max < WANTED_FILES ? files.rlim_max : WANTED_FILES;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

void daemon_await_stop(host *saves) {
    enum { SECONDS_BETWEEN_TRIMS = 5 };
    allocator_shed_large_blocks();
    while (!signals_wait_for(SECONDS_BETWEEN_TRIMS)) {
        allocator_trim();
    }
    LOG(host_log(saves), LOG_INFO, "stopping", {0});
}

status daemon_run(invocation *call, daemon_options options, daemon_work *work, const void *context,
                  error *err) {
    logger log = {STDERR_FILENO,
                  call->quiet && !flag_value(call, "log-level") ? LOG_ERROR : options.log_level,
                  .mutex = PTHREAD_MUTEX_INITIALIZER};
    client_def logged = call->store;
    logged.host.log = &log;
    logged.host.lease = options.lease;
    raise_file_limit();
    signal(SIGPIPE, SIG_IGN);
    signals_hold();
    client link;
    status result = client_open(&logged, &link, err);
    if (result == STATUS_OK) {
        result = work(call, link.saves, context, err);
    }
    client_close(&link);
    return result;
}
