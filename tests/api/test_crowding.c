/* Slow and silent clients, and full queues: each is cut off or refused, and others are served.
 * The service's memory is capped throughout. */
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "api/guard/queues.h"
#include "tests/api/probes.h"
#include "tests/support/caps.h"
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
    cap_memory_of(running.process);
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
    wire mute = open_with(&running, "");
    wire kept = open_with(&running, "GET /healthz HTTP/1.1\r\n\r\n");
    wire deaf = open_with(&running, LARGE_REPLY);
    assert_null(trickle(&running, PARTIAL_HEAD));
    assert_contains(trickle(&running, PARTIAL_BODY), "HTTP/1.1 408");
    await_solitude(&running);
    assert_contains(wire_read_through(deaf, "\r\n"), "HTTP/1.1 200");
    assert_contains(wire_read_through(kept, "\r\n"), "HTTP/1.1 200");
    assert_null(wire_read_through(mute, "\r\n"));
    close(deaf.socket);
    close(kept.socket);
    close(mute.socket);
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

typedef struct pile {
    struct pollfd *clients;
    size_t count;
} pile;

static void await_refusal(workspace *space, pile made, const char *words) {
    assert_true(poll(made.clients, made.count, 60000) > 0);
    const struct pollfd *first = made.clients;
    while (!first->revents) {
        first++;
    }
    const char *refusal = wire_read_through((wire){space, first->fd}, "}");
    assert_contains(refusal, "HTTP/1.1 503");
    assert_contains(refusal, "Retry-After: 1\r\n");
    assert_contains(refusal, words);
}

/* Sends `request` from one client more than there is room for, and returns once one is refused. */
static pile pile_up(const service *running, size_t room, const char *request, const char *words) {
    workspace *space = running->process.space;
    pile made = {arena_allocate(&space->memory, room + 1, sizeof *made.clients), room + 1};
    assert_non_null(made.clients);
    for (size_t i = 0; i < made.count; i++) {
        made.clients[i] = (struct pollfd){open_with(running, request).socket, .events = POLLIN};
    }
    await_refusal(space, made, words);
    return made;
}

static void disperse(pile made) {
    for (size_t i = 0; i < made.count; i++) {
        close(made.clients[i].fd);
    }
}

/* Makes the vessel `v` of that save take every step, and gives a request for 30 years of those. */
static const char *endless_advance(const service *running, const char *save) {
    workspace *space = running->process.space;
    const char *path = workspace_format(space, "/v1/saves/%s", save);
    service_expect(running, 200, "PATCH", path,
                   json_text(space, "{'observers': ['v'], 'settings': {'sleep': false}}"));
    return workspace_format(
        space, "POST %s/advance HTTP/1.1\r\nContent-Length: 11\r\n\r\n{\"by\": 1e9}", path);
}

static void writes_that_pile_up_on_two_saves_leave_room_for_the_rest(void **state) {
    service running = serve_probe(*state, "1h");
    make_save(*state, "other");
    make_save(*state, "third");
    pile first = pile_up(&running, 128, endless_advance(&running, "s"), "limit of 128 waiting");
    service_expect(&running, 503, "PATCH", SAVE, "{}");
    launch_by_service(&running, "other", "v");
    pile second =
        pile_up(&running, 152 - 128, endless_advance(&running, "other"), "limit of 152 waiting");
    launch_by_service(&running, "third", "v");
    service_expect(&running, 200, "GET", SAVE "/vessels/v/state", NULL);
    service_stop(&running);
    disperse(first);
    disperse(second);
}

static void writes_to_many_saves_fill_every_place(void **state) {
    write_ticket tickets[176 + 1];
    queues waiting;
    error err = {0};
    queues_init(&waiting);
    for (size_t i = 0; i < COUNT_OF(tickets); i++) {
        tickets[i].save = workspace_format(*state, "s%zu", i);
        assert_int_equal(queues_enter_write(&waiting, &tickets[i], &err),
                         i < 176 ? STATUS_OK : STATUS_BUSY);
    }
    assert_contains(err.detail, "limit of 176 waiting");
    queues_leave_write(&waiting, &tickets[0]);
    assert_int_equal(queues_enter_write(&waiting, &tickets[176], &err), STATUS_OK);
    queues_destroy(&waiting);
}

/* Under a torque the path is integrated, so each of these runs until its work is spent. */
static void costly_reads_that_pile_up_leave_room_for_writes_and_quick_reads(void **state) {
    service running = serve_probe(*state, "1h");
    service_expect(&running, 201, "PUT", SAVE "/vessels/v/effects/spin",
                   json_text(*state, "{'type': 'torque', 'value': [1e-9, 0, 0]}"));
    pile readers =
        pile_up(&running, 8 + 40, "GET " SAVE "/vessels/v/trajectory?to=1e9 HTTP/1.1\r\n\r\n",
                "limit of 8 costly reads");
    launch_by_service(&running, "s", "late");
    service_expect(&running, 200, "GET", SAVE "/vessels/late/state", NULL);
    service_kill(&running);
    disperse(readers);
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
    waiting.waiting_reads = 0;
    waiting.read_patience = 0.01;
    assert_int_equal(get_queued(save, &waiting, "/export").head.status, 503);
    queues_leave_costly(&waiting);
    assert_int_equal(get_queued(save, &waiting, "/export").head.status, 200);
    queues_destroy(&waiting);
}

/* Announces a body of `length`, and sends all but a byte, so that the service holds on to it. */
static wire send_all_but_a_byte(const service *running, const char *path, size_t length) {
    static const char zeros[1 << 16];
    wire line = open_with(
        running, workspace_format(running->process.space,
                                  "POST %s HTTP/1.1\r\nContent-Length: %zu\r\n\r\n", path, length));
    for (ssize_t sent = 0; sent >= 0 && (length -= (size_t)sent) > 1;) {
        sent = send(line.socket, zeros, length > sizeof zeros ? sizeof zeros : length - 1,
                    MSG_NOSIGNAL);
    }
    return line;
}

/* The last of `senders` does not fit, though any may be the one to find that out. */
static void overfill(const service *running, const char *path, size_t senders, size_t length,
                     const char *words) {
    workspace *space = running->process.space;
    pile made = {arena_allocate(&space->memory, senders, sizeof *made.clients), senders};
    assert_non_null(made.clients);
    for (size_t i = 0; i < senders; i++) {
        made.clients[i] =
            (struct pollfd){send_all_but_a_byte(running, path, length).socket, .events = POLLIN};
    }
    await_refusal(space, made, words);
    launch_by_service(running, "s", "small");
    disperse(made);
    await_solitude(running);
}

static void large_bodies_share_a_bounded_memory(void **state) {
    service running = serve_probe(*state, "1h");
    overfill(&running, "/v1/saves", 5, 16 << 20, "limit of 64 MiB of large bodies");
    const char *most = workspace_format(*state, "%*s", 16 << 20, "");
    assert_int_equal(service_request(&running, "POST", "/v1/saves", most).status, 400);
}

static void so_do_imports(void **state) {
    skip_unless_plain();
    service running = serve_probe(*state, "1h");
    overfill(&running, SAVE "/import", 17, 16 << 20, "limit of 256 MiB of imports");
}

/* Each reply is over 15 MiB, so the eighteenth does not fit. */
static void and_so_do_replies_that_nobody_reads(void **state) {
    enum { READERS = 17 };
    skip_unless_plain();
    workspace *space = *state;
    service running = serve_probe(space, "1h");
    service_expect(&running, 201, "POST", "/v1/saves",
                   json_text(space, "{'id': 'fat', 'meta': {'a': '%*s'}}", 15 << 20, ""));
    wire deaf[READERS];
    for (size_t i = 0; i < READERS; i++) {
        deaf[i] = open_with(&running, "GET /v1/saves/fat HTTP/1.1\r\n\r\n");
        assert_contains(wire_read_through(deaf[i], "\r\n"), "HTTP/1.1 200");
    }
    assert_contains(text_at(service_expect(&running, 503, "GET", "/v1/saves/fat", NULL), "detail"),
                    "limit of 256 MiB of unread replies");
    launch_by_service(&running, "s", "small");
    service_expect(&running, 200, "GET", SAVE "/vessels/small/state", NULL);
    for (size_t i = 0; i < READERS; i++) {
        close(deaf[i].socket);
    }
    await_solitude(&running);
    service_expect(&running, 200, "GET", "/v1/saves/fat", NULL);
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
        workspace_test(writes_that_pile_up_on_two_saves_leave_room_for_the_rest),
        workspace_test(writes_to_many_saves_fill_every_place),
        workspace_test(costly_reads_that_pile_up_leave_room_for_writes_and_quick_reads),
        game_test(a_full_queue_of_costly_reads_lets_quick_ones_by),
        workspace_test(large_bodies_share_a_bounded_memory),
        workspace_test(so_do_imports),
        workspace_test(and_so_do_replies_that_nobody_reads),
        game_test(a_glance_sees_every_commit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
