/* Two services and a worker that all have the same webhook. */
#include <unistd.h>

#include "tests/cluster/nodes.h"

enum { NODES = 2, POSTERS = NODES + 1, EVENTS = 12 };

#define FLAGS(crew) "--lease", ENDLESS, "--webhook", (crew).mock.url

typedef struct posters {
    workspace *space;
    const char *url;
    receiver mock;
    service nodes[NODES];
    process all[POSTERS]; /* The name of each is its index. */
    int launched;
} posters;

static posters start_posters(workspace *space) {
    posters crew = {space, use_database(space), .mock = receiver_make(space)};
    receiver_listen(crew.mock);
    for (int i = 0; i < POSTERS; i++) {
        const char *url = url_named(space, crew.url, workspace_format(space, "%d", i));
        if (i < NODES) {
            crew.nodes[i] = service_start(space, WORDS("--data", url, FLAGS(crew)));
        }
        crew.all[i] =
            i < NODES ? crew.nodes[i].process
                      : process_start(space, VESSELD("worker", "--data", url, FLAGS(crew)), NULL);
    }
    await_true(space, crew.url,
               "count(*) = 3 FROM pg_stat_activity WHERE datname = current_database() AND "
               "query LIKE 'LISTEN%'");
    node_make_save(&crew.nodes[0]);
    return crew;
}

static void launch_next(posters *crew, int node) {
    launch_by_service(&crew->nodes[node], "s",
                      workspace_format(crew->space, "v%d", ++crew->launched));
}

static void expect_event(const posters *crew, int seq) {
    assert_json(receiver_answer(crew->mock, 200, "").json, "",
                "{'save': 's', 'seq': %d, 'vessel': 'v%d'}", seq, seq);
}

/* Once all who are left have stopped, no post can be on its way. */
static void expect_no_more(const posters *crew, int killed) {
    await_true(crew->space, crew->url,
               workspace_format(crew->space, "delivered = %d FROM vesseld.outbox", crew->launched));
    process left[POSTERS + 1] = {0};
    for (int i = 0, count = 0; i < POSTERS; i++) {
        if (i != killed) {
            left[count++] = crew->all[i];
        }
    }
    stop_processes(left);
    assert_false(receiver_is_called(crew->mock));
}

/* First each event is raced for by itself, and then they come while a post is in hand. */
static void with_no_failure_each_event_leaves_once_and_in_order(void **state) {
    posters crew = start_posters(*state);
    for (int seq = 1; seq <= EVENTS; seq++) {
        launch_next(&crew, seq % NODES);
        expect_event(&crew, seq);
    }
    for (int i = 0; i < EVENTS; i++) {
        launch_next(&crew, i % NODES);
    }
    for (int seq = EVENTS + 1; seq <= 2 * EVENTS; seq++) {
        expect_event(&crew, seq);
    }
    expect_no_more(&crew, -1);
}

static void when_the_sender_is_killed_another_goes_on_from_its_post(void **state) {
    posters crew = start_posters(*state);
    launch_next(&crew, 0);
    http_reply unanswered;
    wire held = receiver_accept(crew.mock, &unanswered);
    launch_next(&crew, 1);
    const char *sender =
        postgres_run(*state, crew.url,
                     "SELECT name FROM " HELD_LEASES " WHERE purpose NOT IN ('write', 'advance')");
    assert_int_equal(strlen(sender), 1);
    int killed = *sender - '0';
    process_end(crew.all[killed], SIGKILL);
    close(held.socket);
    launch_next(&crew, killed == 0);

    http_reply again = receiver_answer(crew.mock, 200, "");
    assert_string_equal(again.text, unanswered.text);
    assert_string_equal(reply_header(*state, again, "webhook-id"),
                        reply_header(*state, unanswered, "webhook-id"));
    expect_event(&crew, 2);
    expect_event(&crew, 3);
    expect_no_more(&crew, killed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(with_no_failure_each_event_leaves_once_and_in_order),
        workspace_test(when_the_sender_is_killed_another_goes_on_from_its_post),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
