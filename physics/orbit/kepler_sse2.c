/* The Kepler kernel, two lanes wide. */
#define LANE_COUNT 2

#include "physics/orbit/kepler.h"
#include "physics/orbit/kepler_kernel.h"

void kepler_batch_sse2(size_t count, const conic *const *orbits, const double *times,
                       state_vector *states) {
    kepler_states(count, orbits, times, states);
}
