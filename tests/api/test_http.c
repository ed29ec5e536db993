/* What only the server does: headers, framing, connections, and keeping other sites' pages out. */
#include <curl/curl.h>
#include <string.h>

#include "tests/support/json.h"
#include "tests/support/service.h"

#define NEW_SAVE "{\"id\": \"s\", \"system\": \"void\"}"

enum { BODY_LIMIT = 16 << 20 };

static void check_problem(workspace *space, http_reply reply, int number, const char *code) {
    assert_int_equal(reply.status, number);
    assert_contains(reply_header(space, reply, "Content-Type"), "application/problem+json");
    assert_json(reply.json, "", "{'status': %d, 'code': '%s'}", number, code);
    assert_true(text_at(reply.json, "title")[0] && text_at(reply.json, "detail")[0]);
}

static http_reply create_save(const service *running, const char *const *headers) {
    return service_send(running, "POST", "/v1/saves", NEW_SAVE, strlen(NEW_SAVE), headers);
}

static void replies_have_the_headers_that_their_status_needs(void **state) {
    const service *running = *state;
    workspace *space = running->process.space;
    assert_json(service_expect(running, 200, "GET", "/healthz", NULL), "status", "'ok'");
    assert_string_equal(reply_header(space, create_save(running, NULL), "Location"), "/v1/saves/s");

    http_reply whole = service_request(running, "GET", "/v1/saves/s", NULL);
    http_reply head = service_request(running, "HEAD", "/v1/saves/s", NULL);
    assert_int_equal(head.status, 200);
    assert_string_equal(reply_header(space, head, "Content-Type"), "application/json");
    assert_string_equal(reply_header(space, head, "Content-Length"),
                        workspace_format(space, "%zu", strlen(whole.text)));

    http_reply wrong = service_request(running, "PUT", "/v1/saves/s", "{}");
    check_problem(space, wrong, 405, "method_not_allowed");
    assert_string_equal(reply_header(space, wrong, "Allow"), "GET, HEAD, PATCH, DELETE");
    check_problem(space, create_save(running, NULL), 409, "conflict");
    check_problem(space, service_request(running, "GET", "/data/s.db", NULL), 404, "not_found");
    check_problem(space, service_request(running, "POST", "/v1/saves", "{"), 400, "unreadable");

    http_reply gone = service_request(running, "DELETE", "/v1/saves/s", NULL);
    assert_int_equal(gone.status, 204);
    assert_null(reply_header(space, gone, "Content-Length"));
}

/* Returns `json`, followed by spaces up to `length`. */
static char *padded(workspace *space, const char *json, size_t length) {
    char *body = arena_allocate(&space->memory, length, 1);
    assert_non_null(body);
    memset(body, ' ', length);
    for (size_t i = 0; json[i]; i++) {
        body[i] = json[i];
    }
    return body;
}

static void a_body_may_reach_the_limit_but_not_pass_it(void **state) {
    const service *running = *state;
    workspace *space = running->process.space;
    const char *body = padded(space, NEW_SAVE, BODY_LIMIT + 1);
    const char *const *expect = WORDS("Expect: 100-continue");
    http_reply reply = service_send(running, "POST", "/v1/saves", body, BODY_LIMIT + 1, expect);
    check_problem(space, reply, 413, "too_large");
    assert_contains(reply.text, "16 MiB");
    assert_null(strstr(reply.headers, "100 Continue"));

    reply = service_send(running, "POST", "/v1/saves", body, BODY_LIMIT, expect);
    assert_int_equal(reply.status, 201);
    assert_contains(reply.headers, "100 Continue");

    body = padded(space, "{\"save\": {}}", BODY_LIMIT + 1);
    reply = service_send(running, "POST", "/v1/saves/t/import", body, BODY_LIMIT + 1, expect);
    assert_int_equal(reply.status, 201);
}

static void a_body_may_come_in_chunks_up_to_the_same_limit(void **state) {
    const service *running = *state;
    workspace *space = running->process.space;
    const char *body = padded(space, NEW_SAVE, BODY_LIMIT + 1);
    const char *const *chunked = WORDS("Transfer-Encoding: chunked");
    check_problem(space, service_send(running, "POST", "/v1/saves", body, BODY_LIMIT + 1, chunked),
                  413, "too_large");
    assert_int_equal(service_send(running, "POST", "/v1/saves", body, 200000, chunked).status, 201);
}

static size_t ignore(const char *bytes, size_t size, size_t count, void *context) {
    (void)bytes;
    (void)context;
    return size * count;
}

/* A body after HEAD, or an unread one after a refusal, would spoil the next exchange. */
static void one_connection_serves_many_requests(void **state) {
    static const struct {
        const char *method, *path, *body;
        long status;
    } exchanges[] = {{"POST", "/v1/saves", NEW_SAVE, 201}, {"HEAD", "/v1/saves/s", NULL, 200},
                     {"POST", "/nowhere", NEW_SAVE, 404},  {"DELETE", "/v1/saves/s", NULL, 204},
                     {"POST", "/v1/saves", "{", 400},      {"GET", "/healthz", NULL, 200}};
    const service *running = *state;
    workspace *space = running->process.space;
    CURL *transfer = curl_easy_init();
    for (size_t i = 0; i < COUNT_OF(exchanges); i++) {
        long code = 0;
        long connections = 0;
        curl_easy_reset(transfer);
        curl_easy_setopt(transfer, CURLOPT_PROXY, "");
        curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, ignore);
        curl_easy_setopt(transfer, CURLOPT_URL,
                         workspace_format(space, "%s%s", running->url, exchanges[i].path));
        curl_easy_setopt(transfer, CURLOPT_CUSTOMREQUEST, exchanges[i].method);
        curl_easy_setopt(transfer, CURLOPT_NOBODY,
                         (long)(strcmp(exchanges[i].method, "HEAD") == 0));
        if (exchanges[i].body) {
            curl_easy_setopt(transfer, CURLOPT_POSTFIELDS, exchanges[i].body);
        }
        assert_int_equal(curl_easy_perform(transfer), CURLE_OK);
        curl_easy_getinfo(transfer, CURLINFO_RESPONSE_CODE, &code);
        curl_easy_getinfo(transfer, CURLINFO_NUM_CONNECTS, &connections);
        assert_int_equal(code, exchanges[i].status);
        assert_int_equal(connections, i == 0);
    }
    curl_easy_cleanup(transfer);
}

/* These names are only the text of headers; every request goes to the test's own service. */
static void a_foreign_origin_or_host_is_forbidden(void **state) {
    static const char *const foreign[] = {"Origin: http://site.example", "Origin: null",
                                          "Origin: http://127.0.0.1:1", "Host: site.example",
                                          "Host: 127.0.0.1.site.example"};
    const service *running = *state;
    workspace *space = running->process.space;
    for (size_t i = 0; i < COUNT_OF(foreign); i++) {
        check_problem(space, create_save(running, WORDS(foreign[i])), 403, "forbidden");
    }
    http_reply preflight = service_send(running, "OPTIONS", "/v1/saves", NULL, 0,
                                        WORDS(foreign[0], "Access-Control-Request-Method: POST"));
    assert_int_equal(preflight.status, 403);
    assert_null(reply_header(space, preflight, "Access-Control-Allow-Origin"));
    const char *own = workspace_format(space, "Origin: %s", running->url);
    assert_int_equal(create_save(running, WORDS(own)).status, 201);
    const char *named = workspace_format(space, "Host: localhost:%d", running->port);
    assert_int_equal(service_send(running, "GET", "/v1/saves/s", NULL, 0, WORDS(named)).status,
                     200);
}

/* The tests share one service, because a clean stop takes two seconds. */
static int start_service(void **state) {
    if (workspace_set_up(state) != 0) {
        return -1;
    }
    workspace *space = *state;
    service *running = arena_allocate(&space->memory, 1, sizeof *running);
    assert_non_null(running);
    *running = service_start(space, NULL);
    *state = running;
    return 0;
}

static int remove_workspace(void **state) {
    *state = ((service *)*state)->process.space;
    return workspace_tear_down(state);
}

/* The deepest calls that there are: the gradient of every body's gravity, inside the integrator. */
static void a_request_has_stack_enough_for_the_whole_simulation(void **state) {
    const service *running = *state;
    workspace *space = running->process.space;
    service_expect(running, 201, "POST", "/v1/saves", "{\"id\": \"s\", \"system\": \"sol\"}");
    json_t *made =
        service_expect(running, 201, "POST", "/v1/saves/s/vessels",
                       json_text(space, "{'id': 'v', 'design': {'parts': [{'ref': 'truss'}]}, "
                                        "'orbit': {'body': 'Earth', 'altitude': 5e5}}"));
    json_t *later =
        service_expect(running, 200, "GET", "/v1/saves/s/vessels/v/state?time=1h", NULL);
    assert_json(made, "state/angular_velocity", "[0, 0, 0]");
    assert_true(vec3_length(vector_at(later, "angular_velocity")) > 0);
}

static int delete_save(void **state) {
    service_request(*state, "DELETE", "/v1/saves/s", NULL);
    return 0;
}

static void after_all_that_it_stops_cleanly(void **state) {
    service_stop(*state);
}

#define http_test(test) cmocka_unit_test_teardown(test, delete_save)

int main(void) {
    const struct CMUnitTest tests[] = {
        http_test(replies_have_the_headers_that_their_status_needs),
        http_test(a_body_may_reach_the_limit_but_not_pass_it),
        http_test(a_body_may_come_in_chunks_up_to_the_same_limit),
        http_test(one_connection_serves_many_requests),
        http_test(a_foreign_origin_or_host_is_forbidden),
        http_test(a_request_has_stack_enough_for_the_whole_simulation),
        cmocka_unit_test(after_all_that_it_stops_cleanly),
    };
    return cmocka_run_group_tests(tests, start_service, remove_workspace);
}
