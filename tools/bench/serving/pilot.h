/* One player's client. It moves the stick at a steady rate on one connection, reads frames on
 * another, and checks from those that the ship obeys. */
#ifndef TOOLS_BENCH_SERVING_PILOT_H
#define TOOLS_BENCH_SERVING_PILOT_H

#include "tools/bench/samples.h"
#include "tools/bench/serving/line.h"

/* [1/s] Of controls sent, and of frames asked for. */
enum { PILOT_RATE = 20 };

/* What the pilots measure together. Times are in seconds, by measure_now. */
typedef struct flight_log {
    double clock_started; /* When the save's time was 0. */
    double counted_from;  /* What comes before this is warming up. */
    samples replies;      /* From when each PUT was due to its 202. */
    samples frame_ages;   /* How far each frame's time was behind the wall clock. */
    size_t frame_bytes;
    arena memory;
} flight_log;

/* Sums over frames, of the roll that was asked for and the roll acceleration that was seen. */
typedef struct obedience {
    double asked_squared, seen_squared, product;
} obedience;

typedef struct pilot {
    size_t number;
    line stick, stream;
    double due; /* Of the PUT that is on its way, or else of the next. */
    bool waiting;
    size_t frames;
    double frame_time, roll_rate; /* In the last frame. */
    obedience rolls;
} pilot;

/* Connects, and asks for the frames about ship `number`. Leave whether or not that succeeds. */
status pilot_join(pilot *own, size_t number, int port, error *err);
void pilot_leave(pilot *own);

/* Sends the controls that are due. */
status pilot_steer(pilot *own, const flight_log *log, error *err);

/* Each takes what has come on one connection. */
status pilot_hear_reply(pilot *own, flight_log *log, error *err);
status pilot_hear_frames(pilot *own, flight_log *log, error *err);

/* Returns the correlation of the ship's roll acceleration with the stick: 1 if it obeys at once. */
double pilot_obedience(const pilot *own);

#endif
