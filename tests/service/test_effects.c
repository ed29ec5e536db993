/* When effects act and in what order, what they do to sleep, edges and the ground, and what becomes
 * of those that are wrong or absurd. */
#include <string.h>

#include "tests/service/steering.h"

#define EFFECT "/vessels/v/effects/e"

/* [m, m/s] Constant pushes in empty space are followed exactly, but for round-off. */
static const double ROUND_OFF = 1e-10;

static game *with_a_probe(void **state, regime mode) {
    game *save = game_in(state, mode, EMPTY_SYSTEM);
    game_launch(save, "v", PROBE, AT_ORIGIN);
    return save;
}

static void check_motion(game *save, vec3 position, vec3 velocity) {
    state_vector got = motion_at(game_state(save, "v"), "");
    assert_vec3_near(got.position, position, ROUND_OFF);
    assert_vec3_near(got.velocity, velocity, ROUND_OFF);
}

static json_t *names_of_effects(game *save) {
    return tree_column(save->space, game_list(save, "/vessels/v/effects?limit=2"), "name");
}

static void a_window_within_one_step_acts_for_its_share(void **state) {
    random_source source = random_start(__func__);
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = with_a_probe(state, mode);
        double start = random_uniform(&source, 0.101, 0.109);
        double end = random_uniform(&source, 0.111, 0.119);
        vec3 force = random_vec3(&source, 1e4);
        game_effect(save, "v", "e", "{'type': 'force', 'value': %s, 'start': %s, 'end': %s}",
                    EXACT(force), EXACT(start), EXACT(end));
        game_advance(save, 0.11);
        assert_vec3_near(vector_at(game_state(save, "v"), "acceleration"), vec3_scale(0.01, force),
                         ROUND_OFF);
        game_restart(save);
        game_advance(save, 3);
        vec3 gain = vec3_scale((end - start) / 100, force);
        check_motion(save, vec3_scale(3 - (start + end) / 2, gain), gain);
    }
}

static void once_lasts_a_step_of_the_save(void **state) {
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = with_a_probe(state, mode);
        game_send(save, 200, "PATCH", "", "{'settings': {'step': 0.1}}");
        game_advance(save, 0.25);
        game_effect(save, "v", "a", "{'type': 'force', 'value': [1000, 0, 0], 'once': true}");
        game_effect(save, "v", "b",
                    "{'type': 'impulse', 'value': [0, 200, 0], 'once': true, 'start': 1}");
        game_advance(save, 2);
        check_motion(save, (vec3){2 - 0.3, 2 * (2 - 1.05), 0}, (vec3){1, 2, 0});
        assert_json(names_of_effects(save), "", "[]");
    }
}

static void overrides_come_first_then_impulses_then_deltas_each_by_name(void **state) {
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = with_a_probe(state, mode);
        const char *form = "{'type': '%s', 'value': %s, 'frame': '%s', 'start': 1}";
        game_effect(save, "v", "z", form, "velocity_override", "[1, 0, 0]", "inertial");
        game_effect(save, "v", "y", form, "velocity_override", "[9, 9, 9]", "inertial");
        game_effect(save, "v", "x", form, "rotation_override", "[0.5, 0.5, 0.5, 0.5]", "inertial");
        game_effect(save, "v", "m", form, "impulse", "[200, 0, 0]", "local");
        game_effect(save, "v", "b", form, "delta_velocity", "[0, 3, 0]", "local");
        game_effect(save, "v", "a", form, "delta_rotation", "[1, 0, 0, 0]", "local");
        assert_json(names_of_effects(save), "", "['a', 'b', 'm', 'x', 'y', 'z']");
        game_advance(save, 2);
        /* Its own x is then along y, and its own y, after the half turn, along -z. */
        check_motion(save, (vec3){1, 2, -3}, (vec3){1, 2, -3});
    }
}

static void an_override_replaces_the_total_for_a_step(void **state) {
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = with_a_probe(state, mode);
        game_effect(save, "v", "a", "{'type': 'acceleration_override', 'value': [0, 50, 0]}");
        game_effect(save, "v", "z", "{'type': 'force', 'value': [100, 0, 0]}");
        game_advance(save, 1);
        check_motion(save, (vec3){0.98 * 0.98 / 2, 0.99, 0}, (vec3){0.98, 1, 0});
        assert_json(names_of_effects(save), "", "['z']");
    }
}

static void effects_are_replaced_and_removed_between_steps(void **state) {
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = with_a_probe(state, mode);
        game_effect(save, "v", "e", "{'type': 'acceleration', 'value': [2, 0, 0]}");
        game_effect(save, "v", "never", "{'type': 'impulse', 'value': [9, 9, 9], 'start': 2}");
        game_advance(save, 0.25);
        game_send(save, 200, "PUT", EFFECT, "{'type': 'acceleration', 'value': [0, 4, 0]}");
        game_advance(save, 0.75);
        game_delete(save, EFFECT);
        game_delete(save, "/vessels/v/effects/never");
        game_restart(save);
        game_advance(save, 3);
        check_motion(save, (vec3){0.5 * (3 - 0.125), 2 * (3 - 0.5), 0}, (vec3){0.5, 2, 0});
        game_refuses(save, 404, NULL, "DELETE", EFFECT, " ");
    }
}

static void an_impulse_without_a_start_is_immediate(void **state) {
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = with_a_probe(state, mode);
        game_advance(save, 0.013);
        game_effect(save, "v", "e", "{'type': 'impulse', 'value': [0, 50, 0], 'point': [2, 0, 0]}");
        check_motion(save, (vec3){0, 0, 0}, (vec3){0, 0.5, 0});
        assert_vec3_near(vector_at(game_state(save, "v"), "angular_momentum"), (vec3){0, 0, 100},
                         ROUND_OFF);
        assert_json(names_of_effects(save), "", "[]");
    }
}

/* Physics takes a sample every 10 s, and its step counts as reached from 1 µs before. */
static void an_effect_a_hair_before_a_sample_leaves_the_past_in_order(void **state) {
    game *save = with_a_probe(state, PHYSICAL);
    game_effect(save, "v", "e", "{'type': 'acceleration', 'value': [1, 0, 0]}");
    game_advance(save, 10 - 9e-7);
    game_effect(save, "v", "idle", "{'type': 'force', 'value': [0, 0, 0]}");
    game_import(save, game_export(save));
    game_advance(save, 20 - 9e-7);
    game_delete(save, EFFECT);
    game_delete(save, "/vessels/v/effects/idle");
    game_advance(save, 22);
    game_import(save, game_export(save));
    check_motion(save, (vec3){240, 0, 0}, (vec3){20, 0, 0});
}

/* Balls of 10 and 30 kg, 4 m apart on x, with moments of 4 and 12 kg·m². */
#define DUMBBELL                                                                                   \
    "{'parts': [{'id': 'a', 'mass': 10, 'shape': {'type': 'sphere', 'radius': 1}},"                \
    "{'id': 'b', 'mass': 30, 'position': [4, 0, 0], 'shape': {'type': 'sphere', 'radius': 1}}],"   \
    "'edges': [{'parent': 'a', 'child': 'b'}]}"

/* Only physics gives loads, so they also show that a vessel asleep for a day has woken. */
static json_t *load_under(void **state, const char *effect) {
    game *save = game_in(state, PHYSICAL, EMPTY_SYSTEM);
    game_launch(save, "v", DUMBBELL, AT_ORIGIN);
    game_effect(save, "v", "e", "{%s, 'start': '1d'}", effect);
    game_advance(save, 86400.04);
    return tree_at(game_get(save, "/vessels/v/graph"), "edges/0/load");
}

static void an_effect_wakes_a_vessel_and_loads_its_edges(void **state) {
    const char *pushes[] = {"'type': 'force', 'value': [80, 0, 0], 'part': 'a'",
                            "'type': 'force', 'value': [80, 0, 0], 'part': 'b'",
                            "'type': 'force', 'value': [80, 0, 0]",
                            "'type': 'acceleration', 'value': [0, 7, 0]"};
    const double forces[] = {60, 20, 0, 0};
    for (size_t i = 0; i < COUNT_OF(pushes); i++) {
        json_t *load = load_under(state, pushes[i]);
        assert_near(number_at(load, "force"), forces[i], ROUND_OFF);
        assert_near(number_at(load, "torque"), 0, ROUND_OFF);
    }
    json_t *twisted = load_under(state, "'type': 'torque', 'value': [8, 0, 0], 'part': 'a'");
    assert_near(number_at(twisted, "torque"), 6, ROUND_OFF);
    /* The moment is 136 kg·m², so b gains 1 m/s² + 1 m × -120 / 136 rad/s². In 0.04 s the spin adds
     * 0.04 N along the bar, and the bar turns by 0.7 mrad. */
    json_t *swung = load_under(state, "'type': 'force', 'value': [0, 40, 0], 'part': 'a'");
    assert_near(number_at(swung, "force"), 30 * (1 - 120.0 / 136), 1e-3);
}

static void a_vessel_lifts_off_only_when_pushed_by_more_than_its_weight(void **state) {
    const char *form = "{'type': 'acceleration', 'frame': 'surface', 'value': [%g, 0, %s]}";
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, PLANET_AND_MOON);
        json_t *site = game_launch(save, "v", PROBE, "'surface': {'body': 'Planet'}");
        double radius = vec3_length(vector_at(site, "position"));
        double weight = PLANET_GM / (radius * radius) - pow(2 * PI / PLANET_DAY, 2) * radius;
        /* A pin takes what is level. In physics the vessel would slide off the curve of the ground.
         */
        double level = mode >= PHYSICAL ? 0 : 1;
        game_effect(save, "v", "e", form, 3 * level, EXACT(weight - 0.001));
        game_effect(save, "v", "down",
                    "{'type': 'impulse', 'frame': 'surface', 'value': [%g, 0, -1]}", 500 * level);
        game_advance(save, 10);
        assert_json(game_state(save, "v"), "situation", "'landed'");
        game_send(save, 200, "PUT", EFFECT, form, 0.0, EXACT(weight + 2));
        game_advance(save, 12);
        /* In physics it has lifted off once it is 3 cm clear. */
        assert_json(game_events(save, "v", "liftoff"), "", "[{'time': %s, 'body': 'Planet'}]",
                    mode >= PHYSICAL ? "10.18" : "10");
        /* Gravity weakens by 1.3e-4 m/s² on the way. */
        assert_near(number_at(game_state(save, "v"), "surface/altitude"),
                    radius - PLANET_RADIUS + 4, mode >= PHYSICAL ? SINKING : 1e-4);
        game_send(save, 200, "PUT", EFFECT, form, 0.0, EXACT(weight - 2));
        game_advance(save, 30);
        assert_json(game_state(save, "v"), "situation", "'landed'");
        /* Physics gives the speed at the start of the step in which it lands. */
        assert_near(number_at(game_events(save, "v", "landed"), "0/speed"), sqrt(32),
                    mode >= PHYSICAL ? 2 * 0.02 : 1e-3);
    }
}

static void a_kick_upwards_makes_a_landed_vessel_hop(void **state) {
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, PLANET_AND_MOON);
        game_launch(save, "v", PROBE, "'surface': {'body': 'Planet', 'latitude_deg': 90}");
        for (int hop = 0; hop < 2; hop++) {
            game_effect(save, "v", "e",
                        "{'type': 'delta_velocity', 'frame': 'surface', 'value': [0, 0, 5]}");
            game_advance(save, 10.0 * (hop + 1));
        }
        /* Each ends at the height at which it stood. Gravity weakens by 4e-6 of itself. Physics
         * tells of it at the end of that step. */
        assert_near(number_at(game_events(save, "v", "landed"), "1/time"),
                    mode >= PHYSICAL ? 11.02 : 10 + 2 * 5 / 9.81, 1e-5);
    }
}

static void wrong_effects_are_refused_by_pointer(void **state) {
    static const char *const cases[][2] = {
        {"/type", "'type': 'shove', 'value': [1, 0, 0]"},
        {"/value", "'type': 'force'"},
        {"/value", "'type': 'force', 'value': [1, 0, 0, 0]"},
        {"/value", "'type': 'rotation_override', 'value': [1, 1, 0, 0]"},
        {"/value", "'type': 'delta_velocity', 'value': [1e9, 0, 0]"},
        {"/value", "'type': 'angular_impulse', 'value': [1e30, 0, 0]"},
        {"/value", "'type': 'delta_position', 'value': [1e30, 0, 0]"},
        {"/value", "'type': 'position_override', 'value': [0, 0, 0]"},
        {"/frame", "'type': 'force', 'value': [1, 0, 0], 'frame': 'galactic'"},
        {"/part", "'type': 'force', 'value': [1, 0, 0], 'part': 'wing'"},
        {"/part", "'type': 'acceleration', 'value': [1, 0, 0], 'part': 'core'"},
        {"/point", "'type': 'torque', 'value': [1, 0, 0], 'point': [0, 0, 1]"},
        {"/point", "'type': 'force', 'value': [1, 0, 0], 'point_frame': 'inertial'"},
        {"/once", "'type': 'force', 'value': [1, 0, 0], 'once': true, 'end': 20"},
        {"/once", "'type': 'delta_velocity', 'value': [1, 0, 0], 'once': true"},
        {"/end", "'type': 'delta_velocity', 'value': [1, 0, 0], 'end': 20"},
        {"/end", "'type': 'force', 'value': [1, 0, 0], 'start': 20, 'end': 20"},
        {"/end", "'type': 'force', 'value': [1, 0, 0], 'start': 1, 'end': 5"},
        {"/start", "'type': 'force', 'value': [1, 0, 0], 'start': 'soon'"},
    };
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, PLANET_AND_MOON);
        game_launch(save, "v", PROBE, CIRCLING, "1e5");
        game_effect(save, "v", "e", "{'type': 'force', 'value': [1, 2, 3]}");
        game_advance(save, 10);
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            game_refuses(save, 422, cases[i][0], "PUT", EFFECT, "{%s}", cases[i][1]);
        }
        const char *good = "{'type': 'force', 'value': [1, 0, 0]}";
        game_refuses(save, 404, NULL, "PUT", "/vessels/w/effects/e", "%s", good);
        game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'static'}");
        game_refuses(save, 409, NULL, "PUT", EFFECT, "%s", good);
    }
}

static int count_in(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

/* A number that is not finite would be written as null. Only the unset fields of the clock may be
 * that, and the loads of a vessel that physics has not stepped. */
static void check_export_is_sound(game *save) {
    const char *text = game_export(save);
    assert_int_equal(count_in(text, "null"),
                     count_in(text, "\"max_catch_up\":null") +
                         count_in(text, "\"counted_until\":null") +
                         count_in(text, "\"last_from\":null") +
                         2 * count_in(text, "{\"force\":null,\"torque\":null}"));
    assert_non_null(workspace_parse(save->space, text));
    game_import(save, text);
    assert_same_text(game_export(save), text);
}

/* Checks that "v" was stopped once, that its neighbour never knew, and that the save is sound. */
static void check_stops_alone(game *save, double until) {
    game_launch(save, "w", PROBE, OVER_PLANET, "[9e5, 0, 0]", "[0, 2000, 0]");
    vec3 want = vector_at(game_state_at(save, "w", until), "position");
    assert_json(game_send(save, 200, "POST", "/advance", "{'to': %s, 'budget': 60}", EXACT(until)),
                "stopped_by", "null");
    assert_json(game_events(save, "v", "stopped"), "", "[{'from': 'physics', 'to': 'custom'}]");
    assert_json(game_events(save, "w", "stopped"), "", "[]");
    assert_vec3_near(vector_at(game_state(save, "w"), "position"), want, 1e-12 * vec3_length(want));
    json_t *got = game_state(save, "v");
    assert_json(got, "", "{'velocity': [0, 0, 0], 'angular_velocity': [0, 0, 0]}");
    assert_true(vec3_is_finite(vector_at(got, "position")));
    assert_near(quat_length(rotation_at(got, "rotation")), 1, 1e-12);
    check_export_is_sound(save);
}

static void an_absurd_effect_stops_its_vessel_alone(void **state) {
    static const char *const effects[] = {
        "'type': 'force', 'value': [0, 0, 1e30]",
        "'type': 'force', 'value': [0, 1e30, 1e30], 'point': [1e9, 0, 0], 'frame': 'local'",
        "'type': 'torque', 'value': [1e30, 1e29, 0]",
        "'type': 'acceleration', 'value': [1e9, 0, 0], 'frame': 'orbital'",
        "'type': 'angular_acceleration', 'value': [1e12, 0, 0], 'frame': 'local'",
        "'type': 'acceleration_override', 'value': [0, 0, 1e30], 'frame': 'surface'",
        "'type': 'angular_acceleration_override', 'value': [1e30, 0, 1e30]",
        "'type': 'impulse', 'value': [0, 0, 1e30], 'end': 0.500001",
        "'type': 'delta_velocity', 'value': [1e30, 0, 0]",
        "'type': 'position_override', 'value': [1e30, 0, 0]",
        "'type': 'angular_velocity_override', 'value': [1e30, 0, 0]",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(effects); i++) {
        game *save = game_in(state, i % 2 ? PHYSICAL : BACKGROUND, PLANET_AND_MOON);
        game_launch(save, "v", LOPSIDED, CIRCLING ", 'angular_velocity': [0.1, 0.2, 0.3]", "1e5");
        game_effect(save, "v", "e", "{%s, 'start': 0.5}", effects[i / 2]);
        check_stops_alone(save, 5);
    }
}

static void a_torque_left_on_for_a_month_stops_its_vessel(void **state) {
    for (regime mode = 0; mode < AWAKE; mode++) {
        game *save = game_in(state, mode, PLANET_AND_MOON);
        game_launch(save, "v", BRICK, CIRCLING, "1e5");
        game_effect(save, "v", "e", "{'type': 'torque', 'value': [0, 0, 10]}");
        check_stops_alone(save, 30 * 86400);
        /* It gains 2 rad/s², and the limit is 100 rad/s. */
        assert_near(number_at(game_events(save, "v", "stopped"), "0/time"), 50, 1e-6);
    }
}

/* At rest there is no retrograde, so the law of motion has no solution from there on. */
static void a_retrograde_push_ends_at_a_standstill(void **state) {
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, EMPTY_SYSTEM);
        game_launch(save, "v", PROBE, OVER_PLANET, "[0, 0, 9]", "[3, 4, 0]");
        game_effect(save, "v", "e",
                    "{'type': 'acceleration', 'frame': 'orbital', 'value': [-1.1, 0, 0]}");
        game_advance(save, 60);
        json_t *got = game_state(save, "v");
        vec3 halt = {7.5 / 1.1, 10 / 1.1, 9};
        /* Physics does not stop it, but dithers within one and a half steps' push. */
        double dither = mode < PHYSICAL ? 0 : 1.5 * 1.1 * 0.02;
        assert_vec3_near(vector_at(got, "velocity"), (vec3){0, 0, 0}, dither);
        assert_vec3_near(vector_at(got, "position"), halt, 60 * dither + ROUND_OFF);
        if (mode < PHYSICAL) {
            assert_near(number_at(game_events(save, "v", "stopped"), "0/time"), 5 / 1.1, 1e-9);
        }
        check_export_is_sound(save);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_window_within_one_step_acts_for_its_share),
        game_test(once_lasts_a_step_of_the_save),
        game_test(overrides_come_first_then_impulses_then_deltas_each_by_name),
        game_test(an_override_replaces_the_total_for_a_step),
        game_test(effects_are_replaced_and_removed_between_steps),
        game_test(an_impulse_without_a_start_is_immediate),
        game_test(an_effect_a_hair_before_a_sample_leaves_the_past_in_order),
        game_test(an_effect_wakes_a_vessel_and_loads_its_edges),
        game_test(a_vessel_lifts_off_only_when_pushed_by_more_than_its_weight),
        game_test(a_kick_upwards_makes_a_landed_vessel_hop),
        game_test(wrong_effects_are_refused_by_pointer),
        game_test(an_absurd_effect_stops_its_vessel_alone),
        game_test(a_torque_left_on_for_a_month_stops_its_vessel),
        game_test(a_retrograde_push_ends_at_a_standstill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
