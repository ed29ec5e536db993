/* A flexible joint between two links, against the damped oscillator. */
#include "tests/support/playground.h"

static const double HEAVY = 300, LIGHT = 100, REDUCED_MASS = 75; /* kg */
static const double REDUCED_MOMENT = 75.0 / 6;                   /* kg m², as cubes of 1 m */

typedef enum strain { STRETCHING, TWISTING } strain;

/* The cubes share a centre, so that stretching and twisting do not mix. Each is at `frequency`. */
static toy *add_oscillator(playground *field, double frequency, double damping_ratio) {
    blueprint plan = {0};
    blueprint_add(&plan, cube(1), NOWHERE, HEAVY);
    blueprint_add(&plan, cube(1), NOWHERE, LIGHT);
    joint_def *joint = blueprint_join(&plan, JOINT_FLEXIBLE, 0, 1, NOWHERE);
    joint->stiffness = REDUCED_MASS * frequency * frequency;
    joint->angular_stiffness = REDUCED_MOMENT * frequency * frequency;
    joint->damping_ratio = damping_ratio;
    return playground_add(field, &plan, NOWHERE);
}

static double strain_of(const toy *pair, strain kind) {
    return kind == STRETCHING ? toy_stretch(pair, 0).x : toy_bend(pair, 0).x;
}

typedef struct ringing {
    double period, damping_ratio;
} ringing;

/* Times two cycles between falls through zero, and compares the peaks before the first and last. */
static ringing ring(strain kind, double frequency, double damping_ratio) {
    playground *field = playground_create(IN_SPACE);
    toy *pair = add_oscillator(field, frequency, damping_ratio);
    toy_nudge(pair, 1, (vec3){kind == STRETCHING ? 0.1 : 0, 0, 0},
              (vec3){kind == TWISTING ? 0.1 : 0, 0, 0});
    double falls[3] = {0}, peaks[3] = {0}, last = 0;
    for (int step = 0, cycle = 0; cycle < 3; step++) {
        assert_true(step < 1000);
        playground_run(field, 1);
        double now = strain_of(pair, kind);
        peaks[cycle] = fmax(peaks[cycle], now);
        if (last > 0 && now <= 0) {
            falls[cycle++] = STEP * (step + last / (last - now));
        }
        last = now;
    }
    playground_destroy(field);
    double decrement = log(peaks[0] / peaks[2]) / 2;
    return (ringing){(falls[2] - falls[0]) / 2, decrement / hypot(TAU, decrement)};
}

static void test_it_rings_with_its_period_and_damping_ratio(void **state) {
    (void)state;
    const double frequency = PI, ratios[] = {0, 0.05, 0.3}, turn = frequency * STEP;
    for (strain kind = STRETCHING; kind <= TWISTING; kind++) {
        for (size_t i = 0; i < sizeof ratios / sizeof *ratios; i++) {
            double ratio = ratios[i], period = TAU / (frequency * sqrt(1 - ratio * ratio));
            ringing found = ring(kind, frequency, ratio);
            /* Damping is first order in the turn a step, and the spring second. */
            assert_near(found.period, period, (ratio * turn + turn * turn) * period);
            assert_near(found.damping_ratio, ratio, ratio * ratio * turn + turn * turn);
        }
    }
}

static void test_a_steady_load_strains_it_by_hookes_law(void **state) {
    (void)state;
    const double frequencies[] = {5, 50, 500, 5000}, wanted = 1e-3;
    for (size_t i = 0; i < sizeof frequencies / sizeof *frequencies; i++) {
        playground *field = playground_create(IN_SPACE);
        toy *pair = add_oscillator(field, frequencies[i], 0.7);
        wrench load = {{wanted * pair->joints->stiffness, 0, 0},
                       {wanted * pair->joints->angular_stiffness, 0, 0}};
        pair->pulls[0] = load;
        pair->pulls[1] = (wrench){vec3_scale(-1, load.force), vec3_scale(-1, load.torque)};
        playground_run(field, 5 * STEPS_A_SECOND);
        /* The slowest has decayed by e^-17, and 2 sin(θ / 2) is θ to 4e-8. */
        assert_near(strain_of(pair, STRETCHING), -wanted, 1e-6 * wanted);
        assert_near(strain_of(pair, TWISTING), -wanted, 1e-6 * wanted);
        assert_vec3_near(pair->body->joints->load.force, load.force, 1e-6 * load.force.x);
        assert_vec3_near(pair->body->joints->load.torque, load.torque, 1e-6 * load.torque.x);
        playground_destroy(field);
    }
}

static void test_no_stiffness_makes_it_gain_energy(void **state) {
    (void)state;
    for (int doubling = 0; doubling < 20; doubling++) {
        const double frequency = ldexp(1, doubling), speed = 0.1;
        playground *field = playground_create(IN_SPACE);
        toy *pair = add_oscillator(field, frequency, 0);
        toy_nudge(pair, 1, (vec3){speed, 0, 0}, NOWHERE);
        for (int step = 0; step < 500; step++) {
            playground_run(field, 1);
            /* Leapfrog overshoots by (ω h)² / 8, until damping sets in as ω h nears 1. */
            assert_near(strain_of(pair, STRETCHING), 0, 1.05 * speed / frequency);
        }
        playground_destroy(field);
    }
}

static void test_a_spring_too_quick_for_the_step_comes_to_rest(void **state) {
    (void)state;
    playground *field = playground_create(IN_SPACE);
    toy *pair = add_oscillator(field, 1000, 0);
    toy_nudge(pair, 1, X_AXIS, X_AXIS);
    playground_run(field, 10);
    /* Each step leaves 1 / (ω h) of the motion, and 20^-10 is 1e-13. */
    assert_vec3_near(toy_link(pair, 1).velocity, toy_link(pair, 0).velocity, 1e-10);
    assert_vec3_near(toy_link(pair, 1).angular_velocity, toy_link(pair, 0).angular_velocity, 1e-10);
    playground_destroy(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_it_rings_with_its_period_and_damping_ratio),
        cmocka_unit_test(test_a_steady_load_strains_it_by_hookes_law),
        cmocka_unit_test(test_no_stiffness_makes_it_gain_energy),
        cmocka_unit_test(test_a_spring_too_quick_for_the_step_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
