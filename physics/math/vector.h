/* Three-dimensional vectors, passed by value so that formulae read as they do on paper. */
#ifndef PHYSICS_MATH_VECTOR_H
#define PHYSICS_MATH_VECTOR_H

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846
#define TAU (2 * PI)

typedef struct vec3 {
    double x, y, z;
} vec3;

/* A position [m] and a velocity [m/s] in one frame. */
typedef struct state_vector {
    vec3 position, velocity;
} state_vector;

static inline double radians(double angle_in_degrees) {
    return angle_in_degrees * (PI / 180);
}

static inline double degrees(double angle_in_radians) {
    return angle_in_radians * (180 / PI);
}

static inline vec3 vec3_add(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_subtract(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_scale(double factor, vec3 v) {
    return (vec3){factor * v.x, factor * v.y, factor * v.z};
}

/* Returns a + factor b. */
static inline vec3 vec3_add_scaled(vec3 a, double factor, vec3 b) {
    return vec3_add(a, vec3_scale(factor, b));
}

static inline double vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(vec3 v) {
    return sqrt(vec3_dot(v, v));
}

static inline double vec3_distance(vec3 a, vec3 b) {
    return vec3_length(vec3_subtract(a, b));
}

/* Returns `v` at unit length, or zero for zero. */
static inline vec3 vec3_unit(vec3 v) {
    double length = vec3_length(v);
    return length > 0 ? (vec3){v.x / length, v.y / length, v.z / length} : (vec3){0, 0, 0};
}

/* Returns `v` with -0.0 as 0.0, which is how it would come back from storage. */
static inline vec3 vec3_tidy(vec3 v) {
    return vec3_add(v, (vec3){0, 0, 0});
}

static inline bool vec3_is_zero(vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline bool vec3_is_finite(vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline state_vector state_vector_add(state_vector a, state_vector b) {
    return (state_vector){vec3_add(a.position, b.position), vec3_add(a.velocity, b.velocity)};
}

static inline state_vector state_vector_subtract(state_vector a, state_vector b) {
    return (state_vector){vec3_subtract(a.position, b.position),
                          vec3_subtract(a.velocity, b.velocity)};
}

#endif
