/* From conics and times to states, a pack at once, wherever the conics are kept.
 *
 * One solution is a chain of some two hundred dependent operations, too long for the processor to
 * overlap with the next. So it is cut into stages, and each stage runs over many packs in turn. */
#ifndef PHYSICS_ORBIT_KEPLER_STAGES_H
#define PHYSICS_ORBIT_KEPLER_STAGES_H

#include "physics/math/lane_spatial.h"
#include "physics/orbit/kepler_equation.h"
#include "physics/orbit/kepler_start.h"

enum { CACHE_LINE = 64, PACK_SIZE = SINGLE_COUNT };

/* What LANE_COUNT neighbouring orbits carry from stage to stage. */
typedef struct strand {
    lanes eccentricity, motion; /* mean motion [rad/s] */
    lanes side, mean;           /* the sign and size of the mean anomaly */
    lanes carried;              /* Whatever else one stage hands to the next. */
    anomaly anomaly;
} strand;

/* As many orbits as fill a vector of singles. */
typedef struct pack {
    strand strands[VECTORS_A_SINGLE];
    elliptic_start start;
} pack;

typedef struct lane_timing {
    lanes epoch, since_apsis, frequency_head, frequency_tail;
} lane_timing;

/* Returns the strand that begins with orbit number `index` of `packs`. */
LANES_INLINE strand *strand_at(pack *packs, size_t index) {
    return &packs[index / PACK_SIZE].strands[index % PACK_SIZE / LANE_COUNT];
}

/* Finds the mean anomaly. The product of the leading
 * halves of frequency and time is exact, so its whole turns are dropped before anything is rounded.
 */
LANES_INLINE void begin_strand(int sign, lane_timing timing, lanes eccentricity, lanes time,
                               strand *out) {
    lanes epoch = timing.epoch;
    lanes elapsed = time - epoch;
    /* What that subtraction lost (Knuth's two-sum). Without it a moon whose epoch is far off would
     * move in jerks, and could jump over a vessel that has just left its sphere. */
    lanes epoch_taken = time - elapsed;
    lanes lost = (time - (elapsed + epoch_taken)) + (epoch_taken - epoch);
    lanes head = timing.frequency_head, tail = timing.frequency_tail;
    lanes leading = lanes_leading_half(elapsed);
    lanes bulk = head * leading;
    lanes rest = head * ((elapsed - leading) + lost) + tail * elapsed;
    lanes initial = (head + tail) * timing.since_apsis;
    lanes turns = ((sign > 0 ? bulk - lanes_round(bulk) : bulk) + initial) + rest;
    if (sign > 0) {
        turns -= lanes_round(turns);
    }
    out->eccentricity = eccentricity;
    out->motion = TAU * (head + tail);
    out->side = lanes_copysign(lanes_of(1), turns);
    /* Past 2^51 turns the rounding fails. The phase means nothing by then, but must be in range. */
    out->mean = TAU * (sign > 0 ? lanes_min(lanes_abs(turns), lanes_of(0.5)) : lanes_abs(turns));
}

/* `major` and `minor` are the conic's axes, each times its semi-axis. */
LANES_INLINE spatial strand_state(int sign, const strand *solved, lvec major, lvec minor) {
    lanes sine = solved->side * solved->anomaly.sine, cosine = solved->anomaly.cosine;
    lanes rate = solved->carried;
    return (spatial){lvec_add_scaled(lvec_scale(cosine - solved->eccentricity, major), sine, minor),
                     lvec_subtract(lvec_scale((double)sign * cosine * rate, minor),
                                   lvec_scale(sine * rate, major))};
}

/* Takes the anomaly on by `step`, and leaves its rate [rad/s] to be carried. */
LANES_INLINE void finish_strand(int sign, strand *s, lanes step) {
    s->anomaly = anomaly_advance(sign, s->anomaly, step);
    s->carried = s->motion / (1 - s->eccentricity * s->anomaly.cosine);
}

LANES_INLINE lanes strand_correction(int sign, const strand *s) {
    return kepler_correction(sign, s->eccentricity, s->mean, s->anomaly);
}

enum {
    MAKE_CUBIC,
    TAKE_RADICAL,
    TAKE_POWER,
    TAKE_ROOT,
    TAKE_SINE,
    CORRECT,
    FINISH,
    ELLIPSE_STAGES
};

LANES_INLINE void ellipse_stage(int stage, pack *p) {
    const strand *low = &p->strands[0], *high = &p->strands[VECTORS_A_SINGLE - 1];
    if (stage == MAKE_CUBIC) {
        p->start = start_cubic(singles_from_lanes(low->eccentricity, high->eccentricity),
                               singles_from_lanes(low->mean, high->mean));
    } else if (stage == TAKE_RADICAL) {
        p->start.radical = start_radical(&p->start);
    } else if (stage == TAKE_POWER) {
        p->start.radical = start_power(p->start.radical);
    }
    singles ratio = stage == TAKE_ROOT ? start_ratio(&p->start) : singles_of(0);
#pragma GCC unroll 2
    for (int half = 0; half < VECTORS_A_SINGLE; half++) {
        strand *s = &p->strands[half];
        if (stage == TAKE_ROOT) {
            s->anomaly.angle = s->mean * lanes_from_singles(ratio, half);
        } else if (stage == TAKE_SINE) {
            s->anomaly = elliptic_anomaly(s->anomaly.angle);
        } else if (stage == CORRECT) {
            s->carried = strand_correction(ELLIPSE, s);
        } else if (stage == FINISH) {
            finish_strand(ELLIPSE, s, s->carried);
        }
    }
}

/* Mikkola's start is ten times further out than Markley's, and takes two corrections. */
enum { GUESS_SINE, TAKE_ANGLE, CORRECT_FIRST, CORRECT_AGAIN, HYPERBOLA_STAGES };

LANES_INLINE void hyperbola_stage(int stage, pack *p) {
#pragma GCC unroll 2
    for (int half = 0; half < VECTORS_A_SINGLE; half++) {
        strand *s = &p->strands[half];
        if (stage == GUESS_SINE) {
            s->carried = hyperbolic_start(s->eccentricity, s->mean);
        } else if (stage == TAKE_ANGLE) {
            s->anomaly = hyperbolic_anomaly(s->carried);
        } else if (stage == CORRECT_FIRST) {
            s->anomaly = anomaly_advance(HYPERBOLA, s->anomaly, strand_correction(HYPERBOLA, s));
        } else {
            finish_strand(HYPERBOLA, s, strand_correction(HYPERBOLA, s));
        }
    }
}

LANES_INLINE int stage_count(int sign) {
    return sign > 0 ? ELLIPSE_STAGES : HYPERBOLA_STAGES;
}

/* Callers unroll their loop over the stages, so that no choice is left to run time. In it they
 * fetch what comes next, a little in each stage: asking for all at once would stall on memory. */
LANES_INLINE void run_stage(int sign, int stage, pack *p) {
    if (sign > 0) {
        ellipse_stage(stage, p);
    } else {
        hyperbola_stage(stage, p);
    }
}

#endif
