/* Gaussian elimination in long double, for answers that owe nothing to the sparse solver. */
#ifndef TESTS_PHYSICS_SPARSE_DENSE_H
#define TESTS_PHYSICS_SPARSE_DENSE_H

#include <stddef.h>

enum { DENSE_MOST_ROWS = 180 };

/* Positive definite, so it needs no pivoting. */
typedef struct dense_system {
    size_t size;
    long double at[DENSE_MOST_ROWS][DENSE_MOST_ROWS];
    long double x[DENSE_MOST_ROWS]; /* The right-hand side, and then the solution. */
} dense_system;

static inline void dense_solve(dense_system *system) {
    for (size_t k = 0; k < system->size; k++) {
        for (size_t i = k + 1; i < system->size; i++) {
            long double factor = system->at[i][k] / system->at[k][k];
            for (size_t j = k; j < system->size; j++) {
                system->at[i][j] -= factor * system->at[k][j];
            }
            system->x[i] -= factor * system->x[k];
        }
    }
    for (size_t i = system->size; i-- > 0;) {
        for (size_t j = i + 1; j < system->size; j++) {
            system->x[i] -= system->at[i][j] * system->x[j];
        }
        system->x[i] /= system->at[i][i];
    }
}

#endif
