/* Cholesky's method on single 6×6 blocks. Nearly all of it is adding a multiple of one row to
 * another, and a row is three vectors of two lanes, which every 64-bit processor has.
 *
 * A pivot is the upper triangle R of a diagonal block RᵀR, with its own diagonal inverted. */
#ifndef PHYSICS_SPARSE_BLOCK_KERNEL_H
#define PHYSICS_SPARSE_BLOCK_KERNEL_H

#define LANE_COUNT 2
#include "physics/math/lanes.h"
#include "physics/sparse/block_matrix.h"

/* Unrolled, these loops keep their rows in registers. */
#define UNROLLED _Pragma("GCC unroll 6")

typedef struct block_row {
    lanes left, middle, right;
} block_row;

LANES_INLINE block_row row_load(const double *at) {
    return (block_row){lanes_load(at), lanes_load(at + 2), lanes_load(at + 4)};
}

LANES_INLINE void row_store(double *at, block_row row) {
    memcpy(at, &row.left, sizeof row.left);
    memcpy(at + 2, &row.middle, sizeof row.middle);
    memcpy(at + 4, &row.right, sizeof row.right);
}

LANES_INLINE block_row row_scale(double factor, block_row row) {
    return (block_row){factor * row.left, factor * row.middle, factor * row.right};
}

/* Returns a - factor b. */
LANES_INLINE block_row row_less(block_row a, double factor, block_row b) {
    return (block_row){a.left - factor * b.left, a.middle - factor * b.middle,
                       a.right - factor * b.right};
}

/* Replaces a symmetric block, of which only the upper triangle counts, by its pivot. Returns false
 * if it is not positive definite. */
LANES_INLINE bool block_to_pivot(block *a) {
    UNROLLED for (int i = 0; i < BLOCK_SIZE; i++) {
        double square = a->at[i][i];
        if (!(square > 0 && square < INFINITY)) {
            return false;
        }
        /* The rows below need no root, so they do not wait for it. */
        double inverse = 1 / square;
        block_row row = row_load(a->at[i]);
        UNROLLED for (int j = i + 1; j < BLOCK_SIZE; j++) {
            row_store(a->at[j], row_less(row_load(a->at[j]), a->at[i][j] * inverse, row));
        }
        double inverse_root = sqrt(inverse);
        row_store(a->at[i], row_scale(inverse_root, row));
        a->at[i][i] = inverse_root;
    }
    return true;
}

/* b = R⁻ᵀ b */
LANES_INLINE void block_divide(block *restrict b, const block *restrict pivot) {
    UNROLLED for (int i = 0; i < BLOCK_SIZE; i++) {
        block_row row = row_load(b->at[i]);
        UNROLLED for (int k = 0; k < i; k++) {
            row = row_less(row, pivot->at[k][i], row_load(b->at[k]));
        }
        row_store(b->at[i], row_scale(pivot->at[i][i], row));
    }
}

/* c -= aᵀ b */
LANES_INLINE void block_subtract_product(block *restrict c, const block *a, const block *b) {
    for (int i = 0; i < BLOCK_SIZE; i += 2) {
        block_row upper = row_load(c->at[i]), lower = row_load(c->at[i + 1]);
        UNROLLED for (int k = 0; k < BLOCK_SIZE; k++) {
            block_row row = row_load(b->at[k]);
            upper = row_less(upper, a->at[k][i], row);
            lower = row_less(lower, a->at[k][i + 1], row);
        }
        row_store(c->at[i], upper);
        row_store(c->at[i + 1], lower);
    }
}

/* x = R⁻ᵀ x */
LANES_INLINE void vector_divide_forwards(block_vector *restrict x, const block *restrict pivot) {
    UNROLLED for (int i = 0; i < BLOCK_SIZE; i++) {
        UNROLLED for (int k = 0; k < i; k++) {
            x->at[i] -= pivot->at[k][i] * x->at[k];
        }
        x->at[i] *= pivot->at[i][i];
    }
}

/* x = R⁻¹ x */
LANES_INLINE void vector_divide_backwards(block_vector *restrict x, const block *restrict pivot) {
    UNROLLED for (int i = BLOCK_SIZE - 1; i >= 0; i--) {
        UNROLLED for (int k = BLOCK_SIZE - 1; k > i; k--) {
            x->at[i] -= pivot->at[i][k] * x->at[k];
        }
        x->at[i] *= pivot->at[i][i];
    }
}

/* y -= aᵀ x */
LANES_INLINE void vector_subtract_transposed(block_vector *restrict y, const block *a,
                                             const block_vector *x) {
    block_row sum = row_load(y->at);
    UNROLLED for (int k = 0; k < BLOCK_SIZE; k++) {
        sum = row_less(sum, x->at[k], row_load(a->at[k]));
    }
    row_store(y->at, sum);
}

/* y -= a x */
LANES_INLINE void vector_subtract_product(block_vector *restrict y, const block *a,
                                          const block_vector *x) {
    block_row by = row_load(x->at);
    UNROLLED for (int i = 0; i < BLOCK_SIZE; i++) {
        block_row row = row_load(a->at[i]);
        lanes halves = row.left * by.left + row.middle * by.middle + row.right * by.right;
        y->at[i] -= LANE(halves, 0) + LANE(halves, 1);
    }
}

#endif
