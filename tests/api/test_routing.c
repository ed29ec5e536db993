/* What the router does for every route: targets, queries and paging. */
#include <string.h>

#include "tests/support/game.h"

static game *with_a_fleet(void **state) {
    game *save = game_new(state, "{}");
    for (int i = 0; i < 7; i++) {
        const char *id = workspace_format(save->space, "v%d", 3 * i % 7);
        game_send(save, 201, "POST", "/v1/saves", "{'system': 'void'}");
        game_send(save, 201, "POST", "/designs", LOPSIDED);
        game_launch(save, id,
                    "{'parts': [{'id': 'a', " CUBE "}, {'id': 'b', " CUBE "}, {'id': 'c', " CUBE
                    "}],"
                    "'edges': [{'parent': 'a', 'child': 'b', 'joint': {'type': 'ball'}},"
                    "{'parent': 'b', 'child': 'c', 'joint': {'type': 'ball'}}]}",
                    "'orbit': {'body': 'Mun', 'altitude': %de4}", i + 1);
    }
    return save;
}

static void every_list_is_the_same_in_pages_of_any_size(void **state) {
    static const char *const lists[] = {"/v1/saves", "/designs",          "/parts",
                                        "/vessels",  "/states",           "/bodies",
                                        "/events",   "/vessels/v0/parts", "/vessels/v0/islands"};
    game *save = with_a_fleet(state);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        json_t *whole = game_get(save, "%s", lists[i]);
        size_t count = count_at(whole, "items");
        assert_true(count >= 3);
        assert_true(json_is_null(tree_at(whole, "next")));
        assert_json(game_get(save, "%s?limit=%zu", lists[i], count), "next", "null");
        for (size_t limit = 1; limit < 3; limit++) {
            assert_int_equal(count_at(game_get(save, "%s?limit=%zu", lists[i], limit), "items"),
                             limit);
            assert_true(json_equal(game_list(save, "%s?limit=%zu", lists[i], limit),
                                   tree_at(whole, "items")));
        }
        game_refuses_get(save, 422, "/limit", "%s?limit=0", lists[i]);
        game_refuses_get(save, 422, "/limit", "%s?limit=10001", lists[i]);
    }
    game_refuses_get(save, 422, "/cursor", "/events?cursor=abc");
}

static void a_cursor_outlives_changes_to_the_list(void **state) {
    game *save = with_a_fleet(state);
    const char *cursor = text_at(game_get(save, "/vessels?limit=3"), "next");
    game_delete(save, "/vessels/v0");
    game_delete(save, "/vessels/v2");
    json_t *rest = tree_at(game_get(save, "/vessels?cursor=%s", cursor), "items");
    assert_json(tree_column(save->space, rest, "id"), "", "['v3', 'v4', 'v5', 'v6']");
}

static void events_are_filtered_by_place_vessel_and_type(void **state) {
    game *save = with_a_fleet(state);
    game_delete(save, "/vessels/v3");
    assert_json(game_list(save, "/events?after=6&limit=1"), "", "[{'seq': 7}, {'seq': 8}]");
    assert_json(game_list(save, "/events?vessel=v3&limit=1"), "", "[{'seq': 2}, {'seq': 8}]");
    assert_json(game_list(save, "/events?type=REMOVED"), "", "[{'vessel': 'v3'}]");
    assert_contains(game_refuses_get(save, 422, "/type", "/events?type=impcat"), "impact");
}

static void bad_targets_are_told_apart(void **state) {
    game *save = game_new(state, VOID);
    assert_contains(game_refuses_get(save, 404, NULL, "/vesels"), "no route");
    assert_contains(game_refuses_get(save, 404, NULL, "/v1/saves/absent/vessels"), "absent");
    assert_contains(game_refuses_get(save, 422, "/limt", "/vessels?limt=1"), "limit");
    game_refuses_get(save, 422, "/limit", "/vessels?limit=1&limit=2");
    game_refuses_get(save, 422, "/limit", "/vessels?limit=1.5");
    game_refuses_get(save, 422, "/x", "/export?x=1");
    game_refuses_get(save, 400, NULL, "/vessels/a%%2");
    game_refuses_get(save, 400, NULL, "/vessels/a%%00b");
    game_refuses_get(save, 400, NULL, "/vessels/%%ff");
    assert_json(game_get(save, "/v1/saves/%%67ame"), "id", "'" GAME_ID "'");
}

static void an_id_cannot_name_a_file_outside_the_folder(void **state) {
    game *save = game_new(state, VOID);
    game *other = game_new(state, VOID);
    const char *path = workspace_format(save->space, "/v1/saves/..%%2F%s%%2F" GAME_ID,
                                        strrchr(other->folder, '/') + 1);
    game_refuses_get(save, 404, NULL, "%s", path);
    game_refuses(save, 404, NULL, "DELETE", path, " ");
    assert_json(game_get(other, "/"), "time", "0");
}

static void a_body_that_is_no_record_is_refused(void **state) {
    game *save = game_new(state, VOID);
    char deep[2 * 100 + 1] = "";
    memset(deep, '[', 100);
    memset(deep + 100, ']', 100);
    game_refuses(save, 400, NULL, "POST", "/advance", " ");
    game_refuses(save, 400, NULL, "POST", "/advance", "{'by': 1} and more");
    game_refuses(save, 422, NULL, "POST", "/advance", "[1]");
    game_refuses(save, 422, "/1", "POST", "/vessels", "[{'design': " PROBE ", " ADRIFT "}, 7]",
                 "[0, 0, 0]", "[0, 0, 0]");
    game_reply reply =
        game_request(save, "PATCH", "", json_text(save->space, "{'meta': {'a': %s}}", deep));
    assert_in_range(reply.head.status, 400, 422);
    assert_contains(reply.text, "64");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(every_list_is_the_same_in_pages_of_any_size),
        game_test(a_cursor_outlives_changes_to_the_list),
        game_test(events_are_filtered_by_place_vessel_and_type),
        game_test(bad_targets_are_told_apart),
        game_test(an_id_cannot_name_a_file_outside_the_folder),
        game_test(a_body_that_is_no_record_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
