/* Funds, contracts, crew, alarms and manoeuvre nodes, from a save whose time is 1000 s. */
#include "tests/storage/ksp/game.h"
#include "tests/support/random.h"

static json_t *with_id(const json_t *archive, const char *list, const char *id) {
    return item_with(tree_at(archive, list), "id", id);
}

static json_t *import_flown(workspace *space, const char *text) {
    return import_text(space, text, (ksp_options){.gamedata = GAME_DATA, .fly_nodes = true});
}

static void reads_funds_and_active_contracts(void **state) {
    json_t *archive = import_game(*state, NULL);
    assert_true(number_at(archive, "career/funds") == 25000.5);
    assert_true(number_at(archive, "career/reputation") == -12.5);
    assert_true(number_at(archive, "career/science") == 80.25);
    assert_int_equal(count_at(archive, "contracts"), 3);
    assert_string_equal(text_at(with_id(archive, "contracts", "survey"), "name"), "SurveyContract");
    assert_true(number_at(with_id(archive, "contracts", "survey"), "deadline") == 9200);
    assert_string_equal(text_at(with_id(archive, "contracts", "explore"), "name"),
                        "Explore the Mun");
    assert_null(json_object_get(with_id(archive, "contracts", "explore"), "deadline"));
    assert_null(json_object_get(with_id(archive, "contracts", "late"), "deadline"));

    archive = import_edited(*state, "funds = 25000.5", "funds = NaN");
    assert_false(json_is_number(tree_at(archive, "career/funds")));
    assert_string_equal(text_at(finding_in(archive, "unusable_entry"), "items/0/name"), "Funding");
}

static void reads_the_roster(void **state) {
    json_t *archive = import_game(*state, NULL);
    json_t *ada = with_id(archive, "crew", "Ada_Kerman");
    assert_int_equal(count_at(archive, "crew"), 4);
    assert_string_equal(text_at(ada, "vessel"), "heron");
    assert_string_equal(text_at(ada, "part"), "p0");
    assert_string_equal(text_at(ada, "role"), "Pilot");
    assert_true(json_is_object(tree_at(ada, "supplies")));
    assert_int_equal(json_object_size(tree_at(ada, "supplies")), 0);
    assert_string_equal(text_at(with_id(archive, "crew", "Bo_Kerman"), "vessel"), "hulk");
    assert_string_equal(text_at(with_id(archive, "crew", "Cy_Kerman"), "status"), "available");
    assert_string_equal(text_at(with_id(archive, "crew", "Di_Kerman"), "status"), "lost");
}

static void an_old_seat_holds_an_index(void **state) {
    workspace_write("old.sfs", edited(*state, GAME_SAVE, "crew = Ada Kerman", "crew = 0"));
    json_t *archive =
        import_text(*state, edited(*state, "old.sfs", "KERBAL", "CREW"), (ksp_options){0});
    assert_string_equal(text_at(with_id(archive, "crew", "Ada_Kerman"), "vessel"), "heron");
}

static void only_crewless_debris_and_asteroids_are_expendable(void **state) {
    json_t *archive = import_game(*state, NULL);
    assert_false(is_true_at(archive, "vessels/1/vessel/expendable"));
    assert_true(is_true_at(archive, "vessels/2/vessel/expendable"));
    assert_true(number_at(archive, "vessels/2/vessel/expires") == 6500);
    assert_false(is_true_at(archive, "vessels/3/vessel/expendable"));
    archive = import_edited(*state, "crew = Bo Kerman", "");
    assert_true(is_true_at(archive, "vessels/3/vessel/expendable"));
    assert_null(
        tree_at(import_edited(*state, "state = 1", "state = 29"), "vessels/2/vessel/expires"));
}

static void alarms_and_nodes_to_come_are_alarms(void **state) {
    json_t *archive = import_game(*state, GAME_DATA);
    json_t *relay = with_id(archive, "alarms", "ksp-0");
    json_t *node = with_id(archive, "alarms", "heron-node-1");
    assert_int_equal(count_at(archive, "alarms"), 4);
    assert_string_equal(text_at(relay, "name"), "Check the relay");
    assert_string_equal(text_at(relay, "vessel"), "heron");
    assert_true(number_at(relay, "time") == 4000 && number_at(node, "time") == 2000);
    assert_null(json_object_get(with_id(archive, "alarms", "ksp-1"), "vessel"));
    assert_string_equal(text_at(node, "type"), "maneuver");
    assert_null(tree_at(archive, "vessels/0/vessel/plan/0"));
}

static void nodes_are_flown_where_there_is_an_engine(void **state) {
    json_t *archive = import_flown(*state, workspace_read(*state, GAME_SAVE));
    json_t *burn = tree_at(archive, "vessels/0/vessel/plan/0");
    assert_int_equal(count_at(archive, "vessels/0/vessel/plan"), 1);
    assert_string_equal(text_at(burn, "id"), "node-1");
    assert_true(number_at(burn, "at") == 2000);
    assert_vec3_near(vector_at(burn, "delta_v"), (vec3){30, 20, 10}, 0);
    assert_null(with_id(archive, "alarms", "heron-node-1"));
    assert_non_null(with_id(archive, "alarms", "pair-node-0"));
    assert_contains(text_at(finding_in(archive, "unflown_node"), "items/0/name"),
                    "Pair (it has no rated engine");

    archive = import_flown(*state, edited(*state, GAME_SAVE, "10,20,30", "NaN,0,0"));
    assert_non_null(with_id(archive, "alarms", "heron-node-1"));
}

/* One value in four is made odd, in turn. The save is then refused at a line, or gives a sound
 * archive. */
static void odd_values_are_refused_or_mended(void **state) {
    static const char *const odd[] = {"", "NaN", "-1", "0", "1", "1e300", "x\xff", "True"};
    workspace *space = *state;
    random_source source = random_start(__func__);
    const char *text = workspace_read(space, GAME_SAVE);
    ksp_options options = {.gamedata = GAME_PARTS, .fly_nodes = true};
    for (const char *mark = strchr(text, '='); mark; mark = strchr(mark + 1, '=')) {
        if (random_below(&source, 4) > 0) {
            continue;
        }
        const char *damaged = workspace_format(space, "%.*s= %s%s", (int)(mark - text), text,
                                               odd[random_below(&source, COUNT_OF(odd))],
                                               mark + strcspn(mark, "}\n"));
        error err = {0};
        if (ksp_import((config_span){damaged, strlen(damaged)}, &options, &(archive_record){0},
                       &(text_list){0}, &space->memory, &err) == STATUS_OK) {
            assert_non_null(import_text(space, damaged, options));
        } else {
            assert_true(err.line > 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(reads_funds_and_active_contracts),
        workspace_test(reads_the_roster),
        workspace_test(an_old_seat_holds_an_index),
        workspace_test(only_crewless_debris_and_asteroids_are_expendable),
        workspace_test(alarms_and_nodes_to_come_are_alarms),
        workspace_test(nodes_are_flown_where_there_is_an_engine),
        workspace_test(odd_values_are_refused_or_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
