/* The rigid step against motions known in closed form, and what it must conserve. */
#include <string.h>

#include "physics/rigid/step.h"
#include "physics/rigid/tumble.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

static const double STEP = 0.02;
static const double GM = 3.986004418e14, RADIUS = 7e6;
static const principal_inertia BOX = {{13, 10, 5}, {0, 0, 0, 1}};

/* Returns a body of 12 kg with `spin` in its principal axes. */
static rigid_body spinning(principal_inertia inertia, vec3 spin) {
    return (rigid_body){.rotation = QUAT_IDENTITY,
                        .angular_momentum = inertia_momentum(&inertia, QUAT_IDENTITY,
                                                             quat_rotate(inertia.frame, spin)),
                        .inverse_mass = 1.0 / 12,
                        .inertia = inertia,
                        .inverse_inertia = inertia_inverse_tensor(&inertia),
                        .duration = STEP};
}

static rigid_body after(rigid_body body, int steps) {
    for (int i = 0; i < steps; i++) {
        rigid_step(&body);
    }
    return body;
}

static double energy(const rigid_body *body) {
    return vec3_dot(body->angular_momentum,
                    inertia_velocity(&body->inertia, body->rotation, body->angular_momentum)) /
           2;
}

static void check_conservation(rigid_body start, int steps, double tolerance) {
    rigid_body body = start;
    for (int i = 0; i < steps; i++) {
        rigid_step(&body);
        assert_near(energy(&body) / energy(&start), 1, tolerance);
    }
    assert_vec3_near(body.angular_momentum, start.angular_momentum, 0);
    assert_near(quat_length(body.rotation), 1, QUAT_UNIT_TOLERANCE);
}

static void test_tumbling_keeps_momentum_and_energy(void **state) {
    (void)state;
    /* The iteration leaves up to 1e-14 of the energy a step. */
    check_conservation(spinning(BOX, (vec3){0.02, 2, 0.02}), 10000, 1e-10);
}

static void test_fast_spins_and_needles_are_stable(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 100; i++) {
        double thin = pow(10, random_uniform(&source, -9, 0));
        principal_inertia inertia = {{1, 1 + thin / 2, thin}, random_rotation(&source)};
        vec3 spin = random_vec3(&source, pow(10, random_uniform(&source, -1, 3)));
        /* The inverse tensor holds its least eigenvalue only to round-off of its greatest. */
        check_conservation(spinning(inertia, spin), 1000, 1e-8 + 1e-14 / thin);
    }
}

static void test_a_fast_spin_follows_the_closed_form(void **state) {
    (void)state;
    rigid_body start = spinning(BOX, (vec3){100, 5, -20});
    quat want = tumble_rotation(&BOX, start.rotation, start.angular_momentum, 100 * STEP);
    /* Round-off in the rate, from each of 100 steps, acts over 200 rad. */
    assert_rotation_near(after(start, 100).rotation, want, 1e-10);
}

static void test_a_steady_spin_keeps_time(void **state) {
    (void)state;
    for (int rate = 1; rate <= 8; rate++) {
        quat got = after(spinning(BOX, (vec3){0, 0, rate}), 1000).rotation;
        /* Round-off in an angle of up to 160 rad. */
        assert_rotation_near(got, quat_about((vec3){0, 0, 1}, rate * 1000 * STEP), 1e-11);
    }
}

static double miss(quat got, quat want) {
    quat between = quat_multiply(got, quat_inverse(want));
    return 2 * vec3_length((vec3){between.x, between.y, between.z});
}

static void test_halving_the_step_quarters_the_error_of_a_tumble(void **state) {
    (void)state;
    rigid_body coarse = spinning(BOX, (vec3){0.2, 1, 0.3}), fine = coarse;
    fine.duration /= 2;
    quat want = tumble_rotation(&BOX, coarse.rotation, coarse.angular_momentum, 20);
    double error = miss(after(coarse, 1000).rotation, want);
    /* Second order: (0.02 rad)² / 12 of the 20 rad turned. */
    assert_near(error, 0, 7e-4);
    assert_near(error / miss(after(fine, 2000).rotation, want), 4, 0.05);
}

static void test_halving_the_step_quarters_the_error_under_torque(void **state) {
    (void)state;
    quat ends[3];
    for (int i = 0; i < 3; i++) {
        rigid_body body = spinning(BOX, (vec3){0.2, 1, 0.3});
        body.torque = (vec3){3, -2, 1};
        body.duration /= 1 << i;
        ends[i] = after(body, 200 << i).rotation;
    }
    assert_near(miss(ends[0], ends[1]) / miss(ends[1], ends[2]), 4, 0.05);
}

static void test_constant_force_and_axial_torque_are_exact(void **state) {
    (void)state;
    rigid_body body = spinning(BOX, (vec3){0, 0, 0});
    body.position = (vec3){1, 2, 3};
    body.momentum = (vec3){12, 0, -24};
    body.force = (vec3){0, 6, 12};
    body.torque = (vec3){0, 0, 1};
    body = after(body, 500);
    /* 500 roundings of numbers up to 100. */
    assert_vec3_near(body.position, (vec3){1 + 10, 2 + 25, 3 - 20 + 50}, 1e-11);
    assert_vec3_near(body.momentum, (vec3){12, 60, 96}, 1e-11);
    assert_vec3_near(body.angular_momentum, (vec3){0, 0, 10}, 1e-11);
    assert_rotation_near(body.rotation, quat_about((vec3){0, 0, 1}, 10), 1e-11);
}

static state_vector circling(double radius, double time) {
    double rate = sqrt(GM / (radius * radius * radius));
    vec3 out = {cos(rate * time), sin(rate * time), 0};
    return (state_vector){vec3_scale(radius, out),
                          vec3_scale(radius * rate, (vec3){-out.y, out.x, 0})};
}

/* Flies for 600 s from `offset`, beside a reference in a circular orbit. */
static state_vector coast(state_vector offset) {
    rigid_body body = spinning(BOX, (vec3){0, 0, 0});
    body.position = offset.position;
    body.momentum = vec3_scale(12, offset.velocity);
    body.gm = GM;
    for (int i = 0; i < 30000; i++) {
        body.reference_start = circling(RADIUS, i * STEP).position;
        body.reference_end = circling(RADIUS, (i + 1) * STEP).position;
        rigid_step(&body);
    }
    return (state_vector){body.position, vec3_scale(body.inverse_mass, body.momentum)};
}

static void test_a_neighbouring_orbit_is_followed(void **state) {
    (void)state;
    state_vector got =
        coast(state_vector_subtract(circling(RADIUS + 2000, 0), circling(RADIUS, 0)));
    state_vector want = state_vector_subtract(circling(RADIUS + 2000, 600), circling(RADIUS, 600));
    /* The error is of order offset × (mean motion × step)², which is 1e-6 m. */
    assert_vec3_near(got.position, want.position, 1e-6);
    assert_vec3_near(got.velocity, want.velocity, 1e-8);
}

static void test_an_offset_below_the_round_off_of_the_orbit_feels_the_tide(void **state) {
    (void)state;
    /* Hill's equations, for a start at rest in inertial axes, straight above the reference. */
    double height = 1e-12, angle = 600 * sqrt(GM / (RADIUS * RADIUS * RADIUS));
    vec3 local = {2 - cos(angle), 2 * sin(angle) - 3 * angle, 0};
    vec3 want = quat_rotate(quat_about((vec3){0, 0, 1}, angle), vec3_scale(height, local));
    assert_vec3_near(coast((state_vector){.position = {height, 0, 0}}).position, want,
                     1e-9 * height);

    state_vector still = coast((state_vector){0});
    assert_true(vec3_is_zero(still.position) && vec3_is_zero(still.velocity));
}

static void test_each_body_has_its_own_duration_and_zero_changes_no_bit(void **state) {
    (void)state;
    rigid_body start = spinning(BOX, (vec3){1, 2, 3});
    start.position.y = -0.0;
    start.momentum.x = 12;
    start.rotation = (quat){0, 0.6, 0, 0.8 + 1e-13};
    rigid_body bodies[] = {start, start, start};
    bodies[0].duration = 0.25;
    bodies[1].duration = start.duration = 0;
    rigid_step_all(simd_best_level(), (rigid_body *[]){&bodies[0], &bodies[1], &bodies[2]}, 3);
    assert_near(bodies[0].position.x, 0.25, 0);
    assert_memory_equal(&bodies[1], &start, sizeof start);
    assert_near(bodies[2].position.x, STEP, 0);
}

/* Slow, fast, still and paused bodies share vectors, and the last vector is not full. */
static void test_batches_give_the_same_bits_at_every_level(void **state) {
    (void)state;
    enum { COUNT = 203 };
    static rigid_body start[COUNT], want[COUNT], got[COUNT];
    rigid_body *pointers[COUNT];
    random_source source = random_start(__func__);
    for (int i = 0; i < COUNT; i++) {
        double thin = pow(10, random_uniform(&source, -9, 0));
        principal_inertia inertia = {{1, 1 + thin / 2, thin}, random_rotation(&source)};
        double spin = i % 7 == 0 ? 0 : pow(10, random_uniform(&source, -4, 2));
        start[i] = spinning(inertia, random_vec3(&source, spin));
        start[i].torque = random_vec3(&source, i % 2 == 0 ? 0 : thin);
        start[i].duration = i % 11 == 0 ? 0 : random_uniform(&source, 0, STEP);
        want[i] = after(start[i], 1);
        pointers[i] = &got[i];
    }
    for (simd_level level = SIMD_SCALAR; level <= simd_best_level(); level++) {
        memcpy(got, start, sizeof got);
        rigid_step_all(level, pointers, COUNT);
        assert_memory_equal(got, want, sizeof got);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_tumbling_keeps_momentum_and_energy),
        cmocka_unit_test(test_fast_spins_and_needles_are_stable),
        cmocka_unit_test(test_a_fast_spin_follows_the_closed_form),
        cmocka_unit_test(test_a_steady_spin_keeps_time),
        cmocka_unit_test(test_halving_the_step_quarters_the_error_of_a_tumble),
        cmocka_unit_test(test_halving_the_step_quarters_the_error_under_torque),
        cmocka_unit_test(test_constant_force_and_axial_torque_are_exact),
        cmocka_unit_test(test_a_neighbouring_orbit_is_followed),
        cmocka_unit_test(test_an_offset_below_the_round_off_of_the_orbit_feels_the_tide),
        cmocka_unit_test(test_each_body_has_its_own_duration_and_zero_changes_no_bit),
        cmocka_unit_test(test_batches_give_the_same_bits_at_every_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
