/* Six-dimensional vectors and inertias, in lanes. */
#ifndef PHYSICS_MATH_LANE_SPATIAL_H
#define PHYSICS_MATH_LANE_SPATIAL_H

#include "physics/math/lane_algebra.h"

/* A velocity with its spin, or an impulse with its moment. */
typedef struct spatial {
    lvec linear, angular;
} spatial;

/* The symmetric 6×6 matrix from the one to the other. `coupling` is its upper right. */
typedef struct spatial_inertia {
    lmat linear, coupling, angular;
} spatial_inertia;

LANES_INLINE spatial spatial_zero(void) {
    return (spatial){lvec_zero(), lvec_zero()};
}

LANES_INLINE spatial spatial_add(spatial a, spatial b) {
    return (spatial){lvec_add(a.linear, b.linear), lvec_add(a.angular, b.angular)};
}

LANES_INLINE spatial spatial_subtract(spatial a, spatial b) {
    return (spatial){lvec_subtract(a.linear, b.linear), lvec_subtract(a.angular, b.angular)};
}

LANES_INLINE spatial spatial_negate(spatial s) {
    return (spatial){lvec_negate(s.linear), lvec_negate(s.angular)};
}

/* Returns the velocity at `arm` from the point that `velocity` is of. */
LANES_INLINE spatial velocity_at(spatial velocity, lvec arm) {
    return (spatial){lvec_add(velocity.linear, lvec_cross(velocity.angular, arm)),
                     velocity.angular};
}

/* Returns an impulse that acts at `arm`, with its moment about the origin. */
LANES_INLINE spatial impulse_from(spatial impulse, lvec arm) {
    return (spatial){impulse.linear, lvec_add(impulse.angular, lvec_cross(arm, impulse.linear))};
}

LANES_INLINE spatial_inertia inertia_zero(void) {
    lmat none = lmat_uniform(lanes_of(0));
    return (spatial_inertia){none, none, none};
}

/* Returns the same inertia about the point at `arm`. */
LANES_INLINE spatial_inertia inertia_at(const spatial_inertia *inertia, lvec arm) {
    lmat coupling = lmat_add(inertia->coupling, lmat_times_cross(inertia->linear, arm));
    lmat before = lmat_times_cross(lmat_transpose(inertia->coupling), arm);
    lmat after = lmat_transpose(lmat_times_cross(lmat_transpose(coupling), arm));
    return (spatial_inertia){inertia->linear, coupling,
                             lmat_mirrored(lmat_add(inertia->angular, lmat_add(before, after)))};
}

LANES_INLINE spatial inertia_apply(const spatial_inertia *inertia, spatial velocity) {
    return (spatial){lvec_add(lmat_apply(inertia->linear, velocity.linear),
                              lmat_apply(inertia->coupling, velocity.angular)),
                     lvec_add(lmat_apply_transposed(inertia->coupling, velocity.linear),
                              lmat_apply(inertia->angular, velocity.angular))};
}

#endif
