/* The most time that a vessel in orbit can spend in shadows, whenever that may be.
 *
 * Each shadow comes in passages, which cannot last longer than one time nor begin closer together
 * than another. Both follow from the sizes and speeds of the orbits, and not from their phases. */
#ifndef SERVICE_RESOURCES_DARKNESS_H
#define SERVICE_RESOURCES_DARKNESS_H

#include "service/resources/season.h"

/* Returns false if the caster is always farther from the star than the vessel is. */
bool darkness_can_fall(const light_course *course, const shadow *cast);

/* Of any L seconds, at most lump + share × L are dark. A share of 1 or more says nothing. */
typedef struct darkness {
    double lump, share;
} darkness;

/* The course must be one for which season_is_possible, and not on the ground. */
darkness darkness_bound(const light_course *course, shadow_list shadows);

/* Returns the farthest [m] that the vessel can be from the star. */
double darkness_farthest(const light_course *course, const body *star);

#endif
