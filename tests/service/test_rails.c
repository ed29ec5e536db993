/* Packed flight from launch to reply: the reference tables, and meetings with ground and air. */
#include "tests/physics/orbit/table.h"
#include "tests/support/game.h"
#include "tests/support/random.h"

/* Powers of two scale exactly, so they bring a row within the limit on times. */
static void check_two_body_row(game *save, const table *row) {
    enum { GM = 1, START, DURATION = 8, END, POSITION_TOLERANCE = 15, VELOCITY_TOLERANCE };
    double scale = fabs(row->number[DURATION]) <= 1e13 ? 1 : 0x1p-20;
    double duration = scale * row->number[DURATION];
    state_vector start = table_state(row, START);
    state_vector end = table_state(row, END);
    game_import(save, json_text(save->space,
                                "{'save': {'system': {'bodies': [{'name': 'Planet', 'gm': %s,"
                                "'radius': 0}]}}, 'catalog': []}",
                                EXACT(scale * row->number[GM])));
    game_launch(
        save, "v", PROBE, "'state': {'body': 'Planet', 'position': %s, 'velocity': %s, 'time': %s}",
        EXACT(vec3_scale(scale, start.position)), EXACT(start.velocity), EXACT(fmax(0, -duration)));
    state_vector got = motion_at(game_state_at(save, "v", fmax(0, duration)), "");
    assert_vec3_near(got.position, vec3_scale(scale, end.position),
                     scale * row->number[POSITION_TOLERANCE]);
    assert_vec3_near(got.velocity, end.velocity, row->number[VELOCITY_TOLERANCE]);
}

static void two_body_references_hold_end_to_end(void **state) {
    static const char *const paths[] = {TABLE_PATH("twobody.csv"), TABLE_PATH("twobody_bugs.csv"),
                                        TABLE_PATH("twobody_extremes.csv")};
    game *save = game_empty(state);
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        table rows;
        for (table_open(&rows, paths[i]); table_next(&rows); count++) {
            check_two_body_row(save, &rows);
        }
    }
    assert_int_equal(count, 374);
}

enum { FLIGHT, WHAT, BODY, TIME, TIME_TOLERANCE, STATE, POSITION_TOLERANCE = 11 };

static void check_fate(game *save, const table *row) {
    json_t *got = game_state_at(save, row->text[FLIGHT], row->number[TIME]);
    if (strcmp(row->text[WHAT], "impacted") == 0) {
        got = game_state(save, row->text[FLIGHT]);
        assert_json(got, "", "{'situation': 'destroyed', 'body': '%s'}", row->text[BODY]);
    }
    assert_vec3_near(vector_at(got, "position"), table_state(row, STATE).position,
                     row->number[POSITION_TOLERANCE]);
}

static void check_event(const json_t *event, const table *row) {
    bool impact = strcmp(row->text[WHAT], "impact") == 0;
    const char *side = strcmp(row->text[WHAT], "soi_enter") == 0 ? "to" : "from";
    assert_json(event, "", "{'type': '%s', '%s': '%s'}", impact ? "impact" : "soi_change",
                impact ? "body" : side, row->text[BODY]);
    assert_near(number_at(event, "time"), row->number[TIME], row->number[TIME_TOLERANCE]);
}

static void patched_references_hold_end_to_end(void **state) {
    game *save = game_new(state,
                          "{'system': {'bodies': [{'name': 'Kerbin', 'gm': 3.5316e12,"
                          "'radius': 6e5}, {'name': 'Mun', 'parent': 'Kerbin', 'gm':"
                          "65138398000, 'radius': 2e5, 'soi': 2429559.1, 'orbit': {"
                          "'semi_major_axis': 12e6, 'eccentricity': 0,"
                          "'mean_anomaly_deg': %s}}]}}",
                          EXACT(degrees(1.7)));
    table row;
    for (table_open(&row, TABLE_PATH("patched.csv")); table_next(&row);) {
        if (strcmp(row.text[WHAT], "start") == 0) {
            state_vector start = table_state(&row, STATE);
            game_launch(save, row.text[FLIGHT], PROBE,
                        "'state': {'body': '%s', 'position': %s, 'velocity': %s}", row.text[BODY],
                        EXACT(start.position), EXACT(start.velocity));
        }
    }
    game_advance(save, 30 * 86400);
    assert_int_equal(count_at(game_list(save, "/events?type=soi_change"), ""), 32);
    json_t *events = NULL;
    size_t seen = 0;
    for (table_open(&row, TABLE_PATH("patched.csv")); table_next(&row);) {
        bool leaves_root = strcmp(row.text[WHAT], "soi_exit") == 0 && row.text[BODY][0] == 'K';
        if (strcmp(row.text[WHAT], "start") == 0) {
            events = game_list(save, "/events?vessel=%s", row.text[FLIGHT]);
            seen = 1;
        } else if (row.text[STATE][0]) {
            check_fate(save, &row);
        } else if (!leaves_root) {
            check_event(json_array_get(events, seen++), &row);
        }
    }
}

/* Returns the time [s] of a fall from rest at `top` to `bottom`, both radii [m]. */
static double fall_time(double top, double bottom) {
    double x = bottom / top;
    return sqrt(top * top * top / (2 * PLANET_GM)) * (sqrt(x * (1 - x)) + acos(sqrt(x)));
}

static double fall_speed(double top, double bottom) {
    return sqrt(2 * PLANET_GM * (1 / bottom - 1 / top));
}

static void a_fast_impact_leaves_a_wreck_with_its_records(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", LOPSIDED, OVER_PLANET, "[9e5, 0, 0]", "[0, 0, 0]");
    assert_json(game_state(save, "v"), "situation", "'suborbital'");
    assert_json(game_advance(save, 1e4), "events", "2");
    json_t *events = game_list(save, "/events?after=1");
    assert_json(events, "", "[{'type': 'impact', 'body': 'Planet'}, {'type': 'destroyed'}]");
    assert_near(number_at(events, "0/time"), fall_time(9e5, PLANET_RADIUS), 1e-9);
    double ground_speed = 2 * M_PI * PLANET_RADIUS / PLANET_DAY;
    assert_near(number_at(events, "0/speed"), hypot(fall_speed(9e5, PLANET_RADIUS), ground_speed),
                1e-8);
    assert_json(game_state(save, "v"), "", "{'situation': 'destroyed', 'mass': 940}");
    assert_json(game_state_at(save, "v", 100), "situation", "'suborbital'");
    assert_int_equal(count_at(game_list(save, "/vessels/v/parts"), ""), 2);
    game_refuses(save, 409, "/mass_override", "PATCH", "/vessels/v",
                 "{'mass_override': {'mass': 1}}");
    game_refuses(save, 409, "/near/vessel", "POST", "/vessels",
                 "{'design': " PROBE ", 'near': {'vessel': 'v', 'offset': [99, 0, 0]}}");
}

/* Over the poles the ground stands still. A fall of 5 m ends at 9.9 m/s, and one of 5.2 m at 10.1.
 */
static void the_crash_speed_decides_between_landing_and_wreck(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "gentle", PROBE, OVER_PLANET, "[0, 0, 600005]", "[0, 0, 0]");
    game_launch(save, "hard", PROBE, OVER_PLANET, "[0, 0, -600005.2]", "[0, 0, 0]");
    game_advance(save, 60);
    assert_json(game_list(save, "/states"), "",
                "[{'situation': 'landed', 'pinned': true}, {'situation': 'destroyed'}]");
    assert_near(number_at(game_events(save, "gentle", "landed"), "0/speed"),
                fall_speed(600005, PLANET_RADIUS), 1e-6);
    assert_json(game_events(save, "gentle", "destroyed"), "", "[]");
}

static void entering_the_air_is_logged_at_its_top(void **state) {
    game *save = game_new(state, "{'settings': {'rails_drag': false}}");
    game_launch(save, "v", PROBE, "'state': {'body': 'Kerbin', 'position': [0, 0, 8e5]}");
    double entry = fall_time(8e5, 6.7e5);
    game_advance(save, entry + 1);
    json_t *events = game_events(save, "v", "atmosphere_entry");
    assert_json(events, "", "[{'body': 'Kerbin'}]");
    /* The built-in Kerbin's gm may differ from the round figure in its eighth digit. */
    assert_near(number_at(events, "0/time"), entry, 1e-4);
    assert_json(game_state(save, "v"), "situation", "'flying'");
}

/* More vessels than are read from the store at once, launched in no order of arrival. */
static void many_impacts_are_logged_in_order_of_time_then_id(void **state) {
    enum { COUNT = 600, HEIGHTS = 200 };
    game *save = game_new(state, AIRLESS);
    random_source source = random_start(__func__);
    game_send(save, 201, "PUT", "/designs/probe", PROBE);
    buffer batch = {0};
    for (int i = 0; i < COUNT; i++) {
        buffer_append_format(&batch,
                             ",{'id': 'v%03d', 'design': 'probe', 'state': {'body': 'Planet',"
                             "'position': [0, 0, %d]}}",
                             i, 700000 + 100 * random_below(&source, HEIGHTS));
    }
    game_send(save, 201, "POST", "/vessels", "[%s]", batch.bytes + 1);
    buffer_release(&batch);
    game_advance(save, 1000);
    json_t *impacts = game_list(save, "/events?type=impact");
    assert_int_equal(count_at(impacts, ""), COUNT);
    for (size_t i = 1; i < COUNT; i++) {
        json_t *before = json_array_get(impacts, i - 1);
        json_t *after = json_array_get(impacts, i);
        double gap = number_at(after, "time") - number_at(before, "time");
        assert_true(gap > 0 ||
                    (gap == 0 && strcmp(text_at(before, "vessel"), text_at(after, "vessel")) < 0));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(two_body_references_hold_end_to_end),
        game_test(patched_references_hold_end_to_end),
        game_test(a_fast_impact_leaves_a_wreck_with_its_records),
        game_test(the_crash_speed_decides_between_landing_and_wreck),
        game_test(entering_the_air_is_logged_at_its_top),
        game_test(many_impacts_are_logged_in_order_of_time_then_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
