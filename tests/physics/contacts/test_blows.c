/* Impacts, against Newton's law of restitution and the conservation laws. */
#include "tests/support/playground.h"
#include "tests/support/random.h"

/* [m/s] Ten times the change at which the solver's sweeps stop. */
static const double CONVERGED = 1e-5;

static vec3 velocity_of(const toy *thing) {
    return thing->body->centre.velocity;
}

static void test_a_square_blow_rebounds_by_its_restitution(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 200; trial++) {
        playground *field = playground_create(IN_SPACE);
        double bounce = field->surface.restitution = 0.25 * (trial % 5);
        double speed = pow(10, random_uniform(&source, -1, 3));
        double mass = pow(10, random_uniform(&source, 0, 4));
        double gap = speed * STEP * random_uniform(&source, 0.1, 3);
        solid form = trial % 2 ? cube(1) : ball(0.5);
        toy *first = playground_add_solid(field, form, 100, NOWHERE);
        toy *second = playground_add_solid(field, form, mass, (vec3){1 + gap, 0, 0});
        toy_launch(first, (vec3){speed, 0, 0}, NOWHERE);
        playground_run(field, 6);
        double impulse = (1 + bounce) * speed / (1 / first->mass + 1 / mass);
        assert_vec3_near(velocity_of(first), (vec3){speed - impulse / 100, 0, 0}, CONVERGED);
        assert_vec3_near(velocity_of(second), (vec3){impulse / mass, 0, 0}, CONVERGED);
        assert_vec3_near(toy_link(second, 0).angular_velocity, NOWHERE, CONVERGED);
        playground_destroy(field);
    }
}

/* Smooth balls of radius 0.5 m, whose centres meet along `normal` after `time` [s]. */
static playground *aim_balls(vec3 velocity, vec3 normal, double time, material surface) {
    playground *field = playground_create(IN_SPACE);
    field->surface = surface;
    toy *first = playground_add_solid(field, ball(0.5), 30, vec3_scale(-time, velocity));
    playground_add_solid(field, ball(0.5), 70, normal);
    toy_launch(first, velocity, NOWHERE);
    return field;
}

static void test_an_oblique_blow_acts_along_the_line_of_centres(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 200; trial++) {
        double speed = pow(10, random_uniform(&source, 0.5, 3)), bounce = 0.25 * (1 + trial % 4);
        double angle = random_uniform(&source, 0, 1.2);
        quat turn = random_rotation(&source);
        vec3 velocity = quat_rotate(turn, (vec3){speed * cos(angle), speed * sin(angle), 0});
        vec3 normal = quat_rotate(turn, X_AXIS);
        playground *field = aim_balls(velocity, normal, STEP * random_uniform(&source, 1.1, 1.9),
                                      (material){0, bounce, INFINITY, 0});
        wrench before = playground_momenta(field);
        playground_run(field, 4);
        vec3 gained = vec3_scale(0.3 * (1 + bounce) * speed * cos(angle), normal);
        /* The impact is found to within a micrometre, on a radius of 0.5 m. */
        assert_vec3_near(velocity_of(&field->toys[1]), gained, 1e-5 * speed);
        assert_vec3_near(toy_link(&field->toys[1], 0).angular_velocity, NOWHERE, 1e-5 * speed);
        assert_vec3_near(playground_momenta(field).force, before.force, 1e-12 * speed * 30);
        playground_destroy(field);
    }
}

/* A ball hits a bar of 4 m, 1.5 m from its middle. */
static void test_a_blow_off_centre_sets_a_bar_turning(void **state) {
    (void)state;
    const double speed = 4, bounce = 0.6, arm = 1.5, moment = 60 * (16 + 0.25) / 12;
    const double impulse = (1 + bounce) * speed / (1.0 / 10 + 1.0 / 60 + arm * arm / moment);
    for (int halves = 0; halves < 2; halves++) {
        playground *field = playground_create(IN_SPACE);
        field->surface.restitution = bounce;
        blueprint plan = {0};
        if (halves) {
            blueprint_add(&plan, brick(0.5, 2, 0.5), (vec3){0, -1, 0}, 30);
            blueprint_add(&plan, brick(0.5, 2, 0.5), (vec3){0, 1, 0}, 30);
            blueprint_join(&plan, JOINT_RIGID, 0, 1, NOWHERE);
        } else {
            blueprint_add(&plan, brick(0.5, 4, 0.5), NOWHERE, 60);
        }
        toy *bar = playground_add(field, &plan, NOWHERE);
        toy *shot = playground_add_solid(field, ball(0.25), 10, (vec3){-0.55, arm, 0});
        toy_launch(shot, (vec3){speed, 0, 0}, NOWHERE);
        playground_run(field, 3);
        /* The joints turn the bar by 0.01 rad in the step, which counts to second order. */
        double tolerance = halves ? 1e-3 : CONVERGED;
        assert_near(velocity_of(shot).x, speed - impulse / 10, tolerance);
        assert_near(velocity_of(bar).x, impulse / 60, tolerance);
        assert_near(toy_link(bar, 0).angular_velocity.z, -impulse * arm / moment, tolerance);
        playground_destroy(field);
    }
}

static playground *aim_rough_boxes(random_source *source, double speed, double bounce) {
    playground *field = playground_create(IN_SPACE);
    field->surface = (material){0.5, bounce, INFINITY, 0};
    for (int side = -1; side <= 1; side += 2) {
        vec3 place = vec3_add(random_vec3(source, 0.3), (vec3){1.3 * side, 0, 0});
        toy *box = playground_add_solid(field, brick(1, 1.2, 0.8), 100, place);
        toy_turn(box, random_rotation(source));
        toy_launch(box, (vec3){-side * speed / 2, 0, 0}, random_vec3(source, 0.5));
    }
    return field;
}

static void check_rough_blow(random_source *source, double speed, double bounce, double step) {
    playground *field = aim_rough_boxes(source, speed, bounce);
    field->def.duration = step;
    wrench before = playground_momenta(field);
    double energy = playground_energy(field);
    playground_run(field, 3 + (int)(3 / speed / step));
    wrench after = playground_momenta(field);
    assert_vec3_near(after.force, before.force, 1e-12 * 100 * speed); /* Round-off. */
    /* The impulse is given up to a step early, across the gap that is left then. Spin adds under
     * 1 m/s to their closing, and their reduced mass is 50 kg. */
    double closing = speed + 1, impulse = (1 + bounce) * 50 * closing;
    assert_vec3_near(after.torque, before.torque, impulse * closing * step);
    /* With friction, Newton's law itself gains some energy in a perfect rebound. */
    assert_true(playground_energy(field) <= energy * (bounce < 1 ? 1 : 1.1));
    playground_destroy(field);
}

static void test_rough_boxes_keep_their_momenta_and_lose_energy(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 1200; trial++) {
        double speed = pow(10, random_uniform(&source, 0, 2.3));
        check_rough_blow(&source, speed, 0.5 * (trial % 3), trial % 2 ? STEP / 4 : STEP);
    }
}

static void test_a_dropped_ball_rebounds_and_comes_to_rest(void **state) {
    (void)state;
    const double height = 5, bounce = 0.7;
    playground *field = playground_create(ON_LAND);
    field->surface.restitution = bounce;
    toy *dropped = playground_add_solid(field, ball(0.5), 10, (vec3){0, 0, height + 0.5});
    playground_run(field, 60);
    double peak = 0;
    for (int step = 0; step < 60; step++) {
        playground_run(field, 1);
        peak = fmax(peak, toy_position(dropped).z - 0.5);
    }
    /* It lands with the speed that it had as the step began: up to g h short of 9.9 m/s, or 2%. */
    assert_near(peak, bounce * bounce * height, 0.04 * bounce * bounce * height);
    playground_run(field, 8 * STEPS_A_SECOND);
    assert_vec3_near(velocity_of(dropped), NOWHERE, CONVERGED);
    assert_near(toy_position(dropped).z, 0.5, 1e-4); /* Its weight sinks it 0.07 mm. */
    playground_destroy(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_square_blow_rebounds_by_its_restitution),
        cmocka_unit_test(test_an_oblique_blow_acts_along_the_line_of_centres),
        cmocka_unit_test(test_a_blow_off_centre_sets_a_bar_turning),
        cmocka_unit_test(test_rough_boxes_keep_their_momenta_and_lose_energy),
        cmocka_unit_test(test_a_dropped_ball_rebounds_and_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
