/* A POST that is repeated with its key acts once: after a restart, in a race, and half done. */
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "api/idempotency.h"
#include "storage/depot/depot.h"
#include "tests/support/game.h"
#include "tests/support/process.h"

#define SAVE "/v1/saves/" GAME_ID
#define LAUNCH                                                                                     \
    "{'design': " PROBE ", 'state': {'body': 'Void', 'position': [0, 0, 0], 'velocity': [1, 0, "   \
    "0]}}"

enum { RACERS = 6 };

static api_request keyed(game *save, const char *key, const char *target, const char *pattern) {
    const char *body = json_text(save->space, "%s", pattern);
    return (api_request){"POST", target, body, strlen(body), .idempotency_key = key};
}

static game_reply post(game *save, int code, const char *key, const char *target,
                       const char *body) {
    game_reply reply = game_handle(save, keyed(save, key, target, body));
    if (reply.head.status != code) {
        fail_msg("%s gave %d, not %d: %s", target, reply.head.status, code, reply.text);
    }
    return reply;
}

static void check_replay(game *save, const char *target, const char *body, int code) {
    game_reply first = post(save, code, target, target, body);
    const char *after = game_export(save);
    assert_false(first.head.replayed);
    game_restart(save);
    game_reply again = post(save, code, target, target, body);
    assert_true(again.head.replayed);
    assert_same_text(again.text, first.text);
    assert_string_equal(again.head.location, first.head.location);
    assert_string_equal(again.head.etag, first.head.etag);
    assert_same_text(game_export(save), after);
}

static void a_repeat_gets_the_first_reply_across_a_restart(void **state) {
    game *save = game_new(state, "{'system': 'sol'}");
    game_send(save, 200, "PATCH", "/career", "{'funds': 1e6}");
    check_replay(save, SAVE "/vessels",
                 "{'design': " PROBE ", 'orbit': {'body': 'Earth', 'altitude': 1e6}}", 201);
    check_replay(save, SAVE "/designs", PROBE, 201);
    check_replay(save, SAVE "/career/ledger", "{'amount': -5}", 201);
    check_replay(save, SAVE "/alarms", "{'time': 100}", 201);
    check_replay(save, SAVE "/advance", "{'by': 600, 'stop_on': ['alarm']}", 200);
    assert_json(game_get(save, "%s", ""), "time", "100");
    check_replay(save, SAVE "/backups", "", 201);
    check_replay(save, SAVE "/restore", "{}", 200);
    check_replay(save, "/v1/saves", "{'system': 'void'}", 201);
    assert_int_equal(count_at(game_get(save, "/v1/saves"), "items"), 2);
}

static void a_key_belongs_to_one_request(void **state) {
    game *save = game_new(state, VOID);
    post(save, 200, "k", SAVE "/advance", "{'by': 1}");
    assert_json(post(save, 422, "k", SAVE "/advance", "{'by': 2}").json, "code", "'key_reused'");
    post(save, 422, "\"k\"", SAVE "/vessels", LAUNCH);
    post(save, 201, "made", "/v1/saves", "{'id': 'a'}");
    post(save, 422, "made", "/v1/saves", "{'id': 'b'}");
    post(save, 400, "", SAVE "/advance", "{'by': 1}");
    post(save, 400, workspace_format(save->space, "%0*d", MOST_KEY_BYTES + 1, 0), SAVE "/advance",
         "{'by': 1}");
    assert_json(game_get(save, "%s", ""), "time", "1");
}

static void what_changes_nothing_leaves_the_key_free(void **state) {
    game *save = game_new(state, VOID);
    post(save, 422, "k", SAVE "/vessels", "{'id': 'v'}");
    post(save, 200, "k", SAVE "/advance", "{'by': 1, 'dry_run': true}");
    assert_false(post(save, 201, "k", SAVE "/vessels", LAUNCH).head.replayed);
}

static void a_late_retry_of_an_import_undoes_nothing(void **state) {
    game *save = game_new(state, VOID);
    const char *empty = game_export(save);
    post(save, 201, "launch", SAVE "/vessels", LAUNCH);
    post(save, 201, "import", SAVE "/import?replace", empty);
    game_advance(save, 5);
    assert_true(post(save, 201, "import", SAVE "/import?replace", empty).head.replayed);
    assert_true(post(save, 201, "launch", SAVE "/vessels", LAUNCH).head.replayed);
    assert_json(game_get(save, "%s", ""), "time", "5");
    assert_int_equal(count_at(game_get(save, "/vessels"), "items"), 0);
    check_replay(save, "/v1/saves/copy/import", empty, 201);
}

typedef struct racer {
    host *saves;
    api_request request;
    api_reply reply;
    pthread_t thread;
} racer;

static void *run_racer(void *context) {
    racer *own = context;
    api_handle(own->saves, &own->request, &own->reply);
    buffer_release(&own->reply.body);
    return NULL;
}

static void race(game *save, const char *target, const char *body, int code) {
    racer racers[RACERS];
    int acted = 0;
    for (racer *each = racers; each < racers + RACERS; each++) {
        *each = (racer){save->saves, .request = keyed(save, target, target, body)};
        assert_int_equal(pthread_create(&each->thread, NULL, run_racer, each), 0);
    }
    for (racer *each = racers; each < racers + RACERS; each++) {
        pthread_join(each->thread, NULL);
    }
    for (const racer *each = racers; each < racers + RACERS; each++) {
        assert_int_equal(each->reply.status, code);
        acted += !each->reply.replayed;
    }
    assert_int_equal(acted, 1);
}

static void of_twins_that_race_one_acts(void **state) {
    game *save = game_new(state, VOID);
    race(save, SAVE "/vessels", LAUNCH, 201);
    race(save, SAVE "/advance", "{'by': 60}", 200);
    race(save, "/v1/saves", VOID, 201);
    race(save, "/v1/saves/copy/import", "{'save': {}}", 201);
    assert_int_equal(count_at(game_get(save, "/vessels"), "items"), 1);
    assert_json(game_get(save, "%s", ""), "time", "60");
    assert_int_equal(count_at(game_get(save, "/v1/saves"), "items"), 3);
}

/* Its time passes a physics step at a time. */
static game *slow_game(void **state) {
    game *save = game_new(state, "{'system': 'void', 'settings': {'sleep': false}}");
    game_launch(save, "v", PROBE, ADRIFT, "[0, 0, 0]", "[1, 0, 0]");
    game_observe(save, "['v']");
    game_advance(save, 1);
    return save;
}

#define CUT_SHORT "{'by': 100, 'budget': 1e-9}"

static void a_retry_resumes_an_advance_to_its_first_target(void **state) {
    game *save = slow_game(state);
    json_t *reply = post(save, 200, "k", SAVE "/advance", CUT_SHORT).json;
    assert_json(reply, "stopped_by", "'budget'");
    for (int tries = 0; json_is_string(tree_at(reply, "stopped_by")); tries++) {
        assert_true(tries < 1000);
        game_restart(save);
        reply = post(save, 200, "k", SAVE "/advance", CUT_SHORT).json;
    }
    assert_json(reply, "", "{'from': 1, 'to': 101, 'target': 101}");
    assert_true(post(save, 200, "k", SAVE "/advance", CUT_SHORT).head.replayed);
    assert_json(game_get(save, "%s", ""), "time", "101");
}

static void an_advance_that_was_overtaken_or_replaced_goes_no_further(void **state) {
    game *save = slow_game(state);
    const char *start = game_export(save);
    post(save, 200, "passed", SAVE "/advance", CUT_SHORT);
    game_advance(save, 150);
    assert_json(post(save, 200, "passed", SAVE "/advance", CUT_SHORT).json, "",
                "{'to': 150, 'target': 101, 'stopped_by': null}");
    post(save, 200, "replaced", SAVE "/advance", CUT_SHORT);
    game_import(save, start);
    assert_true(post(save, 200, "replaced", SAVE "/advance", CUT_SHORT).head.replayed);
    assert_json(game_get(save, "%s", ""), "time", "1");
}

static game_reply start_job(game *save, const char *key, const char *body) {
    api_request request = keyed(save, key, SAVE "/advance", body);
    request.prefers_async = true;
    return game_handle(save, request);
}

static json_t *await_job(game *save, game_reply started, const char *until) {
    for (int naps = 0;; process_nap(&naps)) {
        json_t *job = game_get(save, "%s", started.head.location);
        if (until ? json_is_object(tree_at(job, until))
                  : strcmp(text_at(job, "state"), "running") != 0) {
            return job;
        }
    }
}

static void a_job_is_found_again_or_resumed_but_not_once_cancelled(void **state) {
    game *save = slow_game(state);
    game_reply first = start_job(save, "k", "{'by': 1e9}");
    assert_string_equal(start_job(save, "k", "{'by': 1e9}").head.location, first.head.location);
    assert_int_equal(start_job(save, "k", "{'by': 1}").head.status, 422);
    await_job(save, first, "result");
    game_restart(save);
    game_reply resumed = start_job(save, "k", "{'by': 1e9}");
    assert_json(await_job(save, resumed, "result"), "result", "{'from': 1, 'target': 1000000001}");
    json_t *ended = game_expect(HERE, save, 200, "DELETE", resumed.head.location, NULL);
    game_restart(save);
    assert_json(await_job(save, start_job(save, "k", "{'by': 1e9}"), NULL), "state", "'cancelled'");
    assert_near(number_at(game_get(save, "%s", ""), "time"), number_at(ended, "result/to"), 0);
}

static void check_job_reaches_100(game *save) {
    assert_json(await_job(save, start_job(save, "k", "{'by': 100}"), NULL), "state", "'done'");
    assert_json(game_get(save, "%s", ""), "time", "100");
}

static void a_jobs_key_goes_with_a_restore_or_a_deletion(void **state) {
    game *save = game_new(state, VOID);
    post(save, 201, NULL, SAVE "/backups", "");
    check_job_reaches_100(save);
    post(save, 200, NULL, SAVE "/restore", "{}");
    check_job_reaches_100(save);

    /* This backup has the key, so the repeat adds nothing. */
    post(save, 201, NULL, SAVE "/backups", "");
    post(save, 200, NULL, SAVE "/restore", "{}");
    check_job_reaches_100(save);

    game_expect(HERE, save, 204, "DELETE", SAVE, NULL);
    post(save, 201, NULL, "/v1/saves", "{'id': '" GAME_ID "', 'system': 'void'}");
    check_job_reaches_100(save);
}

static bool keep_and_find(store *records, int number, const char *body, int sought, arena *memory) {
    receipt_key key = {.request = "same"};
    receipt *found = NULL;
    error err;
    snprintf(key.key, sizeof key.key, "%d", number);
    assert_int_equal(
        store_keep_receipt(records, &key, (receipt){.status = 200, .body = body}, &err), STATUS_OK);
    snprintf(key.key, sizeof key.key, "%d", sought);
    assert_int_equal(store_find_receipt(records, &key, &found, memory, &err), STATUS_OK);
    return found != NULL;
}

static void receipts_are_bounded_in_number_and_size(void **state) {
    game *save = game_new(state, VOID);
    arena *memory = &save->space->memory;
    store *records = NULL;
    depot saves;
    tenure owned = {0};
    error err;
    game_restart(save);
    assert_int_equal(depot_open(save->folder, DEFAULT_LEASE, &saves, &err), STATUS_OK);
    assert_int_equal(saves.kind->own(&saves, GAME_ID, "", 0, &owned, &err), STATUS_OK);
    assert_int_equal(saves.kind->open(&saves, GAME_ID, &owned, &records, &err), STATUS_OK);
    assert_int_equal(store_begin(records, &(error){0}), STATUS_OK);
    for (int i = 0; i <= MOST_RECEIPTS; i++) {
        assert_int_equal(keep_and_find(records, i, "{}", 0, memory), i < MOST_RECEIPTS);
    }
    /* A tenth of the bytes takes the place of a tenth of the number. */
    const char *large = workspace_format(save->space, "%0*d", MOST_RECEIPT_BYTES / 10, 0);
    assert_false(keep_and_find(records, -1, large, MOST_RECEIPTS / 10 - 1, memory));
    assert_true(keep_and_find(records, -2, "{}", MOST_RECEIPTS / 10 + 3, memory));
    store_close(records);
    tenure_release(&owned);
    depot_close(&saves);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_repeat_gets_the_first_reply_across_a_restart),
        game_test(a_key_belongs_to_one_request),
        game_test(what_changes_nothing_leaves_the_key_free),
        game_test(a_late_retry_of_an_import_undoes_nothing),
        game_test(of_twins_that_race_one_acts),
        game_test(a_retry_resumes_an_advance_to_its_first_target),
        game_test(an_advance_that_was_overtaken_or_replaced_goes_no_further),
        game_test(a_job_is_found_again_or_resumed_but_not_once_cancelled),
        game_test(a_jobs_key_goes_with_a_restore_or_a_deletion),
        game_test(receipts_are_bounded_in_number_and_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
