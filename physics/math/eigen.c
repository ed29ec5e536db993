/* Jacobi's method: turn about each axis in turn so as to clear the entry that couples the other
 * two. Unlike the roots of the characteristic cubic, it loses nothing when eigenvalues are close,
 * and as the turns are gathered in a quaternion the frame is always a proper rotation. */
#include "physics/math/eigen.h"

#include <float.h>

/* Convergence is quadratic and takes about four sweeps; the limit is for input that is not finite.
 */
enum { SWEEP_LIMIT = 16 };

typedef struct reduction {
    double diagonal[3];
    double coupling[3]; /* coupling[i] is the entry between the two axes other than i */
    quat frame;
} reduction;

/* Clears coupling[axis] by the smaller of the turns that do so. Returns whether one was needed. */
static bool turn_about(reduction *matrix, int axis) {
    static const vec3 AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int p = (axis + 1) % 3, q = (axis + 2) % 3;
    double *diagonal = matrix->diagonal, *coupling = matrix->coupling;
    if (fabs(coupling[axis]) <= DBL_EPSILON / 2 * fmin(fabs(diagonal[p]), fabs(diagonal[q]))) {
        return false;
    }
    double cotangent_of_twice = (diagonal[p] - diagonal[q]) / (2 * coupling[axis]);
    double tangent =
        1 / (cotangent_of_twice + copysign(hypot(1, cotangent_of_twice), cotangent_of_twice));
    double cosine = 1 / sqrt(1 + tangent * tangent), sine = tangent * cosine;

    diagonal[p] += tangent * coupling[axis];
    diagonal[q] -= tangent * coupling[axis];
    coupling[axis] = 0;
    double with_p = coupling[q], with_q = coupling[p];
    coupling[q] = cosine * with_p + sine * with_q;
    coupling[p] = cosine * with_q - sine * with_p;

    double half_cosine = sqrt((1 + cosine) / 2);
    vec3 part = vec3_scale(sine / (2 * half_cosine), AXES[axis]);
    matrix->frame = quat_multiply(matrix->frame, (quat){part.x, part.y, part.z, half_cosine});
    return true;
}

eigen_system eigen_solve(mat3 symmetric) {
    reduction matrix = {.diagonal = {symmetric.x.x, symmetric.y.y, symmetric.z.z},
                        .coupling = {symmetric.y.z, symmetric.x.z, symmetric.x.y},
                        .frame = QUAT_IDENTITY};
    bool turned = true;
    for (int sweep = 0; turned && sweep < SWEEP_LIMIT; sweep++) {
        turned = false;
        for (int axis = 0; axis < 3; axis++) {
            turned |= turn_about(&matrix, axis);
        }
    }
    quat q = matrix.frame;
    double length = quat_length(q);
    return (eigen_system){{matrix.diagonal[0], matrix.diagonal[1], matrix.diagonal[2]},
                          {q.x / length, q.y / length, q.z / length, q.w / length}};
}
