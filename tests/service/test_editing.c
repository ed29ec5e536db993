/* Making, changing, advancing and deleting saves and vessels. */
#include <unistd.h>

#include "tests/support/database.h"
#include "tests/support/game.h"

static void a_new_save_has_the_stated_defaults(void **state) {
    game *save = game_new(state, "{}");
    assert_json(game_get(save, "/"), "",
                "{'time': 0, 'observers': [], 'settings': {'step': 0.02, 'sleep': true,"
                "'physics_range': {'load': 2500, 'unload': 3000},"
                "'rails_range': {'load': 20000, 'unload': 25000}}}");
    assert_json(game_get(save, "/bodies/mun/state"), "body", "'Kerbin'");
    game_refuses(save, 409, NULL, "POST", "/v1/saves", "{'id': '" GAME_ID "'}");
    game_refuses(save, 422, "/system", "POST", "/v1/saves", "{'id': 'other', 'system': 'kerbal'}");
    assert_json(game_list(save, "/v1/saves"), "", "[{'id': '" GAME_ID "'}]");
}

static void a_patch_merges_and_null_removes(void **state) {
    game *save =
        game_new(state, "{'system': 'void', 'name': 'One', 'meta': {'a': 1, 'b': {'c': 2}},"
                        "'settings': {'step': 0.5, 'sleep': false}}");
    game_send(save, 200, "PATCH", "",
              "{'name': null, 'meta': {'a': null, 'b': {'d': 3}},"
              "'settings': {'step': null, 'physics_range': {'load': 100}}}");
    game_restart(save);
    assert_json(game_get(save, "/"), "",
                "{'name': null, 'meta': {'a': null, 'b': {'c': 2, 'd': 3}}, 'settings': {'step':"
                "0.02, 'sleep': false, 'physics_range': {'load': 100, 'unload': 3000}}}");
    const char *before = game_export(save);
    game_send(save, 200, "PATCH", "", "%s", tree_text(save->space, game_get(save, "/")));
    assert_same_text(game_export(save), before);
}

static void a_patch_cannot_change_what_the_past_rests_on(void **state) {
    game *save = game_new(state, "{'system': 'void', 'resources': {'lead': {'mass_per_unit': 4}}}");
    game_launch(save, "v", PROBE, ADRIFT, "[0, 0, 0]", "[0, 0, 0]");
    game_refuses(save, 422, "/id", "PATCH", "", "{'id': 'other'}");
    game_refuses(save, 422, "/time", "PATCH", "", "{'time': 5}");
    game_refuses(save, 422, "/system", "PATCH", "", "{'system': 'sol'}");
    game_refuses(save, 409, "/resources/lead", "PATCH", "", "{'resources': {'lead': null}}");
    game_refuses(save, 422, "/observers/1", "PATCH", "", "{'observers': ['v', 'ghost']}");
    game_refuses(save, 422, "/observers/1", "PATCH", "", "{'observers': ['v', 'v']}");
    game_refuses(save, 422, "/settings/step", "PATCH", "",
                 "{'name': 'x', 'settings': {'step': 0}}");
    game_refuses(save, 422, "/id", "PATCH", "/vessels/v", "{'id': 'w'}");
}

static void users_text_stays_text(void **state) {
    const char *words = "'name': 'Ёлка 月 🚀 \\u0027); DROP TABLE vessels; -- %s\\n\\' <b>',"
                        "'meta': {'a/b': [1.5, true, {'': 'é'}]}";
    game *save = game_new(state, "{'system': 'void', %s}", words);
    game_launch(save, "v", PROBE, "%s, " ADRIFT, words, "[0, 0, 0]", "[0, 0, 0]");
    game_import(save, game_export(save));
    game_restart(save);
    assert_json(game_get(save, "/"), "", "{%s}", words);
    assert_json(game_get(save, "/vessels/v"), "", "{%s}", words);
}

static void an_override_in_flight_leaves_the_parts_moving_as_they_were(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", BRICK, ADRIFT ", 'angular_velocity': [0, 0, 2]", "[0, 0, 0]",
                "[1, 0, 0]");
    game_advance(save, M_PI); /* One turn. */
    json_t *got =
        tree_at(game_send(save, 200, "PATCH", "/vessels/v",
                          "{'mass_override': {'mass': 24, 'center_of_mass': [0.5, 0, 0]}}"),
                "state");
    assert_json(got, "mass", "24");
    assert_vec3_near(vector_at(got, "position"), (vec3){M_PI + 0.5, 0, 0}, 1e-12);
    assert_vec3_near(vector_at(got, "velocity"), (vec3){1, 1, 0}, 1e-12);
    assert_vec3_near(vector_at(got, "angular_momentum"), (vec3){0, 0, 2 * 5 * 2}, 1e-12);
    got = tree_at(game_send(save, 200, "PATCH", "/vessels/v", "{'mass_override': null}"), "state");
    assert_json(got, "mass", "12");
    assert_vec3_near(vector_at(got, "velocity"), (vec3){1, 0, 0}, 1e-12);
}

static void an_advance_takes_times_in_words_and_never_goes_back(void **state) {
    game *save = game_new(state, VOID);
    assert_json(game_send(save, 200, "POST", "/advance", "{'by': '1d 30m'}"), "",
                "{'from': 0, 'to': 88200, 'stopped_by': null, 'events': 0}");
    assert_json(game_send(save, 200, "POST", "/advance", "{'to': 'now+1kd'}"), "to", "109800");
    assert_json(game_advance(save, 109800), "", "{'from': 109800, 'to': 109800}");
    game_refuses(save, 422, "/to", "POST", "/advance", "{'to': 5}");
    game_refuses(save, 422, "/by", "POST", "/advance", "{'by': -1}");
    game_refuses(save, 422, "/by", "POST", "/advance", "{'by': 1e13}");
    game_refuses(save, 422, NULL, "POST", "/advance", "{'by': 1, 'to': 2e5}");
    game_refuses(save, 422, NULL, "POST", "/advance", "{}");
}

static void a_deleted_vessel_leaves_its_log_and_frees_its_id(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", LOPSIDED, FLYBY);
    game_advance(save, 1e5);
    game_delete(save, "/vessels/v");
    game_refuses_get(save, 404, NULL, "/vessels/v");
    game_refuses(save, 404, NULL, "DELETE", "/vessels/v", " ");
    assert_json(game_advance(save, 1e6), "events", "0");
    assert_json(tree_column(save->space, game_list(save, "/events"), "type"), "",
                "['launched', 'soi_change', 'soi_change', 'removed']");
    game_launch(save, "v", PROBE, CIRCLING, "1e5");
    assert_json(game_list(save, "/vessels/v/parts"), "", "[{'id': 'core'}]");
    game_refuses_get(save, 422, "/time", "/vessels/v/state?time=5e4");
}

static void a_deleted_save_leaves_no_file(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, ADRIFT, "[0, 0, 0]", "[0, 0, 0]");
    game_delete(save, "/");
    game_refuses_get(save, 404, NULL, "/");
    game_refuses(save, 404, NULL, "POST", "/advance", "{'by': 1}");
    assert_true(on_postgres() || rmdir(save->folder) == 0);
    game_send(save, 201, "POST", "/v1/saves", "{'id': '" GAME_ID "'}");
    assert_json(game_list(save, "/vessels"), "", "[]");
}

/* More than a host keeps open. */
static void many_saves_keep_their_own_times(void **state) {
    enum { COUNT = 60 };
    game *save = game_empty(state);
    for (int i = 0; i < 2 * COUNT; i++) {
        if (i < COUNT) {
            game_send(save, 201, "POST", "/v1/saves", "{'id': 's%d', 'system': 'void'}", i);
        }
        const char *path = workspace_format(save->space, "/v1/saves/s%d/advance", i % COUNT);
        assert_json(game_send(save, 200, "POST", path, "{'by': %d}", i % COUNT), "from", "%d",
                    i < COUNT ? 0 : i - COUNT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_new_save_has_the_stated_defaults),
        game_test(a_patch_merges_and_null_removes),
        game_test(a_patch_cannot_change_what_the_past_rests_on),
        game_test(users_text_stays_text),
        game_test(an_override_in_flight_leaves_the_parts_moving_as_they_were),
        game_test(an_advance_takes_times_in_words_and_never_goes_back),
        game_test(a_deleted_vessel_leaves_its_log_and_frees_its_id),
        game_test(a_deleted_save_leaves_no_file),
        game_test(many_saves_keep_their_own_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
