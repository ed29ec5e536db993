#include "physics/rigid/locks.h"

vec3 locks_clear(axis_locks locks, vec3 v) {
    return (vec3){locks & 1U ? 0 : v.x, locks & 2U ? 0 : v.y, locks & 4U ? 0 : v.z};
}

/* The locked rows and columns of the tensor become the identity's, and Cramer's rule does the rest.
 */
vec3 locks_solve(axis_locks locks, const principal_inertia *inertia, quat rotation, vec3 momentum) {
    if (locks == 0) {
        return inertia_velocity(inertia, rotation, momentum);
    }
    mat3 tensor = inertia_turned_tensor(inertia, rotation);
    vec3 x = locks & 1U ? (vec3){1, 0, 0} : locks_clear(locks, tensor.x);
    vec3 y = locks & 2U ? (vec3){0, 1, 0} : locks_clear(locks, tensor.y);
    vec3 z = locks & 4U ? (vec3){0, 0, 1} : locks_clear(locks, tensor.z);
    mat3 adjugate = {vec3_cross(y, z), vec3_cross(z, x), vec3_cross(x, y)};
    vec3 scaled = mat3_apply(adjugate, locks_clear(locks, momentum));
    return locks_clear(locks, vec3_scale(1 / vec3_dot(x, adjugate.x), scaled));
}
