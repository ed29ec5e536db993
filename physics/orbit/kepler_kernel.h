/* From conics and times to states, LANE_COUNT at once. Each of kepler_scalar.c, kepler_sse2.c and
 * kepler_avx2.c builds this file at its own width.
 *
 * One solution is a chain of some two hundred dependent operations, too long for the processor to
 * overlap with the next. So it is cut into stages, and each stage runs over many packs in turn. */
#ifndef PHYSICS_ORBIT_KEPLER_KERNEL_H
#define PHYSICS_ORBIT_KEPLER_KERNEL_H

#include "physics/orbit/conic.h"
#include "physics/orbit/kepler_equation.h"

/* Orbits sorted and solved together: few enough to stay in the first-level cache. */
enum { BLOCK_SIZE = 128, CACHE_LINE = 64 };

/* Orbits of one form, with their times and where their states go. */
typedef struct queue {
    const conic *const *orbits;
    const double *times;
    state_vector *const *states;
} queue;

/* What LANE_COUNT orbits carry from stage to stage. */
typedef struct pack {
    lanes eccentricity, motion; /* mean motion [rad/s] */
    lanes side, mean;           /* the sign and size of the mean anomaly */
    elliptic_cubic start;
    anomaly anomaly;
} pack;

LANES_INLINE queue queue_at(queue all, size_t pack_index) {
    size_t first = pack_index * LANE_COUNT;
    return (queue){all.orbits + first, all.times + first, all.states + first};
}

/* Finds the mean anomaly. The product of the leading halves of frequency and time is exact, so its
 * whole turns are dropped before anything is rounded. */
LANES_INLINE void load_pack(double sign, queue in, pack *out) {
    lanes time = lanes_load(in.times);
    lanes epoch = LANES_GATHER(in.orbits, epoch);
    lanes elapsed = time - epoch;
    /* What that subtraction lost (Knuth's two-sum). Without it a moon whose epoch is far off would
     * move in jerks, and could jump over a vessel that has just left its sphere. */
    lanes epoch_taken = time - elapsed;
    lanes lost = (time - (elapsed + epoch_taken)) + (epoch_taken - epoch);
    lanes head = LANES_GATHER(in.orbits, frequency_head);
    lanes tail = LANES_GATHER(in.orbits, frequency_tail);
    lanes leading = lanes_leading_half(elapsed);
    lanes bulk = head * leading;
    lanes rest = head * ((elapsed - leading) + lost) + tail * elapsed;
    lanes initial = (head + tail) * LANES_GATHER(in.orbits, since_apsis);
    lanes turns = ((sign > 0 ? bulk - lanes_round(bulk) : bulk) + initial) + rest;
    if (sign > 0) {
        turns -= lanes_round(turns);
    }
    out->eccentricity = LANES_GATHER(in.orbits, eccentricity);
    out->motion = TAU * (head + tail);
    out->side = lanes_copysign(lanes_of(1), turns);
    /* Past 2^51 turns the rounding fails. The phase means nothing by then, but must be in range. */
    out->mean = TAU * (sign > 0 ? lanes_min(lanes_abs(turns), lanes_of(0.5)) : lanes_abs(turns));
}

typedef struct lanes3 {
    lanes x, y, z;
} lanes3;

LANES_INLINE lanes3 combine_axes(lanes x, lanes3 major, lanes y, lanes3 minor) {
    return (lanes3){x * major.x + y * minor.x, x * major.y + y * minor.y,
                    x * major.z + y * minor.z};
}

LANES_INLINE void store_pack(double sign, const pack *solved, queue out) {
    lanes a = LANES_GATHER(out.orbits, semi_major_axis);
    lanes b = LANES_GATHER(out.orbits, semi_minor_axis);
    lanes3 major = {LANES_GATHER(out.orbits, major.x), LANES_GATHER(out.orbits, major.y),
                    LANES_GATHER(out.orbits, major.z)};
    lanes3 minor = {LANES_GATHER(out.orbits, minor.x), LANES_GATHER(out.orbits, minor.y),
                    LANES_GATHER(out.orbits, minor.z)};
    lanes e = solved->eccentricity;
    lanes sine = solved->side * solved->anomaly.sine;
    lanes cosine = solved->anomaly.cosine;
    lanes rate = solved->motion / (1 - e * cosine);
    lanes3 r = combine_axes(a * (cosine - e), major, b * sine, minor);
    lanes3 v = combine_axes(-a * sine * rate, major, sign * b * cosine * rate, minor);
#pragma GCC unroll 4
    for (int i = 0; i < LANE_COUNT; i++) {
        *out.states[i] = (state_vector){{LANE(r.x, i), LANE(r.y, i), LANE(r.z, i)},
                                        {LANE(v.x, i), LANE(v.y, i), LANE(v.z, i)}};
    }
}

LANES_INLINE void correct_pack(double sign, pack *p) {
    lanes step = kepler_correction(sign, p->eccentricity, p->mean, p->anomaly);
    p->anomaly = anomaly_advance(sign, p->anomaly, step);
}

/* The next block, which is fetched an orbit at a time while this one is solved. Asking for it all
 * at once would stall on the memory system. */
typedef struct lookahead {
    const conic *const *orbits;
    state_vector *states;
    size_t next, end;
} lookahead;

LANES_INLINE void look_ahead(lookahead *ahead) {
    if (ahead->next < ahead->end) {
        const conic *orbit = ahead->orbits[ahead->next];
        __builtin_prefetch(orbit);
        __builtin_prefetch((const char *)orbit + CACHE_LINE);
        __builtin_prefetch(&orbit->minor.z);
        __builtin_prefetch(&ahead->states[ahead->next++], 1);
    }
}

/* Solves the first `count` packs of `work`, with `packs` as room to do it in. */
LANES_INLINE void solve_ellipses(queue work, size_t count, pack *packs, lookahead ahead) {
    for (size_t i = 0; i < count; i++) {
        look_ahead(&ahead);
        load_pack(ELLIPSE, queue_at(work, i), &packs[i]);
    }
    for (pack *p = packs; p < packs + count; p++) {
        look_ahead(&ahead);
        p->start = elliptic_start(p->eccentricity, p->mean);
    }
    for (pack *p = packs; p < packs + count; p++) {
        look_ahead(&ahead);
        p->anomaly.angle = (cubic_root(p->start.equation) + p->mean) * p->start.scale;
    }
    for (pack *p = packs; p < packs + count; p++) {
        look_ahead(&ahead);
        p->anomaly = elliptic_anomaly(p->anomaly.angle);
    }
    for (pack *p = packs; p < packs + count; p++) {
        look_ahead(&ahead);
        correct_pack(ELLIPSE, p);
    }
    for (size_t i = 0; i < count; i++) {
        store_pack(ELLIPSE, &packs[i], queue_at(work, i));
    }
}

LANES_INLINE void solve_hyperbolas(queue work, size_t count, pack *packs) {
    for (size_t i = 0; i < count; i++) {
        load_pack(HYPERBOLA, queue_at(work, i), &packs[i]);
        packs[i].anomaly.sine = hyperbolic_start(packs[i].eccentricity, packs[i].mean);
    }
    for (pack *p = packs; p < packs + count; p++) {
        p->anomaly = hyperbolic_anomaly(p->anomaly.sine);
    }
    for (size_t i = 0; i < count; i++) {
        /* Mikkola's start is ten times further out than Markley's. */
        correct_pack(HYPERBOLA, &packs[i]);
        correct_pack(HYPERBOLA, &packs[i]);
        store_pack(HYPERBOLA, &packs[i], queue_at(work, i));
    }
}

/* The orbits of one form within a block. */
typedef struct bin {
    const conic *orbits[BLOCK_SIZE];
    double times[BLOCK_SIZE];
    state_vector *states[BLOCK_SIZE];
} bin;

LANES_INLINE void bin_put(bin *into, size_t slot, const conic *orbit, double time,
                          state_vector *state) {
    into->orbits[slot] = orbit;
    into->times[slot] = time;
    into->states[slot] = state;
}

/* Fills the last pack of a bin of `count` with repeats of its first orbit; returns the packs. */
LANES_INLINE size_t bin_close(bin *full, size_t count) {
    for (; count % LANE_COUNT != 0; count++) {
        bin_put(full, count, full->orbits[0], full->times[0], full->states[0]);
    }
    return count / LANE_COUNT;
}

LANES_INLINE queue bin_queue(const bin *full) {
    return (queue){full->orbits, full->times, full->states};
}

LANES_INLINE size_t block_end(size_t first, size_t count) {
    return count - first > BLOCK_SIZE ? first + BLOCK_SIZE : count;
}

/* Does the work of conic_states_at. */
LANES_INLINE void kepler_states(size_t count, const conic *const *orbits, const double *times,
                                state_vector *states) {
    bin ellipses, hyperbolas;
    pack packs[BLOCK_SIZE / LANE_COUNT];
    for (size_t first = 0; first < count; first += BLOCK_SIZE) {
        size_t ellipse_count = 0, hyperbola_count = 0;
        size_t end = block_end(first, count);
        for (size_t i = first; i < end; i++) {
            const conic *orbit = orbits[i];
            if (orbit->form > CONIC_HYPERBOLIC || times[i] == orbit->epoch) {
                states[i] = conic_state_at(orbit, times[i]);
            } else if (orbit->form == CONIC_ELLIPTIC) {
                bin_put(&ellipses, ellipse_count++, orbit, times[i], &states[i]);
            } else {
                bin_put(&hyperbolas, hyperbola_count++, orbit, times[i], &states[i]);
            }
        }
        solve_ellipses(bin_queue(&ellipses), bin_close(&ellipses, ellipse_count), packs,
                       (lookahead){orbits, states, end, block_end(end, count)});
        solve_hyperbolas(bin_queue(&hyperbolas), bin_close(&hyperbolas, hyperbola_count), packs);
    }
}

#endif
