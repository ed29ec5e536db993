/* The eigenvalues and eigenvectors of a symmetric 3×3 matrix. */
#ifndef PHYSICS_MATH_EIGEN_H
#define PHYSICS_MATH_EIGEN_H

#include "physics/math/matrix.h"

typedef struct eigen_system {
    vec3 values; /* not sorted */
    quat frame;  /* turns x, y and z onto their eigenvectors */
} eigen_system;

/* Diagonalises `symmetric`, of which only the upper triangle is read, by Jacobi's cyclic method.
 * A diagonal matrix gives its own entries, in order, and the identity frame. */
eigen_system eigen_solve(mat3 symmetric);

#endif
