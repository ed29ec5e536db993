#include "service/vessel/momenta.h"

static rigid_motion at_origin(const rigid_motion *at_centre, const mass_properties *mass) {
    return rigid_motion_at(at_centre, vec3_scale(-1, mass->center));
}

status momenta_of(const mass_properties *masses, const rigid_motion *motions, size_t count,
                  whole_motion *whole, arena *scratch, error *err) {
    rigid_motion *centres = NULL;
    TRY(ARENA_NEW(scratch, centres, count, err));
    for (size_t i = 0; i < count; i++) {
        centres[i] = rigid_motion_at(&motions[i], masses[i].center);
    }
    *whole = whole_of(masses, centres, count);
    return STATUS_OK;
}

void momenta_impose(const mass_properties *masses, rigid_motion *motions, size_t count,
                    const whole_motion *whole) {
    for (size_t i = 0; i < count; i++) {
        motions[i] = rigid_motion_at(&motions[i], masses[i].center);
    }
    whole_conform(masses, motions, count, whole->angular_momentum);
    for (size_t i = 0; i < count; i++) {
        motions[i].position = vec3_add(motions[i].position, whole->mass.center);
        motions[i].velocity = vec3_add(motions[i].velocity, whole->velocity);
        motions[i] = at_origin(&motions[i], &masses[i]);
    }
}

void momenta_push(const mass_properties *mass, rigid_motion *motion, vec3 point, vec3 impulse) {
    rigid_motion centre = rigid_motion_at(motion, mass->center);
    principal_inertia inertia = inertia_principal(mass->inertia);
    vec3 twist = vec3_cross(vec3_subtract(point, centre.position), impulse);
    centre.velocity = vec3_add_scaled(centre.velocity, 1 / mass->mass, impulse);
    centre.angular_velocity =
        vec3_add(centre.angular_velocity, inertia_velocity(&inertia, centre.rotation, twist));
    *motion = at_origin(&centre, mass);
}
