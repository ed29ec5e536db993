/* Linkages with loops, against statics and plane geometry. */
#include "tests/support/playground.h"

static const double ACCELERATION = 10, PAYLOAD = 200; /* m/s², kg */

/* A base pushes a payload through two joints, at these distances [m] along x. */
static toy *add_struts(playground *field, joint_kind kind, double left, double right) {
    blueprint plan = {0};
    blueprint_add(&plan, cube(2), NOWHERE, 1000);
    blueprint_add(&plan, cube(2), (vec3){0, 0, 3}, PAYLOAD);
    blueprint_join(&plan, kind, 0, 1, (vec3){left, 0, 1.5});
    blueprint_join(&plan, kind, 1, 0, (vec3){right, 0, 1.5});
    toy *craft = playground_add(field, &plan, NOWHERE);
    craft->pulls[0].force.z = ACCELERATION * craft->mass;
    return craft;
}

static void test_like_struts_share_a_load_evenly(void **state) {
    (void)state;
    const double half = PAYLOAD * ACCELERATION / 2;
    for (joint_kind kind = JOINT_RIGID; kind <= JOINT_HINGE; kind++) {
        playground *field = playground_create(IN_SPACE);
        toy *craft = add_struts(field, kind, -1, 1);
        playground_run(field, 20);
        /* Round-off in a place, 1e-15 m, is worth about a newton at a rigid joint's stiffness. */
        assert_vec3_near(craft->body->joints[0].load.force, (vec3){0, 0, half}, 1e-3 * half);
        assert_vec3_near(craft->body->joints[1].load.force, (vec3){0, 0, -half}, 1e-3 * half);
        playground_destroy(field);
    }
}

static void test_two_balls_share_a_load_by_the_lever_rule(void **state) {
    (void)state;
    const double weight = PAYLOAD * ACCELERATION;
    playground *field = playground_create(IN_SPACE);
    toy *craft = add_struts(field, JOINT_BALL, -0.25, 0.75);
    playground_run(field, 20);
    assert_near(craft->body->joints[0].load.force.z, 0.75 * weight, 1e-3 * weight); /* As above. */
    assert_near(craft->body->joints[1].load.force.z, -0.25 * weight, 1e-3 * weight);
    playground_destroy(field);
}

static void test_springs_side_by_side_share_a_load_by_their_stiffness(void **state) {
    (void)state;
    const double soft = 1e5, stiff = 3e5, pull = 400;
    playground *field = playground_create(IN_SPACE);
    blueprint plan = {0};
    blueprint_stack(&plan, 2, 100, 100);
    plan.joints->stiffness = soft;
    plan.joints->damping_ratio = 1;
    blueprint_join(&plan, JOINT_FLEXIBLE, 0, 1, plan.joints->anchor)->stiffness = stiff;
    toy *pair = playground_add(field, &plan, NOWHERE);
    pair->pulls[0].force.z = -pull;
    pair->pulls[1].force.z = pull;
    playground_run(field, 100);
    double stretch = pull / (soft + stiff); /* The ringing is long over, which leaves round-off. */
    assert_near(toy_stretch(pair, 0).z, stretch, 1e-9 * stretch);
    assert_near(pair->body->joints[0].force, soft * stretch, 1e-9 * pull);
    assert_near(pair->body->joints[1].force, stiff * stretch, 1e-9 * pull);
    playground_destroy(field);
}

/* [m] A crank and rocker, by Grashof's rule. The crank turns about the origin. */
static const double BASE = 4, CRANK = 1, COUPLER = 4, ROCKER = 3;

static vec3 crank_tip(double angle) {
    return (vec3){CRANK * cos(angle), CRANK * sin(angle), 0};
}

/* By the law of cosines, in the triangle of the crank's tip and the rocker's two ends. */
static double rocker_angle(double crank_angle) {
    vec3 reach = vec3_subtract(crank_tip(crank_angle), (vec3){BASE, 0, 0});
    double length = vec3_length(reach);
    return PI - atan2(reach.y, -reach.x) -
           acos((ROCKER * ROCKER + length * length - COUPLER * COUPLER) / (2 * ROCKER * length));
}

static void test_a_four_bar_linkage_follows_its_geometry(void **state) {
    (void)state;
    const double speed = 2, start = rocker_angle(0);
    const vec3 pins[] = {
        NOWHERE, crank_tip(0), {BASE + ROCKER * cos(start), ROCKER * sin(start), 0}, {BASE, 0, 0}};
    blueprint plan = {0};
    for (uint32_t i = 0; i < 4; i++) {
        vec3 middle = vec3_scale(0.5, vec3_add(pins[(i + 3) % 4], pins[i]));
        blueprint_add(&plan, cube(1), middle, i == 0 ? 1000 : 10);
        blueprint_join(&plan, JOINT_HINGE, i, (i + 1) % 4, pins[i]);
    }
    plan.joints->drive = (joint_drive){-INFINITY, INFINITY, 1e5, speed, NAN};
    playground *field = playground_create(IN_SPACE);
    toy *machine = playground_add(field, &plan, NOWHERE);
    toy_launch(machine, NOWHERE, (vec3){0.2, 0.1, 0});
    for (int step = 1; step <= 400; step++) {
        playground_run(field, 1);
        /* The solver's tolerance is 1e-8 of the size, and the crank gathers that at each step. */
        double crank = machine->body->joints[0].travel;
        assert_near(crank, speed * step * STEP, 1e-8 * 400);
        assert_near(-toy_bend(machine, 3).z, rocker_angle(crank) - start, 1e-7);
        assert_near(toy_worst_stretch(machine), 0, 1e-7);
    }
    playground_destroy(field);
}

static void test_a_welded_ring_spins_as_one_with_its_hoop_tension(void **state) {
    (void)state;
    enum { COUNT = 12 };
    const double radius = 5, mass = 40, spin = 1, half = PI / COUNT;
    blueprint plan = {0};
    for (uint32_t i = 0; i < COUNT; i++) {
        blueprint_add(&plan, ball(0.5), vec3_scale(radius, crank_tip(2 * half * i)), mass);
        blueprint_join(&plan, JOINT_RIGID, i, (i + 1) % COUNT,
                       vec3_scale(radius * cos(half), crank_tip(half * (2 * i + 1))));
    }
    playground *field = playground_create(IN_SPACE);
    toy *ring = playground_add(field, &plan, NOWHERE);
    toy_launch(ring, NOWHERE, (vec3){0, 0, spin});
    playground_run(field, 2 * STEPS_A_SECOND);
    double tension = mass * spin * spin * radius / (2 * sin(half));
    for (uint32_t i = 0; i < COUNT; i++) {
        /* Second order in the turn a step: (ω h)² is 4e-4. */
        assert_near(ring->body->joints[i].force, tension, 1e-3 * tension);
        assert_rotation_near(toy_link(ring, i).rotation, quat_about(Z_AXIS, 2 * spin), 1e-3);
    }
    assert_near(toy_worst_stretch(ring), 0, 1e-7); /* Ten times the solver's tolerance. */
    playground_destroy(field);
}

static void test_a_truss_with_every_pair_welded_tumbles_as_one(void **state) {
    (void)state;
    blueprint plan = {0};
    for (uint32_t i = 0; i < 8; i++) {
        vec3 corner = {i & 1 ? 1 : -1, i & 2 ? 2 : -2, i & 4 ? 3 : -3};
        blueprint_add(&plan, cube(1), corner, i % 3 ? 5 : 5000);
        for (uint32_t j = 0; j < i; j++) {
            blueprint_join(&plan, JOINT_RIGID, j, i,
                           vec3_scale(0.5, vec3_add(corner, plan.pieces[j].centre)));
        }
    }
    playground *field = playground_create(IN_SPACE);
    toy *truss = playground_add(field, &plan, NOWHERE);
    toy_launch(truss, NOWHERE, (vec3){0.5, 1, 0.3});
    vec3 momentum = playground_momenta(field).torque;
    double energy = playground_energy(field);
    playground_run(field, 1000);
    assert_near(toy_worst_stretch(truss), 0, 1e-7); /* Ten times the solver's tolerance. */
    /* The design's targets for a tumble. */
    assert_vec3_near(playground_momenta(field).torque, momentum, 1e-12 * vec3_length(momentum));
    assert_near(playground_energy(field), energy, 1e-3 * energy);
    playground_destroy(field);
}

/* Joins every pair of `count` links. */
static build_result build_complete(uint32_t count, linkage **frame) {
    mass_properties *links = test_calloc(count, sizeof *links);
    joint_def *joints = test_calloc((size_t)count * count / 2, sizeof *joints);
    size_t joint_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        links[i] = (mass_properties){1, {i, 0, 0}, mat3_diagonal((vec3){1, 1, 1})};
        for (uint32_t j = 0; j < i; j++) {
            joints[joint_count++] = (joint_def){.kind = JOINT_RIGID, .links = {j, i}};
        }
    }
    build_result result = linkage_create(&(linkage_def){links, count, joints, joint_count}, frame);
    test_free(links);
    test_free(joints);
    return result;
}

/* Factoring n links that are all joined takes (n³ - n) / 6 products: a million at n = 181.7. */
static void test_a_linkage_that_is_too_dense_is_refused(void **state) {
    (void)state;
    linkage *frame = NULL;
    assert_int_equal(build_complete(182, &frame), BUILD_TOO_DENSE);
    assert_null(frame);
    assert_int_equal(build_complete(181, &frame), BUILD_DONE);
    linkage_destroy(frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_like_struts_share_a_load_evenly),
        cmocka_unit_test(test_two_balls_share_a_load_by_the_lever_rule),
        cmocka_unit_test(test_springs_side_by_side_share_a_load_by_their_stiffness),
        cmocka_unit_test(test_a_four_bar_linkage_follows_its_geometry),
        cmocka_unit_test(test_a_welded_ring_spins_as_one_with_its_hoop_tension),
        cmocka_unit_test(test_a_truss_with_every_pair_welded_tumbles_as_one),
        cmocka_unit_test(test_a_linkage_that_is_too_dense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
