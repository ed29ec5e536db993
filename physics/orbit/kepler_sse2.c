/* The Kepler kernel, two lanes wide. */
#define LANE_COUNT 2
#define SINGLE_COUNT 4

#include "physics/orbit/kepler.h"
#include "physics/orbit/kepler_blocks.h"
#include "physics/orbit/kepler_kernel.h"

void kepler_batch_sse2(size_t count, const conic *const *orbits, const double *times,
                       state_vector *states) {
    kepler_states(count, orbits, times, states);
}

void kepler_blocks_sse2(const block_batch *all) {
    kepler_block_states(all);
}
