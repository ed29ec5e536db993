/* Observers among more neighbours than are looked at one by one. Every vessel's state is held to
 * the rule, applied here to its distance from each observer. */
#include <string.h>

#include "tests/support/game.h"
#include "tests/support/random.h"

enum { CROWD = 120, OBSERVERS = 2 };

/* [m] Wide, so that a small crowd crosses them often. */
static const double LOAD = 100e3, UNLOAD = 120e3;

static void launch_crowd(game *save, random_source *source, int first, int count, double lowest,
                         double highest) {
    const char *launches = "";
    for (int i = first; i < first + count; i++) {
        double low = random_uniform(source, lowest, highest);
        launches = workspace_format(
            save->space,
            "%s%s{'id': 'v%d', 'design': 'probe', 'orbit': {'body': 'Kerbin', "
            "'periapsis_altitude': %.0f, 'apoapsis_altitude': %.0f, 'inclination_deg': %.2f, "
            "'ascending_node_deg': %.2f, 'mean_anomaly_deg': %.2f}}",
            launches, i > first ? ", " : "", i, low, low * random_uniform(source, 1, 1.5),
            random_uniform(source, 0, 180), random_uniform(source, 0, 360),
            random_uniform(source, 0, 360));
    }
    game_send(save, 201, "POST", "/vessels", "[%s]", launches);
}

static game *two_eyes(void **state) {
    game *save = game_new(state,
                          "{'settings': {'step': 0.25, 'rails_range': {'load': %.0f, "
                          "'unload': %.0f}, 'physics_range': {'load': 1, 'unload': 2}}}",
                          LOAD, UNLOAD);
    game_send(save, 201, "PUT", "/designs/probe", "%s", PROBE);
    game_launch(save, "eye0", "'probe'", "'orbit': {'body': 'Kerbin', 'altitude': 150000}");
    game_launch(save, "eye1", "'probe'",
                "'orbit': {'body': 'Kerbin', 'altitude': 250000, 'inclination_deg': 70, "
                "'mean_anomaly_deg': 100}");
    game_observe(save, "['eye0', 'eye1']");
    return save;
}

/* Returns how many are in a bubble. The list goes by id, so the observers are first. */
static int assert_rule_holds(game *save) {
    json_t *all = game_list(save, "/vessels?limit=1000");
    int inside = 0;
    for (size_t i = OBSERVERS; i < json_array_size(all); i++) {
        json_t *craft = json_array_get(all, i);
        double nearest = INFINITY;
        for (size_t k = 0; k < OBSERVERS; k++) {
            nearest =
                fmin(nearest, vec3_distance(vector_at(craft, "state/position"),
                                            vector_at(json_array_get(all, k), "state/position")));
        }
        if (nearest < LOAD || nearest > UNLOAD) {
            assert_json(craft, "state/simulation", nearest < LOAD ? "'on_rails'" : "'background'");
        }
        inside += nearest < LOAD;
    }
    return inside;
}

static void push(game *save, const char *id, const char *type, vec3 value, const char *more) {
    game_send(save, 201, "PUT", workspace_format(save->space, "/vessels/%s/effects/%s", id, type),
              "{'type': '%s', 'value': %s%s}", type, EXACT(value), more);
}

/* The second observer climbs to a crowd that was out of its reach. */
static void meddle(game *save, random_source *source, int turn) {
    vec3 up = vec3_unit(vector_at(game_state(save, "eye1"), "position"));
    if (turn == 5) {
        launch_crowd(save, source, 2 * CROWD, CROWD / 4, 100e3, 300e3);
    } else if (turn == 10) {
        push(save, "eye1", "acceleration", vec3_scale(12, up), ", 'end': 540");
    } else if (turn == 15) {
        push(save, "eye1", "delta_position", vec3_scale(400e3, up), "");
    } else if (turn % 4 == 0) {
        game_delete(save, "/vessels/v%d", turn);
    } else {
        push(save, workspace_format(save->space, "v%d", turn), "delta_velocity",
             random_vec3(source, 5), "");
    }
}

/* Returns the log of the states' changes. */
static json_t *play(void **state, random_source source, bool restarts) {
    enum { TURNS = 24, TURN = 50 };
    game *save = two_eyes(state);
    launch_crowd(save, &source, 0, CROWD, 100e3, 300e3);
    launch_crowd(save, &source, CROWD, CROWD, 600e3, 1000e3);
    int inside = 0;
    for (int turn = 1; turn <= TURNS; turn++) {
        if (restarts) {
            game_advance(save, turn * TURN - 17.3);
            game_restart(save);
        }
        game_advance(save, turn * TURN);
        inside += restarts ? 0 : assert_rule_holds(save);
        meddle(save, &source, turn);
    }
    assert_true(restarts || inside > 0);
    return game_list(save, "/events?type=simulation_change");
}

static void the_rule_holds_through_burns_launches_and_restarts(void **state) {
    random_source source = random_start(__func__);
    json_t *whole = play(state, source, false);
    assert_true(json_array_size(whole) > 10);
    assert_true(json_equal(whole, play(state, source, true)));
}

/* Each of the crowd drifts in along its own line, and so enters at a time that is known. */
static void each_of_a_crowd_enters_at_its_own_step(void **state) {
    enum { DRIFTERS = 48 };
    random_source source = random_start(__func__);
    game *save = game_new(state, VOID);
    double entries[DRIFTERS];
    game_launch(save, "eye", PROBE, ADRIFT, "[0, 0, 0]", "[0, 0, 0]");
    game_observe(save, "['eye']");
    game_advance(save, 1);
    for (int i = 0; i < DRIFTERS; i++) {
        quat turn = random_rotation(&source);
        double speed = pow(10, random_uniform(&source, 2, 5));
        entries[i] = random_uniform(&source, 10, 2000);
        /* It passes 12 km off, and so is 20 km away while it has 16 km to go. */
        vec3 start = {16000 + speed * (entries[i] - 1), 12000, 0};
        game_launch(save, workspace_format(save->space, "v%d", i), PROBE, ADRIFT,
                    EXACT(quat_rotate(turn, start)),
                    EXACT(quat_rotate(turn, (vec3){-speed, 0, 0})));
    }
    game_advance(save, 3000);
    for (int i = 0; i < DRIFTERS; i++) {
        json_t *changes =
            game_events(save, workspace_format(save->space, "v%d", i), "simulation_change");
        assert_int_equal(json_array_size(changes), 2);
        assert_near(number_at(changes, "0/time"), entries[i] + 0.01, 0.01 + 1e-6);
    }
}

/* So many that a step fetches ahead. Each drifts at its own speed, in a lane of its own. */
static void a_thousand_that_are_awake_each_keep_their_course(void **state) {
    enum { ROW = 32, AWAKE = ROW * ROW, SPACING = 20 };
    game *save = game_new(state, "{'system': 'void', 'settings': {'sleep': false}}");
    game_send(save, 201, "PUT", "/designs/probe", "%s", PROBE);
    for (int row = 0; row < ROW; row++) {
        const char *launches = "";
        for (int i = row * ROW; i < (row + 1) * ROW; i++) {
            launches = workspace_format(
                save->space,
                "%s%s{'id': 'v%04d', 'design': 'probe', 'state': {'body': 'Void', "
                "'position': [0, %d, %d], 'velocity': [%d, 0, 0]}}",
                launches, *launches ? ", " : "", i, SPACING * row, SPACING * (i % ROW), i);
        }
        game_send(save, 201, "POST", "/vessels", "[%s]", launches);
    }
    game_observe(save, "['v0000']");
    game_advance(save, 0.1);
    json_t *all = game_list(save, "/vessels?limit=1000");
    assert_int_equal(json_array_size(all), AWAKE);
    for (size_t i = 0; i < AWAKE; i++) {
        assert_json(json_array_get(all, i), "state/simulation", "'physical'");
        assert_near(vector_at(json_array_get(all, i), "state/position").x, 0.1 * (double)i, 1e-9);
    }
}

enum { POSTS = 49 };

static vec3 post_place(int number) {
    return vec3_scale(1e6, (vec3){cos(TAU * number / POSTS), sin(TAU * number / POSTS), 0});
}

/* All stand still on a ring, 128 km apart, so nothing is expected until one is kicked. */
static game *ring_of_posts(void **state) {
    game *save = game_new(state, VOID);
    for (int i = 0; i < POSTS; i++) {
        game_launch(save, workspace_format(save->space, "v%d", i), PROBE, ADRIFT,
                    EXACT(post_place(i)), "[0, 0, 0]");
    }
    game_observe(save, "['v0']");
    return save;
}

/* Sends v0 or v1 at the other, at the time `kicked`. */
static void assert_they_meet(game *save, int mover, double kicked, double speed) {
    vec3 way = vec3_subtract(post_place(1 - mover), post_place(mover));
    game_advance(save, kicked);
    push(save, workspace_format(save->space, "v%d", mover), "delta_velocity",
         vec3_scale(speed, vec3_unit(way)), "");
    double entry = kicked + (vec3_length(way) - 20000) / speed;
    game_advance(save, entry + 1);
    assert_near(number_at(game_events(save, "v1", "simulation_change"), "0/time"), entry + 0.01,
                0.01 + 1e-4);
}

static void an_observer_that_swerves_meets_what_lies_in_its_new_way(void **state) {
    assert_they_meet(ring_of_posts(state), 0, 10, 2000);
}

/* Sweeping every five minutes, it would take minutes to get through the quiet years. */
static void a_quiet_crowd_costs_nothing_until_one_of_it_moves(void **state) {
    for (int mover = 0; mover <= 1; mover++) {
        assert_they_meet(ring_of_posts(state), mover, 1e11, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(the_rule_holds_through_burns_launches_and_restarts),
        game_test(each_of_a_crowd_enters_at_its_own_step),
        game_test(a_thousand_that_are_awake_each_keep_their_course),
        game_test(an_observer_that_swerves_meets_what_lies_in_its_new_way),
        game_test(a_quiet_crowd_costs_nothing_until_one_of_it_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
