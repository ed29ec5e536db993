/* The fixed step of every awake vessel: prepare, perform, apply. */
#ifndef SERVICE_STEP_FLIGHT_H
#define SERVICE_STEP_FLIGHT_H

#include "service/world/residents.h"

/* Returns the first grid step that may have work for physics, or INT64_MAX. */
int64_t flight_next_step(const world *live);

/* Takes every awake vessel to grid step `index`, which is now. */
status flight_step(world *live, int64_t index, error *err);

/* Returns how many islands the last step moved, all of which a commit writes. */
size_t flight_island_count(const world *live);

/* Frees the scratch memory of steps. */
void flight_release(world *live);

#endif
