/* A field's model must name a body of its save, by whichever route it arrives. */
#include "tests/support/game.h"

#define FIELDS(body)                                                                               \
    "{'gravity': {'models': [{'type': 'point', 'strength': -1, 'body': '" body "'}]}}"
#define POINTER "/fields/gravity/models/0/body"

static void a_new_save_is_refused(void **state) {
    game *save = game_empty(state);
    assert_contains(
        game_refuses(save, 422, POINTER, "POST", "/v1/saves", "{'fields': " FIELDS("Munn") "}"),
        "Mun");
    assert_json(game_list(save, "/v1/saves"), "", "[]");
}

static void a_patch_is_refused(void **state) {
    game *save = game_new(state, AIRLESS);
    game_refuses(save, 422, POINTER, "PATCH", "", "{'fields': " FIELDS("Mun") "}");
    game_send(save, 200, "PATCH", "", "{'fields': " FIELDS("moon") "}");
}

static void an_import_is_refused(void **state) {
    game *save = game_new(state, "{'fields': " FIELDS("Moon") ", 'system': " PLANET_AND_MOON "}");
    game_launch(save, "v", PROBE, CIRCLING ", 'gravity': 'full'", "1e5");
    static const char *const places[][2] = {
        {"save/fields/gravity/models/0/body", "/save" POINTER},
        {"vessels/0/vessel/dynamics/gravity_models/0/body", "/dynamics/gravity_models/0/body"}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        json_t *archive = game_get(save, "/export");
        tree_set(save->space, archive, places[i][0], "'Mun'");
        game_expect_problem(HERE, save, 422, places[i][1], "POST", "/import?replace",
                            tree_text(save->space, archive));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_new_save_is_refused),
        game_test(a_patch_is_refused),
        game_test(an_import_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
