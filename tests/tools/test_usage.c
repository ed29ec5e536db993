/* Help, mistakes in the command line, where saves are kept, and the standard streams. */
#include <stdlib.h>
#include <unistd.h>

#include "physics/math/simd.h"
#include "tests/support/database.h"
#include "tests/tools/saves.h"

static void every_command_has_help_with_examples(void **state) {
    static const char *const names[] = {"serve",  "new",     "launch",     "advance",
                                        "status", "vessels", "trajectory", "events",
                                        "import", "export",  "api"};
    workspace *space = *state;
    const char *overview = run_ok(space, "--help").output;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *help = run_ok(space, names[i], "--help").output;
        assert_contains(overview, workspace_format(space, "\n  %s ", names[i]));
        assert_contains(help, workspace_format(space, "Examples:\n  vesseld %s", names[i]));
        assert_string_equal(run_ok(space, "help", names[i]).output, help);
        assert_string_equal(run_ok(space, names[i], "-h").output, help);
    }
    assert_string_equal(run_ok(space, "--version").output, "vesseld " VESSELD_VERSION "\n");
}

static void mistakes_exit_with_2_and_touch_nothing(void **state) {
    static const struct {
        const char *line, *message;
    } cases[] = {
        {"", "a command is needed"},
        {"advnce a", "the nearest is \"advance\""},
        {"--json status", "the command comes first"},
        {"new", "too few arguments"},
        {"new a b c d e", "too many arguments"},
        {"new 'a b'", "is not a save's id"},
        {"new a --sytem sol", "the nearest is --system"},
        {"new a --sys sol", "no option --sys"},
        {"new a -x", "no option -x"},
        {"new a --system", "--system needs a value"},
        {"new a --data ''", "--data needs a value"},
        {"new a --json=yes", "--json takes no value"},
        {"new a --name x --name y", "--name is given twice"},
        {"new a --threads 0", "--threads"},
        {"new a --threads -1", "--threads"},
        {"new a --simd neon", "--simd"},
        {"new a --server file:///saves", "--server"},
        {"advance a", "exactly one of --by, --to and --catch-up"},
        {"advance a --by 1 --to 2", "exactly one of --by, --to and --catch-up"},
        {"advance a --by soon", "--by: \"soon\" is not a duration"},
        {"advance a --by -5m", "--by: must be at least 0"},
        {"advance a --by 1 --budget 0", "--budget: must be above 0"},
        {"launch a tug", "exactly one of --orbit, --surface and --near"},
        {"launch a tug --orbit Mun:9km --near b:1,2,3", "exactly one of"},
        {"launch a tug --orbit 100km", "is not like Kerbin:100km"},
        {"launch a tug --orbit Kerbin:100mi", "is not like"},
        {"launch a tug --orbit Kerbin:100kmx", "is not like"},
        {"launch a tug --orbit Kerbin:1e999", "is not like"},
        {"launch a tug --surface Mun:1", "--surface"},
        {"launch a tug --near b:1,2", "--near"},
        {"launch a tug --surface Mun:1,2 --inclination 3", "goes with --orbit"},
        {"launch a tug --orbit Mun:9km --inclination 3x", "--inclination"},
        {"launch a tug --orbit Mun:9km --id a/b", "--id"},
        {"trajectory a ../b", "is not a vessel's id"},
        {"trajectory a b --samples 1", "--samples: must be at least 2"},
        {"trajectory a b --samples 5 --step 1m", "--step"},
        {"trajectory a b --format pdf", "--format"},
        {"trajectory a b --format csv --json", "different things"},
        {"events a --after x", "--after"},
        {"events a --type impakt", "impact"},
        {"api 'GET /' /v1/saves", "is not a method"},
        {"api GET v1/saves", "must start with a slash"},
        {"serve --listen nonsense", "nonsense"},
    };
    workspace *space = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome done = shell_exits(space, 2, workspace_format(space, "\"$0\" %s", cases[i].line));
        assert_contains(done.errors, cases[i].message);
        assert_contains(done.errors, "--help");
        assert_string_equal(done.output, "");
    }
    assert_int_not_equal(access("data", F_OK), 0);
}

static void the_data_folder_is_found_in_order(void **state) {
    only_on_sqlite("a data folder");
    workspace *space = *state;
    setenv("XDG_DATA_HOME", workspace_format(space, "%s/shared", space->folder), 1);
    run_ok(space, "new", "a", "--data", "flag/deep");
    run_ok(space, "new", "b");
    setenv("VESSELD_DATA", "", 1);
    run_ok(space, "new", "c");
    setenv("XDG_DATA_HOME", "relative", 1);
    run_ok(space, "new", "d");
    shell_exits(space, 0,
                "ls flag/deep/a.db data/b.db shared/vesseld/c.db .local/share/vesseld/d.db");
    unsetenv("HOME");
    assert_contains(run_exits(space, 1, "new", "e").errors, "--data");
    run_ok(space, "status", "data/b.db");
}

static void a_bad_database_url_is_refused_and_not_repeated(void **state) {
    workspace *space = *state;
    outcome done = run_exits(space, 1, "new", "a", "--data", "postgres://me:hunter2%zz@/saves");
    assert_contains(done.errors, "URL cannot be read");
    assert_null(strstr(done.errors, "hunter2"));
    done = run_exits(space, 2, "new", "a", "--dada=postgres://me:hunter2@/saves");
    assert_null(strstr(done.errors, "hunter2"));
}

static void simd_and_threads_change_no_result(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    const char *target = "/v1/saves/a/states?time=30d";
    const char *usual = run_ok(space, "api", "GET", target).output;
    for (simd_level level = SIMD_SCALAR; level < SIMD_LEVEL_COUNT; level++) {
        bool runs = level <= simd_best_level();
        outcome done = run_exits(space, runs ? 0 : 1, "api", "GET", target, "--threads", "3",
                                 "--simd", simd_level_name(level));
        assert_string_equal(done.output, runs ? usual : "");
    }
}

static void quiet_prints_errors_only(void **state) {
    workspace *space = *state;
    outcome done = run_ok(space, "import", KSP_SAVE, "a", "--quiet", "--json");
    assert_string_equal(done.output, "");
    assert_string_equal(done.errors, "");
    assert_contains(run_exits(space, 1, "status", "absent", "--quiet").errors, "absent");
}

static void output_that_cannot_be_written_is_a_failure(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    assert_contains(shell_exits(space, 1, "\"$0\" vessels a >/dev/full").errors, "standard output");
    shell_exits(space, 1, "\"$0\" --help >&-");
    shell_exits(space, 1, "\"$0\" serve --listen 127.0.0.1:0 >/dev/full");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(every_command_has_help_with_examples),
        workspace_test(mistakes_exit_with_2_and_touch_nothing),
        workspace_test(the_data_folder_is_found_in_order),
        workspace_test(a_bad_database_url_is_refused_and_not_repeated),
        workspace_test(simd_and_threads_change_no_result),
        workspace_test(quiet_prints_errors_only),
        workspace_test(output_that_cannot_be_written_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
