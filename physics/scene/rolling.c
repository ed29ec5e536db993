/* The ground resists rolling and spinning with a torque in proportion to the load. It is known
 * before the solve, from the last step's load, and takes at most the spin that a link has. So it
 * never adds energy, and on a slope that it can hold, a ball creeps by a step's gain of speed. */
#include "physics/scene/stage.h"

/* A part that stands on more points cannot roll. */
enum { MOST_ROLLING_POINTS = 2 };

/* Returns the most angular impulse [N m s] that the contact may give. */
static double most_resistance(const mechanism *thing, const touch *shape,
                              const contact_memory *memory) {
    double sum = 0;
    for (uint32_t i = 0; i < memory->count; i++) {
        double height = -vec3_dot(shape->points[i].arms[1], shape->normal);
        sum += fmax(0, height) * fmax(0, vec3_dot(memory->impulses[i], shape->normal));
    }
    return thing->under.rolling_resistance * sum;
}

vec3 stage_resist_rolling(scene *stage, const found_touch *found, const contact_memory *memory) {
    proxy which = {found->key.mechanisms[0], found->links[0]};
    const mechanism *thing = &stage->def.mechanisms[which.mechanism];
    bool rolls = found->key.mechanisms[1] == CONTACT_GROUND && memory->count <= MOST_ROLLING_POINTS;
    double most = rolls ? most_resistance(thing, found->shape, memory) : 0;
    if (most == 0) {
        return (vec3){0, 0, 0};
    }
    double h = stage->def.duration;
    contact_body *body =
        &stage->bodies.items[stage->actors.items[which.mechanism].first_body + which.link];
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
