/* Spherical harmonics against closed forms, and against single terms in 60-digit arithmetic. */
#include "physics/fields/gravity.h"
#include "physics/fields/harmonics.h"
#include "schema/base/arena.h"
#include "tests/physics/fields/slopes.h"
#include "tests/support/random.h"

static harmonic_field empty_field(double gm, double radius, size_t degree, size_t order,
                                  arena *memory) {
    harmonic_field gravity = {.gm = gm, .radius = radius, .extent = {degree, order}};
    size_t length = harmonic_field_length(gravity.extent);
    gravity.steps = arena_allocate(memory, length, sizeof(harmonic_step));
    gravity.acceleration = arena_allocate(memory, length, sizeof(harmonic_term));
    for (size_t axis = 0; axis < 3; axis++) {
        gravity.gradient[axis] = arena_allocate(memory, length, sizeof(harmonic_term));
    }
    harmonic_field_prepare(&gravity);
    return gravity;
}

static vec3 acceleration_of(const void *gravity, vec3 position) {
    return harmonic_acceleration(gravity, position);
}

static void oblateness_has_its_closed_form(void **state) {
    (void)state;
    const double gm = 4e14, radius = 6.4e6, j2 = 1e-3;
    arena memory = {0};
    random_source source = random_start(__func__);
    harmonic_field gravity = empty_field(gm, radius, 2, 0, &memory);
    harmonic_field_add(&gravity, 2, 0, -j2 / sqrt(5), 0);
    for (int i = 0; i < 100; i++) {
        vec3 u = i == 0 ? (vec3){0, 0, 1} : vec3_unit(random_vec3(&source, 1));
        double r = radius * random_uniform(&source, 0.6, 50);
        double size = 1.5 * j2 * gm * radius * radius / pow(r, 4), lean = 5 * u.z * u.z;
        vec3 want = vec3_scale(size, (vec3){u.x * (lean - 1), u.y * (lean - 1), u.z * (lean - 3)});
        assert_vec3_near(harmonic_acceleration(&gravity, vec3_scale(r, u)), want, 1e-14 * size);
    }
    arena_release(&memory);
}

/* The values are mpmath's numerical derivatives of the potential of C = 1/2 and S = -1/4, written
 * with Gegenbauer polynomials. A recursion's error grows with the degree, and at a pole with its
 * square. */
static void single_terms_match_sixty_digits(void **state) {
    (void)state;
    static const struct {
        size_t degree, order;
        vec3 position, want;
    } cases[] = {
        {2, 2, {1, 0.5, 0.25}, {0.26866797601994957, -1.2148465002641198, -0.11681216348693459}},
        {3, 1, {0, 0, 1.25}, {1.0618045560271439, -0.53090227801357193, 0}},
        {7,
         4,
         {-0.75, 0.5, -0.625},
         {1.5762429199823014, 0.5268630102353733, -0.22542653369766019}},
        {70, 35, {0.5, -0.75, 0.5}, {3.5239266181218132, -1.3424633361119318, 5.5877547508101966}},
        {360, 1, {0, 0, -1}, {-3422.3741759194013, 1711.1870879597006, 0}},
        {360,
         200,
         {0.75, 0.5, 0.4375},
         {-11.629774807359979, 26.430679082983868, -37.779693395666428}},
        {360,
         360,
         {0.625, -0.78125, 0.015625},
         {850.60191962233739, 546.96625528142476, 3.2527510637090638}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        arena memory = {0};
        double degree = (double)cases[i].degree;
        harmonic_field gravity = empty_field(1, 1, cases[i].degree, cases[i].order, &memory);
        harmonic_field_add(&gravity, cases[i].degree, cases[i].order, 0.5, -0.25);
        vec3 position = cases[i].position;
        assert_vec3_near(harmonic_acceleration(&gravity, position), cases[i].want,
                         2e-15 * degree * (1 + degree / 100) * vec3_length(cases[i].want));
        assert_is_gradient(harmonic_gradient(&gravity, position), acceleration_of, &gravity,
                           position, 10 / (degree + 10));
        arena_release(&memory);
    }
}

/* By the addition theorem, a unit mass at `place` has C + iS = dⁿ Pnm exp(imλ) / (2n + 1). The
 * functions come from their unnormalised recursion, which a long double has the range for. */
static void add_displaced_mass(harmonic_field *gravity, vec3 place) {
    long double d = vec3_length(place), u = place.z / d, longitude = atan2l(place.y, place.x);
    long double sectoral = 1;
    for (size_t m = 0; m <= gravity->extent.order; m++) {
        long double last = 0, p = sectoral;
        for (size_t n = m; n <= gravity->extent.degree; n++) {
            long double ratio = tgammal(n - m + 1) / tgammal(n + m + 1);
            long double size = powl(d, n) * p * sqrtl((m ? 2 : 1) * ratio / (2 * n + 1));
            harmonic_field_add(gravity, n, m, (double)(size * cosl(m * longitude)),
                               (double)(size * sinl(m * longitude)));
            long double next = ((2 * n + 1) * u * p - (n + m) * last) / (n - m + 1);
            last = p;
            p = next;
        }
        sectoral *= (2 * m + 1) * sqrtl(1 - u * u);
    }
}

/* What the series leaves out is 0.85^360, or 4e-26. The rest is round-off, among terms that on the
 * far side are a hundred times their sum, and for the gradient a thousand. */
static void a_full_series_sums_to_a_displaced_mass(void **state) {
    (void)state;
    arena memory = {0};
    random_source source = random_start(__func__);
    vec3 place = vec3_scale(0.85, vec3_unit(random_vec3(&source, 1)));
    harmonic_field gravity = empty_field(1, 1, 360, 360, &memory);
    add_displaced_mass(&gravity, place);
    const vec3 special[] = {{0, 0, 1},        {0, 0, -1}, {1e-9, 0, 1},
                            vec3_unit(place), {0, 3, 0},  {1e6, 0, 1}};
    for (size_t i = 0; i < 30; i++) {
        vec3 position = i < COUNT_OF(special) ? special[i] : vec3_unit(random_vec3(&source, 1));
        vec3 offset = vec3_subtract(position, place), pull = gravity_pull(1, offset);
        mat3 gradient = gravity_gradient(1, offset);
        assert_vec3_near(harmonic_acceleration(&gravity, position), pull,
                         1e-12 * vec3_length(pull));
        assert_matrix_near(harmonic_gradient(&gravity, position), gradient,
                           1e-10 * matrix_size(gradient));
    }
    arena_release(&memory);
}

static void the_inside_is_finite_and_continuous(void **state) {
    (void)state;
    arena memory = {0};
    harmonic_field gravity = empty_field(1e40, 1e-6, 360, 3, &memory);
    harmonic_field_add(&gravity, 360, 3, 1, 1);
    const vec3 u = {0.6, 0, 0.8};
    vec3 edge = harmonic_acceleration(&gravity, vec3_scale(0.5e-6 * (1 + 1e-14), u));
    assert_true(vec3_is_finite(edge) && !vec3_is_zero(edge));
    assert_vec3_near(harmonic_acceleration(&gravity, vec3_scale(0.125e-6, u)),
                     vec3_scale(0.25, edge), 1e-10 * fabs(edge.x));
    assert_true(vec3_is_zero(harmonic_acceleration(&gravity, (vec3){0, 0, 0})));
    assert_true(vec3_is_finite(harmonic_gradient(&gravity, (vec3){1e-160, 0, 0}).x));
    arena_release(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(oblateness_has_its_closed_form),
        cmocka_unit_test(single_terms_match_sixty_digits),
        cmocka_unit_test(a_full_series_sums_to_a_displaced_mass),
        cmocka_unit_test(the_inside_is_finite_and_continuous),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
