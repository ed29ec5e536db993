/* More saves are due than the workers can tick, so none is ever idle. Nor does one meet a save that
 * it still has open, and so each tick starts cold, as it would among a million. */
#include <stdio.h>
#include <unistd.h>

#include "schema/base/text.h"
#include "tools/bench/cluster/gang.h"
#include "tools/bench/cluster/loads.h"
#include "tools/bench/measure.h"
#include "tools/bench/saves/crowd.h"
#include "tools/bench/saves/scratch.h"

enum { SAVES = 1000, RELAYS = 3, WARMING_SECONDS = 1, TIMED_SECONDS = 3 };

static const char DISK_BYTES[] = "SELECT pg_database_size(current_database())::float8";
static const char LOG_BYTES[] = "SELECT (pg_current_wal_insert_lsn() - '0/0')::float8";
static const char TRANSACTIONS[] = "SELECT pg_snapshot_xmax(pg_current_snapshot())::text::float8";

/* Running totals, or what one tick adds to them. */
typedef struct reading {
    gang_work work;
    double wall, server; /* [s] */
    double log_bytes, transactions;
} reading;

static host_def host_of(const database *server) {
    return (host_def){server->url, .simd = simd_best_level(), .threads = 1};
}

static status create(host *saves, int number, error *err) {
    char id[ID_SIZE];
    char body[2 * ID_SIZE];
    snprintf(id, sizeof id, "quiet-%04d", number);
    snprintf(body, sizeof body, "{\"id\": \"%s\", \"clock\": {\"running\": true}}", id);
    TRY(scratch_request(saves, "POST", body, err, "/v1/saves"));
    return crowd_launch(saves, id, (crowd_def){.count = RELAYS}, err);
}

static status fill(report *out, database *server, host *saves, error *err) {
    double before = 0, after = 0;
    TRY(database_number(server, DISK_BYTES, &before, err));
    for (int i = 0; i < SAVES; i++) {
        TRY(create(saves, i, err));
    }
    TRY(database_number(server, DISK_BYTES, &after, err));
    report_figure(out, "save_bytes", (after - before) / SAVES, "on disk, with three vessels");
    /* Or the server might do it while ticks are timed. */
    return link_run_script(server->line, "VACUUM ANALYZE", err);
}

static status take_reading(database *server, const gang *workers, reading *now, error *err) {
    *now = (reading){gang_measure(workers), .wall = measure_now()};
    TRY(database_processor(server, &now->server, err));
    TRY(database_number(server, TRANSACTIONS, &now->transactions, err));
    return database_number(server, LOG_BYTES, &now->log_bytes, err);
}

static status watch(database *server, const gang *workers, reading *tick, error *err) {
    reading first, last;
    sleep(WARMING_SECONDS);
    TRY(take_reading(server, workers, &first, err));
    sleep(TIMED_SECONDS);
    TRY(take_reading(server, workers, &last, err));
    double ticks = last.work.ticks - first.work.ticks;
    *tick = (reading){{1, (last.work.round_trips - first.work.round_trips) / ticks,
                       (last.work.processor - first.work.processor) / ticks},
                      (last.wall - first.wall) / ticks,
                      (last.server - first.server) / ticks,
                      (last.log_bytes - first.log_bytes) / ticks,
                      (last.transactions - first.transactions) / ticks};
    return ticks > 0 ? STATUS_OK : FAIL(err, STATUS_BUSY, "the workers ticked no save");
}

static status time_tick(database *server, size_t count, reading *tick, error *err) {
    gang workers = {0};
    status result = gang_start(&workers, count, host_of(server), err);
    if (result == STATUS_OK) {
        result = watch(server, &workers, tick, err);
    }
    gang_stop(&workers);
    return result;
}

status load_quiet(report *out, database *server, error *err) {
    host *saves = NULL;
    reading one, two;
    TRY(database_renew(server, err));
    const host_def def = host_of(server);
    TRY(host_open(&def, &saves, err));
    status result = fill(out, server, saves, err);
    host_close(saves);
    TRY(result);
    TRY(time_tick(server, 1, &one, err));
    TRY(time_tick(server, 2, &two, err));
    report_figure(out, "quiet_one_rate", 1 / one.wall, "ticks a second, by one worker");
    report_figure(out, "quiet_two_rate", 1 / two.wall, "by two");
    report_figure(out, "quiet_two_vs_one", one.wall / two.wall, "times as many");
    report_figure(out, "tick_worker_ms", 1e3 * one.work.processor, "CPU a tick, in the worker");
    report_figure(out, "tick_server_ms", 1e3 * one.server, "in the server");
    report_figure(out, "tick_round_trips", one.work.round_trips, "to the server");
    report_figure(out, "tick_transactions", one.transactions, "that write; one waits for the disk");
    report_figure(out, "tick_wal_bytes", one.log_bytes, "between checkpoints");
    return STATUS_OK;
}
