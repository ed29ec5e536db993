/* The scratch servers are as the other suites take them to be. */
#include <stdlib.h>

#include "tests/support/postgres.h"

static void each_database_is_new_and_sorts_as_english_does(void **state) {
    const char *first = postgres_database(*state);
    const char *second = postgres_database(*state);
    postgres_run(*state, first, "CREATE TABLE marks ()");
    assert_string_equal(postgres_run(*state, first, "SELECT to_regclass('marks')"), "marks");
    assert_string_equal(postgres_run(*state, second, "SELECT to_regclass('marks')"), "");
    if (strtol(postgres_run(*state, first, "SHOW server_version"), NULL, 10) > 14) {
        assert_string_equal(postgres_run(*state, first, "SELECT 'a' < 'B'"), "t");
    }
}

/* Only recovery from a crash empties a table that has no log. */
static void a_server_of_ones_own_stops_and_crashes(void **state) {
    postgres_server server = postgres_start_own(*state);
    assert_string_equal(postgres_run(*state, server.url, "SHOW fsync"), "on");
    postgres_run(*state, server.url, "CREATE UNLOGGED TABLE marks AS SELECT 1");
    for (int crash = 0; crash <= 1; crash++) {
        postgres_stop(&server, crash);
        postgres_resume(&server);
        assert_string_equal(postgres_run(*state, server.url, "SELECT count(*) FROM marks"),
                            crash ? "0" : "1");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(each_database_is_new_and_sorts_as_english_does),
        workspace_test(a_server_of_ones_own_stops_and_crashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
