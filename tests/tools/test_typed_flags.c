/* Flags and durations as people type them, in any locale and time zone. */
#include "tests/support/database.h"
#include "tests/support/json.h"
#include "tests/tools/saves.h"

#define TUG "'" SOURCE_DIR "/examples/tug.json'"

static outcome typed(workspace *space, int code, const char *line) {
    return shell_exits(space, code, workspace_format(space, "\"$0\" %s", line));
}

static void durations_are_read_as_typed(void **state) {
    static const char *const lines[] = {
        "advance s --by 90m",
        "advance s --by ' 1 H 30 m '",
        "ADVANCE s --BY=1.5H",
        "advance s --by 5400\r",
        "advance s --by 5.4E3s \r",
        "advance s --to ' NOW + 1h30m'",
        "advance s --by 0.25KD --Threads ' 1 ' --simd 'Scalar ' --quiet\r"};
    workspace *space = *state;
    run_ok(space, "new", "s");
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        typed(space, 0, lines[i]);
        assert_near(time_of(space, "s"), 5400.0 * (double)(i + 1), 0);
    }
}

static void dates_are_read_as_typed(void **state) {
    static const char *const dates[] = {" 2000-01-03 ", "2000-01-03t00:00:00z ",
                                        "2000-01-03 05:45:00+05:45"};
    workspace *space = *state;
    run_ok(space, "new", "s", "--system", "Sol");
    for (size_t i = 0; i < COUNT_OF(dates); i++) {
        const char *route =
            workspace_format(space, "/v1/saves/s/bodies/earth /state?time=%s", dates[i]);
        /* J2000 is noon in TT, which was 64.184 s ahead of UTC. */
        assert_near(number_at(run_ok(space, "api", "GET", route).json, "time"), 129664.184, 1e-3);
    }
}

static const char *launched_by(workspace *space, const char *flags) {
    const char *line = workspace_format(space, "launch s " TUG " --id v --json %s", flags);
    const char *state = tree_text(space, tree_at(typed(space, 0, line).json, "state"));
    run_ok(space, "api", "DELETE", "/v1/saves/s/vessels/v");
    return state;
}

static void placements_are_read_as_typed(void **state) {
    static const char *const pairs[][2] = {
        {"--orbit Kerbin:100000", "--orbit ' KERBIN : 100 KM '"},
        {"--orbit Mun:80000x1000000 --inclination 5",
         "--orbit 'mun:80Km X 1 Mm' --inclination ' 5 '"},
        {"--surface Mun:-0.5,23,2000", "--surface 'Mun: -0.5, 23, 2 km'"}};
    workspace *space = *state;
    run_ok(space, "new", "s");
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_same_text(launched_by(space, pairs[i][1]), launched_by(space, pairs[i][0]));
    }
}

static void a_slip_is_named_with_its_flag(void **state) {
    static const struct {
        const char *line, *place, *cause;
    } cases[] = {
        {"advance s --by 1,5h", "--by", "a decimal comma"},
        {"advance s --to now+1,000", "--to", "a decimal comma"},
        {"advance s --by '\"90\"'", "--by", "a number in quotes"},
        {"advance s --by “90m”", "--by", "smart quotes"},
        {"advance s --by 1d\u00a06h", "--by", "no-break"},
        {"advance s --by 3M", "--by", "could be months"},
        {"advance s --to now-1d+6h", "--to", "a plus after a minus"},
        {"advance s --to 2030-01-31T12:00:00", "--to", "ambiguous without a time zone"},
        {"advance s --to 2030-01-31T12:00:00,5Z", "--to", "a decimal comma"},
        {"advance s \u2013by 1d", "too many arguments", "a typographic dash"},
        {"trajectory s v --samples 1,000", "--samples", "a decimal comma"},
        {"launch s tug --orbit Kerbin:100,5km", "--orbit", "a decimal comma"},
        {"launch s tug --orbit Kerbin:100mm", "--orbit", "in m, km, Mm"},
        {"launch s tug --orbit Mun:9km --inclination 28,5", "--inclination", "a decimal comma"},
        {"launch s tug --surface Mun:-0,5,23", "--surface", "a decimal comma"},
        {"launch s tug --surface Mun:-0,5,23,4", "--surface", "a decimal comma"},
        {"status s $(seq -f '--webhook http://127.0.0.1:9/%g' 17)", "--webhook",
         "16 times at most"},
        {"launch s tug --near v:0,1,5,0", "--near", "a decimal comma"},
    };
    workspace *space = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = typed(space, 2, cases[i].line).errors;
        assert_contains(message, cases[i].place);
        assert_contains(message, cases[i].cause);
    }
}

/* Reads and writes decimals, dates, and words with the letter I, whose lower case in Turkish is not
 * i. Gives all that was printed and exported. The C library leaks its copy of LOCPATH, so leaks are
 * not looked for. */
static const char *session_under(workspace *space, const char *settings) {
    const char *script =
        workspace_format(space,
                         "set -e; export LOCPATH=\"$PWD\" %s; rm -rf data folder\n"
                         "export ASAN_OPTIONS=\"$ASAN_OPTIONS:detect_leaks=0\"\n"
                         "\"$0\" new s --epoch 2030-03-31T00:30:00.5Z\n"
                         "\"$0\" launch s " TUG " --id v --orbit MINMUS:100.5km --INCLINATION 2.5\n"
                         "\"$0\" advance s --to 2030-10-27 --stop-on IMPACT\n"
                         "\"$0\" status s; \"$0\" vessels s; \"$0\" events s; \"$0\" report s\n"
                         "\"$0\" trajectory s v --samples 3 --frame FIXED --format csv\n"
                         "\"$0\" export s ./folder; cat folder/vessels/v/*\n"
                         "\"$0\" import '%s' k; \"$0\" vessels k",
                         settings, KSP_SAVE);
    setenv("VESSELD_DATA", data_place(space, "data"), 1);
    return shell_exits(space, 0, script).output;
}

static void locales_and_time_zones_change_nothing(void **state) {
    static const char *const settings[] = {
        "LC_ALL=de_DE TZ=Europe/Berlin", "LC_ALL=tr_TR LANGUAGE=tr TZ='<+1345>-13:45'",
        "LC_ALL=absent.UTF-8 TZ=:/nowhere", "LC_ALL= LC_NUMERIC=de_DE TZ=right/UTC"};
    workspace *space = *state;
    const char *script =
        "localedef -i de_DE -f ISO-8859-1 ./de_DE &&"
        "localedef -i tr_TR -f ISO-8859-9 ./tr_TR && export LOCPATH=\"$PWD\" &&"
        "LC_ALL=de_DE locale decimal_point && echo I | LC_ALL=tr_TR tr '[:upper:]' '[:lower:]'";
    assert_string_equal(shell_exits(space, 0, script).output, ",\n\xfd\n");
    const char *plain = session_under(space, "LC_ALL=C TZ=UTC");
    assert_contains(plain, "2030-10-27T00:00:00Z");
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        assert_same_text(session_under(space, settings[i]), plain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(durations_are_read_as_typed),
        workspace_test(dates_are_read_as_typed),
        workspace_test(placements_are_read_as_typed),
        workspace_test(a_slip_is_named_with_its_flag),
        workspace_test(locales_and_time_zones_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
