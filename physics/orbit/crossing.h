/* Patched conics: where a conic ends, at its body's surface or at a sphere of influence. */
#ifndef PHYSICS_ORBIT_CROSSING_H
#define PHYSICS_ORBIT_CROSSING_H

#include "physics/orbit/conic.h"

/* A child body's orbit, and the radius [m] of its sphere of influence. */
typedef struct moon_sphere {
    conic orbit;
    double radius;
} moon_sphere;

/* The boundaries about one body. */
typedef struct surroundings {
    double surface_radius; /* [m]; 0 if it has no surface */
    double sphere_radius;  /* [m]; INFINITY for the root */
    const moon_sphere *moons;
    size_t moon_count;
} surroundings;

typedef enum crossing_kind {
    CROSSING_NONE,    /* no boundary is ever met; the time is INFINITY */
    CROSSING_SEARCH,  /* none is met before this time; ask again from there */
    CROSSING_SURFACE, /* down through the surface */
    CROSSING_EXIT,    /* out of the body's sphere of influence */
    CROSSING_ENTRY    /* into a moon's */
} crossing_kind;

typedef struct crossing {
    crossing_kind kind;
    double time; /* [s] */
    size_t moon; /* which one, for an entry */
} crossing;

/* Returns the first boundary that `orbit` meets at or after `from` [s], timed to round-off. No
 * graze is missed, however brief. The work is bounded: when it runs out the answer is a search,
 * with a time later than `from`. The answer depends on the arguments alone.
 *
 * To hand over, add or subtract the moon's conic_state_at(time), make a conic with that epoch and
 * ask again from that time. A start within round-off of a sphere crosses it at once only if it is
 * plainly heading across, so a hand-over never bounces straight back. A start clearly on the wrong
 * side of a boundary, or on the surface and not rising, crosses at `from`. */
crossing crossing_find(const conic *orbit, const surroundings *around, double from);

#endif
