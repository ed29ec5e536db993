/* Ports that meet in physics. */
#include "tests/service/couplings.h"

#define UNDOCK "{'type': 'undock'}"

/* Their facing ports start 1.001 m apart. `members` are those of b's launch. */
static game *with_approach(void **state, const char *port_members, double speed,
                           const char *members) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", pod(save, 300, ""), ADRIFT, AT_REST, AT_REST);
    game_launch(save, "b", pod(save, 100, port_members), ADRIFT "%s", "[0.02, 0, 2.001]",
                EXACT(((vec3){0, 0, -speed})), members);
    game_observe(save, "['b']");
    return save;
}

static json_t *dockings(game *save) {
    return game_list(save, "/events?type=docked");
}

static void ports_capture_at_the_first_step_in_range(void **state) {
    game *save = with_approach(state, "", 0.25, "");
    game_advance(save, 2.8);
    assert_json(dockings(save), "", "[]");
    totals before = totals_of(save);
    game_advance(save, 2.82); /* The gap of 0.3 m is reached at 2.807 s. */
    assert_json(dockings(save), "", "[{'kept': 'a', 'absorbed': 'b'}]");
    before.moment = vec3_add_scaled(before.moment, 0.02, before.linear);
    assert_totals_kept(save, before);
    assert_json(game_state(save, "a"), "", "{'mass': 400, 'simulation': 'physical'}");
    assert_json(game_list(save, "/events?type=collision"), "", "[]");
}

static void a_long_range_captures_from_afar(void **state) {
    game *save = game_new(state, VOID);
    const char *far = ", 'capture_range': 20";
    game_launch(save, "a", pod(save, 300, far), ADRIFT, AT_REST, AT_REST);
    game_launch(save, "b", pod(save, 100, far), ADRIFT, "[0, 0, 61.001]", "[0, 0, -0.4]");
    game_observe(save, "['a']");
    game_advance(save, 200);
    assert_near(number_at(dockings(save), "0/time"), 100.02, 1e-9);
}

static void ports_that_do_not_suit_do_not_capture(void **state) {
    static const struct {
        const char *ports;
        double speed;
        const char *launch;
    } cases[] = {
        {"", 0.6, ""},
        {", 'capture_speed': 0.1", 0.25, ""},
        {", 'capture_range': 0.01", 0.25, ""},
        {", 'size': 2.5", 0.25, ""},
        {", 'active': false", 0.25, ""},
        {"", 0.25, ", 'rotation': [0.1, 0, 0, 0.995]"}, /* 11.5° */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        game *save = with_approach(state, cases[i].ports, cases[i].speed, cases[i].launch);
        game_advance(save, 0.9 / cases[i].speed); /* Well in range, and not yet touching. */
        assert_json(dockings(save), "", "[]");
    }
}

static void a_prediction_sees_the_docking_and_changes_nothing(void **state) {
    game *save = with_approach(state, "", 0.25, "");
    const char *before = game_export(save);
    json_t *kept = game_state_at(save, "a", 5);
    json_t *absorbed = game_state_at(save, "b", 5);
    assert_same_text(game_export(save), before);
    game_advance(save, 5);
    json_t *got = game_state(save, "a");
    assert_json(kept, "position", "%s", EXACT(vector_at(got, "position")));
    assert_json(absorbed, "position", "%s", EXACT(vector_at(got, "position")));
    assert_json(absorbed, "mass", "400");
}

static void kick(game *save, double speed, double time) {
    game_send(save, 201, "PUT", workspace_format(save->space, "/vessels/b/effects/at-%g", time),
              "{'type': 'velocity_override', 'value': [0, 0, %g], 'start': %g}", speed, time);
}

static game *with_parted_pods(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", pod(save, 300, ""), ADRIFT, AT_REST, AT_REST);
    game_launch(save, "b", pod(save, 100, ""), ADRIFT, "[0, 0, 2]", AT_REST);
    game_observe(save, "['a']");
    command(save, "b", "{'type': 'dock', 'target': 'a'}");
    command(save, "b", UNDOCK);
    return save;
}

/* The gap goes to 0.2 m, back to 0.1, out to 0.5, and in again past 0.3 at 10.23 s. */
static game *with_hesitant_pod(void **state) {
    game *save = with_parted_pods(state);
    kick(save, 0.1, 1);
    kick(save, -0.1, 3);
    kick(save, 0.1, 4);
    kick(save, -0.09, 8);
    return save;
}

static void parted_ports_capture_again_only_after_leaving_range(void **state) {
    game *save = with_hesitant_pod(state);
    game_advance(save, 20);
    assert_int_equal(count_at(dockings(save), ""), 2);
    assert_near(number_at(dockings(save), "1/time"), 10.24, 1e-9);
}

static void slices_and_restarts_change_no_bit(void **state) {
    game *whole = with_hesitant_pod(state);
    game *sliced = with_hesitant_pod(state);
    game_advance(whole, 12);
    for (int i = 1; i < 32; i++) {
        game_advance(sliced, 0.37 * i);
        if (i % 3 == 0) {
            assert_round_trip(sliced);
        }
        game_restart(sliced);
    }
    game_advance(sliced, 12);
    assert_same_text(game_export(sliced), game_export(whole));
}

static void ports_that_left_range_while_packed_capture_on_their_return(void **state) {
    game *save = with_parted_pods(state);
    game_observe(save, "[]");
    kick(save, 0.4, 1);
    kick(save, -0.4, 101);
    game_advance(save, 110);
    game_observe(save, "['a']");
    game_advance(save, 210);
    assert_int_equal(count_at(dockings(save), ""), 2);
}

static void ports_that_were_built_face_to_face_part_cleanly(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v",
                "{'parts': [{'id': 'a1', 'ref': 'docking-port'},"
                "{'id': 'a2', 'ref': 'docking-port', 'position': [2, 0, 0]},"
                "{'id': 'b1', 'ref': 'docking-port'},"
                "{'id': 'b2', 'ref': 'docking-port', 'position': [2, 0, 0.3]" UPSIDE_DOWN "}],"
                "'edges': [{'parent': 'a1', 'child': 'a2'}, {'parent': 'b1', 'child': 'b2'},"
                "{'id': 'seam', 'parent': 'a1', 'child': 'b1', 'parent_node': 'top',"
                "'child_node': 'top'}]}",
                ADRIFT, AT_REST, AT_REST);
    game_observe(save, "['v']");
    command(save, "v", "{'type': 'decouple', 'edge': 'seam'}");
    game_advance(save, 5);
    assert_json(dockings(save), "", "[]");
}

static double angle_of_elbow(game *save, const char *id) {
    json_t *islands = game_list(save, "/vessels/%s/islands", id);
    quat bend = quat_multiply(
        quat_inverse(rotation_at(islands, "0/rotation")),
        rotation_at(json_array_get(islands, json_array_size(islands) - 1), "rotation"));
    return 2 * acos(fabs(bend.w));
}

static void a_bent_vessel_docks_and_leaves_as_it_is(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", pod(save, 900, ""), ADRIFT, AT_REST, AT_REST);
    game_launch(save, "b", ferry(save, 100), ADRIFT, "[5, 0, -6]", AT_REST);
    game_observe(save, "['a']");
    command(save, "b", "{'type': 'set', 'edge': 'elbow', 'position': 0.7, 'speed': 0.5}");
    game_advance(save, 5);
    double bend = angle_of_elbow(save, "b");
    assert_near(bend, 0.7, 1e-3);
    command(save, "b", "{'type': 'dock', 'target': 'a'}");
    assert_near(angle_of_elbow(save, "a"), bend, 1e-12);
    game_advance(save, 5.02);
    assert_true(number_at(game_get(save, "/vessels/a/graph"), "edges/1/load/force") < 1);
    command(save, "b", UNDOCK);
    assert_near(angle_of_elbow(save, "b"), bend, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(ports_capture_at_the_first_step_in_range),
        game_test(a_long_range_captures_from_afar),
        game_test(ports_that_do_not_suit_do_not_capture),
        game_test(a_prediction_sees_the_docking_and_changes_nothing),
        game_test(parted_ports_capture_again_only_after_leaving_range),
        game_test(slices_and_restarts_change_no_bit),
        game_test(ports_that_left_range_while_packed_capture_on_their_return),
        game_test(ports_that_were_built_face_to_face_part_cleanly),
        game_test(a_bent_vessel_docks_and_leaves_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
