/* Slow and silent clients, and full queues: each is cut off or refused, and others are served. */
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "api/guard/queues.h"
#include "schema/records/limits.h"
#include "tests/api/probes.h"
#include "tests/support/game.h"

#define SAVE "/v1/saves/s"
#define PARTIAL_HEAD "GET /healthz HTTP/1.1\r\nX-Slow: "
#define PARTIAL_BODY "POST /v1/saves HTTP/1.1\r\nContent-Length: 60000\r\n\r\n{"
#define LARGE_REPLY "GET " SAVE "/vessels/v/trajectory?to=1e5&samples=100000 HTTP/1.1\r\n\r\n"

/* More than the service has threads, and fewer than a process may have files. */
enum { IDLE_CLIENTS = 640 };

static wire open_with(const service *running, const char *text) {
    wire line = wire_connect(running->process.space, running->port);
    wire_send(line, text);
    return line;
}

static bool has_news(wire line) {
    return poll(&(struct pollfd){.fd = line.socket, .events = POLLIN}, 1, 0) == 1;
}

static service serve_probe(workspace *space, const char *timeout) {
    make_save(space, "s");
    service running = service_start(space, WORDS("--client-timeout", timeout));
    service_expect(&running, 201, "POST", SAVE "/vessels",
                   json_text(space, "{'id': 'v', 'design': " PROBE ", " ADRIFT "}",
                             "[0.123456789, 0.23456789, 0.3456789]",
                             "[0.987654321, 0.87654321, 0.7654321]"));
    return running;
}

/* Returns once the service has no connection but the one that asks. */
static void await_solitude(const service *running) {
    for (int naps = 0; !strstr(service_request(running, "GET", "/metrics", NULL).text,
                               "\nvesseld_connections 1\n");) {
        process_nap(&naps);
    }
}

/* Bytes keep coming, so no time-out on silence would end it. */
static const char *trickle(const service *running, const char *start) {
    wire line = open_with(running, start);
    for (int naps = 0; !has_news(line); process_nap(&naps)) {
        send(line.socket, " ", 1, MSG_NOSIGNAL);
    }
    const char *head = wire_read_through(line, "\r\n");
    close(line.socket);
    return head;
}

static void clients_that_trickle_or_never_read_are_dropped(void **state) {
    service running = serve_probe(*state, "0.5s");
    wire deaf = open_with(&running, LARGE_REPLY);
    assert_null(trickle(&running, PARTIAL_HEAD));
    assert_contains(trickle(&running, PARTIAL_BODY), "HTTP/1.1 408");
    await_solitude(&running);
    assert_contains(wire_read_through(deaf, "\r\n"), "HTTP/1.1 200");
    close(deaf.socket);
}

/* With an hour's patience, only the need for threads, and then the stop, can end these. */
static void idle_clients_neither_starve_others_nor_hold_up_a_stop(void **state) {
    static const char *const starts[] = {"", PARTIAL_HEAD, PARTIAL_BODY};
    service running = serve_probe(*state, "1h");
    http_reply head;
    wire stream = wire_get(&running, SAVE "/stream", "", &head);
    wire idle[IDLE_CLIENTS];
    for (size_t i = 0; i < IDLE_CLIENTS; i++) {
        idle[i] = open_with(&running, starts[i % COUNT_OF(starts)]);
    }
    launch_by_service(&running, "s", "late");
    assert_json(wire_read_message(stream).data, "vessel", "'late'");
    wire deaf = open_with(&running, LARGE_REPLY);
    assert_contains(wire_read_through(deaf, "\r\n"), "HTTP/1.1 200");
    service_stop(&running);
    close(deaf.socket);
    close(stream.socket);
    for (size_t i = 0; i < IDLE_CLIENTS; i++) {
        close(idle[i].socket);
    }
}

static void writes_that_pile_up_on_one_save_leave_room_for_the_rest(void **state) {
    enum { WRITERS = MOST_WRITES_A_SAVE + 1 };
    workspace *space = *state;
    service running = serve_probe(space, "1h");
    make_save(space, "other");
    service_expect(&running, 200, "PATCH", SAVE,
                   json_text(space, "{'observers': ['v'], 'settings': {'sleep': false}}"));
    struct pollfd writers[WRITERS];
    for (size_t i = 0; i < WRITERS; i++) {
        wire line = open_with(
            &running, "POST " SAVE "/advance HTTP/1.1\r\nContent-Length: 11\r\n\r\n{\"by\": 1e9}");
        writers[i] = (struct pollfd){.fd = line.socket, .events = POLLIN};
    }
    assert_int_equal(poll(writers, WRITERS, 60000), 1);
    http_reply refused = service_request(&running, "PATCH", SAVE, "{}");
    assert_int_equal(refused.status, 503);
    assert_string_equal(reply_header(space, refused, "Retry-After"), "1");
    launch_by_service(&running, "other", "v");
    service_expect(&running, 200, "GET", SAVE "/vessels/v/state", NULL);
    service_stop(&running);
    for (size_t i = 0; i < WRITERS; i++) {
        close(writers[i].fd);
    }
}

static game_reply get_queued(game *save, queues *waiting, const char *path) {
    const char *target = workspace_format(save->space, "/v1/saves/" GAME_ID "%s", path);
    return game_handle(save, (api_request){"GET", target, .queues = waiting});
}

static void a_full_queue_of_costly_reads_lets_quick_ones_by(void **state) {
    static const char far[] = "/vessels/v/state?time=20d";
    game *save = game_new(state, "{}");
    game_launch(save, "v", PROBE,
                "'gravity': 'full', 'orbit': {'body': 'Kerbin', 'altitude': 3e5}");
    queues waiting;
    queues_init(&waiting);
    assert_same_text(get_queued(save, &waiting, far).text,
                     game_request(save, "GET", far, NULL).text);
    for (size_t i = 0; i < MOST_COSTLY_READS; i++) {
        assert_int_equal(queues_enter_costly(&waiting, &(error){0}), STATUS_OK);
    }
    waiting.waiting_reads = MOST_WAITING_READS;
    assert_int_equal(get_queued(save, &waiting, far).head.status, 503);
    assert_int_equal(get_queued(save, &waiting, "/export").head.status, 503);
    assert_int_equal(get_queued(save, &waiting, "/vessels/v/state?time=1m").head.status, 200);
    queues_leave_costly(&waiting);
    assert_int_equal(get_queued(save, &waiting, "/export").head.status, 200);
    queues_destroy(&waiting);
}

/* Each is one byte short, so the service holds it. A fifth does not fit. */
static void large_bodies_share_a_bounded_memory(void **state) {
    enum { SENDERS = 5 };
    workspace *space = *state;
    service running = serve_probe(space, "1h");
    const char *most = workspace_format(space, "%*s", MOST_BODY_BYTES - 1, "");
    struct pollfd senders[SENDERS];
    for (size_t i = 0; i < SENDERS; i++) {
        wire line = open_with(
            &running,
            workspace_format(space, "POST /v1/saves HTTP/1.1\r\nContent-Length: %d\r\n\r\n",
                             MOST_BODY_BYTES));
        senders[i] = (struct pollfd){.fd = line.socket, .events = POLLIN};
        send(line.socket, most, MOST_BODY_BYTES - 1, MSG_NOSIGNAL);
    }
    assert_true(poll(senders, SENDERS, 60000) > 0);
    launch_by_service(&running, "s", "small");
    assert_contains(service_request(&running, "GET", "/metrics", NULL).text,
                    "route=\"/v1/saves\",status=\"503\"");
    for (size_t i = 0; i < SENDERS; i++) {
        close(senders[i].fd);
    }
    await_solitude(&running);
    assert_int_equal(
        service_send(&running, "POST", "/v1/saves", most, MOST_BODY_BYTES - 1, NULL).status, 400);
}

/* A state is mostly read from memory. It must never be one from before an acknowledged write. */
static void a_glance_sees_every_commit(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", PROBE, ADRIFT, "[0, 0, 0]", "[1, 0, 0]");
    game_launch(save, "b", PROBE, ADRIFT, "[0, 9, 0]", "[2, 0, 0]");
    for (int time = 1; time <= 3; time++) {
        game_advance(save, time);
        for (int again = 0; again < 2; again++) {
            assert_json(game_state(save, "a"), "position", "[%d, 0, 0]", time);
            assert_json(game_state(save, "b"), "position", "[%d, 9, 0]", 2 * time);
        }
    }
    game_delete(save, "/vessels/a");
    game_refuses_get(save, 404, NULL, "/vessels/a/state");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(clients_that_trickle_or_never_read_are_dropped),
        workspace_test(idle_clients_neither_starve_others_nor_hold_up_a_stop),
        workspace_test(writes_that_pile_up_on_one_save_leave_room_for_the_rest),
        game_test(a_full_queue_of_costly_reads_lets_quick_ones_by),
        workspace_test(large_bodies_share_a_bounded_memory),
        game_test(a_glance_sees_every_commit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
