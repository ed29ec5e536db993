/* Solutions against dense elimination, and costs against counts made on paper. */
#include "physics/sparse/block_matrix.h"
#include "tests/physics/sparse/dense.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

enum { MOST_NODES = DENSE_MOST_ROWS / BLOCK_SIZE, MOST_PAIRS = 3 * MOST_NODES, LARGE = 10000 };

/* Whole numbers, so that sums are exact and both solvers are given the very same matrix. */
static block random_block(random_source *source) {
    block value;
    for (int i = 0; i < BLOCK_SIZE; i++) {
        for (int j = 0; j < BLOCK_SIZE; j++) {
            value.at[i][j] = random_below(source, 7) - 3;
        }
    }
    return value;
}

static block identity_times(double factor) {
    block value = {0};
    for (int i = 0; i < BLOCK_SIZE; i++) {
        value.at[i][i] = factor;
    }
    return value;
}

/* Returns factor aᵀ b. */
static block product(double factor, const block *a, const block *b) {
    block value = {0};
    for (int i = 0; i < BLOCK_SIZE; i++) {
        for (int j = 0; j < BLOCK_SIZE; j++) {
            for (int k = 0; k < BLOCK_SIZE; k++) {
                value.at[i][j] += factor * a->at[k][i] * b->at[k][j];
            }
        }
    }
    return value;
}

static void add_dense(dense_system *dense, size_t row, size_t column, block value) {
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        for (size_t j = 0; j < BLOCK_SIZE; j++) {
            dense->at[BLOCK_SIZE * row + i][BLOCK_SIZE * column + j] += value.at[i][j];
        }
    }
}

static void add_diagonal(block_matrix *matrix, dense_system *dense, size_t node, block value) {
    block_matrix_add_diagonal(matrix, node, &value);
    add_dense(dense, node, node, value);
}

/* Unit masses, and for each pair a spring of energy stiffness × |a x₁ + b x₂|² / 2. */
static void fill(random_source *source, const node_pair *pairs, size_t pair_count, double stiffness,
                 block_matrix *matrix, dense_system *dense) {
    for (size_t node = 0; node < dense->size / BLOCK_SIZE; node++) {
        add_diagonal(matrix, dense, node, identity_times(1));
    }
    for (size_t i = 0; i < pair_count; i++) {
        block a = random_block(source), b = random_block(source);
        block coupling = product(stiffness, &a, &b);
        add_diagonal(matrix, dense, pairs[i].first, product(stiffness, &a, &a));
        add_diagonal(matrix, dense, pairs[i].second, product(stiffness, &b, &b));
        block_matrix_add_coupling(matrix, i, &coupling);
        add_dense(dense, pairs[i].first, pairs[i].second, coupling);
        add_dense(dense, pairs[i].second, pairs[i].first, product(stiffness, &b, &a));
    }
}

static void check_solution(random_source *source, block_matrix *matrix, dense_system *dense,
                           double tolerance) {
    block_vector x[MOST_NODES] = {0};
    for (size_t i = 0; i < dense->size; i++) {
        dense->x[i] = x[i / BLOCK_SIZE].at[i % BLOCK_SIZE] = random_uniform(source, -1, 1);
    }
    assert_true(block_matrix_factor(matrix));
    block_matrix_solve(matrix, x);
    dense_solve(dense);
    for (size_t i = 0; i < dense->size; i++) {
        assert_near(x[i / BLOCK_SIZE].at[i % BLOCK_SIZE], (double)dense->x[i], tolerance);
    }
}

/* The graph may be in pieces, and may repeat a pair. The matrix is used twice. */
static void check_random_graph(random_source *source, double stiffness, double tolerance) {
    int count = 2 + random_below(source, MOST_NODES - 1);
    size_t pair_count = (size_t)random_below(source, 3 * count);
    node_pair pairs[MOST_PAIRS];
    for (size_t i = 0; i < pair_count; i++) {
        int first = random_below(source, count);
        int second = (first + 1 + random_below(source, count - 1)) % count;
        pairs[i] = (node_pair){(uint32_t)first, (uint32_t)second};
    }
    block_matrix *matrix = NULL;
    assert_int_equal(block_matrix_create((size_t)count, pairs, pair_count, &matrix), BUILD_DONE);
    for (int use = 0; use < 2; use++) {
        dense_system *dense = test_calloc(1, sizeof *dense);
        dense->size = (size_t)count * BLOCK_SIZE;
        fill(source, pairs, pair_count, stiffness, matrix, dense);
        check_solution(source, matrix, dense, tolerance);
        block_matrix_clear(matrix);
        test_free(dense);
    }
    block_matrix_destroy(matrix);
}

static void test_random_graphs_agree_with_dense_elimination(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 30; i++) {
        check_random_graph(&source, 1, 1e-11); /* The condition number is about 1e3. */
    }
}

static void test_springs_1e12_times_the_mass_leave_three_digits(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 10; i++) {
        check_random_graph(&source, 1e10, 5e-3); /* Entries reach 1e12, and round by 1e-4. */
    }
}

static void test_a_matrix_that_is_not_positive_definite_is_refused(void **state) {
    (void)state;
    block_matrix *matrix = NULL;
    assert_int_equal(block_matrix_create(2, &(node_pair){0, 1}, 1, &matrix), BUILD_DONE);
    assert_false(block_matrix_factor(matrix));
    const double couplings[] = {0.999, 1, -2, NAN, INFINITY};
    for (int i = 0; i < 5; i++) {
        block unit = identity_times(1), coupling = {0};
        coupling.at[2][5] = couplings[i];
        block_matrix_clear(matrix);
        block_matrix_add_diagonal(matrix, 0, &unit);
        block_matrix_add_diagonal(matrix, 1, &unit);
        block_matrix_add_coupling(matrix, 0, &coupling);
        assert_int_equal(block_matrix_factor(matrix), i == 0);
    }
    block_matrix_destroy(matrix);
}

static void test_a_matrix_may_be_empty(void **state) {
    (void)state;
    block_matrix *matrix = NULL;
    assert_int_equal(block_matrix_create(0, NULL, 0, &matrix), BUILD_DONE);
    assert_true(block_matrix_factor(matrix));
    block_matrix_solve(matrix, NULL);
    block_matrix_destroy(matrix);
    block_matrix_destroy(NULL);
}

/* Returns SIZE_MAX if the graph is too dense. */
static size_t cost_of(size_t node_count, const node_pair *pairs, size_t pair_count) {
    block_matrix *matrix = NULL;
    build_result result = block_matrix_create(node_count, pairs, pair_count, &matrix);
    assert_int_equal(result, matrix ? BUILD_DONE : BUILD_TOO_DENSE);
    size_t cost = matrix ? block_matrix_cost(matrix) : SIZE_MAX;
    block_matrix_destroy(matrix);
    return cost;
}

static size_t cost_of_lattice(uint32_t width, uint32_t depth, uint32_t height) {
    uint32_t layer = width * depth, count = layer * height;
    node_pair *pairs = test_calloc(3 * (size_t)count, sizeof *pairs);
    size_t pair_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i % width > 0) {
            pairs[pair_count++] = (node_pair){i - 1, i};
        }
        if (i % layer >= width) {
            pairs[pair_count++] = (node_pair){i - width, i};
        }
        if (i >= layer) {
            pairs[pair_count++] = (node_pair){i - layer, i};
        }
    }
    size_t cost = cost_of(count, pairs, pair_count);
    test_free(pairs);
    return cost;
}

static size_t cost_of_clique(uint32_t count) {
    node_pair *pairs = test_calloc((size_t)count * count, sizeof *pairs);
    size_t pair_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            pairs[pair_count++] = (node_pair){i, j};
        }
    }
    size_t cost = cost_of(count, pairs, pair_count);
    test_free(pairs);
    return cost;
}

static void test_a_tree_costs_one_product_an_edge(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    node_pair star[LARGE], tree[LARGE];
    for (int i = 0; i < LARGE; i++) {
        star[i] = (node_pair){0, (uint32_t)i + 1};
        tree[i] = (node_pair){(uint32_t)random_below(&source, i + 1), (uint32_t)i + 1};
    }
    assert_int_equal(cost_of(LARGE + 1, star, LARGE), LARGE);
    assert_int_equal(cost_of(LARGE + 1, tree, LARGE), LARGE);
    assert_int_equal(cost_of_lattice(1, 1, LARGE + 1), LARGE);
}

/* All nodes but the last two go with two neighbours, for three products each. */
static void test_a_ladder_costs_three_products_a_node(void **state) {
    (void)state;
    assert_int_equal(cost_of_lattice(2, 1, LARGE / 2), 3 * (LARGE - 2) + 1);
}

/* Row by row, each node of a 40 × 40 sheet would have 40 neighbours, and cost 820. */
static void test_a_sheet_costs_far_less_than_its_band(void **state) {
    (void)state;
    assert_in_range(cost_of_lattice(40, 40, 1), 1, 1600 * 820 / 4);
}

/* A clique of n costs (n³ - n) / 6. */
static void test_the_limit_is_exact(void **state) {
    (void)state;
    assert_int_equal(cost_of_clique(181), 988260);
    assert_int_equal(cost_of_clique(182), SIZE_MAX);
    assert_int_equal(cost_of_lattice(22, 22, 22), SIZE_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_random_graphs_agree_with_dense_elimination),
        cmocka_unit_test(test_springs_1e12_times_the_mass_leave_three_digits),
        cmocka_unit_test(test_a_matrix_that_is_not_positive_definite_is_refused),
        cmocka_unit_test(test_a_matrix_may_be_empty),
        cmocka_unit_test(test_a_tree_costs_one_product_an_edge),
        cmocka_unit_test(test_a_ladder_costs_three_products_a_node),
        cmocka_unit_test(test_a_sheet_costs_far_less_than_its_band),
        cmocka_unit_test(test_the_limit_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
