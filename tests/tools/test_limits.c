/* One past each limit on a command's files, flags and replies is refused by name, within the caps
 * of caps.h. The figures are those of the docs. Files of many megabytes are holes, and take no
 * disk.
 */
#include <string.h>

#include "tests/api/probes.h"
#include "tests/support/caps.h"
#include "tests/support/database.h"

#define GAME SOURCE_DIR "/tests/data/ksp/game"
#define PLANETS SOURCE_DIR "/tests/data/spk/planets_excerpt.bsp"
#define SERVE "\"$0\" serve --listen 127.0.0.1:0"
#define WITH_KERNEL "\"$0\" new s --system void --kernel made.bsp"

typedef struct refusal {
    const char *line; /* Of sh, in which "$0" is vesseld. */
    int code;
    const char *words;
} refusal;

static void check_refusals(workspace *space, const refusal *cases, size_t count) {
    for (const refusal *each = cases; each < cases + count; each++) {
        assert_contains(capped_exits(space, each->code, each->line).errors, each->words);
    }
}

static void limits_on_files(void **state) {
    static const refusal cases[] = {
        {"truncate -s 268435457 big.sfs && \"$0\" import big.sfs s", 1, "limit of 256 MiB"},
        {"\"$0\" advance big.sfs --by 1h", 1, "limit of 256 MiB"},
        {"mv big.sfs big.json && \"$0\" import big.json s", 1, "limit of 256 MiB"},
        {"\"$0\" new s && \"$0\" export s out && truncate -s 1025M out/catalog.json && "
         "\"$0\" import out copy",
         1, "limit of 1024 MiB"},
        {"truncate -s 4G made.bsp && " WITH_KERNEL, 1, "under 4 GiB"},
    };
    check_refusals(*state, cases, COUNT_OF(cases));
}

static void limits_on_flags(void **state) {
    receiver mock = receiver_make(*state);
    const refusal cases[] = {
        {workspace_format(*state, "\"$0\" new s $(seq -f '--webhook %s%%g' 17)", mock.url), 2,
         "16 times at most"},
        {"seq -f 'token-%g read' 1001 > tokens && " SERVE " --token-file tokens", 1,
         "limit of 1000 tokens"},
        {"printf '%0513d read' 0 > tokens && " SERVE " --token-file tokens", 1, "1 to 512"},
    };
    check_refusals(*state, cases, COUNT_OF(cases));
}

/* What cannot be read of GameData is left out with a note, and the import goes on. */
static void limits_on_gamedata(void **state) {
    outcome done = capped_exits(
        *state, 0,
        "mkdir -p \"GameData/$(seq -s / 65)\" && truncate -s 268435457 GameData/big.cfg && "
        "\"$0\" import '" GAME "/saves/career/persistent.sfs' s --gamedata GameData");
    assert_contains(done.errors, "limit of 64 levels");
    assert_contains(done.errors, "limit of 256 MiB");
}

/* A push ends the vessel's first segment. Copies of that, a second long, stand for a history that
 * would take long to fly. An export has eleven points for each. */
static void limits_on_a_long_history(void **state) {
    static const refusal cases[] = {
        {"\"$0\" trajectory s v --from 0 --to 100001", 1, "limit of 100000 segments"},
        {"\"$0\" eclipses s v --from 0 --to 100001", 1, "limit of 100000 segments"},
        {"\"$0\" trajectory s v --from 0 --to 27273 --format oem", 1, "limit of 300000 points"},
    };
    workspace *space = *state;
    skip_unless_plain();
    make_save(space, "s");
    launch_by_command(space, "s", "v");
    run_ok(space, "advance", "s", "--to", "100001");
    run_fed(space, json_text(space, "{'type': 'impulse', 'value': [1, 0, 0]}"), 0, "api", "PUT",
            "/v1/saves/s/vessels/v/effects/push", "-");
    save_run(space, "s",
             "CREATE TEMP TABLE copies AS WITH RECURSIVE counter (n) AS (SELECT 1 UNION ALL "
             "SELECT n + 1 FROM counter LIMIT 100001) SELECT segments.* FROM segments, counter;"
             "UPDATE copies SET start = rowid - 1, \"end\" = rowid, path_time = rowid - 1;"
             "DELETE FROM segments; INSERT INTO segments SELECT * FROM copies");
    check_refusals(space, cases, COUNT_OF(cases));
}

/* A DAF file is records of 128 words: a header, lists of up to 25 summaries, and then data. */
enum { RECORD_WORDS = 128, SUMMARIES_A_LIST = 25, SUMMARY_WORDS = 5, LIST_HEAD_WORDS = 3 };

typedef struct made_segment {
    int32_t type;
    size_t word_count;
    double trailer[4]; /* Its last words; the others are zero. */
} made_segment;

/* Writes made.bsp, with `count` summaries of the one segment: id -1 about -2, and so on. */
static void write_kernel(workspace *space, made_segment made, size_t count) {
    size_t lists = (count + SUMMARIES_A_LIST - 1) / SUMMARIES_A_LIST;
    size_t data = (1 + lists) * RECORD_WORDS, end = data + made.word_count;
    double *words = arena_allocate(&space->memory, end, sizeof *words);
    assert_non_null(words);
    memcpy(words, "DAF/SPK ", sizeof *words);
    memcpy(words + 1, (int32_t[]){2, 6}, sizeof *words);
    memcpy((char *)words + 76, (int32_t[]){2, (int32_t)lists + 1}, sizeof *words);
    for (size_t i = 0; i < count; i++) {
        size_t number = 1 + i / SUMMARIES_A_LIST, place = i % SUMMARIES_A_LIST;
        double *list = words + number * RECORD_WORDS;
        const int32_t id = -1 - (int32_t)i;
        const int32_t summary[] = {id, id - 1, 1, made.type, (int32_t)data + 1, (int32_t)end};
        list[0] = number < lists ? (double)number + 2 : 0;
        list[2] = (double)place + 1;
        double *span = list + LIST_HEAD_WORDS + place * SUMMARY_WORDS;
        span[1] = 1e10;
        memcpy(span + 2, summary, sizeof summary);
    }
    memcpy(words + end - COUNT_OF(made.trailer), made.trailer, sizeof made.trailer);
    workspace_write_bytes("made.bsp", words, end * sizeof *words);
}

/* Each segment is sound, and has one record or one window of states. */
static void limits_on_kernels(void **state) {
    static const struct {
        made_segment segment;
        size_t count;
        const char *words;
    } cases[] = {
        {{2, 2 + 3 * 257 + 4, {0, 1, 2 + 3 * 257, 1}}, 1, "limit of 256"},
        {{3, 2 + 6 * 257 + 4, {0, 1, 2 + 6 * 257, 1}}, 1, "limit of 256"},
        {{9, 7 * 33 + 2, {0, 0, 32, 33}}, 1, "limit of 32"},
        {{13, 7 * 33 + 2, {0, 0, 32, 33}}, 1, "limit of 32"},
        {{21, 4 * 33 + 11 + 3, {0, 0, 33, 1}}, 1, "limit of 32"},
        {{2, 9, {0, 1, 5, 1}}, 1000001, "over 1000000 segments"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_kernel(*state, cases[i].segment, cases[i].count);
        assert_contains(capped_exits(*state, 1, WITH_KERNEL).errors, cases[i].words);
    }
}

static void limit_on_a_chain_of_centres(void **state) {
    workspace *space = *state;
    static const refusal query = {"\"$0\" api GET /v1/saves/s/vessels/v/state --kernel '" PLANETS
                                  "' --kernel made.bsp",
                                  1, "over 32 links"};
    const char *planets = PLANETS;
    write_kernel(space, (made_segment){2, 9, {0, 1, 5, 1}}, 33);
    run_ok(space, "new", "s", "--system", "sol", "--time", "2025-06-01", "--kernel", planets);
    run_fed(space, json_text(space, "{'id': 'v', 'propagator': 'spice', 'spice_id': -1}"), 0, "api",
            "POST", "/v1/saves/s/vessels", "-", "--kernel", planets, "--kernel", "made.bsp");
    check_refusals(space, &query, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(limits_on_files),    workspace_test(limits_on_flags),
        workspace_test(limits_on_gamedata), workspace_test(limits_on_a_long_history),
        workspace_test(limits_on_kernels),  workspace_test(limit_on_a_chain_of_centres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
