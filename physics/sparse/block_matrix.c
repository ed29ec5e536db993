/* The matrix is kept as its upper triangle, with room for the fill, and becomes U in UᵀU. Where
 * each product of a factorisation goes is listed once, so factoring and solving search for nothing.
 */
#include "physics/sparse/block_matrix.h"

#include "physics/sparse/block_kernel.h"
#include "physics/sparse/ordering.h"

typedef struct coupling_place {
    uint32_t entry;
    bool transposed;
} coupling_place;

struct block_matrix {
    ordering order;
    ARRAY_OF(block) entries;
    ARRAY_OF(uint32_t) targets;         /* By product, the entry that it is taken from. */
    ARRAY_OF(coupling_place) couplings; /* By pair. */
};

static void list_targets(block_matrix *matrix) {
    const ordering *order = &matrix->order;
    const uint32_t *columns = order->columns.items;
    uint32_t *target = matrix->targets.items;
    for (size_t row = 0; row < order->count; row++) {
        uint32_t end = order->starts[row + 1];
        for (uint32_t i = order->starts[row] + 1; i < end; i++) {
            for (uint32_t j = i; j < end; j++) {
                *target++ = ordering_entry(order, columns[i], columns[j]);
            }
        }
    }
}

static coupling_place place_coupling(const ordering *order, node_pair pair) {
    uint32_t first = order->ranks[pair.first], second = order->ranks[pair.second];
    return first < second ? (coupling_place){ordering_entry(order, first, second), false}
                          : (coupling_place){ordering_entry(order, second, first), true};
}

static build_result lay_out(block_matrix *matrix, const node_pair *pairs, size_t pair_count) {
    if (!ARRAY_RESIZE(matrix->entries, matrix->order.columns.count) ||
        !ARRAY_RESIZE(matrix->targets, matrix->order.products) ||
        !ARRAY_RESIZE(matrix->couplings, pair_count)) {
        return BUILD_NO_MEMORY;
    }
    list_targets(matrix);
    for (size_t i = 0; i < pair_count; i++) {
        matrix->couplings.items[i] = place_coupling(&matrix->order, pairs[i]);
    }
    block_matrix_clear(matrix);
    return BUILD_DONE;
}

build_result block_matrix_create(size_t node_count, const node_pair *pairs, size_t pair_count,
                                 block_matrix **created) {
    *created = NULL;
    block_matrix *matrix = calloc(1, sizeof *matrix);
    if (!matrix) {
        return BUILD_NO_MEMORY;
    }
    build_result result = ordering_find(node_count, pairs, pair_count, &matrix->order);
    if (result == BUILD_DONE) {
        result = lay_out(matrix, pairs, pair_count);
    }
    if (result == BUILD_DONE) {
        *created = matrix;
    } else {
        block_matrix_destroy(matrix);
    }
    return result;
}

void block_matrix_destroy(block_matrix *matrix) {
    if (matrix) {
        ordering_free(&matrix->order);
        free(matrix->entries.items);
        free(matrix->targets.items);
        free(matrix->couplings.items);
        free(matrix);
    }
}

size_t block_matrix_cost(const block_matrix *matrix) {
    return matrix->order.products;
}

void block_matrix_clear(block_matrix *matrix) {
    if (matrix->entries.count > 0) {
        memset(matrix->entries.items, 0, matrix->entries.count * sizeof(block));
    }
}

LANES_INLINE void add_block(block *restrict sum, const block *restrict value, bool transposed) {
    UNROLLED for (int i = 0; i < BLOCK_SIZE; i++) {
        UNROLLED for (int j = 0; j < BLOCK_SIZE; j++) {
            sum->at[i][j] += transposed ? value->at[j][i] : value->at[i][j];
        }
    }
}

void block_matrix_add_diagonal(block_matrix *matrix, size_t node, const block *value) {
    const ordering *order = &matrix->order;
    add_block(&matrix->entries.items[order->starts[order->ranks[node]]], value, false);
}

void block_matrix_add_coupling(block_matrix *matrix, size_t pair, const block *value) {
    coupling_place place = matrix->couplings.items[pair];
    if (place.transposed) {
        add_block(&matrix->entries.items[place.entry], value, true);
    } else {
        add_block(&matrix->entries.items[place.entry], value, false);
    }
}

bool block_matrix_factor(block_matrix *matrix) {
    const ordering *order = &matrix->order;
    const uint32_t *target = matrix->targets.items;
    block *entries = matrix->entries.items;
    for (size_t row = 0; row < order->count; row++) {
        uint32_t pivot = order->starts[row], end = order->starts[row + 1];
        if (!block_to_pivot(&entries[pivot])) {
            return false;
        }
        for (uint32_t i = pivot + 1; i < end; i++) {
            block_divide(&entries[i], &entries[pivot]);
        }
        for (uint32_t i = pivot + 1; i < end; i++) {
            for (uint32_t j = i; j < end; j++) {
                block_subtract_product(&entries[*target++], &entries[i], &entries[j]);
            }
        }
    }
    return true;
}

void block_matrix_solve(const block_matrix *matrix, block_vector *x) {
    const ordering *order = &matrix->order;
    const uint32_t *nodes = order->nodes, *columns = order->columns.items;
    const block *entries = matrix->entries.items;
    for (size_t row = 0; row < order->count; row++) {
        block_vector own = x[nodes[row]];
        vector_divide_forwards(&own, &entries[order->starts[row]]);
        for (uint32_t i = order->starts[row] + 1; i < order->starts[row + 1]; i++) {
            vector_subtract_transposed(&x[nodes[columns[i]]], &entries[i], &own);
        }
        x[nodes[row]] = own;
    }
    for (size_t row = order->count; row-- > 0;) {
        block_vector own = x[nodes[row]];
        for (uint32_t i = order->starts[row] + 1; i < order->starts[row + 1]; i++) {
            vector_subtract_product(&own, &entries[i], &x[nodes[columns[i]]]);
        }
        vector_divide_backwards(&own, &entries[order->starts[row]]);
        x[nodes[row]] = own;
    }
}
