/* States against CSPICE's, and the rules by which segments are chosen and chained. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/storage/spk/kernels.h"

/* Two correct evaluations differ by rounding: a few parts in 1e16, magnified near the ends of a
 * window of high degree, and again where a velocity is a derivative. */
#define POSITION_TOLERANCE 1e-12
#define VELOCITY_TOLERANCE 1e-11

static int check_table(const char *kernel_path, const char *table_path) {
    kernel *loaded = load_kernel(kernel_path);
    FILE *table = fopen(table_path, "r");
    assert_non_null(table);
    char line[512];
    assert_non_null(fgets(line, sizeof line, table));
    int rows = 0;
    for (; fgets(line, sizeof line, table); rows++) {
        double row[9];
        char *cursor = line;
        for (size_t i = 0; i < COUNT_OF(row); i++) {
            row[i] = strtod(cursor + (i > 0), &cursor);
        }
        state_vector got = state_of(set_of(&loaded, 1), (int64_t)row[0], (int64_t)row[1], row[2]);
        vec3 position = vec3_scale(1000, (vec3){row[3], row[4], row[5]});
        vec3 velocity = vec3_scale(1000, (vec3){row[6], row[7], row[8]});
        assert_vec3_near(got.position, position, POSITION_TOLERANCE * vec3_length(position));
        assert_vec3_near(got.velocity, velocity, VELOCITY_TOLERANCE * vec3_length(velocity));
    }
    fclose(table);
    kernel_free(loaded);
    return rows;
}

static void planets_match_cspice(void **state) {
    (void)state;
    assert_int_equal(check_table(SPK_DATA("planets_excerpt.bsp"), SPK_DATA("planets.csv")), 40);
}

static void every_type_matches_cspice_in_both_byte_orders(void **state) {
    (void)state;
    assert_true(check_table(SPK_DATA("types.bsp"), SPK_DATA("types.csv")) > 200);
    assert_true(check_table(SPK_DATA("types_big_endian.bsp"), SPK_DATA("types.csv")) > 200);
}

/* In rules.bsp and patch.bsp each segment is a fixed point on the x axis. */
static void assert_kilometres(kernel_set set, int64_t target, int64_t centre, double time,
                              double x) {
    assert_vec3_near(state_of(set, target, centre, time).position, (vec3){1000 * x, 0, 0}, 0);
}

static void assert_span(kernel_set set, int64_t target, int64_t centre, double time, double start,
                        double end) {
    double got_start = NAN, got_end = NAN;
    assert_true(kernel_span(set, target, centre, time, &got_start, &got_end));
    assert_true(got_start == start && got_end == end);
}

/* The state is rules.bsp, patch.bsp and rules.bsp again. */
static int load_rules(void **state) {
    static kernel *kernels[3];
    kernels[0] = kernels[2] = load_kernel(SPK_DATA("rules.bsp"));
    kernels[1] = load_kernel(SPK_DATA("patch.bsp"));
    *state = kernels;
    return 0;
}

static int free_rules(void **state) {
    kernel **kernels = *state;
    kernel_free(kernels[0]);
    kernel_free(kernels[1]);
    return 0;
}

static void later_segments_and_later_kernels_win(void **state) {
    const double cases[][2] = {{0, 1}, {39, 1}, {40, 3}, {60, 3}, {61, 1}, {100, 2}, {400, 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_kilometres(set_of(*state, 1), 1, 0, cases[i][0], cases[i][1]);
    }
    assert_kilometres(set_of(*state, 2), 1, 0, 160, 5);
    assert_kilometres(set_of(*state, 3), 1, 0, 160, 2);
    assert_kilometres(set_of(*state, 3), 2, 0, 250, 15);
}

static void chains_meet_at_the_nearest_centre(void **state) {
    kernel_set set = set_of(*state, 1);
    assert_kilometres(set, 2, 3, 250, -20); /* Their centre has no data then. */
    assert_kilometres(set, 0, 2, 70, -11);
    assert_kilometres(set, 2, 7, 70, 4);
    assert_kilometres(set, 2, 2, 1e9, 0);
    assert_kilometres(set, 4, 5, 70, 1);
    assert_kilometres(set, 132, 100, 70, 32);
}

static void a_failed_query_names_its_cause(void **state) {
    kernel_set set = set_of(*state, 1);
    assert_no_state(set, 1, 0, 500, "no data for id 1 at 500 s");
    assert_no_state(set, 1, 0, 500, "is 300 to 400 s (2000-01-01T12:03:55.816");
    assert_no_state(set, 0, 1, -5, "is 0 to 200 s");
    assert_no_state(set, 2, 0, 250, "id 1, which id 2 depends on,");
    assert_no_state(set, 2, 0, 250, ", and then 300 to 400 s");
    assert_no_state(set, 77, 0, 50, "no loaded kernel has id 77");
    assert_no_state(set, 1, (1LL << 32) + 1, 50, "has id 4294967297");
    assert_no_state(set_of(NULL, 0), 1, 0, 50, "no loaded kernel has id 1");
    assert_no_state(set, 8, 1, 50, "end at 9 and 0");
    assert_no_state(set, 4, 0, 50, "from id 4 loops");
    assert_no_state(set, 140, 100, 50, "over 32 links");
    assert_no_state(set, 6, 0, 50, "rules.bsp gives id 6 in frame 2 (B1950)");
    assert_no_state(set, 7, 0, 150, "rules.bsp gives id 7 in SPK type 8");
    assert_no_state(set, 1, 0, NAN, "not finite");
}

static void a_span_is_where_states_are_given(void **state) {
    kernel_set set = set_of(*state, 1);
    assert_span(set, 1, 0, 0, 0, 200);
    assert_span(set, 1, 0, 200, 0, 200);
    assert_span(set, 0, 2, 310, 300, 350);
    assert_span(set, 2, 3, 250, 50, 350);
    assert_span(set, 7, 0, 50, 0, nextafter(100, 0));
    assert_span(set, 7, 0, 250, nextafter(200, 300), 400);
    assert_span(set, 1, 1, 0, -INFINITY, INFINITY);
    assert_span(set_of(*state, 2), 1, 0, 10, 0, 400);
    double start, end;
    assert_false(kernel_span(set, 1, 0, 250, &start, &end));
    assert_false(kernel_span(set, 7, 0, 150, &start, &end));
    assert_false(kernel_span(set, 1, 0, NAN, &start, &end));
}

static void ids_and_boundaries_are_listed(void **state) {
    kernel_set set = set_of(*state, 2);
    assert_true(kernel_has(set, 8) && kernel_has(set, 9) && !kernel_has(set, 10));
    const double boundaries[] = {0, 40, 50, 60, 100, 150, 200, 300, 350, 400, INFINITY, INFINITY};
    double time = -INFINITY;
    for (size_t i = 0; i < COUNT_OF(boundaries); i++) {
        time = kernel_next_boundary(set, time);
        assert_true(time == boundaries[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planets_match_cspice),
        cmocka_unit_test(every_type_matches_cspice_in_both_byte_orders),
        cmocka_unit_test(later_segments_and_later_kernels_win),
        cmocka_unit_test(chains_meet_at_the_nearest_centre),
        cmocka_unit_test(a_failed_query_names_its_cause),
        cmocka_unit_test(a_span_is_where_states_are_given),
        cmocka_unit_test(ids_and_boundaries_are_listed),
    };
    return cmocka_run_group_tests(tests, load_rules, free_rules);
}
