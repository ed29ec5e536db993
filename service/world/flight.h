/* Physical vessels in the solver: unpacking, the fixed step, sleep and packing.
 *
 * The solver holds each vessel as an offset from its own conic. A vessel that only coasts keeps an
 * offset of exactly zero, so it stays on that conic to the bit, meets the same events as a packed
 * one, and feels its own body even when its bubble lies across a sphere of influence. */
#ifndef SERVICE_WORLD_FLIGHT_H
#define SERVICE_WORLD_FLIGHT_H

#include "service/world/residents.h"

/* Hands a vessel to the solver now, if it is on a conic and is not there already. Its first step
 * takes it to the grid. */
status flight_wake(world *live, vessel *craft, error *err);

/* Takes an awake vessel out of the solver now, keeping its centre of mass and its momenta. */
status flight_rest(world *live, vessel *craft, error *err);

/* Takes every awake vessel to grid step `index`, which is now. */
status flight_step(world *live, int64_t index, error *err);

/* An awake vessel between two steps. */
typedef struct flight_view {
    spin_record spin;
    state_vector offset; /* From its track. */
} flight_view;

/* Steps a copy of the vessel from its last step to `time`. */
flight_view flight_view_at(const track *path, const flight_record *flight, double time);

void flight_release_arrays(step_arrays *arrays);

#endif
