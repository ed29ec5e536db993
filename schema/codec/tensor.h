/* A value whose shape is known only when it is read, and its conversions to those whose shape is.
 */
#ifndef SCHEMA_CODEC_TENSOR_H
#define SCHEMA_CODEC_TENSOR_H

#include <stddef.h>

#include "physics/math/matrix.h"

/* A number (count 1), a vector (3), a quaternion (4), or a matrix by rows (9). */
typedef struct tensor {
    double values[9];
    size_t count;
} tensor;

static inline tensor tensor_from_number(double number) {
    return (tensor){{number}, 1};
}

static inline tensor tensor_from_vector(vec3 v) {
    return (tensor){{v.x, v.y, v.z}, 3};
}

static inline tensor tensor_from_matrix(mat3 m) {
    return (tensor){{m.x.x, m.x.y, m.x.z, m.y.x, m.y.y, m.y.z, m.z.x, m.z.y, m.z.z}, 9};
}

static inline vec3 tensor_vector(const tensor *value) {
    return (vec3){value->values[0], value->values[1], value->values[2]};
}

static inline mat3 tensor_matrix(const tensor *value) {
    const double *v = value->values;
    return (mat3){{v[0], v[1], v[2]}, {v[3], v[4], v[5]}, {v[6], v[7], v[8]}};
}

#endif
