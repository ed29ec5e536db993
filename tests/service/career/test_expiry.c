/* Vessels that are lost from tracking at their `expires`, as asteroids are. */
#include "tests/service/career/careers.h"

#define EXPIRES 3.01
#define STANDING "'surface': {'body': 'Planet', 'latitude_deg': 0, 'longitude_deg': 0}"

/* Only an import sets the field. It goes on the first vessel by id. */
static void doom(game *save) {
    json_t *archive = game_get(save, "/export");
    tree_set(save->space, tree_at(archive, "vessels/0/vessel"), "expires", "%s", EXACT(EXPIRES));
    game_import(save, tree_text(save->space, archive));
}

static game *with_a_rock(void **state, const char *placement, const char *observers) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "rock", PROBE, "%s", placement);
    game_launch(save, "ship", PROBE, "'near': {'vessel': 'rock', 'offset': [0, 30, 0]}");
    game_observe(save, observers);
    create(save, "/crew", "{'id': 'ann', 'vessel': 'rock', 'supplies': {}}");
    create(save, "/alarms", "{'id': 'a', 'vessel': 'rock', 'time': 4}");
    doom(save);
    return save;
}

static void test_it_is_lost_on_time_in_any_state(void **state) {
    static const char *const PLACEMENTS[] = {LOW_ORBIT, STANDING};
    static const char *const OBSERVERS[] = {"[]", "['rock']", "['ship']"};
    for (size_t i = 0; i < COUNT_OF(PLACEMENTS) * COUNT_OF(OBSERVERS); i++) {
        const char *placement = PLACEMENTS[i / COUNT_OF(OBSERVERS)];
        const char *observers = OBSERVERS[i % COUNT_OF(OBSERVERS)];
        game *whole = with_a_rock(state, placement, observers);
        game *sliced = with_a_rock(state, placement, observers);
        game_advance(whole, 5);
        assert_json(game_events(whole, "rock", "destroyed"), "", "[{'time': %s}]", EXACT(EXPIRES));
        assert_json(game_state(whole, "rock"), "situation", "'destroyed'");
        assert_json(game_get(whole, "/crew/ann"), "", "{'lost': %s}", EXACT(EXPIRES));
        assert_json(game_get(whole, "/alarms/a"), "status", "'cancelled'");
        game_advance(sliced, 3);
        assert_round_trip(sliced);
        game_advance(sliced, EXPIRES);
        assert_round_trip(sliced);
        game_advance(sliced, 5);
        assert_same_text(game_export(sliced), game_export(whole));
    }
}

static void test_docking_keeps_it_for_good(void **state) {
    static const double MASSES[] = {10, 1000};
    for (size_t i = 0; i < COUNT_OF(MASSES); i++) {
        game *save = game_new(state, VOID);
        game_launch(save, "rock", pod(save, MASSES[i], ""), ADRIFT, AT_REST, AT_REST);
        game_launch(save, "ship", pod(save, 100, ""), ADRIFT, "[0, 0, 4]", AT_REST);
        doom(save);
        plan(save, "ship", "{'type': 'dock', 'target': 'rock', 'at': 1}");
        plan(save, "ship", "{'type': 'undock', 'at': 2}");
        game_advance(save, 5);
        assert_int_equal(json_array_size(events_of(save, "undocked")), 1);
        assert_json(events_of(save, "destroyed"), "", "[]");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(test_it_is_lost_on_time_in_any_state),
        game_test(test_docking_keeps_it_for_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
