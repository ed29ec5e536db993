/* A client asks for the states of relays, each at a time of its own within the next hour. Rounds
 * against the service and against bare civetweb take turns. Rates are taken with several requests
 * in flight, since with one, the wait for a sleeping core hides the server's work. Delays are taken
 * with one, idle and while an advance steps five ships in the same save as fast as it can. */
#include <pthread.h>
#include <stdio.h>

#include "service/host/advance.h"
#include "tools/bench/measure.h"
#include "tools/bench/samples.h"
#include "tools/bench/scenes.h"
#include "tools/bench/serving/bare.h"
#include "tools/bench/serving/line.h"
#include "tools/bench/serving/venue.h"

enum {
    RELAYS = 20000,
    FOLLOWED = 1000,
    SHIPS = 5,
    ROUNDS = 25,
    LONG_ROUNDS = 5,
    LINES = 4,
    TARGET_SIZE = 128
};

/* [s] A long round takes in several of an advance's commits. */
static const double ROUND = 0.15, LONG_ROUND = 0.6, LOOK_AHEAD = 3600, ENDLESS = 1e7;
static const double MICROSECONDS = 1e6;

/* One kind of request, over all its rounds. */
typedef struct series {
    int port;
    uint32_t vessels; /* It asks about this many. */
    size_t lines;
    samples rates, delays;
    double processor; /* [s] Of the client and the server. */
} series;

typedef struct trial {
    const venue *place;
    line lines[LINES];
    bare_server yardstick;
    series bare, cached, cold;     /* With several requests in flight. */
    series bare_alone, idle, busy; /* With one. */
    double advanced;               /* [s] */
    uint64_t seed;
    arena memory;
} trial;

typedef struct long_advance {
    host *saves;
    atomic_bool cancelled;
    double covered; /* [s] */
    status result;
    error err;
} long_advance;

static status ask(trial *run, line *client, uint32_t vessels, error *err) {
    char target[TARGET_SIZE];
    size_t number = (size_t)measure_below(&run->seed, vessels) * (RELAYS / vessels);
    int ahead = (int)measure_uniform(&run->seed, 0, LOOK_AHEAD);
    snprintf(target, sizeof target, VENUE_PATH "/vessels/" CROWD_ID "/state?time=now+%ds", number,
             ahead);
    return line_send(client, "GET", target, NULL, err);
}

static void hang_up(trial *run) {
    for (size_t i = 0; i < LINES; i++) {
        line_close(&run->lines[i]);
    }
}

/* Connects afresh, and sends the first request on each line. */
static status dial(trial *run, const series *kind, error *err) {
    hang_up(run);
    for (line *each = run->lines; each < run->lines + kind->lines; each++) {
        TRY(line_open(each, kind->port, err));
        TRY(ask(run, each, kind->vessels, err));
    }
    return STATUS_OK;
}

/* A delay is the time from one reply to the next. */
static status run_round(trial *run, series *kind, double duration, error *err) {
    size_t answered = 0;
    TRY(dial(run, kind, err));
    double began = measure_now(), now = began, used = measure_processor();
    while (now < began + duration) {
        line *next = &run->lines[answered++ % kind->lines];
        double before = now;
        TRY(line_await(next, err));
        now = measure_now();
        TRY(ask(run, next, kind->vessels, err));
        TRY(samples_add(&kind->delays, now - before, &run->memory, err));
    }
    kind->processor += measure_processor() - used;
    return samples_add(&kind->rates, (double)answered / (now - began), &run->memory, err);
}

static void *advance(void *context) {
    long_advance *job = context;
    advance_request request;
    advance_reply reply;
    arena memory = {0};
    record_init(&ADVANCE_REQUEST, &request);
    request.by = ENDLESS;
    job->result =
        host_advance(job->saves, VENUE_SAVE, &request,
                     (advance_controls){.cancelled = &job->cancelled}, &reply, &memory, &job->err);
    job->covered = reply.to - reply.from;
    arena_release(&memory);
    return NULL;
}

static status run_busy_round(trial *run, error *err) {
    long_advance job = {.saves = run->place->saves};
    pthread_t thread;
    if (pthread_create(&thread, NULL, advance, &job) != 0) {
        return FAIL(err, STATUS_NO_MEMORY, "no thread can be started for the advance");
    }
    status result = run_round(run, &run->busy, LONG_ROUND, err);
    atomic_store(&job.cancelled, true);
    pthread_join(thread, NULL);
    run->advanced += job.covered;
    *err = job.result == STATUS_OK ? *err : job.err;
    return job.result == STATUS_OK ? result : job.result;
}

/* The bare server sends one of the service's own replies. */
static status set_up(trial *run, error *err) {
    TRY(scratch_request(run->place->saves, "PATCH", "{\"settings\": {\"sleep\": false}}", err,
                        VENUE_PATH));
    int port = run->place->port;
    run->idle = run->busy = (series){port, FOLLOWED, .lines = 1};
    run->cached = (series){port, FOLLOWED, .lines = LINES};
    run->cold = (series){port, RELAYS, .lines = LINES};
    TRY(dial(run, &run->idle, err));
    TRY(line_await(run->lines, err));
    TRY(bare_start(&run->yardstick, run->lines->received.bytes, err));
    run->bare = (series){run->yardstick.port, FOLLOWED, .lines = LINES};
    run->bare_alone = (series){run->yardstick.port, FOLLOWED, .lines = 1};
    return STATUS_OK;
}

static double rate_of(const series *kind) {
    return samples_quantile(kind->rates, 0.5);
}

static double tail_of(const series *kind) {
    return MICROSECONDS * samples_quantile(kind->delays, 0.99);
}

static double cost_of(const series *kind) {
    return MICROSECONDS * kind->processor / (double)kind->delays.count;
}

static void report_trial(report *out, const trial *run) {
    double bare = rate_of(&run->bare);
    report_figure(out, "reply_bytes", (double)run->yardstick.reply.length, "with its headers");
    report_figure(out, "bare_rate", bare, "requests a second");
    report_figure(out, "state_rate", rate_of(&run->cached), "a second, about 1,000 vessels");
    report_figure(out, "state_vs_bare", rate_of(&run->cached) / bare,
                  "four at a time (target 0.5)");
    report_figure(out, "cold_vs_bare", rate_of(&run->cold) / bare,
                  "about 20,000, which is more than are cached");
    report_figure(out, "serial_vs_bare", rate_of(&run->idle) / rate_of(&run->bare_alone),
                  "one request at a time (target 0.5)");
    report_figure(out, "bare_cost", cost_of(&run->bare), "us of processor, with the client's");
    report_figure(out, "state_cost", cost_of(&run->cached), "us");
    report_figure(out, "cold_cost", cost_of(&run->cold), "us");
    report_figure(out, "idle_p99", tail_of(&run->idle), "us");
    report_figure(out, "advancing_p99", tail_of(&run->busy), "us");
    report_figure(out, "advancing_vs_idle", tail_of(&run->busy) / tail_of(&run->idle),
                  "p99 (target at most 3)");
    report_figure(out, "advanced", run->advanced, "s of physics meanwhile");
}

static status run_trial(trial *run, report *out, error *err) {
    TRY(set_up(run, err));
    for (int i = 0; i < ROUNDS; i++) {
        TRY(run_round(run, &run->bare, ROUND, err));
        TRY(run_round(run, &run->cached, ROUND, err));
    }
    for (int i = 0; i < ROUNDS; i++) {
        TRY(run_round(run, &run->cold, ROUND, err));
    }
    for (int i = 0; i < LONG_ROUNDS; i++) {
        TRY(run_round(run, &run->bare_alone, LONG_ROUND, err));
        TRY(run_round(run, &run->idle, LONG_ROUND, err));
        TRY(run_busy_round(run, err));
    }
    report_trial(out, run);
    return STATUS_OK;
}

static status play(const venue *place, report *out, error *err) {
    trial run = {.place = place, .seed = 1};
    status result = run_trial(&run, out, err);
    hang_up(&run);
    bare_stop(&run.yardstick);
    arena_release(&run.memory);
    return result;
}

bool scene_http(report *out) {
    return venue_run(&(venue_def){{.count = RELAYS}, SHIPS, play}, out);
}
