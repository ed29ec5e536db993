/* Exports as they reach a user: from `vesseld trajectory`, and over HTTP. */
#include <string.h>
#include <unistd.h>

#include "tests/support/json.h"
#include "tests/support/service.h"

static void save_with_tug(workspace *space) {
    run_ok(space, "new", "s");
    run_ok(space, "launch", "s", EXAMPLE("tug.json"), "--id", "tug", "--orbit", "Kerbin:100km");
}

static void a_files_ending_chooses_the_format_unless_a_flag_does(void **state) {
    static const char *const STARTS[][2] = {{"a.csv", "time,body,"},
                                            {"a.OEM", "CCSDS_OEM_VERS"},
                                            {"a.czml", "[{\"id\":\"document\""},
                                            {"a.svg", "<?xml"},
                                            {"a.json", "{\"vessel\""}};
    workspace *space = *state;
    save_with_tug(space);
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        assert_string_equal(
            run_ok(space, "trajectory", "s", "tug", "--output", STARTS[i][0]).output, "");
        assert_memory_equal(workspace_read(space, STARTS[i][0]), STARTS[i][1],
                            strlen(STARTS[i][1]));
    }
    run_ok(space, "trajectory", "s", "tug", "--format", "csv", "--fields", "mass", "--output",
           "a.svg");
    assert_contains(workspace_read(space, "a.svg"), ",vz,mass\r\n");
    assert_same_text(workspace_read(space, "a.czml"),
                     run_ok(space, "trajectory", "s", "tug", "--format", "czml").output);
}

static void a_refusal_leaves_the_file_as_it_was(void **state) {
    workspace *space = *state;
    save_with_tug(space);
    workspace_write("a.oem", "kept");
    assert_contains(
        run_exits(space, 1, "trajectory", "s", "tug", "--from", "3e11", "--output", "a.oem").errors,
        "--from");
    run_exits(space, 2, "trajectory", "s", "tug", "--json", "--output", "a.oem");
    assert_same_text(workspace_read(space, "a.oem"), "kept");
    assert_contains(run_exits(space, 2, "trajectory", "s", "tug", "--output", "a.png").errors,
                    "--format");
    assert_contains(
        run_exits(space, 2, "trajectory", "s", "tug", "--format", "csv", "--output", "s.db").errors,
        "name of a save");
    assert_contains(run_exits(space, 2, "trajectory", "s", "tug", "--fields", "mass").errors,
                    "--format csv");
    assert_int_not_equal(access("a.png", F_OK), 0);
}

static void a_reply_names_its_file_and_a_picture_may_load_nothing(void **state) {
    workspace *space = *state;
    save_with_tug(space);
    service running = service_start(space, NULL);
    http_reply reply =
        service_request(&running, "GET", "/v1/saves/s/vessels/tug/trajectory?format=oem", NULL);
    assert_string_equal(reply_header(space, reply, "Content-Disposition"),
                        "attachment; filename=\"tug.oem\"");
    reply = service_request(&running, "GET", "/v1/saves/s/vessels/tug/trajectory?format=svg", NULL);
    assert_string_equal(reply_header(space, reply, "Content-Type"), "image/svg+xml; charset=utf-8");
    assert_string_equal(reply_header(space, reply, "Content-Disposition"),
                        "inline; filename=\"tug.svg\"");
    assert_contains(reply_header(space, reply, "Content-Security-Policy"), "default-src 'none'");
    reply = service_request(&running, "GET",
                            "/v1/saves/s/vessels/tug/trajectory?format=oem&from=3e11", NULL);
    assert_int_equal(reply.status, 422);
    assert_null(reply_header(space, reply, "Content-Disposition"));
    service_stop(&running);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_files_ending_chooses_the_format_unless_a_flag_does),
        workspace_test(a_refusal_leaves_the_file_as_it_was),
        workspace_test(a_reply_names_its_file_and_a_picture_may_load_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
