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
        workspace_test(a_migration_that_fails_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
