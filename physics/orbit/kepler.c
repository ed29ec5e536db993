/* The ways in to the Kepler kernel. */
#include "physics/orbit/kepler.h"

#include <assert.h>

state_vector conic_state_at(const conic *orbit, double time) {
    return time == orbit->epoch ? orbit->start : kepler_solve(orbit, time);
}

void conic_states_at(simd_level level, size_t count, const conic *const *orbits,
                     const double *times, state_vector *states) {
    static kepler_batch *const BUILDS[SIMD_LEVEL_COUNT] = {[SIMD_SCALAR] = kepler_batch_scalar,
                                                           [SIMD_SSE2] = kepler_batch_sse2,
                                                           [SIMD_AVX2] = kepler_batch_avx2};
    assert(level <= simd_best_level());
    BUILDS[level](count, orbits, times, states);
}
