/* The integrator's contract, against motions that have closed forms. */
#include <float.h>
#include <string.h>

#include "physics/integrator/integrator.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

static vec3 vector_of(const double *values) {
    return (vec3){values[0], values[1], values[2]};
}

static void falling(const void *context, double time, const double *values, double *rates) {
    (void)time;
    memcpy(rates, values + 3, sizeof(vec3));
    memcpy(rates + 3, context, sizeof(vec3));
}

static void orbiting(const void *context, double time, const double *values, double *rates) {
    (void)context;
    vec3 pull = vec3_scale(-pow(vec3_length(vector_of(values)), -3), vector_of(values));
    falling(&pull, time, values, rates);
}

/* y = exp(sin t), until the time in the context; NaN after it. */
static void swelling(const void *context, double time, const double *values, double *rates) {
    assert_true(isfinite(values[0]));
    rates[0] = time <= *(const double *)context ? values[0] * cos(time) : NAN;
}

/* y = 1 / (1 - t) */
static void exploding(const void *context, double time, const double *values, double *rates) {
    (void)context;
    (void)time;
    rates[0] = values[0] * values[0];
}

static const double FOREVER = INFINITY, ONE = 1;
static const ode SWELLING = {1, swelling, &FOREVER, 1, {{1, 0}}, INTEGRATOR_TOLERANCE};
static const ode ORBITING = {6, orbiting, NULL, 2, {{3, 0}, {3, 0}}, INTEGRATOR_TOLERANCE};

static void begin_motion(integrator *run, const ode *system, vec3 r, vec3 v) {
    double values[INTEGRATOR_MOST_VALUES] = {r.x, r.y, r.z, v.x, v.y, v.z};
    integrator_begin(run, system, values, NAN);
}

static void constant_acceleration_is_exact_and_steps_grow_tenfold(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 200; i++) {
        vec3 r = random_vec3(&source, i % 2 * 1e6), v = random_vec3(&source, i % 3 * 1e3);
        vec3 a = random_vec3(&source, i % 5);
        ode system = {6, falling, &a, 2, {{3, 0}, {3, 0}}, INTEGRATOR_TOLERANCE};
        integrator run;
        begin_motion(&run, &system, r, v);
        while (run.end < 1e9) {
            assert_true(integrator_step(&run, &system, INFINITY));
            assert_near(run.next_step / (run.end - run.start), 10, 1e-14);
            double t = random_uniform(&source, run.start, run.end), got[6];
            integrator_values_at(&run, &system, t, got);
            double speed = vec3_length(v) + vec3_length(a) * run.end;
            vec3 want = vec3_add_scaled(r, t, vec3_add_scaled(v, t / 2, a));
            /* Dense weights of several hundred magnify the rounding of the stages' velocities. */
            assert_vec3_near(vector_of(got), want,
                             DBL_EPSILON * (4 * vec3_length(r) + 64 * speed * run.end));
            assert_vec3_near(vector_of(got + 3), vec3_add_scaled(v, t, a), 4 * DBL_EPSILON * speed);
        }
    }
}

/* Returns the error at `fraction` of one forced step. */
static double error_in_step(double step, double fraction) {
    ode system = ORBITING;
    system.tolerance = 1;
    integrator run;
    integrator_begin(&run, &system, (double[6]){1, 0, 0, 0, 1, 0}, step);
    assert_true(integrator_step(&run, &system, INFINITY) && run.end == step);
    double got[6], t = fraction * step;
    integrator_values_at(&run, &system, t, got);
    return hypot(vec3_distance(vector_of(got), (vec3){cos(t), sin(t), 0}),
                 vec3_distance(vector_of(got + 3), (vec3){-sin(t), cos(t), 0}));
}

static void the_orders_are_eight_and_seven(void **state) {
    (void)state;
    /* One step's error goes as h^(order + 1). */
    assert_near(log2(error_in_step(0.25, 1) / error_in_step(0.125, 1)), 9, 0.4);
    assert_near(log2(error_in_step(0.25, 0.4) / error_in_step(0.125, 0.4)), 8, 0.4);
}

static void asking_changes_no_step_and_ends_are_exact(void **state) {
    (void)state;
    integrator quiet, asked;
    integrator_begin(&quiet, &SWELLING, &ONE, 0);
    asked = quiet;
    double last, got;
    integrator_values_at(&asked, &SWELLING, 0, &last);
    assert_true(last == 1);
    while (quiet.end < 20) {
        assert_true(integrator_step(&quiet, &SWELLING, INFINITY));
        assert_true(integrator_step(&asked, &SWELLING, INFINITY));
        const double times[] = {asked.start - 1e-9, (asked.start + asked.end) / 2,
                                asked.end + 1e-9};
        for (size_t i = 0; i < 3; i++) {
            integrator_values_at(&asked, &SWELLING, times[i], &got);
            assert_near(got, exp(sin(times[i])), 1e-10); /* The tolerance, over some 150 steps. */
        }
        integrator_values_at(&asked, &SWELLING, asked.start, &got);
        assert_true(got == last);
        integrator_values_at(&asked, &SWELLING, asked.end, &got);
        integrator_values_at(&quiet, &SWELLING, quiet.end, &last);
        assert_true(got == last && asked.end == quiet.end);
    }
}

static void steps_do_not_depend_on_the_axes(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    quat turn = random_rotation(&source);
    vec3 r = {1, 0, 0}, v = {0, 1.2, 0};
    ode system = ORBITING;
    system.tolerance = 1e-8; /* So that rounding is a small part of each estimate. */
    integrator plain, turned;
    begin_motion(&plain, &system, r, v);
    begin_motion(&turned, &system, quat_rotate(turn, r), quat_rotate(turn, v));
    while (plain.end < 30) {
        assert_true(integrator_step(&plain, &system, INFINITY));
        assert_true(integrator_step(&turned, &system, INFINITY));
        assert_near(turned.end, plain.end, 1e-3 * plain.end);
    }
}

static void no_step_is_longer_than_allowed(void **state) {
    (void)state;
    integrator run;
    integrator_begin(&run, &SWELLING, &ONE, INFINITY);
    for (int i = 0; i < 1000; i++) {
        assert_true(integrator_step(&run, &SWELLING, 0.001));
        assert_true(run.end - run.start <= 0.001);
    }
    assert_near(run.end, 1, 1000 * DBL_EPSILON);
    const double useless[] = {0, -1, NAN, 1e-30};
    for (size_t i = 0; i < 4; i++) {
        assert_false(integrator_step(&run, &SWELLING, useless[i]));
    }
    assert_int_equal(run.steps, 1000);
}

/* Steps until refused, and checks that the refusal left the last step whole. */
static double run_out(integrator *run, const ode *system) {
    integrator before = *run;
    while (integrator_step(run, system, INFINITY)) {
        assert_true(run->steps < 10000);
        before = *run;
    }
    assert_memory_equal(run, &before, offsetof(integrator, has_dense));
    double value;
    integrator_values_at(run, system, run->start / 2 + run->end / 2, &value);
    assert_true(isfinite(value));
    return value;
}

static void it_stops_where_the_law_or_the_solution_ends(void **state) {
    (void)state;
    const double walls[] = {2, 0, -1};
    integrator run;
    for (size_t i = 0; i < 3; i++) {
        ode system = SWELLING;
        system.context = &walls[i];
        integrator_begin(&run, &system, &ONE, 100);
        assert_near(run_out(&run, &system), exp(sin(fmax(walls[i], 0))), 1e-11);
        assert_near(run.end, fmax(walls[i], 0), 1e-12);
    }
    ode system = {1, exploding, NULL, 1, {{1, 0}}, INTEGRATOR_TOLERANCE};
    integrator_begin(&run, &system, &ONE, 0);
    assert_true(run_out(&run, &system) > 1e11);
    assert_near(run.end, 1, 1e-11);
}

static void huge_and_tiny_values_keep_their_accuracy(void **state) {
    (void)state;
    const double sizes[] = {1e-250, 1e250};
    for (size_t i = 0; i < 2; i++) {
        integrator run;
        integrator_begin(&run, &SWELLING, &sizes[i], 0);
        while (run.end < 5) {
            assert_true(integrator_step(&run, &SWELLING, INFINITY));
        }
        double got;
        integrator_values_at(&run, &SWELLING, 5, &got);
        assert_near(got / sizes[i], exp(sin(5)), 1e-11);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constant_acceleration_is_exact_and_steps_grow_tenfold),
        cmocka_unit_test(the_orders_are_eight_and_seven),
        cmocka_unit_test(asking_changes_no_step_and_ends_are_exact),
        cmocka_unit_test(steps_do_not_depend_on_the_axes),
        cmocka_unit_test(no_step_is_longer_than_allowed),
        cmocka_unit_test(it_stops_where_the_law_or_the_solution_ends),
        cmocka_unit_test(huge_and_tiny_values_keep_their_accuracy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
