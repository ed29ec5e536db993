#include "physics/math/axes.h"

/* Of its length: less of a vector than this across an axis is round-off. */
static const double PARALLEL_TOLERANCE = 1e-12;

quat quat_from_large_rotation_vector(vec3 v) {
    double angle = vec3_length(v);
    return angle > 0 ? quat_about(vec3_unit(v), angle) : QUAT_IDENTITY;
}

vec3 quat_to_rotation_vector(quat q) {
    vec3 axis = {q.x, q.y, q.z};
    return vec3_scale(copysign(2 * atan2(vec3_length(axis), fabs(q.w)), q.w), vec3_unit(axis));
}

/* Each row is the quaternion times four of one of its components; the longest loses least. */
quat quat_from_axes(vec3 x, vec3 y, vec3 z) {
    const quat multiples[] = {
        {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    const double squares[] = {multiples[0].x, multiples[1].y, multiples[2].z, multiples[3].w};
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = squares[i] > squares[best] ? i : best;
    }
    return quat_normalise(multiples[best]);
}

vec3 vec3_across(vec3 axis, vec3 wanted) {
    vec3 normal = vec3_cross(axis, wanted);
    if (!(vec3_length(normal) > PARALLEL_TOLERANCE * vec3_length(wanted))) {
        normal = vec3_cross(axis, fabs(axis.z) < 0.9 ? (vec3){0, 0, 1} : (vec3){0, 1, 0});
    }
    return vec3_unit(vec3_cross(normal, axis));
}
