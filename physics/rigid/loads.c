#include "physics/rigid/loads.h"

/* Returns the force, and the torque about its centre, that `mass` needs to follow `motion`. */
static wrench wrench_to_follow(const mass_properties *mass, const body_motion *motion) {
    vec3 spin = motion->angular_velocity, arm = vec3_subtract(mass->center, motion->center);
    vec3 tangential = vec3_cross(motion->angular_acceleration, arm);
    vec3 centripetal = vec3_cross(spin, vec3_cross(spin, arm));
    vec3 acceleration = vec3_add(motion->acceleration, vec3_add(tangential, centripetal));
    vec3 gyroscopic = vec3_cross(spin, mat3_apply(mass->inertia, spin));
    return (wrench){vec3_scale(mass->mass, acceleration),
                    vec3_add(mat3_apply(mass->inertia, motion->angular_acceleration), gyroscopic)};
}

static wrench wrench_subtract(wrench a, wrench b) {
    return (wrench){vec3_subtract(a.force, b.force), vec3_subtract(a.torque, b.torque)};
}

/* Returns `load`, whose torque is about `from`, with its torque about `to`. */
static wrench wrench_moved(wrench load, vec3 from, vec3 to) {
    return (wrench){load.force,
                    vec3_add(load.torque, vec3_cross(vec3_subtract(from, to), load.force))};
}

void loads_solve(const load_link *links, size_t count, const body_motion *motion, wrench *loads) {
    /* Each edge's reaction joins the outside load on the parent, whose own turn comes later. */
    for (size_t i = count; i-- > 0;) {
        const load_link *link = &links[i];
        wrench lacking = wrench_subtract(wrench_to_follow(&link->mass, motion), loads[i]);
        loads[i] = wrench_moved(lacking, link->mass.center, link->anchor);
        if (i > 0) {
            wrench drawn =
                wrench_moved(lacking, link->mass.center, links[link->parent].mass.center);
            loads[link->parent] = wrench_subtract(loads[link->parent], drawn);
        }
    }
}
