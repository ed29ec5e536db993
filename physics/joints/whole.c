#include "physics/joints/whole.h"

whole_motion whole_of(const mass_properties *masses, const rigid_motion *links, size_t count) {
    whole_motion whole = {0};
    for (size_t i = 0; i < count; i++) {
        whole.mass.mass += masses[i].mass;
    }
    for (size_t i = 0; i < count; i++) {
        double share = masses[i].mass / whole.mass.mass;
        whole.mass.center = vec3_add_scaled(whole.mass.center, share, links[i].position);
        whole.velocity = vec3_add_scaled(whole.velocity, share, links[i].velocity);
    }
    for (size_t i = 0; i < count; i++) {
        vec3 arm = vec3_subtract(links[i].position, whole.mass.center);
        vec3 orbit = vec3_cross(arm, vec3_subtract(links[i].velocity, whole.velocity));
        mat3 own = mat3_rotate(links[i].rotation, masses[i].inertia);
        mat3 carried = mat3_scale(masses[i].mass, mat3_point_inertia(arm));
        whole.mass.inertia = mat3_add(whole.mass.inertia, mat3_add(own, carried));
        whole.angular_momentum = vec3_add(
            whole.angular_momentum,
            vec3_add_scaled(mat3_apply(own, links[i].angular_velocity), masses[i].mass, orbit));
    }
    return whole;
}

void whole_conform(const mass_properties *masses, rigid_motion *links, size_t count,
                   vec3 angular_momentum) {
    whole_motion whole = whole_of(masses, links, count);
    vec3 spin = mat3_apply(mat3_inverse_symmetric(whole.mass.inertia),
                           vec3_subtract(angular_momentum, whole.angular_momentum));
    for (rigid_motion *link = links; link < links + count; link++) {
        link->position = vec3_subtract(link->position, whole.mass.center);
        link->velocity = vec3_add(vec3_subtract(link->velocity, whole.velocity),
                                  vec3_cross(spin, link->position));
        link->angular_velocity = vec3_add(link->angular_velocity, spin);
    }
}

void whole_turn(rigid_motion *links, size_t count, quat turn) {
    for (rigid_motion *link = links; link < links + count; link++) {
        *link = (rigid_motion){
            quat_rotate(turn, link->position), quat_normalise(quat_multiply(turn, link->rotation)),
            quat_rotate(turn, link->velocity), quat_rotate(turn, link->angular_velocity)};
    }
}

double whole_unrest(const mass_properties *masses, const rigid_motion *links, size_t count) {
    whole_motion whole = whole_of(masses, links, count);
    vec3 spin = mat3_apply(mat3_inverse_symmetric(whole.mass.inertia), whole.angular_momentum);
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        vec3 arm = vec3_subtract(links[i].position, whole.mass.center);
        vec3 rigid = vec3_add(whole.velocity, vec3_cross(spin, arm));
        double gyration = sqrt(mat3_trace(masses[i].inertia) / masses[i].mass);
        most = fmax(most, fmax(vec3_distance(links[i].velocity, rigid),
                               gyration * vec3_distance(links[i].angular_velocity, spin)));
    }
    return most;
}
