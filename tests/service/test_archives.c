/* Export and import, and what becomes of an archive that was edited by hand. */
#include "tests/support/game.h"

#define EYE "vessels/0/"
#define MATE "vessels/1/"

/* Two vessels awake in the Moon's sphere, between two steps, each with a past. */
static game *in_mid_flight(void **state) {
    game *save = game_new(state, AIRLESS);
    game_send(save, 201, "PUT", "/designs/ship", LOPSIDED);
    game_launch(save, "eye", "'ship'", FLYBY ", 'angular_velocity': [0.1, 0.2, 0.3]");
    json_t *path = game_get(save, "/vessels/eye/trajectory?to=1e5");
    double entry = ceil(number_at(path, "segments/1/start"));
    game_advance(save, entry);
    game_launch(save, "mate", PROBE, "'near': {'vessel': 'eye', 'offset': [0, 0, 500]}");
    game_send(save, 200, "PATCH", "", "{'observers': ['eye'], 'settings': {'sleep': false}}");
    game_advance(save, entry + 25.013);
    return save;
}

static game *edited_copy(void **state, game *save, const char *path, const char *value) {
    json_t *archive = game_get(save, "/export");
    tree_set(save->space, archive, path, "%s", value);
    game *copy = game_empty(state);
    game_import(copy, tree_text(save->space, archive));
    return copy;
}

static void a_copy_has_the_same_bytes_and_the_same_future(void **state) {
    game *save = in_mid_flight(state);
    game *copy = game_empty(state);
    assert_json(game_import(copy, game_export(save)), "",
                "{'vessels': 2, 'parts': 3, 'designs': 1}");
    assert_same_text(game_export(copy), game_export(save));
    game *both[] = {save, copy};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        game_send(both[i], 200, "POST", "/advance", "{'by': 100}");
        game_send(both[i], 201, "POST", "/designs", BRICK);
        game_send(both[i], 201, "POST", "/vessels", "{'design': 'ship', " CIRCLING "}", "1e5");
    }
    assert_same_text(game_export(copy), game_export(save));
}

static void a_save_is_replaced_only_when_that_is_asked_for(void **state) {
    game *save = in_mid_flight(state);
    game_refuses(save, 409, NULL, "POST", "/import", "{'save': " VOID "}");
    game_send(save, 201, "POST", "/import?replace=true", "{'save': " VOID "}");
    assert_json(game_get(save, "/export"), "", "{'vessels': [], 'designs': [], 'events': []}");
    assert_json(game_list(save, "/bodies"), "", "[{'name': 'Void'}]");
}

static void a_vessel_written_by_hand_needs_only_a_path_and_parts(void **state) {
    game *save = game_empty(state);
    game_send(
        save, 201, "POST", "/import",
        "{'save': " AIRLESS ", 'vessels': [{'vessel': {'id': 'v', 'start': 0, 'spin': {'time':"
        "0}, 'path': {'type': 'conic', 'body': 'planet', 'time': 0, 'position': [7e5, 0, 0]}},"
        "'parts': [{" CUBE "}]}]}");
    game_advance(save, 1000);
    assert_json(game_state(save, "v"), "",
                "{'mass': 1000, 'situation': 'destroyed', 'body': 'Planet'}");
}

static void totals_follow_edited_parts(void **state) {
    game *copy = edited_copy(state, in_mid_flight(state), EYE "parts/0/mass", "100");
    assert_json(game_state(copy, "eye"), "mass", "1000");
    assert_json(game_list(copy, "/vessels/eye/islands"), "", "[{'mass': 1000}]");
}

static void events_follow_an_edited_path(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, CIRCLING, "1e5");
    game *copy = edited_copy(state, save, "vessels/0/vessel/path/velocity", "[0, 100, 0]");
    game_advance(copy, 1000);
    assert_json(game_events(copy, "v", "impact"), "", "[{'body': 'Planet'}]");
}

static void bubbles_follow_edited_observers(void **state) {
    game *copy = edited_copy(state, in_mid_flight(state), "save/observers", "[]");
    assert_json(tree_column(copy->space, game_list(copy, "/states"), "simulation"), "",
                "['background', 'background']");
    copy = edited_copy(state, copy, "save/observers", "['mate']");
    assert_json(tree_column(copy->space, game_list(copy, "/states"), "simulation"), "",
                "['physical', 'physical']");
}

static const struct {
    const char *path, *value, *word;
} BAD_EDITS[] = {
    {"save/observers", "['ghost']", "ghost"},
    {"save/time", "1", "after the save"},
    {MATE "vessel/start", "1e9", "after the save"},
    {MATE "vessel/id", "'eye'", "another vessel"},
    {MATE "vessel/path/body", "'Mars'", "Mars"},
    {MATE "vessel/path", "null", "required"},
    {MATE "parts/0/mass", "-1", "mass"},
    {MATE "parts/0/ref", "'nonesuch'", "nonesuch"},
    {EYE "graph/edges", "[]", "no chain of edges"},
    {EYE "vessel/history/0/end", "1e9", "overlaps"},
    {"designs/0/edges/0/child", "'ghost'", "design ship"},
    {"events/1/seq", "1", "event 2"},
};

static void a_bad_edit_is_named_and_the_old_save_stays(void **state) {
    game *save = in_mid_flight(state);
    game *empty = game_empty(state);
    const char *before = game_export(save);
    for (size_t i = 0; i < COUNT_OF(BAD_EDITS); i++) {
        json_t *archive = workspace_parse(save->space, before);
        tree_set(save->space, archive, BAD_EDITS[i].path, "%s", BAD_EDITS[i].value);
        const char *text = tree_text(save->space, archive);
        json_t *problem = game_expect(HERE, save, 422, "POST", "/import?replace", text);
        assert_contains(text_at(problem, "detail"), BAD_EDITS[i].word);
        assert_same_text(game_export(save), before);
        game_expect(HERE, empty, 422, "POST", "/import", text);
        game_refuses_get(empty, 404, NULL, "/");
    }
}

static void an_archive_from_a_later_format_is_refused(void **state) {
    game *save = game_new(state, VOID);
    game_reply reply = game_request(save, "POST", "/import?replace",
                                    json_text(save->space, "{'save': {'format': 999}}"));
    assert_in_range(reply.head.status, 400, 499);
    assert_json(reply.json, "pointer", "'/save/format'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_copy_has_the_same_bytes_and_the_same_future),
        game_test(a_save_is_replaced_only_when_that_is_asked_for),
        game_test(a_vessel_written_by_hand_needs_only_a_path_and_parts),
        game_test(totals_follow_edited_parts),
        game_test(events_follow_an_edited_path),
        game_test(bubbles_follow_edited_observers),
        game_test(a_bad_edit_is_named_and_the_old_save_stays),
        game_test(an_archive_from_a_later_format_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
