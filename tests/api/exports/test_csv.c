/* The samples as CSV, with their extra fields, and names that a spreadsheet must not run. */
#include "tests/api/exports/exported.h"

static void extra_fields_are_trailing_columns(void **state) {
    game *save = game_new(state, "{'system': 'void', 'epoch': '2030-01-01'}");
    fly(save, PACKED, cube_with(save, ""), BECALMED);
    game_reply reply = exported(
        save, "to=60&samples=2&format=csv&fields=resources.fuel,mass,surface,utc,resources.charge");
    assert_same_text(reply.text, "time,body,x,y,z,vx,vy,vz,utc,latitude_deg,longitude_deg,altitude,"
                                 "surface_speed,mass,resources.fuel,resources.charge\r\n"
                                 "0,Void,0,0,0,0,0,0,2030-01-01T00:00:00Z,,,,,1000,400,\r\n"
                                 "60,Void,0,0,0,0,0,0,2030-01-01T00:01:00Z,,,,,1000,400,\r\n");
    assert_string_equal(reply.head.content_type, "text/csv; charset=utf-8");
}

static void the_ground_track_is_in_its_columns(void **state) {
    game *save = game_new(state, "{'system': {'bodies': [{'name': 'A', 'gm': 0, 'radius': 10}]}}");
    game_launch(save, "v", PROBE,
                "'state': {'body': 'A', 'position': [0, 50, 0], 'velocity': [0, 0, 7]}");
    assert_contains(exported(save, "to=1&samples=2&format=csv&fields=surface,sunlight").text,
                    "surface_speed,sunlight\r\n0,A,0,50,0,0,0,7,0,90,40,7,0\r\n");
}

static void no_body_is_a_formula(void **state) {
    static const char *const CASES[][2] = {
        {"=1+1", "\"'=1+1\""},       {"+1", "\"'+1\""},       {"-1", "\"'-1\""},
        {"@A1", "\"'@A1\""},         {" =1", "\"' =1\""},     {"\\t1", "\"'\t1\""},
        {"\\uff1d1", "\"'＝1\""},    {"a;=1", "\"a;'=1\""},   {"a\\n=1", "\"a\n'=1\""},
        {"a\\',=1", "\"a\"\",=1\""}, {"Io-2 = b", "Io-2 = b"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        game *save =
            game_new(state, "{'system': {'bodies': [{'name': '%s', 'gm': 0}]}}", CASES[i][0]);
        game_launch(save, "v", PROBE,
                    "'state': {'body': '%s', 'position': [1, 0, 0], 'velocity': [0, 0, 0]}",
                    CASES[i][0]);
        assert_contains(exported(save, "to=1&samples=2&format=csv").text,
                        workspace_format(save->space, "\r\n0,%s,1,0,0,0,0,0\r\n", CASES[i][1]));
    }
}

static void no_resource_is_a_formula(void **state) {
    game *save = game_empty(state);
    assert_int_equal(game_request(save, "POST", "/v1/saves",
                                  "{\"resources\": {\"=a,b\": {\"mass_per_unit\": 1}}}")
                         .head.status,
                     422);
    save = adrift_with(state, PACKED, "");
    game_refuses_get(save, 422, "/fields",
                     "/vessels/v/trajectory?format=csv&fields=resources.%%3Da");
    assert_contains(exported(save, "to=1&samples=2&format=csv&fields=resources").text,
                    ",vz,resources.fuel\r\n0,Void,0,0,0,0,0,0,400\r\n");
}

static void a_wreck_has_a_header_and_no_rows(void **state) {
    assert_same_text(exported(faller(state), "from=300&to=400&format=csv").text,
                     "time,body,x,y,z,vx,vy,vz\r\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(extra_fields_are_trailing_columns),
        game_test(the_ground_track_is_in_its_columns),
        game_test(no_body_is_a_formula),
        game_test(no_resource_is_a_formula),
        game_test(a_wreck_has_a_header_and_no_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
