/* What is done again and again must not go through every save. */
#include <math.h>

#include "api/api.h"
#include "schema/records/clock.h"
#include "service/host/access.h"
#include "tests/support/postgres.h"

enum { FIRST_FAILURE = 300 };

static const char LAUNCH[] =
    "{\"design\": {\"parts\": [{\"id\": \"core\", \"ref\": \"probe-core\"}]},"
    " \"orbit\": {\"body\": \"Kerbin\", \"altitude\": 200000}}";

static void post(host *saves, const char *target, const char *body) {
    api_reply reply;
    api_handle(saves, &(api_request){"POST", target, body, .body_length = strlen(body)}, &reply);
    if (reply.status >= FIRST_FAILURE) {
        fail_msg("%s", buffer_text(&reply.body));
    }
    buffer_release(&reply.body);
}

static const char *owing_since(workspace *space, host *saves, double since) {
    arena memory = {0};
    text_list ids;
    const char *joined = "";
    depot_filter filter = {.owing = "hook", .changed_since = since};
    assert_int_equal(host_list(saves, filter, &ids, &memory, &(error){0}), STATUS_OK);
    for (size_t i = 0; i < ids.count; i++) {
        joined = workspace_format(space, "%s%s", joined, ids.items[i]);
    }
    arena_release(&memory);
    return joined;
}

static void a_sweep_finds_new_saves_and_new_events(void **state) {
    const char *url = postgres_database(*state);
    host *saves = NULL;
    assert_int_equal(host_open(&(host_def){url, .threads = 1}, &saves, &(error){0}), STATUS_OK);
    post(saves, "/v1/saves", "{\"id\": \"c\"}");
    post(saves, "/v1/saves", "{\"id\": \"b\"}");
    post(saves, "/v1/saves", "{\"id\": \"a\"}");
    postgres_run(*state, url,
                 "UPDATE vesseld.saves SET logged = logged - interval '1 day';"
                 "INSERT INTO vesseld.outbox SELECT key, 'hook', last_event, 0 "
                 "FROM vesseld.saves WHERE id <> 'a'");
    double since = calendar_clock();
    assert_string_equal(owing_since(*state, saves, since), "");
    assert_string_equal(owing_since(*state, saves, -INFINITY), "a");

    post(saves, "/v1/saves/a/advance", "{\"by\": 1}");
    post(saves, "/v1/saves/c/vessels", LAUNCH);
    post(saves, "/v1/saves", "{\"id\": \"d\"}");
    assert_string_equal(owing_since(*state, saves, since), "cd");
    assert_string_equal(owing_since(*state, saves, -INFINITY), "acd");

    postgres_run(*state, url, "UPDATE vesseld.outbox SET delivered = delivered + 1");
    assert_string_equal(owing_since(*state, saves, since), "d");
    host_close(saves);
}

/* The statistics are from a time when every clock was stopped. */
static void the_end_of_a_tick_reads_no_other_save(void **state) {
    const char *url = postgres_database(*state);
    host *saves = NULL;
    assert_int_equal(host_open(&(host_def){url, .threads = 1}, &saves, &(error){0}), STATUS_OK);
    host_close(saves);
    postgres_run(*state, url,
                 "INSERT INTO vesseld.saves SELECT n, n, 1, 1, 0 FROM generate_series(1, 1500) n;"
                 "INSERT INTO vesseld.leases (save, purpose, ticket) VALUES ('7', 'advance', 1)");
    postgres_run(*state, url, "VACUUM ANALYZE vesseld.saves");
    postgres_run(*state, url, "UPDATE vesseld.saves SET due = now()");
    const char *read =
        postgres_run(*state, url,
                     "SET search_path = vesseld; SET plan_cache_mode = force_generic_plan;"
                     "SET enable_seqscan = off; SET enable_bitmapscan = off;"
                     "SELECT end_tick('7', 1, 0.5, NULL, 5);"
                     "SELECT pg_stat_get_xact_tuples_updated('saves'::regclass) || ' ' || "
                     "pg_stat_get_xact_tuples_returned('saves_by_due'::regclass)");
    assert_string_equal(read, "1 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_sweep_finds_new_saves_and_new_events),
        workspace_test(the_end_of_a_tick_reads_no_other_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
