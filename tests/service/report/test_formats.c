/* The report as text and as a page. */
#include "tests/service/report/troubles.h"

static void the_text_is_plain(void **state) {
    game *save = game_new(state, "{'name': 'Night shift', 'system': " PLANET_AND_MOON "}");
    launch_draining(save, "relay", "Relay", 4 * DAY + 4 * 3600);
    game_launch(save, "rock", PROBE, "'name': 'Icarus', " FALLING);
    game_launch(save, "base", PROBE,
                "'surface': {'body': 'Moon', 'latitude_deg': 0, 'longitude_deg': 0}");
    game_send(save, 201, "POST", "/alarms", "{'name': 'Window', 'time': '2d'}");
    game_send(save, 201, "POST", "/alarms",
              "{'type': 'maneuver', 'vessel': 'relay', 'name': 'circularise', 'time': '3d'}");
    game_send(save, 201, "POST", "/contracts", "{'name': 'Survey', 'deadline': '41d'}");
    game_advance(save, DAY);
    assert_same_text(
        report_text(save, "format=text&since=1d"),
        "Night shift: 1 vessel destroyed. Next trouble in 3d 4h.\n"
        "Save time 1d\n"
        "\nTrouble ahead\n"
        " ! in 3d 4h     Relay will run out of charge  [4d 4h]\n"
        "   Looked ahead 30d.\n"
        "\nWhat happened in the last 1d\n"
        "!! 23h 49m ago  Icarus was destroyed by an impact on Planet at 2426 m/s  [10m 35s]\n"
        "   Routine: 3 launches.\n"
        "\nComing up\n"
        "   in 1d        Alarm: Window  [2d]\n"
        "   in 2d        Planned for Relay: circularise  [3d]\n"
        "\nLater deadlines\n"
        "   in 40d       Contract due: Survey  [41d]\n"
        "\n"
        "Fleet      2 vessels: 1 at Moon (1 landed), 1 at Planet; also 1 wreck\n"
        "Contracts  1 active\n");
}

static void times_have_the_saves_own_calendar(void **state) {
    game *kerbol = game_new(state, "{'time': '1ky 2kd 3h 4m'}");
    assert_contains(report_text(kerbol, "format=text"), "Save time 107d 3h 4m, Y2 D3 3:04\n");
    game *nearly = game_new(state, "{'time': 86399.9999999}");
    assert_contains(report_text(nearly, "format=text"), "Save time 1d, Y1 D5 0:00\n");
    game *dated =
        game_new(state, "{'system': 'void', 'epoch': '2030-01-01T00:00:30Z', 'time': '36h'}");
    assert_contains(report_text(dated, "format=text"), "Save time 1d 12h, 2030-01-02 12:00\n");
}

#define ODD "<i>&\\u0022\\u0027\\u001b[2J\\n"

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (text = strstr(text, part); text; text = strstr(text + 1, part)) {
        count++;
    }
    return count;
}

static void users_text_stays_text(void **state) {
    game *save = game_new(state, "{'name': '" ODD "', 'system': " PLANET_AND_MOON "}");
    launch_draining(save, "relay", ODD, DAY);
    game_send(save, 201, "POST", "/alarms", "{'name': '" ODD "', 'time': '2d'}");
    game_send(save, 201, "POST", "/contracts", "{'name': '" ODD "', 'deadline': '1y'}");
    const char *text = report_text(save, "format=text");
    assert_int_equal(occurrences(text, "<i>&\"'\\u001b[2J\\u000a"), 4);
    assert_null(strchr(text, '\x1b'));

    /* The title is there twice, and so is each row that is on the timeline. */
    const char *page = report_text(save, "format=html");
    assert_int_equal(occurrences(page, "&lt;i&gt;&amp;&quot;&#39;\\u001b[2J\\u000a"), 7);
    assert_null(strstr(page, "<i>"));
    assert_null(strchr(page, '\x1b'));
}

static void the_page_needs_nothing_else(void **state) {
    static const char *const OUTSIDE[] = {
        "<script", "<link", "src=", "href=", "url(", "://", "nan"};
    game *save = game_new(state, AIRLESS);
    launch_draining(save, "relay", "Relay", 15 * DAY);
    game_reply reply = game_request(save, "GET", "/report?format=html", NULL);
    assert_string_equal(reply.head.content_type, "text/html; charset=utf-8");
    assert_contains(reply.head.policy, "default-src 'none'");
    assert_contains(reply.text, "\"Content-Security-Policy\" content=\"default-src 'none'");
    assert_contains(reply.text, "<circle class=\"trouble\" cx=\"50.00%\"");
    for (size_t i = 0; i < COUNT_OF(OUTSIDE); i++) {
        assert_null(strstr(reply.text, OUTSIDE[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(the_text_is_plain),
        game_test(times_have_the_saves_own_calendar),
        game_test(users_text_stays_text),
        game_test(the_page_needs_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
