/* How the web map is served. It holds for a build without the map too; tests/web has the rest. */
#include <string.h>

#include "tests/support/check.h"
#include "tests/support/service.h"

static http_reply fetch(const service *running, const char *path, const char *header) {
    return service_send(running, "GET", path, NULL, 0, header ? WORDS(header) : NULL);
}

static void the_page_needs_no_token_and_is_locked_down(void **state) {
    workspace *space = *state;
    workspace_write("tokens", "s3cr3t admin\n");
    service running = service_start(space, WORDS("--token-file", "tokens"));
    http_reply shown = fetch(&running, "/", NULL);
    assert_int_equal(shown.status, 200);
    assert_contains(shown.text, "<title>vesseld</title>");
    assert_string_equal(reply_header(space, shown, "Content-Type"), "text/html; charset=utf-8");
    assert_string_equal(reply_header(space, shown, "X-Content-Type-Options"), "nosniff");

    const char *policy = reply_header(space, shown, "Content-Security-Policy");
    assert_contains(policy, "default-src 'none'");
    assert_contains(policy, "frame-ancestors 'none'");
    assert_null(strstr(policy, "unsafe"));
    assert_int_equal(fetch(&running, "/assets/icon.svg", NULL).status, 200);
    assert_int_equal(fetch(&running, "/v1/saves", NULL).status, 401);
    service_stop(&running);
}

static void a_file_is_sent_whole_and_then_only_if_it_differs(void **state) {
    workspace *space = *state;
    service running = service_start(space, NULL);
    http_reply icon = fetch(&running, "/assets/icon.svg", NULL);
    assert_string_equal(icon.text, workspace_read(space, SOURCE_DIR "/api/web/static/icon.svg"));
    assert_string_equal(reply_header(space, icon, "Content-Type"), "image/svg+xml");
    assert_string_equal(reply_header(space, icon, "Cache-Control"), "no-cache");

    const char *known =
        workspace_format(space, "If-None-Match: %s", reply_header(space, icon, "ETag"));
    assert_int_equal(fetch(&running, "/assets/icon.svg", known).status, 304);
    assert_int_equal(fetch(&running, "/", known).status, 200);
    service_stop(&running);
}

static void nothing_else_is_a_file(void **state) {
    workspace *space = *state;
    service running = service_start(space, NULL);
    workspace_write("near.txt", "in the service's own folder");
    static const char *const paths[] = {"/assets/near.txt", "/assets/.%2Fnear.txt", "/near.txt",
                                        "/assets/", "/assets/icon.svg/more"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        http_reply refusal = fetch(&running, paths[i], NULL);
        assert_int_equal(refusal.status, 404);
        assert_string_equal(reply_header(space, refusal, "Cache-Control"), "no-store");
    }
    assert_int_equal(service_request(&running, "POST", "/", "{}").status, 405);
    service_stop(&running);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(the_page_needs_no_token_and_is_locked_down),
        workspace_test(a_file_is_sent_whole_and_then_only_if_it_differs),
        workspace_test(nothing_else_is_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
