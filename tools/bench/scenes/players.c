/* 50 players fly their ships among 100,000 relays, over HTTP, while the save's clock runs. One
 * thread of this process is all their clients. */
#include <math.h>
#include <poll.h>

#include "tools/bench/measure.h"
#include "tools/bench/scenes.h"
#include "tools/bench/serving/pilot.h"
#include "tools/bench/serving/venue.h"

enum { PILOTS = 50, RELAYS = 100000, MILLISECONDS = 1000 };

/* [s] */
static const double WARM_UP = 3, DURATION = 12;

typedef struct match {
    pilot pilots[PILOTS];
    struct pollfd lines[2 * PILOTS]; /* Each pilot's stick, and then stream. */
    flight_log log;
} match;

/* What has been used up by some moment [s]. */
typedef struct usage {
    double wall, processor;
    double simulated; /* For every pilot. */
} usage;

static usage usage_now(const match *game) {
    usage now = {measure_now(), measure_processor(), INFINITY};
    for (size_t i = 0; i < PILOTS; i++) {
        now.simulated = fmin(now.simulated, game->pilots[i].frame_time);
    }
    return now;
}

/* Sends what is due, and brings `*wake` forward to when more is. */
static status steer(match *game, double *wake, error *err) {
    for (pilot *each = game->pilots; each < game->pilots + PILOTS; each++) {
        if (!each->waiting && each->due <= measure_now()) {
            TRY(pilot_steer(each, &game->log, err));
        }
        *wake = each->waiting ? *wake : fmin(*wake, each->due);
    }
    return STATUS_OK;
}

static status fly_until(match *game, double end, error *err) {
    while (measure_now() < end) {
        double wake = end;
        TRY(steer(game, &wake, err));
        int patience = (int)ceil(MILLISECONDS * fmax(0, wake - measure_now()));
        if (poll(game->lines, COUNT_OF(game->lines), patience) < 0) {
            return error_from_system(err, "wait for", "the server");
        }
        for (size_t i = 0; i < PILOTS; i++) {
            pilot *each = &game->pilots[i];
            TRY(game->lines[2 * i].revents ? pilot_hear_reply(each, &game->log, err) : STATUS_OK);
            TRY(game->lines[2 * i + 1].revents ? pilot_hear_frames(each, &game->log, err)
                                               : STATUS_OK);
        }
    }
    return STATUS_OK;
}

static status take_off(match *game, const venue *place, error *err) {
    TRY(scratch_request(place->saves, "PATCH", "{\"clock\": {\"running\": true}}", err,
                        VENUE_PATH));
    double now = game->log.clock_started = measure_now();
    game->log.counted_from = now + WARM_UP;
    for (size_t i = 0; i < PILOTS; i++) {
        pilot *each = &game->pilots[i];
        TRY(pilot_join(each, i, place->port, err));
        each->due = now + (double)i / (PILOTS * PILOT_RATE);
        game->lines[2 * i] = (struct pollfd){each->stick.socket, .events = POLLIN};
        game->lines[2 * i + 1] = (struct pollfd){each->stream.socket, .events = POLLIN};
    }
    return STATUS_OK;
}

static void report_delays(report *out, const char *name, samples delays, const char *meaning) {
    report_variant(out, name, "p50", MILLISECONDS * samples_quantile(delays, 0.5), meaning);
    report_variant(out, name, "p99", MILLISECONDS * samples_quantile(delays, 0.99), "ms");
}

static void report_match(report *out, const match *game, usage from, usage to) {
    const flight_log *log = &game->log;
    double wall = to.wall - from.wall, frames = INFINITY, obeyed = INFINITY;
    for (size_t i = 0; i < PILOTS; i++) {
        frames = fmin(frames, (double)game->pilots[i].frames);
        obeyed = fmin(obeyed, pilot_obedience(&game->pilots[i]));
    }
    report_figure(out, "real_time", (to.simulated - from.simulated) / wall,
                  "simulated s per wall s (target 1)");
    report_figure(out, "cores", (to.processor - from.processor) / wall,
                  "busy, clients included (target under 2)");
    report_figure(out, "controls_rate", (double)log->replies.count / (PILOTS * wall),
                  "accepted a second, a pilot (target 20)");
    report_figure(out, "frame_rate", frames / wall, "a second, for the worst served (target 20)");
    report_figure(out, "frame_bytes", (double)log->frame_bytes / (double)log->frame_ages.count,
                  "on average");
    report_delays(out, "controls", log->replies, "ms until on disk and answered");
    report_delays(out, "frame_age", log->frame_ages, "ms behind the wall clock, on arrival");
    report_figure(out, "obedience", obeyed, "least correlation of roll acceleration with stick");
}

static status play_match(match *game, const venue *place, report *out, error *err) {
    TRY(take_off(game, place, err));
    TRY(fly_until(game, game->log.counted_from, err));
    usage from = usage_now(game);
    TRY(fly_until(game, from.wall + DURATION, err));
    report_match(out, game, from, usage_now(game));
    return STATUS_OK;
}

static status play(const venue *place, report *out, error *err) {
    match game = {0};
    status result = play_match(&game, place, out, err);
    for (size_t i = 0; i < PILOTS; i++) {
        pilot_leave(&game.pilots[i]);
    }
    arena_release(&game.log.memory);
    return result;
}

bool scene_players(report *out) {
    return venue_run(&(venue_def){{.count = RELAYS}, PILOTS, play}, out);
}
