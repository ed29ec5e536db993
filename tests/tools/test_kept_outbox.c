/* Webhooks for saves that are advanced in a scratch store: KSP saves, and save folders. */
#include <signal.h>

#include "tests/support/wire.h"
#include "tests/tools/ksp_saves.h"

static void expect_quiet_success(process command) {
    outcome ended = process_wait(command);
    assert_string_equal(ended.errors, "");
    assert_int_equal(ended.code, 0);
}

static process start_advance(receiver mock, const char *save, const char *by) {
    return process_start(
        mock.space, VESSELD("advance", save, "--by", by, "--quiet", "--webhook", mock.url), NULL);
}

static void a_ksp_save_posts_only_what_was_written_back(void **state) {
    workspace *space = *state;
    receiver mock = receiver_make(space);
    receiver_listen(mock);
    write_career(space, VESSEL("Probe", "Probe", ESCAPING POD), "");
    run_ok(space, "advance", CAREER, "--by", "3d", "--dry-run", "--webhook", mock.url);
    const char *obstacle = SIDECAR "/state.json.new";
    shell_exits(space, 0, workspace_format(space, "mkdir -p %s", obstacle));
    run_exits(space, 1, "advance", CAREER, "--by", "3d", "--webhook", mock.url);
    assert_int_equal(rmdir(obstacle), 0);
    run_ok(space, "advance", CAREER, "--by", "1", "--webhook", mock.url);
    assert_false(receiver_is_called(mock));

    process killed = start_advance(mock, CAREER, "3d");
    http_reply unanswered;
    wire held = receiver_accept(mock, &unanswered);
    process_end(killed, SIGKILL);
    close(held.socket);
    assert_json(unanswered.json, "", "{'save': 'career', 'type': 'soi_change', 'vessel': 'Probe'}");

    process next = start_advance(mock, CAREER, "1");
    assert_string_equal(receiver_answer(mock, 200, "").text, unanswered.text);
    expect_quiet_success(next);
    expect_quiet_success(start_advance(mock, CAREER, "1"));
    assert_false(receiver_is_called(mock));
}

static void a_folder_keeps_what_it_owes(void **state) {
    workspace *space = *state;
    receiver mock = receiver_make(space);
    save_with_tug(space, "./game");
    outcome launched = run_ok(space, "launch", "./game", EXAMPLE("tug.json"), "--orbit",
                              "Mun:100km", "--id", "second", "--webhook", mock.url);
    assert_contains(launched.errors, "webhook 1 has not had 1 event");

    receiver_listen(mock);
    process next = start_advance(mock, "./game", "1");
    assert_json(receiver_answer(mock, 200, "").json, "", "{'seq': 2, 'vessel': 'second'}");
    expect_quiet_success(next);
    expect_quiet_success(start_advance(mock, "./game", "1"));
    assert_false(receiver_is_called(mock));

    shell_exits(space, 0, "sed -i s/2/two/ game/.vesseld-outbox-*");
    assert_contains(process_wait(start_advance(mock, "./game", "1")).errors,
                    "does not hold the `seq` of an event");
}

static void every_save_of_a_nightly_run_posts(void **state) {
    workspace *space = *state;
    receiver mock = receiver_make(space);
    receiver_listen(mock);
    run_ok(space, "new", "a");
    run_ok(space, "new", "b");
    run_ok(space, "advance", "--all", "--by", "1", "--webhook", mock.url);
    run_ok(space, "launch", "a", EXAMPLE("tug.json"), "--orbit", "Mun:100km");
    run_ok(space, "launch", "b", EXAMPLE("tug.json"), "--orbit", "Mun:100km");
    process night = start_advance(mock, "--all", "1");
    const char *first = text_at(receiver_answer(mock, 200, "").json, "save");
    assert_string_not_equal(text_at(receiver_answer(mock, 200, "").json, "save"), first);
    expect_quiet_success(night);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_ksp_save_posts_only_what_was_written_back),
        workspace_test(a_folder_keeps_what_it_owes),
        workspace_test(every_save_of_a_nightly_run_posts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
