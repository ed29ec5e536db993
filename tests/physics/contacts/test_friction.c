/* Coulomb's law on the ground, for both solvers: lone links take substeps, and linkages converge.
 */
#include "tests/support/playground.h"

static const double FRICTION = 0.5, MASS = 100;

/* A slab too low to tip, as one link or as two welded halves. */
static toy *add_slab(playground *field, bool jointed) {
    blueprint plan = {0};
    if (jointed) {
        blueprint_add(&plan, brick(1, 2, 0.2), (vec3){-0.5, 0, 0.1}, MASS / 2);
        blueprint_add(&plan, brick(1, 2, 0.2), (vec3){0.5, 0, 0.1}, MASS / 2);
        blueprint_join(&plan, JOINT_RIGID, 0, 1, (vec3){0, 0, 0.1});
    } else {
        blueprint_add(&plan, brick(2, 2, 0.2), (vec3){0, 0, 0.1}, MASS);
    }
    field->surface.friction = FRICTION;
    toy *slab = playground_add(field, &plan, NOWHERE);
    playground_run(field, STEPS_A_SECOND);
    return slab;
}

static vec3 bearing(int eighth) {
    return (vec3){cos(eighth * PI / 8), sin(eighth * PI / 8), 0};
}

static void pull_evenly(toy *thing, vec3 force) {
    for (uint32_t i = 0; i < thing->link_count; i++) {
        thing->pulls[i].force = vec3_scale(1.0 / thing->link_count, force);
    }
}

static void test_a_slab_slides_its_distance_in_any_direction(void **state) {
    (void)state;
    const double speed = 6, distance = speed * speed / (2 * FRICTION * GRAVITY);
    for (int trial = 0; trial < 10; trial++) {
        playground *field = playground_create(ON_LAND);
        toy *slab = add_slab(field, trial % 2);
        vec3 start = toy_position(slab), way = bearing(trial / 2);
        toy_launch(slab, vec3_scale(speed, way), NOWHERE);
        playground_run(field, 2 * STEPS_A_SECOND);
        /* It moves by the velocity at each step's end, which loses up to v h / 2. */
        assert_vec3_near(toy_position(slab), vec3_add_scaled(start, distance, way),
                         0.51 * speed * STEP);
        assert_vec3_near(slab->body->centre.velocity, NOWHERE, 1e-5); /* Ten sweep tolerances. */
        playground_destroy(field);
    }
}

static void test_a_pull_inside_the_cone_moves_nothing(void **state) {
    (void)state;
    for (int trial = 0; trial < 10; trial++) {
        playground *field = playground_create(ON_LAND);
        toy *slab = add_slab(field, trial % 2);
        pull_evenly(slab, vec3_scale(0.95 * FRICTION * MASS * GRAVITY, bearing(trial / 2)));
        playground_run(field, STEPS_A_SECOND);
        vec3 start = toy_position(slab);
        playground_run(field, 10 * STEPS_A_SECOND);
        assert_vec3_near(toy_position(slab), start, 1e-4); /* Ten sweep tolerances, for 10 s. */
        playground_destroy(field);
    }
}

static void test_a_pull_outside_the_cone_gains_by_the_excess(void **state) {
    (void)state;
    const double excess = 0.1 * FRICTION * GRAVITY;
    for (int trial = 0; trial < 10; trial++) {
        playground *field = playground_create(ON_LAND);
        toy *slab = add_slab(field, trial % 2);
        vec3 way = bearing(trial / 2);
        pull_evenly(slab, vec3_scale(MASS * (FRICTION * GRAVITY + excess), way));
        playground_run(field, 2 * STEPS_A_SECOND);
        /* The slab leans by 0.1 mm as it sets off, and that is all that is unsteady. */
        assert_vec3_near(slab->body->centre.velocity, vec3_scale(2 * excess, way), 0.01 * excess);
        playground_destroy(field);
    }
}

static void test_a_sliding_ball_ends_rolling_at_five_sevenths(void **state) {
    (void)state;
    const double speed = 7, radius = 0.5;
    playground *field = playground_create(ON_LAND);
    field->surface.friction = FRICTION;
    toy *rolled = playground_add_solid(field, ball(radius), MASS, (vec3){0, 0, radius});
    toy_launch(rolled, vec3_scale(speed, bearing(1)), NOWHERE);
    for (int round = 0; round < 2; round++) {
        playground_run(field, 2 * STEPS_A_SECOND);
        rigid_motion motion = toy_link(rolled, 0);
        /* It sinks by under 2e-4 of its radius. */
        assert_vec3_near(motion.velocity, vec3_scale(5, bearing(1)), 1e-3 * speed);
        assert_vec3_near(motion.angular_velocity, vec3_scale(5 / radius, bearing(5)), 1e-3 * speed);
    }
    playground_destroy(field);
}

static const double RESISTANCE = 0.005, RADIUS = 0.5;

/* One ball, or two on an axle along y. */
static toy *add_roller(playground *field, bool jointed) {
    blueprint plan = {0};
    blueprint_add(&plan, ball(RADIUS), (vec3){0, 0, RADIUS}, MASS);
    if (jointed) {
        blueprint_add(&plan, ball(RADIUS), (vec3){0, 2, RADIUS}, MASS);
        blueprint_join(&plan, JOINT_RIGID, 0, 1, (vec3){0, 1, RADIUS});
    }
    field->surface.friction = FRICTION;
    field->under.rolling_resistance = RESISTANCE;
    toy *roller = playground_add(field, &plan, NOWHERE);
    playground_run(field, STEPS_A_SECOND);
    return roller;
}

/* About the line of contact, the torque c m g r acts on an inertia of 7/5 m r². */
static void test_a_rolling_ball_slows_steadily_and_stops(void **state) {
    (void)state;
    const double slowing = RESISTANCE * GRAVITY * 5 / 7, seconds = 10, speed = slowing * seconds;
    for (int jointed = 0; jointed < 2; jointed++) {
        playground *field = playground_create(ON_LAND);
        toy *roller = add_roller(field, jointed);
        toy_launch(roller, (vec3){speed, 0, 0}, (vec3){0, speed / RADIUS, 0});
        playground_run(field, (int)seconds * STEPS_A_SECOND / 2);
        /* It sinks by under 2e-4 of its radius. */
        assert_near(roller->body->centre.velocity.x, speed / 2, 1e-3 * speed);
        playground_run(field, (int)seconds * STEPS_A_SECOND);
        assert_vec3_near(roller->body->centre.velocity, NOWHERE, 1e-5); /* Ten sweep tolerances. */
        playground_destroy(field);
    }
}

static void test_a_spinning_ball_slows_steadily(void **state) {
    (void)state;
    const double spin = 1, slowing = RESISTANCE * GRAVITY / (0.4 * RADIUS);
    playground *field = playground_create(ON_LAND);
    toy *top = add_roller(field, false);
    toy_launch(top, NOWHERE, (vec3){0, 0, spin});
    playground_run(field, STEPS_A_SECOND);
    /* As above. */
    assert_vec3_near(toy_link(top, 0).angular_velocity, (vec3){0, 0, spin - slowing}, 1e-3 * spin);
    playground_destroy(field);
}

static void test_two_parts_rub_with_the_geometric_mean_of_their_frictions(void **state) {
    (void)state;
    const double speed = 3;
    playground *field = playground_create(ON_LAND);
    field->surface.friction = 0.9;
    playground_add_solid(field, brick(10, 10, 1), 1000, (vec3){0, 0, 0.5});
    field->surface.friction = 0.1;
    toy *slab = playground_add_solid(field, brick(2, 2, 0.2), MASS, (vec3){0, 0, 1.1});
    playground_run(field, STEPS_A_SECOND);
    toy_launch(slab, (vec3){speed, 0, 0}, NOWHERE);
    playground_run(field, STEPS_A_SECOND / 2);
    assert_near(slab->body->centre.velocity.x, speed - 0.3 * GRAVITY / 2, 0.01); /* It leans. */
    playground_destroy(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_slab_slides_its_distance_in_any_direction),
        cmocka_unit_test(test_a_pull_inside_the_cone_moves_nothing),
        cmocka_unit_test(test_a_pull_outside_the_cone_gains_by_the_excess),
        cmocka_unit_test(test_a_sliding_ball_ends_rolling_at_five_sevenths),
        cmocka_unit_test(test_a_rolling_ball_slows_steadily_and_stops),
        cmocka_unit_test(test_a_spinning_ball_slows_steadily),
        cmocka_unit_test(test_two_parts_rub_with_the_geometric_mean_of_their_frictions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
