/* No request may change more than it should, cost too much, or leave a save that cannot be read
 * back. */
#include "tests/support/game.h"

/* Gives `text` that many times over, with `joint` between. */
static const char *repeated(game *save, const char *text, const char *joint, int count) {
    buffer all = {0};
    for (int i = 0; i < count; i++) {
        buffer_append_format(&all, "%s%s", i ? joint : "", text);
    }
    const char *kept = workspace_format(save->space, "%s", buffer_text(&all));
    buffer_release(&all);
    return kept;
}

/* The vessel comes within range at 1.005 s, and must not be loaded before the step at 1.02 s. */
static void renaming_a_save_between_steps_changes_nothing_else(void **state) {
    game *saves[2];
    for (int early = 0; early < 2; early++) {
        game *save = saves[early] = game_new(state, VOID);
        game_launch(save, "eye", PROBE, ADRIFT, "[0, 0, 0]", "[0, 0, 0]");
        game_launch(save, "v", PROBE, ADRIFT, "[2600.5, 0, 0]", "[-100, 0, 0]");
        game_observe(save, "['eye']");
        game_advance(save, early ? 1.01 : 2);
        game_send(save, 200, "PATCH", "", "{'name': 'Renamed'}");
        game_advance(save, 3);
        assert_json(game_events(save, "v", "simulation_change"), "1",
                    "{'to': 'physical', 'time': 1.02}");
    }
    assert_same_text(game_export(saves[1]), game_export(saves[0]));
}

static void check_round_trip(void **state, game *save) {
    game *copy = game_empty(state);
    const char *archive = game_export(save);
    game_import(copy, archive);
    assert_same_text(game_export(copy), archive);
}

/* A component's meta is the one that lies deepest in an archive. */
static const char *launch_with_meta(game *save, int depth) {
    return workspace_format(save->space,
                            "{'design': {'parts': [{" CUBE
                            ", 'components': [{'type': 'control', 'meta': %s1%s}]}]}, " ADRIFT "}",
                            repeated(save, "{'a':", "", depth), repeated(save, "}", "", depth),
                            "[0, 0, 0]", "[0, 0, 0]");
}

static void meta_is_at_most_32_deep(void **state) {
    game *save = game_new(state, VOID);
    assert_contains(game_refuses(save, 422, "/design/parts/0/components/0/meta", "POST", "/vessels",
                                 "%s", launch_with_meta(save, 33)),
                    "32");
    game_send(save, 201, "POST", "/vessels", "%s", launch_with_meta(save, 32));
    check_round_trip(state, save);
}

static void a_meta_of_many_tiny_objects_is_exported_and_imported(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, ADRIFT ", 'meta': {'dust': [%s]}", "[0, 0, 0]", "[0, 0, 0]",
                repeated(save, "{}", ",", 100000));
    assert_int_equal(count_at(game_get(save, "/export"), "vessels/0/vessel/meta/dust"), 100000);
    check_round_trip(state, save);
}

/* Gives a chain of parts from the catalogue. */
static const char *chain_of(game *save, const char *ref, int count) {
    buffer text = {0};
    buffer_append_text(&text, "{'parts': [");
    for (int i = 0; i < count; i++) {
        buffer_append_format(&text, "%s{'id': 'p%d', 'ref': '%s', 'position': [0, 0, %d]}",
                             i ? "," : "", i, ref, i);
    }
    buffer_append_text(&text, "], 'edges': [");
    for (int i = 1; i < count; i++) {
        buffer_append_format(&text, "%s{'parent': 'p%d', 'child': 'p%d'}", i > 1 ? "," : "", i - 1,
                             i);
    }
    const char *design = workspace_format(save->space, "%s]}", buffer_text(&text));
    buffer_release(&text);
    return design;
}

static void a_batch_is_at_most_500000_parts(void **state) {
    game *save = game_new(state, VOID);
    game_send(save, 201, "PUT", "/parts/cube", "{" CUBE "}");
    game_send(save, 201, "PUT", "/designs/long", "%s", chain_of(save, "cube", 1000));
    const char *launch =
        workspace_format(save->space, "{'design': 'long', " ADRIFT "}", "[0, 0, 0]", "[0, 0, 0]");
    assert_contains(game_refuses(save, 422, "/500", "POST", "/vessels", "[%s]",
                                 repeated(save, launch, ",", 501)),
                    "500000 parts");
}

/* Gives two pyramids, base to base, with twice as many triangles as sides. */
static const char *spindle(game *save, int sides) {
    buffer text = {0};
    buffer_append_text(&text, "{'type': 'mesh', 'vertices': [[0, 0, 1], [0, 0, -1]");
    for (int i = 0; i < sides; i++) {
        buffer_append_format(&text, ",[%.9f, %.9f, 0]", cos(TAU * i / sides), sin(TAU * i / sides));
    }
    buffer_append_text(&text, "], 'triangles': [");
    for (int i = 0; i < sides; i++) {
        int next = 2 + (i + 1) % sides;
        buffer_append_format(&text, "%s[0, %d, %d], [1, %d, %d]", i ? "," : "", 2 + i, next, next,
                             2 + i);
    }
    const char *shape = workspace_format(save->space, "%s]}", buffer_text(&text));
    buffer_release(&text);
    return shape;
}

static void a_page_of_parts_ends_at_100000_triangles(void **state) {
    game *save = game_new(state, VOID);
    game_send(save, 201, "PUT", "/parts/spindle", "{'shape': %s}", spindle(save, 5000));
    game_launch(save, "v", chain_of(save, "spindle", 12), ADRIFT, "[0, 0, 0]", "[0, 0, 0]");
    json_t *first = game_get(save, "/vessels/v/parts");
    assert_int_equal(count_at(first, "items"), 10);
    assert_json(game_get(save, "/vessels/v/parts?cursor=%s", text_at(first, "next")), "",
                "{'items': [{'id': 'p10'}, {'id': 'p11'}], 'next': null}");
}

static void a_reused_id_has_no_past(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, ADRIFT, "[0, 0, 0]", "[1, 0, 0]");
    game_advance(save, 10);
    game_observe(save, "['v']");
    game_send(save, 201, "PUT", "/vessels/v/effects/e", "{'type': 'force', 'value': [1, 0, 0]}");
    game_delete(save, "/vessels/v");
    game_launch(save, "v", PROBE, ADRIFT, "[0, 5, 0]", "[0, 0, 0]");
    game_advance(save, 20);
    game_refuses_get(save, 422, "/time", "/vessels/v/state?time=5");
    assert_json(game_state_at(save, "v", 15), "",
                "{'position': [0, 5, 0], 'simulation': 'background'}");
    assert_json(game_get(save, "/vessels/v/trajectory?from=10&to=20"), "",
                "{'events': [{'type': 'launched', 'time': 10}], 'segments': [{'start': 10}]}");
    assert_json(game_list(save, "/vessels/v/effects"), "", "[]");
    check_round_trip(state, save);
}

static void an_override_cannot_put_the_centre_underground(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, CIRCLING, "1e5");
    game_refuses(save, 422, "/mass_override/center_of_mass", "PATCH", "/vessels/v",
                 "{'mass_override': {'center_of_mass': [-2e5, 0, 0]}}");
    game_send(save, 200, "PATCH", "/vessels/v",
              "{'mass_override': {'center_of_mass': [-5e4, 0, 0]}}");
    assert_near(number_at(game_state(save, "v"), "surface/altitude"), 5e4, 1e-6);
}

static void nor_that_of_a_vessel_on_the_ground(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE,
                "'surface': {'body': 'Planet', 'latitude_deg': 0, 'longitude_deg': 0}");
    game_refuses(save, 422, "/mass_override/center_of_mass", "PATCH", "/vessels/v",
                 "{'mass_override': {'center_of_mass': [0, 0, -5e5]}}");
    game_send(save, 200, "PATCH", "/vessels/v",
              "{'mass_override': {'center_of_mass': [0, 0, -0.25]}}");
    assert_near(number_at(game_state(save, "v"), "surface/altitude"), 0.25, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(renaming_a_save_between_steps_changes_nothing_else),
        game_test(meta_is_at_most_32_deep),
        game_test(a_meta_of_many_tiny_objects_is_exported_and_imported),
        game_test(a_batch_is_at_most_500000_parts),
        game_test(a_page_of_parts_ends_at_100000_triangles),
        game_test(a_reused_id_has_no_past),
        game_test(an_override_cannot_put_the_centre_underground),
        game_test(nor_that_of_a_vessel_on_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
