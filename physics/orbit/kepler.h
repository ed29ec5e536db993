/* The builds of the Kepler kernel, from which conic_states_at chooses. */
#ifndef PHYSICS_ORBIT_KEPLER_H
#define PHYSICS_ORBIT_KEPLER_H

#include "physics/orbit/conic.h"

typedef void kepler_batch(size_t count, const conic *const *orbits, const double *times,
                          state_vector *states);

kepler_batch kepler_batch_scalar, kepler_batch_sse2, kepler_batch_avx2;

/* Returns the state at `time` from the conic's shape and timing, even at the epoch. */
state_vector kepler_solve(const conic *orbit, double time);

#endif
