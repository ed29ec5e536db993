/* Takes whole conics through the stages, gathering their members into lanes through pointers. */
#ifndef PHYSICS_ORBIT_KEPLER_GATHER_H
#define PHYSICS_ORBIT_KEPLER_GATHER_H

#include "physics/math/lane_transfer.h"
#include "physics/orbit/conic.h"
#include "physics/orbit/kepler_stages.h"

/* A pack, with where it came from and where it goes. */
typedef struct gathered {
    const conic *const *orbits;
    state_vector *states;
    pack work;
} gathered;

typedef struct lane_figure {
    lanes semi_major_axis, semi_minor_axis;
    lvec major, minor;
} lane_figure;

_Static_assert(offsetof(conic, eccentricity) - offsetof(conic, epoch) ==
                       sizeof(lane_timing) / LANE_COUNT &&
                   offsetof(conic, periapsis) - offsetof(conic, semi_major_axis) ==
                       sizeof(lane_figure) / LANE_COUNT,
               "each must mirror its part of a conic");

LANES_INLINE void load_pack(int sign, const conic *const *orbits, const double *times,
                            state_vector *states, gathered *out) {
#pragma GCC unroll 2
    for (size_t i = 0; i < PACK_SIZE; i += LANE_COUNT) {
        lane_timing timing;
        LANES_READ(timing, (const void *const *)orbits + i, offsetof(conic, epoch));
        begin_strand(sign, timing, LANES_GATHER(orbits + i, eccentricity), lanes_load(times + i),
                     strand_at(&out->work, i));
    }
    out->orbits = orbits;
    out->states = states;
}

LANES_INLINE void store_pack(int sign, gathered *solved) {
#pragma GCC unroll 2
    for (size_t i = 0; i < PACK_SIZE; i += LANE_COUNT) {
        lane_figure figure;
        LANES_READ(figure, (const void *const *)solved->orbits + i,
                   offsetof(conic, semi_major_axis));
        spatial state = strand_state(sign, strand_at(&solved->work, i),
                                     lvec_scale(figure.semi_major_axis, figure.major),
                                     lvec_scale(figure.semi_minor_axis, figure.minor));
        void *targets[LANE_COUNT];
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANE_COUNT; lane++) {
            targets[lane] = &solved->states[i + lane];
        }
        LANES_WRITE(targets, state);
    }
}

/* Asks for one line of each conic that lies `lead` places past the pack's. */
LANES_INLINE void fetch_conics(const gathered *p, size_t lead, size_t offset) {
#pragma GCC unroll 8
    for (size_t lane = 0; lane < PACK_SIZE; lane++) {
        __builtin_prefetch((const char *)p->orbits[lead + lane] + offset);
    }
}

LANES_INLINE void fetch_ahead(const gathered *p, size_t lead, int stage) {
    if (stage == MAKE_CUBIC) {
        fetch_conics(p, lead, 0);
    } else if (stage == TAKE_POWER) {
#pragma GCC unroll 8
        for (size_t at = 0; at < PACK_SIZE * sizeof(state_vector); at += CACHE_LINE) {
            __builtin_prefetch((const char *)(p->states + lead) + at, 1);
        }
    } else if (stage == TAKE_SINE) {
        fetch_conics(p, lead, CACHE_LINE);
    } else if (stage == CORRECT) {
        fetch_conics(p, lead, offsetof(conic, minor.z));
    }
}

/* Solves loaded packs. Among ellipses it meanwhile fetches the orbits that are `lead` places on. */
LANES_INLINE void solve_gathered(int sign, gathered *packs, const gathered *end, size_t lead) {
    const int stages = stage_count(sign);
#pragma GCC unroll 8
    for (int stage = 0; stage < stages; stage++) {
        for (gathered *p = packs; p < end; p++) {
            if (sign > 0) {
                fetch_ahead(p, lead, stage);
            }
            run_stage(sign, stage, &p->work);
        }
    }
    for (gathered *p = packs; p < end; p++) {
        store_pack(sign, p);
    }
}

#endif
