/* A block of constraints, which stays packed through all the passes of a step.
 *
 * A constraint's points lie in one *plane*, with its origin at the nearest of them and its z along
 * the normal. The bodies' motions are taken there once a pass, and the impulses brought back once,
 * so that a point costs only a few operations. Masses are in units of about the lighter body's,
 * which keeps any body within the range of a float. */
#ifndef PHYSICS_CONTACTS_BLOCK_H
#define PHYSICS_CONTACTS_BLOCK_H

#include "physics/contacts/builds.h"
#include "physics/math/singles.h"

/* The loop is unrolled, so that the points' numbers stay in registers. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it is a name */
#define EACH_POINT(i) _Pragma("GCC unroll 4") for (int i = 0; i < MOST_TOUCH_POINTS; i++)

/* A velocity with its spin, or an impulse with its moment. */
typedef struct screw {
    svec linear, angular;
} screw;

typedef struct block_side {
    svec arm; /* m, to the plane's origin */
    svec inverse_mass;
    smat inverse_inertia;
    const float *sources[SINGLE_COUNT]; /* Each a packed_body. */
    float *results[SINGLE_COUNT];       /* The same, or the block's `waste` if it does not move. */
} block_side;

/* Gaps are in metres a substep, as if they were speeds. */
typedef struct block_point {
    singles x, y; /* m */
    singles first_gap, gap;
    singles foresight; /* Once the bodies have moved, it presses no harder across a wider gap. */
    singles firm_mass, soft_mass, sliding_mass;
    singles softness;  /* The velocity that gives way to each unit of impulse. */
    svec impulse;      /* In this substep: the grip along x and y, and the pressure along z. */
    svec total;        /* In those that are over. */
    singles allowance; /* The most pressure that is left to it. 0 where there is no point. */
    singles rebound;   /* m/s */
    singles nudges[MOST_TOUCH_POINTS - 1]; /* Its parting, for a pressure at each earlier point. */
} block_point;

typedef struct contact_block {
    block_side sides[2];
    smat axes;      /* Of the plane. */
    screw approach; /* The first body's motion less the second's, there, as the step begins. */
    smat drag;      /* From pressure and its two moments, to sliding along x and y and twisting. */
    singles friction;
    block_point points[MOST_TOUCH_POINTS];
    float waste[ROW_SIZE];
    double units[SINGLE_COUNT];     /* kg */
    uint32_t origins[SINGLE_COUNT]; /* The point at each plane's. */
} contact_block;

LANES_INLINE screw screw_add(screw a, screw b) {
    return (screw){svec_add(a.linear, b.linear), svec_add(a.angular, b.angular)};
}

LANES_INLINE screw screw_subtract(screw a, screw b) {
    return (screw){svec_subtract(a.linear, b.linear), svec_subtract(a.angular, b.angular)};
}

LANES_INLINE screw screw_into_plane(const contact_block *packed, screw s) {
    return (screw){smat_apply(&packed->axes, s.linear), smat_apply(&packed->axes, s.angular)};
}

LANES_INLINE screw screw_out_of_plane(const contact_block *packed, screw s) {
    return (screw){smat_apply_transposed(&packed->axes, s.linear),
                   smat_apply_transposed(&packed->axes, s.angular)};
}

LANES_INLINE screw side_at_plane(const block_side *side, screw motion) {
    return (screw){svec_add(motion.linear, svec_cross(motion.angular, side->arm)), motion.angular};
}

/* Returns the first's motion less the second's, in the plane. */
LANES_INLINE screw block_relative(const contact_block *packed, screw first, screw second) {
    return screw_into_plane(packed, screw_subtract(side_at_plane(&packed->sides[0], first),
                                                   side_at_plane(&packed->sides[1], second)));
}

/* Returns what a body gains by an impulse at the plane's origin, in inertial axes. */
LANES_INLINE screw side_response(const block_side *side, screw impulse) {
    svec mass = side->inverse_mass, push = impulse.linear;
    svec moment = svec_add(impulse.angular, svec_cross(side->arm, push));
    return (screw){{mass.x * push.x, mass.y * push.y, mass.z * push.z},
                   smat_apply_symmetric(&side->inverse_inertia, moment)};
}

/* Returns the speed at which the bodies part at a point, for a relative motion in the plane. */
LANES_INLINE singles point_parting(const block_point *point, screw motion) {
    return motion.linear.z + (motion.angular.x * point->y - motion.angular.y * point->x);
}

/* Each of these returns the sum of the points' impulses. This is along z, about x and about y. */
LANES_INLINE svec sum_pressures(const block_point *points, const singles *pressures) {
    svec sum = {pressures[0], pressures[0] * points[0].y, -(pressures[0] * points[0].x)};
#pragma GCC unroll 3
    for (int i = 1; i < MOST_TOUCH_POINTS; i++) {
        sum = (svec){sum.x + pressures[i], sum.y + pressures[i] * points[i].y,
                     sum.z - pressures[i] * points[i].x};
    }
    return sum;
}

/* This is along x, along y and about z. */
LANES_INLINE svec sum_grips(const block_point *points, const singles *x, const singles *y) {
    svec each[MOST_TOUCH_POINTS];
    EACH_POINT(i) {
        each[i] = (svec){x[i], y[i], points[i].x * y[i] - points[i].y * x[i]};
    }
    return svec_add(svec_add(each[0], each[1]), svec_add(each[2], each[3]));
}

/* Returns those two sums as one impulse, in inertial axes. */
LANES_INLINE screw block_impulse(const contact_block *packed, svec pressed, svec gripped) {
    return screw_out_of_plane(
        packed, (screw){{gripped.x, gripped.y, pressed.x}, {pressed.y, pressed.z, gripped.z}});
}

#endif
