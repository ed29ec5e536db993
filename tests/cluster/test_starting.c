/* Making the tables, and finding them other than expected. */
#include "tests/cluster/nodes.h"

#define OBJECTS                                                                                    \
    "SELECT string_agg(nspname || '.' || coalesce(relname, ''), ' ' ORDER BY nspname, relname) "   \
    "FROM pg_namespace LEFT JOIN pg_class ON relnamespace = pg_namespace.oid "                     \
    "WHERE nspname LIKE 'vesseld%'"

/* They are held at the migrations' own lock, so that all have seen the database empty. */
static void many_start_at_once_on_an_empty_database(void **state) {
    enum { STARTERS = 6 };
    const char *url = use_database(*state);
    const char *gate = "SELECT pg_advisory_lock(x'56534c44'::int, 0), pg_sleep(600)";
    const char *locks = "FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = "
                        "'advisory' AND objsubid = 2 AND datname = current_database()";
    process_start(*state, WORDS("/usr/bin/env", "psql", url, "--command", gate), NULL);
    await_true(*state, url, workspace_format(*state, "count(*) = 1 %s", locks));
    process starters[STARTERS];
    for (int i = 0; i < STARTERS; i++) {
        starters[i] =
            process_start(*state, VESSELD("new", workspace_format(*state, "s%d", i)), NULL);
    }
    await_true(*state, url, workspace_format(*state, "count(*) = %d %s", STARTERS + 1, locks));
    postgres_run(
        *state, url,
        workspace_format(*state, "SELECT pg_terminate_backend(pid) %s AND granted", locks));
    for (int i = 0; i < STARTERS; i++) {
        outcome ended = process_wait(starters[i]);
        assert_string_equal(ended.errors, "");
        assert_int_equal(ended.code, 0);
    }
    assert_int_equal(count_at(run_ok(*state, "api", "GET", "/v1/saves").json, "items"), STARTERS);
}

static void a_later_format_is_refused_by_name(void **state) {
    const char *url = use_database(*state);
    make_save(*state, "s");
    const char *known = postgres_run(*state, url, "SELECT max(number) FROM vesseld.migrations");
    postgres_run(*state, url, "INSERT INTO vesseld.migrations VALUES (999)");
    const char *wanted = workspace_format(
        *state, "the database is in format 999, from a later vesseld; this one reads format %s",
        known);
    assert_contains(run_exits(*state, 1, "advance", "s", "--by", "1").errors, wanted);
    assert_contains(run_exits(*state, 1, "serve", "--listen", "127.0.0.1:0").errors, wanted);
    assert_contains(run_exits(*state, 1, "worker").errors, wanted);
    assert_string_equal(postgres_run(*state, url, "SELECT time FROM vesseld.save"), "0");
}

/* A 409 would say that the request was at fault, and a tick that got one would park its save. */
static void a_node_that_outlives_its_format_is_unavailable(void **state) {
    const char *url = use_database(*state);
    service node = node_start(*state, url_named(*state, url, "old"), ENDLESS);
    node_make_save(&node);
    postgres_run(*state, url, "INSERT INTO vesseld.migrations VALUES (999)");
    await_true(*state, url,
               "count(pg_terminate_backend(pid)) = 0 FROM pg_stat_activity "
               "WHERE application_name = 'old' AND datname = current_database()");
    assert_contains(text_at(service_expect(&node, 503, "GET", SAVE, NULL), "detail"), "format 999");
    service_stop(&node);
}

/* A server that is told to stop turns newcomers away while it waits for its last client. */
static void begin_to_stop(workspace *space, const postgres_server *server) {
    const char *linger = "SELECT pg_sleep(600)";
    process_start(space, WORDS("/usr/bin/env", "psql", server->url, "--command", linger), NULL);
    await_true(space, server->url,
               "count(*) = 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
    const char *id = postgres_run(space, server->url, "SELECT pg_read_file('postmaster.pid')");
    assert_int_equal(kill((pid_t)strtol(id, NULL, 10), SIGTERM), 0);
    for (int naps = 0; process_wait(process_start(space, VESSELD("status"), NULL)).code == 0;) {
        process_nap(&naps);
    }
}

static void only_a_refusal_that_will_pass_exits_as_busy(void **state) {
    postgres_server server = postgres_start_own(*state);
    setenv("VESSELD_DATA", server.url, 1);
    make_save(*state, "s");
    postgres_run(*state, server.url, "CREATE ROLE crowded LOGIN CONNECTION LIMIT 0");
    const char *crowded = workspace_format(*state, "%s?user=crowded", server.url);
    const char *unknown = workspace_format(*state, "%s?user=53300", server.url);
    assert_contains(
        run_exits(*state, 75, "advance", "--all", "--catch-up", "--data", crowded).errors,
        "too many connections");
    assert_contains(run_exits(*state, 1, "status", "--data", unknown).errors, "does not exist");
    begin_to_stop(*state, &server);
    assert_contains(run_exits(*state, 75, "advance", "s", "--by", "1").errors, "shutting down");
    run_exits(*state, 75, "worker");
    postgres_stop(&server, false);
    assert_contains(run_exits(*state, 1, "status").errors, "cannot be reached");
}

/* The table is in the way of the second script, by when the first has run. */
static void a_migration_that_fails_changes_nothing(void **state) {
    const char *url = use_database(*state);
    postgres_run(*state, url, "CREATE SCHEMA vesseld; CREATE TABLE vesseld.leases ()");
    const char *errors = run_exits(*state, 1, "new", "s").errors;
    assert_contains(errors, "could not be made");
    assert_contains(errors, "\"leases\" already exists");
    assert_string_equal(postgres_run(*state, url, OBJECTS), "vesseld.leases");
    postgres_run(*state, url, "DROP TABLE vesseld.leases");
    make_save(*state, "s");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(many_start_at_once_on_an_empty_database),
        workspace_test(a_later_format_is_refused_by_name),
        workspace_test(a_node_that_outlives_its_format_is_unavailable),
        workspace_test(only_a_refusal_that_will_pass_exits_as_busy),
        workspace_test(a_migration_that_fails_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
