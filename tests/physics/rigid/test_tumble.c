/* The closed form against a Taylor-series integration of Euler's equations in long double. */
#include <float.h>

#include "physics/rigid/tumble.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

/* With steps of a quarter radian at most, the series is exact to long double's round-off. */
enum { ORDER = 20 };
static const long double STEP_ANGLE = 0.25L;

/* Round-off allowed for each radian turned, and in the direction of the momentum as given. */
static const double ERROR_PER_RADIAN = 32 * DBL_EPSILON;
static const double INPUT_ERROR = 16 * DBL_EPSILON;

static const principal_inertia BOX = {{13, 10, 5}, {0, 0, 0, 1}};

/* The spin and the turn so far (x, y, z, w), in principal axes; or one term of their series. */
typedef struct motion {
    long double spin[3], turn[4];
} motion;

/* Returns the term of order n + 1 from those before it. */
static motion next_term(const motion *terms, int n, const long double euler[3], long double step) {
    motion next = {0};
    long double factor = step / (n + 1);
    for (int m = 0; m <= n; m++) {
        const long double *q = terms[m].turn, *w = terms[n - m].spin;
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3, k = (i + 2) % 3;
            next.spin[i] += factor * euler[i] * terms[m].spin[j] * w[k];
            next.turn[i] += factor / 2 * (q[3] * w[i] + q[j] * w[k] - q[k] * w[j]);
            next.turn[3] -= factor / 2 * q[i] * w[i];
        }
    }
    return next;
}

static motion stepped(motion now, const long double euler[3], long double step) {
    motion terms[ORDER + 1] = {now};
    for (int n = 0; n < ORDER; n++) {
        terms[n + 1] = next_term(terms, n, euler, step);
        for (int i = 0; i < 3; i++) {
            now.spin[i] += terms[n + 1].spin[i];
        }
        for (int i = 0; i < 4; i++) {
            now.turn[i] += terms[n + 1].turn[i];
        }
    }
    return now;
}

/* Returns the turn of a body that starts along its principal axes with momentum `l`. */
static quat integrated(vec3 moments, vec3 l, double elapsed) {
    long double a = moments.x, b = moments.y, c = moments.z;
    const long double euler[3] = {(b - c) / a, (c - a) / b, (a - b) / c};
    motion now = {{l.x / a, l.y / b, l.z / c}, {0, 0, 0, 1}};
    for (long double left = elapsed; left != 0;) {
        long double speed = fabsl(now.spin[0]) + fabsl(now.spin[1]) + fabsl(now.spin[2]);
        long double step = copysignl(fminl(fabsl(left), STEP_ANGLE / speed), left);
        now = stepped(now, euler, step);
        left -= step;
    }
    return (quat){(double)now.turn[0], (double)now.turn[1], (double)now.turn[2],
                  (double)now.turn[3]};
}

/* About the angle between two close rotations, but 4 if they differ in sign. */
static double signed_distance(quat a, quat b) {
    return 2 * quat_length((quat){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w});
}

static vec3 momentum_of(vec3 moments, vec3 spin) {
    return (vec3){moments.x * spin.x, moments.y * spin.y, moments.z * spin.z};
}

/* Checks a body along its principal axes. Each component of its momentum may be off by round-off,
 * which near the separatrix matters greatly, so the effect of that is measured and allowed. */
static void check_aligned(vec3 moments, vec3 spin, double angle) {
    vec3 l = momentum_of(moments, spin);
    double elapsed = angle / vec3_length(spin);
    quat want = integrated(moments, l, elapsed);
    const vec3 nudges[] = {{l.x, 0, 0}, {0, l.y, 0}, {0, 0, l.z}};
    double tolerance = ERROR_PER_RADIAN * (4 + fabs(angle));
    for (int i = 0; i < 3; i++) {
        vec3 nudged = vec3_add_scaled(l, INPUT_ERROR, nudges[i]);
        tolerance += signed_distance(integrated(moments, nudged, elapsed), want);
    }
    principal_inertia inertia = {moments, QUAT_IDENTITY};
    quat got = tumble_rotation(&inertia, QUAT_IDENTITY, l, elapsed);
    assert_near(signed_distance(got, want), 0, tolerance);
}

static vec3 random_box_moments(random_source *source) {
    double x = random_uniform(source, 0.01, 1), y = random_uniform(source, 0.01, 1);
    double z = random_uniform(source, 0.01, 1);
    return (vec3){y + z, z + x, x + y};
}

static vec3 shuffled(random_source *source, vec3 v) {
    const vec3 orders[] = {{v.x, v.y, v.z}, {v.y, v.z, v.x}, {v.z, v.x, v.y},
                           {v.z, v.y, v.x}, {v.y, v.x, v.z}, {v.x, v.z, v.y}};
    return orders[random_below(source, 6)];
}

static double random_power(random_source *source, double low, double high) {
    return pow(10, random_uniform(source, low, high));
}

/* Returns a spin whose components are each ordinary, small, minute or zero, but not all zero. */
static vec3 awkward_spin(random_source *source) {
    double parts[2];
    for (int i = 0; i < 2; i++) {
        const double sizes[] = {1, random_power(source, -18, 0), random_power(source, -320, 0), 0};
        double size = sizes[random_below(source, 4)];
        parts[i] = size * random_uniform(source, -1, 1);
    }
    return shuffled(source, (vec3){parts[0], parts[1], random_below(source, 2) ? 1 : -1});
}

static void check_awkward_spin(random_source *source, vec3 moments) {
    moments = shuffled(source, moments);
    vec3 spin = awkward_spin(source);
    check_aligned(moments, spin, random_uniform(source, -20, 20));
}

static void test_any_body_with_any_spin(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 150; i++) {
        vec3 moments = random_box_moments(&source), spin = random_vec3(&source, 3);
        check_aligned(moments, spin, random_uniform(&source, -50, 50));
        check_awkward_spin(&source, moments);
    }
}

static void test_symmetric_and_nearly_symmetric_tops(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 300; i++) {
        const double twins[] = {1, 1 + DBL_EPSILON, 1 + random_power(&source, -16, -2)};
        const double thirds[] = {1, 1 - DBL_EPSILON, random_uniform(&source, 0.01, 2)};
        check_awkward_spin(&source, (vec3){1, twins[i % 3], thirds[i / 3 % 3]});
    }
}

static void test_needles(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 200; i++) {
        double thin = random_power(&source, -14, -2);
        check_awkward_spin(&source, (vec3){1, 1 + thin * random_uniform(&source, 0, 1), thin});
    }
}

static void test_flips_from_near_the_middle_axis(void **state) {
    (void)state;
    /* The error grows e-fold in 2.1 rad, so the smallest of these flips after 240 rad. */
    for (int power = 2; power <= 50; power += 8) {
        double small = pow(10, -power);
        check_aligned(BOX.moments, (vec3){small, 1, small / 3}, 400);
        check_aligned(BOX.moments, (vec3){-small / 3, 1, small}, -400);
    }
}

static void test_the_separatrix_and_its_neighbourhood(void **state) {
    (void)state;
    /* With these moments, a momentum equal along x and z is on the separatrix. */
    vec3 moments = {3, 4, 6};
    for (int power = 1; power <= 17; power++) {
        check_aligned(moments, (vec3){2, 0.5, 1 + pow(10, -power)}, 30);
        check_aligned(moments, (vec3){2, -0.5, -1 + pow(10, -power)}, -30);
    }
    principal_inertia inertia = {moments, QUAT_IDENTITY};
    vec3 l = {1, 0, 1};
    quat late = tumble_rotation(&inertia, QUAT_IDENTITY, l, 250);
    /* The distance from the middle axis falls as 2 exp(-t sqrt(2) / 12), here to 3e-13. */
    assert_vec3_near(quat_unrotate(late, l), (vec3){0, sqrt(2), 0}, 1e-12);
}

static void test_turned_frames(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 100; i++) {
        principal_inertia inertia = {BOX.moments, random_rotation(&source)};
        quat start = random_rotation(&source), axes = quat_multiply(start, inertia.frame);
        vec3 l = random_vec3(&source, 5);
        quat got = tumble_rotation(&inertia, start, quat_rotate(axes, l), 3);
        quat want = quat_multiply(axes, integrated(inertia.moments, l, 3));
        /* Three radians at most, in which errors grow fivefold at most. */
        assert_near(signed_distance(quat_multiply(got, inertia.frame), want), 0, 1e-13);
    }
}

static void test_only_momentum_times_time_over_inertia_matters(void **state) {
    (void)state;
    vec3 l = {2.6, 10, 1.5};
    quat want = integrated(BOX.moments, l, 20);
    for (int power = -900; power <= 900; power += 100) {
        double scale = ldexp(1, power);
        principal_inertia scaled = {vec3_scale(scale, BOX.moments), QUAT_IDENTITY};
        vec3 momentum = vec3_scale(scale, l);
        assert_rotation_near(tumble_rotation(&BOX, QUAT_IDENTITY, momentum, 20 / scale), want,
                             20 * ERROR_PER_RADIAN);
        assert_rotation_near(tumble_rotation(&scaled, QUAT_IDENTITY, momentum, 20), want,
                             20 * ERROR_PER_RADIAN);
    }
}

static void test_energy_is_kept_for_any_time_and_size(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 20000; i++) {
        principal_inertia inertia = {random_box_moments(&source), QUAT_IDENTITY};
        vec3 l = awkward_spin(&source);
        double size = i % 2 ? 1 : random_power(&source, -280, 308);
        double elapsed = random_uniform(&source, -1e13, 1e13);
        quat end = tumble_rotation(&inertia, QUAT_IDENTITY, vec3_scale(size, l), elapsed);
        double energy = vec3_dot(l, inertia_velocity(&inertia, QUAT_IDENTITY, l));
        assert_near(quat_length(end), 1, 8 * DBL_EPSILON);
        assert_near(vec3_dot(l, inertia_velocity(&inertia, end, l)), energy, 1e-13 * energy);
    }
}

static void test_nothing_to_do_changes_no_bit(void **state) {
    (void)state;
    quat start = {0.1, -0.0, 0.7, 0.70710678};
    quat unmoved[] = {tumble_rotation(&BOX, start, (vec3){1, 2, 3}, 0),
                      tumble_rotation(&BOX, start, (vec3){0, -0.0, 0}, 1e9)};
    assert_memory_equal(&unmoved[0], &start, sizeof start);
    assert_memory_equal(&unmoved[1], &start, sizeof start);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_any_body_with_any_spin),
        cmocka_unit_test(test_symmetric_and_nearly_symmetric_tops),
        cmocka_unit_test(test_needles),
        cmocka_unit_test(test_flips_from_near_the_middle_axis),
        cmocka_unit_test(test_the_separatrix_and_its_neighbourhood),
        cmocka_unit_test(test_turned_frames),
        cmocka_unit_test(test_only_momentum_times_time_over_inertia_matters),
        cmocka_unit_test(test_energy_is_kept_for_any_time_and_size),
        cmocka_unit_test(test_nothing_to_do_changes_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
