/* Staging, on paper and in flight. */
#include "tests/service/flight/rockets.h"

/* A core with two boosters, each with one engine. Stage 1 lights all three, and stage 2 drops the
 * boosters. The core is 200 kg with 400 kg of fuel, and a booster 50 kg with 150 kg. */
static const char *boosted(game *save, const char *pipes) {
    const char *sides[2];
    for (int i = 0; i < 2; i++) {
        sides[i] = workspace_format(
            save->space,
            "{'id': 'side%d', 'mass': 50, 'position': [%d, 0, 0], " CUBE ", 'resources': {'fuel': "
            "{'capacity': 150}}, 'components': [" ENGINE ", 'stage': 1},"
            "{'type': 'decoupler', 'edge': 'e%d', 'impulse': 100, 'stage': 2}]}",
            i, i ? 2 : -2, i);
    }
    return workspace_format(
        save->space,
        "{'parts': [{'id': 'core', 'mass': 200, " CUBE ", 'resources': {'fuel': {'capacity': 400}},"
        "'components': [" ENGINE ", 'stage': 1}, {'type': 'control'}]}, %s, %s],"
        "'edges': [{'id': 'e0', 'parent': 'core', 'child': 'side0'},"
        "{'id': 'e1', 'parent': 'core', 'child': 'side1'}], 'pipes': [%s]}",
        sides[0], sides[1], pipes);
}

#define CROSSFED "{'from': 'side0', 'to': 'core'}, {'from': 'side1', 'to': 'core'}"

static json_t *stages_of(game *save, const char *design) {
    return tree_at(game_send(save, 201, "POST", "/designs", "%s", design), "computed/stages");
}

static void assert_stage(const json_t *stage, int engines, double full, double spent) {
    assert_near(number_at(stage, "start_mass"), full, 1e-9);
    assert_near(number_at(stage, "end_mass"), spent, 1e-9);
    assert_near(number_at(stage, "thrust"), engines * THRUST, 1e-9);
    assert_near(number_at(stage, "delta_v"), EXHAUST * log(full / spent), 1e-9);
    assert_near(number_at(stage, "burn_time"), (full - spent) / (engines * FLOW), 1e-9);
}

static void boosters_are_dropped_when_they_are_spent(void **state) {
    game *save = game_new(state, VOID);
    json_t *stages = stages_of(save, boosted(save, ""));
    assert_json(stages, "", "[{'stage': 1}, {'stage': 2}]");
    assert_stage(tree_at(stages, "0"), 3, 1000, 550);
    assert_stage(tree_at(stages, "1"), 1, 450, 200);
}

static void pipes_leave_the_core_full(void **state) {
    game *save = game_new(state, VOID);
    json_t *stages = stages_of(save, boosted(save, CROSSFED));
    assert_stage(tree_at(stages, "0"), 3, 1000, 700);
    assert_stage(tree_at(stages, "1"), 1, 600, 200);
}

static void designs_with_few_stages(void **state) {
    game *save = game_new(state, VOID);
    assert_json(stages_of(save, PROBE), "", "[]");
    json_t *stages = stages_of(
        save,
        cube_with(save, ENGINE ", 'active': true}, {'type': 'parachute', 'area': 9, 'stage': 4}"));
    assert_json(stages, "", "[{'stage': 0}, {'stage': 4, 'delta_v': 0, 'thrust': 0}]");
    assert_stage(tree_at(stages, "0"), 1, 1000, 600);
}

static void a_flight_gives_what_the_figures_say(void **state) {
    for (flown how = PACKED; how < BOTH_WAYS; how++) {
        game *save = game_new(state, VOID);
        fly(save, how, boosted(save, CROSSFED), BECALMED);
        order_now(save, "{'type': 'throttle', 'value': 1}");
        order_now(save, "{'type': 'stage'}");
        order_later(save, "{'type': 'stage', 'at': %s}", EXACT(100 / FLOW));
        game_advance(save, 200);
        double first = EXHAUST * log(1000 / 700.0);
        assert_vec3_near(vector_at(game_state(save, "v"), "velocity"),
                         (vec3){0, 0, first + EXHAUST * log(3)}, 1e-6);
        json_t *dropped = tree_at(game_events(save, "v", "separated"), "0/new_vessels");
        assert_vec3_near(vector_at(game_state(save, text_at(dropped, "0")), "velocity"),
                         (vec3){-2, 0, first}, 1e-6);
        assert_json(game_get(save, "/vessels/v/graph"), "pipes", "[]");
        assert_contains(order_refused(save, 409, NULL, "{'type': 'stage'}"), "no stage left");
    }
}

static void a_dropped_engine_stops_and_keeps_its_fuel(void **state) {
    game *save = game_new(state, VOID);
    fly(save, PHYSICAL, boosted(save, ""), BECALMED);
    order_now(save, "{'type': 'burn', 'duration': 30}");
    game_advance(save, 10.01);
    const char *side = text_at(order_now(save, "{'type': 'stage'}"), "vessels/1/id");
    game_advance(save, 40);
    assert_near(number_at(game_state(save, side), "resources/fuel/amount"), 150 - 10.01 * FLOW,
                1e-9);
    assert_near(number_at(game_state(save, "v"), "resources/fuel/amount"), 400 - 30 * FLOW, 1e-9);
}

static void catalogue_parts_take_their_stage_from_the_part(void **state) {
    game *save = game_new(state, VOID);
    fly(save, PACKED,
        "{'parts': [{'id': 'cabin', 'ref': 'capsule'}, {'id': 'ring', 'ref': 'decoupler', 'stage': "
        "2},"
        "{'id': 'motor', 'ref': 'engine-vacuum', 'stage': 1}], 'edges': ["
        "{'parent': 'cabin', 'parent_node': 'bottom', 'child': 'ring', 'child_node': 'top'},"
        "{'parent': 'ring', 'parent_node': 'bottom', 'child': 'motor', 'child_node': 'top'}]}",
        BECALMED);
    order_now(save, "{'type': 'stage'}");
    assert_json(game_list(save, "/vessels/v/parts"), "2/components/0", "{'active': true}");
    game_restart(save);
    order_now(save, "{'type': 'stage'}");
    assert_json(game_list(save, "/vessels/v/parts"), "", "[{'id': 'cabin'}]");
    game_refuses(save, 422, "/parts/0/stage", "POST", "/designs",
                 "{'parts': [{'ref': 'tank-small', 'stage': 1}]}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(boosters_are_dropped_when_they_are_spent),
        game_test(pipes_leave_the_core_full),
        game_test(designs_with_few_stages),
        game_test(a_flight_gives_what_the_figures_say),
        game_test(a_dropped_engine_stops_and_keeps_its_fuel),
        game_test(catalogue_parts_take_their_stage_from_the_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
