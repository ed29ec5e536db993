/* The order in which to eliminate a graph's nodes, and the pattern of the factor that it gives. */
#ifndef PHYSICS_SPARSE_ORDERING_H
#define PHYSICS_SPARSE_ORDERING_H

#include "physics/memory/array.h"
#include "physics/sparse/block_matrix.h"

/* An upper triangle by rows. A node's rank is its place in the order, and numbers its row and its
 * column. Each row's columns ascend, so its first entry is on the diagonal. */
typedef struct ordering {
    size_t count;
    uint32_t *nodes;  /* By rank. */
    uint32_t *ranks;  /* By node. */
    uint32_t *starts; /* By rank, and one more: the row's first entry. */
    ARRAY_OF(uint32_t) columns;
    size_t products; /* Of two blocks, in a factorisation. */
} ordering;

/* Always takes a node of least degree (Tinney and Walker's second scheme), so trees get no fill.
 * Time and memory are linear in the nodes, pairs and products, but for sorting each row. `order`
 * must be freed whatever the result. */
build_result ordering_find(size_t node_count, const node_pair *pairs, size_t pair_count,
                           ordering *order);

void ordering_free(ordering *order);

/* Returns the index in `columns` of an entry, which must be in the pattern. */
uint32_t ordering_entry(const ordering *order, uint32_t row, uint32_t column);

#endif
