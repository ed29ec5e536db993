/* What has struck a vessel's parts since its last step. The whole has already been moved by it, so
 * a blow is kept only for the next step to load the edges with, as a force over that step. */
#ifndef SERVICE_WORLD_BLOWS_H
#define SERVICE_WORLD_BLOWS_H

#include "service/world/residents.h"

/* Replaces an awake vessel's blows with a copy of `blows`. */
status blows_replace(vessel *craft, blow_list blows, error *err);

/* Keeps an instant impulse, with its moment about the centre of mass, and kicks the part's island
 * with it. The whole must have taken it already. Does nothing unless the vessel is awake. */
status blows_strike(vessel *craft, size_t part, wrench impulse, error *err);

/* Keeps what pushes have given since the flight's last time, before they change: to parts, and on
 * the ground to the whole. */
status blows_keep_pushes(const world *live, vessel *craft, error *err);

#endif
