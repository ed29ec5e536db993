/* Relays about Kerbin, left alone: what a year of them costs, and what a million add to a quiet
 * night and to an observer's flight. All of it goes through the router, the service and the store.
 */
#include <stdio.h>
#include <stdlib.h>

#include "schema/base/text.h"
#include "tools/bench/measure.h"
#include "tools/bench/saves/copies.h"
#include "tools/bench/saves/crowd.h"
#include "tools/bench/saves/footprint.h"
#include "tools/bench/saves/full_walk.h"
#include "tools/bench/scenes.h"

enum {
    YEAR_CROWD = 2000,
    WALKED = 24, /* The first of those, none of which crosses the Mun's path. */
    SMALL_CROWD = 1000,
    LAUNCHED = 10000,
    LARGE_CROWD = 1000000,
    NIGHTS = 40,
    FLIGHT_SECONDS = 1800,
    BODY_SIZE = 64
};

/* It flies where the crowd is thickest, and its push keeps it awake and its path changing. */
static const char OBSERVER[] = "{\"id\": \"eye\", \"design\": \"relay\", \"orbit\": "
                               "{\"body\": \"Kerbin\", \"altitude\": 110000}}";
static const char PUSH[] = "{\"type\": \"acceleration\", \"value\": [0, 0, 0.5]}";

static status create(host *saves, const char *id, crowd_def crowd, error *err) {
    char body[BODY_SIZE];
    snprintf(body, sizeof body, "{\"id\": \"%s\"}", id);
    TRY(scratch_request(saves, "POST", body, err, "/v1/saves"));
    return crowd_launch(saves, id, crowd, err);
}

static status advance(host *saves, const char *id, double seconds, error *err) {
    char body[BODY_SIZE];
    snprintf(body, sizeof body, "{\"by\": %.0f}", seconds);
    return scratch_request(saves, "POST", body, err, "/v1/saves/%s/advance", id);
}

/* The advance alone would leave all the work to whoever asks, so every vessel is read after it. */
static status measure_year(report *out, host *saves, error *err) {
    TRY(create(saves, "year", (crowd_def){YEAR_CROWD, .crosses_mun = true}, err));
    double start = measure_processor();
    TRY(advance(saves, "year", 365 * SECONDS_PER_DAY, err));
    double advanced = measure_processor();
    TRY(scratch_request(saves, "GET", NULL, err, "/v1/saves/year/vessels?limit=%d", YEAR_CROWD));
    double each = (measure_processor() - start) / YEAR_CROWD;
    double reading = each - (advanced - start) / YEAR_CROWD;
    full_walks walks = {0};
    for (size_t i = 0; i < WALKED; i++) {
        char relay[ID_SIZE];
        snprintf(relay, sizeof relay, CROWD_ID, i);
        TRY(full_walk_relay(saves, "year", relay, &walks, err));
    }
    report_figure(out, "year_ms", 1e3 * each, "CPU a vessel-year, with one read at its end");
    report_figure(out, "read_ms", 1e3 * reading, "of that, the read");
    report_figure(out, "walk_ms", 1e3 * walks.seconds / walks.vessels, "walking every shadow edge");
    report_figure(out, "walk_pages", walks.pages / walks.vessels, "change points a vessel-year");
    report_figure(out, "vs_walk", walks.seconds / walks.vessels / each, "times less CPU");
    report_figure(out, "walk_difference", walks.difference, "of the deepest discharge, at most");
    return STATUS_OK;
}

static status build_crowds(report *out, scratch_saves *scratch, error *err) {
    TRY(create(scratch->saves, "small", (crowd_def){.count = SMALL_CROWD}, err));
    double start = measure_processor();
    TRY(create(scratch->saves, "large", (crowd_def){.count = LAUNCHED}, err));
    report_figure(out, "launch_us", 1e6 * (measure_processor() - start) / LAUNCHED,
                  "CPU a vessel, in batches");
    TRY(copies_multiply(scratch, "large", LAUNCHED, LARGE_CROWD / LAUNCHED, err));
    char path[PATH_MAX];
    struct stat file;
    TRY(path_format(path, err, "%s/large.db", scratch->folder));
    TRY(stat(path, &file) == 0 ? STATUS_OK : error_from_system(err, "read", path));
    report_figure(out, "disk_bytes", (double)file.st_size / LARGE_CROWD, "a vessel");
    return STATUS_OK;
}

/* Sums over runs. */
typedef struct expense {
    double processor, wall;
} expense;

/* As cron would: a new host opens the save, advances it by a day, and closes it. */
static status run_night(const scratch_saves *scratch, const char *id, expense *spent, error *err) {
    expense start = {measure_processor(), measure_now()};
    host *saves = NULL;
    TRY(scratch_host(scratch, &saves, err));
    status result = advance(saves, id, SECONDS_PER_DAY, err);
    host_close(saves);
    spent->processor += measure_processor() - start.processor;
    spent->wall += measure_now() - start.wall;
    return result;
}

static status measure_nights(report *out, const scratch_saves *scratch, error *err) {
    expense small = {0}, large = {0};
    double before = footprint_begin();
    for (int night = 0; night < NIGHTS; night++) {
        TRY(run_night(scratch, "small", &small, err));
        TRY(run_night(scratch, "large", &large, err));
    }
    report_figure(out, "quiet_small_ms", 1e3 * small.wall / NIGHTS, "a night, 1,000 vessels");
    report_figure(out, "quiet_large_ms", 1e3 * large.wall / NIGHTS, "a night, 1,000,000");
    report_figure(out, "quiet_ratio", large.wall / small.wall, "in wall time");
    report_figure(out, "quiet_cpu_ratio", large.processor / small.processor, "in CPU");
    report_figure(out, "quiet_bytes", (footprint_peak() - before) / LARGE_CROWD,
                  "peak memory a vessel");
    return STATUS_OK;
}

/* The flight starts cold, so its time includes reading the neighbours. */
static status measure_flight(report *out, host *saves, error *err) {
    TRY(crowd_add_crossers(saves, "large", LARGE_CROWD, err));
    TRY(scratch_request(saves, "POST", OBSERVER, err, "/v1/saves/large/vessels"));
    TRY(scratch_request(saves, "PUT", PUSH, err, "/v1/saves/large/vessels/eye/effects/push"));
    host_let_go(saves);
    double before = footprint_begin(), start = measure_now();
    TRY(scratch_request(saves, "PATCH", "{\"observers\": [\"eye\"]}", err, "/v1/saves/large"));
    double ready = measure_now();
    TRY(advance(saves, "large", FLIGHT_SECONDS, err));
    report_figure(out, "observer_speed", FLIGHT_SECONDS / (measure_now() - start),
                  "times real time, among 1,010,000");
    report_figure(out, "observer_start_s", ready - start, "of that, finding its neighbours");
    report_figure(out, "observer_bytes", (footprint_peak() - before) / LARGE_CROWD,
                  "peak memory a vessel");
    return STATUS_OK;
}

static status measure_all(report *out, scratch_saves *scratch, error *err) {
    TRY(measure_year(out, scratch->saves, err));
    TRY(build_crowds(out, scratch, err));
    TRY(measure_nights(out, scratch, err));
    return measure_flight(out, scratch->saves, err);
}

bool scene_career(report *out) {
    scratch_saves scratch;
    error err;
    status result = scratch_open(&scratch, &err);
    if (result == STATUS_OK) {
        result = measure_all(out, &scratch, &err);
        scratch_close(&scratch);
    }
    return report_outcome(result, &err);
}
