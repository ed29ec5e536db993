/* A save in SQLite and one in PostgreSQL are told the same seeded story. Every reply, every page of
 * every list, and the exports must have the same bytes. */
#include <float.h>

#include "tests/service/career/careers.h"
#include "tests/service/steering.h"
#include "tests/service/twins.h"
#include "tests/support/postgres.h"
#include "tests/support/process.h"

#define KERNEL "--kernel", (SOURCE_DIR "/tests/data/spk/types.bsp")
#define IN_LOW_ORBIT "'orbit': {'body': 'Planet', 'altitude': 1e5}"
#define KSP_SAVE (SOURCE_DIR "/tests/data/ksp/game/saves/career/persistent.sfs")

enum { ROUNDS = 6, ORDERS_A_ROUND = 6, RANDOM_NUMBERS = 100 };

/* By bytes these are in order. In English, hardly any two are. */
static const char *const IDS[] = {"0",   "10", "9", "B",   "Z-a", "Z.A",
                                  "Z_0", "Za", "a", "a-b", "aB",  "ab"};

/* As they are written in JSON. */
static const char *const TEXTS[] = {"\\u0027); DROP TABLE vessels; --",
                                    "$1 ?1 %s \\\\x00 \\\\",
                                    "NULL",
                                    " padded ",
                                    "1e3",
                                    "\\u00e9 e\\u0301 \\ud83d\\ude80 \\uffff \\u202e",
                                    "a\\tb\\r\\nc\\u0001\\u007f",
                                    "\\\"{,}\\\""};

typedef struct twins {
    random_source source;
    workspace *space;
    game *in_file, *in_server;
    double now; /* [s] */
} twins;

#define offer(pair, method, path, ...)                                                             \
    tell_twins((pair)->in_file, (pair)->in_server, method, path,                                   \
               json_text((pair)->space, __VA_ARGS__))
#define tell(pair, ...) assert_in_range(offer(pair, __VA_ARGS__), 200, 202)
#define path_of(pair, ...) workspace_format((pair)->space, __VA_ARGS__)

static twins begin(void **state, const char *name, const char *members) {
    workspace *space = games_workspace(state);
    twins pair = {random_start(name), space, game_at(state, "files"),
                  game_at(state, postgres_borrow_database(space)), 0};
    tell(&pair, "POST", "/v1/saves", "{'id': '" GAME_ID "', %s}", members);
    return pair;
}

static json_t *read_both(twins *pair, const char *path) {
    game_reply want = game_request(pair->in_file, "GET", path, NULL);
    assert_same_text(game_request(pair->in_server, "GET", path, NULL).text, want.text);
    assert_int_equal(want.head.status, 200);
    return want.json;
}

static void compare_pages(twins *pair, const char *list, int limit) {
    const char *first = path_of(pair, "%s?limit=%d", list, limit);
    for (const char *page = first; page;) {
        const char *next = json_string_value(tree_at(read_both(pair, page), "next"));
        page = next ? path_of(pair, "%s&cursor=%s", first, next) : NULL;
    }
}

static void compare_all(twins *pair) {
    static const char *const lists[] = {"/vessels", "/states",    "/designs",
                                        "/crew",    "/contracts", "/alarms"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        compare_pages(pair, lists[i], 5);
    }
    compare_pages(pair, "/events", 40);
    compare_pages(pair, "/career/ledger", 40);
    read_both(pair, "/export");
}

/* Only a restart makes a writer go by what it stored. */
static void advance_both(twins *pair, double most) {
    pair->now += most * random_uniform(&pair->source, 0.5, 1);
    game_restart(random_below(&pair->source, 2) ? pair->in_file : pair->in_server);
    tell(pair, "POST", "/advance", "{'to': %s}", EXACT(pair->now));
    read_both(pair, "/export");
}

static void assert_happened(twins *pair, const char *type) {
    if (json_array_size(events_of(pair->in_server, type)) == 0) {
        fail_msg("the story has no %s", type);
    }
}

static void launch_all(twins *pair, const char *design, const char *placement) {
    int first = random_below(&pair->source, COUNT_OF(IDS));
    for (size_t i = 0; i < COUNT_OF(IDS); i++) {
        tell(pair, "POST", "/vessels", "{'id': '%s', 'name': '%s', 'design': %s, %s}",
             IDS[((size_t)first + 5 * i) % COUNT_OF(IDS)], PICK(pair, TEXTS), design, placement);
    }
}

/* All are due at the same instants, so only their ids put the events in order. */
static void on_rails(void **state) {
    twins pair = begin(state, __func__, "'system': " PLANET_AND_MOON);
    launch_all(&pair, LOPSIDED, FLYBY);
    for (int round = 0; round < ROUNDS; round++) {
        advance_both(&pair, 4e4);
    }
    compare_all(&pair);
    read_both(&pair, "/states?time=3e4");
    assert_happened(&pair, "soi_change");
    json_t *listed = game_list(pair.in_server, "/vessels");
    for (size_t i = 0; i < COUNT_OF(IDS); i++) {
        assert_string_equal(text_at(json_array_get(listed, i), "id"), IDS[i]);
    }
}

static void under_random_orders(void **state) {
    twins pair = begin(state, __func__, "'system': " RUGGED_SYSTEM);
    launch_all(&pair, BRICK, IN_LOW_ORBIT);
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < ORDERS_A_ROUND; i++) {
            order next = random_order(pair.space, &pair.source, PICK(&pair, IDS), pair.now);
            accepted +=
                tell_twins(pair.in_file, pair.in_server, next.method, next.path, next.body) < 300;
        }
        advance_both(&pair, 60);
    }
    assert_true(accepted > ROUNDS);
    compare_all(&pair);
}

static void in_a_pile_up(void **state) {
    twins pair = begin(state, __func__, "'system': 'void'");
    size_t count = COUNT_OF(IDS);
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * M_PI * (double)i / (double)count;
        vec3 out = {cos(angle), sin(angle), random_uniform(&pair.source, -0.05, 0.05)};
        vec3 spin = random_vec3(&pair.source, 1);
        tell(&pair, "POST", "/vessels",
             "{'id': '%s', 'design': " BRICK ", " ADRIFT ", 'angular_velocity': %s}", IDS[i],
             EXACT(vec3_scale(9, out)), EXACT(vec3_scale(-3, out)), EXACT(spin));
    }
    tell(&pair, "PATCH", "", "{'observers': ['a', 'B']}");
    for (int round = 0; round < ROUNDS; round++) {
        advance_both(&pair, 1.5);
    }
    compare_all(&pair);
    assert_happened(&pair, "collision");
}

static void in_powered_flight(void **state) {
    static const char *const commands[] = {
        "'throttle', 'value': 0.7", "'throttle', 'value': 0", "'attitude', 'hold': 'normal'",
        "'burn', 'delta_v': [20, 5, 30]", "'decouple', 'edge': 'bolt'"};
    twins pair = begin(state, __func__, "'system': " PLANET_AND_MOON);
    tell(&pair, "PUT", "/designs/Rocket",
         "{'parts': [{'id': 'core', 'mass': 600, " CUBE ", 'resources': {'fuel': {'capacity': 40}},"
         "'components': [{'type': 'engine', 'thrust': 1e4, 'isp': 300, 'propellants': {'fuel': 1}, "
         "'active': true}, {'type': 'reaction_wheel', 'torque': 500}]},"
         "{'id': 'Pod', 'mass': 50, 'position': [0, 0, 1], " CUBE "}],"
         "'edges': [{'id': 'bolt', 'parent': 'core', 'child': 'Pod'}]}");
    for (size_t i = 0; i < COUNT_OF(IDS); i++) {
        tell(&pair, "POST", "/vessels", "{'id': '%s', 'design': 'Rocket', " CIRCLING "}", IDS[i],
             EXACT(1e5 + 500 * (double)i));
    }
    tell(&pair, "PUT", "/vessels/a/controls", "{'throttle': 1}");
    tell(&pair, "PATCH", "", "{'observers': ['a']}");
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < ORDERS_A_ROUND; i++) {
            const char *path = path_of(&pair, "/vessels/%s/commands", PICK(&pair, IDS));
            const char *chosen = PICK(&pair, commands);
            offer(&pair, "POST", path, "{'type': %s, 'after': %s}", chosen,
                  EXACT(random_uniform(&pair.source, 0, 5)));
        }
        advance_both(&pair, 5);
    }
    compare_all(&pair);
    assert_true(number_at(game_state(pair.in_server, "a"), "mass") < 690);
}

static void in_a_career(void **state) {
    twins pair = begin(state, __func__, "'system': " PLANET_AND_MOON);
    tell(&pair, "PATCH", "/career", "{'funds': 700, 'income': 1.01, 'upkeep': 0.3, 'day': 977}");
    launch_all(&pair, mine(pair.in_file, "1e-3"), IN_LOW_ORBIT);
    for (size_t i = 0; i < COUNT_OF(IDS); i++) {
        const char *id = IDS[COUNT_OF(IDS) - 1 - i], *text = TEXTS[i % COUNT_OF(TEXTS)];
        const char *vessel = PICK(&pair, IDS);
        double when = 4e3 * (1 + random_below(&pair.source, 3));
        tell(&pair, "POST", "/crew",
             "{'id': '%s', 'name': '%s', 'vessel': '%s', 'supplies':"
             "{'oxygen': {'per_day': 7, 'grace': %g}}}",
             id, text, vessel, when);
        tell(&pair, "POST", "/alarms", "{'id': '%s', 'time': %g, 'meta': {'%s': '%s'}}", id, when,
             text, text);
        tell(&pair, "POST", "/contracts",
             "{'id': '%s', 'deadline': 9e3, 'reward': {'funds': 33.33}, 'penalty': {'funds': 0.1},"
             "'conditions': [{'type': 'resource', 'resource': 'ore', 'amount': {'min': %zu}}]}",
             id, 2 + i);
    }
    for (int round = 0; round < ROUNDS; round++) {
        advance_both(&pair, 5e3);
    }
    compare_all(&pair);
    read_both(&pair, "/report");
    assert_happened(&pair, "crew_lost");
    assert_happened(&pair, "contract_completed");
    assert_happened(&pair, "contract_failed");
}

static void store_number(twins *pair, int index, double value) {
    const char *path = path_of(pair, "/alarms/n%d", index);
    tell(pair, "POST", "/alarms", "{'id': 'n%d', 'time': 1e9, 'lead': %s, 'meta': {'x': %s}}",
         index, EXACT(fmin(fabs(value), 1e8)), EXACT(value));
    assert_true(number_at(read_both(pair, path), "lead") == fmin(fabs(value), 1e8));
    assert_true(number_at(read_both(pair, path), "meta/x") == value);
    offer(pair, "POST", "/career/ledger", "{'amount': %s}", EXACT(value));
    offer(pair, "POST", "/vessels", "{'id': 'n%d', 'design': " PROBE ", " ADRIFT "}", index,
          EXACT(((vec3){value, -0.0, 1})), EXACT(((vec3){-0.0, value, 0})));
}

static void with_awkward_numbers(void **state) {
    static const double numbers[] = {-0.0,    DBL_TRUE_MIN, -DBL_TRUE_MIN, DBL_MIN,
                                     DBL_MAX, -DBL_MAX,     0.1 + 0.2,     1 - DBL_EPSILON / 2,
                                     0x1p53,  0x1p63,       1e23,          0x0.fffffffffffffp-1022};
    twins pair = begin(state, __func__, "'system': 'void'");
    tell(&pair, "PATCH", "/career", "{'funds': 1e9, 'science': -0.0}");
    int count = 0;
    for (; count < (int)COUNT_OF(numbers); count++) {
        store_number(&pair, count, numbers[count]);
    }
    for (; count < RANDOM_NUMBERS; count++) {
        double digits = random_uniform(&pair.source, -1, 1);
        store_number(&pair, count,
                     ldexp(digits, 60 - random_below(&pair.source, count % 2 ? 1130 : 90)));
    }
    advance_both(&pair, 10);
    compare_all(&pair);
    assert_true(json_array_size(game_list(pair.in_server, "/vessels")) > RANDOM_NUMBERS / 2);
}

static void import_and_advance(workspace *space, const char *source, const char *span) {
    const char *places[] = {"files", postgres_borrow_database(space)};
    const char *exports[COUNT_OF(places)][2];
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        run_ok(space, "import", source, "a", "--data", places[i], KERNEL);
        for (size_t turn = 0; turn < COUNT_OF(exports[i]); turn++) {
            run_ok(space, "advance", "a", "--by", turn ? span : "0", "--data", places[i], KERNEL);
            exports[i][turn] =
                run_ok(space, "api", "GET", "/v1/saves/a/export", "--data", places[i], KERNEL)
                    .output;
        }
    }
    assert_same_text(exports[1][0], exports[0][0]);
    assert_same_text(exports[1][1], exports[0][1]);
    assert_string_not_equal(exports[1][1], exports[1][0]);
}

static void from_a_ksp_save(void **state) {
    import_and_advance(*state, KSP_SAVE, "3d");
}

/* It has a value in every column. */
static void from_the_folder_of_format_1(void **state) {
    shell_exits(*state, 0, ("cp -r '" SOURCE_DIR "/tests/fixtures/format-1' . && chmod -R u+w ."));
    import_and_advance(*state, "./format-1", "60");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(on_rails),
        game_test(under_random_orders),
        game_test(in_a_pile_up),
        game_test(in_powered_flight),
        game_test(in_a_career),
        game_test(with_awkward_numbers),
        workspace_test(from_a_ksp_save),
        workspace_test(from_the_folder_of_format_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
