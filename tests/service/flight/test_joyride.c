/* The first law, under power: random rockets take random commands, in orbit, in air and on the
 * ground. One save runs straight through, and its twin is sliced, restarted, exported and imported.
 * Their exports must have the same bytes, and a prediction must be what then happens. */
#include "tests/service/flight/rockets.h"
#include "tests/service/twins.h"
#include "tests/support/random.h"

enum { ROCKETS = 3, PIECES = 4, ROUNDS = 10, ORDERS_A_ROUND = 4 };

typedef struct joyride {
    random_source source;
    game *whole, *sliced;
    workspace *space;
    double round_length; /* s */
} joyride;

static const char *random_part(joyride *ride, int index) {
    static const char *const components[] = {
        ("'engine', 'thrust': 2e4, 'isp': 300, 'isp_sea_level': 250, 'gimbal_deg': 4, 'ignitions': "
         "4,"
         "'propellants': {'fuel': 1}"),
        "'engine', 'thrust': 2, 'isp': 4000, 'propellants': {'xenon': 1, 'charge': 1e6}",
        "'rcs', 'thrust': 300, 'isp': 200, 'propellants': {'monopropellant': 1}, 'active': true",
        "'reaction_wheel', 'torque': 500, 'inputs': {'charge': 20}",
        "'solar_panel', 'rate': 40",
        "'solar_panel', 'rate': 30, 'tracking': false, 'normal': [1, 0, 1]",
        ("'converter', 'inputs': {'charge': 9}, 'outputs': {'fuel': 0.01, 'oxygen': 1}, 'dump': "
         "['oxygen']"),
        "'parachute', 'area': 50, 'deploy_altitude': 2500",
        "'control', 'frame': [0.6, 0, 0, 0.8]"};
    const char *first = PICK(ride, components), *second = PICK(ride, components);
    return json_text(
        ride->space,
        "{'id': 'p%d', 'mass': %g, 'position': [0, 0, %d], 'shape': {'type': 'box', 'size':"
        "[2, 2, 1]}, 'resources': {'fuel': {'capacity': 60, 'amount': %g}, 'xenon':"
        "{'capacity': 0.1}, 'monopropellant': {'capacity': 0.5}, 'charge': {'capacity': 50}},"
        "'components': [{'type': %s, 'stage': 1}, {'type': %s}, {'type': %s, 'stage': 2},"
        "{'type': 'decoupler', 'edge': 'e1', 'impulse': 50, 'stage': %d}]}",
        index, 100.0 + 10 * index, index, random_uniform(&ride->source, 0, 60),
        index == 0 ? components[0] : components[3], first, second, 3 + index);
}

static void launch(joyride *ride, int index, const char *placement) {
    static const char *const joints[] = {"'rigid'", "'rigid'",
                                         "'flexible', 'stiffness': 1e7, 'angular_stiffness': 1e6"};
    const char *parts = random_part(ride, 0), *edges = "";
    for (int i = 1; i < PIECES; i++) {
        parts = json_text(ride->space, "%s, %s", parts, random_part(ride, i));
        edges =
            json_text(ride->space,
                      "%s%s{'id': 'e%d', 'parent': 'p%d', 'child': 'p%d', 'joint': {'type': %s}}",
                      edges, i > 1 ? "," : "", i, i - 1, i, PICK(ride, joints));
    }
    const char *body = json_text(ride->space,
                                 "{'id': 'v%d', 'design': {'parts': [%s], 'edges': [%s], 'pipes':"
                                 "[{'from': 'p1', 'to': 'p0', 'max_rate': 5}]}, %s: %d}}",
                                 index, parts, edges, placement, 40 * index);
    assert_int_equal(tell_both(ride, "POST", "/vessels", body), 201);
}

/* Many of these are refused, or fail when their time comes. */
static void meddle(joyride *ride) {
    static const char *const commands[] = {
        "'stage'",
        "'throttle', 'value': 0.7",
        "'throttle', 'value': 0",
        "'attitude', 'hold': 'up'",
        "'attitude', 'hold': 'normal'",
        "'attitude', 'hold': 'current'",
        "'attitude', 'hold': 'off'",
        "'burn', 'delta_v': [20, 5, 30]",
        "'burn', 'duration': 2.5",
        "'burn', 'delta_v': [3, 0, 4], 'impulsive': true",
        "'transfer', 'from': 'p2', 'to': 'p0', 'resource': 'fuel'",
        "'set', 'part': 'p3', 'resource': 'charge'",
        "'set', 'part': 'p0', 'component': 'engine', 'active': false"};
    int index = random_below(&ride->source, ROCKETS), kind = random_below(&ride->source, 10);
    double delay = random_uniform(&ride->source, 0, ride->round_length);
    vec3 stick = random_vec3(&ride->source, 1);
    if (kind == 0) {
        tell_both(ride, "PUT", json_text(ride->space, "/vessels/v%d/controls", index),
                  json_text(ride->space, "{'rotate': %s, 'translate': [1, 0, 0]}", EXACT(stick)));
    } else if (kind == 1 && ride->round_length < 10) {
        tell_both(ride, stick.x < -0.5 ? "DELETE" : "PUT",
                  json_text(ride->space, "/observers/v%d", index), NULL);
    } else {
        tell_both(ride, "POST", json_text(ride->space, "/vessels/v%d/commands", index),
                  json_text(ride->space, "{'type': %s, 'after': %s}", PICK(ride, commands),
                            kind % 2 ? EXACT(delay) : "null"));
    }
}

static const char *outcome_of(joyride *ride, const json_t *now) {
    return json_text(ride->space, "%s %s %s %s", EXACT(vector_at(now, "position")),
                     EXACT(rotation_at(now, "rotation")), EXACT(number_at(now, "mass")),
                     EXACT(number_at(now, "resources/charge/amount")));
}

static void play_round(joyride *ride, double from, double to) {
    for (int i = 0; i < ORDERS_A_ROUND; i++) {
        meddle(ride);
    }
    json_t *foreseen = game_state_at(ride->sliced, "v0", to);
    game_advance(ride->whole, to);
    for (int slice = 0; slice < 2; slice++) {
        from = random_uniform(&ride->source, from, to);
        game_advance(ride->sliced, from);
        if (slice == 0) {
            game_restart(ride->sliced);
        } else {
            game_import(ride->sliced, game_export(ride->sliced));
        }
    }
    game_advance(ride->sliced, to);
    assert_same_text(game_export(ride->sliced), game_export(ride->whole));
    assert_same_text(outcome_of(ride, foreseen), outcome_of(ride, game_state(ride->whole, "v0")));
}

static void play(void **state, joyride ride, bool observed, const char *placement) {
    ride.whole = game_new(state, "{}");
    ride.sliced = game_new(state, "{}");
    ride.space = ride.whole->space;
    for (int i = 0; i < ROCKETS; i++) {
        launch(&ride, i, placement);
    }
    tell_both(&ride, "PATCH", "",
              json_text(ride.space, "{'observers': [%s]}", observed ? "'v0', 'v1'" : ""));
    for (int round = 0; round < ROUNDS; round++) {
        play_round(&ride, round * ride.round_length, (round + 1) * ride.round_length);
    }
    assert_true(count_at(game_list(ride.whole, "/events?type=staged"), "") > 0);
}

#define IN_ORBIT "'orbit': {'body': 'Kerbin', 'altitude': 2e5, 'mean_anomaly_deg'"
#define ON_GROUND                                                                                  \
    "'surface': {'body': 'Kerbin', 'latitude_deg': 5, 'altitude': 900, 'longitude_deg'"

static void in_orbit(void **state) {
    play(state, (joyride){random_start(__func__), .round_length = 2.007}, true, IN_ORBIT);
}

static void from_the_ground(void **state) {
    play(state, (joyride){random_start(__func__), .round_length = 2.007}, true, ON_GROUND);
}

static void packed_for_hours(void **state) {
    play(state, (joyride){random_start(__func__), .round_length = 700}, false, IN_ORBIT);
}

static void packed_on_the_ground(void **state) {
    play(state, (joyride){random_start(__func__), .round_length = 40}, false, ON_GROUND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(in_orbit),
        game_test(from_the_ground),
        game_test(packed_for_hours),
        game_test(packed_on_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
