/* CZML: its packets, dates and intervals. */
#include "tests/api/exports/exported.h"
#include "tests/service/skies.h"

enum { MOST_POINTS = 200 };

static size_t read_points(const json_t *interval, timed_place points[MOST_POINTS]) {
    const json_t *numbers = tree_at(interval, "cartesian");
    size_t count = json_array_size(numbers) / 4;
    assert_true(count <= MOST_POINTS);
    for (size_t i = 0; i < count; i++) {
        double row[4];
        for (size_t j = 0; j < 4; j++) {
            row[j] = json_number_value(json_array_get(numbers, 4 * i + j));
        }
        points[i] = (timed_place){row[0], {row[1], row[2], row[3]}};
    }
    return count;
}

static void the_document_comes_first_and_times_count_from_the_start(void **state) {
    game_reply reply =
        exported(drifter(state, VOID, "Tug"), "from=60&to=660&samples=3&format=czml");
    assert_json(reply.json, "",
                "[{'id': 'document', 'version': '1.0', 'clock': {'multiplier': 10,"
                "  'interval': '2000-01-01T00:01:00Z/2000-01-01T00:11:00Z',"
                "  'currentTime': '2000-01-01T00:01:00Z'}},"
                " {'id': 'v', 'name': 'Tug', 'label': {'text': 'Tug'}, 'path': {'width': 2},"
                "  'availability': '2000-01-01T00:01:00Z/2000-01-01T00:11:00Z',"
                "  'position': {'epoch': '2000-01-01T00:01:00Z', 'referenceFrame': 'INERTIAL',"
                "   'interpolationAlgorithm': 'LAGRANGE', 'interpolationDegree': 5, 'cartesian':"
                "   [0, 1600, 2000, 3000, 300, 4600, 2000, 3000, 600, 7600, 2000, 3000]}}]");
    assert_string_equal(reply.head.content_type, "application/json");
}

static void dates_count_leap_seconds_as_cesium_does(void **state) {
    game *save = drifter(state, "{'system': 'void', 'epoch': '2016-12-31T23:59:00Z'}", "v");
    assert_json(exported(save, "to=90d&format=czml").json, "1/availability",
                "'2016-12-31T23:59:00Z/2017-03-31T23:58:59Z'");
}

static void a_name_is_text_and_an_id_is_never_the_documents(void **state) {
    game *save = drifter(state, VOID, HOSTILE_NAME);
    const json_t *packets = exported(save, "format=czml").json;
    assert_json(packets, "1/label/text", "'%s'", HOSTILE_NAME);
    assert_contains(text_at(packets, "1/description"),
                    "<p>=1+1,&quot;&lt;b&gt;&amp;]]&gt;\\u000aMETA_START");
    game_launch(save, "document", PROBE, BECALMED);
    assert_json(game_get(save, "/vessels/document/trajectory?format=czml"), "",
                "[{'id': 'document'}, {'id': 'vessel/document'}]");
}

static void no_polynomial_spans_an_impulse(void **state) {
    game *save = burner(state, true);
    const json_t *intervals =
        tree_at(exported(save, "to=2000&step=25&format=czml").json, "1/position");
    assert_json(intervals, "",
                "[{'interval': '2000-01-01T00:00:00Z/2000-01-01T00:16:40.5Z'},"
                " {'interval': '2000-01-01T00:16:40.5Z/2000-01-01T00:33:20Z'}]");
    for (size_t side = 0; side < 2; side++) {
        timed_place points[MOST_POINTS] = {0};
        size_t count = read_points(json_array_get(intervals, side), points);
        double time = side == 0 ? 990 : 1010;
        assert_vec3_near(interpolate(points, count, time),
                         vector_at(game_state_at(save, "v", time), "position"), 1);
    }
}

static void a_flyby_has_one_centre_and_shows_its_bodies(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, FLYBY);
    const json_t *packets = exported(save, "to=40000&format=czml").json;
    assert_json(packets, "2", "{'id': 'body/Planet', 'position': {'cartesian': [0, 0, 0]}}");
    assert_json(packets, "3/ellipsoid/radii/cartesian", "[2e5, 2e5, 2e5]");
    timed_place vessel[MOST_POINTS] = {0}, moon[MOST_POINTS] = {0};
    read_points(tree_at(packets, "1/position/1"), vessel);
    read_points(tree_at(packets, "3/position/1"), moon);
    double angle = sqrt(PLANET_GM / pow(MOON_DISTANCE, 3)) * moon->time;
    assert_vec3_near(moon->position, vec3_scale(MOON_DISTANCE, (vec3){cos(angle), sin(angle), 0}),
                     1e-3);
    assert_near(vec3_distance(vessel->position, moon->position), MOON_SPHERE, 0.01);
}

static void a_landed_vessel_stands_still_in_fixed_axes(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE,
                "'surface': {'body': 'Planet', 'latitude_deg': 0, 'longitude_deg': 90}");
    const json_t *position = tree_at(exported(save, "frame=fixed&format=czml").json, "1/position");
    timed_place points[MOST_POINTS] = {0};
    size_t count = read_points(position, points);
    assert_json(position, "referenceFrame", "'FIXED'");
    assert_int_equal(count, 100);
    for (size_t i = 0; i < count; i++) {
        assert_vec3_near(points[i].position, (vec3){0, PLANET_RADIUS, 0}, 1);
    }
}

static void it_is_available_only_where_it_has_a_place_and_a_date(void **state) {
    game *save = absentee(state);
    assert_json(exported(save, "from=0&to=300&format=czml").json, "1/availability",
                "['2000-01-01T00:00:00Z/2000-01-01T00:01:40Z',"
                " '2000-01-01T00:03:20Z/2000-01-01T00:05:00Z']");
    assert_json(exported(save, "from=10&to=10&format=czml").json, "1/position/cartesian",
                "[0, 1100, 2000, 3000]");
    game_refuses_get(save, 409, NULL, "/vessels/v/trajectory?from=120&to=180&format=czml");
    game_refuses_get(save, 422, "/to", "/vessels/v/trajectory?to=1e12&format=czml");
}

static void a_vessel_on_a_kernel_circles_the_earth_that_cesium_has(void **state) {
    game *save = sky_new(state, TYPES, SATELLITE_START);
    game_send(save, 201, "POST", "/vessels", "{'id': 'v', 'propagator': 'spice', " SATELLITE "}");
    const json_t *packets = exported(save, "to=%.0f&format=czml", SATELLITE_END).json;
    timed_place points[MOST_POINTS] = {0};
    size_t count = read_points(tree_at(packets, "1/position"), points);
    assert_int_equal(json_array_size(packets), 2);
    assert_vec3_near(interpolate(points, count, 1000),
                     vector_at(game_state_at(save, "v", SATELLITE_START + 1000), "position"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(the_document_comes_first_and_times_count_from_the_start),
        game_test(dates_count_leap_seconds_as_cesium_does),
        game_test(a_name_is_text_and_an_id_is_never_the_documents),
        game_test(no_polynomial_spans_an_impulse),
        game_test(a_flyby_has_one_centre_and_shows_its_bodies),
        game_test(a_landed_vessel_stands_still_in_fixed_axes),
        game_test(it_is_available_only_where_it_has_a_place_and_a_date),
        sky_test(a_vessel_on_a_kernel_circles_the_earth_that_cesium_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
