/* The fixed step of every awake vessel: prepare, perform, apply. */
#ifndef SERVICE_WORLD_FLIGHT_H
#define SERVICE_WORLD_FLIGHT_H

#include "service/world/residents.h"

/* Takes every awake vessel to grid step `index`, which is now. */
status flight_step(world *live, int64_t index, error *err);

/* Frees the scratch memory of steps. */
void flight_release(world *live);

#endif
