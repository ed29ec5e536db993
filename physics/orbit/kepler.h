/* The builds of the Kepler kernel, from which conic_states_at and conic_table_states choose. */
#ifndef PHYSICS_ORBIT_KEPLER_H
#define PHYSICS_ORBIT_KEPLER_H

#include "physics/orbit/conic_table.h"

typedef void kepler_batch(size_t count, const conic *const *orbits, const double *times,
                          state_vector *states);

kepler_batch kepler_batch_scalar, kepler_batch_sse2, kepler_batch_avx2;

typedef struct block_batch {
    bool elliptic; /* Or else hyperbolic. */
    const conic_block *blocks;
    size_t count, stored; /* How many to solve, and how many there are to fetch ahead from. */
    double time;
    state_block *states;
} block_batch;

typedef void kepler_blocks(const block_batch *all);

kepler_blocks kepler_blocks_scalar, kepler_blocks_sse2, kepler_blocks_avx2;

/* Returns the state at `time` from the conic's shape and timing, even at the epoch. */
state_vector kepler_solve(const conic *orbit, double time);

#endif
