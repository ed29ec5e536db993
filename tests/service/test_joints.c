/* Joints, loads and breaking, as a client sees them. */
#include <stdio.h>

#include "tests/service/machines.h"

#define PUSH_BASE "{'type': 'force', 'value': [0, 0, %g], 'part': 'base' %s}"
#define SPRING                                                                                     \
    ", 'joint': {'type': 'flexible', 'stiffness': 750, 'angular_stiffness': 1e4,"                  \
    "'damping_ratio': %g}"

/* [kg] Of the dumbbell's two ends. */
static const double REDUCED_MASS = 75;

static game *with_dumbbell(void **state, const char *edge_members, const char *spin) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", dumbbell(save, edge_members), ADRIFT ", 'angular_velocity': %s", AT_REST,
                AT_REST, spin);
    game_observe(save, "['v']");
    return save;
}

static game *with_spring(void **state, double damping_ratio) {
    char members[256];
    snprintf(members, sizeof members, SPRING, damping_ratio);
    return with_dumbbell(state, members, AT_REST);
}

static double stretch_of(game *save) {
    json_t *islands = island_list(save, "v");
    return vec3_distance(vector_at(islands, "0/position"), vector_at(islands, "1/position")) - 2;
}

static void a_struck_spring_rings_at_its_own_frequency(void **state) {
    game *save = with_spring(state, 0);
    put_effect(save, "v", "kick", "{'type': 'impulse', 'value': [0, 0, 10], 'part': 'tip'}");
    assert_vec3_near(vector_at(island_list(save, "v"), "1/velocity"), (vec3){0, 0, 0.1}, 1e-12);
    double frequency = sqrt(750 / REDUCED_MASS), amplitude = 0.1 / frequency;
    for (int second = 1; second <= 10; second++) {
        game_advance(save, second);
        /* The phase is off by (ωh)²/12 of itself, which is 0.01 rad by the end. */
        assert_near(stretch_of(save), amplitude * sin(frequency * second), 0.015 * amplitude);
    }
    assert_vec3_near(vector_at(game_state(save, "v"), "velocity"), (vec3){0, 0, 10.0 / 400}, 1e-15);
}

static void a_steady_push_squeezes_a_spring_by_the_load_beyond_it(void **state) {
    game *save = with_spring(state, 1);
    put_effect(save, "v", "push", PUSH_BASE, 400.0, "");
    game_advance(save, 10); /* What is left of the start is e⁻³⁰. */
    assert_near(number_at(graph_edges(save, "v"), "0/load/force"), 100, 1e-6);
    assert_near(stretch_of(save), -100.0 / 750, 1e-8);
    game_advance(save, 10.013);
    put_effect(save, "v", "other", "{'type': 'force', 'value': [0, 0, 5]}");
    game_advance(save, 10.2);
    assert_near(stretch_of(save), -100.0 / 750, 1e-8);
}

static void a_motor_turns_both_ends_and_stops_at_a_limit(void **state) {
    game *save = with_dumbbell(state,
                               ", 'joint': {'type': 'hinge', 'limits': {'lower': -1, 'upper': 2},"
                               "'motor': {'speed': 0.5, 'max_effort': 1e4}}",
                               AT_REST);
    game_advance(save, 2);
    /* The ends' moments are as their masses, and their momenta cancel. */
    assert_vec3_near(vector_at(island_list(save, "v"), "0/angular_velocity"), (vec3){0, 0, -0.125},
                     1e-4);
    assert_near(number_at(graph_edges(save, "v"), "0/travel"), 1, 1e-4);
    game_advance(save, 6);
    assert_near(number_at(graph_edges(save, "v"), "0/travel"), 2, 1e-6);
    command(save, "v", "{'type': 'set', 'edge': 'link', 'position': -0.5, 'speed': 1}");
    game_advance(save, 100);
    assert_near(number_at(graph_edges(save, "v"), "0/travel"), -0.5, 1e-6);
    assert_vec3_near(vector_at(game_state(save, "v"), "angular_momentum"), (vec3){0, 0, 0}, 1e-10);
}

static void a_spinning_slider_runs_out_to_its_stop(void **state) {
    game *save = with_dumbbell(
        state, ", 'joint': {'type': 'slider', 'limits': {'lower': 0, 'upper': 1}}", "[1, 0, 0]");
    game_advance(save, 20);
    double own = 400.0 / 6, spin = (own + REDUCED_MASS * 4) / (own + REDUCED_MASS * 9);
    assert_near(stretch_of(save), 1, 1e-6);
    /* The step's error is of the order of (ωh)². */
    assert_near(number_at(graph_edges(save, "v"), "0/load/force"), REDUCED_MASS * 3 * spin * spin,
                0.05);
}

static void packing_keeps_the_posture_and_both_momenta(void **state) {
    game *save = with_dumbbell(state, ", 'joint': {'type': 'ball'}", "[0.3, 0.1, 0.2]");
    put_effect(save, "v", "kick", "{'type': 'angular_impulse', 'value': [4, 1, 0], 'part': 'tip'}");
    game_advance(save, 3.007);
    totals before = totals_of(save);
    game_observe(save, "[]");
    assert_totals_kept(save, before);
    double bent = stretch_of(save);
    assert_true(bent < -0.01);
    assert_round_trip(save);
    game_advance(save, 1000);
    assert_near(stretch_of(save), bent, 1e-9);
    before = totals_of(save);
    game_observe(save, "['v']");
    assert_totals_kept(save, before);
    assert_near(stretch_of(save), bent, 1e-9);
    json_t *islands = island_list(save, "v");
    assert_vec3_near(vector_at(islands, "0/angular_velocity"),
                     vector_at(islands, "1/angular_velocity"), 1e-12);
}

static const char *const BREAKABLE[] = {
    ", 'break_force': 100",
    ", 'break_force': 100, 'joint': {'type': 'ball'}",
};

/* The tip takes a quarter of what the base is given. */
static void an_edge_breaks_just_past_its_limit(void **state) {
    for (size_t i = 0; i < 2 * COUNT_OF(BREAKABLE); i++) {
        game *save = with_dumbbell(state, BREAKABLE[i / 2], AT_REST);
        double force = i % 2 ? 401 : 399;
        put_effect(save, "v", "push", PUSH_BASE, force, "");
        game_advance(save, 1);
        assert_json(story_of(save, "v"), "", i % 2 ? "['joint_broken', 'separated']" : "[]");
        assert_near(totals_of(save).linear.z, force, 1e-9);
    }
}

static void a_twist_breaks_an_edge_by_its_torque(void **state) {
    game *save = with_dumbbell(state, ", 'break_torque': 10, 'break_force': 1e9", AT_REST);
    put_effect(save, "v", "twist", "{'type': 'torque', 'value': [0, 0, 39], 'part': 'base'}");
    game_advance(save, 1);
    assert_near(number_at(graph_edges(save, "v"), "0/load/torque"), 39.0 / 4, 1e-9);
    put_effect(save, "v", "more", "{'type': 'torque', 'value': [0, 0, 2], 'part': 'base'}");
    game_advance(save, 2);
    assert_json(game_events(save, "v", "joint_broken"), "", "[{'edge': 'link', 'time': 1.02}]");
}

/* Each gives the base 4 N·s in the step that ends at 0.1 s, and nothing in any other. */
static void an_edge_bears_the_mean_of_what_acts_in_a_step(void **state) {
    static const char *const brief[] = {
        "'type': 'force', 'value': [0, 0, 200], 'start': 0.08, 'end': 0.1",
        "'type': 'force', 'value': [0, 0, 800], 'start': 0.09, 'end': 0.095",
        "'type': 'force', 'value': [0, 0, 200], 'start': 0.08, 'once': true",
        "'type': 'impulse', 'value': [0, 0, 4], 'start': 0.085",
        "'type': 'impulse', 'value': [0, 0, 4], 'start': 0.083, 'end': 0.097",
    };
    for (size_t i = 0; i < COUNT_OF(brief) * COUNT_OF(BREAKABLE); i++) {
        game *save = with_dumbbell(state, BREAKABLE[i % 2], AT_REST);
        put_effect(save, "v", "e", "{'part': 'base', %s}", brief[i / 2]);
        game_advance(save, 0.08);
        assert_near(number_at(graph_edges(save, "v"), "0/load/force"), 0, 1e-9);
        game_advance(save, 0.098);
        assert_round_trip(save);
        game_advance(save, 0.1);
        assert_near(number_at(graph_edges(save, "v"), "0/load/force"), 4 / 0.02 / 4, 1e-3);
    }
}

static void a_broken_strut_leaves_one_vessel_with_two_islands(void **state) {
    game *save = with_dumbbell(
        state, ", 'break_force': 50}, {'parent': 'base', 'child': 'tip', 'joint': {'type': 'ball'}",
        AT_REST);
    put_effect(save, "v", "push", PUSH_BASE, 400.0, "");
    game_advance(save, 1);
    assert_json(story_of(save, "v"), "", "['joint_broken', 'island_split']");
    assert_json(island_list(save, "v"), "", "[{'mass': 300}, {'mass': 100}]");
    assert_near(number_at(graph_edges(save, "v"), "0/load/force"), 100, 1e-3);
}

/* Every part is hinged to every other. */
static void a_design_too_tangled_to_solve_is_refused(void **state) {
    enum { PARTS = 250 };
    game *save = game_new(state, VOID);
    json_t *design = workspace_parse(save->space, "{\"parts\": [], \"edges\": []}");
    for (int i = 0; i < PARTS; i++) {
        const char *id = workspace_format(save->space, "p%d", i);
        json_array_append_new(
            tree_at(design, "parts"),
            json_pack("{ss ss s[iii]}", "id", id, "ref", "probe-core", "position", i, 0, 0));
        for (int j = 0; j < i; j++) {
            json_array_append_new(tree_at(design, "edges"),
                                  json_pack("{ss ss s{ss}}", "parent", id, "child",
                                            workspace_format(save->space, "p%d", j), "joint",
                                            "type", "hinge"));
        }
    }
    assert_contains(
        game_refuses(save, 422, "/edges", "POST", "/designs", "%s", tree_text(save->space, design)),
        "loops");
    game_launch(save, "v", PROBE, ADRIFT, AT_REST, AT_REST);
    json_t *archive = game_get(save, "/export");
    json_object_set(tree_at(archive, "vessels/0"), "parts", tree_at(design, "parts"));
    json_object_set(tree_at(archive, "vessels/0/graph"), "edges", tree_at(design, "edges"));
    game_reply refusal =
        game_request(save, "POST", "/import?replace", tree_text(save->space, archive));
    assert_int_equal(refusal.head.status, 422);
    assert_contains(refusal.text, "loops");
}

static void a_vessel_that_cannot_be_solved_is_stopped_and_the_rest_go_on(void **state) {
    game *save = with_dumbbell(state, ", 'joint': {'type': 'hinge'}", AT_REST);
    game_launch(save, "other", PROBE, ADRIFT, "[100, 0, 0]", "[1, 0, 0]");
    put_effect(save, "v", "a",
               "{'type': 'torque', 'value': [0, 0, 1e30], 'part': 'tip', 'start': 1}");
    put_effect(save, "v", "b",
               "{'type': 'torque', 'value': [0, 0, -1e30], 'part': 'base', 'start': 1}");
    game_advance(save, 10);
    assert_json(game_events(save, "v", "stopped"), "", "[{'time': 1.02, 'to': 'custom'}]");
    assert_json(game_state(save, "v"), "", "{'position': [0, 0, 0], 'velocity': [0, 0, 0]}");
    assert_near(stretch_of(save), 0, 1e-12);
    assert_vec3_near(vector_at(game_state(save, "other"), "position"), (vec3){110, 0, 0}, 1e-12);
    assert_round_trip(save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_struck_spring_rings_at_its_own_frequency),
        game_test(a_steady_push_squeezes_a_spring_by_the_load_beyond_it),
        game_test(a_motor_turns_both_ends_and_stops_at_a_limit),
        game_test(a_spinning_slider_runs_out_to_its_stop),
        game_test(packing_keeps_the_posture_and_both_momenta),
        game_test(an_edge_breaks_just_past_its_limit),
        game_test(a_twist_breaks_an_edge_by_its_torque),
        game_test(an_edge_bears_the_mean_of_what_acts_in_a_step),
        game_test(a_broken_strut_leaves_one_vessel_with_two_islands),
        game_test(a_design_too_tangled_to_solve_is_refused),
        game_test(a_vessel_that_cannot_be_solved_is_stopped_and_the_rest_go_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
