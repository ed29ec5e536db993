/* The picture, as xmllint reads it. */
#include <stdlib.h>

#include "tests/api/exports/exported.h"
#include "tests/support/process.h"

#define MAP "/*/*[name()='svg'][1]"
#define BODY MAP "/*[@fill='url(#rock)']"

static void draw(game *save, const char *query) {
    const char *text = exported(save, "format=svg&%s", query).text;
    assert_null(strstr(text, "nan"));
    assert_null(strstr(text, "inf"));
    workspace_write("picture.svg", text);
}

static const char *text_of(game *save, const char *xpath) {
    const char *expression = workspace_format(save->space, "string(%s)", xpath);
    return process_expect(
               save->space,
               WORDS("/usr/bin/env", "xmllint", "--nonet", "--xpath", expression, "picture.svg"),
               NULL, 0, __FILE__, __LINE__)
        .output;
}

static double number_of(game *save, const char *xpath) {
    return strtod(text_of(save, xpath), NULL);
}

static void names_are_text(void **state) {
    game *save = game_new(
        state, "{'system': {'bodies': [{'name': '<i>\\u0002&', 'gm': 0, 'radius': 900}]}}");
    game_launch(save, "v", PROBE,
                "'name': '%s', 'state': {'body': '<i>\\u0002&', 'position': [1000, 0, 0],"
                "'velocity': [0, 1, 0]}",
                HOSTILE_NAME);
    draw(save, "to=3000");
    assert_contains(text_of(save, "/*/*[name()='text'][1]"),
                    "=1+1,\"<b>&]]>\\u000aMETA_START\\u0001é\xef\xbf\xbd [km]");
    assert_contains(text_of(save, MAP), "<i>\\u0002&");
    assert_near(number_of(save, "count(//*[name()='b' or name()='i'])"), 0, 0);
}

/* However the orbit is tilted, and however few samples are asked for. */
static void a_circle_is_round_and_to_scale_with_its_body_and_the_bar(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE,
                "'orbit': {'body': 'Planet', 'altitude': 3e5, 'inclination_deg': 80}");
    draw(save, "samples=2");
    double x = number_of(save, BODY "/@cx"), y = number_of(save, BODY "/@cy");
    double scale = number_of(save, BODY "/@r") / PLANET_RADIUS;
    size_t lines = 0;
    for (const char *step = text_of(save, "//*[@class='arc']/@d"); (step = strchr(step, 'L'));) {
        char *end = NULL;
        double across = strtod(step + 1, &end) - x, down = strtod(end, &end) - y;
        assert_near(hypot(across, down), 9e5 * scale, 0.1);
        step = end;
        lines++;
    }
    assert_true(lines > 100);
    assert_contains(text_of(save, "//*[@class='scale']/following-sibling::*[1]"), "500 km");
    assert_near(
        number_of(save, "substring-before(substring-after(//*[@class='scale']/@d, 'h'), 'v')"),
        5e5 * scale, 0.02);
}

static void a_burn_is_marked_where_it_happens(void **state) {
    game *save = burner(state, false);
    draw(save, "from=1&to=2000");
    double across = number_of(save, "//*[@class='event'][1]/@cx") - number_of(save, BODY "/@cx");
    double up = number_of(save, BODY "/@cy") - number_of(save, "//*[@class='event'][1]/@cy");
    double angle = sqrt(PLANET_GM / pow(7e5, 3)) * 1000.5;
    double radius = number_of(save, BODY "/@r") * 7e5 / PLANET_RADIUS;
    assert_near(across, radius * cos(angle), 0.2);
    assert_near(up, radius * sin(angle), 0.2);
    assert_contains(text_of(save, "/*"), "Burn started\n16m 40.5s");
}

static void an_encounter_has_a_close_up_with_its_lowest_altitude(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, FLYBY);
    draw(save, "to=40000");
    double periapsis = number_at(game_get(save, "/vessels/v/trajectory?to=40000"),
                                 "segments/1/orbit/periapsis_altitude");
    assert_near(number_of(save, "substring-before(substring-after(/*/*[name()='svg'][2], "
                                "'Lowest altitude '), ' ')"),
                periapsis / 1000, 0.5);
    assert_contains(text_of(save, "/*"), "From Planet to Moon");
    assert_near(number_of(save, MAP "/*[@stroke-dasharray]/@r") / number_of(save, BODY "[1]/@r"),
                MOON_SPHERE / PLANET_RADIUS, 0.01);
}

static void too_many_orbits_are_dots_and_not_chords(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, CIRCLING, "1e5");
    draw(save, "to=1e12");
    assert_near(number_of(save, "count(//*[@class='arc'][contains(@d, 'L')])"), 0, 0);
    assert_near(number_of(save, "count(//*[@class='arc'][contains(@d, 'h0M')])"), 1, 0);
}

static void paths_with_no_plane_or_no_length_are_drawn(void **state) {
    game *save = faller(state);
    draw(save, "to=1000");
    assert_contains(text_of(save, "/*"), "Impact");
    game_refuses_get(save, 409, NULL, "/vessels/v/trajectory?from=300&to=400&format=svg");

    save = absentee(state);
    draw(save, "from=0&to=300");
    assert_near(number_of(save, "count(//*[@class='arc'])"), 2, 0);

    save = adrift_with(state, PACKED, "");
    draw(save, "to=0");
    assert_contains(text_of(save, "//*[@class='scale']/following-sibling::*[1]"), " m");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(names_are_text),
        game_test(a_circle_is_round_and_to_scale_with_its_body_and_the_bar),
        game_test(a_burn_is_marked_where_it_happens),
        game_test(an_encounter_has_a_close_up_with_its_lowest_altitude),
        game_test(too_many_orbits_are_dots_and_not_chords),
        game_test(paths_with_no_plane_or_no_length_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
