/* Vessels that a client moves: the custom propagator, and a pawn with its lease. */
#include "physics/math/axes.h"
#include "tests/support/game.h"

#define STATE "/vessels/v/state"
#define PUSH "{'type': 'force', 'value': [100, 0, 0]}"

/* Round-off at 1e7 m, in m or m/s. */
static const double TOLERANCE = 1e-7;
static const double SPIN = TAU / PLANET_DAY;

#define report(save, ...) game_send(save, 200, "PUT", STATE, __VA_ARGS__)

static game *with_vessel(void **state, const char *propagator) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", BRICK, CIRCLING ", 'propagator': '%s'", "2e5", propagator);
    return save;
}

static void check_motion(const json_t *got, vec3 position, vec3 velocity) {
    assert_vec3_near(vector_at(got, "position"), position, TOLERANCE);
    assert_vec3_near(vector_at(got, "velocity"), velocity, TOLERANCE);
}

static void custom_moves_on_at_the_velocities_given(void **state) {
    game *save = with_vessel(state, "custom");
    game_advance(save, 5);
    json_t *before = game_state_at(save, "v", 2);
    report(save, "{'body': 'planet', 'position': [1e6, 0, 0], 'velocity': [0, 7, 0], 'rotation': "
                 "[0, 0, 0, 1], 'angular_velocity': [0.1, 0.2, 0.3]}");
    json_t *predicted = game_state_at(save, "v", 15);
    game_restart(save);
    game_advance(save, 15);
    json_t *got = game_state(save, "v");
    check_motion(got, (vec3){1e6, 70, 0}, (vec3){0, 7, 0});
    assert_json(got, "acceleration", "[0, 0, 0]");
    /* A free brick would tumble. */
    assert_rotation_near(rotation_at(got, "rotation"), quat_from_rotation_vector((vec3){1, 2, 3}),
                         1e-12);
    assert_true(json_equal(got, predicted));
    assert_true(json_equal(game_state_at(save, "v", 2), before));
    json_t *later = report(save, "{'body': 'Planet', 'position': [2e6, 0, 0]}");
    check_motion(later, (vec3){2e6, 0, 0}, (vec3){0, 0, 0});
    assert_rotation_near(rotation_at(later, "rotation"), rotation_at(got, "rotation"), 1e-12);
}

static void telemetry_from_another_time_is_moved_to_now(void **state) {
    game *save = with_vessel(state, "custom");
    game_advance(save, 100);
    static const struct {
        const char *time;
        double elapsed;
    } cases[] = {{"90", 10}, {"'now-1m'", 60}, {"'now+4'", -4}, {"'now'", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *got =
            report(save,
                   "{'body': 'Planet', 'time': %s, 'position': [1e6, 0, 0], 'velocity': [0, 7, 0], "
                   "'rotation': [0, 0, 0, 1], 'angular_velocity': [0, 0, 0.01]}",
                   cases[i].time);
        check_motion(got, (vec3){1e6, 7 * cases[i].elapsed, 0}, (vec3){0, 7, 0});
        assert_rotation_near(rotation_at(got, "rotation"),
                             quat_about((vec3){0, 0, 1}, 0.01 * cases[i].elapsed), 1e-12);
    }
}

static void telemetry_may_be_in_the_turning_frame(void **state) {
    game *save = with_vessel(state, "custom");
    game_advance(save, PLANET_DAY / 4);
    json_t *got =
        report(save, "{'body': 'Planet', 'frame': 'fixed', 'position': [1e6, 0, 5], 'velocity': "
                     "[3, 0, 0], 'rotation': [0, 0, 0, 1], 'angular_velocity': [0.5, 0, 0]}");
    check_motion(got, (vec3){0, 1e6, 5}, (vec3){-1e6 * SPIN, 3, 0});
    assert_rotation_near(rotation_at(got, "rotation"), quat_about((vec3){0, 0, 1}, TAU / 4), 1e-12);
    assert_vec3_near(vector_at(got, "angular_velocity"), (vec3){0, 0.5, SPIN}, 1e-12);
    check_motion(game_get(save, STATE "?frame=fixed"), (vec3){1e6, 0, 5}, (vec3){3, 0, 0});
}

static void telemetry_belongs_to_the_sphere_that_holds_it(void **state) {
    game *save = with_vessel(state, "custom");
    double moon_speed = sqrt(PLANET_GM / MOON_DISTANCE);
    json_t *got = report(save, "{'body': 'Planet', 'position': [13e6, 0, 0]}");
    assert_json(got, "body", "'Moon'");
    check_motion(got, (vec3){1e6, 0, 0}, (vec3){0, -moon_speed, 0});
    got = report(save, "{'body': 'Moon', 'position': [0, 0, 5e6]}");
    assert_json(got, "body", "'Planet'");
    check_motion(got, (vec3){MOON_DISTANCE, 0, 5e6}, (vec3){0, moon_speed, 0});
    assert_json(game_events(save, "v", "soi_change"), "",
                "[{'from': 'Planet', 'to': 'Moon'}, {'from': 'Moon', 'to': 'Planet'}]");
}

static void bad_telemetry_changes_nothing(void **state) {
    game *save = with_vessel(state, "custom");
    static const char *const cases[][2] = {
        {"/body", "'position': [1e6, 0, 0]"},
        {"/body", "'body': 'Plant', 'position': [1e6, 0, 0]"},
        {"/position", "'body': 'Planet'"},
        {"/position", "'body': 'Planet', 'position': [1e5, 0, 0]"},
        {"/position", "'body': 'Planet', 'position': [12e6, 0, 0]"},
        {"/position",
         "'body': 'Planet', 'position': [7e5, 0, 0], 'velocity': [-1e3, 0, 0], 'time': -200"},
        {"/frame", "'body': 'Planet', 'position': [1e6, 0, 0], 'frame': 'local'"},
        {"/time", "'body': 'Planet', 'position': [1e6, 0, 0], 'time': '2020-01-01'"},
        {"/rotation", "'body': 'Planet', 'position': [1e6, 0, 0], 'rotation': [0, 0, 0, 0]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        game_refuses(save, 422, cases[i][0], "PUT", STATE, "{%s}", cases[i][1]);
    }
    game_refuses(save, 404, NULL, "PUT", "/vessels/w/state",
                 "{'body': 'Planet', 'position': [1e6, 0, 0]}");
    static const char *const deaf[] = {"physics", "rigid_body", "none"};
    for (size_t i = 0; i < COUNT_OF(deaf); i++) {
        game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': '%s'}", deaf[i]);
        assert_contains(game_refuses(save, 409, NULL, "PUT", STATE,
                                     "{'body': 'Planet', 'position': [1e6, 0, 0]}"),
                        deaf[i]);
    }
}

/* It falls along z through the sphere, 1,000 km from where the Moon's centre is at time 0. */
static void custom_crosses_spheres_without_a_jump(void **state) {
    game *save = with_vessel(state, "custom");
    report(save, "{'body': 'Planet', 'position': [13e6, 0, 5e6], 'velocity': [0, 0, -1e4]}");
    json_t *predicted = game_state_at(save, "v", 1000);
    game_advance(save, 1000);
    assert_true(json_equal(game_state(save, "v"), predicted));
    json_t *events = game_events(save, "v", "soi_change");
    assert_json(events, "", "[{'to': 'Moon'}, {'to': 'Planet'}]");
    for (size_t i = 0; i < 2; i++) {
        double time = number_at(json_array_get(events, i), "time");
        json_t *seen = game_get(save, STATE "?body=Moon&time=%s", EXACT(time));
        assert_near(vec3_length(vector_at(seen, "position")), MOON_SPHERE, 1e-3);
        state_vector early =
            motion_at(game_get(save, STATE "?body=Planet&time=%s", EXACT(time - 1e-3)), "");
        state_vector late =
            motion_at(game_get(save, STATE "?body=Planet&time=%s", EXACT(time + 1e-3)), "");
        /* The Moon's own acceleration is 0.025 m/s². */
        assert_vec3_near(late.position, vec3_add_scaled(early.position, 2e-3, early.velocity),
                         1e-6);
        assert_vec3_near(late.velocity, early.velocity, 1e-4);
    }
}

static void custom_passes_through_the_ground_until_physics_takes_it(void **state) {
    game *save = with_vessel(state, "custom");
    report(save, "{'body': 'Planet', 'position': [0, 0, 7e5], 'velocity': [0, 0, -1000]}");
    game_advance(save, 300);
    check_motion(game_state(save, "v"), (vec3){0, 0, 4e5}, (vec3){0, 0, -1000});
    game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'physics'}");
    game_advance(save, 301);
    assert_json(game_events(save, "v", "impact"), "", "[{'time': 300, 'speed': 1000}]");
}

static void custom_keeps_effects_for_its_client(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, ADRIFT ", 'propagator': 'custom'", "[0, 0, 0]", "[0, 1, 0]");
    game_send(save, 201, "PUT", "/vessels/v/effects/push", PUSH);
    game_send(save, 201, "PUT", "/vessels/v/effects/kick",
              "{'type': 'impulse', 'value': [0, 0, 9]}");
    game_advance(save, 10);
    game_restart(save);
    check_motion(game_state(save, "v"), (vec3){0, 10, 0}, (vec3){0, 1, 0});
    assert_json(game_list(save, "/vessels/v/effects"), "", "[{'name': 'kick'}, {'name': 'push'}]");
    game_delete(save, "/vessels/v/effects/kick");
    game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'rigid_body'}");
    game_advance(save, 14);
    check_motion(game_state(save, "v"), (vec3){8, 14, 0}, (vec3){4, 1, 0});
}

static void the_others_refuse_effects(void **state) {
    game *save = with_vessel(state, "custom");
    static const char *const deaf[] = {"pawn", "static", "none"};
    for (size_t i = 0; i < COUNT_OF(deaf); i++) {
        game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': '%s'}", deaf[i]);
        assert_contains(game_refuses(save, 409, NULL, "PUT", "/vessels/v/effects/push", PUSH),
                        deaf[i]);
    }
}

#define FROM(client)                                                                               \
    "{'client': '" client "', 'body': 'Planet', 'position': [1e6, 0, 0], 'velocity': [0, 2000, "   \
    "0]}"

static void a_lease_belongs_to_the_first_client_and_is_renewed(void **state) {
    game *save = with_vessel(state, "pawn");
    game_refuses(save, 422, "/client", "PUT", STATE, "{'body': 'Planet', 'position': [1e6, 0, 0]}");
    game_advance(save, 4);
    report(save, FROM("ann"));
    assert_json(game_get(save, "/vessels/v"), "", "{'lease_holder': 'ann', 'lease_ends': 14}");
    game_advance(save, 13);
    game_restart(save);
    assert_contains(game_refuses(save, 409, "/client", "PUT", STATE, FROM("bob")),
                    "\"ann\" holds the lease until 14 s");
    report(save, FROM("ann"));
    game_advance(save, 22);
    game *copy = game_empty(state);
    game_import(copy, game_export(save));
    assert_json(game_get(copy, "/vessels/v"), "", "{'propagator': 'pawn', 'lease_ends': 23}");
    game_refuses(copy, 409, "/client", "PUT", STATE, FROM("bob"));
    game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'custom'}");
    assert_json(game_get(save, "/vessels/v"), "", "{'lease_holder': null, 'lease_ends': null}");
    game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'pawn', 'lease': '1m'}");
    report(save, FROM("bob"));
    assert_json(game_get(save, "/vessels/v"), "", "{'lease_holder': 'bob', 'lease_ends': 82}");
}

static void a_pawn_returns_to_physics_when_its_lease_ends(void **state) {
    static const char *const observers[] = {"[]", "['v']"};
    for (size_t i = 0; i < COUNT_OF(observers); i++) {
        game *save = with_vessel(state, "pawn");
        game_observe(save, observers[i]);
        report(save, FROM("ann"));
        json_t *predicted = game_state_at(save, "v", 500);
        game_advance(save, 500);
        assert_json(game_get(save, "/vessels/v"), "",
                    "{'propagator': 'physics', 'lease_holder': null}");
        assert_json(game_events(save, "v", "propagator_change"), "",
                    "[{'time': 10, 'from': 'pawn', 'to': 'physics'}]");
        check_motion(game_state_at(save, "v", 10), (vec3){1e6, 2e4, 0}, (vec3){0, 2000, 0});
        game *twin = game_new(state, "{'time': 500, 'system': " PLANET_AND_MOON "}");
        state_vector fallen =
            motion_at(game_launch(twin, "v", BRICK,
                                  "'state': {'body': 'Planet', 'time': 10, 'position': [1e6, 2e4, "
                                  "0], 'velocity': [0, 2000, 0]}"),
                      "");
        check_motion(game_state(save, "v"), fallen.position, fallen.velocity);
        check_motion(predicted, fallen.position, fallen.velocity);
        game_refuses(save, 409, NULL, "PUT", STATE, FROM("ann"));
    }
}

static void a_pawn_that_physics_cannot_take_becomes_custom(void **state) {
    game *save = game_new(state, AIRLESS);
    game_send(save, 201, "POST", "/vessels", "{'id': 'v', 'propagator': 'pawn', " OVER_PLANET "}",
              "[1e6, 0, 0]", "[0, 1, 0]");
    game_advance(save, 60);
    assert_json(game_get(save, "/vessels/v"), "propagator", "'custom'");
    check_motion(game_state(save, "v"), (vec3){1e6, 60, 0}, (vec3){0, 1, 0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(custom_moves_on_at_the_velocities_given),
        game_test(telemetry_from_another_time_is_moved_to_now),
        game_test(telemetry_may_be_in_the_turning_frame),
        game_test(telemetry_belongs_to_the_sphere_that_holds_it),
        game_test(bad_telemetry_changes_nothing),
        game_test(custom_crosses_spheres_without_a_jump),
        game_test(custom_passes_through_the_ground_until_physics_takes_it),
        game_test(custom_keeps_effects_for_its_client),
        game_test(the_others_refuse_effects),
        game_test(a_lease_belongs_to_the_first_client_and_is_renewed),
        game_test(a_pawn_returns_to_physics_when_its_lease_ends),
        game_test(a_pawn_that_physics_cannot_take_becomes_custom),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
