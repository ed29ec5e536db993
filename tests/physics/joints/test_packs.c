/* A linkage's bits do not depend on what shares its vector, or on how wide that is. */
#include "physics/joints/solver.h"
#include "tests/support/playground.h"
#include "tests/support/random.h"

static void add_random_joint(blueprint *plan, uint32_t link, int kinds, random_source *source) {
    uint32_t parent = (uint32_t)random_below(source, (int)link);
    vec3 anchor = vec3_add(plan->pieces[parent].centre, random_vec3(source, 0.5));
    plan->pieces[link].centre = vec3_add(anchor, random_vec3(source, 0.5));
    joint_def *joint =
        blueprint_join(plan, (joint_kind)random_below(source, kinds), parent, link, anchor);
    joint->axis = quat_rotate(random_rotation(source), Z_AXIS);
    joint->stiffness = joint->angular_stiffness = pow(10, random_uniform(source, 3, 12));
    joint->damping_ratio = random_uniform(source, 0, 1);
    joint->drive = (joint_drive){-0.1, 0.1, random_below(source, 2) * 100.0,
                                 random_uniform(source, -1, 1), NAN};
}

/* Half of the trees have no hinge or slider, since a pack with none takes a shorter path. */
static void add_random_tree(playground *field, random_source *source) {
    int count = 2 + random_below(source, 10);
    int kinds = 1 + (random_below(source, 2) ? JOINT_SLIDER : JOINT_BALL);
    blueprint plan = {0};
    for (int i = 0; i < count; i++) {
        uint32_t link = blueprint_add(&plan, brick(1, 0.7, 0.5), NOWHERE,
                                      pow(10, random_uniform(source, 1, 3)));
        if (i > 0) {
            add_random_joint(&plan, link, kinds, source);
        }
    }
    toy *tree = playground_add(field, &plan, NOWHERE);
    toy_turn(tree, random_rotation(source));
    toy_launch(tree, NOWHERE, random_vec3(source, 1));
    tree->pulls[0].torque = random_vec3(source, 10);
}

static playground *make_forest(random_source source, size_t count) {
    playground *field = playground_create(IN_SPACE);
    for (size_t i = 0; i < count; i++) {
        add_random_tree(field, &source);
    }
    return field;
}

/* Returns a bit for each that failed. */
static unsigned step_together(toy *trees, size_t count, simd_level simd, joint_scratch *scratch) {
    joint_job jobs[JOINT_MOST_LANES];
    for (size_t i = 0; i < count; i++) {
        const mechanism *body = trees[i].body;
        jobs[i] = (joint_job){body->frame,
                              body->links,
                              body->joints,
                              trees[i].pulls,
                              body->angular_momentum,
                              trees[i].pulls->torque,
                              false};
        assert_true(joints_can_share(&jobs[i], STEP));
    }
    assert_true(joints_step(simd, jobs, count, STEP, scratch));
    unsigned failures = 0;
    for (size_t i = 0; i < count; i++) {
        failures |= (unsigned)jobs[i].failed << i;
    }
    return failures;
}

static void check_pack(random_source source, size_t count, simd_level simd, unsigned spoilt) {
    playground *alone = make_forest(source, count), *packed = make_forest(source, count);
    joint_scratch scratch = {0};
    for (size_t i = 0; i < count; i++) {
        alone->toys[i].pulls[1].force.x = packed->toys[i].pulls[1].force.x =
            spoilt >> i & 1 ? NAN : 0;
    }
    for (int step = 0; step < 20; step++) {
        assert_int_equal(step_together(packed->toys, count, simd, &scratch), spoilt);
        for (size_t i = 0; i < count; i++) {
            if (!(spoilt >> i & 1)) {
                assert_int_equal(step_together(&alone->toys[i], 1, SIMD_SCALAR, &scratch), 0);
            }
            assert_toys_identical(&packed->toys[i], &alone->toys[i]);
        }
    }
    free(scratch.items);
    playground_destroy(alone);
    playground_destroy(packed);
}

static void test_unlike_trees_give_the_same_bits_packed_as_alone(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (size_t trial = 0; trial < 30; trial++) {
        (void)random_below(&source, 2);
        for (simd_level simd = SIMD_SCALAR; simd <= simd_best_level(); simd++) {
            check_pack(source, 2 + trial % (JOINT_MOST_LANES - 1), simd, 0);
        }
    }
}

static void test_one_that_fails_is_unchanged_and_spoils_no_other_lane(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (unsigned lane = 0; lane < JOINT_MOST_LANES; lane++) {
        for (simd_level simd = SIMD_SCALAR; simd <= simd_best_level(); simd++) {
            check_pack(source, JOINT_MOST_LANES, simd, 1U << lane);
        }
    }
}

/* A straight stack is full of exact zeros, whose signs a neighbour's extra iterations could flip.
 */
static void test_a_plain_stack_keeps_its_bits_beside_busy_neighbours(void **state) {
    (void)state;
    blueprint plan = {0};
    blueprint_stack(&plan, 5, 1000, 100);
    for (simd_level simd = SIMD_SCALAR; simd <= simd_best_level(); simd++) {
        playground *fields[] = {make_forest(random_start(__func__), JOINT_MOST_LANES - 1),
                                playground_create(IN_SPACE)};
        const toy *stacks[2];
        for (int i = 0; i < 2; i++) {
            toy *stack = playground_add(fields[i], &plan, (vec3){100, 0, 0});
            stack->thrusts[0].z = 1e4;
            stacks[i] = stack;
            fields[i]->def.simd = simd;
            for (size_t j = 0; j < fields[i]->def.count; j++) {
                fields[i]->bodies[j].shapes = NULL;
            }
            playground_run(fields[i], 20);
        }
        assert_toys_identical(stacks[0], stacks[1]);
        playground_destroy(fields[0]);
        playground_destroy(fields[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_unlike_trees_give_the_same_bits_packed_as_alone),
        cmocka_unit_test(test_one_that_fails_is_unchanged_and_spoils_no_other_lane),
        cmocka_unit_test(test_a_plain_stack_keeps_its_bits_beside_busy_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
