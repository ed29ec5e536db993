/* Tokens, origins and addresses. Other hosts' names are only the text of headers and flags: every
 * request goes to the test's own service, and nothing listens but on 127.0.0.1. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/guard/address.h"
#include "api/guard/origin.h"
#include "api/guard/tokens.h"
#include "api/route.h"
#include "tests/api/probes.h"
#include "tests/support/database.h"

#define SECRET "s3cr3t"
#define TOKENS                                                                                     \
    SECRET "-1 read\n" SECRET "-2 write\n" SECRET "-3 admin\n" SECRET "-4 read one\n" SECRET       \
           "-5 write one\n" SECRET "-6 admin one\n"
#define BEARER(number) "Authorization: Bearer " SECRET "-" #number
#define ADVANCE_AS(number) ("VESSELD_TOKEN=" SECRET "-" #number " \"$0\" advance one --by 1")
#define SITE "https://site.example"

static service serve_locked(workspace *space) {
    workspace_write("tokens", TOKENS);
    return service_start(space, WORDS("--token-file", "tokens", "--log-level", "debug",
                                      "--allow-origin", "HTTPS://Site.example:443/",
                                      "--allow-origin", "http://localhost:5173"));
}

static http_reply ask(const service *running, const char *method, const char *path,
                      const char *const *headers) {
    return service_send(running, method, path, NULL, 0, headers);
}

static void end_and_check_log(service *running) {
    outcome ended = process_end(running->process, SIGKILL);
    assert_contains(ended.errors, "\"status\":401");
    assert_null(strstr(ended.errors, SECRET));
}

/* Gives the route's path, with `save` for each parameter. */
static const char *path_of(workspace *space, const route *row, const char *save) {
    const char *path = row->path;
    for (const char *open = strchr(path, '{'); open; open = strchr(path, '{')) {
        path = workspace_format(space, "%.*s%s%s", (int)(open - path), path, save,
                                strchr(open, '}') + 1);
    }
    return path;
}

/* The rules as the manual states them. Tokens 1 to 3 are the roles, and 4 to 6 the same for "one".
 */
static bool may(int token, const route *row, const char *save) {
    bool makes = strcmp(row->operation, "createSave") == 0;
    bool whole_saves = strstr("createSave deleteSave importSave importSfs backUp restoreSave",
                              row->operation) != NULL;
    int needed = whole_saves ? 3 : strcmp(row->method, "GET") == 0 ? 1 : 2;
    bool elsewhere = makes || strcmp(row->path, "/metrics") == 0 ||
                     (strstr(row->path, "{save}") && strcmp(save, "one") != 0);
    return token <= 3 ? token >= needed : token - 3 >= needed && !elsewhere;
}

static void check_route(const service *running, const route *row, const char *save) {
    workspace *space = running->process.space;
    const char *path = path_of(space, row, save);
    http_reply stranger = ask(running, row->method, path, NULL);
    if (strstr("getHealth getPage getAsset", row->operation)) {
        assert_int_equal(stranger.status, strstr(row->path, "{name}") ? 404 : 200);
        return;
    }
    assert_int_equal(stranger.status, 401);
    assert_contains(reply_header(space, stranger, "WWW-Authenticate"), "Bearer");
    for (int token = 1; token <= 6; token++) {
        int code = ask(running, row->method, path,
                       WORDS(workspace_format(space, "Authorization: bearer " SECRET "-%d", token)))
                       .status;
        if (code == 401 || (code != 403) != may(token, row, save)) {
            fail_msg("%s %s gave %d to token %d", row->method, path, code, token);
        }
    }
}

/* The saves are not there, so what is allowed does nothing. */
static void every_route_holds_each_token_to_its_role_and_save(void **state) {
    service running = serve_locked(*state);
    for (const route *const *resource = RESOURCES; *resource; resource++) {
        for (const route *row = *resource; row->method; row++) {
            check_route(&running, row, "one");
            check_route(&running, row, "one2");
        }
    }
    end_and_check_log(&running);
}

static void a_token_sees_only_its_own_save_and_must_be_exact(void **state) {
    make_save(*state, "one");
    make_save(*state, "two");
    service running = serve_locked(*state);
    assert_int_equal(count_at(ask(&running, "GET", "/v1/saves", WORDS(BEARER(1))).json, "items"),
                     2);
    assert_json(ask(&running, "GET", "/v1/saves?limit=1", WORDS(BEARER(4))).json, "",
                "{'items': [{'id': 'one'}], 'next': null}");
    assert_int_equal(ask(&running, "HEAD", "/v1/saves/%6fne", WORDS(BEARER(4))).status, 200);
    assert_int_equal(ask(&running, "HEAD", "/v1/saves/%74wo", WORDS(BEARER(4))).status, 403);
    static const char *const wrong[] = {BEARER(11), BEARER(), "Authorization: Bearer",
                                        "Authorization: Basic " SECRET "-1"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_int_equal(ask(&running, "GET", "/v1/saves", WORDS(wrong[i])).status, 401);
    }
    assert_int_equal(ask(&running, "GET", "/" SECRET "-1?token=" SECRET "-1", NULL).status, 401);

    wire line = wire_connect(*state, running.port);
    wire_send(line, "POST /v1/saves/one/import HTTP/1.1\r\nContent-Length: 200000000\r\n" BEARER(
                        5) "\r\n\r\n");
    assert_contains(wire_read_through(line, "\r\n\r\n"), "HTTP/1.1 403");
    close(line.socket);
    end_and_check_log(&running);
}

static void check_body_is_not_awaited(const service *running, const char *start, const char *code) {
    workspace *space = running->process.space;
    wire line = wire_connect(space, running->port);
    wire_send(line, workspace_format(space, "%sContent-Length: 16000000\r\n\r\n", start));
    const char *head = wire_read_through(line, "\r\n\r\n");
    assert_contains(head, code);
    assert_contains(head, "Connection: close");
    close(line.socket);
}

static void no_large_body_is_taken_without_a_token(void **state) {
    service running = serve_locked(*state);
    check_body_is_not_awaited(&running, "POST /v1/saves HTTP/1.1\r\n", "HTTP/1.1 401");
    check_body_is_not_awaited(&running, "GET /healthz HTTP/1.1\r\n", "HTTP/1.1 200");
    check_body_is_not_awaited(&running,
                              "OPTIONS /v1/saves HTTP/1.1\r\nOrigin: " SITE
                              "\r\nAccess-Control-Request-Method: POST\r\n",
                              "HTTP/1.1 204");
    end_and_check_log(&running);
}

static void the_command_line_sends_its_token(void **state) {
    only_on_sqlite("owners");
    workspace *space = *state;
    make_save(space, "one");
    service running = serve_locked(space);
    assert_int_equal(ask(&running, "GET", "/v1/saves/one", WORDS(BEARER(4))).status, 200);
    assert_contains(run_exits(space, 1, "advance", "one", "--by", "1").errors, "VESSELD_TOKEN");
    workspace_write("mine", "\xef\xbb\xbf" SECRET "-5\r\n");
    run_ok(space, "advance", "one", "--by", "1", "--client-token-file", "mine");
    run_ok(space, "advance", "data/one.db", "--by", "1", "--client-token-file", "mine");
    run_ok(space, "advance", "--all", "--by", "1", "--client-token-file", "mine", "--server",
           running.url);
    shell_exits(space, 0, ADVANCE_AS(2));
    assert_contains(shell_exits(space, 1, ADVANCE_AS(1)).errors, "role write");
    assert_json(ask(&running, "GET", "/v1/saves/one", WORDS(BEARER(4))).json, "time", "4");
    assert_null(
        strstr(run_exits(space, 1, "status", "--client-token-file", SECRET).errors, SECRET));
    end_and_check_log(&running);
}

static void an_allowed_site_gets_its_preflight_and_headers(void **state) {
    workspace *space = *state;
    service running = serve_locked(space);
    http_reply asked = ask(&running, "OPTIONS", "/v1/saves/one",
                           WORDS("Origin: " SITE, "Access-Control-Request-Method: PATCH"));
    assert_int_equal(asked.status, 204);
    assert_string_equal(reply_header(space, asked, "Access-Control-Allow-Origin"), SITE);
    assert_contains(reply_header(space, asked, "Access-Control-Allow-Methods"), "PATCH");
    assert_contains(reply_header(space, asked, "Access-Control-Allow-Headers"), "Authorization");

    http_reply refused = ask(&running, "GET", "/v1/saves", WORDS("Origin: http://localhost:5173"));
    assert_int_equal(refused.status, 401);
    assert_string_equal(reply_header(space, refused, "Vary"), "Origin");
    assert_contains(reply_header(space, refused, "Access-Control-Expose-Headers"), "ETag");

    http_reply foreign =
        ask(&running, "GET", "/v1/saves", WORDS("Origin: " SITE ".other.example", BEARER(3)));
    assert_int_equal(foreign.status, 403);
    assert_null(reply_header(space, foreign, "Access-Control-Allow-Origin"));
    assert_int_equal(ask(&running, "GET", "/v1/saves",
                         WORDS("Host: proxy.example", "Origin: https://proxy.example", BEARER(1)))
                         .status,
                     200);

    make_save(space, "one");
    http_reply head;
    close(wire_get(&running, "/v1/saves/one/stream", "Origin: " SITE "\r\n" BEARER(4) "\r\n", &head)
              .socket);
    assert_int_equal(head.status, 200);
    assert_string_equal(reply_header(space, head, "Access-Control-Allow-Origin"), SITE);
    end_and_check_log(&running);
}

static void check_loads(workspace *space, const void *bytes, size_t length) {
    grant_list grants;
    const char *scope = NULL;
    error err;
    workspace_write_bytes("tokens", bytes, length);
    assert_int_equal(tokens_load("tokens", &grants, &space->memory, &err), STATUS_OK);
    assert_int_equal(grants.count, 2);
    assert_int_equal(tokens_admit(grants, "Bearer a#1", route_find("POST", "/v1/saves"),
                                  "/v1/saves", &scope, &err),
                     STATUS_OK);
    assert_int_equal(tokens_admit(grants, "Bearer b", NULL, "/", &scope, &err), STATUS_OK);
    assert_string_equal(scope, "One");
}

static void a_token_file_is_read_as_people_save_it(void **state) {
    static const char *const texts[] = {
        "a#1 admin\nb read One", "a#1 admin\rb read One\r",
        "\ufeffa#1 admin\r\n\r\n# the map\r\n  b\tREAD  One  # for Zo\xc3\xab\r\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        check_loads(*state, texts[i], strlen(texts[i]));
    }
    static const unsigned short wide[] = u"\ufeffa#1 Admin\r\nb read One\r\n";
    check_loads(*state, wide, sizeof wide - sizeof *wide);
}

static void a_bad_token_file_is_refused_by_line_and_never_quoted(void **state) {
    static const char *const lines[] = {SECRET,
                                        "admin " SECRET,
                                        SECRET " read a b",
                                        "x read /" SECRET,
                                        "\"" SECRET "\" read",
                                        SECRET "\xc3\xa9 read",
                                        SECRET "-1 read"};
    workspace *space = *state;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        workspace_write("tokens",
                        workspace_format(space, SECRET "-1 admin\r\n\r\n%s\r\n", lines[i]));
        const char *errors =
            run_exits(space, 1, "serve", "--listen", "127.0.0.1:0", "--token-file", "tokens")
                .errors;
        assert_contains(errors, "--token-file: line 3: ");
        assert_null(strstr(errors, SECRET));
    }
    workspace_write("tokens", "# nobody\n");
    run_exits(space, 1, "serve", "--listen", "127.0.0.1:0", "--token-file", "tokens");
}

static void only_tokens_open_other_addresses_or_every_origin(void **state) {
    workspace *space = *state;
    listen_address address;
    const char *origin = NULL;
    error err;
    assert_int_equal(address_read("0.0.0.0:7070", false, &address, &err), STATUS_INVALID);
    assert_contains(err.detail, "--token-file");
    assert_int_equal(address_read("192.0.2.1:1", false, &address, &err), STATUS_INVALID);
    assert_int_equal(address_read("0.0.0.0:7070", true, &address, &err), STATUS_OK);
    assert_string_equal(address.name, "0.0.0.0");
    assert_string_equal(address.local_name, "127.0.0.1");
    assert_int_equal(address_read("LocalHost:0", false, &address, &err), STATUS_OK);
    static const char *const malformed[] = {":1",
                                            "site.example:1",
                                            "127.0.0.1",
                                            "127.0.0.1:65536",
                                            "127.0.0.1:1,2",
                                            "192.168.100.1001:1"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        assert_int_equal(address_read(malformed[i], true, &address, &err), STATUS_INVALID);
    }
    assert_int_equal(origin_read("*", true, &origin, &space->memory, &err), STATUS_OK);
    static const char *const origins[] = {"*", "null", "site.example", SITE "/map"};
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        run_exits(space, 2, "serve", "--listen", "127.0.0.1:0", "--allow-origin", origins[i]);
    }
}

int main(void) {
    unsetenv("VESSELD_TOKEN");
    const struct CMUnitTest tests[] = {
        workspace_test(every_route_holds_each_token_to_its_role_and_save),
        workspace_test(a_token_sees_only_its_own_save_and_must_be_exact),
        workspace_test(no_large_body_is_taken_without_a_token),
        workspace_test(the_command_line_sends_its_token),
        workspace_test(an_allowed_site_gets_its_preflight_and_headers),
        workspace_test(a_token_file_is_read_as_people_save_it),
        workspace_test(a_bad_token_file_is_refused_by_line_and_never_quoted),
        workspace_test(only_tokens_open_other_addresses_or_every_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
