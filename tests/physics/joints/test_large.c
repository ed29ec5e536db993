/* A linkage too large for the cache, which the kernel walks while it fetches ahead. */
#include <stdlib.h>

#include "physics/joints/solver.h"
#include "tests/support/playground.h"

enum { LINKS = 1023, COPIES = 2 };

static const double LINK_MASS = 10, ACCELERATION = 3;

typedef struct tower {
    rigid_motion links[LINKS];
    joint_state joints[LINKS - 1];
    wrench pushes[LINKS];
} tower;

static int level_of(uint32_t link) {
    return ilogb(link + 1);
}

/* A full binary tree, with each level at one place on the z axis, so that nothing bends. */
static linkage *make_tree(tower *start) {
    static mass_properties masses[LINKS];
    static joint_def joints[LINKS - 1];
    double mean_level = 0;
    for (uint32_t i = 0; i < LINKS; i++) {
        mean_level += (double)level_of(i) / LINKS;
    }
    for (uint32_t i = 0; i < LINKS; i++) {
        vec3 centre = {0, 0, level_of(i) - mean_level};
        masses[i] = (mass_properties){LINK_MASS, centre, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        start->links[i] = (rigid_motion){.position = centre, .rotation.w = 1};
        if (i > 0) {
            joints[i - 1] =
                (joint_def){JOINT_FLEXIBLE,    {(i - 1) / 2, i},          {0, 0, centre.z - 0.5},
                            .stiffness = 1e12, .angular_stiffness = 1e12, .drive = JOINT_UNDRIVEN};
        }
    }
    start->pushes[0].force.z = LINKS * LINK_MASS * ACCELERATION;
    linkage *frame = NULL;
    assert_int_equal(linkage_create(&(linkage_def){masses, LINKS, joints, LINKS - 1}, &frame),
                     BUILD_DONE);
    return frame;
}

static void assert_each_bears_its_subtree(const tower *pushed) {
    for (uint32_t i = 1; i < LINKS; i++) {
        double force = (LINKS >> level_of(i)) * LINK_MASS * ACCELERATION;
        assert_vec3_near(pushed->joints[i - 1].load.force, (vec3){0, 0, force}, 1e-6 * force);
    }
}

static void test_each_joint_of_a_large_tree_bears_the_mass_beyond_it(void **state) {
    (void)state;
    static tower start, towers[COPIES];
    linkage *frame = make_tree(&start);
    joint_scratch scratch = {0};
    for (simd_level simd = SIMD_SCALAR; simd <= simd_best_level(); simd++) {
        joint_job jobs[COPIES];
        for (int i = 0; i < COPIES; i++) {
            towers[i] = start;
            jobs[i] =
                (joint_job){frame, towers[i].links, towers[i].joints, .pushes = towers[i].pushes};
        }
        for (int step = 0; step < 10; step++) {
            assert_true(joints_step(simd, jobs, COPIES, STEP, &scratch));
        }
        for (int i = 0; i < COPIES; i++) {
            assert_false(jobs[i].failed);
            assert_each_bears_its_subtree(&towers[i]);
        }
    }
    free(scratch.items);
    linkage_destroy(frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_joint_of_a_large_tree_bears_the_mass_beyond_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
