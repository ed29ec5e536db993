/* How soon a moving point could cross the edge of a shadow, as light.h defines one. The work is
 * done in axes that turn with the star's direction, where the shadow stands still. */
#ifndef PHYSICS_FIELDS_SHADOW_H
#define PHYSICS_FIELDS_SHADOW_H

#include "physics/math/vector.h"

/* A point's state about the centre of the body that casts the shadow, in those axes. */
typedef struct shadow_place {
    vec3 sunward;             /* A unit vector. */
    double along, along_rate; /* Towards the star. */
    vec3 aside, aside_rate;
} shadow_place;

typedef struct shadow_gap {
    bool shaded;
    double distance; /* [m] To the edge, from either side. */
    double closing;  /* [m/s] The rate at which that shrinks. */
    double safe;     /* [s] For which the edge is surely not crossed. */
} shadow_gap;

/* Both states are relative to the body, in inertial axes. */
shadow_place shadow_locate(state_vector star, state_vector point);

/* `acceleration` [m/s²] is the most that the point has in the turning axes. */
shadow_gap shadow_gap_of(const shadow_place *at, double radius, double acceleration);

/* The same for a point that keeps its distance from the centre, and so is shaded just while it is
 * more than `dip` [m] behind the terminator. On the surface the general form is ill-conditioned,
 * because the shadow's side is tangent to it. */
shadow_gap shadow_gap_on_sphere(const shadow_place *at, double dip, double acceleration);

/* Returns when speed × t + acceleration × t² / 2 first reaches `distance`, which is not negative,
 * or INFINITY. `speed` may be negative. */
double shadow_time_to_cover(double distance, double speed, double acceleration);

#endif
