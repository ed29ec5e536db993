/* Webhooks from a real service and from commands, to receivers that the tests hold. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/webhooks/signing.h"
#include "tests/api/probes.h"
#include "tests/support/database.h"

#define SECRET "a secret for tests"

static http_reply expect_launch(receiver mock, int answer, const char *save, const char *vessel) {
    http_reply post = receiver_answer(mock, answer, "");
    assert_json(post.json, "", "{'save': '%s', 'type': 'launched', 'vessel': '%s'}", save, vessel);
    return post;
}

static receiver listening(workspace *space) {
    receiver mock = receiver_make(space);
    receiver_listen(mock);
    return mock;
}

static process start_launch(receiver mock, const char *save, const char *id) {
    workspace *space = mock.space;
    return process_start(
        space, VESSELD("api", "POST", vessels_path(space, save), "-", "--webhook", mock.url),
        probe_launch(space, id));
}

static void expect_quiet_success(process command) {
    outcome ended = process_wait(command);
    assert_string_equal(ended.errors, "");
    assert_int_equal(ended.code, 0);
}

static void check_nothing_leaks(workspace *space, const char *errors) {
    assert_null(strstr(errors, RECEIVER_TOKEN));
    assert_null(strstr(errors, SECRET));
    if (on_postgres()) {
        shell_exits(space, 0, "pg_dump --file=data \"$VESSELD_DATA\"");
    }
    shell_exits(space, 1, "grep -rq -e " RECEIVER_TOKEN " -e /hook -e '" SECRET "' data");
}

static void a_service_posts_in_order_and_signed_and_tries_again(void **state) {
    workspace *space = *state;
    receiver mock = listening(space);
    receiver hung = listening(space);
    receiver elsewhere = listening(space);
    workspace_write("secret", SECRET "\n");
    make_save(space, "s");
    launch_by_command(space, "s", "earlier");
    service running = service_start(space, WORDS("--webhook", hung.url, "--webhook", mock.url,
                                                 "--webhook-secret-file", "secret"));
    launch_by_service(&running, "s", "a");
    launch_by_service(&running, "s", "b");
    http_reply first =
        receiver_answer(mock, 307, workspace_format(space, "Location: %s\r\n", elsewhere.url));
    http_reply again = expect_launch(mock, 200, "s", "a");
    http_reply next = expect_launch(mock, 204, "s", "b");
    assert_false(receiver_is_called(elsewhere));

    const char *id = reply_header(space, again, "webhook-id");
    assert_string_equal(reply_header(space, first, "webhook-id"), id);
    assert_string_not_equal(reply_header(space, next, "webhook-id"), id);
    assert_contains(again.headers, "POST /hook?token=" RECEIVER_TOKEN " HTTP/1.1\r\n");
    assert_string_equal(reply_header(space, again, "Content-Type"), "application/json");
    char signature[SIGNATURE_SIZE];
    signing_sign((webhook_secret){(const unsigned char *)SECRET, strlen(SECRET)}, id,
                 reply_header(space, again, "webhook-timestamp"), again.text, signature);
    assert_string_equal(reply_header(space, again, "webhook-signature"), signature);
    json_object_del(again.json, "save");
    json_t *log = service_expect(&running, 200, "GET", "/v1/saves/s/events", NULL);
    assert_true(json_equal(again.json, tree_at(log, "items/1")));

    service_expect(&running, 200, "POST", "/v1/saves/s/advance", "{\"by\": 10}");
    outcome ended = process_end(running.process, SIGTERM);
    assert_int_equal(ended.code, 0);
    assert_contains(ended.errors, "webhook 2 has not had");
    assert_contains(ended.errors, "the receiver answered with 307");
    check_nothing_leaks(space, ended.errors);
}

static void a_kill_between_commit_and_delivery_loses_nothing(void **state) {
    workspace *space = *state;
    receiver mock = listening(space);
    make_save(space, "s");
    service running = service_start(space, WORDS("--webhook", mock.url));
    launch_by_service(&running, "s", "a");
    http_reply unanswered;
    wire held = receiver_accept(mock, &unanswered);
    launch_by_service(&running, "s", "b");
    service_kill(&running);
    close(held.socket);

    service_restart(&running);
    http_reply again = expect_launch(mock, 200, "s", "a");
    assert_string_equal(reply_header(space, again, "webhook-id"),
                        reply_header(space, unanswered, "webhook-id"));
    assert_null(reply_header(space, again, "webhook-signature"));
    expect_launch(mock, 200, "s", "b");

    launch_by_command(space, "s", "c");
    expect_launch(mock, 200, "s", "c");
    launch_by_service(&running, "s", "d");
    expect_launch(mock, 200, "s", "d");
    process forwarded = start_launch(mock, "s", "e");
    expect_launch(mock, 200, "s", "e");
    expect_quiet_success(forwarded);
    service_kill(&running);
}

static void a_save_that_is_refused_holds_up_no_other(void **state) {
    workspace *space = *state;
    receiver mock = listening(space);
    make_save(space, "bad");
    make_save(space, "good");
    service running = service_start(space, WORDS("--webhook", mock.url));
    launch_by_service(&running, "bad", "a");
    expect_launch(mock, 400, "bad", "a");
    launch_by_service(&running, "good", "b");
    for (int tries = 0;
         strcmp(text_at(receiver_answer(mock, 400, "").json, "save"), "good") != 0;) {
        assert_true(++tries < 5);
    }
    service_kill(&running);
}

static void a_command_leaves_what_it_cannot_deliver_to_the_next(void **state) {
    workspace *space = *state;
    receiver mock = receiver_make(space);
    make_save(space, "s");
    outcome ended = process_wait(start_launch(mock, "s", "a"));
    assert_int_equal(ended.code, 0);
    assert_contains(ended.errors, "warning: webhook 1 has not had 1 event of the save \"s\": ");
    check_nothing_leaks(space, ended.errors);
    launch_by_command(space, "s", "b");

    receiver_listen(mock);
    process cron =
        process_start(space, VESSELD("advance", "s", "--by", "1", "--webhook", mock.url), NULL);
    expect_launch(mock, 200, "s", "a");
    expect_launch(mock, 500, "s", "b");
    expect_launch(mock, 200, "s", "b");
    expect_quiet_success(cron);
    run_ok(space, "advance", "s", "--by", "1", "--webhook", mock.url);
    assert_false(receiver_is_called(mock));
}

static void a_command_that_waits_for_a_receiver_does_not_hold_its_save(void **state) {
    workspace *space = *state;
    receiver mock = listening(space);
    make_save(space, "s");
    process waiting = start_launch(mock, "s", "a");
    http_reply post;
    wire held = receiver_accept(mock, &post);
    run_ok(space, "advance", "s", "--by", "1");
    process_end(waiting, SIGKILL);
    close(held.socket);

    process next = process_start(space, VESSELD("status", "s", "--webhook", mock.url), NULL);
    expect_launch(mock, 200, "s", "a");
    expect_quiet_success(next);
}

static void a_late_answer_moves_no_cursor_of_a_replaced_save(void **state) {
    workspace *space = *state;
    receiver mock = listening(space);
    make_save(space, "s");
    service running = service_start(space, WORDS("--webhook", mock.url));
    const char *empty = service_request(&running, "GET", "/v1/saves/s/export", NULL).text;
    launch_by_service(&running, "s", "old");
    for (int naps = 0; !receiver_is_called(mock);) {
        process_nap(&naps);
    }
    service_expect(&running, 201, "POST", "/v1/saves/s/import?replace", empty);
    launch_by_service(&running, "s", "new");
    expect_launch(mock, 200, "s", "old");
    expect_launch(mock, 200, "s", "new");
    service_kill(&running);
}

static void a_command_says_when_the_service_lacks_its_webhook(void **state) {
    only_on_sqlite("owners");
    workspace *space = *state;
    receiver mock = listening(space);
    make_save(space, "s");
    service running = service_start(space, NULL);
    launch_by_service(&running, "s", "a");
    outcome ended = process_wait(start_launch(mock, "s", "b"));
    assert_int_equal(ended.code, 0);
    assert_contains(ended.errors, "webhook 1 has not had events of the save \"s\": the save is "
                                  "held by the service");
    assert_false(receiver_is_called(mock));
    assert_contains(
        run_exits(space, 2, "status", "s", "--server", running.url, "--webhook", mock.url).errors,
        "give it to the service");
    service_kill(&running);
}

static void bad_flags_are_refused_and_not_repeated(void **state) {
    workspace *space = *state;
    receiver mock = receiver_make(space);
    static const char *const urls[] = {"file:///" RECEIVER_TOKEN, "ftp://127.0.0.1/" RECEIVER_TOKEN,
                                       "127.0.0.1/" RECEIVER_TOKEN, "http:///" RECEIVER_TOKEN,
                                       "http://127.0.0.1/a\r\nb: " RECEIVER_TOKEN};
    for (size_t i = 0; i < COUNT_OF(urls); i++) {
        const char *errors =
            run_exits(space, 2, "new", "s", "--webhook", mock.url, "--webhook", urls[i]).errors;
        assert_contains(errors, "--webhook number 2: must be an http or https URL");
        assert_null(strstr(errors, RECEIVER_TOKEN));
    }
    run_exits(space, 2, "new", "s", "--webhook", mock.url, "--webhook", mock.url);
    run_exits(space, 2, "new", "s", "--webhook-secret-file", "secret");
    const char *errors =
        run_exits(space, 1, "new", "s", "--webhook", mock.url, "--webhook-secret-file", SECRET)
            .errors;
    assert_contains(errors, "--webhook-secret-file: cannot open the file");
    assert_null(strstr(errors, SECRET));
    setenv("VESSELD_WEBHOOK_SECRET", "whsec_!" RECEIVER_TOKEN, 1);
    errors = run_exits(space, 1, "new", "s", "--webhook", mock.url).errors;
    unsetenv("VESSELD_WEBHOOK_SECRET");
    assert_contains(errors, "$VESSELD_WEBHOOK_SECRET: what follows");
    assert_null(strstr(errors, RECEIVER_TOKEN));
    assert_int_not_equal(access("data/s.db", F_OK), 0);
}

int main(void) {
    unsetenv("VESSELD_WEBHOOK_SECRET");
    const struct CMUnitTest tests[] = {
        workspace_test(a_service_posts_in_order_and_signed_and_tries_again),
        workspace_test(a_kill_between_commit_and_delivery_loses_nothing),
        workspace_test(a_save_that_is_refused_holds_up_no_other),
        workspace_test(a_command_leaves_what_it_cannot_deliver_to_the_next),
        workspace_test(a_command_that_waits_for_a_receiver_does_not_hold_its_save),
        workspace_test(a_late_answer_moves_no_cursor_of_a_replaced_save),
        workspace_test(a_command_says_when_the_service_lacks_its_webhook),
        workspace_test(bad_flags_are_refused_and_not_repeated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
