/* Crew: what they use, how they are lost, and how they go with their part. */
#include "tests/service/career/careers.h"

/* A unit a second, and 100 s of grace. */
#define BREATHES "'supplies': {'oxygen': {'per_day': 86400, 'grace': 100}}"

/* The second part breaks at 5 m/s, and the first at no speed that is met here. */
#define TWO_CABINS                                                                                 \
    "{'parts': [{'id': 'fore', 'mass': 900, 'crash_speed': 1000, " CUBE ", 'resources':"           \
    "{'oxygen': {'capacity': 500}}}, {'id': 'aft', 'mass': 10, 'crash_speed': 5, " CUBE ","        \
    "'position': [0, 0, -1]}], 'edges': [{'id': 'bolt', 'parent': 'fore', 'child': 'aft'}]}"

static void test_each_supply_is_used_at_its_own_rate(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v",
                cabin(save,
                      "'food': {'capacity': 3.6}, 'water': {'capacity': 100},"
                      "'oxygen': {'capacity': 100}",
                      ""),
                IN_THE_VOID);
    assert_json(create(save, "/crew", "{'id': 'ann', 'vessel': 'v'}"), "",
                "{'status': 'aboard', 'part': 'core', 'supplies': {'food': {'per_day': 1.8}}}");
    create(save, "/crew", "{'id': 'bob', 'vessel': 'v'}");
    create(save, "/crew", "{'id': 'robot', 'vessel': 'v', 'supplies': {}}");
    json_t *predicted = game_state_at(save, "v", 10 * DAY);
    game_advance(save, 10 * DAY);
    assert_true(json_equal(predicted, game_state(save, "v")));
    assert_near(amount_of(save, "v", "water"), 100 - 2 * 25, AMOUNT_ERROR);
    assert_near(amount_of(save, "v", "oxygen"), 100 - 2 * 8.4, AMOUNT_ERROR);
    json_t *shortages = events_of(save, "crew_short");
    assert_json(shortages, "", "[{'crew': 'ann', 'resource': 'food'}, {'crew': 'bob'}]");
    assert_near(number_at(shortages, "0/time"), DAY, TIME_ERROR);
    game_advance(save, 100 * DAY);
    json_t *ann = game_get(save, "/crew/ann");
    assert_json(ann, "", "{'status': 'lost', 'vessel': 'v', 'cause': 'for want of food'}");
    assert_near(number_at(ann, "lost"), 22 * DAY, TIME_ERROR);
    assert_near(amount_of(save, "v", "oxygen"), 100 - 2 * 22 * 0.84, AMOUNT_ERROR);
    assert_json(game_list(save, "/vessels/v/parts"), "0/crew", "[{'id': 'robot'}]");
    assert_round_trip(save);
}

static void check_rescue(void **state, const char *observers, double time, const char *losses) {
    game *save = game_new(state, "{'system': 'void', 'settings': {'sleep': false, 'step': 0.3}}");
    game_launch(save, "v",
                cabin(save, "'oxygen': {'capacity': 50}",
                      "{'type': 'converter', 'id': 'plant', 'active': false,"
                      "'outputs': {'oxygen': 1}}"),
                IN_THE_VOID);
    game_observe(save, observers);
    create(save, "/crew", "{'id': 'ann', 'vessel': 'v', " BREATHES "}");
    plan(save, "v",
         "{'type': 'set', 'part': 'core', 'component': 'plant', 'active': true, 'at': %s}",
         EXACT(time));
    game_advance(save, 100);
    assert_near(number_at(game_get(save, "/crew/ann"), "supplies/oxygen/short_since"), 50,
                TIME_ERROR);
    assert_round_trip(save);
    game_advance(save, 400);
    assert_json(events_of(save, "crew_lost"), "", "%s", losses);
}

static void test_supplies_that_return_in_time_save_them(void **state) {
    check_rescue(state, "[]", 149.99, "[]");
    check_rescue(state, "[]", 150.01, "[{'crew': 'ann', 'resource': 'oxygen', 'part': 'core'}]");
    check_rescue(state, "['v']", 149.99, "[]");
    check_rescue(state, "['v']", 150.01, "[{'crew': 'ann'}]");
}

/* With no battery, each night is a shortage. It starts at midnight, so the first is half one. */
static void test_a_shortage_follows_the_sunlight(void **state) {
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v", cabin(save, "", "{'type': 'solar_panel', 'rate': 10}"), LOW_ORBIT);
    const char *form = "{'id': '%s', 'vessel': 'v', 'supplies': {'charge': {'per_day': 86400,"
                       "'grace': %s}}}";
    create(save, "/crew", form, "frail", EXACT(LOW_NIGHT - 1));
    create(save, "/crew", form, "hardy", EXACT(LOW_NIGHT + 1));
    game_advance(save, 10 * LOW_PERIOD);
    assert_near(number_at(game_get(save, "/crew/frail"), "lost"), LOW_PERIOD + LOW_NIGHT / 2 - 1,
                0.01);
    assert_json(game_get(save, "/crew/hardy"), "status", "'aboard'");
    assert_int_equal(json_array_size(events_of(save, "crew_short")), 2 + 11);
}

static void test_they_go_with_their_part_in_a_split(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", TWO_CABINS, IN_THE_VOID);
    create(save, "/crew", "{'id': 'ann', 'vessel': 'v', " BREATHES "}");
    create(save, "/crew", "{'id': 'bob', 'vessel': 'v', 'part': 'aft', " BREATHES "}");
    plan(save, "v", "{'type': 'decouple', 'edge': 'bolt', 'at': 50}");
    game_advance(save, DAY);
    json_t *crew = game_list(save, "/crew");
    assert_json(crew, "1", "{'vessel': 'vessel-2', 'part': 'aft', 'lost': 150}");
    assert_near(number_at(crew, "0/lost"), 50 + 400 + 100, TIME_ERROR);
}

static void test_a_piece_is_expendable_unless_someone_is_in_it(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "crewed", TWO_CABINS, IN_THE_VOID);
    game_launch(save, "empty", TWO_CABINS, IN_THE_VOID);
    create(save, "/crew", "{'id': 'ann', 'vessel': 'crewed', 'part': 'aft'}");
    command(save, "crewed", "{'type': 'decouple', 'edge': 'bolt'}");
    command(save, "empty", "{'type': 'decouple', 'edge': 'bolt'}");
    assert_json(tree_column(save->space, game_list(save, "/vessels"), "expendable"), "",
                "[false, false, false, true]");
}

static void test_they_go_with_their_part_through_a_docking(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "base", pod(save, 900, ""), IN_THE_VOID);
    game_launch(save, "tug", pod(save, 10, ""), ADRIFT, "[0, 0, 1.05]", AT_REST);
    create(save, "/crew", "{'id': 'ann', 'vessel': 'tug', 'supplies': {}}");
    command(save, "tug", "{'type': 'dock', 'target': 'base'}");
    assert_json(game_get(save, "/crew/ann"), "", "{'vessel': 'base', 'part': 'tug.hull'}");
    game_refuses(save, 409, "/vessel", "POST", "/crew", "{'vessel': 'tug'}");
    assert_round_trip(save);
    command(save, "tug", "{'type': 'undock'}");
    command(save, "tug", "{'type': 'swap_part', 'part': 'hull', 'with': {" CUBE "}}");
    assert_json(game_get(save, "/crew/ann"), "", "{'vessel': 'tug', 'part': 'hull'}");
    assert_json(game_list(save, "/vessels/tug/parts"), "0/crew", "[{'id': 'ann'}]");
}

static game *fall_with_two(void **state, const char *observers) {
    game *save = game_new(state, "{'system': {'bodies': [{'name': 'Rock', 'gm': 4e10,"
                                 "'radius': 2e5}]}}");
    game_launch(save, "v", TWO_CABINS,
                "'state': {'body': 'Rock', 'position': [0, 0, 200010], 'velocity': [0, 0, -20]}");
    create(save, "/crew", "{'id': 'ann', 'vessel': 'v', 'supplies': {}}");
    create(save, "/crew", "{'id': 'bob', 'vessel': 'v', 'part': 'aft', 'supplies': {}}");
    game_observe(save, observers);
    game_advance(save, 2);
    return save;
}

static void test_they_are_lost_with_their_part_or_vessel(void **state) {
    assert_json(game_list(fall_with_two(state, "['v']"), "/crew"), "",
                "[{'status': 'aboard'}, {'status': 'lost', 'part': 'aft'}]");
    game *save = fall_with_two(state, "[]");
    assert_json(events_of(save, "crew_lost"), "", "[{'crew': 'ann'}, {'crew': 'bob'}]");
    game_refuses(save, 409, NULL, "PATCH", "/crew/ann", "{'vessel': null}");
    game_refuses(save, 409, "/vessel", "POST", "/crew", "{'vessel': 'v'}");
    assert_json(patch(save, "/crew/ann", "{'name': 'Ann', 'status': 'aboard'}"), "",
                "{'name': 'Ann', 'status': 'lost'}");
    assert_round_trip(save);
}

static void test_a_move_keeps_a_shortage_and_going_home_ends_it(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", TWO_CABINS, IN_THE_VOID);
    game_launch(save, "bare", PROBE, IN_THE_VOID);
    game_launch(save, "other", PROBE, IN_THE_VOID);
    create(save, "/crew", "{'id': 'ann', 'vessel': 'v', 'part': 'aft', " BREATHES "}");
    create(save, "/crew", "{'id': 'bob', 'vessel': 'v', " BREATHES "}");
    game_advance(save, 10);
    patch(save, "/crew/ann", "{'vessel': 'bare'}");
    game_advance(save, 20);
    game_delete(save, "/crew/bob");
    game_advance(save, 60);
    assert_near(amount_of(save, "v", "oxygen"), 500 - 10 - 20, AMOUNT_ERROR);
    assert_json(patch(save, "/crew/ann", "{'vessel': 'other'}"), "supplies/oxygen/short_since",
                "10");
    game_delete(save, "/vessels/other");
    game_advance(save, DAY);
    assert_json(game_list(save, "/crew"), "",
                "[{'status': 'available', 'vessel': null, 'supplies': {'oxygen':"
                "{'short_since': null}}}]");
}

static void test_an_edit_does_not_end_a_shared_shortage(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", cabin(save, "", workspace_format(save->space, SOURCE, "oxygen", "1.5")),
                IN_THE_VOID);
    create(save, "/crew", "{'id': 'ann', 'vessel': 'v', " BREATHES "}");
    game_advance(save, 10);
    create(save, "/crew", "{'id': 'bob', 'vessel': 'v', " BREATHES "}");
    game_advance(save, 60);
    patch(save, "/crew/bob", "{'name': 'Bob'}");
    game_advance(save, DAY);
    assert_json(game_list(save, "/crew"), "", "[{'lost': 110}, {'name': 'Bob', 'lost': 110}]");
}

static void test_wrong_crew_are_refused_by_place(void **state) {
    static const char *const cases[][2] = {
        {"vessel", "'vessel': 'nowhere'"},
        {"part", "'vessel': 'v', 'part': 'attic'"},
        {"part", "'part': 'core'"},
        {"supplies/tea", "'supplies': {'tea': {'per_day': 1}}"},
    };
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, IN_THE_VOID);
    json_t *archive = workspace_parse(save->space, game_export(save));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        game_refuses(save, 422, workspace_format(save->space, "/%s", cases[i][0]), "POST", "/crew",
                     "{%s}", cases[i][1]);
        tree_set(save->space, archive, "crew", "[{'id': 'ann', %s}]", cases[i][1]);
        game_refuses(save, 422, workspace_format(save->space, "/%s", cases[i][0]), "POST",
                     "/import?replace", "%s", tree_text(save->space, archive));
    }
    tree_set(save->space, archive, "crew", "[{'id': 'ann', 'vessel': 'v', " BREATHES "}]");
    game_import(save, tree_text(save->space, archive));
    game_advance(save, DAY);
    assert_json(game_get(save, "/crew/ann"), "lost", "100");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(test_each_supply_is_used_at_its_own_rate),
        game_test(test_supplies_that_return_in_time_save_them),
        game_test(test_a_shortage_follows_the_sunlight),
        game_test(test_they_go_with_their_part_in_a_split),
        game_test(test_a_piece_is_expendable_unless_someone_is_in_it),
        game_test(test_they_go_with_their_part_through_a_docking),
        game_test(test_they_are_lost_with_their_part_or_vessel),
        game_test(test_a_move_keeps_a_shortage_and_going_home_ends_it),
        game_test(test_an_edit_does_not_end_a_shared_shortage),
        game_test(test_wrong_crew_are_refused_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
