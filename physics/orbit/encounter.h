/* The search for a conic's first entry into one moon's sphere of influence. */
#ifndef PHYSICS_ORBIT_ENCOUNTER_H
#define PHYSICS_ORBIT_ENCOUNTER_H

#include "physics/orbit/crossing.h"

/* Tells whether `orbit` ever lies in the band of distances that the moon's sphere sweeps. */
bool encounter_is_within_reach(const conic *orbit, const moon_sphere *moon);

/* Returns the first entry from `from` [s] up to but excluding `until`; none if there is none in
 * that span; or, after about `steps` steps, a search with the time reached. */
crossing encounter_find(const conic *orbit, const moon_sphere *moon, double from, double until,
                        size_t steps);

#endif
