/* The cheap proof that a step is clear, against the search that it stands in for. */
#include "schema/builtin/builtin.h"
#include "schema/records/limits.h"
#include "service/motion/clearance.h"
#include "service/motion/lookahead.h"
#include "tests/schema/samples.h"
#include "tests/support/random.h"

static const double STEP = 0.02;

typedef struct trial {
    planets all;
    arena memory;
    push_record push;
    thruster_record engine;
    dynamics_record dynamics;
    anchor_record anchor;
    flight_record flight;
} trial;

static const body *open_trial(trial *run, const char *system, const char *name) {
    system_record record;
    const body *centre = NULL;
    error err;
    assert_int_equal(builtin_system(system, &record, &run->memory, &err), STATUS_OK);
    assert_int_equal(planets_build(&record, &run->all, &run->memory, &err), STATUS_OK);
    assert_int_equal(planets_find(&run->all, name, &centre, &err), STATUS_OK);
    return centre;
}

/* A tonne with one push and one engine, both of nothing until the caller sets them. */
static track awake_at(trial *run, const body *centre, state_vector state) {
    run->push = (push_record){EFFECT_FORCE, EFFECT_LOCAL, .at = {{1, 2, 0}, .part = NO_INTEGER}};
    run->engine = (thruster_record){.direction = {0, 0, 1}, .point = {0.5, 0, -3}};
    run->dynamics =
        (dynamics_record){.pushes = {&run->push, 1}, .drive.thrusters = {&run->engine, 1}};
    run->anchor = (anchor_record){.path = path_through(centre, state, 0),
                                  .totals = {1000, .inertia = {.moments = {300, 900, 1000}}},
                                  .dynamics = &run->dynamics};
    run->anchor.totals.inertia.frame = QUAT_IDENTITY;
    run->anchor.path.type = PATH_INTEGRATED;
    run->flight = (flight_record){.spin = {.rotation = QUAT_IDENTITY}};
    track path = track_about(&run->all, centre, &run->anchor);
    path.flight = &run->flight;
    return path;
}

static vec3 any_size(random_source *random, double least_decade, double most_decade) {
    return vec3_scale(pow(10, random_uniform(random, least_decade, most_decade)),
                      vec3_unit(random_vec3(random, 1)));
}

static vec3 near_a_boundary(random_source *random, const body *centre, int which) {
    const body *moon = centre->moons[0];
    const double radii[] = {centre->radius, centre->air_radius, centre->soi, moon->soi};
    vec3 on_it = vec3_scale(radii[which], vec3_unit(random_vec3(random, 1)));
    on_it = which == 3 ? vec3_add(on_it, body_state(moon, 0).position) : on_it;
    return vec3_add(on_it, any_size(random, -2, 5));
}

static void it_never_hides_a_milestone(void **state) {
    (void)state;
    static const effect_kind KINDS[] = {EFFECT_FORCE, EFFECT_ACCELERATION, EFFECT_TORQUE,
                                        EFFECT_ANGULAR_ACCELERATION, EFFECT_ACCELERATION_OVERRIDE};
    trial run = {0};
    const body *kerbin = open_trial(&run, "kerbol", "Kerbin");
    random_source random = random_start(__func__);
    int cleared = 0, crossings = 0, limits = 0;
    for (int i = 0; i < 10000; i++) {
        vec3 position = near_a_boundary(&random, kerbin, i % 4);
        track path = awake_at(&run, kerbin, (state_vector){position, any_size(&random, -1, 5)});
        run.push.type = KINDS[i % 5];
        run.push.value = any_size(&random, -2, 7);
        run.engine.thrust = i % 3 ? 0 : vec3_length(any_size(&random, 0, 7));
        run.flight.offset = any_size(&random, -3, 2);
        run.flight.momentum = any_size(&random, 0, 7);
        run.flight.spin.angular_momentum = any_size(&random, -2, 5);
        milestone_kind found = lookahead_step(&path, STEP).type;
        bool clear = clearance_is_sure(&path, STEP);
        assert_true(!clear || found == MILESTONE_NONE);
        cleared += clear;
        limits += found == MILESTONE_LIMIT;
        crossings += found != MILESTONE_LIMIT && found != MILESTONE_NONE;
    }
    assert_true(cleared > 300 && crossings > 300 && limits > 300);
    arena_release(&run.memory);
}

static void a_burn_in_low_orbit_is_clear_unless_more_acts(void **state) {
    (void)state;
    trial run = {0};
    const body *kerbin = open_trial(&run, "kerbol", "Kerbin");
    track path = awake_at(&run, kerbin, (state_vector){{7e5, 0, 0}, {0, 2250, 0}});
    run.engine.thrust = 2e4;
    assert_true(clearance_is_sure(&path, STEP));
    run.dynamics.full_gravity = true;
    assert_false(clearance_is_sure(&path, STEP));
    arena_release(&run.memory);
}

static void the_centre_of_a_void_is_clear_short_of_the_speed_limit(void **state) {
    (void)state;
    trial run = {0};
    const body *nothing = open_trial(&run, "void", "Void");
    track path = awake_at(&run, nothing, (state_vector){0});
    run.push.value = (vec3){0, 0, 1e4};
    assert_true(clearance_is_sure(&path, STEP));
    run.push.type = EFFECT_ACCELERATION;
    run.push.value.z = 3.0 * MOST_SPEED / STEP;
    assert_int_equal(lookahead_step(&path, STEP).type, MILESTONE_LIMIT);
    assert_false(clearance_is_sure(&path, STEP));
    arena_release(&run.memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_never_hides_a_milestone),
        cmocka_unit_test(a_burn_in_low_orbit_is_clear_unless_more_acts),
        cmocka_unit_test(the_centre_of_a_void_is_clear_short_of_the_speed_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
