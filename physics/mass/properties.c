#include "physics/mass/properties.h"

#include "physics/math/eigen.h"

/* A flat plate meets the triangle inequality exactly; summing and diagonalising blur that by this
 * share of the greatest moment, at most. */
static const double FLATNESS_TOLERANCE = 1e-12;

/* Returns R tensor Rᵀ, with the upper triangle mirrored so that round-off leaves it symmetric. */
static mat3 tensor_rotated(mat3 tensor, quat rotation) {
    mat3 r = mat3_from_quat(rotation);
    mat3 turned = mat3_multiply(mat3_multiply(r, tensor), mat3_transpose(r));
    turned.y.x = turned.x.y;
    turned.z.x = turned.x.z;
    turned.z.y = turned.y.z;
    return turned;
}

mass_properties mass_placed(const mass_properties *part, vec3 position, quat rotation) {
    return (mass_properties){part->mass, vec3_add(position, quat_rotate(rotation, part->center)),
                             tensor_rotated(part->inertia, rotation)};
}

mass_properties mass_scaled_to(const mass_properties *part, double mass) {
    return (mass_properties){mass, part->center, mat3_scale(mass / part->mass, part->inertia)};
}

mass_properties mass_sum(const mass_properties *parts, size_t count) {
    /* Places are taken from the first part, so that only the whole's own size enters the sums. */
    mass_properties whole = {0};
    vec3 moment = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        whole.mass += parts[i].mass;
        moment =
            vec3_add_scaled(moment, parts[i].mass, vec3_subtract(parts[i].center, parts[0].center));
    }
    if (whole.mass == 0) {
        return whole;
    }
    vec3 shift = {moment.x / whole.mass, moment.y / whole.mass, moment.z / whole.mass};
    whole.center = vec3_add(parts[0].center, shift);
    for (size_t i = 0; i < count; i++) {
        vec3 arm = vec3_subtract(vec3_subtract(parts[i].center, parts[0].center), shift);
        mat3 carried = mat3_scale(parts[i].mass, mat3_point_inertia(arm));
        whole.inertia = mat3_add(whole.inertia, mat3_add(parts[i].inertia, carried));
    }
    return whole;
}

principal_inertia inertia_principal(mat3 tensor) {
    eigen_system system = eigen_solve(tensor);
    return (principal_inertia){system.values, system.frame};
}

mat3 inertia_tensor(const principal_inertia *inertia) {
    return tensor_rotated(mat3_diagonal(inertia->moments), inertia->frame);
}

mat3 inertia_inverse_tensor(const principal_inertia *inertia) {
    vec3 m = inertia->moments;
    return tensor_rotated(mat3_diagonal((vec3){1 / m.x, 1 / m.y, 1 / m.z}), inertia->frame);
}

bool inertia_is_possible(vec3 moments) {
    if (!vec3_is_finite(moments) || moments.x <= 0 || moments.y <= 0 || moments.z <= 0) {
        return false;
    }
    vec3 least = vec3_scale(1 - FLATNESS_TOLERANCE, moments);
    return least.x <= moments.y + moments.z && least.y <= moments.z + moments.x &&
           least.z <= moments.x + moments.y;
}

vec3 inertia_momentum(const principal_inertia *inertia, quat rotation, vec3 angular_velocity) {
    quat axes = quat_multiply(rotation, inertia->frame);
    vec3 w = quat_unrotate(axes, angular_velocity), m = inertia->moments;
    return quat_rotate(axes, (vec3){w.x * m.x, w.y * m.y, w.z * m.z});
}

vec3 inertia_velocity(const principal_inertia *inertia, quat rotation, vec3 angular_momentum) {
    quat axes = quat_multiply(rotation, inertia->frame);
    vec3 l = quat_unrotate(axes, angular_momentum), m = inertia->moments;
    return quat_rotate(axes, (vec3){l.x / m.x, l.y / m.y, l.z / m.z});
}

vec3 inertia_acceleration(const principal_inertia *inertia, quat rotation, vec3 angular_momentum,
                          vec3 torque) {
    vec3 spin = inertia_velocity(inertia, rotation, angular_momentum);
    return inertia_velocity(inertia, rotation,
                            vec3_subtract(torque, vec3_cross(spin, angular_momentum)));
}

mat3 inertia_turned_tensor(const principal_inertia *inertia, quat rotation) {
    return inertia_tensor(
        &(principal_inertia){inertia->moments, quat_multiply(rotation, inertia->frame)});
}
