/* Classical elements, in and out, and the conventions where they are singular. */
#include "tests/physics/orbit/samples.h"
#include "tests/support/check.h"

static vec3 to_space(const orbital_elements *elements, double x, double y) {
    const vec3 pole = {0, 0, 1};
    vec3 v = quat_rotate(quat_about(pole, elements->periapsis_argument), (vec3){x, y, 0});
    v = quat_rotate(quat_about((vec3){1, 0, 0}, elements->inclination), v);
    return quat_rotate(quat_about(pole, elements->ascending_node), v);
}

/* The elements as a save gives them back: through a state. */
static orbital_elements read_back(orbital_elements elements) {
    conic launched = conic_from_elements(KERBIN_GM, &elements, 50);
    conic stored = conic_from_state(KERBIN_GM, launched.start, 50);
    return conic_elements_at(&stored, 50);
}

static void assert_angle_near(double got, double want, double tolerance) {
    assert_true(got >= 0 && got < TAU);
    assert_near(remainder(got - want, TAU), 0, tolerance);
}

/* Kepler's equation is run forwards, from a chosen anomaly, so no solver is needed to check it. */
static void places_the_orbit_as_the_textbook_does(void **state) {
    (void)state;
    random_source random = random_start(__func__);
    for (int i = 0; i < 100000; i++) {
        long double e =
            i % 2 ? random_uniform(&random, 0, 0.99) : 1 + sample_decades(&random, -2, 2);
        orbital_elements elements = sample_elements(&random, 7e5, (double)e);
        elements.inclination = random_uniform(&random, -10, 10);
        long double anomaly = random_uniform(&random, -PI, PI) * (e < 1 ? 1 : 4);
        long double sine = e < 1 ? sinl(anomaly) : -sinhl(anomaly);
        long double cosine = e < 1 ? cosl(anomaly) : coshl(anomaly);
        elements.mean_anomaly = (double)((e < 1 ? anomaly : -anomaly) - e * sine);
        long double a = elements.semi_major_axis;
        vec3 want = to_space(&elements, (double)(a * (cosine - e)),
                             (double)(a * sqrtl(fabsl(1 - e * e)) * sine));
        conic orbit = conic_from_elements(KERBIN_GM, &elements, 0);
        /* Round-off, grown by up to 1/|1 - e| = 25 near periapsis. */
        assert_vec3_near(conic_state_at(&orbit, 0).position, want, 3e-14 * vec3_length(want));
    }
}

static void keeps_the_phase_over_a_billion_seconds(void **state) {
    (void)state;
    /* With a = 2^20 and gm = 2^42, n is 2^-9 exactly; libm reduces the angle without error. */
    conic orbit = conic_from_elements(0x1p42, &(orbital_elements){.semi_major_axis = 0x1p20}, 0);
    vec3 want = {0x1p20 * cos(1e9 / 512), 0x1p20 * sin(1e9 / 512), 0};
    /* Two million radians at the 64 bits of a long double, on a radius of 1e6 m. */
    assert_vec3_near(conic_state_at(&orbit, 1e9).position, want, 5e-7);
    assert_near(conic_elements_at(&orbit, 1e9).semi_major_axis, 0x1p20, 0);
}

static void moves_smoothly_far_from_its_epoch(void **state) {
    (void)state;
    /* A nanosecond is a hundredth of an ulp of the time since the epoch. */
    conic orbit = conic_from_elements(0x1p42, &(orbital_elements){.semi_major_axis = 0x1p20}, -1e9);
    state_vector now = conic_state_at(&orbit, 0);
    vec3 want = vec3_add_scaled(now.position, 1e-9, now.velocity);
    assert_vec3_near(conic_state_at(&orbit, 1e-9).position, want, 1e-14 * 0x1p20);
}

static void elements_survive_a_round_trip(void **state) {
    (void)state;
    random_source random = random_start(__func__);
    for (int i = 0; i < 20000; i++) {
        double e = i % 2 ? random_uniform(&random, 0.01, 0.99) : random_uniform(&random, 1.01, 9);
        orbital_elements want = sample_elements(&random, 7e5, e);
        orbital_elements got = read_back(want);
        /* Round-off, grown a hundredfold by 1/e, 1/|1 - e| or 1/sin i. */
        const double tolerance = 1e-12;
        assert_near(got.semi_major_axis / want.semi_major_axis, 1, tolerance);
        assert_near(got.eccentricity, e, tolerance);
        assert_near(got.inclination, want.inclination, tolerance);
        assert_angle_near(got.ascending_node, want.ascending_node, tolerance);
        assert_angle_near(got.periapsis_argument, want.periapsis_argument, tolerance);
        assert_near(got.mean_anomaly, want.mean_anomaly, tolerance);
    }
}

static void zero_angles_read_back_as_zero(void **state) {
    (void)state;
    random_source random = random_start(__func__);
    for (int i = 0; i < 20000; i++) {
        double e = i % 5 ? sample_decades(&random, -8, -0.01) : 0;
        orbital_elements want = sample_elements(&random, 7e5, e);
        want.ascending_node *= random_below(&random, 2);
        want.periapsis_argument *= e > 0 ? random_below(&random, 2) : 0;
        want.mean_anomaly *= random_below(&random, 2);
        orbital_elements got = read_back(want);
        /* Periapsis is uncertain by round-off ÷ e; a wrap to 2π is far beyond that. */
        assert_near(got.ascending_node, want.ascending_node, 1e-6);
        assert_near(got.periapsis_argument, want.periapsis_argument, 1e-6);
        assert_near(got.mean_anomaly, want.mean_anomaly, 1e-6);
    }
}

static void singular_orbits_follow_the_conventions(void **state) {
    (void)state;
    orbital_elements circle = read_back((orbital_elements){7e5, 0, 0, 0.5, 0.25, 1});
    assert_true(circle.eccentricity == 0 && circle.inclination == 0);
    assert_true(circle.ascending_node == 0 && circle.periapsis_argument == 0);
    assert_near(circle.mean_anomaly, 1.75, 1e-14);

    orbital_elements retrograde = read_back((orbital_elements){7e5, 0.5, PI, 0.5, 2, 1});
    assert_true(retrograde.inclination == PI && retrograde.ascending_node == 0);
    assert_near(retrograde.periapsis_argument, 1.5, 1e-14);

    conic parabola = conic_from_state(2, (state_vector){{0, 1, 0}, {-2, 0, 0}}, 0);
    orbital_elements open = conic_elements_at(&parabola, 3);
    assert_true(isnan(open.semi_major_axis) && isnan(open.mean_anomaly) && open.eccentricity == 1);
    assert_near(open.periapsis_argument, PI / 2, 1e-15);
    assert_near(conic_apoapsis(&parabola), INFINITY, 0);
}

/* KSP stores a vessel at rest on the ground as the apoapsis of such an ellipse. */
static void takes_an_eccentricity_one_ulp_below_one(void **state) {
    (void)state;
    orbital_elements elements = {3e5, 0.99999999999999989, 0, 0, 0, PI};
    conic orbit = conic_from_elements(KERBIN_GM, &elements, 0);
    double sideways = sqrt(KERBIN_GM / 3e5 * 0x1p-54);
    assert_vec3_near(orbit.start.position, (vec3){-6e5, 0, 0}, 1e-9);
    assert_vec3_near(orbit.start.velocity, (vec3){0, -sideways, 0}, 1e-12);
    assert_near(conic_elements_at(&orbit, 0).mean_anomaly, PI, 1e-15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_the_orbit_as_the_textbook_does),
        cmocka_unit_test(keeps_the_phase_over_a_billion_seconds),
        cmocka_unit_test(moves_smoothly_far_from_its_epoch),
        cmocka_unit_test(elements_survive_a_round_trip),
        cmocka_unit_test(zero_angles_read_back_as_zero),
        cmocka_unit_test(singular_orbits_follow_the_conventions),
        cmocka_unit_test(takes_an_eccentricity_one_ulp_below_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
