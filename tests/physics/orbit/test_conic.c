/* States along conics: against 50-digit references, and for the promises that hold on every one. */
#include "tests/physics/orbit/samples.h"
#include "tests/physics/orbit/table.h"

/* The tables' tolerances are what double precision allows. A tenth of them is asked for. */
static const double MARGIN = 0.1;

static void check_table(const char *path, int row_count) {
    enum { GM = 1, START = 2, ELAPSED = 8, END = 9, POSITION_TOLERANCE = 15, VELOCITY_TOLERANCE };
    table rows;
    for (table_open(&rows, path); table_next(&rows); row_count--) {
        conic orbit = conic_from_state(rows.number[GM], table_state(&rows, START), 0);
        state_vector got = conic_state_at(&orbit, rows.number[ELAPSED]);
        state_vector want = table_state(&rows, END);
        assert_vec3_near(got.position, want.position, MARGIN * rows.number[POSITION_TOLERANCE]);
        assert_vec3_near(got.velocity, want.velocity, MARGIN * rows.number[VELOCITY_TOLERANCE]);
    }
    assert_int_equal(row_count, 0);
}

static void matches_the_reference_states(void **state) {
    (void)state;
    check_table(TABLE_PATH("twobody.csv"), 300);
    check_table(TABLE_PATH("twobody_bugs.csv"), 14);
    check_table(TABLE_PATH("twobody_extremes.csv"), 60);
}

static void gives_back_its_start_at_the_epoch(void **state) {
    (void)state;
    state_vector start = {{7e5, -0.0, 1e-300}, {0.1, 2300, -7}};
    conic orbit = conic_from_state(KERBIN_GM, start, 12.5);
    state_vector got = conic_state_at(&orbit, 12.5);
    assert_memory_equal(&got, &start, sizeof got);
}

static void batches_give_the_same_bits_at_every_level(void **state) {
    (void)state;
    enum { COUNT = 1003 };
    static conic orbits[COUNT];
    const conic *pointers[COUNT];
    double times[COUNT];
    state_vector want[COUNT + 1] = {0};
    random_source random = random_start(__func__);
    for (size_t i = 0; i < COUNT; i++) {
        orbits[i] = sample_conic(&random, KERBIN_GM, sample_decades(&random, 5, 9), 100);
        pointers[i] = &orbits[i];
        times[i] = i % 11 == 0 ? 100 : sample_decades(&random, 0, 13) * (i % 2 ? 1 : -1);
        want[i] = conic_state_at(&orbits[i], times[i]);
    }
    static const size_t COUNTS[] = {0, 1, 2, 3, 5, 63, 64, 65, 127, 128, 130, COUNT};
    for (simd_level level = SIMD_SCALAR; level <= simd_best_level(); level++) {
        for (size_t i = 0; i < sizeof COUNTS / sizeof *COUNTS; i++) {
            state_vector got[COUNT + 1] = {0};
            conic_states_at(level, COUNTS[i], pointers, times, got);
            assert_memory_equal(got, want, COUNTS[i] * sizeof *got);
            assert_true(vec3_is_zero(got[COUNTS[i]].position));
        }
    }
}

/* So near periapsis E = M/(1 - e) to round-off, and y = b E. */
static void a_tiny_mean_anomaly_keeps_its_digits(void **state) {
    (void)state;
    static const double ECCENTRICITIES[] = {0, 0.3, 0.959};
    for (size_t i = 0; i < sizeof ECCENTRICITIES / sizeof *ECCENTRICITIES; i++) {
        double e = ECCENTRICITIES[i];
        conic orbit = conic_from_elements(1, &(orbital_elements){1, e, 0, 0, 0, 0}, 0);
        for (int decade = -280; decade <= -11; decade++) {
            double mean = pow(10, decade), want = sqrt((1 + e) / (1 - e)) * mean;
            assert_near(conic_state_at(&orbit, mean).position.y, want, 1e-14 * want);
        }
    }
}

static void stays_finite_at_any_scale(void **state) {
    (void)state;
    random_source random = random_start(__func__);
    for (int i = 0; i < 200000; i++) {
        double gm = sample_decades(&random, -300, 40);
        double radius = sample_decades(&random, -60, 40);
        conic orbit = sample_conic(&random, gm, radius, random_uniform(&random, -1e13, 1e13));
        if (i % 2) {
            orbit.start.velocity =
                vec3_scale(sample_decades(&random, -60, 20), vec3_unit(orbit.start.velocity));
            orbit = conic_from_state(gm, orbit.start, 0);
        }
        state_vector got = conic_state_at(&orbit, sample_decades(&random, -20, 13));
        assert_true(vec3_is_finite(got.position) && vec3_is_finite(got.velocity));
    }
}

static void a_fall_from_rest_rebounds_from_the_centre(void **state) {
    (void)state;
    conic orbit = conic_from_state(1, (state_vector){{0, 0, 2}, {0, 0, 0}}, 0);
    /* A degenerate ellipse with a = 1: r = 1 + cos η at t = η + sin η. */
    assert_near(conic_period(&orbit), TAU, 1e-15);
    assert_near(conic_periapsis(&orbit), 0, 0);
    assert_near(conic_apoapsis(&orbit), 2, 0);
    state_vector rising = conic_state_at(&orbit, 1.5 * PI - 1);
    assert_vec3_near(rising.position, (vec3){0, 0, 1}, 1e-14);
    assert_vec3_near(rising.velocity, (vec3){0, 0, 1}, 1e-14);

    conic at_centre = conic_from_elements(1, &(orbital_elements){1, 1, 0, 0, 0, 0}, 0);
    assert_vec3_near(at_centre.start.position, (vec3){0, 0, 0}, 1e-30);
    assert_true(vec3_is_finite(at_centre.start.velocity));
}

static void without_gravity_paths_are_straight(void **state) {
    (void)state;
    conic line = conic_from_state(0, (state_vector){{-8, 3, 0}, {2, 0, 0}}, 1);
    assert_vec3_near(conic_state_at(&line, 11).position, (vec3){12, 3, 0}, 0);
    assert_near(conic_periapsis(&line), 3, 0);
    assert_near(conic_apoapsis(&line), INFINITY, 0);
    assert_near(conic_period(&line), INFINITY, 0);
    assert_near(conic_time_of_descent(&line, 5, 0), 3, 0);
    assert_near(conic_time_of_ascent(&line, 5, 0), 7, 0);

    conic still = conic_from_state(0, (state_vector){{3, 4, 0}, {0, 0, 0}}, 0);
    assert_near(conic_periapsis(&still), 5, 0);
    assert_near(conic_apoapsis(&still), 5, 0);
    assert_near(conic_time_of_ascent(&still, 6, 0), INFINITY, 0);

    conic from_centre = conic_from_state(0, (state_vector){{0, 0, 0}, {0, 2, 0}}, 0);
    assert_near(conic_time_of_ascent(&from_centre, 6, 0), 3, 0);
}

static void a_reversed_conic_retraces_the_path(void **state) {
    (void)state;
    random_source random = random_start(__func__);
    for (int i = 0; i < 5000; i++) {
        conic orbit = sample_conic(&random, KERBIN_GM, 1e6, random_uniform(&random, -1e5, 1e5));
        conic reversed = conic_reversed(&orbit);
        double time = i % 10 ? random_uniform(&random, -1e6, 1e6) : orbit.epoch;
        state_vector forth = conic_state_at(&orbit, time);
        state_vector back = conic_state_at(&reversed, -time);
        assert_vec3_near(back.position, forth.position, 0);
        assert_vec3_near(back.velocity, vec3_scale(-1, forth.velocity), 0);
    }
}

static double radius_at(const conic *orbit, double time) {
    return vec3_length(conic_state_at(orbit, time).position);
}

/* `direction` is 1 for an ascent and -1 for a descent. */
static void check_passage(const conic *orbit, double radius, double from, double direction) {
    enum { SAMPLES = 200 };
    double (*find)(const conic *, double, double) =
        direction > 0 ? conic_time_of_ascent : conic_time_of_descent;
    double time = find(orbit, radius, from);
    assert_true(time >= from);
    double span = fmin(time - from, 1e5);
    bool was_before = false;
    for (int i = 0; i < SAMPLES; i++) {
        bool before = direction * (radius_at(orbit, from + span * i / SAMPLES) - radius) < 0;
        assert_true(before || !was_before);
        was_before = before;
    }
    if (time < 1e9) {
        state_vector there = conic_state_at(orbit, time);
        /* Round-off in the radius, and the distance covered in a few ulps of the times. */
        double ulps = 1e-15 * (fabs(time) + fabs(orbit->epoch));
        assert_near(vec3_length(there.position), radius,
                    1e-13 * radius + ulps * vec3_length(there.velocity));
        assert_true(direction * vec3_dot(there.position, there.velocity) > 0);
        assert_near(find(orbit, radius, time), time, 0);
    }
}

static void passages_are_the_first_through_their_radius(void **state) {
    (void)state;
    random_source random = random_start(__func__);
    for (int i = 0; i < 4000; i++) {
        conic orbit = sample_conic(&random, KERBIN_GM, 1e6, random_uniform(&random, -1e4, 1e4));
        double radius = sample_decades(&random, 5.5, 7);
        check_passage(&orbit, radius, random_uniform(&random, -2e4, 2e4), i % 2 ? 1 : -1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_the_reference_states),
        cmocka_unit_test(gives_back_its_start_at_the_epoch),
        cmocka_unit_test(batches_give_the_same_bits_at_every_level),
        cmocka_unit_test(a_tiny_mean_anomaly_keeps_its_digits),
        cmocka_unit_test(stays_finite_at_any_scale),
        cmocka_unit_test(a_fall_from_rest_rebounds_from_the_centre),
        cmocka_unit_test(without_gravity_paths_are_straight),
        cmocka_unit_test(a_reversed_conic_retraces_the_path),
        cmocka_unit_test(passages_are_the_first_through_their_radius),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
