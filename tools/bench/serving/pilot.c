#include "tools/bench/serving/pilot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "physics/math/axes.h"
#include "tools/bench/measure.h"
#include "tools/bench/serving/ships.h"
#include "tools/bench/serving/venue.h"

enum { TEXT_SIZE = 160, THROTTLE_NOTCHES = 4 };

/* [s] The stick never rests, and the throttle goes to another notch this often. */
static const double SWAY_PERIOD = 4, THROTTLE_PERIOD = 2;
static const double SWAY = 0.3, THROTTLE_NOTCH = 0.1;

/* Each pilot has a timing of their own: multiples of the golden ratio never bunch. */
static double own_time(const pilot *own, double time) {
    const double golden_ratio = 1.618033988749895;
    return time + golden_ratio * (double)own->number;
}

static vec3 stick_at(const pilot *own, double time) {
    double angle = 2 * M_PI * own_time(own, time) / SWAY_PERIOD;
    return vec3_scale(SWAY, (vec3){cos(angle), sin(2 * angle), sin(angle)});
}

static double throttle_at(const pilot *own, double time) {
    return THROTTLE_NOTCH * fmod(floor(own_time(own, time) / THROTTLE_PERIOD), THROTTLE_NOTCHES);
}

status pilot_join(pilot *own, size_t number, int port, error *err) {
    char target[TEXT_SIZE];
    *own = (pilot){.number = number};
    snprintf(target, sizeof target, VENUE_PATH "/stream?near=" SHIP_ID "&rate=%d", number,
             PILOT_RATE);
    TRY(line_open(&own->stick, port, err));
    TRY(line_open(&own->stream, port, err));
    return line_send(&own->stream, "GET", target, NULL, err);
}

void pilot_leave(pilot *own) {
    line_close(&own->stick);
    line_close(&own->stream);
}

status pilot_steer(pilot *own, const flight_log *log, error *err) {
    char target[TEXT_SIZE], body[TEXT_SIZE];
    double time = measure_now() - log->clock_started;
    vec3 stick = stick_at(own, time);
    snprintf(target, sizeof target, VENUE_PATH "/vessels/" SHIP_ID "/controls", own->number);
    snprintf(body, sizeof body, "{\"throttle\": %.1f, \"rotate\": [%.4f, %.4f, %.4f]}",
             throttle_at(own, time), stick.x, stick.y, stick.z);
    own->waiting = true;
    return line_send(&own->stick, "PUT", target, body, err);
}

/* A PUT that is late goes at once, but one that has been overtaken by the next is dropped. */
status pilot_hear_reply(pilot *own, flight_log *log, error *err) {
    bool whole = false;
    TRY(line_receive(&own->stick, err));
    TRY(line_reply(&own->stick, &whole, err));
    if (!whole) {
        return STATUS_OK;
    }
    double now = measure_now(), waited = now - own->due;
    own->waiting = false;
    own->due += fmax(1, floor(waited * PILOT_RATE)) / PILOT_RATE;
    return now >= log->counted_from ? samples_add(&log->replies, waited, &log->memory, err)
                                    : STATUS_OK;
}

/* Reads the numbers that follow the first `key`. The pilot's own ship comes first in a frame. */
static status read_numbers(const char *frame, const char *key, double *numbers, size_t count,
                           error *err) {
    const char *rest = strstr(frame, key);
    if (!rest) {
        return FAIL(err, STATUS_UNREADABLE, "a frame has no %s", key);
    }
    rest += strlen(key);
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtod(rest + strspn(rest, ":[,"), &end);
        rest = end;
    }
    return STATUS_OK;
}

static status read_frame(pilot *own, const char *frame, flight_log *log, error *err) {
    double time = 0, turn[4] = {0}, spin[3] = {0}, now = measure_now();
    TRY(read_numbers(frame, "\"time\"", &time, 1, err));
    TRY(read_numbers(frame, "\"rotation\"", turn, COUNT_OF(turn), err));
    TRY(read_numbers(frame, "\"angular_velocity\"", spin, COUNT_OF(spin), err));
    quat rotation = {turn[0], turn[1], turn[2], turn[3]};
    double roll_rate = quat_unrotate(rotation, (vec3){spin[0], spin[1], spin[2]}).z;
    if (now >= log->counted_from && time > own->frame_time) {
        double asked = stick_at(own, (time + own->frame_time) / 2).z;
        double seen = (roll_rate - own->roll_rate) / (time - own->frame_time);
        own->rolls.asked_squared += asked * asked;
        own->rolls.seen_squared += seen * seen;
        own->rolls.product += asked * seen;
        own->frames++;
        log->frame_bytes += strlen(frame);
        TRY(samples_add(&log->frame_ages, now - log->clock_started - time, &log->memory, err));
    }
    own->frame_time = time;
    own->roll_rate = roll_rate;
    return STATUS_OK;
}

status pilot_hear_frames(pilot *own, flight_log *log, error *err) {
    buffer *text = &own->stream.received;
    TRY(line_receive(&own->stream, err));
    char *message = text->bytes;
    for (char *end = strstr(message, "\n\n"); end; end = strstr(message, "\n\n")) {
        *end = '\0';
        const char *frame = strstr(message, "event: frame\n");
        TRY(frame ? read_frame(own, frame, log, err) : STATUS_OK);
        message = end + 2;
    }
    text->length -= (size_t)(message - text->bytes);
    memmove(text->bytes, message, text->length + 1);
    return STATUS_OK;
}

double pilot_obedience(const pilot *own) {
    const obedience *sums = &own->rolls;
    return sums->product == 0 ? 0 : sums->product / sqrt(sums->asked_squared * sums->seen_squared);
}
