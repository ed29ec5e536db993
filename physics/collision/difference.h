/* The Minkowski difference of two cores: every point of the first less every point of the second.
 * Its distance from the origin is theirs from each other, and it holds the origin if they overlap.
 */
#ifndef PHYSICS_COLLISION_DIFFERENCE_H
#define PHYSICS_COLLISION_DIFFERENCE_H

#include "physics/collision/gap.h"

typedef struct difference_point {
    vec3 at;     /* m */
    vec3 second; /* m, the point of the second core that it came from */
} difference_point;

static inline difference_point difference_support(const placed_convex parts[2], vec3 direction) {
    vec3 second = placed_support(&parts[1], vec3_negate(direction));
    return (difference_point){vec3_subtract(placed_support(&parts[0], direction), second), second};
}

/* Finds the gap of the cores to within `precision` [m], by the method of Gilbert, Johnson and
 * Keerthi (1988), from a `guess` at the normal. If they overlap, its separation is not positive,
 * and is only a bound. */
gap difference_distance(const placed_convex parts[2], vec3 guess, double limit, double precision);

/* Betters `bound` for cores that touch or overlap, by the expanding polytope algorithm (van den
 * Bergen 2001). One of the two must have a volume. It finds no point if the other is a sphere's. */
gap difference_depth(const placed_convex parts[2], gap bound, double precision);

#endif
