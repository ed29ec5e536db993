/* vesseld report, and what vesseld status says of a career. */
#include "tests/service/pairs.h"
#include "tests/support/database.h"
#include "tests/tools/saves.h"

static void the_command_and_the_route_give_the_same_bytes(void **state) {
    static const char *const FORMATS[] = {"text", "json", "html"};
    workspace *space = *state;
    const char *printed[COUNT_OF(FORMATS)];
    save_with_tug(space, "career");
    run_ok(space, "advance", "career", "--by", "2d");
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        printed[i] =
            run_ok(space, "report", "career", "--since", "1d 6h", "--format", FORMATS[i]).output;
    }
    assert_string_equal(run_ok(space, "report", "career", "--since", "30h").output, printed[0]);
    assert_string_equal(run_ok(space, "report", "career", "--since", "30h", "--json").output,
                        printed[1]);

    service running = service_start(space, NULL);
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const char *path =
            workspace_format(space, "/v1/saves/career/report?since=1d+6h&format=%s", FORMATS[i]);
        assert_string_equal(service_request(&running, "GET", path, NULL).text, printed[i]);
    }
    http_reply page = service_request(&running, "GET", "/v1/saves/career/report?format=html", NULL);
    assert_contains(reply_header(space, page, "Content-Security-Policy"), "default-src 'none'");
    service_stop(&running);
}

static void a_file_takes_the_format_of_its_name(void **state) {
    workspace *space = *state;
    save_with_tug(space, "career");
    assert_string_equal(run_ok(space, "report", "career", "--output", "a.html").output, "");
    assert_contains(workspace_read(space, "a.html"), "<!DOCTYPE html>");
    run_ok(space, "report", "career", "--output", "a.html", "--format", "text", "--quiet");
    assert_string_equal(workspace_read(space, "a.html"), run_ok(space, "report", "career").output);
    assert_contains(run_exits(space, 1, "report", "career", "--output", "no/a.txt").errors,
                    "no/a.txt");
}

static void mistakes_are_named_and_harm_nothing(void **state) {
    workspace *space = *state;
    save_with_tug(space, "career");
    workspace_write("persistent.sfs", "mine");
    assert_contains(run_exits(space, 2, "report", "career", "--since", "soon").errors, "--since");
    assert_contains(run_exits(space, 1, "report", "career", "--since", "now+1d").errors, "--since");
    run_exits(space, 2, "report", "career", "--json", "--format", "html");
    run_exits(space, 2, "report", "career", "--output", BY_STORE("data", "tmp"));
    run_exits(space, 2, "report", "career", "--output", "persistent.sfs");
    assert_string_equal(workspace_read(space, "persistent.sfs"), "mine");
}

static void a_ksp_save_is_reported_on_where_it_lies(void **state) {
    workspace *space = *state;
    const char *original = workspace_read(space, KSP_SAVE);
    workspace_write("persistent.sfs", original);
    json_t *report = run_ok(space, "report", "persistent.sfs", "--json").json;
    assert_near(number_at(report, "time"), time_of(space, "persistent.sfs"), 0);
    assert_true(number_at(report, "fleet/vessels") > 0);
    assert_string_equal(workspace_read(space, "persistent.sfs"), original);
}

static void a_forecast_that_cannot_be_made_says_why(void **state) {
    workspace *space = *state;
    run_ok(space, "new", "a", "--system", "sol", "--time", "2025-06-01", "--kernel",
           SPK("planets_excerpt.bsp"));
    const char *text = run_ok(space, "report", "a").output;
    assert_contains(text, "a: No losses. No forecast.\n");
    assert_contains(text, "planets_excerpt.bsp");
    assert_json(run_ok(space, "report", "a", "--json").json, "forecast/stopped_by", "'error'");
}

static void status_shows_a_clock_and_funds_once_they_are_used(void **state) {
    workspace *space = *state;
    run_ok(space, "new", "career");
    const char *before = run_ok(space, "status", "career").output;
    assert_true(!strstr(before, "clock") && !strstr(before, "funds"));
    run_fed(space, "{\"funds\": 25000}", 0, "api", "PATCH", "/v1/saves/career/career", "-");
    run_fed(space, "{\"clock\": {\"running\": true, \"rate\": 60}}", 0, "api", "PATCH",
            "/v1/saves/career", "-");
    assert_contains(run_ok(space, "status", "career").output,
                    "clock      running at 60x\nfunds      25,000\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(the_command_and_the_route_give_the_same_bytes),
        workspace_test(a_file_takes_the_format_of_its_name),
        workspace_test(mistakes_are_named_and_harm_nothing),
        workspace_test(a_ksp_save_is_reported_on_where_it_lies),
        workspace_test(a_forecast_that_cannot_be_made_says_why),
        workspace_test(status_shows_a_clock_and_funds_once_they_are_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
