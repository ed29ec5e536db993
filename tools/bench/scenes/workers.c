/* Two workers against one, over a PostgreSQL server that shares the machine with them. */
#include "tools/bench/cluster/loads.h"
#include "tools/bench/saves/scratch.h"
#include "tools/bench/scenes.h"

static status measure_all(report *out, database *server, const char *folder, error *err) {
    status result = database_start(server, folder, err);
    if (result == STATUS_NOT_FOUND) {
        report_skipped(out, "postgresql");
        return STATUS_OK;
    }
    TRY(result);
    TRY(load_busy(out, server, folder, err));
    return load_quiet(out, server, err);
}

bool scene_workers(report *out) {
    scratch_saves scratch;
    database server;
    error err;
    status result = scratch_open(&scratch, &err);
    if (result == STATUS_OK) {
        host_close(scratch.saves); /* Workers are forked, and must find no thread running. */
        scratch.saves = NULL;
        result = measure_all(out, &server, scratch.folder, &err);
        database_stop(&server);
        scratch_close(&scratch);
    }
    return report_outcome(result, &err);
}
