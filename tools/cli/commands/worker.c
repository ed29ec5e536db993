/* vesseld worker: runs the clocks of saves in PostgreSQL, beside any number of others. */
#include "api/webhooks/delivery.h"
#include "service/host/timekeeper.h"
#include "storage/sql/postgres/cluster.h"
#include "tools/cli/daemon.h"
#include "tools/cli/flags.h"

static status work(invocation *call, host *saves, const void *context, error *err) {
    (void)context;
    delivery *posting = NULL;
    timekeeper *clocks = NULL;
    status result = delivery_start(saves, &posting, err);
    if (result == STATUS_OK) {
        result = timekeeper_start(saves, call->store.host.threads, &clocks, err);
    }
    if (result == STATUS_OK) {
        LOG(host_log(saves), LOG_INFO, "working", {"version", .text = VESSELD_VERSION});
        daemon_await_stop(saves);
    }
    timekeeper_stop(clocks);
    delivery_stop(posting);
    host_interrupt(saves);
    return result;
}

static status run(invocation *call, error *err) {
    const char *data = call->store.host.data;
    if (call->store.server || !data || !cluster_is_url(data)) {
        return MISUSE(call, err,
                      "a worker needs --data postgres://...; the clocks in a folder are run by "
                      "`vesseld serve`, or by `vesseld advance --all --catch-up`");
    }
    daemon_options options;
    TRY(flags_decode(call, &DAEMON_OPTIONS, &options, err));
    return daemon_run(call, options, work, NULL, err);
}

static const flag FLAGS[] = {DAEMON_FLAGS, {0}};

const command WORKER_COMMAND = {
    .name = "worker",
    .operands = "",
    .summary = "Advance the saves that are due in PostgreSQL",
    .flags = FLAGS,
    .details = "It takes saves whose clocks run, as many at once as --threads says (4), and posts\n"
               "to any --webhook. It stops cleanly on SIGTERM or SIGINT.\n",
    .examples = "  vesseld worker --data postgres://vesseld@db.example/saves\n",
    .run = run,
};
