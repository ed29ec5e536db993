/* Which vessels are physical, on rails or in the background, and exactly when that changes. */
#include <string.h>

#include "tests/support/game.h"
#include "tests/support/random.h"

static json_t *changes_of(game *save, const char *id, const char *member) {
    return tree_column(save->space, game_events(save, id, "simulation_change"), member);
}

static game *with_an_eye(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "eye", PROBE, ADRIFT, "[0, 0, 0]", "[0, 0, 0]");
    game_observe(save, "['eye']");
    return save;
}

static void a_vessel_leaves_further_out_than_it_enters(void **state) {
    static const struct {
        double x;
        const char *simulation;
    } stops[] = {{22000, "background"}, {19000, "on_rails"},   {2700, "on_rails"},
                 {2400, "physical"},    {-2900, "physical"},   {-3100, "on_rails"},
                 {-24000, "on_rails"},  {-26000, "background"}};
    game *save = with_an_eye(state);
    game_launch(save, "v", PROBE, ADRIFT, "[30000, 100, 0]", "[-10, 0, 0]");
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        game_advance(save, (30000 - stops[i].x) / 10);
        assert_json(game_state(save, "v"), "simulation", "'%s'", stops[i].simulation);
        assert_vec3_near(vector_at(game_state(save, "v"), "position"), (vec3){stops[i].x, 100, 0},
                         1e-9);
    }
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        assert_json(game_state_at(save, "v", (30000 - stops[i].x) / 10), "simulation", "'%s'",
                    stops[i].simulation);
    }
}

static void a_fast_pass_is_not_missed(void **state) {
    game *save = with_an_eye(state);
    random_source source = random_start(__func__);
    vec3 start = {random_uniform(&source, 1e8, 2e8), 2400, 0};
    game_launch(save, "v", PROBE, ADRIFT, EXACT(start), "[-50000, 0, 0]");
    game_advance(save, 1e6);
    assert_json(changes_of(save, "v", "to"), "",
                "['on_rails', 'physical', 'on_rails', 'background']");
    /* It is in range for 1400 m, or 0.028 s, and changes at the first step of those. */
    assert_near(number_at(changes_of(save, "v", "time"), "1"), (start.x - 700) / 50000 + 0.01,
                0.01);
}

static void observers_and_ranges_take_effect_at_once(void **state) {
    game *save = with_an_eye(state);
    game_advance(save, 0.013);
    assert_json(game_launch(save, "far", PROBE, ADRIFT, "[9e4, 0, 0]", "[0, 0, 0]"), "simulation",
                "'background'");
    assert_json(game_launch(save, "near", PROBE, ADRIFT, "[2e3, 0, 0]", "[0, 0, 0]"), "simulation",
                "'physical'");
    game_send(save, 200, "PATCH", "",
              "{'settings': {'rails_range': {'load': 1e5, 'unload': 2e5}}}");
    assert_json(game_state(save, "far"), "simulation", "'on_rails'");
    assert_json(game_send(save, 200, "PUT", "/observers/far", " "), "observers", "['eye', 'far']");
    game_delete(save, "/vessels/eye");
    assert_json(game_get(save, "/"), "observers", "['far']");
    assert_json(tree_column(save->space, game_list(save, "/states"), "simulation"), "",
                "['physical', 'on_rails']");
    game_delete(save, "/observers/far");
    assert_json(tree_column(save->space, game_list(save, "/states"), "simulation"), "",
                "['background', 'background']");
    game_refuses(save, 404, NULL, "DELETE", "/observers/far", " ");
    game_refuses(save, 404, NULL, "PUT", "/observers/eye", " ");
}

static void a_wrecked_observer_loses_its_bubble(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "eye", PROBE, OVER_PLANET, "[0, 0, 601000]", "[0, 0, -100]");
    game_launch(save, "post", PROBE, "'surface': {'body': 'Planet', 'latitude_deg': 89.9}");
    game_observe(save, "['eye']");
    game_advance(save, 60);
    assert_json(changes_of(save, "post", "to"), "", "['physical', 'background']");
    assert_json(game_state(save, "eye"), "situation", "'destroyed'");
}

/* The brute-force model: every distance at every step, from paths taken with no observer. */
enum { OBSERVERS = 3, CROWD = 14, STEPS = 2000 };
static const double STEP = 0.25;

typedef struct crowd {
    game *save;
    vec3 places[CROWD][STEPS + 1];
} crowd;

static void trace(crowd *all, int index) {
    game_reply reply = game_request(
        all->save, "GET",
        workspace_format(all->save->space, "/vessels/v%d/trajectory?to=%g&samples=%d&body=Planet",
                         index, STEP * STEPS, STEPS + 1),
        NULL);
    assert_int_equal(count_at(reply.json, "samples"), STEPS + 1);
    for (size_t k = 0; k <= STEPS; k++) {
        all->places[index][k] =
            vector_at(json_array_get(tree_at(reply.json, "samples"), k), "position");
    }
}

static const char *next_simulation(const char *was, double distance) {
    if (distance <= (strcmp(was, "physical") == 0 ? 3000 : 2500)) {
        return "physical";
    }
    return distance <= (strcmp(was, "background") == 0 ? 20000 : 25000) ? "on_rails" : "background";
}

/* Returns how many changes there were. */
static size_t check_changes(const crowd *all, int index) {
    workspace *space = all->save->space;
    const char *simulation = "background";
    const char *want = "";
    for (int k = 0; k <= STEPS; k++) {
        double distance = INFINITY;
        for (int observer = 0; observer < OBSERVERS; observer++) {
            distance =
                fmin(distance, vec3_distance(all->places[index][k], all->places[observer][k]));
        }
        const char *next = next_simulation(simulation, distance);
        if (strcmp(next, simulation) != 0) {
            want = json_text(space, "%s%s{'time': %g, 'from': '%s', 'to': '%s'}", want,
                             want[0] ? "," : "", k * STEP, simulation, next);
        }
        simulation = next;
    }
    json_t *got =
        game_events(all->save, workspace_format(space, "v%d", index), "simulation_change");
    assert_json(got, "", "[%s]", want);
    return count_at(got, "");
}

/* The first vessel has the placement given. Each of the others passes it at a random time, at up to
 * `speed` [m/s], and a little further from `body`. */
static void check_crowd(void **state, const char *name, const char *placement, const char *body,
                        double speed) {
    random_source source = random_start(name);
    game *save = game_new(state, "{'system': " PLANET_AND_MOON ", 'settings': {'step': %g}}", STEP);
    crowd *all = arena_allocate(&save->space->memory, 1, sizeof *all);
    assert_non_null(all);
    all->save = save;
    game_launch(save, "v0", PROBE, "%s", placement);
    trace(all, 0);
    for (int i = 1; i < CROWD; i++) {
        double time = random_uniform(&source, 0.2, 0.8) * STEP * STEPS;
        state_vector pass =
            motion_at(game_get(save, "/vessels/v0/state?time=%s&body=%s", EXACT(time), body), "");
        vec3 up = vec3_unit(pass.position);
        vec3 level = vec3_unit(vec3_cross(up, random_vec3(&source, 1)));
        pass.position = vec3_add_scaled(pass.position, random_uniform(&source, 100, 4000), up);
        pass.velocity =
            vec3_add_scaled(pass.velocity, speed * random_uniform(&source, 0.8, 1), level);
        game_launch(save, workspace_format(save->space, "v%d", i), PROBE,
                    "'state': {'body': '%s', 'position': %s, 'velocity': %s, 'time': %s}", body,
                    EXACT(pass.position), EXACT(pass.velocity), EXACT(time));
        trace(all, i);
    }
    game_observe(save, "['v0', 'v1', 'v2']");
    game_advance(save, random_uniform(&source, 0, STEP * STEPS));
    game_restart(save);
    game_advance(save, STEP * STEPS);
    size_t changes = 0;
    for (int i = OBSERVERS; i < CROWD; i++) {
        changes += check_changes(all, i);
    }
    assert_true(changes >= (size_t)2 * (CROWD - OBSERVERS));
}

static void crossings_in_orbit_match_a_check_at_every_step(void **state) {
    check_crowd(state, __func__, "'orbit': {'body': 'Planet', 'altitude': 3e5}", "Planet", 400);
}

static void crossings_at_the_edge_of_a_sphere_match_a_check_at_every_step(void **state) {
    check_crowd(state, __func__,
                "'state': {'body': 'Moon', 'position': [0, 2420000, 0], 'velocity': [0, 40, 9]}",
                "Moon", 300);
}

static void crossings_over_the_ground_match_a_check_at_every_step(void **state) {
    check_crowd(state, __func__, "'surface': {'body': 'Moon', 'latitude_deg': 20}", "Moon", 900);
}

static void a_year_asleep_ends_where_a_packed_year_does(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", BRICK, CIRCLING ", 'angular_velocity': [0, 0, 0.01]", "1e5");
    json_t *want = game_get(save, "/vessels/v/state?time=1y");
    game_observe(save, "['v']");
    /* Stepping all the way would take 1.6e9 steps, and so run out of budget. */
    assert_json(game_send(save, 200, "POST", "/advance", "{'to': '1y', 'budget': 20}"),
                "stopped_by", "null");
    json_t *got = game_state(save, "v");
    assert_json(got, "simulation", "'physical'");
    /* Round-off in the period, over 16,000 orbits. */
    assert_vec3_near(vector_at(got, "position"), vector_at(want, "position"), 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_vessel_leaves_further_out_than_it_enters),
        game_test(a_fast_pass_is_not_missed),
        game_test(observers_and_ranges_take_effect_at_once),
        game_test(a_wrecked_observer_loses_its_bubble),
        game_test(crossings_in_orbit_match_a_check_at_every_step),
        game_test(crossings_at_the_edge_of_a_sphere_match_a_check_at_every_step),
        game_test(crossings_over_the_ground_match_a_check_at_every_step),
        game_test(a_year_asleep_ends_where_a_packed_year_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
