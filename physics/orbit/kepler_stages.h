/* From conics and times to states, LANE_COUNT at once.
 *
 * One solution is a chain of some two hundred dependent operations, too long for the processor to
 * overlap with the next. So it is cut into stages, and each stage runs over many packs in turn. */
#ifndef PHYSICS_ORBIT_KEPLER_STAGES_H
#define PHYSICS_ORBIT_KEPLER_STAGES_H

#include "physics/math/lane_spatial.h"
#include "physics/math/lane_transfer.h"
#include "physics/orbit/conic.h"
#include "physics/orbit/kepler_equation.h"

enum { CACHE_LINE = 64 };

/* What LANE_COUNT neighbouring orbits carry from stage to stage. */
typedef struct pack {
    const conic *const *orbits;
    state_vector *states;
    lanes eccentricity, motion; /* mean motion [rad/s] */
    lanes side, mean;           /* the sign and size of the mean anomaly */
    elliptic_cubic start;
    lanes carried; /* Whatever else one stage hands to the next. */
    anomaly anomaly;
} pack;

/* Two runs of a conic's members, in lanes. */
typedef struct lane_timing {
    lanes epoch, since_apsis, frequency_head, frequency_tail;
} lane_timing;

typedef struct lane_figure {
    lanes semi_major_axis, semi_minor_axis;
    lvec major, minor;
} lane_figure;

_Static_assert(offsetof(conic, eccentricity) - offsetof(conic, epoch) ==
                       sizeof(lane_timing) / LANE_COUNT &&
                   offsetof(conic, periapsis) - offsetof(conic, semi_major_axis) ==
                       sizeof(lane_figure) / LANE_COUNT,
               "each must mirror its part of a conic");

/* Finds the mean anomaly, and returns the time [s] since the epoch. The product of the leading
 * halves of frequency and time is exact, so its whole turns are dropped before anything is rounded.
 */
LANES_INLINE lanes load_pack(double sign, const conic *const *orbits, const double *times,
                             state_vector *states, pack *out) {
    lane_timing timing;
    LANES_READ(timing, (const void *const *)orbits, offsetof(conic, epoch));
    lanes time = lanes_load(times), epoch = timing.epoch;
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
    out->orbits = orbits;
    out->states = states;
    out->eccentricity = LANES_GATHER(orbits, eccentricity);
    out->motion = TAU * (head + tail);
    out->side = lanes_copysign(lanes_of(1), turns);
    /* Past 2^51 turns the rounding fails. The phase means nothing by then, but must be in range. */
    out->mean = TAU * (sign > 0 ? lanes_min(lanes_abs(turns), lanes_of(0.5)) : lanes_abs(turns));
    return elapsed;
}

LANES_INLINE void store_pack(double sign, const pack *solved) {
    lane_figure figure;
    LANES_READ(figure, (const void *const *)solved->orbits, offsetof(conic, semi_major_axis));
    lanes a = figure.semi_major_axis, b = figure.semi_minor_axis;
    lanes sine = solved->side * solved->anomaly.sine, cosine = solved->anomaly.cosine;
    lanes rate = solved->carried;
    spatial state = {lvec_add_scaled(lvec_scale(a * (cosine - solved->eccentricity), figure.major),
                                     b * sine, figure.minor),
                     lvec_add_scaled(lvec_scale(-a * sine * rate, figure.major),
                                     sign * b * cosine * rate, figure.minor)};
    void *targets[LANE_COUNT];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        targets[lane] = &solved->states[lane];
    }
    LANES_WRITE(targets, state);
}

/* Takes the anomaly on by `step`, and leaves its rate [rad/s] to be carried. */
LANES_INLINE void finish_pack(double sign, pack *p, lanes step) {
    p->anomaly = anomaly_advance(sign, p->anomaly, step);
    p->carried = p->motion / (1 - p->eccentricity * p->anomaly.cosine);
}

LANES_INLINE lanes pack_correction(double sign, const pack *p) {
    return kepler_correction(sign, p->eccentricity, p->mean, p->anomaly);
}

/* Asks for one line of each conic, or for the states, that lie `lead` places past the pack's. This
 * is spread over the stages, since asking for all at once would stall on the memory system. */
LANES_INLINE void fetch_conics(const pack *p, size_t lead, size_t offset) {
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        __builtin_prefetch((const char *)p->orbits[lead + lane] + offset);
    }
}

LANES_INLINE void fetch_states(const pack *p, size_t lead) {
#pragma GCC unroll 4
    for (size_t at = 0; at < LANE_COUNT * sizeof(state_vector); at += CACHE_LINE) {
        __builtin_prefetch((const char *)(p->states + lead) + at, 1);
    }
}

/* Solves loaded packs, and meanwhile fetches the orbits that are `lead` places on. */
LANES_INLINE void solve_ellipses(pack *packs, const pack *end, size_t lead) {
    for (pack *p = packs; p < end; p++) {
        fetch_conics(p, lead, 0);
        p->start = elliptic_start(p->eccentricity, p->mean);
    }
    for (pack *p = packs; p < end; p++) {
        p->carried = cubic_radical(p->start.equation);
    }
    for (pack *p = packs; p < end; p++) {
        fetch_states(p, lead);
        p->carried = two_thirds_power(p->carried);
    }
    for (pack *p = packs; p < end; p++) {
        p->anomaly.angle = (cubic_root(p->start.equation, p->carried) + p->mean) * p->start.scale;
    }
    for (pack *p = packs; p < end; p++) {
        fetch_conics(p, lead, CACHE_LINE);
        p->anomaly = elliptic_anomaly(p->anomaly.angle);
    }
    for (pack *p = packs; p < end; p++) {
        fetch_conics(p, lead, offsetof(conic, minor.z));
        p->carried = pack_correction(ELLIPSE, p);
    }
    for (pack *p = packs; p < end; p++) {
        finish_pack(ELLIPSE, p, p->carried);
    }
    for (const pack *p = packs; p < end; p++) {
        store_pack(ELLIPSE, p);
    }
}

LANES_INLINE void solve_hyperbolas(pack *packs, const pack *end) {
    for (pack *p = packs; p < end; p++) {
        p->carried = hyperbolic_start(p->eccentricity, p->mean);
    }
    for (pack *p = packs; p < end; p++) {
        p->anomaly = hyperbolic_anomaly(p->carried);
    }
    /* Mikkola's start is ten times further out than Markley's, and takes two corrections. */
    for (pack *p = packs; p < end; p++) {
        p->anomaly = anomaly_advance(HYPERBOLA, p->anomaly, pack_correction(HYPERBOLA, p));
    }
    for (pack *p = packs; p < end; p++) {
        finish_pack(HYPERBOLA, p, pack_correction(HYPERBOLA, p));
    }
    for (const pack *p = packs; p < end; p++) {
        store_pack(HYPERBOLA, p);
    }
}

#endif
