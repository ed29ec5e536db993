/* The database stops, or crashes, under a service and a worker, which are never restarted. */
#include <unistd.h>

#include "tests/cluster/nodes.h"
#include "tests/tools/saves.h"

typedef struct site {
    workspace *space;
    postgres_server server;
    receiver mock;
    service node;
    process worker;
    wire stream;
    int64_t posted; /* The last event that the webhook has had. */
} site;

static void expect_refusal(const site *own, const char *method, const char *path,
                           const char *body) {
    http_reply reply = service_request(&own->node, method, path, body);
    assert_json(reply.json, "", "{'status': 503, 'code': 'busy'}");
    assert_non_null(reply_header(own->space, reply, "Retry-After"));
}

static void expect_refusals(const site *own) {
    static const char *const reads[] = {
        "/v1/saves",    SAVE,           SAVE "/vessels", SAVE "/vessels/first/state",
        SAVE "/check",  SAVE "/export", SAVE "/stream",  SAVE "/events",
        SAVE "/report", SAVE "/jobs",   SAVE "/backups"};
    for (size_t i = 0; i < COUNT_OF(reads); i++) {
        expect_refusal(own, "GET", reads[i], NULL);
    }
    expect_refusal(own, "POST", "/v1/saves", "{}");
    expect_refusal(own, "POST", SAVE "/vessels", probe_launch(own->space, "refused"));
    expect_refusal(own, "POST", SAVE "/advance", "{\"by\": 1}");
    expect_refusal(own, "PUT", SAVE "/vessels/first/controls", "{}");
    expect_refusal(own, "DELETE", SAVE, NULL);
    node_get(&own->node, "/healthz");
}

/* A post may come again, but none is passed over. */
static void await_post(site *own, const char *vessel) {
    for (int64_t wanted = own->posted + 1; own->posted < wanted;) {
        json_t *event = receiver_answer(own->mock, 200, "").json;
        own->posted = (int64_t)number_at(event, "seq");
        assert_in_range(own->posted, 1, wanted);
        assert_true(own->posted < wanted || strcmp(text_at(event, "vessel"), vessel) == 0);
    }
}

static void launch(site *own, const char *vessel) {
    launch_by_service(&own->node, "s", vessel);
    assert_json(wire_read_message(own->stream).data, "vessel", "'%s'", vessel);
}

/* It stops in the middle of an advance and of a post, whose leases last for an hour. */
static void restart(site *own, bool crash, const char *before, const char *after) {
    const char *url = own->server.url;
    errand *long_advance = errand_start(&own->node, "/v1/saves/slow/advance", AGES);
    await_true(own->space, url, "count(*) > 0 FROM " HELD_LEASES " WHERE save = 'slow'");
    launch(own, before);
    for (int naps = 0; !receiver_is_called(own->mock);) {
        process_nap(&naps);
    }
    postgres_stop(&own->server, crash);
    assert_int_equal(errand_finish(long_advance).status, 503);
    expect_refusals(own);
    await_post(own, before);
    postgres_resume(&own->server);

    launch(own, after);
    await_post(own, after);
    run_ok(own->space, "advance", "slow", "--by", "1");
    await_later_time(own->space, url);
    assert_json(node_get(&own->node, SAVE "/check"), "problems", "[]");
    assert_json(node_get(&own->node, "/v1/saves/slow/check"), "problems", "[]");
}

static void everything_goes_on_after_a_stop_and_after_a_crash(void **state) {
    site own = {*state, postgres_start_own(*state), .mock = receiver_make(*state)};
    setenv("VESSELD_DATA", own.server.url, 1);
    receiver_listen(own.mock);
    slow_save(*state);
    own.node = service_start(*state, WORDS("--lease", ENDLESS, "--webhook", own.mock.url));
    own.worker = process_start(
        *state, VESSELD("worker", "--lease", ENDLESS, "--webhook", own.mock.url), NULL);
    node_send(&own.node, 201, "POST", "/v1/saves",
              "{'id': 's', 'system': 'void', 'clock': {'running': true}}");
    own.stream = wire_get(&own.node, SAVE "/stream", "", &(http_reply){0});
    launch(&own, "first");
    await_post(&own, "first");

    restart(&own, false, "halted", "resumed");
    restart(&own, true, "crashed", "recovered");
    assert_json(vessel_ids(&own.node), "",
                "['crashed', 'first', 'halted', 'recovered', 'resumed']");
    close(own.stream.socket);

    service_stop(&own.node);
    await_later_time(*state, own.server.url);
    stop_all(own.worker);
    assert_true(is_true(*state, own.server.url, NO_LEASE_IS_HELD));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(everything_goes_on_after_a_stop_and_after_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
