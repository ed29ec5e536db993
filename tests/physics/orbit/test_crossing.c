/* The first boundary of one conic: against dense sampling, planted grazes and plain geometry. */
#include "tests/physics/orbit/flight.h"
#include "tests/physics/orbit/samples.h"

static const double SURFACE = 6e5, SPHERE = 8e7;

static moon_sphere sample_moon(random_source *random) {
    double periapsis = random_uniform(random, 3e6, 2e7);
    double e = random_below(random, 3) ? random_uniform(random, 0, 0.7) : 0;
    orbital_elements elements = sample_elements(random, periapsis, e);
    return (moon_sphere){conic_from_elements(KERBIN_GM, &elements, 0),
                         periapsis * random_uniform(random, 0.02, 0.5)};
}

static moon_sphere level_moon(double distance, double radius) {
    orbital_elements elements = {.semi_major_axis = distance};
    return (moon_sphere){conic_from_elements(KERBIN_GM, &elements, 0), radius};
}

/* Returns the distance [m] to one boundary, negative beyond it. */
static double gap_to(const conic *orbit, const surroundings *around, crossing at) {
    vec3 position = conic_state_at(orbit, at.time).position;
    if (at.kind == CROSSING_ENTRY) {
        const moon_sphere *moon = &around->moons[at.moon];
        return vec3_distance(position, conic_state_at(&moon->orbit, at.time).position) -
               moon->radius;
    }
    return at.kind == CROSSING_EXIT ? around->sphere_radius - vec3_length(position)
                                    : vec3_length(position) - around->surface_radius;
}

static bool is_clear(const conic *orbit, const surroundings *around, double time) {
    bool clear = gap_to(orbit, around, (crossing){CROSSING_SURFACE, time, 0}) > 0 &&
                 gap_to(orbit, around, (crossing){CROSSING_EXIT, time, 0}) > 0;
    for (size_t i = 0; i < around->moon_count; i++) {
        clear = clear && gap_to(orbit, around, (crossing){CROSSING_ENTRY, time, i}) > 0;
    }
    return clear;
}

static void agrees_with_dense_sampling(void **state) {
    (void)state;
    enum { MOON_COUNT = 3, SAMPLES = 3000 };
    const double until = 3e6;
    random_source random = random_start(__func__);
    int seen[CROSSING_ENTRY + 1] = {0};
    for (int i = 0; i < 600; i++) {
        moon_sphere moons[MOON_COUNT];
        for (size_t m = 0; m < MOON_COUNT; m++) {
            moons[m] = sample_moon(&random);
        }
        surroundings around = {i % 4 ? SURFACE : 0, i % 3 ? SPHERE : INFINITY, moons, MOON_COUNT};
        conic orbit = sample_conic(&random, KERBIN_GM, random_uniform(&random, 1e6, 3e7), 0);
        crossing found = flight_search(&orbit, &around, 0, until);
        seen[found.kind]++;
        if (found.time == 0) {
            assert_true(gap_to(&orbit, &around, found) < 0);
            continue;
        }
        for (int k = 0; k < SAMPLES; k++) {
            assert_true(is_clear(&orbit, &around, fmin(found.time, until) * k / SAMPLES));
        }
        if (found.time < until) {
            /* Some tens of ulps of the largest distance. */
            assert_near(gap_to(&orbit, &around, found), 0, 1e-14 * SPHERE + 1e-11 * found.time);
        }
    }
    assert_true(seen[CROSSING_NONE] && seen[CROSSING_SURFACE] && seen[CROSSING_EXIT]);
    assert_true(seen[CROSSING_ENTRY] > 50);
}

/* Each path is built to be just inside the sphere, on a tangent, at a known time far ahead. */
static void finds_grazes_a_tenth_of_a_millimetre_deep(void **state) {
    (void)state;
    random_source random = random_start(__func__);
    int found_there = 0;
    for (int i = 0; i < 5000; i++) {
        moon_sphere moon = sample_moon(&random);
        surroundings around = {0, INFINITY, &moon, 1};
        double when = sample_decades(&random, 4, 7);
        quat turn = random_rotation(&random);
        state_vector graze = {quat_rotate(turn, (vec3){moon.radius - 1e-4, 0, 0}),
                              quat_rotate(turn, (vec3){0, sample_decades(&random, 2, 3.5), 0})};
        graze = state_vector_add(graze, conic_state_at(&moon.orbit, when));
        conic orbit = conic_from_state(KERBIN_GM, graze, when);
        crossing found = flight_search(&orbit, &around, 0, when);
        assert_int_equal(found.kind, CROSSING_ENTRY);
        assert_true(found.time < when);
        found_there += found.time > when - 1;
    }
    assert_true(found_there > 1000);
}

static crossing_kind fate_of(orbital_elements elements, const surroundings *around, double from) {
    conic orbit = conic_from_elements(KERBIN_GM, &elements, 0);
    return crossing_find(&orbit, around, from).kind;
}

static void geometry_rules_out_quiet_orbits_in_one_call(void **state) {
    (void)state;
    moon_sphere moons[] = {level_moon(12e6, 2.4e6), level_moon(47e6, 2.2e6)};
    surroundings root = {SURFACE, INFINITY, moons, 2};
    orbital_elements low = {7e5, 0.01, 1, 0, 0, 0};
    orbital_elements between = {3e7, 0.3, 0, 0, 0, 0};
    orbital_elements over_the_pole = {3e7, 0.95, PI / 2, 0, PI / 2, 0};
    orbital_elements escape = {-1e6, 2, 0, 0, 0, 0};
    assert_int_equal(fate_of(low, &root, 0), CROSSING_NONE);
    assert_int_equal(fate_of(between, &root, 0), CROSSING_NONE);
    assert_int_equal(fate_of(over_the_pole, &root, 0), CROSSING_NONE);
    assert_int_equal(fate_of(escape, &root, 1e6), CROSSING_NONE);
}

static void an_endless_chase_is_searched_in_instalments(void **state) {
    (void)state;
    moon_sphere moon = level_moon(12e6, 2.4e6);
    surroundings around = {SURFACE, SPHERE, &moon, 1};
    conic trailing = conic_from_elements(KERBIN_GM, &(orbital_elements){12e6, 0, 0, 0, 0, -1}, 0);
    crossing first = crossing_find(&trailing, &around, 0);
    assert_int_equal(first.kind, CROSSING_SEARCH);
    assert_true(first.time > 10 * conic_period(&trailing));
    assert_int_equal(flight_search(&trailing, &around, 0, 1e9).kind, CROSSING_SEARCH);
}

static void check_start(vec3 position, vec3 velocity, crossing_kind kind, double time) {
    moon_sphere moons[] = {level_moon(47e6, 2e6), level_moon(12e6, 2e6)};
    surroundings around = {SURFACE, SPHERE, moons, 2};
    conic orbit = conic_from_state(KERBIN_GM, (state_vector){position, velocity}, 0);
    crossing found = crossing_find(&orbit, &around, 0);
    assert_int_equal(found.kind, kind);
    assert_int_equal(found.moon, kind == CROSSING_ENTRY);
    /* The times below take gravity as constant, which holds to a millionth over these hops. A
     * nanosecond covers a start a few ulps short of a sphere. */
    assert_near(found.time, time, 1e-6 * time + 1e-9);
}

static void a_start_on_the_wrong_side_crosses_at_once(void **state) {
    (void)state;
    check_start((vec3){SURFACE - 1, 0, 0}, (vec3){100, 0, 0}, CROSSING_SURFACE, 0);
    check_start((vec3){SPHERE + 1, 0, 0}, (vec3){-100, 0, 0}, CROSSING_EXIT, 0);
    check_start((vec3){14e6 - 1, 0, 0}, (vec3){900, 0, 0}, CROSSING_ENTRY, 0);
}

static void a_start_on_a_boundary_goes_by_its_heading(void **state) {
    (void)state;
    double gravity = KERBIN_GM / (SURFACE * SURFACE);
    for (int ulps = -2; ulps <= 2; ulps++) {
        double nudge = 1 + ulps * 0x1p-52;
        vec3 ground = {SURFACE * nudge, 0, 0};
        check_start(ground, (vec3){0, 0, 0}, CROSSING_SURFACE, 0);
        check_start(ground, (vec3){0, 175, 0}, CROSSING_SURFACE, 0);
        check_start(ground, (vec3){1e-13, 175, 0}, CROSSING_SURFACE, 0);
        check_start(ground, (vec3){1, 0, 0}, CROSSING_SURFACE, 2 / gravity);
        check_start((vec3){SPHERE * nudge, 0, 0}, (vec3){100, 0, 0}, CROSSING_EXIT, 0);
        check_start((vec3){14e6 * nudge, 0, 0}, (vec3){-100, 0, 0}, CROSSING_ENTRY, 0);
    }
}

static void an_arrival_just_outside_is_not_turned_back(void **state) {
    (void)state;
    surroundings around = {0, 1000, NULL, 0};
    conic arrival = conic_from_state(0, (state_vector){{1000 + 1e-7, 0, 0}, {-10, 0, 0}}, 0);
    crossing found = crossing_find(&arrival, &around, 0);
    assert_int_equal(found.kind, CROSSING_EXIT);
    assert_near(found.time, 200 + 1e-8, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_dense_sampling),
        cmocka_unit_test(finds_grazes_a_tenth_of_a_millimetre_deep),
        cmocka_unit_test(geometry_rules_out_quiet_orbits_in_one_call),
        cmocka_unit_test(an_endless_chase_is_searched_in_instalments),
        cmocka_unit_test(a_start_on_the_wrong_side_crosses_at_once),
        cmocka_unit_test(a_start_on_a_boundary_goes_by_its_heading),
        cmocka_unit_test(an_arrival_just_outside_is_not_turned_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
