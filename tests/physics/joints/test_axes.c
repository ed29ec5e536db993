/* Balls, hinges and sliders: what they hold, what they leave free, and their limits and motors. */
#include "tests/support/playground.h"
#include "tests/support/random.h"

/* [m or rad] Ten times the solver's own tolerance, on linkages about a metre in size. */
static const double HELD = 1e-7;

/* Two cubes on the z axis, jointed along it. A slider and a hinge both move this inertia. */
static const double INERTIA = 75; /* kg or kg m² */

typedef struct rig {
    playground *field;
    toy *pair;
    joint_state *joint;
    bool slides;
} rig;

/* Variants: a hinge or a slider, with the first link or the second as the heavier, and so the root.
 */
enum { VARIANT_COUNT = 4 };

static rig rig_create(int variant, joint_drive drive) {
    bool slides = variant % 2, reversed = variant / 2;
    blueprint plan = {0};
    blueprint_add(&plan, cube(sqrt(6)), NOWHERE, reversed ? 100 : 300);
    blueprint_add(&plan, cube(sqrt(6)), (vec3){0, 0, 3}, reversed ? 300 : 100);
    blueprint_join(&plan, slides ? JOINT_SLIDER : JOINT_HINGE, 0, 1, Z_AXIS)->drive = drive;
    playground *field = playground_create(IN_SPACE);
    toy *pair = playground_add(field, &plan, NOWHERE);
    return (rig){field, pair, pair->body->joints, slides};
}

/* Loads the second link along the axis, and the first against it. */
static void rig_load(rig *bench, double load) {
    for (int link = 0; link < 2; link++) {
        vec3 along = {0, 0, link ? load : -load};
        bench->pair->pulls[link] =
            bench->slides ? (wrench){.force = along} : (wrench){.torque = along};
    }
}

static double rig_travel(const rig *bench) {
    return bench->slides ? toy_stretch(bench->pair, 0).z : toy_bend(bench->pair, 0).z;
}

static double rig_rate(const rig *bench) {
    const rigid_motion *links = bench->pair->body->links;
    return bench->slides ? links[1].velocity.z - links[0].velocity.z
                         : links[1].angular_velocity.z - links[0].angular_velocity.z;
}

static double rig_reaction(const rig *bench) {
    return bench->slides ? bench->joint->load.force.z : bench->joint->load.torque.z;
}

static vec3 across(vec3 v, vec3 axis) {
    return vec3_add_scaled(v, -vec3_dot(v, axis), axis);
}

static toy *add_tumbling_pair(playground *field, joint_kind kind, random_source *source) {
    blueprint plan = {0};
    blueprint_add(&plan, brick(1, 2, 1.5), NOWHERE, random_uniform(source, 20, 200));
    blueprint_add(&plan, brick(1.5, 1, 1), random_vec3(source, 1), random_uniform(source, 20, 200));
    blueprint_join(&plan, kind, 0, 1, random_vec3(source, 1))->axis =
        quat_rotate(random_rotation(source), Z_AXIS);
    toy *pair = playground_add(field, &plan, NOWHERE);
    toy_turn(pair, random_rotation(source));
    toy_launch(pair, NOWHERE, random_vec3(source, 1));
    toy_nudge(pair, 1, random_vec3(source, 0.5), random_vec3(source, 1));
    return pair;
}

static void check_held(const toy *pair) {
    const joint_def *joint = pair->joints;
    vec3 stretch = toy_stretch(pair, 0), bend = toy_bend(pair, 0);
    double travel = pair->body->joints->travel;
    if (joint->kind == JOINT_SLIDER) {
        assert_vec3_near(stretch, vec3_scale(travel, joint->axis), HELD);
        assert_vec3_near(bend, NOWHERE, HELD);
        return;
    }
    assert_vec3_near(stretch, NOWHERE, HELD);
    if (joint->kind == JOINT_HINGE) {
        assert_vec3_near(across(bend, joint->axis), NOWHERE, HELD);
        assert_near(remainder(vec3_dot(bend, joint->axis) - travel, TAU), 0, HELD);
    }
}

/* `axis` is where it was as the step began, which is when the load acts. */
static void check_free(const toy *pair, vec3 axis) {
    wrench load = pair->body->joints->load;
    joint_kind kind = pair->joints->kind;
    double along = kind == JOINT_BALL
                       ? vec3_length(load.torque)
                       : vec3_dot(kind == JOINT_HINGE ? load.torque : load.force, axis);
    /* Round-off, times a firmness of 1e9, times the ratio of the inertias across and along the
     * axis. The first step's loads, which undo the nudge, are the largest. */
    assert_near(along, 0, 1e-4 * (vec3_length(load.force) + vec3_length(load.torque)));
}

static void test_each_kind_holds_all_but_its_free_axes(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 30; trial++) {
        playground *field = playground_create(IN_SPACE);
        toy *pair = add_tumbling_pair(field, (joint_kind)(JOINT_BALL + trial % 3), &source);
        for (int step = 0; step < 200; step++) {
            vec3 axis = quat_rotate(pair->body->links->rotation, pair->joints->axis);
            playground_run(field, 1);
            check_held(pair);
            check_free(pair, axis);
        }
        playground_destroy(field);
    }
}

static void test_a_free_axis_coasts_and_counts_whole_turns(void **state) {
    (void)state;
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        rig bench = rig_create(variant, JOINT_UNDRIVEN);
        vec3 rate = {0, 0, 2};
        toy_nudge(bench.pair, 1, bench.slides ? rate : NOWHERE, bench.slides ? NOWHERE : rate);
        playground_run(bench.field, 10 * STEPS_A_SECOND);
        assert_near(rig_rate(&bench), 2, 1e-6);     /* Round-off, times the firmness. */
        assert_near(bench.joint->travel, 20, 1e-5); /* That, for 10 s. */
        playground_destroy(bench.field);
    }
}

/* The bob is a ball on an arm of 2 m, under a mass so great that it is a fixed point. */
static void test_a_pendulum_has_its_period(void **state) {
    (void)state;
    const double arm = 2, radius = 0.5, mass = 10, speed = 0.02;
    const double frequency = sqrt(GRAVITY * arm / (arm * arm + 0.4 * radius * radius));
    for (joint_kind kind = JOINT_BALL; kind <= JOINT_HINGE; kind++) {
        playground *field = playground_create(IN_SPACE);
        blueprint plan = {0};
        blueprint_add(&plan, cube(1), NOWHERE, 1e8);
        blueprint_add(&plan, ball(radius), (vec3){0, 0, -arm}, mass);
        blueprint_join(&plan, kind, 0, 1, NOWHERE)->axis = Y_AXIS;
        toy *pendulum = playground_add(field, &plan, NOWHERE);
        pendulum->pulls[1].force.z = -mass * GRAVITY;
        toy_nudge(pendulum, 1, (vec3){-speed * arm, 0, 0}, (vec3){0, speed, 0});
        for (int step = 1; step <= 300; step++) {
            playground_run(field, 1);
            /* Leapfrog gains (ω h)² / 24 of the phase, or 1e-3 rad by the end. */
            assert_near(toy_bend(pendulum, 0).y * frequency / speed, sin(frequency * step * STEP),
                        2e-3);
        }
        playground_destroy(field);
    }
}

static void press_to_limit(rig *bench, double load, double limit, axis_hold hold) {
    rig_load(bench, load);
    for (int step = 0; step < 2 * STEPS_A_SECOND; step++) {
        playground_run(bench->field, 1);
        assert_true(copysign(1, load) * (rig_travel(bench) - limit) < HELD);
    }
    assert_near(rig_travel(bench), limit, HELD);
    assert_near(rig_rate(bench), 0, HELD / STEP);
    assert_near(rig_reaction(bench), -load, INERTIA * HELD / (STEP * STEP));
    assert_int_equal(bench->joint->hold, hold);
}

static void test_limits_stop_both_ends_and_never_pull(void **state) {
    (void)state;
    const double lower = -0.3, upper = 0.5, acceleration = 2;
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        rig bench = rig_create(variant, (joint_drive){lower, upper, 0, NAN, NAN});
        press_to_limit(&bench, acceleration * INERTIA, upper, AXIS_AT_UPPER);
        press_to_limit(&bench, -acceleration * INERTIA, lower, AXIS_AT_LOWER);
        rig_load(&bench, acceleration * INERTIA);
        playground_run(bench.field, 10);
        assert_near(rig_rate(&bench), acceleration * 10 * STEP, HELD / STEP);
        assert_int_equal(bench.joint->hold, AXIS_FREE);
        playground_destroy(bench.field);
    }
}

static void test_a_joint_that_starts_past_a_limit_is_eased_back(void **state) {
    (void)state;
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        rig bench = rig_create(variant, (joint_drive){0.5, 0.6, 0, NAN, NAN});
        for (int step = 0; step < STEPS_A_SECOND; step++) {
            playground_run(bench.field, 1);
            assert_near(rig_rate(&bench), 0, 1 + 1e-6); /* The rate of recovery, and round-off. */
        }
        assert_near(rig_travel(&bench), 0.55, 0.05 + HELD);
        playground_destroy(bench.field);
    }
}

static void test_a_motor_gains_speed_at_its_effort_and_then_keeps_it(void **state) {
    (void)state;
    const double acceleration = 2, effort = acceleration * INERTIA;
    for (int variant = 0; variant < 2 * VARIANT_COUNT; variant++) {
        double sign = variant < VARIANT_COUNT ? 1 : -1;
        rig bench = rig_create(variant % VARIANT_COUNT,
                               (joint_drive){-INFINITY, INFINITY, effort, sign, NAN});
        for (int step = 1; step <= STEPS_A_SECOND; step++) {
            playground_run(bench.field, 1);
            assert_near(rig_rate(&bench), sign * fmin(acceleration * step * STEP, 1), HELD / STEP);
        }
        rig_load(&bench, -sign * effort / 2);
        playground_run(bench.field, 10);
        assert_near(rig_rate(&bench), sign, HELD / STEP);
        assert_near(rig_reaction(&bench), sign * effort / 2, INERTIA * HELD / (STEP * STEP));
        playground_destroy(bench.field);
    }
}

static void test_a_servo_arrives_within_its_speed_and_does_not_overshoot(void **state) {
    (void)state;
    const double position = -1.2, speed = 0.8;
    for (int variant = 0; variant < 2 * VARIANT_COUNT; variant++) {
        double most = variant < VARIANT_COUNT ? speed : NAN;
        rig bench = rig_create(variant % VARIANT_COUNT,
                               (joint_drive){-INFINITY, INFINITY, 2 * INERTIA, most, position});
        for (int step = 0; step < 3 * STEPS_A_SECOND; step++) {
            playground_run(bench.field, 1);
            assert_false(fabs(rig_rate(&bench)) > most + HELD / STEP);
            /* One step's braking is worth a h², or 0.8 mm. */
            assert_true(rig_travel(&bench) > position - 2 * STEP * STEP);
        }
        assert_near(rig_travel(&bench), position, HELD);
        assert_int_equal(bench.joint->hold, AXIS_ON_TARGET);
        playground_destroy(bench.field);
    }
}

static void test_an_overloaded_motor_gives_its_effort_and_no_more(void **state) {
    (void)state;
    const double effort = 100, load = -130;
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        rig bench = rig_create(variant, (joint_drive){-INFINITY, INFINITY, effort, NAN, 0});
        rig_load(&bench, load);
        playground_run(bench.field, STEPS_A_SECOND);
        assert_near(rig_reaction(&bench), effort, INERTIA * HELD / (STEP * STEP));
        assert_near(rig_rate(&bench), (effort + load) / INERTIA, HELD / STEP);
        assert_int_equal(bench.joint->hold, AXIS_FORWARDS);
        playground_destroy(bench.field);
    }
}

static void test_a_motor_stalls_against_a_limit(void **state) {
    (void)state;
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        rig bench = rig_create(variant, (joint_drive){-1, 0.4, 500, 1, NAN});
        press_to_limit(&bench, 10, 0.4, AXIS_AT_UPPER);
        press_to_limit(&bench, -800, -1, AXIS_AT_LOWER);
        playground_destroy(bench.field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_kind_holds_all_but_its_free_axes),
        cmocka_unit_test(test_a_free_axis_coasts_and_counts_whole_turns),
        cmocka_unit_test(test_a_pendulum_has_its_period),
        cmocka_unit_test(test_limits_stop_both_ends_and_never_pull),
        cmocka_unit_test(test_a_joint_that_starts_past_a_limit_is_eased_back),
        cmocka_unit_test(test_a_motor_gains_speed_at_its_effort_and_then_keeps_it),
        cmocka_unit_test(test_a_servo_arrives_within_its_speed_and_does_not_overshoot),
        cmocka_unit_test(test_an_overloaded_motor_gives_its_effort_and_no_more),
        cmocka_unit_test(test_a_motor_stalls_against_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
