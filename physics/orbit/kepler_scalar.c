/* The Kepler kernel, one lane wide: for batches, and for one orbit alone. */
#define LANE_COUNT 1
#define SINGLE_COUNT 1

#include "physics/orbit/kepler.h"
#include "physics/orbit/kepler_blocks.h"
#include "physics/orbit/kepler_kernel.h"
#include "physics/orbit/universal.h"

void kepler_batch_scalar(size_t count, const conic *const *orbits, const double *times,
                         state_vector *states) {
    kepler_states(count, orbits, times, states);
}

void kepler_blocks_scalar(const block_batch *all) {
    kepler_block_states(all);
}

state_vector kepler_solve(const conic *orbit, double time) {
    state_vector state = orbit->start;
    gathered room;
    switch (orbit->form) {
    case CONIC_ELLIPTIC:
        load_pack(ELLIPSE, &orbit, &time, &state, &room);
        solve_gathered(ELLIPSE, &room, &room + 1, 0);
        break;
    case CONIC_HYPERBOLIC:
        load_pack(HYPERBOLA, &orbit, &time, &state, &room);
        solve_gathered(HYPERBOLA, &room, &room + 1, 0);
        break;
    case CONIC_UNIVERSAL:
        state = universal_state_at(orbit, time);
        break;
    case CONIC_STRAIGHT:
        state.position = vec3_add_scaled(state.position, time - orbit->epoch, state.velocity);
        break;
    }
    return state;
}
