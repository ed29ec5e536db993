/* A whole career at once: it is the same however time is cut up, in a reader as in a writer, and
 * after a trip through a save folder. */
#include "service/host/access.h"
#include "service/save/archive.h"
#include "storage/files.h"
#include "storage/folder/folder.h"
#include "tests/service/career/careers.h"
#include "tests/service/career/rehearsal.h"
#include "tests/support/database.h"
#include "tests/support/random.h"

enum { STORIES = 3, SLICES = 12 };

/* Its panel runs a plant that makes oxygen and ore from water. */
#define STATION                                                                                    \
    "{'cost': 250.25, 'parts': [{'id': 'core', 'mass': 900, " CUBE ", 'resources': {"              \
    "'charge': {'capacity': 300}, 'water': {'capacity': %s}, 'oxygen': {'capacity': 0.01},"        \
    "'ore': {'amount': 0, 'capacity': 50}}, 'components': [{'type': 'solar_panel', 'rate': 3},"    \
    "{'type': 'converter', 'inputs': {'charge': 1, 'water': 1e-3}, 'dump': ['oxygen'],"            \
    "'outputs': {'oxygen': 1e-4, 'ore': 5e-4}}]}, {'id': 'pod', 'mass': 50, " CUBE ","             \
    "'position': [0, 0, -1]}], 'edges': [{'id': 'bolt', 'parent': 'core', 'child': 'pod'}]}"

typedef struct story {
    double span; /* [s] */
    const char *observers;
    double dice[6];
} story;

static story roll(random_source *source, bool watched) {
    story tale = {.span = watched ? 300 : 2e5, .observers = watched ? "['a']" : "[]"};
    for (size_t i = 0; i < COUNT_OF(tale.dice); i++) {
        tale.dice[i] = random_uniform(source, 0.2, 0.4) * tale.span;
    }
    return tale;
}

static void hire(game *save, const char *id, const char *vessel, const char *part, double grace) {
    create(save, "/crew",
           "{'id': '%s', 'vessel': '%s', 'part': '%s', 'supplies': {'oxygen': {'per_day': 7,"
           "'grace': %s}}}",
           id, vessel, part, EXACT(grace));
}

static void set_alarms(game *save, const story *tale) {
    static const char *const events[] = {"resource_empty", "crew_short", "apoapsis", "impact"};
    for (size_t i = 0; i < 2 * COUNT_OF(events); i++) {
        create(save, "/alarms", "{'vessel': '%s', 'event': '%s', 'lead': %s}", i % 2 ? "a" : "b",
               events[i / 2], EXACT(tale->dice[0] / 100));
    }
    create(save, "/alarms", "{'time': %s}", EXACT(tale->dice[1]));
}

static game *begin(void **state, const story *tale) {
    const double *dice = tale->dice;
    game *save = game_new(state, SUNLIT);
    const char *design = workspace_format(save->space, STATION, EXACT(dice[0] * 1e-3));
    patch(save, "/career", "{'funds': 700, 'income': 1.01, 'upkeep': 9, 'day': %s}",
          EXACT(tale->span / 97));
    game_launch(save, "a", design, LOW_ORBIT);
    game_launch(save, "b", design, "'near': {'vessel': 'a', 'offset': [0, 90, 0]}");
    game_observe(save, tale->observers);
    hire(save, "ann", "a", "core", dice[1]);
    hire(save, "bob", "b", "pod", dice[2]);
    plan(save, "b", "{'type': 'decouple', 'edge': 'bolt', 'at': %s}", EXACT(dice[3]));
    game_send(save, 201, "PUT", "/vessels/a/effects/push",
              "{'type': 'acceleration', 'frame': 'orbital', 'value': [2, 0, 0], 'start': %s,"
              "'end': %s}",
              EXACT(dice[4] / 2), EXACT(dice[4] / 2 + 60));
    create(save, "/contracts",
           "{'conditions': [{'type': 'resource', 'resource': 'ore', 'amount': {'min': %s}}],"
           "'reward': {'funds': 33.33}}",
           EXACT(dice[0] * 3e-4));
    create(save, "/contracts",
           "{'vessel': 'a', 'conditions': [{'type': 'orbit', 'body': 'Planet',"
           "'apoapsis_altitude': {'min': 2e5}}], 'reward': {'science': 0.1}}");
    create(save, "/contracts", "{'deadline': %s, 'penalty': {'funds': 5}}", EXACT(dice[5]));
    set_alarms(save, tale);
    return save;
}

static void assert_all_has_happened(game *save) {
    static const char *const types[] = {"alarm",     "contract_failed", "crew_short",
                                        "crew_lost", "funds_empty",     "contract_completed"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        assert_true(json_array_size(events_of(save, types[i])) > 0);
    }
    assert_int_equal(json_array_size(events_of(save, "contract_completed")), 2);
}

static void check_slices(void **state, random_source *source, bool watched) {
    story tale = roll(source, watched);
    game *whole = begin(state, &tale), *sliced = begin(state, &tale);
    game_advance(whole, tale.span);
    assert_all_has_happened(whole);
    for (int i = 0; i < SLICES; i++) {
        game_advance(sliced, tale.span * (i + random_uniform(source, 0, 1)) / SLICES);
        int interruption = random_below(source, 3);
        if (interruption == 1) {
            game_restart(sliced);
        } else if (interruption == 2) {
            assert_round_trip(sliced);
        }
    }
    game_advance(sliced, tale.span);
    assert_same_text(game_export(sliced), game_export(whole));
}

static void test_slicing_changes_nothing(void **state) {
    random_source source = random_start(__func__);
    for (int i = 0; i < STORIES; i++) {
        check_slices(state, &source, i == 0);
    }
}

static void test_a_reader_sees_the_future_and_changes_nothing(void **state) {
    random_source source = random_start(__func__);
    for (int i = 0; i < STORIES; i++) {
        story tale = roll(&source, i == 0);
        advance_as_foreseen(begin(state, &tale), tale.span);
    }
}

/* The vessel's row is spoilt, so any read of it would fail. */
static void test_a_quiet_advance_reads_no_vessel(void **state) {
    game *save = game_new(state, VOID);
    patch(save, "/career", "{'funds': 10, 'income': 1}");
    game_launch(save, "v", mine(save, "1e-9"), IN_THE_VOID);
    create(save, "/crew", "{'vessel': 'v', 'supplies': {}}");
    create(save, "/alarms", "{'vessel': 'v', 'event': 'impact'}");
    create(save, "/contracts",
           "{'conditions': [{'type': 'resource', 'resource': 'ore', 'amount': {'min': 1}}]}");
    save->is_damaged = true;
    database_run(save->space, save->database, "UPDATE vessels SET propagator = 'spoilt'");
    game_restart(save);
    game_advance(save, 30 * DAY);
    assert_json(game_get(save, "/career"), "funds", "40");
}

static status write_folder(world *live, void *memory, error *err) {
    archive_record archive;
    TRY(archive_of_world(live, &archive, memory, err));
    return folder_write("folder", &archive, err);
}

static void test_a_save_folder_holds_it_all(void **state) {
    random_source source = random_start(__func__);
    story tale = roll(&source, false);
    game *save = begin(state, &tale), *copy = game_new(state, VOID);
    arena *memory = &save->space->memory;
    archive_record archive;
    error err;
    game_advance(save, tale.span / 2);
    assert_int_equal(host_read(save->saves, GAME_ID, write_folder, memory, &err), STATUS_OK);
    assert_contains(workspace_read(save->space, "folder/crew.json"), "\"ann\"");
    assert_int_equal(folder_read("folder", &archive, memory, &err), STATUS_OK);
    assert_int_equal(host_import(copy->saves, GAME_ID, &archive, true, memory, &err), STATUS_OK);
    assert_same_text(game_export(copy), game_export(save));
    game_import(copy, game_export(game_new(state, VOID)));
    assert_int_equal(host_read(copy->saves, GAME_ID, write_folder, memory, &err), STATUS_OK);
    assert_false(path_exists("folder/crew.json") || path_exists("folder/career.json"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(test_slicing_changes_nothing),
        game_test(test_a_reader_sees_the_future_and_changes_nothing),
        game_test(test_a_quiet_advance_reads_no_vessel),
        game_test(test_a_save_folder_holds_it_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
