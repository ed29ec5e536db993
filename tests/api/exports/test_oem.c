/* The CCSDS OEM, read back by a reader of its own that holds it to the standard's rules. */
#include <stdlib.h>

#include "tests/api/exports/exported.h"
#include "tests/service/skies.h"

enum { MOST_SEGMENTS = 4, MOST_LINES = 200, LONGEST_LINE = 254 };

typedef struct segment {
    const char *centre, *start, *stop, *first_date, *last_date;
    timed_place points[MOST_LINES]; /* In metres, and seconds into January 2000. */
    vec3 velocities[MOST_LINES];
    size_t count;
} segment;

typedef struct message {
    segment segments[MOST_SEGMENTS];
    size_t count;
} message;

static double seconds_of(const char *date) {
    assert_memory_equal(date, "2000-01-", 8);
    double hours = (strtod(date + 8, NULL) - 1) * 24 + strtod(date + 11, NULL);
    return (hours * 60 + strtod(date + 14, NULL)) * 60 + strtod(date + 17, NULL);
}

static vec3 read_kilometres(char **cursor) {
    double values[3];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = 1000 * strtod(*cursor, cursor);
    }
    return (vec3){values[0], values[1], values[2]};
}

static void read_state(segment *part, char *line) {
    char *cursor = strchr(line, ' ');
    *cursor++ = '\0';
    assert_true(part->count < MOST_LINES);
    assert_true(part->count == 0 || strcmp(part->last_date, line) < 0);
    part->first_date = part->count == 0 ? line : part->first_date;
    part->last_date = line;
    part->points[part->count] = (timed_place){seconds_of(line), read_kilometres(&cursor)};
    part->velocities[part->count++] = read_kilometres(&cursor);
    assert_string_equal(cursor, "");
}

static void take_value(const char *line, const char *start, const char **value) {
    *value = strncmp(line, start, strlen(start)) == 0 ? line + strlen(start) : *value;
}

static message *read_message(game *save, const char *query) {
    message *read = arena_allocate(&save->space->memory, 1, sizeof *read);
    char *text =
        arena_format(&save->space->memory, "%s", exported(save, "format=oem&%s", query).text);
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        read->count += strcmp(line, "META_START") == 0;
        assert_true(read->count <= MOST_SEGMENTS && strlen(line) <= LONGEST_LINE);
        segment *part = &read->segments[read->count > 0 ? read->count - 1 : 0];
        take_value(line, "CENTER_NAME = ", &part->centre);
        take_value(line, "START_TIME = ", &part->start);
        take_value(line, "STOP_TIME = ", &part->stop);
        if (line[0] == '2') {
            read_state(part, line);
        }
    }
    for (size_t i = 0; i < read->count; i++) {
        assert_string_equal(read->segments[i].start, read->segments[i].first_date);
        assert_string_equal(read->segments[i].stop, read->segments[i].last_date);
    }
    return read;
}

static double billennium(void) {
    return 1e9;
}

static void a_whole_message_is_as_the_standard_lays_it_out(void **state) {
    game *save = drifter(state, VOID, HOSTILE_NAME);
    save->calendar = billennium;
    game_restart(save);
    game_reply reply = exported(save, "to=90000.25&samples=2&format=oem");
    assert_same_text(
        reply.text,
        "CCSDS_OEM_VERS = 2.0\n"
        "COMMENT The bodies and axes are the save's own, not those of the solar system.\n"
        "COMMENT The save has no epoch. Its time 0 is written as 2000-01-01T00:00:00.\n"
        "CREATION_DATE = 2001-09-09T01:46:40\nORIGINATOR = VESSELD\n\nMETA_START\n"
        "OBJECT_NAME = =1+1,\"<b>&))> META_START ?? (km)\nOBJECT_ID = v\nCENTER_NAME = VOID\n"
        "REF_FRAME = SYSTEM_INERTIAL\nTIME_SYSTEM = TDB\n"
        "START_TIME = 2000-01-01T00:00:00.000000000\nSTOP_TIME = 2000-01-02T01:00:00.250000000\n"
        "INTERPOLATION = LAGRANGE\nINTERPOLATION_DEGREE = 1\nMETA_STOP\n\n"
        "2000-01-01T00:00:00.000000000  1.000000000000000E+00  2.000000000000000E+00  "
        "3.000000000000000E+00  1.000000000000000E-02  0.000000000000000E+00  "
        "0.000000000000000E+00\n"
        "2000-01-02T01:00:00.250000000  9.010025000000001E+02  2.000000000000000E+00  "
        "3.000000000000000E+00  1.000000000000000E-02  0.000000000000000E+00  "
        "0.000000000000000E+00\n");
    assert_string_equal(reply.head.content_type, "text/plain; charset=us-ascii");
}

static void a_name_is_never_blank_or_past_the_end_of_a_line(void **state) {
    assert_contains(exported(drifter(state, VOID, "\\n \\t"), "format=oem").text,
                    "\nOBJECT_NAME = ?\n");
    const char *name = workspace_format(games_workspace(state), "%0250d", 7);
    assert_int_equal(read_message(drifter(state, VOID, name), "to=1")->count, 1);
}

/* At the start of 2017 TAI led UTC by 37 s, TT leads TAI by 32.184 s, and TDB was 0.05 ms behind.
 */
static void sol_is_in_tdb_and_j2000_axes(void **state) {
    game *save = game_new(state, "{'system': 'sol', 'time': '2017-01-01T00:00:00Z'}");
    game_launch(save, "v", PROBE, "'orbit': {'body': 'Earth', 'altitude': 5e5}");
    const char *text = exported(save, "format=oem").text;
    assert_contains(text, "CENTER_NAME = EARTH\nREF_FRAME = EME2000\nTIME_SYSTEM = TDB\n"
                          "START_TIME = 2017-01-01T00:01:09.1839");
    assert_null(strstr(text, "COMMENT"));
    assert_contains(exported(save, "format=oem&frame=fixed").text, "REF_FRAME = BODY_FIXED\n");
}

static void an_impulse_ends_one_segment_and_starts_the_next(void **state) {
    const message *read = read_message(burner(state, true), "to=2000&step=50");
    const segment *before = &read->segments[0], *after = &read->segments[1];
    assert_int_equal(read->count, 2);
    assert_string_equal(before->stop, "2000-01-01T00:16:40.500000000");
    assert_string_equal(after->start, before->stop);
    assert_near(before->points[before->count - 2].time, 950, 0); /* 1,000 is too near the end. */
    assert_near(after->points[1].time, 1050, 0);
    double speed = sqrt(PLANET_GM / 7e5), angle = speed / 7e5 * 1000.5;
    vec3 ahead = {-sin(angle), cos(angle), 0};
    assert_vec3_near(before->velocities[before->count - 1], vec3_scale(speed, ahead), 1e-6);
    assert_vec3_near(after->velocities[0], vec3_scale(speed + 300, ahead), 1e-6);
    assert_vec3_near(after->points[0].position, before->points[before->count - 1].position, 1e-6);
}

static void a_burn_between_two_samples_can_still_be_interpolated(void **state) {
    game *save = burner(state, false);
    const message *read = read_message(save, "to=2000&step=50");
    assert_int_equal(read->count, 3);
    for (const segment *part = read->segments; part < read->segments + read->count; part++) {
        for (size_t i = 0; i + 1 < part->count; i++) {
            double time = (part->points[i].time + part->points[i + 1].time) / 2;
            assert_vec3_near(interpolate(part->points, part->count, time),
                             vector_at(game_state_at(save, "v", time), "position"), 1);
        }
    }
}

static void each_sphere_has_its_own_centre_unless_one_is_named(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, FLYBY);
    const message *read = read_message(save, "to=40000");
    const segment *visit = &read->segments[1];
    assert_int_equal(read->count, 3);
    assert_string_equal(read->segments[0].centre, "PLANET");
    assert_string_equal(visit->centre, "MOON");
    assert_near(vec3_length(visit->points[0].position), MOON_SPHERE, 0.01);
    assert_near(vec3_length(visit->points[visit->count - 1].position), MOON_SPHERE, 0.01);

    read = read_message(save, "to=40000&body=Planet");
    assert_string_equal(read->segments[1].centre, "PLANET");
    assert_vec3_near(read->segments[1].points[0].position,
                     read->segments[0].points[read->segments[0].count - 1].position, 1e-3);
}

/* The satellite is between 7,000 km and 10,500 km out, and falls into this small sphere. */
static void a_kernels_path_is_cut_where_it_changes_sphere(void **state) {
    game *save = sky_empty(state, TYPES);
    game_send(save, 201, "POST", "/v1/saves",
              "{'id': '" GAME_ID "', 'epoch': 'J2000', 'time': 8e8, 'system': {'bodies': ["
              "{'name': 'Star', 'gm': 1e20, 'radius': 1}, {'name': 'Home', 'gm': 4e14, 'radius': 1,"
              "'parent': 'Star', 'soi': 8e6, 'spice_id': 399,"
              "'orbit': {'semi_major_axis': 1e11, 'eccentricity': 0}}]}}");
    game_send(save, 201, "POST", "/vessels", "{'id': 'v', 'propagator': 'spice', " SATELLITE "}");
    const char *text = exported(save, "format=oem&to=%.0f", SATELLITE_END).text;
    assert_contains(text, "CENTER_NAME = STAR");
    const char *inside = strstr(strstr(text, "CENTER_NAME = STAR"), "CENTER_NAME = HOME");
    assert_non_null(inside);
    char *entry = strchr(strstr(inside, "META_STOP"), ' ');
    assert_near(vec3_length(read_kilometres(&entry)), 8e6, 0.01);
}

static void it_covers_only_the_time_that_the_vessel_has_a_place(void **state) {
    const message *read = read_message(absentee(state), "from=0&to=300");
    assert_int_equal(read->count, 2);
    assert_near(seconds_of(read->segments[0].stop), 100, 0);
    assert_near(seconds_of(read->segments[1].start), 200, 0);

    game *save = faller(state);
    const segment *fall = read_message(save, "to=1000&samples=3")->segments;
    assert_int_equal(fall->count, 11);
    assert_near(fall->points[10].position.x, PLANET_RADIUS, 1);
    assert_contains(
        game_refuses_get(save, 409, NULL, "/vessels/v/trajectory?from=300&to=400&format=oem"),
        "destroyed");
}

static void an_instant_is_one_line(void **state) {
    game *save = drifter(state, VOID, "v");
    assert_int_equal(read_message(save, "from=5&to=5")->segments[0].count, 1);
    assert_null(strstr(exported(save, "from=5&to=5&format=oem").text, "INTERPOLATION"));
}

/* 8,000 Gregorian years are 20 cycles of 146,097 days. */
static void the_year_10000_is_refused(void **state) {
    game *save = drifter(state, VOID, "v");
    assert_contains(exported(save, "to=252455615999.5&format=oem").text,
                    "STOP_TIME = 9999-12-31T23:59:59.500000000\n");
    assert_contains(
        game_refuses_get(save, 422, "/to", "/vessels/v/trajectory?to=252455616000&format=oem"),
        "9999");
    game_refuses_get(save, 422, "/from", "/vessels/v/trajectory?from=1e12&format=oem");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_whole_message_is_as_the_standard_lays_it_out),
        game_test(a_name_is_never_blank_or_past_the_end_of_a_line),
        game_test(sol_is_in_tdb_and_j2000_axes),
        game_test(an_impulse_ends_one_segment_and_starts_the_next),
        game_test(a_burn_between_two_samples_can_still_be_interpolated),
        game_test(each_sphere_has_its_own_centre_unless_one_is_named),
        sky_test(a_kernels_path_is_cut_where_it_changes_sphere),
        game_test(it_covers_only_the_time_that_the_vessel_has_a_place),
        game_test(an_instant_is_one_line),
        game_test(the_year_10000_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
