/* When a vessel next crosses the edge of one shadow, found by conservative advancement: each probe
 * says for how long no edge can come, and the next is made only then. */
#ifndef SERVICE_RESOURCES_SHADOW_SEARCH_H
#define SERVICE_RESOURCES_SHADOW_SEARCH_H

#include "service/resources/sunlight_course.h"

/* A proof that a shadow misses the vessel between two times, if it keeps `within` [m] of its body.
 * It only spares a search that would find nothing, so it changes no answer. Zeros prove nothing. */
typedef struct clearance {
    double from, until;
    double within;
} clearance;

/* The shadow that `caster` throws from `star`. */
typedef struct shadow {
    const body *star, *caster;
    clearance clear;
} shadow;

typedef struct shadow_edge {
    bool shaded; /* Until the edge. */
    double time; /* Just on its far side, or INFINITY if there is none by the time given. */
} shadow_edge;

/* Returns the first edge after `from`, and no later than `until`. */
shadow_edge shadow_next_edge(light_course *course, shadow *cast, const course_point *from,
                             double until);

/* Returns a time, at most `until`, before which the shadow of another body than the vessel's own
 * touches no place that the vessel can reach. The course must have a bounded range. */
double shadow_first_threat(light_course *course, const shadow *cast, double from, double until);

#endif
