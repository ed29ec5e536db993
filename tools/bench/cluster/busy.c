/* Every save is the same time behind a calendar that stands still, so each contestant has the same
 * work, and must end with the same bytes. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "api/api.h"
#include "schema/base/text.h"
#include "service/host/advance.h"
#include "tools/bench/cluster/gang.h"
#include "tools/bench/cluster/loads.h"
#include "tools/bench/measure.h"
#include "tools/bench/saves/scratch.h"
#include "tools/bench/serving/ships.h"

#define BUSY_ID "busy-%02d"

enum { SAVES = 12, SHIPS = 5, ROUNDS = 2, POLL_MICROSECONDS = 20 * 1000, HTTP_OK = 200 };

/* [s] */
static const double STARTED = 1.8e9, BEHIND = 120, PATIENCE = 300;

static const char CONTROLS[] = "{\"throttle\": 0.05}";

static double calendar_at_start(void) {
    return STARTED;
}

static double calendar_at_end(void) {
    return STARTED + BEHIND;
}

static host_def host_at(const char *data, double (*calendar)(void)) {
    return (host_def){data, .simd = simd_best_level(), .threads = 1, .calendar = calendar};
}

typedef status save_visitor(host *saves, const char *id, void *context, error *err);

static status visit_each(host_def def, save_visitor *visit, void *context, error *err) {
    host *saves = NULL;
    status result = host_open(&def, &saves, err);
    for (int i = 0; i < SAVES && result == STATUS_OK; i++) {
        char id[ID_SIZE];
        snprintf(id, sizeof id, BUSY_ID, i);
        result = visit(saves, id, context, err);
    }
    host_close(saves);
    return result;
}

/* Ships under thrust stay awake. */
static status create(host *saves, const char *id, void *context, error *err) {
    (void)context;
    char body[sizeof "{\"id\": \"\"}" + ID_SIZE];
    snprintf(body, sizeof body, "{\"id\": \"%s\"}", id);
    TRY(scratch_request(saves, "POST", body, err, "/v1/saves"));
    TRY(ships_launch(saves, id, SHIPS, err));
    for (size_t i = 0; i < SHIPS; i++) {
        TRY(scratch_request(saves, "PUT", CONTROLS, err,
                            "/v1/saves/%s/vessels/" SHIP_ID "/controls", id, i));
    }
    return scratch_request(saves, "PATCH", "{\"clock\": {\"running\": true}}", err, "/v1/saves/%s",
                           id);
}

/* In ticks, as a service would: one whole catch-up would leave its mark in the clock. */
static status catch_up(host *saves, const char *id, void *context, error *err) {
    (void)context;
    advance_request request;
    advance_reply reply = {0};
    arena memory = {0};
    status result = STATUS_OK;
    record_init(&ADVANCE_REQUEST, &request);
    request.catch_up = true;
    while (result == STATUS_OK && reply.to < BEHIND) {
        result = host_advance(saves, id, &request, (advance_controls){.follows = true}, &reply,
                              &memory, err);
    }
    arena_release(&memory);
    return result;
}

/* Adds the save's archive to a buffer. */
static status export(host *saves, const char *id, void *archives, error *err) {
    char target[API_HEADER_SIZE];
    api_reply reply;
    snprintf(target, sizeof target, "/v1/saves/%s/export", id);
    api_handle(saves, &(api_request){"GET", .target = target}, &reply);
    buffer_append(archives, reply.body.bytes, reply.body.length);
    buffer_release(&reply.body);
    TRY(buffer_check(archives, err));
    return reply.status == HTTP_OK ? STATUS_OK
                                   : FAIL(err, STATUS_CONFLICT, "%s gave %d", target, reply.status);
}

static status run_in_sqlite(const char *folder, double *seconds, buffer *archives, error *err) {
    TRY(visit_each(host_at(folder, calendar_at_start), create, NULL, err));
    double start = measure_now();
    TRY(visit_each(host_at(folder, calendar_at_end), catch_up, NULL, err));
    *seconds = measure_now() - start;
    return visit_each(host_at(folder, calendar_at_end), export, archives, err);
}

static status await_arrival(database *server, error *err) {
    double deadline = measure_now() + PATIENCE;
    for (double least = 0; least < BEHIND;) {
        TRY(measure_now() < deadline ? STATUS_OK
                                     : FAIL(err, STATUS_BUSY, "the workers did not finish"));
        usleep(POLL_MICROSECONDS);
        TRY(database_number(server, "SELECT min(time) FROM vesseld.save", &least, err));
    }
    return STATUS_OK;
}

static status compare(const char *url, const buffer *expected, error *err) {
    buffer archives = {0};
    status result = visit_each(host_at(url, calendar_at_end), export, &archives, err);
    if (result == STATUS_OK && !text_equal(buffer_text(&archives), buffer_text(expected))) {
        result = FAIL(err, STATUS_CONFLICT, "the workers' saves differ from those in SQLite");
    }
    buffer_release(&archives);
    return result;
}

/* [s] Both include the workers' start. */
typedef struct expense {
    double wall, processor;
} expense;

static status race(database *server, size_t count, const buffer *expected, expense *best,
                   error *err) {
    gang workers = {0};
    TRY(database_renew(server, err));
    TRY(visit_each(host_at(server->url, calendar_at_start), create, NULL, err));
    double start = measure_now();
    status result = gang_start(&workers, count, host_at(server->url, calendar_at_end), err);
    if (result == STATUS_OK) {
        result = await_arrival(server, err);
        expense spent = {measure_now() - start, gang_measure(&workers).processor};
        *best = spent.wall < best->wall ? spent : *best;
    }
    gang_stop(&workers);
    return result == STATUS_OK ? compare(server->url, expected, err) : result;
}

static status measure(report *out, database *server, const char *folder, buffer *expected,
                      error *err) {
    double alone = 0;
    expense one = {.wall = INFINITY}, two = {.wall = INFINITY};
    TRY(run_in_sqlite(folder, &alone, expected, err));
    for (int round = 0; round < ROUNDS; round++) {
        TRY(race(server, 1, expected, &one, err));
        TRY(race(server, 2, expected, &two, err));
    }
    report_figure(out, "sqlite_speed", SAVES * BEHIND / alone, "s of save time a second");
    report_figure(out, "one_speed", SAVES * BEHIND / one.wall, "the same, by one worker");
    report_figure(out, "two_speed", SAVES * BEHIND / two.wall, "by two");
    report_figure(out, "two_vs_one", one.wall / two.wall,
                  "times as fast, to the same bytes as SQLite");
    report_figure(out, "two_cpu_ratio", two.processor / one.processor, "times the workers' CPU");
    report_figure(out, "two_cores", two.processor / two.wall, "that the two had");
    return STATUS_OK;
}

status load_busy(report *out, database *server, const char *folder, error *err) {
    buffer expected = {0};
    status result = measure(out, server, folder, &expected, err);
    buffer_release(&expected);
    return result;
}
