/* The bounds are on the shape, not on its matter: a ball or a wheel may spin about its own axis at
 * any rate, and stay where it is. */
#include "physics/collision/course.h"

#include "physics/math/axes.h"

mat3 carrier_axes_at(const carrier *body, double time) {
    if (body->spin_rate * time == 0) {
        return body->axes;
    }
    mat3 turn = axes_of(quat_from_rotation_vector(vec3_scale(time, body->spin)));
    return axes_compose(&turn, &body->axes);
}

placed_convex course_place(course path, double time) {
    mat3 axes = carrier_axes_at(path.body, time);
    return tree_part_place(path.part,
                           vec3_add_scaled(path.body->position, time, path.body->velocity), &axes);
}

/* Returns the rate [rad/s] at which the shape turns, which is constant. */
static double tumble_rate(const carrier *body, const placed_convex *now) {
    return convex_is_revolved(now->shape) ? vec3_length(vec3_cross(body->spin, now->axes.z))
                                          : body->spin_rate;
}

double course_swing(course path, const placed_convex *now, double duration) {
    double rate = path.body->spin_rate;
    double veer = rate * path.part->distance * lesser(rate * duration / 2, 2);
    return veer + tumble_rate(path.body, now) * now->shape->reach;
}

/* A point at r accelerates along n by (n × ω) · (ω × r). A shape of revolution moves just as if its
 * spin had no part along its axis, and what is left of the spin then turns at up to |ω|. */
double course_bend(course path, const placed_convex *now, vec3 direction) {
    double across = vec3_length(vec3_cross(path.body->spin, direction));
    double own = lesser(across, 2 * tumble_rate(path.body, now));
    return path.body->spin_rate * (across * path.part->distance + own * now->shape->reach);
}
