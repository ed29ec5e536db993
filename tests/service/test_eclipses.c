/* Eclipses, against closed forms and against shadows worked out from states. */
#include "tests/service/supplies.h"
#include "tests/support/random.h"

/* [s] In SUNLIT the star turns by 3e-12 rad/s, which moves an edge by 1e-9 s a second. */
static const double EDGE = 1e-4;

static json_t *item(const json_t *items, size_t index) {
    assert_true(index < json_array_size(items));
    return json_array_get(items, index);
}

static void assert_eclipse(const json_t *got, double start, double end, double tolerance) {
    assert_near(number_at(got, "start"), start, tolerance);
    assert_near(number_at(got, "end"), end, tolerance);
    assert_near(number_at(got, "duration"), end - start, 2 * tolerance);
}

static void a_circular_orbit_has_its_nights_cut_to_the_span(void **state) {
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v", PROBE, LOW_ORBIT);
    const char *untouched = game_export(save);
    double to = 3 * LOW_PERIOD;
    for (int pass = 0; pass < 2; pass++) {
        json_t *nights = game_list(save, "/vessels/v/eclipses?from=0&to=%s", EXACT(to));
        assert_int_equal(json_array_size(nights), 4);
        for (size_t i = 0; i < 4; i++) {
            double midnight = (double)i * LOW_PERIOD;
            assert_eclipse(item(nights, i), fmax(midnight - LOW_NIGHT / 2, 0),
                           fmin(midnight + LOW_NIGHT / 2, to), EDGE);
        }
        assert_json(nights, "0", "{'start': 0, 'body': 'Planet', 'star': 'Star', 'end_utc': null}");
        if (pass == 0) {
            assert_same_text(game_export(save), untouched);
            game_advance(save, LOW_PERIOD);
        }
    }
    assert_json(game_list(save, "/vessels/v/eclipses?from=5&to=5"), "", "[{'duration': 0}]");
    assert_json(game_list(save, "/vessels/v/eclipses?from=900&to=900"), "", "[]");
}

/* The orbit's plane is tilted from the shadow's axis so that it is dark for `night` seconds. */
static void a_grazing_eclipse_is_found(void **state) {
    for (int i = 0; i < 3; i++) {
        double night = pow(10, 1 - i);
        game *save = game_new(state, "{'system': {'bodies': [{'name': 'Star', 'gm': 1e-9,"
                                     "'radius': 1, 'luminosity': 1e28}, {'name': 'Planet',"
                                     "'parent': 'Star', 'gm': 3.5316e12, 'radius': 6e5, 'soi': 1e8,"
                                     "'orbit': {'semi_major_axis': 1e12, 'eccentricity': 0}}]}}");
        double lit = sqrt(1 - pow(PLANET_RADIUS / LOW_RADIUS, 2));
        double tilt = acos(lit / cos(PI * night / LOW_PERIOD));
        vec3 noon = {-LOW_RADIUS * cos(tilt), 0, -LOW_RADIUS * sin(tilt)};
        game_launch(save, "v", PROBE, OVER_PLANET, EXACT(noon),
                    EXACT(((vec3){0, -TAU * LOW_RADIUS / LOW_PERIOD, 0})));
        json_t *found = game_list(save, "/vessels/v/eclipses");
        assert_int_equal(json_array_size(found), 1);
        assert_eclipse(item(found, 0), (LOW_PERIOD - night) / 2, (LOW_PERIOD + night) / 2, EDGE);
    }
}

static void a_landed_vessel_has_nights(void **state) {
    game *save = game_new(state, SUNLIT);
    json_t *landed = game_launch(save, "v", PROBE, "'surface': {'body': 'Planet'}");
    double half = asin(PLANET_RADIUS / vec3_length(vector_at(landed, "position"))) / TAU;
    json_t *nights = game_list(save, "/vessels/v/eclipses?from=3h&to=15h");
    assert_int_equal(json_array_size(nights), 2);
    assert_eclipse(item(nights, 1), (2 - half) * PLANET_DAY, (2 + half) * PLANET_DAY, 1e-3);
}

static void a_panel_gives_nothing_for_just_that_long(void **state) {
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v",
                cabin(save, "'charge': {'capacity': 1e5, 'amount': 0}",
                      "{'type': 'solar_panel', 'rate': 1}"),
                "'orbit': {'body': 'Planet', 'periapsis_altitude': 1e5, 'apoapsis_altitude': 9e5,"
                "'inclination_deg': 20, 'periapsis_argument_deg': 70}");
    json_t *nights = game_list(save, "/vessels/v/eclipses?to=2e4");
    double lit = 2e4;
    for (size_t i = 0; i < json_array_size(nights); i++) {
        lit -= number_at(item(nights, i), "duration");
    }
    assert_true(lit < 1.8e4);
    assert_near(amount_in(save, game_state_at(save, "v", 2e4), "charge"), lit, lit * FLUX_ERROR);
}

static void there_are_none_without_a_star_or_after_a_wreck(void **state) {
    game *starless = game_new(state, AIRLESS);
    game_launch(starless, "v", PROBE, LOW_ORBIT);
    assert_json(game_list(starless, "/vessels/v/eclipses?to=1d"), "", "[]");

    game *save = game_new(state, SUNLIT);
    game_launch(save, "v", PROBE, OVER_PLANET, "[7e5, 0, 0]", AT_REST);
    double impact = number_at(game_get(save, "/vessels/v/trajectory?to=1d"), "events/1/time");
    json_t *found = game_list(save, "/vessels/v/eclipses?to=1d");
    assert_int_equal(json_array_size(found), 1);
    assert_eclipse(item(found, 0), 0, impact, 0);
    game_advance(save, 1e3);
    assert_json(game_list(save, "/vessels/v/eclipses"), "", "[]");
}

static void a_docked_vessel_shares_its_carriers(void **state) {
    game *save = game_new(state, SUNLIT);
    const char *speed =
        workspace_format(save->space, "[0, %.17g, 0]", TAU * LOW_RADIUS / LOW_PERIOD);
    game_launch(save, "big", pod(save, 300, ""), OVER_PLANET, "[7e5, 0, 0]", speed);
    game_launch(save, "v", pod(save, 100, ""), OVER_PLANET, "[7e5, 0, 1.01]", speed);
    game_advance(save, 1);
    command(save, "v", "{'type': 'dock', 'target': 'big'}");
    json_t *found = game_list(save, "/vessels/v/eclipses?from=0&to=3000");
    assert_int_equal(json_array_size(found), 2);
    assert_eclipse(item(found, 0), 0, LOW_NIGHT / 2, EDGE);
    assert_eclipse(item(found, 1), LOW_PERIOD - LOW_NIGHT / 2, LOW_PERIOD + LOW_NIGHT / 2, EDGE);
}

/* A moon that is near enough to be eclipsed each month, and to eclipse what orbits its planet. */
#define THREE_BODIES                                                                               \
    "{'epoch': '2030-01-01T00:00:00Z', 'system': {'bodies': ["                                     \
    "{'name': 'Star', 'gm': 1e18, 'radius': 1e8, 'luminosity': 3e24},"                             \
    "{'name': 'Planet', 'parent': 'Star', 'gm': 3.5316e12, 'radius': 6e5, 'soi': 8e7,"             \
    "'orbit': {'semi_major_axis': 1e10, 'eccentricity': 0.1}},"                                    \
    "{'name': 'Moon', 'parent': 'Planet', 'gm': 6e10, 'radius': 3e5, 'soi': 8e5,"                  \
    "'orbit': {'semi_major_axis': 4e6, 'eccentricity': 0.05}}]}}"

static bool is_shaded(game *save, const char *caster, double radius, double time) {
    vec3 at = vector_at(game_get(save, "/vessels/v/state?time=%s&body=%s", EXACT(time), caster),
                        "position");
    vec3 sunward = vec3_unit(vector_at(
        game_get(save, "/bodies/Star/state?time=%s&body=%s", EXACT(time), caster), "position"));
    return vec3_dot(at, sunward) < 0 && vec3_length(vec3_cross(at, sunward)) < radius;
}

static bool is_listed(const json_t *found, const char *caster, double time) {
    for (size_t i = 0; i < json_array_size(found); i++) {
        const json_t *each = item(found, i);
        if (text_equal(text_at(each, "body"), caster) && number_at(each, "start") <= time &&
            time <= number_at(each, "end")) {
            return true;
        }
    }
    return false;
}

static void assert_agrees_at(game *save, const json_t *found, double time, double to) {
    if (time >= 0 && time <= to) {
        assert_int_equal(is_listed(found, "Planet", time), is_shaded(save, "Planet", 6e5, time));
        assert_int_equal(is_listed(found, "Moon", time), is_shaded(save, "Moon", 3e5, time));
    }
}

static void assert_agrees_with_states(game *save, random_source *source, double until) {
    json_t *found = game_list(save, "/vessels/v/eclipses?from=0&to=%s", EXACT(until));
    json_t *segments = tree_at(
        game_get(save, "/vessels/v/trajectory?from=0&to=%s&samples=2", EXACT(until)), "segments");
    double to = number_at(item(segments, json_array_size(segments) - 1), "end");
    for (int i = 0; i < 40; i++) {
        assert_agrees_at(save, found, random_uniform(source, 0, to), to);
    }
    for (size_t i = 0; i < json_array_size(found); i++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            double side = sign * 1e-5;
            assert_agrees_at(save, found, number_at(item(found, i), "start") + side, to);
            assert_agrees_at(save, found, number_at(item(found, i), "end") + side, to);
        }
    }
}

/* Some change sphere or crash. The odd ones are pushed for a while, and so are integrated. */
static void random_paths_agree_with_their_states(void **state) {
    random_source source = random_start(__func__);
    for (int i = 0; i < 6; i++) {
        game *save = game_new(state, THREE_BODIES);
        bool lunar = i % 3 == 0;
        game_launch(save, "v", PROBE,
                    "'orbit': {'body': '%s', 'periapsis_altitude': 1e5, 'apoapsis_altitude': %g,"
                    "'inclination_deg': %g, 'periapsis_argument_deg': %g}",
                    lunar ? "Moon" : "Planet", random_uniform(&source, 1e5, lunar ? 4e5 : 4e6),
                    random_uniform(&source, 0, 15), random_uniform(&source, 0, 360));
        if (i % 2) {
            put_effect(save, "v", "push",
                       "{'type': 'acceleration', 'value': %s, 'start': 500, 'end': 9000}",
                       EXACT(random_vec3(&source, 0.02)));
        }
        game_advance(save, random_uniform(&source, 0, 2e4));
        assert_agrees_with_states(save, &source, 3e4);
    }
}

/* The moon's nights overlap its eclipses by the planet, so pages start while some are under way. */
static void pages_of_any_size_give_the_same_list(void **state) {
    game *save = game_new(state, THREE_BODIES);
    game_launch(save, "v", PROBE, "'orbit': {'body': 'Moon', 'altitude': 2e4}");
    json_t *whole = game_list(save, "/vessels/v/eclipses?to=1e5&limit=1000");
    assert_json(whole, "0", "{'start': 0, 'body': 'Planet'}");
    assert_json(whole, "1", "{'start': 0, 'body': 'Moon'}");
    assert_contains(text_at(whole, "0/start_utc"), "2030-01-01T00:00:00");
    for (int limit = 1; limit <= 3; limit++) {
        json_t *paged = game_list(save, "/vessels/v/eclipses?to=1e5&limit=%d", limit);
        assert_int_equal(json_array_size(paged), json_array_size(whole));
        for (size_t i = 0; i < json_array_size(whole); i++) {
            assert_eclipse(item(paged, i), number_at(item(whole, i), "start"),
                           number_at(item(whole, i), "end"), 1e-6);
        }
    }
}

static void a_page_of_a_long_span_is_cheap_and_outlasts_an_advance(void **state) {
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v", PROBE, LOW_ORBIT);
    json_t *first = game_get(save, "/vessels/v/eclipses?to=1000y&limit=2");
    game_advance(save, 1e4);
    json_t *second =
        game_get(save, "/vessels/v/eclipses?to=1000y&limit=2&cursor=%s", text_at(first, "next"));
    assert_near(number_at(second, "items/0/start"), 2 * LOW_PERIOD - LOW_NIGHT / 2, EDGE);
}

static void bad_queries_are_refused(void **state) {
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v", PROBE, LOW_ORBIT);
    game_refuses_get(save, 404, NULL, "/vessels/w/eclipses");
    game_refuses_get(save, 422, "/to", "/vessels/v/eclipses?from=9&to=8");
    game_refuses_get(save, 422, "/from", "/vessels/v/eclipses?from=-1");
    game_refuses_get(save, 422, "/cursor", "/vessels/v/eclipses?cursor=12");
    game_refuses_get(save, 422, "/cursor", "/vessels/v/eclipses?cursor=7ff8000000000000-0");
    game_refuses_get(save, 422, "/cursor", "/vessels/v/eclipses?cursor=bff0000000000000-0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_circular_orbit_has_its_nights_cut_to_the_span),
        game_test(a_grazing_eclipse_is_found),
        game_test(a_landed_vessel_has_nights),
        game_test(a_panel_gives_nothing_for_just_that_long),
        game_test(there_are_none_without_a_star_or_after_a_wreck),
        game_test(a_docked_vessel_shares_its_carriers),
        game_test(random_paths_agree_with_their_states),
        game_test(pages_of_any_size_give_the_same_list),
        game_test(a_page_of_a_long_span_is_cheap_and_outlasts_an_advance),
        game_test(bad_queries_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
