/* What one point of contact does.
 *
 * A point that is still apart may close by its gap and no more, so nothing tunnels. One that
 * overlaps is a stiff, heavily damped spring, taken implicitly. That push would leave a velocity
 * behind, so once the bodies have moved, the point is solved again without it (Catto's soft step).
 * Friction is Coulomb's, on a round cone. */
#ifndef PHYSICS_CONTACTS_LAW_H
#define PHYSICS_CONTACTS_LAW_H

#include "physics/contacts/spring.h"
#include "physics/math/lane_spatial.h"

/* [m] Solved to convergence, a point this near is a spring already. Otherwise a gap of a micron,
 * such as the ground's curve leaves, would decide which foot bears the load. */
#define SPRUNG_GAP 1e-4

typedef enum contact_phase {
    PHASE_WARM,  /* The guess is applied. */
    PHASE_PUSH,  /* Before the bodies move. */
    PHASE_RELAX, /* After. */
    PHASE_BOUNCE /* Last, for points with restitution. */
} contact_phase;

typedef struct lane_point {
    lvec arms[2];
    lanes separation;
    lanes foresight; /* m; once the bodies have moved, it presses no harder across a wider gap */
    lvec response;   /* The relative velocity that a unit impulse along the normal gives. */
    lanes firm_mass, soft_mass, sliding_mass;
    lanes pressure; /* The impulse along the normal... */
    lvec grip;      /* ...and across it, in this slice. */
    lvec total;
    lanes most_impulse, allowance; /* In the whole step, and in this slice. */
    lanes rebound;                 /* m/s */
} lane_point;

typedef struct lane_manifold {
    lvec normal;
    lanes friction;
    lanes softness;  /* The velocity that gives way to each unit of impulse. */
    lanes rate;      /* 1 / the slice. */
    lanes push_rate; /* 1/s, at which an overlap is pushed out */
    lane_point points[MOST_TOUCH_POINTS];
} lane_manifold;

/* Copies a constraint, for a slice of `duration` [s]. */
static inline void manifold_load(lane_manifold *to, const contact_constraint *from,
                                 double duration) {
    contact_spring spring = contact_spring_over(duration);
    LANE_PUT(to->normal, 0, from->normal);
    to->friction = from->friction;
    to->softness = spring.softness / from->mass;
    to->rate = 1 / duration;
    to->push_rate = spring.push_rate;
    for (uint32_t i = 0; i < from->count; i++) {
        const contact_point *source = &from->points[i];
        lane_point *point = &to->points[i];
        double pressure = vec3_dot(source->impulse, from->normal);
        vec3 grip = vec3_add_scaled(source->impulse, -pressure, from->normal);
        LANE_PUT(point->arms, 0, source->arms);
        LANE_PUT(point->grip, 0, grip);
        point->total = (lvec){0, 0, 0};
        point->separation = source->separation;
        point->foresight = source->deferred ? ARRIVED_GAP : INFINITY;
        point->pressure = pressure > 0 ? pressure : 0;
        point->most_impulse = from->most_impulse - vec3_dot(source->total, from->normal);
    }
}

static inline void manifold_store(const lane_manifold *from, contact_constraint *to) {
    for (uint32_t i = 0; i < to->count; i++) {
        const lane_point *point = &from->points[i];
        vec3 grip;
        LANE_TAKE(grip, point->grip, 0);
        LANE_TAKE(to->points[i].total, point->total, 0);
        to->points[i].impulse = vec3_add_scaled(grip, point->pressure, to->normal);
    }
}

/* `mobility` gives the relative velocity at the point for an impulse there. Sliding uses its
 * largest value across the normal for both directions, so that friction ends up against the slip.
 */
LANES_INLINE void point_weigh(lane_point *point, const lane_manifold *manifold, lmat mobility) {
    lvec response = lmat_apply(mobility, manifold->normal);
    lanes along = lvec_dot(response, manifold->normal);
    lanes across = mobility.x.x + mobility.y.y + mobility.z.z - along;
    lanes squares = lvec_dot(mobility.x, mobility.x) + lvec_dot(mobility.y, mobility.y) +
                    lvec_dot(mobility.z, mobility.z) - 2 * lvec_dot(response, response) +
                    along * along;
    lanes spread = lanes_sqrt(lanes_max(lanes_of(0), squares / 2 - across * across / 4));
    point->response = response;
    point->firm_mass = lanes_inverse_or_zero(along);
    point->soft_mass =
        lanes_if_less(lanes_of(0), along, 1 / (along + manifold->softness), lanes_of(0));
    point->sliding_mass = lanes_inverse_or_zero(across / 2 + spread);
}

/* Returns the first's motion at the point, less the second's. */
LANES_INLINE lvec point_relative(const lane_point *point, spatial first, spatial second) {
    return lvec_subtract(velocity_at(first, point->arms[0]).linear,
                         velocity_at(second, point->arms[1]).linear);
}

/* From the relative velocity as the step begins. */
LANES_INLINE void point_aim_rebound(lane_point *point, lvec normal, lvec velocity,
                                    lanes restitution, lanes least_bounce) {
    lanes closing = -lvec_dot(velocity, normal);
    point->rebound = lanes_if_less(least_bounce, closing, restitution * closing, lanes_of(0));
}

/* Adds to the point's impulse, with no regard for its law. */
LANES_INLINE void point_add(lane_point *point, lvec normal, lvec impulse) {
    lanes pressure = lvec_dot(impulse, normal);
    point->pressure += pressure;
    point->grip = lvec_add(point->grip, lvec_add_scaled(impulse, -pressure, normal));
    point->total = lvec_add(point->total, impulse);
}

/* Returns the change of pressure. */
LANES_INLINE lanes point_press(lane_point *point, lanes wanted) {
    lanes pressure = lanes_min(lanes_max(point->pressure + wanted, lanes_of(0)), point->allowance);
    lanes change = pressure - point->pressure;
    point->pressure = pressure;
    return change;
}

LANES_INLINE lvec point_slide(lane_point *point, const lane_manifold *manifold, lvec velocity) {
    lvec slip = lvec_add_scaled(velocity, -lvec_dot(velocity, manifold->normal), manifold->normal);
    lvec grip = lvec_add_scaled(point->grip, -point->sliding_mass, slip);
    lanes most = manifold->friction * point->pressure, square = lvec_dot(grip, grip);
    grip = lvec_scale(lanes_if_less(most * most, square, most / lanes_sqrt(square), lanes_of(1)),
                      grip);
    lvec change = lvec_subtract(grip, point->grip);
    point->grip = grip;
    return change;
}

LANES_INLINE lvec point_impulse(lane_point *point, const lane_manifold *manifold,
                                contact_phase phase, lvec velocity, lanes gap) {
    const lanes zero = lanes_of(0);
    lvec normal = manifold->normal;
    lanes parting = lvec_dot(velocity, normal);
    if (phase == PHASE_WARM) {
        point->allowance = lanes_max(zero, point->most_impulse - lvec_dot(point->total, normal));
        point_press(point, zero);
        return lvec_add_scaled(point->grip, point->pressure, normal);
    }
    if (phase == PHASE_BOUNCE) {
        lanes struck = lanes_min(point->rebound, lvec_dot(point->total, normal));
        lanes wanted =
            lanes_if_less(zero, struck, (point->rebound - parting) * point->firm_mass, zero);
        return lvec_scale(point_press(point, wanted), normal);
    }
    lanes room = lanes_max(gap, zero) * manifold->rate;
    lanes wanted = -(parting + room) * point->firm_mass;
    if (phase == PHASE_PUSH) {
        lanes push = lanes_max(gap * manifold->push_rate, lanes_of(-MOST_PUSH_OUT));
        push = lanes_if_less(zero, gap, room, push);
        lanes soft = -(parting + push + manifold->softness * point->pressure) * point->soft_mass;
        wanted = lanes_if_less(SPRUNG_GAP, gap, wanted, soft);
    } else {
        wanted = lanes_if_less(SPRUNG_GAP, gap, wanted, -parting * point->firm_mass);
        wanted = lanes_if_less(point->foresight, gap, lanes_min(wanted, zero), wanted);
    }
    lanes pressed = point_press(point, wanted);
    lvec gripped =
        point_slide(point, manifold, lvec_add_scaled(velocity, pressed, point->response));
    return lvec_add_scaled(gripped, pressed, normal);
}

/* Returns the impulse that the first body is to be given, and the second its opposite. `velocity`
 * is relative, and `gap` is the separation where the bodies are now. */
LANES_INLINE lvec point_solve(lane_point *point, const lane_manifold *manifold, contact_phase phase,
                              lvec velocity, lanes gap) {
    lvec impulse = point_impulse(point, manifold, phase, velocity, gap);
    point->total = lvec_add(point->total, impulse);
    return impulse;
}

#endif
