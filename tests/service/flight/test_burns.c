/* Burns, and the flight plans that hold them. */
#include "tests/service/flight/rockets.h"

#define READY ENGINE ", 'active': true}"
#define WHEEL "{'type': 'reaction_wheel', 'torque': 100}"

static double mass_after(double gain) {
    return 1000 * exp(-gain / EXHAUST);
}

/* At rest the orbital frame is the inertial one. In physics it lights within 5 mrad of its aim. */
static void a_burn_gives_its_delta_v_and_stops(void **state) {
    for (flown how = PACKED; how < BOTH_WAYS; how++) {
        game *save = adrift_with(state, how, READY "," WHEEL);
        order_now(save, "{'type': 'burn', 'delta_v': [120, -160, 0]}");
        game_advance(save, 60);
        json_t *now = game_state(save, "v");
        double start = event_time(save, "burn_started", 0);
        assert_true(how == PACKED ? start == 0 : start > 2 && start < 10);
        assert_near(event_time(save, "burn_ended", 0) - start, (1000 - mass_after(200)) / FLOW,
                    1e-9);
        assert_near(number_at(now, "mass"), mass_after(200), 1e-9);
        assert_vec3_near(vector_at(now, "velocity"), (vec3){120, -160, 0},
                         how == PACKED ? 1e-8 : 0.05);
    }
}

static void a_burn_points_the_engines_and_not_the_nose(void **state) {
    game *save = adrift_with(state, PACKED, ENGINE ", 'active': true, 'direction': [1, 1, 0]}");
    order_now(save, "{'type': 'burn', 'delta_v': [0, 0, 50]}");
    game_advance(save, 60);
    assert_vec3_near(vector_at(game_state(save, "v"), "velocity"), (vec3){0, 0, 50}, 1e-9);
}

static void a_timed_burn_follows_the_hold(void **state) {
    game *save = adrift_with(state, PACKED, ENGINE ", 'stage': 3}");
    order_now(save, "{'type': 'attitude', 'direction': [0, 5, 0]}");
    order_now(save, "{'type': 'burn', 'duration': '1m'}");
    order_later(save, "{'type': 'attitude', 'direction': [1, 0, 0], 'after': 20}");
    game_advance(save, 100);
    double turn = 1000 - 20 * FLOW, end = 1000 - 60 * FLOW;
    assert_json(story_of(save, "v"), "", "['staged', 'burn_started', 'burn_ended']");
    assert_vec3_near(vector_at(game_state(save, "v"), "velocity"),
                     (vec3){EXHAUST * log(turn / end), EXHAUST * log(1000 / turn), 0}, 1e-8);
}

static void an_impulsive_burn_takes_its_propellant_and_no_time(void **state) {
    for (flown how = PACKED; how < BOTH_WAYS; how++) {
        game *save = game_new(state, STILL_PLANET, "");
        fly(save, how, cube_with(save, ENGINE ", 'active': true, 'ignitions': 1}"), LOW_ORBIT);
        assert_contains(
            order_refused(save, 409, NULL,
                          "{'type': 'burn', 'delta_v': [2e3, 0, 0], 'impulsive': true}"),
            "only 1502.85 of 2000 m/s");
        json_t *done =
            order_now(save, "{'type': 'burn', 'delta_v': [30, 40, 120], 'impulsive': true}");
        json_t *now = tree_at(done, "vessels/0/state");
        assert_vec3_near(vector_at(now, "position"), (vec3){7e5, 0, 0}, 1e-9);
        assert_vec3_near(vector_at(now, "velocity"), (vec3){120, sqrt(PLANET_GM / 7e5) + 30, 40},
                         1e-9);
        assert_near(number_at(now, "mass"), mass_after(130), 1e-9);
        assert_contains(order_refused(save, 409, NULL, "{'type': 'burn', 'duration': 1}"),
                        "ignition");
    }
}

static void a_burn_that_runs_dry_says_what_is_left(void **state) {
    for (flown how = PACKED; how < BOTH_WAYS; how++) {
        game *save = adrift_with(state, how, READY);
        order_now(save, "{'type': 'burn', 'delta_v': [0, 0, 1600]}");
        game_advance(save, 200);
        assert_json(
            story_of(save, "v"), "",
            "['burn_started', 'resource_empty', 'flameout', 'burn_ended', 'command_failed']");
        assert_contains(text_at(game_events(save, "v", "command_failed"), "0/message"), "97.15");
    }
}

static void the_throttle_takes_over_from_a_burn(void **state) {
    game *save = adrift_with(state, PACKED, READY);
    order_now(save, "{'type': 'burn', 'duration': 100}");
    order_later(save, "{'type': 'throttle', 'value': 0.5, 'at': 10}");
    game_advance(save, 30);
    assert_near(event_time(save, "burn_ended", 0), 10, 0);
    assert_near(number_at(game_state(save, "v"), "mass"), 1000 - 20 * FLOW, 1e-9);
}

/* With no battery it thrusts only in sunlight, and then on a third of the power that it wants. The
 * planet barely moves, and the thrust barely raises the orbit. */
static void an_ion_engine_runs_on_what_its_panel_gives(void **state) {
    game *save = game_new(
        state,
        "{'system': {'bodies': [{'name': 'Star', 'gm': 1e10, 'radius': 1e6, 'luminosity': %s},"
        "{'name': 'Planet', 'gm': 3.5316e12, 'radius': 6e5, 'soi': 1e8, 'parent': 'Star',"
        "'orbit': {'semi_major_axis': 1e11, 'eccentricity': 0}}]}}",
        EXACT(1361 * 2 * TAU * 1e22));
    double flow = 1e-3 / (4000 * G0), period = TAU * sqrt(7e5 * 7e5 * 7e5 / PLANET_GM);
    fly(save, PACKED,
        json_text(
            save->space,
            "{'parts': [{'mass': 1e5, " CUBE ", 'resources': {'xenon': {'capacity': 1}},"
            "'components': [{'type': 'solar_panel', 'rate': %s}, {'type': 'engine', 'active': true,"
            "'thrust': 1e-3, 'isp': 4000, 'propellants': {'xenon': 1, 'charge': 3e9}}]}]}",
            EXACT(flow * 1e9)),
        LOW_ORBIT);
    order_now(save, "{'type': 'attitude', 'hold': 'prograde'}");
    order_now(save, "{'type': 'burn', 'duration': '30d'}");
    game_advance(save, 20 * period);
    double used = flow / 3 * 20 * period * (1 - asin(6 / 7.0) / (TAU / 2));
    assert_near(1 - number_at(game_state(save, "v"), "resources/xenon/amount"), used, 1e-4 * used);
    assert_int_equal(count_at(game_events(save, "v", "flameout"), ""), 20);
    assert_json(game_events(save, "v", "burn_ended"), "", "[]");
}

static void a_plan_is_kept_in_order_and_can_be_edited(void **state) {
    game *save = adrift_with(state, PACKED, READY);
    game_advance(save, 5);
    assert_json(order_later(save, "{'type': 'throttle', 'value': 0, 'after': '1m'}"), "",
                "{'id': 'command-1', 'at': 65, 'time': 5, 'events': []}");
    order_later(save, "{'type': 'throttle', 'value': 0.2, 'at': 'now+5s', 'id': 'first'}");
    order_later(save, "{'type': 'throttle', 'value': 1, 'at': 10, 'id': 'second'}");
    order_later(save, "{'type': 'throttle', 'value': 0, 'at': 20, 'id': 'early'}");
    order_refused(save, 409, "/id", "{'type': 'stage', 'at': 30, 'id': 'first'}");
    order_refused(save, 422, "/at", "{'type': 'stage', 'at': 4}");
    order_refused(save, 422, "/after", "{'type': 'stage', 'at': 9, 'after': 1}");
    game_delete(save, "/vessels/v/plan/early");
    assert_int_equal(game_request(save, "DELETE", "/vessels/v/plan/early", NULL).head.status, 404);
    game_restart(save);
    assert_json(game_list(save, "/vessels/v/plan"), "",
                "[{'id': 'first', 'at': 10}, {'id': 'second'}, {'id': 'command-1', 'value': 0}]");
    json_t *foreseen = game_state_at(save, "v", 100);
    game_advance(save, 100);
    assert_near(number_at(game_state(save, "v"), "mass"), 1000 - 55 * FLOW, 1e-9);
    assert_same_text(tree_text(save->space, foreseen),
                     tree_text(save->space, game_state(save, "v")));
    assert_json(game_list(save, "/vessels/v/plan"), "", "[]");
}

static void a_planned_command_that_cannot_be_done_says_why(void **state) {
    game *save = adrift_with(state, PACKED, READY);
    order_later(save, "{'type': 'stage', 'at': 1, 'id': 'a'}");
    order_later(save, "{'type': 'set', 'part': 'cord', 'component': 'engine', 'at': 2, 'id': 'b'}");
    order_later(save, "{'type': 'dock', 'target': 'nobody', 'at': 3, 'id': 'c'}");
    order_later(save, "{'type': 'burn', 'duration': 1, 'at': 4}");
    assert_int_equal(count_at(game_get(save, "/vessels/v/trajectory?to=10"), "events"), 6);
    game_advance(save, 10);
    json_t *failures = game_events(save, "v", "command_failed");
    assert_json(failures, "", "[{'command': 'a', 'time': 1}, {'command': 'b'}, {'command': 'c'}]");
    assert_contains(text_at(failures, "0/message"), "no stage left");
    assert_contains(text_at(failures, "1/message"), "the nearest is \"core\"");
    assert_contains(text_at(failures, "2/message"), "nobody");
    assert_near(number_at(game_state(save, "v"), "mass"), 1000 - FLOW, 1e-9);
}

static void a_forecast_leaves_out_what_becomes_of_a_dropped_stage(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v",
                "{'parts': [{'id': 'bus', 'mass': 900, " CUBE "}, {'id': 'stage', 'mass': 9, " CUBE
                ", 'position': [0, 0, 2]}],"
                "'edges': [{'id': 'clamp', 'parent': 'bus', 'child': 'stage'}]}",
                OVER_PLANET, "[7e5, 0, 0]", "[0, 0, 0]");
    order_later(save, "{'type': 'decouple', 'edge': 'clamp', 'at': 5}");
    const char *const span = "/vessels/v/trajectory?from=1&to=300&samples=2";
    json_t *foreseen = game_get(save, "%s", span);
    game_advance(save, 300);
    const char *stage = text_at(foreseen, "events/0/new_vessels/0");
    assert_int_equal(json_array_size(game_events(save, stage, "impact")), 1);
    assert_int_equal(count_at(foreseen, "events"), count_at(game_get(save, "%s", span), "events"));
}

static void a_command_for_a_part_follows_it(void **state) {
    game *save = game_new(state, VOID);
    fly(save, PACKED,
        "{'parts': [{'id': 'bus', 'mass': 900, " CUBE "}, {'id': 'probe', 'mass': 9, " CUBE ","
        "'position': [0, 0, 2], 'resources': {'charge': {'capacity': 100}}, 'components': ["
        "{'type': 'converter', 'active': false, 'inputs': {'charge': 1}}]}],"
        "'edges': [{'id': 'clamp', 'parent': 'bus', 'child': 'probe'}]}",
        BECALMED);
    order_later(save, "{'type': 'set', 'part': 'probe', 'component': 'converter', 'at': 20}");
    order_later(save, "{'type': 'pin', 'at': 40}");
    const char *probe =
        text_at(order_now(save, "{'type': 'decouple', 'edge': 'clamp'}"), "events/0/new_vessels/0");
    assert_json(game_list(save, "/vessels/v/plan"), "", "[{'type': 'pin'}]");
    game_advance(save, 30);
    assert_json(game_state(save, probe), "resources/charge/amount", "90");
}

static void commands_are_checked(void **state) {
    game *save = adrift_with(state, PACKED, READY);
    order_refused(save, 422, "/value", "{'type': 'throttle', 'value': 1.5}");
    order_refused(save, 422, "/delta_v", "{'type': 'burn'}");
    order_refused(save, 422, "/hold", "{'type': 'attitude', 'hold': 'up', 'direction': [1, 0, 0]}");
    order_refused(save, 422, "/direction", "{'type': 'attitude', 'direction': [0, 0, 0]}");
    order_refused(save, 422, "/frame", "{'type': 'attitude', 'hold': 'up', 'frame': 'surface'}");
    game_refuses(save, 422, "/rotate/0", "PUT", "/vessels/v/controls", "{'rotate': [2, 0, 0]}");
    game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'custom'}");
    order_refused(save, 409, NULL, "{'type': 'throttle', 'value': 1}");
    game_refuses(save, 409, NULL, "PUT", "/vessels/v/controls", "{}");
}

static void an_array_of_commands_is_all_or_nothing(void **state) {
    game *save = adrift_with(state, PACKED, READY);
    const char *sound =
        "{'type': 'throttle', 'value': 1}, {'type': 'throttle', 'value': 0, 'after': 5}";
    order_refused(save, 422, "/2/at", "[%s, {'type': 'stage', 'at': -1}]", sound);
    assert_json(order_later(save, "[%s]", sound), "items", "[{'id': null}, {'at': 5}]");
    game_advance(save, 10);
    assert_near(number_at(game_state(save, "v"), "mass"), 1000 - 5 * FLOW, 1e-9);
}

static void a_retrograde_burn_comes_to_rest_and_stays_there(void **state) {
    game *save = game_new(state, VOID);
    fly(save, PACKED, cube_with(save, READY),
        "'state': {'body': 'Void', 'position': [9, 0, 0], 'velocity': [30, 40, 0]}");
    order_now(save,
              "[{'type': 'attitude', 'hold': 'retrograde'}, {'type': 'burn', 'duration': 20}]");
    game_advance(save, 30);
    assert_json(story_of(save, "v"), "", "['burn_started', 'burn_ended']");
    assert_vec3_near(vector_at(game_state(save, "v"), "velocity"), (vec3){0, 0, 0}, 1e-9);
}

/* A tick of the clock is 0.12 ms there, and so 1.3 mm/s. */
static void a_burn_late_in_a_save_is_as_exact_as_its_clock(void **state) {
    game *save = game_new(state, "{'system': 'void', 'time': 1e12}");
    fly(save, PACKED, cube_with(save, READY), BECALMED);
    order_now(save, "{'type': 'burn', 'delta_v': [0, 0, 500]}");
    game_advance(save, 1e12 + 100);
    assert_near(vector_at(game_state(save, "v"), "velocity").z, 500, 2e-3);
}

static void a_burn_does_not_wait_for_a_converter_that_has_run_out(void **state) {
    game *save = game_new(state, VOID);
    fly(save, PACKED,
        "{'parts': [{'mass': 600, " CUBE
        ", 'resources': {'ore': {'capacity': 10}}, 'components': [" READY
        ", {'type': 'converter', 'inputs': {'ore': 1}, 'outputs': {'fuel': 1}}]}]}",
        BECALMED);
    order_now(save, "{'type': 'burn', 'delta_v': [0, 0, 500]}");
    game_advance(save, 100);
    assert_near(event_time(save, "command_failed", 0), 10, 1e-9);
    assert_near(vector_at(game_state(save, "v"), "velocity").z, EXHAUST * log(610 / 600.0), 1e-8);
}

static void a_burn_that_cannot_be_turned_to_fails_and_burns_nothing(void **state) {
    game *save =
        adrift_with(state, PHYSICAL,
                    READY ", {'type': 'reaction_wheel', 'torque': 9, 'inputs': {'charge': 1}}");
    order_now(save, "{'type': 'burn', 'delta_v': [50, 0, 0]}");
    game_advance(save, 1000);
    assert_json(story_of(save, "v"), "", "['command_failed']");
    assert_near(event_time(save, "command_failed", 0), 900, 0);
    assert_json(game_state(save, "v"), "mass", "1000");
}

static void a_docked_vessels_plan_is_predicted_and_carried_out(void **state) {
    const char *port = "{'type': 'docking_port'}";
    game *save = adrift_with(state, PACKED, port);
    game_launch(save, "w", cube_with(save, json_text(save->space, "%s, " READY, port)), ADRIFT,
                "[0, 0, 2]", AT_REST);
    game_send(save, 201, "POST", "/vessels/w/commands",
              "[{'type': 'undock', 'at': 10, 'impulse': 100}, {'type': 'burn', 'duration': 1, "
              "'at': 20}]");
    order_now(save, "{'type': 'dock', 'target': 'w'}");
    assert_json(game_state_at(save, "v", 5), "mass", "2000");
    assert_json(game_state_at(save, "v", 30), "mass", "1000");
    assert_near(number_at(game_state_at(save, "w", 30), "mass"), 1000 - FLOW, 1e-9);
    game_advance(save, 30);
    assert_near(number_at(game_state(save, "w"), "mass"), 1000 - FLOW, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_burn_gives_its_delta_v_and_stops),
        game_test(a_burn_points_the_engines_and_not_the_nose),
        game_test(a_timed_burn_follows_the_hold),
        game_test(an_impulsive_burn_takes_its_propellant_and_no_time),
        game_test(a_burn_that_runs_dry_says_what_is_left),
        game_test(the_throttle_takes_over_from_a_burn),
        game_test(an_ion_engine_runs_on_what_its_panel_gives),
        game_test(a_plan_is_kept_in_order_and_can_be_edited),
        game_test(a_planned_command_that_cannot_be_done_says_why),
        game_test(a_forecast_leaves_out_what_becomes_of_a_dropped_stage),
        game_test(a_command_for_a_part_follows_it),
        game_test(commands_are_checked),
        game_test(an_array_of_commands_is_all_or_nothing),
        game_test(a_retrograde_burn_comes_to_rest_and_stays_there),
        game_test(a_burn_late_in_a_save_is_as_exact_as_its_clock),
        game_test(a_burn_does_not_wait_for_a_converter_that_has_run_out),
        game_test(a_burn_that_cannot_be_turned_to_fails_and_burns_nothing),
        game_test(a_docked_vessels_plan_is_predicted_and_carried_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
