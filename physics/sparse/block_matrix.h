/* Symmetric positive definite systems of 6×6 blocks with the pattern of a graph, solved by sparse
 * Cholesky factorisation. The order of elimination is found once for each graph. */
#ifndef PHYSICS_SPARSE_BLOCK_MATRIX_H
#define PHYSICS_SPARSE_BLOCK_MATRIX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BLOCK_SIZE = 6,
    MOST_BLOCK_PRODUCTS = 1000000 /* In one factorisation, which they bound in time and memory. */
};

typedef struct block {
    double at[BLOCK_SIZE][BLOCK_SIZE]; /* By row, then column. */
} block;

typedef struct block_vector {
    double at[BLOCK_SIZE];
} block_vector;

/* Two different nodes. A pair may be repeated, in either order. */
typedef struct node_pair {
    uint32_t first, second;
} node_pair;

typedef enum build_result { BUILD_DONE, BUILD_NO_MEMORY, BUILD_TOO_DENSE } build_result;

typedef struct block_matrix block_matrix;

/* Makes a matrix of zeros. It gives up as soon as MOST_BLOCK_PRODUCTS is passed. */
build_result block_matrix_create(size_t node_count, const node_pair *pairs, size_t pair_count,
                                 block_matrix **created);

/* Takes null. */
void block_matrix_destroy(block_matrix *matrix);

/* Returns how many products of two blocks a factorisation takes. */
size_t block_matrix_cost(const block_matrix *matrix);

/* None of these allocates. A coupling has the rows of the pair's first node and the columns of its
 * second; its transpose is implied. */
void block_matrix_clear(block_matrix *matrix);
void block_matrix_add_diagonal(block_matrix *matrix, size_t node, const block *value);
void block_matrix_add_coupling(block_matrix *matrix, size_t pair, const block *value);

/* Replaces the matrix by its factors. Returns false if it is not positive definite. */
bool block_matrix_factor(block_matrix *matrix);

/* Replaces the right-hand side `x`, by node, with the solution. */
void block_matrix_solve(const block_matrix *matrix, block_vector *x);

#endif
