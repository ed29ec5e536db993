/* The client against a stand-in service, which the test makes stop short, hang up or vanish. */
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/database.h"
#include "tests/tools/saves.h"

enum { PATIENCE_MILLISECONDS = 60000, REQUEST_SIZE = 4096 };

typedef struct stand_in {
    workspace *space;
    int socket, port;
    const char *url;
} stand_in;

/* One that does not listen keeps its port, and refuses every connection. */
static stand_in stand_in_open(workspace *space, bool listens) {
    stand_in fake = {.space = space, .socket = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    assert_int_equal(bind(fake.socket, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(fake.socket, (struct sockaddr *)&address, &size), 0);
    assert_true(!listens || listen(fake.socket, 1) == 0);
    fake.port = ntohs(address.sin_port);
    fake.url = workspace_format(space, "http://127.0.0.1:%d", fake.port);
    return fake;
}

static bool is_readable(int descriptor, int milliseconds) {
    return poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, milliseconds) == 1;
}

static void close_unvisited(stand_in fake) {
    assert_false(is_readable(fake.socket, 0));
    close(fake.socket);
}

/* Takes one request, whose body is a flat object, and returns that. With no `reply` it hangs up. */
static json_t *answer(stand_in fake, int code, const char *reply) {
    char request[REQUEST_SIZE] = "";
    assert_true(is_readable(fake.socket, PATIENCE_MILLISECONDS));
    int connection = accept4(fake.socket, NULL, NULL, SOCK_CLOEXEC);
    for (size_t length = 0; !strchr(request, '}'); length = strlen(request)) {
        assert_true(is_readable(connection, PATIENCE_MILLISECONDS));
        assert_true(read(connection, request + length, sizeof request - 1 - length) > 0);
    }
    if (reply) {
        const char *whole =
            workspace_format(fake.space, "HTTP/1.1 %d -\r\nContent-Length: %zu\r\n\r\n%s", code,
                             strlen(reply), reply);
        assert_int_equal(write(connection, whole, strlen(whole)), strlen(whole));
    }
    close(connection);
    assert_contains(request, "POST /v1/saves/a/advance ");
    return workspace_parse(fake.space, strchr(request, '{'));
}

static json_t *answer_leg(stand_in fake, int from, int to, int events) {
    const char *form = "{\"from\":%d,\"to\":%d,\"target\":700,\"stopped_by\":%s,\"events\":%d}";
    return answer(
        fake, 200,
        workspace_format(fake.space, form, from, to, to < 700 ? "\"budget\"" : "null", events));
}

static process start_advance(stand_in fake) {
    return process_start(
        fake.space, VESSELD("advance", "a", "--by", "10m", "--json", "--server", fake.url), NULL);
}

static void an_advance_is_carried_on_to_its_target(void **state) {
    stand_in fake = stand_in_open(*state, true);
    process run = start_advance(fake);
    assert_string_equal(text_at(answer_leg(fake, 100, 250, 1), "by"), "10m");
    assert_near(number_at(answer_leg(fake, 250, 400, 20), "to"), 700, 0);
    assert_null(tree_at(answer_leg(fake, 400, 700, 300), "by"));
    outcome done = process_wait(run);
    assert_int_equal(done.code, 0);
    assert_string_equal(
        done.output,
        "{\"from\":100,\"to\":700,\"target\":700,\"stopped_by\":null,\"events\":321}\n");
    close_unvisited(fake);
}

static void the_users_own_budget_ends_it(void **state) {
    stand_in fake = stand_in_open(*state, true);
    process run = process_start(
        *state, VESSELD("advance", "a", "--by", "10m", "--budget", "2s", "--server", fake.url),
        NULL);
    double budget = number_at(answer_leg(fake, 100, 250, 1), "budget");
    assert_true(budget > 0 && budget <= 2);
    assert_int_equal(process_wait(run).code, 0);
    close_unvisited(fake);
}

static void a_later_failure_says_how_far_it_came(void **state) {
    stand_in fake = stand_in_open(*state, true);
    process run = start_advance(fake);
    answer_leg(fake, 100, 240, 1);
    answer(fake, 503, "<html>down for repairs</html>");
    outcome done = process_wait(run);
    assert_int_equal(done.code, 75);
    assert_string_equal(
        done.errors, "vesseld: after advancing to 4m: the service answered with HTTP status 503\n");
    close_unvisited(fake);
}

static void loopback_goes_round_any_proxy(void **state) {
    stand_in proxy = stand_in_open(*state, true);
    stand_in fake = stand_in_open(*state, true);
    const char *line = workspace_format(
        *state, "no_proxy= NO_PROXY= http_proxy=%s exec \"$0\" advance a --by 10m --server %s",
        proxy.url, fake.url);
    process run = process_start(*state, WORDS("/bin/sh", "-c", line, VESSELD_BINARY), NULL);
    answer_leg(fake, 100, 700, 0);
    assert_int_equal(process_wait(run).code, 0);
    close_unvisited(proxy);
    close_unvisited(fake);
}

static void a_server_that_is_not_there_is_a_failure(void **state) {
    stand_in fake = stand_in_open(*state, false);
    outcome done = process_wait(start_advance(fake));
    assert_int_equal(done.code, 1);
    assert_contains(done.errors, "cannot reach the service");
    close(fake.socket);
}

/* Makes the save `a`, and holds it as a service at `url` would. */
static int hold_save(workspace *space, const char *url) {
    run_ok(space, "new", "a");
    workspace_write("data/a.db.lock", url);
    int lock = open("data/a.db.lock", O_RDWR | O_CLOEXEC);
    assert_int_equal(flock(lock, LOCK_EX), 0);
    return lock;
}

static void a_write_whose_reply_is_lost_is_not_repeated(void **state) {
    only_on_sqlite("owners");
    stand_in fake = stand_in_open(*state, true);
    int lock = hold_save(*state, fake.url);
    process run = process_start(*state, VESSELD("advance", "a", "--by", "10m"), NULL);
    answer(fake, 0, NULL);
    close(lock);
    outcome done = process_wait(run);
    assert_int_equal(done.code, 1);
    assert_contains(done.errors, "may or may not have been made");
    assert_near(time_of(*state, "a"), 0, 0);
    close_unvisited(fake);
}

static void an_owner_that_takes_no_calls_makes_the_save_busy(void **state) {
    only_on_sqlite("owners");
    stand_in fake = stand_in_open(*state, false);
    int lock = hold_save(*state, fake.url);
    assert_contains(run_exits(*state, 75, "advance", "a", "--by", "10m").errors, fake.url);
    close(lock);
    run_ok(*state, "advance", "a", "--by", "10m");
    assert_near(time_of(*state, "a"), 600, 0);
    close(fake.socket);
}

static void an_owner_is_followed_only_by_plain_http(void **state) {
    only_on_sqlite("owners");
    stand_in fake = stand_in_open(*state, true);
    int lock = hold_save(*state, workspace_format(*state, "https://127.0.0.1:%d", fake.port));
    run_exits(*state, 75, "advance", "a", "--by", "10m");
    close(lock);
    close_unvisited(fake);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(an_advance_is_carried_on_to_its_target),
        workspace_test(the_users_own_budget_ends_it),
        workspace_test(a_later_failure_says_how_far_it_came),
        workspace_test(loopback_goes_round_any_proxy),
        workspace_test(a_server_that_is_not_there_is_a_failure),
        workspace_test(a_write_whose_reply_is_lost_is_not_repeated),
        workspace_test(an_owner_that_takes_no_calls_makes_the_save_busy),
        workspace_test(an_owner_is_followed_only_by_plain_http),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
