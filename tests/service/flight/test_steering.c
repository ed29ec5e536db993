/* Attitude holds, and flying by hand. */
#include "tests/service/flight/rockets.h"

#define WHEEL "{'type': 'reaction_wheel', 'torque': 100}"
#define put_controls(save, ...) game_send(save, 202, "PUT", "/vessels/v/controls", __VA_ARGS__)

static vec3 held_direction(const char *hold, state_vector at) {
    vec3 ahead = vec3_unit(at.velocity), normal = vec3_unit(vec3_cross(at.position, at.velocity));
    vec3 out = vec3_cross(ahead, normal);
    const struct {
        const char *name;
        vec3 direction;
    } all[] = {{"prograde", ahead},
               {"retrograde", vec3_scale(-1, ahead)},
               {"normal", normal},
               {"antinormal", vec3_scale(-1, normal)},
               {"radial_out", out},
               {"radial_in", vec3_scale(-1, out)},
               {"up", vec3_unit(at.position)}};
    size_t i = 0;
    while (!text_equal(all[i].name, hold)) {
        i++;
    }
    return all[i].direction;
}

/* In physics it is steered there, falls asleep, and goes on holding it for an hour. */
static void each_hold_follows_the_orbit(void **state) {
    static const char *const holds[] = {"prograde",   "retrograde", "normal", "antinormal",
                                        "radial_out", "radial_in",  "up"};
    for (flown how = PACKED; how < BOTH_WAYS; how++) {
        game *save = game_new(state, STILL_PLANET, "");
        fly(save, how, cube_with(save, WHEEL),
            "'orbit': {'body': 'Planet', 'periapsis_altitude': 1e5, 'apoapsis_altitude': 9e5,"
            "'inclination_deg': 40}");
        for (size_t i = 0; i < COUNT_OF(holds); i++) {
            order_now(save, "{'type': 'attitude', 'hold': '%s'}", holds[i]);
            game_advance(save, 3600 * (double)(i + 1));
            json_t *now = game_state(save, "v");
            assert_vec3_near(nose_of(now), held_direction(holds[i], motion_at(now, "")), 1e-10);
        }
    }
}

static void commands_are_in_the_control_frame(void **state) {
    quat quarter = quat_about((vec3){0, 1, 0}, TAU / 4), wanted = quat_about((vec3){1, 0, 0}, 1);
    for (flown how = PACKED; how < BOTH_WAYS; how++) {
        game *save = game_new(state, VOID);
        fly(save, how,
            cube_with(save, json_text(save->space, WHEEL ", {'type': 'control', 'frame': %s}",
                                      EXACT(quarter))),
            BECALMED);
        order_now(save, "{'type': 'attitude', 'rotation': %s}", EXACT(wanted));
        game_advance(save, 30);
        assert_rotation_near(quat_multiply(rotation_at(game_state(save, "v"), "rotation"), quarter),
                             wanted, 1e-12);
    }
}

static void current_stops_a_tumble_and_off_lets_it_be(void **state) {
    game *save = game_new(state, VOID);
    fly(save, PHYSICAL, cube_with(save, WHEEL), BECALMED ", 'angular_velocity': [0.3, -0.2, 0.5]");
    order_now(save, "{'type': 'attitude', 'hold': 'current'}");
    game_advance(save, 30);
    assert_rotation_near(rotation_at(game_state(save, "v"), "rotation"), QUAT_IDENTITY, 1e-12);
    order_now(save, "{'type': 'attitude', 'hold': 'off'}");
    put_effect(save, "v", "tap", "{'type': 'angular_impulse', 'value': [5, 0, 0]}");
    game_advance(save, 60);
    assert_vec3_near(vector_at(game_state(save, "v"), "angular_momentum"), (vec3){5, 0, 0}, 1e-12);
}

static void a_hold_bears_a_steady_torque_and_pays_for_it(void **state) {
    game *save = game_new(state, VOID);
    fly(save, PHYSICAL,
        "{'parts': [{'mass': 1000, " CUBE ", 'resources': {'charge': {'capacity': 300}},"
        "'components': [{'type': 'reaction_wheel', 'torque': 100, 'inputs': {'charge': 50}}]}]}",
        BECALMED);
    order_now(save, "{'type': 'attitude', 'hold': 'current'}");
    put_effect(save, "v", "twist", "{'type': 'torque', 'value': [20, 0, 0]}");
    game_advance(save, 20);
    assert_rotation_near(rotation_at(game_state(save, "v"), "rotation"), QUAT_IDENTITY, 1e-6);
    assert_near(number_at(game_state(save, "v"), "resources/charge/amount"), 100, 1e-3);
    game_advance(save, 35);
    assert_near(event_time(save, "resource_empty", 0), 30, 0.05);
    assert_near(vector_at(game_state(save, "v"), "angular_momentum").x, 20 * 5, 0.5);
}

/* The engine is 2 m behind the centre of mass and 0.1 m aside, so it must swing by 2.9°. */
static void a_gimbal_aims_the_thrust_through_the_centre_of_mass(void **state) {
    game *save = game_new(state, VOID);
    fly(save, PHYSICAL,
        "{'parts': [{'mass': 1e4, 'center_of_mass': [0.1, 0, 2], 'shape': {'type': 'box', 'size': "
        "[1, 1, 5]}, 'resources': {'fuel': {'capacity': 400}}, 'components': [" ENGINE
        ", 'active': true, 'gimbal_deg': 5}]}]}",
        BECALMED);
    order_now(save, "{'type': 'attitude', 'direction': [0, 0, 1]}");
    order_now(save, "{'type': 'throttle', 'value': 1}");
    game_advance(save, 40);
    json_t *now = game_state(save, "v");
    assert_vec3_near(nose_of(now), (vec3){0, 0, 1}, 1e-4);
    assert_vec3_near(vector_at(now, "acceleration"),
                     vec3_scale(THRUST / number_at(now, "mass"), vec3_unit((vec3){0.1, 0, 2})),
                     1e-3);
}

/* Six cubes on soft, barely damped joints, with the control part at one end and `tail` at the
 * other.
 */
static const char *noodle(game *save, const char *tail, const char *head) {
    const char *parts = "", *edges = "";
    for (int i = 0; i < 6; i++) {
        parts = workspace_format(
            save->space,
            "%s%s{'id': 'p%d', 'mass': %d, 'position': [0, 0, %d], " CUBE ", 'components': [%s],"
            "'resources': {'fuel': {'capacity': 100}, 'monopropellant': {'capacity': 20}}}",
            parts, i ? "," : "", i, i % 2 ? 40 : 400, i,
            i == 0   ? tail
            : i == 5 ? head
                     : "");
        edges = i == 0 ? ""
                       : workspace_format(save->space,
                                          "%s%s{'parent': 'p%d', 'child': 'p%d', 'joint': {'type': "
                                          "'flexible', 'stiffness': 1e7, 'angular_stiffness': 3e5,"
                                          "'damping_ratio': 0.002}}",
                                          edges, i > 1 ? "," : "", i - 1, i);
    }
    return workspace_format(save->space, "{'parts': [%s], 'edges': [%s]}", parts, edges);
}

static double flapping(game *save) {
    json_t *islands = island_list(save, "v");
    return vec3_distance(vector_at(islands, "0/angular_velocity"),
                         vector_at(islands, "5/angular_velocity"));
}

#define JETS                                                                                       \
    "{'type': 'rcs', 'active': true, 'thrust': 200, 'isp': 240, 'propellants': "                   \
    "{'monopropellant': 1}}"
#define CONTROL "{'type': 'control'}"

/* A step of the full torque would set the ends flapping at some 0.3 rad/s. */
static void a_bendy_vessel_is_turned_without_ringing(void **state) {
    static const char *const fits[][2] = {
        {"{'type': 'reaction_wheel', 'torque': 1000}", CONTROL},
        {JETS, CONTROL "," JETS},
        {ENGINE ", 'active': true, 'gimbal_deg': 3}", CONTROL},
        {ENGINE ", 'active': true, 'gimbal_deg': 1}," JETS, CONTROL "," WHEEL "," JETS}};
    for (size_t i = 0; i < COUNT_OF(fits); i++) {
        game *save = game_new(state, VOID);
        fly(save, PHYSICAL, noodle(save, fits[i][0], fits[i][1]), BECALMED);
        order_now(save, "{'type': 'throttle', 'value': 1}");
        order_now(save, "{'type': 'attitude', 'direction': [3, 4, 0]}");
        for (int tenth = 1; tenth < 100; tenth++) {
            game_advance(save, tenth / 10.0);
            assert_true(flapping(save) < 0.05);
        }
        game_advance(save, 60);
        assert_vec3_near(nose_of(game_state(save, "v")), (vec3){0.6, 0.8, 0}, 1e-3);
        assert_true(flapping(save) < 1e-3);
    }
}

static void jets_are_spared_while_a_wheel_is_enough(void **state) {
    game *save = game_new(state, VOID);
    fly(save, PHYSICAL, noodle(save, JETS, WHEEL "," JETS), BECALMED);
    order_now(save, "{'type': 'attitude', 'hold': 'current'}");
    put_effect(save, "v", "twist", "{'type': 'torque', 'value': [20, 0, 0]}");
    game_advance(save, 20);
    assert_near(number_at(game_state(save, "v"), "resources/monopropellant/amount"), 120, 1e-5);
}

static void the_stick_turns_it_until_it_expires(void **state) {
    game *save = adrift_with(state, PHYSICAL, WHEEL);
    put_controls(save, "{'rotate': [0, 1, 0], 'expires': 9}");
    put_controls(save, "{'rotate': [0.5, 0, 0], 'expires': 2}");
    game_advance(save, 10);
    assert_vec3_near(vector_at(game_state(save, "v"), "angular_momentum"), (vec3){100, 0, 0}, 1e-3);
}

static void the_stick_translates_by_jets_and_sets_the_throttle(void **state) {
    game *save = game_new(state, VOID);
    fly(save, PHYSICAL, noodle(save, ENGINE ", 'active': true}," JETS, JETS), BECALMED);
    put_controls(save, "{'translate': [0, 0, -1]}");
    game_advance(save, 3);
    double used = 400 * 0.5 / (240 * G0);
    json_t *now = game_state(save, "v");
    assert_near(number_at(now, "resources/monopropellant/amount"), 120 - used, 1e-6);
    assert_vec3_near(vector_at(now, "velocity"), (vec3){0, 0, -400 * 0.5 / 2040}, 1e-5);
    put_controls(save, "{'throttle': 0.5}");
    game_advance(save, 5);
    assert_near(number_at(game_state(save, "v"), "resources/fuel/amount"), 600 - FLOW, 1e-9);
}

/* The jets are on a ring ahead of the centre of mass, where sideways ones would push as they turn.
 */
static void a_turn_on_jets_does_not_push_the_vessel(void **state) {
    game *save = game_new(state, VOID);
    const char *nozzles = "{'position': [0, 0, 2], 'direction': [1, 0, 0]},"
                          "{'position': [0, 0, 2], 'direction': [-1, 0, 0]}";
    for (int i = 0; i < 4; i++) {
        nozzles = json_text(save->space, "%s, {'position': [%d, 0, 2], 'direction': [0, 0, %d]}",
                            nozzles, i % 2 ? 1 : -1, i / 2 ? 1 : -1);
    }
    fly(save, PHYSICAL,
        cube_with(save, json_text(save->space,
                                  "{'type': 'rcs', 'active': true, 'thrust': 5, 'isp': 240,"
                                  "'propellants': {'fuel': 1}, 'nozzles': [%s]}",
                                  nozzles)),
        BECALMED);
    order_now(save, "{'type': 'attitude', 'direction': [1, 0, 0]}");
    game_advance(save, 40);
    assert_vec3_near(nose_of(game_state(save, "v")), (vec3){1, 0, 0}, 1e-9);
    assert_vec3_near(vector_at(game_state(save, "v"), "velocity"), (vec3){0, 0, 0}, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(each_hold_follows_the_orbit),
        game_test(commands_are_in_the_control_frame),
        game_test(current_stops_a_tumble_and_off_lets_it_be),
        game_test(a_hold_bears_a_steady_torque_and_pays_for_it),
        game_test(a_gimbal_aims_the_thrust_through_the_centre_of_mass),
        game_test(a_bendy_vessel_is_turned_without_ringing),
        game_test(jets_are_spared_while_a_wheel_is_enough),
        game_test(the_stick_turns_it_until_it_expires),
        game_test(the_stick_translates_by_jets_and_sets_the_throttle),
        game_test(a_turn_on_jets_does_not_push_the_vessel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
