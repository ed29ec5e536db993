/* Commands beside a service and beside each other, and what signals and crashes leave behind. */
#include <signal.h>
#include <unistd.h>

#include "tests/support/database.h"
#include "tests/tools/saves.h"

static double served_time(const service *running) {
    return number_at(service_expect(running, 200, "GET", "/v1/saves/a", NULL), "time");
}

static void cron_works_with_and_without_a_service(void **state) {
    workspace *space = *state;
    service running = service_start(space, NULL);
    service_expect(&running, 201, "POST", "/v1/saves", "{\"id\": \"a\"}");
    run_ok(space, "launch", "a", EXAMPLE("tug.json"), "--orbit", "Kerbin:100km");
    outcome done = run_ok(space, "advance", "a", "--by", "6h", "--quiet");
    assert_string_equal(done.output, "");
    assert_string_equal(done.errors, "");
    assert_near(served_time(&running), 6 * 3600, 0);

    service_kill(&running);
    shell_exits(space, 0, "env -i \"$0\" advance a --by 1h --data \"$VESSELD_DATA\"");
    service_restart(&running);
    assert_near(served_time(&running), 7 * 3600, 0);
    run_ok(space, "advance", "a", "--by", "1h");
    service_stop(&running);
    run_ok(space, "advance", "a", "--by", "1h");
    assert_near(time_of(space, "a"), 9 * 3600, 0);
    assert_int_equal(vessels_in(space, "a"), 1);
}

static void a_named_server_gives_what_the_files_give(void **state) {
    static const char *const lines[] = {
        "status", "status a", "vessels a", "events a --json",
        "trajectory a 11111111111111111111111111111111 --to now+1h"};
    workspace *space = *state;
    service running = service_start(space, NULL);
    run_ok(space, "import", KSP_SAVE, "a", "--server", running.url, "--data", "unused");
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const char *local = workspace_format(space, "\"$0\" %s", lines[i]);
        const char *remote =
            workspace_format(space, "%s --data unused --server %s/", local, running.url);
        assert_string_equal(shell_exits(space, 0, remote).output,
                            shell_exits(space, 0, local).output);
    }
    assert_string_equal(run_exits(space, 1, "status", "b", "--server", running.url).errors,
                        run_exits(space, 1, "status", "b").errors);
    run_ok(space, "api", "DELETE", "/v1/saves/a", "--server", running.url);
    assert_int_not_equal(access("unused", F_OK), 0);
    service_stop(&running);
}

static void commands_at_once_each_count_once(void **state) {
    workspace *space = *state;
    process runs[6];
    int done = 0;
    save_with_tug(space, "a");
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        runs[i] = process_start(space, VESSELD("advance", "a", "--by", "60"), NULL);
    }
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        int code = process_wait(runs[i]).code;
        assert_true(code == 0 || code == 75);
        done += code == 0;
    }
    assert_true(done > 0);
    assert_near(time_of(space, "a"), 60 * done, 0);
}

static void a_held_save_is_busy_for_writes_alone(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    struct save_hold *held = save_hold(space, "a");
    assert_contains(run_exits(space, 75, "advance", "a", "--by", "1h").errors, "busy");
    assert_near(time_of(space, "a"), 0, 0);
    run_ok(space, "trajectory", "a", "tug");
    run_ok(space, "export", "a", "folder");
    save_let_go(held);
    run_ok(space, "advance", "a", "--by", "1h");
}

/* Starts an advance that will not end, and returns once it has committed something. */
static process start_endless_advance(workspace *space) {
    double before = time_of(space, "slow");
    process run = process_start(space, VESSELD("advance", "slow", "--by", "100y", "--json"), NULL);
    for (int naps = 0; time_of(space, "slow") == before;) {
        assert_false(process_has_ended(run));
        process_nap(&naps);
    }
    return run;
}

static void check_stopped_at_a_commit(workspace *space, outcome stopped) {
    assert_int_equal(stopped.code, 75);
    assert_contains(stopped.errors, "interrupted at");
    assert_string_equal(text_at(stopped.json, "stopped_by"), "shutdown");
    assert_near(time_of(space, "slow"), number_at(stopped.json, "to"), 0);
}

static void a_signal_stops_an_advance_at_a_commit(void **state) {
    workspace *space = *state;
    slow_save(space);
    check_stopped_at_a_commit(space, process_end(start_endless_advance(space), SIGINT));
    check_stopped_at_a_commit(space, process_end(start_endless_advance(space), SIGTERM));
}

static void a_stopping_service_cuts_an_advance_short(void **state) {
    only_on_sqlite("owners");
    workspace *space = *state;
    slow_save(space);
    service running = service_start(space, NULL);
    service_expect(&running, 200, "POST", "/v1/saves/slow/advance", "{\"by\": 1}");
    process run = start_endless_advance(space);
    service_stop(&running);
    check_stopped_at_a_commit(space, process_wait(run));
}

static void a_killed_advance_goes_on_as_if_it_had_not_been(void **state) {
    workspace *space = *state;
    slow_save(space);
    run_ok(space, "export", "slow", "steady");
    assert_int_equal(process_end(start_endless_advance(space), SIGKILL).code, -SIGKILL);
    const char *end = workspace_format(space, "%.0f", time_of(space, "slow") + 10);
    run_ok(space, "advance", "slow", "--to", end);
    run_ok(space, "advance", "./steady", "--to", end);
    assert_string_equal(run_ok(space, "vessels", "slow", "--json").output,
                        run_ok(space, "vessels", "./steady", "--json").output);
}

static void a_write_without_room_changes_nothing(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    if (on_postgres()) {
        const char *database = database_of(space, space->data, "a");
        database_fail(space, database, "UPDATE", "save", "true");
        run_exits(space, 1, "advance", "a", "--by", "1h");
        database_mend(space, database);
    } else {
        shell_exits(space, 1, "ulimit -f 2; \"$0\" advance a --by 1h");
    }
    assert_near(time_of(space, "a"), 0, 0);
    run_ok(space, "advance", "a", "--by", "1h");
}

static void serve_outlives_other_signals_and_stops_on_sigint(void **state) {
    workspace *space = *state;
    service running = service_start(space, NULL);
    kill(running.process.id, SIGPIPE);
    kill(running.process.id, SIGXFSZ);
    service_expect(&running, 200, "GET", "/healthz", NULL);
    const char *address = workspace_format(space, "127.0.0.1:%d", running.port);
    assert_contains(run_exits(space, 1, "serve", "--listen", address).errors, address);
    outcome ended = process_end(running.process, SIGINT);
    assert_int_equal(ended.code, 0);
    assert_string_equal(ended.output, workspace_format(space, "listening on %s\n", running.url));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(cron_works_with_and_without_a_service),
        workspace_test(a_named_server_gives_what_the_files_give),
        workspace_test(commands_at_once_each_count_once),
        workspace_test(a_held_save_is_busy_for_writes_alone),
        workspace_test(a_signal_stops_an_advance_at_a_commit),
        workspace_test(a_stopping_service_cuts_an_advance_short),
        workspace_test(a_killed_advance_goes_on_as_if_it_had_not_been),
        workspace_test(a_write_without_room_changes_nothing),
        workspace_test(serve_outlives_other_signals_and_stops_on_sigint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
