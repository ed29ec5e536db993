/* The fields of whole systems, against sums made the plain way and against closed forms. */
#include "schema/builtin/builtin.h"
#include "schema/records/limits.h"
#include "service/fields/fields.h"
#include "tests/physics/fields/slopes.h"
#include "tests/schema/samples.h"
#include "tests/support/random.h"

static const model_list NONE = {0};

/* The planet's turning x, y and z are the inertial y, z and x at time 0. Its moon is listed first.
 */
static const char TILTED[] =
    "{'bodies':[{'name':'Moon','gm':5e12,'radius':1e6,'parent':'Planet','orbit':{'altitude':3e7}},"
    "{'name':'Planet','gm':4e14,'radius':6e6,'pole':[1,0,0],'rotation_period':40000,"
    "'zonal':[0.01],'harmonics':{'radius':5e6,'terms':[{'degree':2,'order':2,'c':0.002}]}}]}";

/* `system` is a built-in name, or JSON. */
static planets planets_of(const char *system, arena *memory) {
    system_record record;
    planets all;
    error err;
    assert_int_equal(*system == '{' ? decode_sample(&SYSTEM_RECORD, system, &record, memory, &err)
                                    : builtin_system(system, &record, memory, &err),
                     STATUS_OK);
    assert_int_equal(planets_build(&record, &all, memory, &err), STATUS_OK);
    return all;
}

static const body *named(const planets *all, const char *name) {
    const body *found = NULL;
    error err;
    assert_int_equal(planets_find(all, name, &found, &err), STATUS_OK);
    return found;
}

static vec3 newton(double gm, vec3 towards) {
    return vec3_scale(gm / pow(vec3_length(towards), 3), towards);
}

/* The plain sum loses the digits of the Sun's pull, which is the tolerance. */
static void gravity_sums_every_body_from_every_origin(void **state) {
    (void)state;
    arena memory = {0};
    random_source source = random_start(__func__);
    planets all = planets_of("kerbol", &memory);
    const body *bodies = all.bodies.items;
    for (const body *origin = bodies; origin < bodies + all.bodies.count; origin++) {
        double time = random_uniform(&source, -1e9, 1e9), largest = 0;
        vec3 position = vec3_scale(3 * origin->radius, vec3_unit(random_vec3(&source, 1)));
        vec3 places[MOST_BODIES], want = {0, 0, 0};
        planets_positions(&all, origin, time, places);
        for (size_t i = 0; i < all.bodies.count; i++) {
            vec3 place = body_state_from(&bodies[i], origin, time).position;
            assert_vec3_near(places[i], place, 1e-14 * vec3_length(place));
            vec3 pull = newton(bodies[i].gm, vec3_subtract(place, position));
            largest = fmax(largest, vec3_length(pull));
            want = vec3_add(want, &bodies[i] == origin
                                      ? pull
                                      : vec3_subtract(pull, newton(bodies[i].gm, place)));
        }
        assert_vec3_near(fields_gravity(&all, NONE, origin, position, time), want, 1e-14 * largest);
    }
    arena_release(&memory);
}

/* Terms of degree 2 have the potential gm R² rᵀQr / r⁵, with Q diagonal in the turning axes. */
static vec3 tilted_pull(vec3 r, double time) {
    double angle = TAU * time / 40000, j2 = 0.01, c22 = 0.002 * sqrt(15) / 2;
    const mat3 axes = {{0, cos(angle), sin(angle)}, {0, -sin(angle), cos(angle)}, {1, 0, 0}};
    const mat3 q = mat3_diagonal((vec3){j2 / 2 + c22, j2 / 2 - c22, -j2});
    vec3 qr = mat3_apply(mat3_transpose(axes), mat3_apply(q, mat3_apply(axes, r)));
    vec3 slope = vec3_add_scaled(vec3_scale(2, qr), -5 * vec3_dot(r, qr) / vec3_dot(r, r), r);
    return vec3_add_scaled(newton(-4e14, r), 4e14 * 25e12 / pow(vec3_length(r), 5), slope);
}

static void harmonics_turn_with_their_body_and_reach_its_moon(void **state) {
    (void)state;
    arena memory = {0};
    random_source source = random_start(__func__);
    planets all = planets_of(TILTED, &memory);
    const body *planet = named(&all, "Planet"), *moon = named(&all, "Moon");
    for (int i = 0; i < 50; i++) {
        double time = random_uniform(&source, 0, 1e5);
        vec3 place = body_state_from(moon, planet, time).position;
        vec3 near = vec3_scale(7e6, vec3_unit(random_vec3(&source, 1)));
        vec3 want =
            vec3_add(tilted_pull(near, time),
                     vec3_subtract(newton(5e12, vec3_subtract(place, near)), newton(5e12, place)));
        assert_vec3_near(fields_gravity(&all, NONE, planet, near, time), want, 1e-13);
        want = vec3_add(newton(-5e12, near), vec3_subtract(tilted_pull(vec3_add(place, near), time),
                                                           tilted_pull(place, time)));
        assert_vec3_near(fields_gravity(&all, NONE, moon, near, time), want, 1e-14);
        assert_vec3_near(vec3_add(want, fields_gravity_between(&all, moon, planet, time)),
                         fields_gravity(&all, NONE, planet, vec3_add(place, near), time), 1e-14);
    }
    arena_release(&memory);
}

typedef struct scene {
    planets all;
    model_list own;
    const body *origin;
} scene;

static vec3 gravity_of(const void *context, vec3 position) {
    const scene *here = context;
    return fields_gravity(&here->all, here->own, here->origin, position, 1234);
}

static void the_gradient_is_that_of_gravity_with_its_models(void **state) {
    (void)state;
    static const char own[] =
        "{'models':[{'type':'uniform','value':[1,2,3]},"
        "{'type':'point','body':'Moon','frame':'fixed','position':[1e5,0,0],'strength':-1e13},"
        "{'type':'dipole','body':'Planet','frame':'fixed','moment':[1e20,0,2e20]}]}";
    arena memory = {0};
    random_source source = random_start(__func__);
    field_record gravity;
    error err;
    assert_int_equal(decode_sample(&FIELD_RECORD, own, &gravity, &memory, &err), STATUS_OK);
    scene here = {planets_of(TILTED, &memory), gravity.models, NULL};
    for (size_t i = 0; i < 20; i++) {
        here.origin = &here.all.bodies.items[i % 2];
        vec3 position = vec3_scale(7e6, vec3_unit(random_vec3(&source, 1)));
        assert_is_gradient(
            fields_gravity_gradient(&here.all, here.own, here.origin, position, 1234), gravity_of,
            &here, position, 7e6);
    }
    arena_release(&memory);
}

static void every_field_is_finite_at_every_centre(void **state) {
    (void)state;
    arena memory = {0};
    planets all = planets_of("sol", &memory);
    for (size_t i = 0; i < all.bodies.count; i++) {
        const body *origin = &all.bodies.items[i];
        vec3 places[MOST_BODIES];
        planets_positions(&all, origin, 5, places);
        for (const vec3 *at = places; at < places + all.bodies.count; at++) {
            assert_true(vec3_is_finite(fields_gravity(&all, NONE, origin, *at, 5)));
            assert_true(isfinite(matrix_size(fields_gravity_gradient(&all, NONE, origin, *at, 5))));
            assert_true(vec3_is_finite(fields_magnetic(&all, NONE, origin, *at, 5)));
            assert_true(isfinite(fields_sunlight(&all, NONE, origin, *at, 5)));
            assert_true(isfinite(fields_air_density(&all, NONE, origin, *at, 5)));
        }
    }
    arena_release(&memory);
}

/* At time 0 the planet is on +x from the first star, the second star on +y, and the moon on -x. */
static void each_star_shines_unless_a_body_hides_it(void **state) {
    (void)state;
    static const char binary[] =
        "{'bodies':[{'name':'A','gm':1e20,'radius':1e8,'luminosity':4e26},"
        "{'name':'B','gm':1e18,'parent':'A','luminosity':1e26,'orbit':{'semi_major_axis':1e11,'"
        "mean_anomaly_deg':90}},"
        "{'name':'P','gm':4e14,'radius':6e6,'parent':'A','orbit':{'semi_major_axis':1e11}},"
        "{'name':'M','gm':5e12,'radius':1e6,'parent':'P','orbit':{'semi_major_axis':1e8,'mean_"
        "anomaly_deg':180}}]}";
    static const struct {
        vec3 position;
        double first, second;
    } cases[] = {{{0, 0, 7e6}, 1, 1},    {{5e7, 0, 5.99e6}, 0, 1},  {{5e7, 0, 6.01e6}, 1, 1},
                 {{5e7, -5e7, 0}, 1, 0}, {{-5e7, 0, 0.99e6}, 0, 1}, {{-5e7, 0, 1.01e6}, 1, 1},
                 {{-2e8, 0, 0}, 1, 1},   {{6e6, 0, 0}, 0, 0}};
    arena memory = {0};
    planets all = planets_of(binary, &memory);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double first = vec3_distance(cases[i].position, (vec3){-1e11, 0, 0});
        double second = vec3_distance(cases[i].position, (vec3){-1e11, 1e11, 0});
        double want =
            (cases[i].first * 4e26 / (first * first) + cases[i].second * 1e26 / (second * second)) /
            (4 * PI);
        assert_near(fields_sunlight(&all, NONE, named(&all, "P"), cases[i].position, 0), want,
                    1e-11);
    }
    arena_release(&memory);
}

/* On the IGRF's sphere, its degree 1 gives (2 g11, -h11, -g10) at longitude 0 on the equator. The
 * moment has six digits. */
static void earth_has_the_reference_dipole(void **state) {
    (void)state;
    arena memory = {0};
    planets all = planets_of("sol", &memory);
    const body *earth = named(&all, "Earth");
    quat turn = body_rotation(earth, 5e4);
    vec3 got = fields_magnetic(&all, NONE, earth, quat_rotate(turn, (vec3){6371200, 0, 0}), 5e4);
    assert_vec3_near(quat_unrotate(turn, got), (vec3){2 * -1450.9e-9, -4652.5e-9, 29404.8e-9},
                     1e-10);
    assert_near(earth->drag_radius - earth->radius, 1e6, 1e-9);
    assert_near(named(&all, "Moon")->drag_radius, 0, 0);
    arena_release(&memory);
}

static void a_save_is_refused_models_that_do_not_fit(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"'wind':{'models':[]}", "/fields/wind/kind", "required"},
        {"'gravity':{'kind':'scalar','models':[]}", "/fields/gravity/kind", "is a vector"},
        {"'magnetic':{'unit':'nT','models':[]}", "/fields/magnetic/unit", "is in T"},
        {"'gravity':{'models':[{'type':'uniform','value':1}]}", "/fields/gravity/models/0/value",
         "[x, y, z]"},
        {"'sunlight':{'models':[{'type':'point','strength':1,'body':'Mon'}]}",
         "/fields/sunlight/models/0/body", "\"Moon\""},
    };
    arena memory = {0};
    planets all = planets_of(TILTED, &memory);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save_record save;
        error err = {0};
        const char *sample = arena_format(&memory, "{'fields':{%s}}", cases[i][0]);
        assert_int_equal(decode_sample(&SAVE_RECORD, sample, &save, &memory, &err), STATUS_OK);
        assert_int_equal(fields_check(&all, &save, &err), STATUS_INVALID);
        assert_string_equal(err.pointer, cases[i][1]);
        assert_contains(err.detail, cases[i][2]);
    }
    arena_release(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gravity_sums_every_body_from_every_origin),
        cmocka_unit_test(harmonics_turn_with_their_body_and_reach_its_moon),
        cmocka_unit_test(the_gradient_is_that_of_gravity_with_its_models),
        cmocka_unit_test(every_field_is_finite_at_every_centre),
        cmocka_unit_test(each_star_shines_unless_a_body_hides_it),
        cmocka_unit_test(earth_has_the_reference_dipole),
        cmocka_unit_test(a_save_is_refused_models_that_do_not_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
