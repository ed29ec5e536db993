/* Catching up from the command line: one save or all, and what cron sees of it. */
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/database.h"
#include "tests/support/json.h"
#include "tests/tools/saves.h"

/* Returns the Unix time from which it counts. */
static double start_clock(workspace *space, const char *save, const char *rate) {
    return number_at(run_ok(space, "clock", save, "--start", "--rate", rate, "--json").json,
                     "clock/counted_until");
}

static void overlapping_runs_count_each_millisecond_once(void **state) {
    workspace *space = *state;
    process runs[6];
    save_with_tug(space, "a");
    double started = start_clock(space, "a", "1000");
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        runs[i] = process_start(space, VESSELD("advance", "--all", "--catch-up"), NULL);
    }
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        outcome ended = process_wait(runs[i]);
        assert_true(ended.code == 0 || ended.code == 75);
        assert_string_equal(ended.output, "");
    }
    json_t *save = run_ok(space, "status", "a", "--json").json;
    assert_true(number_at(save, "time") > 0);
    assert_near(number_at(save, "time"), 1000 * (number_at(save, "clock/counted_until") - started),
                1e-3);
}

static void a_broken_save_is_named_and_the_others_go_on(void **state) {
    workspace *space = *state;
    assert_contains(run_exits(space, 1, "advance", "--all", "--catch-up").errors, "no save in");
    save_with_tug(space, "a");
    save_with_tug(space, "c");
    save_make_unreadable(space, "b");
    outcome done = run_exits(space, 1, "advance", "--all", "--by", "1h");
    assert_string_equal(done.output,
                        "advanced a from 0s to 1h: 0 events\nadvanced c from 0s to 1h: 0 events\n");
    assert_contains(done.errors, "vesseld: b: ");
    assert_contains(done.errors, "1 of 3 saves failed");
    json_t *list =
        run_exits(space, 1, "advance", "--all", "--by", "1h", "--json", "--threads", "1").json;
    assert_json(list, "items",
                "[{'save': 'a', 'result': {'to': 7200}, 'error': null}, {'save': 'b', 'result': "
                "null}, {'save': 'c'}]");
    assert_contains(text_at(list, "items/1/error"), BY_STORE("not a database", "`save` is empty"));
}

static void a_held_save_waits_for_a_later_run(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    save_with_tug(space, "b");
    struct save_hold *held = save_hold(space, "a");
    assert_contains(run_exits(space, 75, "advance", "--all", "--by", "1h", "--quiet").errors,
                    "1 of 2 saves must wait");
    run_ok(space, "advance", "a", "--by", "1h", "--dry-run");
    save_let_go(held);
    assert_near(time_of(space, "a"), 0, 0);
    assert_near(time_of(space, "b"), 3600, 0);
}

static void all_works_through_a_service(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    save_with_tug(space, "b");
    service running = service_start(space, NULL);
    service_expect(&running, 200, "GET", "/v1/saves/a", NULL);
    run_ok(space, "advance", "--all", "--by", "1h");
    run_ok(space, "advance", "--all", "--by", "1h", "--server", running.url);
    service_stop(&running);
    assert_near(time_of(space, "a"), 7200, 0);
    assert_near(time_of(space, "b"), 7200, 0);
}

static void saves_go_side_by_side_and_a_signal_stops_them_all(void **state) {
    workspace *space = *state;
    slow_save(space);
    save_with_tug(space, "swift");
    process run = process_start(
        space, VESSELD("advance", "--all", "--by", "100y", "--threads", "2", "--json"), NULL);
    for (int naps = 0; time_of(space, "swift") == 0 || time_of(space, "slow") == 0;) {
        process_nap(&naps);
    }
    outcome ended = process_end(run, SIGTERM);
    assert_int_equal(ended.code, 75);
    assert_json(ended.json, "items/0/result", "{'stopped_by': 'shutdown', 'to': %s}",
                EXACT(time_of(space, "slow")));
}

static void a_catch_up_speaks_only_when_something_is_wrong(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    assert_string_equal(run_ok(space, "advance", "--all", "--catch-up").output, "");
    assert_contains(run_ok(space, "advance", "a", "--catch-up").output, "vesseld clock a --start");
    start_clock(space, "a", "1e9");
    assert_string_equal(run_ok(space, "advance", "a", "--catch-up").output, "");
    run_fed(space,
            json_text(space, "{'name': 'Dart', 'design': {'parts': [{'ref': 'capsule'}]}, 'state': "
                             "{'body': 'Mun', 'position': [0, 0, 1e6], 'velocity': [0, 0, 0]}}"),
            0, "api", "POST", "/v1/saves/a/vessels", "-");
    const char *said =
        run_ok(space, "advance", "a", "--catch-up", "--stop-before", "alarm,impact").output;
    assert_contains(said, "stopped 5m before impact at ");
    assert_contains(said, "Dart: hit Mun");
    assert_contains(said, "was skipped");
}

static void a_calendar_that_went_back_is_a_warning(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    start_clock(space, "a", "1");
    json_t *archive = run_ok(space, "api", "GET", "/v1/saves/a/export").json;
    tree_set(space, archive, "save/clock/counted_until", "9e12");
    run_fed(space, tree_text(space, archive), 0, "api", "POST", "/v1/saves/b/import", "-");
    assert_contains(run_ok(space, "advance", "b", "--catch-up", "--quiet").errors,
                    "warning: b: the wall clock is");
    assert_near(time_of(space, "b"), 0, 0);
}

static void the_clock_is_set_by_its_flags(void **state) {
    workspace *space = *state;
    run_ok(space, "new", "./folder");
    assert_string_equal(run_ok(space, "clock", "./folder", "--start", "--rate", "2.5", "--max",
                               "7d", "--stop-before", "impact, alarm", "--margin", "1h")
                            .output,
                        "the clock of folder is running, at rate 2.5; it makes up at most 7d; it "
                        "holds 1h before impact, alarm\n");
    run_ok(space, "advance", "./folder", "--catch-up");
    assert_true(time_of(space, "./folder") > 0);
    run_ok(space, "clock", "./folder", "--stop", "--max", "none", "--stop-before", "none");
    assert_string_equal(run_ok(space, "clock", "./folder").output,
                        "the clock of folder is stopped, at rate 2.5\n");
}

static void misuse_names_the_flag(void **state) {
    static const char *const CASES[][2] = {{"advance --catch-up", "either SAVE or --all"},
                                           {"advance a --all --by 1", "either SAVE or --all"},
                                           {"advance a --by 1 --catch-up", "exactly one"},
                                           {"advance a --by 1 --stop-on impakt", "--stop-on: "},
                                           {"advance a --by 1 --margin soon", "--margin: "},
                                           {"advance a --catch-up --rate 2", "vesseld clock"},
                                           {"advance a --by 1 --output x", "--output is for"},
                                           {"clock a --rate 0", "--rate: "},
                                           {"clock a --max 0", "--max: "},
                                           {"clock a --start --stop", "not both"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_contains(
            shell_exits(*state, 2, workspace_format(*state, "\"$0\" %s", CASES[i][0])).errors,
            CASES[i][1]);
    }
}

static void a_terminal_gets_a_progress_bar(void **state) {
    workspace *space = *state;
    slow_save(space);
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    const char *line = workspace_format(space, "TERM=xterm exec \"$0\" advance slow --by 100y 2>%s",
                                        ptsname(terminal));
    process run = process_start(space, WORDS("/bin/sh", "-c", line, VESSELD_BINARY), NULL);
    char shown[256] = "";
    for (int naps = 0; read(terminal, shown, sizeof shown - 1) <= 0;) {
        process_nap(&naps);
    }
    process_end(run, SIGKILL);
    close(terminal);
    assert_contains(shown, "\r\033[K[                              ]   0%");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(overlapping_runs_count_each_millisecond_once),
        workspace_test(a_broken_save_is_named_and_the_others_go_on),
        workspace_test(a_held_save_waits_for_a_later_run),
        workspace_test(all_works_through_a_service),
        workspace_test(saves_go_side_by_side_and_a_signal_stops_them_all),
        workspace_test(a_catch_up_speaks_only_when_something_is_wrong),
        workspace_test(a_calendar_that_went_back_is_a_warning),
        workspace_test(the_clock_is_set_by_its_flags),
        workspace_test(misuse_names_the_flag),
        workspace_test(a_terminal_gets_a_progress_bar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
