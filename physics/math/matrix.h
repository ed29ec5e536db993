/* 3×3 matrices, stored by rows. */
#ifndef PHYSICS_MATH_MATRIX_H
#define PHYSICS_MATH_MATRIX_H

#include "physics/math/quaternion.h"

typedef struct mat3 {
    vec3 x, y, z;
} mat3;

static inline mat3 mat3_diagonal(vec3 v) {
    return (mat3){{v.x, 0, 0}, {0, v.y, 0}, {0, 0, v.z}};
}

static inline mat3 mat3_add(mat3 a, mat3 b) {
    return (mat3){vec3_add(a.x, b.x), vec3_add(a.y, b.y), vec3_add(a.z, b.z)};
}

static inline mat3 mat3_scale(double factor, mat3 m) {
    return (mat3){vec3_scale(factor, m.x), vec3_scale(factor, m.y), vec3_scale(factor, m.z)};
}

static inline mat3 mat3_transpose(mat3 m) {
    return (mat3){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

/* Returns m v. */
static inline vec3 mat3_apply(mat3 m, vec3 v) {
    return (vec3){vec3_dot(m.x, v), vec3_dot(m.y, v), vec3_dot(m.z, v)};
}

static inline mat3 mat3_multiply(mat3 a, mat3 b) {
    mat3 columns = mat3_transpose(b);
    return (mat3){mat3_apply(columns, a.x), mat3_apply(columns, a.y), mat3_apply(columns, a.z)};
}

/* Returns a bᵀ. */
static inline mat3 mat3_outer(vec3 a, vec3 b) {
    return (mat3){vec3_scale(a.x, b), vec3_scale(a.y, b), vec3_scale(a.z, b)};
}

static inline double mat3_trace(mat3 m) {
    return m.x.x + m.y.y + m.z.z;
}

/* Returns the inertia about the origin of a unit mass at `r`. */
static inline mat3 mat3_point_inertia(vec3 r) {
    return (mat3){{r.y * r.y + r.z * r.z, -r.x * r.y, -r.x * r.z},
                  {-r.x * r.y, r.x * r.x + r.z * r.z, -r.y * r.z},
                  {-r.x * r.z, -r.y * r.z, r.x * r.x + r.y * r.y}};
}

/* By Cramer's rule. */
static inline mat3 mat3_inverse_symmetric(mat3 m) {
    mat3 adjugate = {vec3_cross(m.y, m.z), vec3_cross(m.z, m.x), vec3_cross(m.x, m.y)};
    return mat3_scale(1 / vec3_dot(m.x, adjugate.x), adjugate);
}

/* Returns the matrix R for which R v = quat_rotate(q, v). */
static inline mat3 mat3_from_quat(quat q) {
    return mat3_transpose((mat3){quat_rotate(q, (vec3){1, 0, 0}), quat_rotate(q, (vec3){0, 1, 0}),
                                 quat_rotate(q, (vec3){0, 0, 1})});
}

/* Returns R m Rᵀ: the tensor `m` turned by `q`. */
static inline mat3 mat3_rotate(quat q, mat3 m) {
    mat3 turn = mat3_from_quat(q);
    return mat3_multiply(mat3_multiply(turn, m), mat3_transpose(turn));
}

#endif
