/* Puts constraints into the lanes of a block, and takes their impulses out again. */
#ifndef PHYSICS_CONTACTS_PACKING_H
#define PHYSICS_CONTACTS_PACKING_H

#include "physics/contacts/block.h"

/* With one sweep a substep, a point's impulse lags its overlap, and a tall stack sways ever wider
 * unless softness / mobility > push rate × substep / 2 (Routh and Hurwitz, on the slowest mode).
 * This takes the place of that half, with a margin. */
#define STEADYING 0.75

/* A free body has about 1. Any less than this is the round-off of one that is locked. */
#define LEAST_MOBILITY 1e-6F

/* What is read from the constraints and not kept. Vectors are in inertial axes. */
typedef struct block_input {
    screw approach;
    svec offsets[MOST_TOUCH_POINTS], guesses[MOST_TOUCH_POINTS];
    singles softness, restitution, least_bounce;
} block_input;

/* The relative motion in the plane, for a unit of impulse along each axis, and about each. */
typedef struct plane_mobility {
    screw along[3], about[3];
} plane_mobility;

LANES_INLINE uint32_t nearest_point(const contact_constraint *source) {
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < source->count; i++) {
        nearest = source->points[i].separation < source->points[nearest].separation ? i : nearest;
    }
    return nearest;
}

LANES_INLINE double unit_of_mass(const contact_body *first, const contact_body *second,
                                 double otherwise) {
    vec3 sum = vec3_add(first->inverse_mass, second->inverse_mass);
    double trace = sum.x + sum.y + sum.z;
    return trace > 0 ? 3 / trace : otherwise;
}

LANES_INLINE void side_load(contact_block *packed, int side, int lane, const block_work *work,
                            const contact_body *body) {
    static const packed_body still;
    block_side *to = &packed->sides[side];
    double unit = packed->units[lane];
    svec_put(&to->inverse_mass, lane, vec3_scale(unit, body->inverse_mass));
    svec_put(&to->inverse_inertia.x, lane, vec3_scale(unit, body->inverse_inertia.x));
    SINGLE(to->inverse_inertia.y.y, lane) = (float)(unit * body->inverse_inertia.y.y);
    SINGLE(to->inverse_inertia.y.z, lane) = (float)(unit * body->inverse_inertia.y.z);
    SINGLE(to->inverse_inertia.z.z, lane) = (float)(unit * body->inverse_inertia.z.z);
    to->sources[lane] = (const float *)(body->moves ? &work->bodies[body->scratch] : &still);
    to->results[lane] = body->moves ? (float *)&work->bodies[body->scratch] : packed->waste;
}

LANES_INLINE void points_load(contact_block *packed, block_input *input, int lane,
                              const block_work *work, const contact_constraint *source) {
    const double rate = 1 / work->substep, per_unit = 1 / packed->units[lane];
    const double share = per_unit / work->substeps;
    const contact_point absent = {.arms = {svec_take(&packed->sides[0].arm, lane)}};
    EACH_POINT(i) {
        bool present = (uint32_t)i < source->count;
        const contact_point *from = present ? &source->points[i] : &absent;
        block_point *to = &packed->points[i];
        svec_put(&input->offsets[i], lane, vec3_subtract(from->arms[0], absent.arms[0]));
        svec_put(&input->guesses[i], lane, vec3_scale(share, from->impulse));
        SINGLE(to->first_gap, lane) = (float)(rate * from->separation);
        SINGLE(to->foresight, lane) = from->deferred ? (float)(rate * ARRIVED_GAP) : INFINITY;
        SINGLE(to->allowance, lane) = present ? (float)(per_unit * source->most_impulse) : 0;
    }
}

LANES_INLINE vec3 body_velocity_at(const contact_body *body, vec3 arm) {
    return vec3_add(body->velocity.velocity, vec3_cross(body->velocity.angular_velocity, arm));
}

/* An empty lane gets a constraint with no points, between bodies that do not move. */
LANES_INLINE void lane_load(contact_block *packed, block_input *input, int lane,
                            const block_work *work, uint32_t index) {
    static const contact_constraint none = {.normal.z = 1, .mass = 1};
    static const contact_body nobody;
    const contact_constraint *source = &none;
    const contact_body *first = &nobody, *second = &nobody;
    if (index != NO_CONSTRAINT) {
        source = &work->batch->constraints[index];
        first = &work->batch->bodies[source->bodies[0]];
        second = &work->batch->bodies[source->bodies[1]];
    }
    packed->origins[lane] = nearest_point(source);
    const vec3 *arms = source->points[packed->origins[lane]].arms;
    packed->units[lane] = unit_of_mass(first, second, source->mass);
    side_load(packed, 0, lane, work, first);
    side_load(packed, 1, lane, work, second);
    svec_put(&packed->sides[0].arm, lane, arms[0]);
    svec_put(&packed->sides[1].arm, lane, arms[1]);
    svec_put(&packed->axes.z, lane, source->normal);
    svec_put(&input->approach.linear, lane,
             vec3_subtract(body_velocity_at(first, arms[0]), body_velocity_at(second, arms[1])));
    svec_put(&input->approach.angular, lane,
             vec3_subtract(first->velocity.angular_velocity, second->velocity.angular_velocity));
    SINGLE(packed->friction, lane) = (float)source->friction;
    SINGLE(input->softness, lane) =
        (float)(work->spring.softness * packed->units[lane] / source->mass);
    SINGLE(input->restitution, lane) = (float)source->restitution;
    SINGLE(input->least_bounce, lane) = (float)source->least_bounce;
    points_load(packed, input, lane, work, source);
}

/* Finds x and y from z, with no branch (Duff and others, 2017). */
LANES_INLINE void complete_axes(smat *axes) {
    svec z = axes->z;
    singles sign = singles_if_less(z.z, singles_of(0), singles_of(-1), singles_of(1));
    singles a = -1 / (sign + z.z), b = z.x * z.y * a;
    axes->x = (svec){1 + sign * z.x * z.x * a, sign * b, -sign * z.x};
    axes->y = (svec){b, sign + z.y * z.y * a, -z.y};
}

/* `impulse` is in inertial axes. */
LANES_INLINE screw block_yield(const contact_block *packed, screw impulse) {
    const block_side *sides = packed->sides;
    return screw_into_plane(packed,
                            screw_add(side_at_plane(&sides[0], side_response(&sides[0], impulse)),
                                      side_at_plane(&sides[1], side_response(&sides[1], impulse))));
}

LANES_INLINE singles mass_of(singles mobility, singles softness) {
    return singles_if_less(singles_of(LEAST_MOBILITY), mobility, 1 / (mobility + softness),
                           singles_of(0));
}

/* It is the largest across the normal, for both directions, so that friction ends up against the
 * slip. */
LANES_INLINE singles sliding_mobility(const block_point *point, const plane_mobility *mobility) {
    const screw *on_x = &mobility->along[0], *on_y = &mobility->along[1];
    singles x = point->x, y = point->y, spin = mobility->about[2].angular.z;
    singles xx = on_x->linear.x - y * (2 * on_x->angular.z - y * spin);
    singles yy = on_y->linear.y + x * (2 * on_y->angular.z + x * spin);
    singles xy = on_x->linear.y + x * on_x->angular.z - y * (on_y->angular.z + x * spin);
    singles half = (xx - yy) / 2;
    return (xx + yy) / 2 + singles_sqrt(half * half + xy * xy);
}

/* Returns the parting at `felt` for a unit of pressure at `pressed`. */
LANES_INLINE singles pressing_mobility(const block_point *felt, const block_point *pressed,
                                       const plane_mobility *mobility) {
    return point_parting(felt, mobility->along[2]) +
           (pressed->y * point_parting(felt, mobility->about[0]) -
            pressed->x * point_parting(felt, mobility->about[1]));
}

LANES_INLINE svec sliding_of(screw motion) {
    return (svec){motion.linear.x, motion.linear.y, motion.angular.z};
}

LANES_INLINE void block_weigh(contact_block *packed, singles least_softness, float steadying) {
    const svec axes[] = {packed->axes.x, packed->axes.y, packed->axes.z};
    plane_mobility mobility;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        mobility.along[axis] = block_yield(packed, (screw){.linear = axes[axis]});
        mobility.about[axis] = block_yield(packed, (screw){.angular = axes[axis]});
    }
    packed->drag = (smat){sliding_of(mobility.along[2]), sliding_of(mobility.about[0]),
                          sliding_of(mobility.about[1])};
    EACH_POINT(i) {
        block_point *point = &packed->points[i];
        singles own = pressing_mobility(point, point, &mobility);
        point->softness = singles_max(least_softness, steadying * own);
        point->firm_mass = mass_of(own, singles_of(0));
        point->soft_mass = mass_of(own, point->softness);
        point->sliding_mass = mass_of(sliding_mobility(point, &mobility), singles_of(0));
        for (int earlier = 0; earlier < i; earlier++) {
            point->nudges[earlier] = pressing_mobility(point, &packed->points[earlier], &mobility);
        }
    }
}

static inline void block_load(contact_block *packed, const block_work *work,
                              const uint32_t *order) {
    const singles zero = singles_of(0);
    block_input input;
    for (int lane = 0; lane < SINGLE_COUNT; lane++) {
        lane_load(packed, &input, lane, work, order[lane]);
    }
    complete_axes(&packed->axes);
    packed->approach = screw_into_plane(packed, input.approach);
    EACH_POINT(i) {
        block_point *point = &packed->points[i];
        point->x = svec_dot(input.offsets[i], packed->axes.x);
        point->y = svec_dot(input.offsets[i], packed->axes.y);
        point->gap = point->first_gap;
        point->impulse = smat_apply(&packed->axes, input.guesses[i]);
        point->impulse.z = singles_min(singles_max(point->impulse.z, zero), point->allowance);
        point->total = (svec){zero, zero, zero};
        singles closing = -point_parting(point, packed->approach);
        point->rebound =
            singles_if_less(input.least_bounce, closing, input.restitution * closing, zero);
    }
    block_weigh(packed, input.softness,
                (float)(STEADYING * work->spring.push_rate * work->substep));
}

/* The moments are taken about the plane's origin in single precision, and carried to the bodies in
 * double. So the two get opposite impulses at the same places, to the last bit. */
static inline void block_store(const contact_block *packed, const block_work *work,
                               const uint32_t *order) {
    singles x[MOST_TOUCH_POINTS], y[MOST_TOUCH_POINTS], z[MOST_TOUCH_POINTS];
    svec guesses[MOST_TOUCH_POINTS];
    EACH_POINT(i) {
        x[i] = packed->points[i].total.x;
        y[i] = packed->points[i].total.y;
        z[i] = packed->points[i].total.z;
        guesses[i] = smat_apply_transposed(&packed->axes, packed->points[i].impulse);
    }
    screw total =
        block_impulse(packed, sum_pressures(packed->points, z), sum_grips(packed->points, x, y));
    for (int lane = 0; lane < SINGLE_COUNT && order[lane] != NO_CONSTRAINT; lane++) {
        contact_constraint *solved = &work->batch->constraints[order[lane]];
        const vec3 *arms = solved->points[packed->origins[lane]].arms;
        double unit = packed->units[lane];
        vec3 impulse = vec3_scale(unit, svec_take(&total.linear, lane));
        vec3 moment = vec3_scale(unit, svec_take(&total.angular, lane));
        solved->given[0] = (wrench){impulse, vec3_add(moment, vec3_cross(arms[0], impulse))};
        solved->given[1] =
            (wrench){vec3_scale(-1, impulse), vec3_subtract(vec3_cross(impulse, arms[1]), moment)};
        EACH_POINT(i) {
            solved->points[i].impulse =
                vec3_scale(unit * work->substeps, svec_take(&guesses[i], lane));
        }
    }
}

#endif
