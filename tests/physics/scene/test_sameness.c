/* A step depends on its mechanisms and its remembered contacts, and on nothing else. */
#include "tests/support/playground.h"
#include "tests/support/random.h"

enum { STEPS = 12 };

/* It has over 512 contacts, which `auto` shares among threads by colour. */
static void add_pile(playground *field, random_source *source) {
    for (int layer = 0; layer < 4; layer++) {
        for (int i = 0; i < 36; i++) {
            div_t cell = div(i, 6);
            vec3 place = {1.01 * cell.quot, 1.01 * cell.rem, 0.505 + 1.01 * layer};
            playground_add_solid(field, cube(1), random_uniform(source, 50, 150),
                                 vec3_add(place, random_vec3(source, 0.004)));
        }
    }
}

static void add_small_stacks(playground *field, random_source *source) {
    for (int i = 0; i < 12; i++) {
        div_t cell = div(i, 2);
        solid form = i % 4 == 1 ? ball(0.5) : cube(1);
        vec3 place = {3 * cell.quot, -10, 0.55 + 1.1 * cell.rem};
        playground_add_solid(field, form, 100, vec3_add(place, random_vec3(source, 0.04)));
    }
}

static void add_landers(playground *field, random_source *source, double y) {
    for (int i = 0; i < 3; i++) {
        blueprint plan = {0};
        blueprint_lander(&plan, (joint_kind)(JOINT_FLEXIBLE + i), 1000, 10);
        toy *lander = playground_add(field, &plan, (vec3){10 * i, y, 0.05});
        toy_launch(lander, random_vec3(source, 0.5), random_vec3(source, 0.1));
    }
}

/* One has a loop, and one spins too fast to share a pack. */
static void add_fliers(playground *field, random_source *source) {
    for (uint32_t i = 0; i < 9; i++) {
        blueprint plan = {0};
        blueprint_stack(&plan, 2 + i % 5, 1000, 100);
        plan.joints->kind = (joint_kind)(i % (JOINT_SLIDER + 1));
        if (i == 3) {
            blueprint_join(&plan, JOINT_FLEXIBLE, 0, 2, X_AXIS);
        }
        toy *flier = playground_add(field, &plan, (vec3){20.0 * i, 0, 100});
        toy_launch(flier, NOWHERE, i == 6 ? (vec3){0, 20, 0} : random_vec3(source, 1));
        flier->thrusts[0].z = 1e4;
    }
}

/* The shot drives one ball into another within a step. */
static void add_cannon(playground *field) {
    for (int i = 0; i < 3; i++) {
        toy *next = playground_add_solid(field, ball(0.5), 10, (vec3){3 * i, 50, 50});
        toy_launch(next, (vec3){i == 0 ? 1000 : 0, 0, 0}, NOWHERE);
    }
}

static playground *make_mixed(void) {
    random_source source = random_start(__func__);
    playground *field = playground_create(ON_LAND);
    field->surface = (material){0.6, 0.2, INFINITY, 0};
    add_landers(field, &source, 20);
    add_pile(field, &source);
    add_fliers(field, &source);
    add_small_stacks(field, &source);
    add_cannon(field);
    field->under = (terrain){field->under.ground_radius - SEA_DEPTH, field->under.ground_radius,
                             .gravity = GRAVITY};
    add_landers(field, &source, -30);
    playground_add_solid(field, cube(1), 400, (vec3){0, -40, 0});
    return field;
}

static void assert_contacts_identical(const contact *got, const contact *want) {
    assert_memory_equal(&got->memory.key, &want->memory.key, sizeof(contact_key));
    assert_int_equal(got->memory.count, want->memory.count);
    assert_memory_equal(got->memory.impulses, want->memory.impulses, sizeof got->memory.impulses);
    assert_memory_equal(got->loads, want->loads, sizeof got->loads);
    assert_int_equal(got->memory.met, want->memory.met);
}

static void assert_identical(const playground *got, const playground *want) {
    for (size_t i = 0; i < want->def.count; i++) {
        assert_toys_identical(&got->toys[i], &want->toys[i]);
        assert_int_equal(got->bodies[i].result.support, want->bodies[i].result.support);
        assert_int_equal(got->bodies[i].result.group, want->bodies[i].result.group);
    }
    assert_int_equal(got->report.contact_count, want->report.contact_count);
    for (size_t i = 0; i < want->report.contact_count; i++) {
        assert_contacts_identical(&got->report.contacts[i], &want->report.contacts[i]);
    }
    assert_int_equal(got->report.water_count, want->report.water_count);
    for (size_t i = 0; i < want->report.water_count; i++) {
        assert_memory_equal(&got->report.water[i].load, &want->report.water[i].load,
                            sizeof(wrench));
    }
}

static void test_every_mode_pool_and_width_gives_the_same_bits(void **state) {
    (void)state;
    playground *want = make_mixed();
    playground_run(want, STEPS);
    assert_true(want->report.contact_count > 512 && want->report.water_count > 0);
    for (size_t threads = 1; threads <= 4; threads++) {
        thread_pool *pool = pool_create(threads);
        assert_non_null(pool);
        for (solver_mode mode = SOLVER_AUTO; mode <= SOLVER_MANY_PARALLEL; mode++) {
            for (simd_level simd = SIMD_SCALAR; simd <= simd_best_level(); simd++) {
                playground *got = make_mixed();
                got->def.pool = pool;
                got->def.mode = mode;
                got->def.simd = simd;
                playground_run(got, STEPS);
                assert_identical(got, want);
                playground_destroy(got);
            }
        }
        pool_destroy(pool);
    }
    playground_destroy(want);
}

static void test_a_new_scene_at_every_step_gives_the_same_bits(void **state) {
    (void)state;
    playground *got = make_mixed(), *want = make_mixed();
    for (int step = 0; step < 3 * STEPS; step++) {
        scene_destroy(got->stage);
        got->stage = scene_create();
        assert_non_null(got->stage);
        playground_run(got, 1);
        playground_run(want, 1);
        assert_identical(got, want);
    }
    playground_destroy(got);
    playground_destroy(want);
}

static void test_a_scene_keeps_nothing_of_another_world(void **state) {
    (void)state;
    playground *used = make_mixed(), *fields[2];
    playground_run(used, STEPS);
    for (int i = 0; i < 2; i++) {
        random_source source = random_start(__func__);
        fields[i] = playground_create(ON_LAND);
        add_small_stacks(fields[i], &source);
        add_landers(fields[i], &source, 20);
    }
    scene *unused = fields[0]->stage;
    fields[0]->stage = used->stage;
    used->stage = unused;
    playground_run(fields[0], STEPS);
    playground_run(fields[1], STEPS);
    assert_identical(fields[0], fields[1]);
    playground_destroy(used);
    playground_destroy(fields[0]);
    playground_destroy(fields[1]);
}

static void test_an_empty_scene_steps(void **state) {
    (void)state;
    playground *field = playground_create(ON_LAND);
    playground_run(field, 1);
    assert_int_equal(field->report.contact_count + field->report.water_count, 0);
    playground_destroy(field);
    scene_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_mode_pool_and_width_gives_the_same_bits),
        cmocka_unit_test(test_a_new_scene_at_every_step_gives_the_same_bits),
        cmocka_unit_test(test_a_scene_keeps_nothing_of_another_world),
        cmocka_unit_test(test_an_empty_scene_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
