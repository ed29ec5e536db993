/* Long and unevenly loaded trees, against statics and the conservation laws. */
#include "tests/support/playground.h"
#include "tests/support/random.h"

static void test_the_noodle_flies_as_if_rigid(void **state) {
    (void)state;
    playground *field = playground_create(IN_SPACE);
    blueprint plan = {0};
    blueprint_stack(&plan, 40, 10000, 10);
    toy *noodle = playground_add(field, &plan, NOWHERE);
    vec3 aim = {sin(radians(1)), 0, cos(radians(1))};
    noodle->thrusts[0] = vec3_scale(3 * GRAVITY * noodle->mass, aim);
    for (int step = 0; step < 500; step++) {
        playground_run(field, 1);
        assert_near(toy_worst_stretch(noodle), 0, 1e-4); /* The design's target, as is the next. */
    }
    assert_near(vec3_length(toy_link(noodle, 0).velocity), 173.4, 0.005 * 173.4);
    playground_destroy(field);
}

static void test_each_joint_of_a_stack_bears_the_mass_above_it(void **state) {
    (void)state;
    const double acceleration = 20;
    playground *field = playground_create(IN_SPACE);
    blueprint plan = {0};
    blueprint_stack(&plan, 12, 1000, 1);
    toy *stack = playground_add(field, &plan, NOWHERE);
    stack->thrusts[0].z = acceleration * stack->mass;
    playground_run(field, 10);
    double above = stack->mass;
    for (uint32_t i = 0; i < stack->joint_count; i++) {
        const joint_state *joint = &stack->body->joints[i];
        above -= plan.pieces[i].mass;
        /* Round-off in a place, 1e-15 m, is worth 1e-3 N at this stiffness. */
        assert_vec3_near(joint->load.force, (vec3){0, 0, above * acceleration}, 1e-3);
        assert_vec3_near(joint->load.torque, NOWHERE, 1e-3);
        assert_near(joint->force, above * acceleration, 1e-3);
    }
    playground_destroy(field);
}

/* Two arms balance on a hub. One joint names the hub first, and the other second. */
static void test_a_load_is_on_the_second_link_about_its_anchor(void **state) {
    (void)state;
    const double acceleration = 10, arm_mass = 30, weight = acceleration * arm_mass;
    playground *field = playground_create(IN_SPACE);
    blueprint plan = {0};
    uint32_t left = blueprint_add(&plan, cube(1), (vec3){-3, 0, 0}, arm_mass);
    uint32_t hub = blueprint_add(&plan, cube(1), NOWHERE, 500);
    uint32_t right = blueprint_add(&plan, cube(1), (vec3){3, 0, 0}, arm_mass);
    blueprint_join(&plan, JOINT_RIGID, hub, right, X_AXIS);
    blueprint_join(&plan, JOINT_RIGID, left, hub, (vec3){-0.5, 0, 0});
    toy *cross = playground_add(field, &plan, NOWHERE);
    cross->pulls[hub].force.z = acceleration * cross->mass;
    playground_run(field, 10);
    const joint_state *joints = cross->body->joints;
    const double tolerance = 1e-6 * weight; /* The joints give by nanometres. */
    assert_vec3_near(joints[0].load.force, (vec3){0, 0, weight}, tolerance);
    assert_vec3_near(joints[0].load.torque, (vec3){0, -2 * weight, 0}, tolerance);
    assert_vec3_near(joints[1].load.force, (vec3){0, 0, -weight}, tolerance);
    assert_vec3_near(joints[1].load.torque, (vec3){0, -2.5 * weight, 0}, tolerance);
    playground_destroy(field);
}

/* Two masses of a tonne, 0.5 m beyond the ends of a chain of links 1 m long and of 0.1 kg. */
static toy *add_tether(playground *field, uint32_t links) {
    blueprint plan = {0};
    for (uint32_t i = 0; i < links + 2; i++) {
        bool end = i == 0 || i == links + 1;
        blueprint_add(&plan, end ? cube(1) : brick(1, 0.05, 0.05), (vec3){i, 0, 0},
                      end ? 1000 : 0.1);
        if (i > 0) {
            blueprint_join(&plan, JOINT_BALL, i - 1, i, (vec3){i - 0.5, 0, 0});
        }
    }
    return playground_add(field, &plan, NOWHERE);
}

/* Its links would ring sideways at over 1000 rad/s, which is 20 rad a step. */
static void test_a_plucked_tether_of_light_links_stays_taut(void **state) {
    (void)state;
    const double spin = 2, radius = 5.5, tension = 1000 * spin * spin * radius;
    playground *field = playground_create(IN_SPACE);
    toy *tether = add_tether(field, 10);
    toy_launch(tether, NOWHERE, (vec3){0, 0, spin});
    playground_run(field, 5);
    toy_nudge(tether, 4, (vec3){0, 1, 1}, NOWHERE);
    double energy = playground_energy(field);
    for (int step = 0; step < 500; step++) {
        playground_run(field, 1);
        assert_near(toy_worst_stretch(tether), 0, 1e-4); /* As for the noodle. */
        /* The chain's own mass adds 0.03%, and the step (ω h)², or 0.16%. */
        assert_near(tether->body->joints[5].force, tension, 0.005 * tension);
    }
    assert_near(playground_energy(field), energy, 1e-3 * energy); /* As for a tumble. */
    playground_destroy(field);
}

static void test_a_chain_of_light_links_tows_a_heavy_load(void **state) {
    (void)state;
    const double pull = 1e5;
    playground *field = playground_create(IN_SPACE);
    toy *tether = add_tether(field, 10);
    tether->pulls[11].force.x = pull;
    toy_nudge(tether, 4, (vec3){0, 0.1, 0.1}, NOWHERE);
    playground_run(field, 200);
    assert_near(toy_worst_stretch(tether), 0, 1e-4); /* As for the noodle. */
    /* The nudge leaves the ends swinging by well under a milliradian. */
    assert_near(tether->body->joints[0].force, pull * 1000 / tether->mass, 1e-3 * pull);
    assert_near(vec3_distance(toy_link(tether, 0).position, toy_link(tether, 11).position), 11,
                1e-3);
    playground_destroy(field);
}

static void check_tumble(const blueprint *plan, vec3 spin, int steps, double energy_share) {
    playground *field = playground_create(IN_SPACE);
    toy_launch(playground_add(field, plan, NOWHERE), NOWHERE, spin);
    field->bodies->centre.position = NOWHERE;
    vec3 momentum = playground_momenta(field).torque;
    double energy = playground_energy(field);
    for (int step = 0; step < steps; step += 50) {
        playground_run(field, 50);
        /* The design's target. */
        assert_vec3_near(playground_momenta(field).torque, momentum, 1e-12 * vec3_length(momentum));
        assert_near(playground_energy(field), energy, energy_share * energy);
    }
    playground_destroy(field);
}

static void test_a_tumbling_stack_keeps_its_momentum_and_energy(void **state) {
    (void)state;
    blueprint plan = {0};
    blueprint_stack(&plan, 16, 1000, 100);
    check_tumble(&plan, (vec3){1.2, 0, 1.6}, 10000, 1e-3); /* The design's target. */
}

static void test_two_welded_halves_tumble_about_their_middle_axis(void **state) {
    (void)state;
    blueprint plan = {0};
    blueprint_add(&plan, brick(1, 2, 1.5), (vec3){0, 0, -0.75}, 300);
    blueprint_add(&plan, brick(1, 2, 1.5), (vec3){0, 0, 0.75}, 300);
    blueprint_join(&plan, JOINT_RIGID, 0, 1, NOWHERE);
    check_tumble(&plan, (vec3){0.02, 2, 0.02}, 10000, 1e-3); /* The design's target. */
}

/* It turns by over a radian a step, so each step is cut into parts of a quarter of one. */
static void test_a_fast_tumble_is_followed_in_parts(void **state) {
    (void)state;
    blueprint plan = {0};
    blueprint_stack(&plan, 4, 1000, 100);
    check_tumble(&plan, (vec3){40, 0, 50}, 200, 0.25 * 0.25); /* Second order in that turn. */
}

static void test_the_angular_momentum_gains_the_impulse_of_a_torque(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    playground *field = playground_create(IN_SPACE);
    toy *tether = add_tether(field, 3);
    vec3 torque = tether->pulls[0].torque = random_vec3(&source, 10);
    playground_run(field, 2 * STEPS_A_SECOND);
    assert_vec3_near(playground_momenta(field).torque, vec3_scale(2, torque),
                     1e-10); /* Round-off */
    playground_destroy(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_noodle_flies_as_if_rigid),
        cmocka_unit_test(test_each_joint_of_a_stack_bears_the_mass_above_it),
        cmocka_unit_test(test_a_load_is_on_the_second_link_about_its_anchor),
        cmocka_unit_test(test_a_plucked_tether_of_light_links_stays_taut),
        cmocka_unit_test(test_a_chain_of_light_links_tows_a_heavy_load),
        cmocka_unit_test(test_a_tumbling_stack_keeps_its_momentum_and_energy),
        cmocka_unit_test(test_two_welded_halves_tumble_about_their_middle_axis),
        cmocka_unit_test(test_a_fast_tumble_is_followed_in_parts),
        cmocka_unit_test(test_the_angular_momentum_gains_the_impulse_of_a_torque),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
