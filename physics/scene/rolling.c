/* The ground resists rolling and spinning with a torque in proportion to the load. It is known
 * before the solve, from the last step's load, and takes at most the spin that a link has. So it
 * never adds energy, and on a slope that it can hold, a ball creeps by a step's gain of speed. */
#include "physics/scene/troupe.h"

/* A part that stands on more points cannot roll. */
enum { MOST_ROLLING_POINTS = 2 };

/* Returns the most angular impulse [N m s] that the contact may give. */
static double most_resistance(const mechanism *thing, const found_touch *found) {
    const touch *shape = found->shape;
    double sum = 0;
    for (uint32_t i = 0; i < shape->count; i++) {
        double height = -vec3_dot(shape->points[i].arms[1], shape->normal);
        sum += fmax(0, height) * fmax(0, vec3_dot(found_guess(found, i), shape->normal));
    }
    return thing->under.rolling_resistance * sum;
}

vec3 troupe_resist_rolling(const troupe *cast, const found_touch *found) {
    const scene *stage = cast->stage;
    proxy which = {found->key.mechanisms[0], found->links[0]};
    const mechanism *thing = &stage->def.mechanisms[which.mechanism];
    double most = found->shape->count <= MOST_ROLLING_POINTS ? most_resistance(thing, found) : 0;
    if (most == 0) {
        return (vec3){0, 0, 0};
    }
    double h = stage->def.duration;
    contact_body *body = &cast->batch.bodies[troupe_first_body(cast, which.mechanism) + which.link];
    rigid_motion link = stage_link(stage, which);
    mat3 inertia = mat3_rotate(link.rotation, link_shape(thing, which.link)->inertia);
    vec3 spinning = mat3_apply(inertia, vec3_subtract(link.angular_velocity, thing->under.spin));
    /* Its other contacts may have taken some already. */
    vec3 left = locks_clear(thing->turn_locks, vec3_add_scaled(spinning, h, body->brake));
    vec3 torque = vec3_scale(-most / fmax(most, vec3_length(left)) / h, left);
    body->brake = vec3_add(body->brake, torque);
    body->acceleration.angular_velocity =
        vec3_add(body->acceleration.angular_velocity, mat3_apply(body->inverse_inertia, torque));
    return torque;
}
