/* Locks are checked by what defines them, for every set of axes. */
#include "physics/rigid/locks.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

enum { LOCK_SETS = 8, TRIALS = 200 };

static void clearing_zeroes_just_the_locked_components(void **state) {
    (void)state;
    static const vec3 left[LOCK_SETS] = {{1, 2, 3}, {0, 2, 3}, {1, 0, 3}, {0, 0, 3},
                                         {1, 2, 0}, {0, 2, 0}, {1, 0, 0}, {0, 0, 0}};
    for (axis_locks locks = 0; locks < LOCK_SETS; locks++) {
        assert_vec3_near(locks_clear(locks, (vec3){1, 2, 3}), left[locks], 0);
    }
}

/* A spin about the free axes is found again from its momentum, whatever the locks add to that. */
static void solving_ignores_momentum_about_locked_axes(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (unsigned i = 0; i < TRIALS * LOCK_SETS; i++) {
        axis_locks locks = i % LOCK_SETS;
        double size = pow(10, random_uniform(&source, -9, 15));
        principal_inertia inertia = {vec3_scale(size, (vec3){2, 9, 10}), random_rotation(&source)};
        quat rotation = random_rotation(&source);
        vec3 spin = locks_clear(locks, random_vec3(&source, 1));
        quat axes = quat_multiply(rotation, inertia.frame);
        vec3 own = quat_unrotate(axes, spin);
        vec3 momentum =
            quat_rotate(axes, vec3_scale(size, (vec3){2 * own.x, 9 * own.y, 10 * own.z}));
        vec3 reaction = locks_clear(~locks, random_vec3(&source, 100 * size));
        vec3 got = locks_solve(locks, &inertia, rotation, vec3_add(momentum, reaction));
        assert_vec3_near(got, spin, 1e-13); /* Round-off, at a condition number of 5. */
        assert_vec3_near(locks_clear(~locks, got), (vec3){0, 0, 0}, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clearing_zeroes_just_the_locked_components),
        cmocka_unit_test(solving_ignores_momentum_about_locked_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
