#include "physics/rigid/locks.h"

vec3 locks_clear(axis_locks locks, vec3 v) {
    return (vec3){locks & 1U ? 0 : v.x, locks & 2U ? 0 : v.y, locks & 4U ? 0 : v.z};
}

static mat3 with_locked_rows(axis_locks locks, mat3 m, double diagonal) {
    return (mat3){locks & 1U ? (vec3){diagonal, 0, 0} : locks_clear(locks, m.x),
                  locks & 2U ? (vec3){0, diagonal, 0} : locks_clear(locks, m.y),
                  locks & 4U ? (vec3){0, 0, diagonal} : locks_clear(locks, m.z)};
}

mat3 locks_inverse(axis_locks locks, mat3 tensor) {
    return with_locked_rows(locks, mat3_inverse_symmetric(with_locked_rows(locks, tensor, 1)), 0);
}

vec3 locks_solve(axis_locks locks, const principal_inertia *inertia, quat rotation, vec3 momentum) {
    if (locks == 0) {
        return inertia_velocity(inertia, rotation, momentum);
    }
    return mat3_apply(locks_inverse(locks, inertia_turned_tensor(inertia, rotation)), momentum);
}
