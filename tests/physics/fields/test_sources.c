/* Point masses, point sources and dipoles against closed forms and against their own differences.
 */
#include "physics/fields/gravity.h"
#include "physics/fields/sources.h"
#include "tests/physics/fields/slopes.h"
#include "tests/support/random.h"

static vec3 random_direction(random_source *source) {
    return vec3_unit(random_vec3(source, 1));
}

/* On the axis the tide is r (2s - r) / (s² (s - r)²), in which nothing cancels. Subtracting the
 * pulls would lose up to twelve digits. */
static void a_tide_keeps_its_digits(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int power = -12; power < 12; power++) {
        double s = 1.5e11, r = s * pow(10, power) * random_uniform(&source, -8, -1);
        r = power < -1 ? -r : r;
        double want = power < 0 ? r * (2 * s - r) / (s * s * (s - r) * (s - r))
                                : 1 / ((s - r) * (s - r)) - 1 / (s * s);
        assert_vec3_near(gravity_tide(1, (vec3){0, s, 0}, (vec3){0, r, 0}), (vec3){0, want, 0},
                         4e-15 * fabs(want));
    }
}

/* At 1e-13 of the distance, a tide is its first-order term to three times that. */
static void a_small_tide_is_linear_in_every_direction(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 100; i++) {
        vec3 u = random_direction(&source), r = random_direction(&source);
        vec3 want = vec3_subtract(vec3_scale(3 * vec3_dot(u, r), u), r);
        assert_vec3_near(gravity_tide(1e39, vec3_scale(1e13, u), r), want, 5e-13);
    }
}

static void a_centre_exerts_nothing(void **state) {
    (void)state;
    const vec3 near = {1e-120, 0, 0}, zero = {0, 0, 0}, place = {2, 0, 0};
    assert_true(vec3_is_zero(gravity_pull(1e40, near)));
    assert_true(vec3_is_zero(gravity_gradient(1e40, near).x));
    assert_true(vec3_is_zero(gravity_tide(1e40, zero, zero)));
    assert_vec3_near(gravity_tide(4, place, place), (vec3){-1, 0, 0}, 0);
}

/* The torque of one point mass is 3 gm / r³ u × I u. */
static void the_torque_is_that_of_a_point_mass(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 100; i++) {
        mat3 inertia = mat3_rotate(random_rotation(&source), mat3_diagonal((vec3){2, 3, 4.5}));
        vec3 u = random_direction(&source);
        vec3 want = vec3_scale(3 * 5.0 / 8, vec3_cross(u, mat3_apply(inertia, u)));
        assert_vec3_near(gravity_gradient_torque(gravity_gradient(5, vec3_scale(2, u)), inertia),
                         want, 1e-13);
    }
}

static void sources_have_their_closed_forms(void **state) {
    (void)state;
    const point_source point = {.strength = 250, .falloff = 3, .core = 1};
    assert_near(point_scalar(point, (vec3){3, 0, 4}), 2, 1e-15);
    assert_near(point_scalar(point, (vec3){0, 0, 0}), 250, 0);
    assert_vec3_near(point_vector(point, (vec3){3, 0, 4}), (vec3){1.2, 0, 1.6}, 1e-15);
    assert_vec3_near(point_vector(point, (vec3){0.5, 0, 0}), (vec3){125, 0, 0}, 0);
    const dipole_source dipole = {.moment = {0, 0, 8}, .core = 1};
    assert_near(dipole_scalar(dipole, (vec3){0, 0, -2}), -2, 0);
    assert_vec3_near(dipole_vector(dipole, (vec3){0, 0, 2}), (vec3){0, 0, 2}, 0);
    assert_vec3_near(dipole_vector(dipole, (vec3){2, 0, 0}), (vec3){0, 0, -1}, 0);
    assert_vec3_near(dipole_vector(dipole, (vec3){0, 0, 0}), (vec3){0, 0, -8}, 0);
}

static vec3 pull_of(const void *gm, vec3 offset) {
    return gravity_pull(*(const double *)gm, offset);
}

static vec3 point_of(const void *source, vec3 offset) {
    return point_vector(*(const point_source *)source, offset);
}

static vec3 dipole_of(const void *source, vec3 offset) {
    return dipole_vector(*(const dipole_source *)source, offset);
}

static void gradients_belong_to_their_vectors_inside_and_out(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 100; i++) {
        double r = i % 2 ? 0.7 : 9, gm = 3;
        vec3 offset = vec3_scale(r, random_direction(&source));
        point_source point = {-7, random_uniform(&source, 0, 8), 2};
        dipole_source dipole = {random_direction(&source), 2};
        assert_is_gradient(gravity_gradient(gm, offset), pull_of, &gm, offset, r);
        assert_is_gradient(point_gradient(point, offset), point_of, &point, offset, r);
        assert_is_gradient(dipole_gradient(dipole, offset), dipole_of, &dipole, offset, r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tide_keeps_its_digits),
        cmocka_unit_test(a_small_tide_is_linear_in_every_direction),
        cmocka_unit_test(a_centre_exerts_nothing),
        cmocka_unit_test(the_torque_is_that_of_a_point_mass),
        cmocka_unit_test(sources_have_their_closed_forms),
        cmocka_unit_test(gradients_belong_to_their_vectors_inside_and_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
