/* How the light of one star repeats on a vessel that goes round and round its body.
 *
 * Take the two places of the cycle that are at noon and at midnight when a season begins. While the
 * star has moved too little to darken the one or light the other, each cycle has exactly one dusk
 * between them, because a shadow covers a single arc of an ellipse or a circle. */
#ifndef SERVICE_RESOURCES_SEASON_H
#define SERVICE_RESOURCES_SEASON_H

#include "service/resources/exposure.h"
#include "service/resources/shadow_search.h"
#include "service/resources/sunlight.h"

/* The shadows of one star. That of the vessel's own body is first, if it casts one. */
typedef LIST_OF(shadow) shadow_list;

/* Returns whether the course has cycles with a dusk. The other two need that it does. */
bool season_is_possible(const light_course *course, shadow_list shadows);

/* As in sunlight.h. A season that something is about to end has its period, and ends at `dusk`. */
light_season season_from(light_course *course, panels *array, shadow_list shadows, double dusk);
double season_later_dusk(light_course *course, shadow_list shadows, double dusk, int64_t cycles);

#endif
