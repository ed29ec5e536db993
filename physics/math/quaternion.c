#include "physics/math/quaternion.h"

/* Below this, the sum of two unit vectors is round-off and has no direction. */
static const double OPPOSITE_TOLERANCE = 1e-8;

quat quat_between(vec3 from, vec3 to) {
    vec3 halfway = vec3_add(from, to);
    if (vec3_length(halfway) < OPPOSITE_TOLERANCE) {
        vec3 other = fabs(from.y) < 0.9 ? (vec3){0, 1, 0} : (vec3){0, 0, 1};
        halfway = vec3_cross(from, vec3_cross(other, from));
    }
    halfway = vec3_unit(halfway);
    vec3 axis = vec3_cross(from, halfway);
    return quat_normalise((quat){axis.x, axis.y, axis.z, vec3_dot(from, halfway)});
}
