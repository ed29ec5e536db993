/* Streams from a real service: resuming, other processes, many clients, and stopping. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/api/probes.h"
#include "tests/support/database.h"

enum { PROMISED_STREAMS = 256 };

static wire open_stream(const service *running, const char *path, const char *headers) {
    http_reply head;
    wire line = wire_get(running, path, headers, &head);
    assert_int_equal(head.status, 200);
    assert_string_equal(reply_header(line.space, head, "Content-Type"), "text/event-stream");
    return line;
}

static void expect_launch(wire line, int seq) {
    message next = wire_read_message(line);
    assert_json(next.data, "", "{'seq': %d, 'type': 'launched'}", seq);
    assert_string_equal(next.id, workspace_format(line.space, "%d", seq));
    assert_string_equal(next.event, "launched");
}

static void expect_end(wire line, const char *reason) {
    message last = wire_read_message(line);
    assert_json(last.data, "reason", "'%s'", reason);
    assert_string_equal(last.event, "end");
    assert_null(wire_read_message(line).data);
    close(line.socket);
}

static void check_refusal(const service *running, const char *header, int code) {
    assert_int_equal(
        service_send(running, "GET", "/v1/saves/s/stream", NULL, 0, WORDS(header)).status, code);
}

static void a_stream_resumes_with_no_gap_or_repeat(void **state) {
    const service *running = *state;
    workspace *space = running->process.space;
    make_save(space, "s");
    launch_by_service(running, "s", "a");
    wire line = open_stream(running, "/v1/saves/s/stream", "");
    assert_string_equal(wire_read_through(line, "\n\n"), "id: 1\n\n");
    launch_by_service(running, "s", "b");
    expect_launch(line, 2);
    close(line.socket);

    launch_by_service(running, "s", "c");
    line = open_stream(running, "/v1/saves/s/stream?after=0", "Last-Event-ID: 2\r\n");
    launch_by_service(running, "s", "d");
    expect_launch(line, 3);
    expect_launch(line, 4);

    check_refusal(running, "Last-Event-ID: 5", 409);
    check_refusal(running, "Last-Event-ID: 2x", 400);
    assert_int_equal(service_request(running, "HEAD", "/v1/saves/s/stream", NULL).status, 200);
    service_expect(running, 404, "GET", "/v1/saves/none/stream", NULL);
    assert_string_equal(
        run_ok(space, "api", "GET", "/v1/saves/s/stream?after=1", "--server", running->url).output,
        service_request(running, "GET", "/v1/saves/s/stream?after=1&follow=false", NULL).text);
    service_expect(running, 204, "DELETE", "/v1/saves/s", NULL);
    expect_end(line, "deleted");
}

static void the_commits_of_other_processes_arrive(void **state) {
    const service *running = *state;
    workspace *space = running->process.space;
    make_save(space, "cron");
    make_save(space, "twin");
    launch_by_command(space, "twin", "x");
    launch_by_command(space, "twin", "y");
    wire line = open_stream(running, "/v1/saves/cron/stream", "");
    launch_by_command(space, "cron", "a");
    expect_launch(line, 1);
    if (!on_postgres()) {
        assert_string_equal(workspace_read(space, "data/cron.db.lock"), "");
    }

    const char *longer = run_ok(space, "api", "GET", "/v1/saves/twin/export").output;
    run_fed(space, longer, 0, "api", "POST", "/v1/saves/cron/import?replace", "-");
    expect_end(line, "replaced");

    line = open_stream(running, "/v1/saves/cron/stream", "");
    run_ok(space, "api", "DELETE", "/v1/saves/cron");
    expect_end(line, "deleted");
}

static void a_job_says_that_the_preference_was_applied(void **state) {
    const service *running = *state;
    workspace *space = running->process.space;
    const char *path = "/v1/saves/job/advance";
    const char *body = "{\"by\": 1}";
    make_save(space, "job");
    http_reply reply =
        service_send(running, "POST", path, body, strlen(body), WORDS("Prefer: respond-async"));
    assert_int_equal(reply.status, 202);
    assert_string_equal(reply_header(space, reply, "Preference-Applied"), "respond-async");
    assert_null(
        reply_header(space, service_request(running, "POST", path, body), "Preference-Applied"));
}

static void frames_follow_a_running_clock(void **state) {
    const service *running = *state;
    make_save(running->process.space, "live");
    launch_by_service(running, "live", "a");
    wire line = open_stream(running, "/v1/saves/live/stream?near=a&rate=50", "");
    service_expect(running, 200, "PATCH", "/v1/saves/live", "{\"clock\": {\"running\": true}}");
    double before = -1;
    for (int i = 0; i < 4; i++) {
        message frame = wire_read_message(line);
        assert_string_equal(frame.event, "frame");
        assert_null(frame.id);
        double time = number_at(frame.data, "time");
        assert_true(time > before);
        assert_vec3_near(vector_at(frame.data, "vessels/0/islands/0/position"), (vec3){time, 0, 0},
                         1e-9);
        before = time;
    }
    close(line.socket);
}

/* Earlier tests' streams are closed too, so this also shows that their places come free. */
static wire await_place(const service *running) {
    for (int naps = 0;; process_nap(&naps)) {
        http_reply head;
        wire line = wire_get(running, "/v1/saves/full/stream", "", &head);
        if (head.status == 200) {
            return line;
        }
        close(line.socket);
    }
}

static void a_full_house_of_streams_hinders_no_request_and_no_stop(void **state) {
    service *running = *state;
    workspace *space = running->process.space;
    wire lines[PROMISED_STREAMS];
    make_save(space, "full");
    for (size_t i = 0; i < PROMISED_STREAMS; i++) {
        lines[i] = await_place(running);
    }
    http_reply refusal = service_request(running, "GET", "/v1/saves/full/stream", NULL);
    assert_int_equal(refusal.status, 503);
    assert_contains(refusal.text, "256 streams");
    assert_non_null(reply_header(space, refusal, "Retry-After"));
    close(lines[0].socket);
    lines[0] = await_place(running);

    enum { LAUNCHES = 8 };
    for (int seq = 1; seq <= LAUNCHES; seq++) {
        launch_by_service(running, "full", workspace_format(space, "v%d", seq));
    }
    for (size_t i = 0; i < (size_t)PROMISED_STREAMS * LAUNCHES; i++) {
        expect_launch(lines[i / LAUNCHES], (int)(i % LAUNCHES) + 1);
    }
    service_stop(running);
    for (size_t i = 0; i < PROMISED_STREAMS; i++) {
        expect_end(lines[i], "shutdown");
    }
}

static int start_service(void **state) {
    static service running;
    workspace_set_up(state);
    running = service_start(*state, NULL);
    *state = &running;
    return 0;
}

static int tear_down(void **state) {
    void *space = ((service *)*state)->process.space;
    return workspace_tear_down(&space);
}

/* The last test stops the service. */
int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_resumes_with_no_gap_or_repeat),
        cmocka_unit_test(the_commits_of_other_processes_arrive),
        cmocka_unit_test(a_job_says_that_the_preference_was_applied),
        cmocka_unit_test(frames_follow_a_running_clock),
        cmocka_unit_test(a_full_house_of_streams_hinders_no_request_and_no_stop),
    };
    return cmocka_run_group_tests(tests, start_service, tear_down);
}
