/* What an operator sees: metrics and the log. */
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "service/host/log.h"
#include "tests/api/probes.h"

#define SAVE "/v1/saves/private"
#define LAUNCHES "{method=\"POST\",route=\"/v1/saves/{save}/vessels\""

static double metric(const service *running, const char *series) {
    const char *text = service_request(running, "GET", "/metrics", NULL).text;
    const char *start = workspace_format(running->process.space, "\nvesseld_%s ", series);
    const char *found = strstr(text, start);
    return found ? strtod(found + strlen(start), NULL) : NAN;
}

static void await_metric(const service *running, const char *series, double value) {
    for (int naps = 0; metric(running, series) != value;) {
        process_nap(&naps);
    }
}

static void metrics_count_what_happened(void **state) {
    workspace *space = *state;
    service running = service_start(space, NULL);
    service_expect(
        &running, 201, "POST", "/v1/saves",
        json_text(space, "{'id': 'private', 'system': 'void', 'settings': {'sleep': false}}"));
    launch_by_service(&running, "private", "v");
    service_expect(&running, 409, "POST", SAVE "/vessels", probe_launch(space, "v"));
    service_request(&running, "PRIVATE", "/private", NULL);
    service_request(&running, "GET", "/private", NULL);
    assert_near(metric(&running, "requests_total" LAUNCHES ",status=\"201\"}"), 1, 0);
    assert_near(metric(&running, "requests_total" LAUNCHES ",status=\"409\"}"), 1, 0);
    assert_near(metric(&running, "requests_total{method=\"other\",route=\"other\",status=\"404\"}"),
                1, 0);
    assert_near(metric(&running, "request_duration_seconds_bucket" LAUNCHES ",le=\"+Inf\"}"), 2, 0);
    assert_near(metric(&running, "commits_total"), 1, 0);

    service_expect(&running, 200, "PUT", SAVE "/observers/v", NULL);
    const char *by = "{\"by\": 2}";
    assert_int_equal(service_send(&running, "POST", SAVE "/advance", by, strlen(by),
                                  WORDS("Prefer: respond-async"))
                         .status,
                     202);
    await_metric(&running, "jobs_running", 0);
    assert_near(metric(&running, "jobs_total"), 1, 0);
    assert_near(metric(&running, "steps_total"), 2 / 0.02, 1);
    assert_true(metric(&running, "step_phase_seconds_sum{phase=\"prepare\"}") > 0);
    assert_true(metric(&running, "step_phase_seconds_sum{phase=\"perform\"}") > 0);
    assert_true(metric(&running, "step_phase_seconds_sum{phase=\"apply\"}") > 0);
    assert_near(
        metric(&running, "events_total"),
        (double)count_at(service_expect(&running, 200, "GET", SAVE "/events", NULL), "items"), 0);
    assert_true(metric(&running, "resident_memory_bytes") > 1e6);

    http_reply head;
    wire stream = wire_get(&running, SAVE "/stream", "", &head);
    assert_near(metric(&running, "streams"), 1, 0);
    close(stream.socket);
    await_metric(&running, "streams", 0);
    http_reply all = service_request(&running, "GET", "/metrics", NULL);
    assert_contains(reply_header(space, all, "Content-Type"), "text/plain; version=0.0.4");
    assert_null(strcasestr(all.text, "private"));
    assert_null(strstr(process_end(running.process, SIGKILL).errors, "\"request\""));
}

static json_t *parse_lines(workspace *space, const char *text) {
    json_t *lines = workspace_parse(space, "[]");
    for (const char *end = strchr(text, '\n'); end; text = end + 1, end = strchr(text, '\n')) {
        json_t *line =
            workspace_parse(space, workspace_format(space, "%.*s", (int)(end - text), text));
        assert_non_null(line);
        json_array_append(lines, line);
    }
    assert_string_equal(text, "");
    return lines;
}

static void the_log_is_json_lines_with_no_secret(void **state) {
    workspace *space = *state;
    receiver mock = receiver_make(space);
    receiver_listen(mock);
    make_save(space, "private");
    workspace_write("secret", "hushhush-signing");
    service running = service_start(space, WORDS("--log-level", "Debug", "--webhook", mock.url,
                                                 "--webhook-secret-file", "secret"));
    const char *body = probe_launch(space, "v");
    service_send(&running, "POST", SAVE "/vessels", body, strlen(body),
                 WORDS("Idempotency-Key: hushhush-key"));
    receiver_answer(mock, 500, "");
    receiver_answer(mock, 200, "");
    await_metric(&running, "webhook_events_total", 1);
    assert_near(metric(&running, "webhook_failures_total"), 1, 0);
    close(mock.socket);

    outcome ended = process_end(running.process, SIGTERM);
    assert_int_equal(ended.code, 0);
    json_t *lines = parse_lines(space, ended.errors);
    assert_json(json_array_get(lines, json_array_size(lines) - 1), "",
                "{'level': 'info', 'message': 'stopping'}");
    assert_contains(ended.errors,
                    "\"route\":\"/v1/saves/{save}/vessels\",\"save\":\"private\",\"status\":201");
    assert_contains(ended.errors, "\"level\":\"warn\",\"message\":\"a webhook failed\"");
    assert_null(strstr(ended.errors, "hushhush"));
    assert_null(strstr(ended.errors, RECEIVER_TOKEN));
}

static void text_stays_text_and_a_full_or_closed_pipe_drops_lines(void **state) {
    static const char forged[] = "a\"}\n{\"level\": \"error\"} \x1b[2J %s";
    workspace *space = *state;
    int ends[2];
    char text[PIPE_BUF + 1] = "";
    signal(SIGPIPE, SIG_IGN);
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    logger log = {ends[1], LOG_WARN, .mutex = PTHREAD_MUTEX_INITIALIZER};
    LOG(&log, LOG_INFO, "too slight", {0});
    LOG(&log, LOG_WARN, "named", {"name", .text = forged});
    memset(text, '\1', PIPE_BUF);
    LOG(&log, LOG_WARN, "long", {"name", .text = text});
    memset(text, 0, sizeof text);
    assert_true(read(ends[0], text, PIPE_BUF) > 0);
    json_t *lines = parse_lines(space, text);
    assert_int_equal(json_array_size(lines), 2);
    assert_string_equal(text_at(lines, "0/name"), forged);

    while (log.dropped == 0) {
        LOG(&log, LOG_ERROR, "unread", {0});
    }
    close(ends[0]);
    LOG(&log, LOG_ERROR, "closed", {0});
    assert_int_equal(log.dropped, 2);
    close(ends[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(metrics_count_what_happened),
        workspace_test(the_log_is_json_lines_with_no_secret),
        workspace_test(text_stays_text_and_a_full_or_closed_pipe_drops_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
