/* Vessels and bodies that follow SPK kernels, and the hold that a save keeps on those files. */
#include <string.h>

#include "tests/service/skies.h"

#define FOLLOWER "{'id': 'v', 'propagator': 'spice', " SATELLITE "}"

static const double DAY = 86400;

/* A row of CSPICE's, in m and m/s. */
typedef struct reference {
    int target, centre;
    double time;
    state_vector state;
} reference;

/* Reads the row after the line that `*cursor` is in, and returns false if there is none. */
static bool next_reference(const char **cursor, reference *row) {
    double cells[9];
    *cursor = strchr(*cursor, '\n');
    if (!*cursor || !(*cursor)[1]) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        char *end = NULL;
        cells[i] = strtod(*cursor + 1, &end);
        *cursor = end;
    }
    *row = (reference){(int)cells[0],
                       (int)cells[1],
                       cells[2],
                       {vec3_scale(1000, (vec3){cells[3], cells[4], cells[5]}),
                        vec3_scale(1000, (vec3){cells[6], cells[7], cells[8]})}};
    return true;
}

/* Gives the state about the Earth of a vessel with that NAIF id, which it launches if need be. */
static state_vector follower_at(game *save, int spice_id, double time) {
    const char *path = workspace_format(save->space, "/vessels/n%d", spice_id);
    if (game_request(save, "GET", path, NULL).head.status != 200) {
        game_send(save, 201, "POST", "/vessels",
                  "{'id': 'n%d', 'propagator': 'spice', 'spice_id': %d}", spice_id, spice_id);
    }
    return motion_at(game_get(save, "%s/state?body=Earth&time=%s", path, EXACT(time)), "");
}

/* Round-off grows with the distance, and on the way between two ids that is 1 au at least. */
static void check_reference(state_vector got, const reference *row) {
    assert_vec3_near(got.position, row->state.position,
                     1e-14 * (1.5e11 + vec3_length(row->state.position)));
    assert_vec3_near(got.velocity, row->state.velocity, 1e-6);
}

static size_t check_followers(game *save, const char *table) {
    size_t count = 0;
    reference row;
    for (const char *cursor = workspace_read(save->space, table); next_reference(&cursor, &row);
         count++) {
        state_vector centre =
            row.centre == 399 ? (state_vector){0} : follower_at(save, row.centre, row.time);
        check_reference(state_vector_subtract(follower_at(save, row.target, row.time), centre),
                        &row);
    }
    return count;
}

static void spice_vessels_agree_with_cspice(void **state) {
    assert_int_equal(check_followers(sky_new(state, PLANETS, PLANETS_START), SPK("planets.csv")),
                     40);
    assert_true(check_followers(sky_new(state, TYPES, SATELLITE_START), SPK("types.csv")) > 200);
}

static const char *body_with(int spice_id) {
    static const struct {
        int id;
        const char *name;
    } bodies[] = {{10, "Sun"},   {199, "Mercury"}, {299, "Venus"}, {399, "Earth"},
                  {301, "Moon"}, {499, "Mars"},    {5, "Jupiter"}, {6, "Saturn"}};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        if (bodies[i].id == spice_id) {
            return bodies[i].name;
        }
    }
    return NULL;
}

static void bodies_follow_a_kernel(void **state) {
    game *save = sky_new(state, PLANETS, SATELLITE_START);
    size_t count = 0;
    reference row;
    for (const char *cursor = workspace_read(save->space, SPK("planets.csv"));
         next_reference(&cursor, &row);) {
        if (body_with(row.target) && body_with(row.centre)) {
            json_t *got = game_get(save, "/bodies/%s/state?body=%s&time=%s", body_with(row.target),
                                   body_with(row.centre), EXACT(row.time));
            check_reference(motion_at(got, ""), &row);
            count++;
        }
    }
    assert_true(count >= 15);
}

static void bodies_keep_their_conics_without_one(void **state) {
    game *save = sky_new(state, TYPES, SATELLITE_START);
    assert_json(game_get(save, "%s", ""), "kernels", "null");
    json_t *now = game_get(save, "/bodies/Moon/state");
    json_t *later = game_get(save, "/bodies/Moon/state?time=%s",
                             EXACT(SATELLITE_START + 100 * number_at(now, "orbit/period")));
    /* A time near 1e9 s is good to 1e-7 s, in which the Moon moves 0.1 mm. */
    assert_vec3_near(vector_at(later, "position"), vector_at(now, "position"), 1e-3);
    assert_near(number_at(now, "orbit/eccentricity"), 0.0554, 1e-12);
}

static void a_spice_vessel_is_given_about_the_body_that_holds_it(void **state) {
    game *save = sky_new(state, PLANETS | TYPES, SATELLITE_START + 450);
    json_t *got = tree_at(game_send(save, 201, "POST", "/vessels", FOLLOWER), "state");
    assert_json(got, "", "{'body': 'Earth', 'situation': 'orbiting', 'mass': null}");
    vec3 position = {7665223.828430074, 1787727.3041086517, -6910897.015170594};
    assert_vec3_near(vector_at(got, "position"), position, 1e-6);
    /* The kernel is a fit to a conic, and its velocities are differenced over a second. */
    assert_vec3_near(vector_at(got, "acceleration"),
                     vec3_scale(-3.986004418e14 / pow(vec3_length(position), 3), position), 1e-5);
    assert_near(number_at(got, "orbit/eccentricity"), 0.2, 1e-6);
    assert_json(game_events(save, "v", "launched"), "", "[{'body': 'Earth'}]");
    json_t *path = game_get(save, "/vessels/v/trajectory?to=now%%2B10m&samples=2");
    assert_json(
        path, "",
        "{'segments': [{'body': 'Earth'}], 'samples': [{'body': 'Earth'}, {'body': 'Earth'}]}");
    assert_vec3_near(vector_at(path, "samples/0/position"), position, 1e-6);
    assert_json(game_send(save, 200, "PATCH", "/vessels/v", "{'spice_id': 9}"), "state/body",
                "'Sun'");
}

static void spice_takes_no_effects_or_telemetry_and_needs_a_known_id(void **state) {
    game *save = sky_new(state, TYPES, SATELLITE_START);
    game_refuses(save, 422, "/spice_id", "POST", "/vessels", "{'propagator': 'spice'}");
    assert_contains(game_refuses(save, 422, "/spice_id", "POST", "/vessels",
                                 "{'propagator': 'spice', 'spice_id': -777}"),
                    "--kernel");
    game_send(save, 201, "POST", "/vessels", FOLLOWER);
    game_refuses(save, 422, "/spice_id", "PATCH", "/vessels/v", "{'spice_id': -777}");
    game_refuses(save, 422, "/spice_id", "PATCH", "/vessels/v", "{'spice_id': null}");
    game_refuses(save, 409, NULL, "PUT", "/vessels/v/effects/e",
                 "{'type': 'force', 'value': [1, 0, 0]}");
    game_refuses(save, 409, NULL, "PUT", "/vessels/v/state",
                 "{'body': 'Earth', 'position': [1e7, 0, 0]}");
}

/* A custom vessel has no acceleration, so the two part as g t² / 2. */
static void a_spice_vessel_leaves_a_bubble_and_carries_one(void **state) {
    static const char *const roles[][2] = {{"['mate']", "v"}, {"['v']", "mate"}};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        game *save = sky_new(state, TYPES, SATELLITE_START);
        game_send(save, 201, "POST", "/vessels", FOLLOWER);
        game_launch(save, "mate", PROBE,
                    "'propagator': 'custom', 'near': {'vessel': 'v', 'offset': [0, 0, 0]}");
        state_vector unwatched = motion_at(game_state_at(save, "v", SATELLITE_START + 20), "");
        game_observe(save, roles[i][0]);
        game_advance(save, SATELLITE_START + 20);
        assert_json(game_state(save, roles[i][1]), "simulation", "'physical'");
        assert_vec3_near(vector_at(game_state(save, "v"), "position"), unwatched.position, 0);
        game_advance(save, SATELLITE_END + DAY);
        json_t *events = game_events(save, roles[i][1], "simulation_change");
        assert_json(tree_column(save->space, events, "to"), "",
                    "['physical', 'on_rails', 'background']");
        double gravity = 3.986004418e14 / pow(vec3_length(unwatched.position), 2);
        assert_near(number_at(events, "1/time") - SATELLITE_START, sqrt(2 * 3000 / gravity), 0.05);
    }
}

static void a_bubble_follows_the_ends_of_a_span(void **state) {
    game *save = sky_new(state, TYPES, SATELLITE_START - 100);
    game_send(save, 201, "POST", "/vessels", FOLLOWER);
    game_send(save, 201, "POST", "/vessels",
              "{'id': 'eye', 'propagator': 'static', 'state': {'body': 'Earth', 'position': [7e6, "
              "0, 0], 'velocity': [0, 0, 0]}}");
    game_send(save, 200, "PATCH", "",
              "{'observers': ['eye'], 'settings': {'rails_range': {'load': 1e8, 'unload': 2e8}}}");
    game_advance(save, SATELLITE_END + 100);
    json_t *events = game_events(save, "v", "simulation_change");
    assert_json(tree_column(save->space, events, "to"), "", "['on_rails', 'background']");
    assert_near(number_at(events, "0/time"), SATELLITE_START + 0.01, 0.011); /* Within a step. */
    assert_near(number_at(events, "1/time"), SATELLITE_END + 0.01, 0.011);
}

static void outside_its_span_a_spice_vessel_has_no_place(void **state) {
    game *save = sky_new(state, TYPES, SATELLITE_START);
    game_launch(save, "v", PROBE, "'propagator': 'spice', " SATELLITE);
    json_t *last = game_state_at(save, "v", SATELLITE_END);
    assert_contains(
        game_refuses_get(save, 422, "/time", "/vessels/v/state?time=%s", EXACT(SATELLITE_END + 1)),
        "-20");
    assert_int_equal(
        game_request(save, "GET", "/vessels/v/trajectory?to=now%2B2h", NULL).head.status, 422);
    game_advance(save, SATELLITE_END + 1);
    game_refuses_get(save, 422, "/time", "/vessels/v/state");
    assert_json(game_list(save, "/vessels"), "", "[{'state': {'position': null, 'mass': 100}}]");
    assert_true(json_equal(game_state_at(save, "v", SATELLITE_END), last));
    game_refuses(save, 422, "/propagator", "PATCH", "/vessels/v", "{'propagator': 'physics'}");
    game_refuses(save, 422, "/near/vessel", "POST", "/vessels",
                 "{'design': " PROBE ", 'near': {'vessel': 'v', 'offset': [9, 0, 0]}}");
    game *copy = sky_empty(state, TYPES);
    game_import(copy, game_export(save));
    assert_same_text(game_export(copy), game_export(save));
    game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'none'}");
    game_refuses(save, 409, "/propagator", "PATCH", "/vessels/v", "{'propagator': 'physics'}");
}

/* The kernel's Moon is thousands of kilometres from the conic's, so only it gives these radii. */
static void a_vessel_enters_and_leaves_the_moon_of_the_kernel(void **state) {
    static const char *const gravities[] = {"patched", "full"};
    for (size_t i = 0; i < COUNT_OF(gravities); i++) {
        game *save = sky_new(state, PLANETS, SATELLITE_START);
        double sphere = 383183305 * pow(1 / 81.30057, 0.4);
        json_t *start = game_launch(save, "v", PROBE,
                                    "'gravity': '%s', 'state': {'body': 'Moon', 'position': [1e7, "
                                    "0, 9e7], 'velocity': [0, 0, -1500]}",
                                    gravities[i]);
        assert_json(start, "body", "'Earth'");
        game *sliced = sky_empty(state, PLANETS);
        game_import(sliced, game_export(save));
        game_advance(save, SATELLITE_START + 2 * DAY);
        json_t *events = game_events(save, "v", "soi_change");
        assert_json(events, "",
                    "[{'from': 'Earth', 'to': 'Moon'}, {'from': 'Moon', 'to': 'Earth'}]");
        for (size_t k = 0; k < 2; k++) {
            double time = number_at(json_array_get(events, k), "time");
            vec3 early =
                vector_at(game_get(save, "/vessels/v/state?body=Moon&time=%s", EXACT(time - 1e-3)),
                          "position");
            vec3 late =
                vector_at(game_get(save, "/vessels/v/state?body=Moon&time=%s", EXACT(time + 1e-3)),
                          "position");
            assert_near(vec3_length(early), sphere, 10); /* The ratio of masses has seven digits. */
            assert_near(vec3_distance(early, late), 3, 0.5); /* At about 1,500 m/s. */
            game_advance(sliced, time + 100);
            game_restart(sliced);
        }
        game_advance(sliced, SATELLITE_START + 2 * DAY);
        assert_same_text(game_export(sliced), game_export(save));
    }
}

static void time_stays_within_the_span_of_the_bodies(void **state) {
    game *save = sky_new(state, PLANETS, PLANETS_END - DAY);
    game_launch(save, "v", PROBE, "'orbit': {'body': 'Earth', 'altitude': 3e7}");
    assert_contains(game_refuses(save, 422, "/by", "POST", "/advance", "{'by': '25h'}"),
                    "852033600");
    game_refuses(save, 422, "/to", "POST", "/advance", "{'to': '2030-01-01'}");
    game_refuses_get(save, 422, "/time", "/vessels/v/state?time=2030-01-01");
    game_refuses_get(save, 422, "/time", "/bodies/Mars/state?time=0");
    game_refuses_get(save, 422, "/to", "/vessels/v/trajectory?to=2030-01-01");
    game_advance(save, PLANETS_END);
    /* The Sun and the Moon move so high an orbit by a few kilometres. */
    assert_near(number_at(game_state(save, "v"), "surface/altitude"), 3e7, 2e4);
    assert_json(game_get(save, "/vessels/v"), "propagator", "'physics'");
    assert_json(game_send(save, 201, "POST", "/v1/saves", "{'system': 'sol'}"), "kernels", "null");
}

static void check_only_records_are_read(game *save, const char *name) {
    static const char *const routes[] = {"/vessels", "/vessels/v/state", "/vessels/v/trajectory",
                                         "/bodies/Moon/state"};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        assert_contains(game_refuses_get(save, 409, NULL, "%s", routes[i]), name);
    }
    assert_contains(game_refuses(save, 409, NULL, "POST", "/advance", "{'by': 1}"), name);
    game_refuses(save, 409, NULL, "PATCH", "/vessels/v", "{'propagator': 'none'}");
    api_request stale = {"DELETE", "/v1/saves/" GAME_ID "/vessels/v", .if_match = "\"old\""};
    assert_int_equal(game_handle(save, stale).head.status, 409);
    game_refuses(save, 409, NULL, "POST", "/import?replace", "%s", game_export(save));
    assert_json(game_get(save, "%s", ""), "kernels", "[{'name': '%s'}]", name);
    assert_json(game_list(save, "/events"), "", "[{'type': 'launched'}]");
    assert_json(game_list(save, "/v1/saves"), "", "[{'id': '" GAME_ID "'}]");
}

/* The two hold the same states, in different bytes. */
static void a_save_needs_the_very_kernel_that_it_used(void **state) {
    game *save = sky_new(state, TYPES, SATELLITE_START);
    game_send(save, 201, "POST", "/vessels", FOLLOWER);
    const char *archive = game_export(save);
    sky_load(state, save, NO_KERNELS);
    check_only_records_are_read(save, "types.bsp");
    sky_load(state, save, TYPES_BIG_ENDIAN);
    check_only_records_are_read(save, "types.bsp");
    assert_same_text(game_export(save), archive);
    sky_load(state, save, TYPES | TYPES_BIG_ENDIAN);
    game_advance(save, SATELLITE_START + 1);
    game_send(save, 200, "PATCH", "", "{'kernels': []}");
    assert_json(game_get(save, "%s", ""), "kernels", "[{'name': 'types.bsp'}]");
    sky_load(state, save, NO_KERNELS);
    game_delete(save, "%s", "");
}

static void a_kernel_that_joins_later_moves_no_body(void **state) {
    game *save = sky_new(state, NO_KERNELS, SATELLITE_START);
    game_launch(save, "old", PROBE, "'orbit': {'body': 'Earth', 'altitude': 2e8}");
    game_advance(save, SATELLITE_START + DAY);
    static const char *const routes[] = {"/bodies/Moon/state?time=8e8", "/bodies/Earth/state",
                                         "/vessels/old/state?time=800040000",
                                         "/vessels/old/state?time=800400000&body=Moon"};
    json_t *before[COUNT_OF(routes)];
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        before[i] = game_get(save, "%s", routes[i]);
    }
    sky_load(state, save, PLANETS);
    game_send(save, 201, "POST", "/vessels", "{'id': 'v', 'propagator': 'spice', 'spice_id': 9}");
    assert_json(game_get(save, "%s", ""), "kernels",
                "[{'name': 'planets_excerpt.bsp', 'bodies_from': null}]");
    game *copy = sky_empty(state, PLANETS);
    game_import(copy, game_export(save));
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        assert_true(json_equal(game_get(save, "%s", routes[i]), before[i]));
        assert_true(json_equal(game_get(copy, "%s", routes[i]), before[i]));
    }
}

static void a_kernel_that_joins_later_moves_no_vessel(void **state) {
    game *save = sky_new(state, TYPES, SATELLITE_START);
    game_send(save, 201, "POST", "/vessels", FOLLOWER);
    game_advance(save, SATELLITE_START + 100);
    json_t *before = game_state_at(save, "v", SATELLITE_START + 50);
    sky_load(state, save, PLANETS | TYPES);
    game_send(save, 201, "POST", "/vessels", "{'propagator': 'spice', 'spice_id': 9}");
    assert_int_equal(count_at(game_get(save, "%s", ""), "kernels"), 2);
    assert_true(json_equal(game_state_at(save, "v", SATELLITE_START + 50), before));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sky_test(spice_vessels_agree_with_cspice),
        sky_test(bodies_follow_a_kernel),
        sky_test(bodies_keep_their_conics_without_one),
        sky_test(a_spice_vessel_is_given_about_the_body_that_holds_it),
        sky_test(spice_takes_no_effects_or_telemetry_and_needs_a_known_id),
        sky_test(a_spice_vessel_leaves_a_bubble_and_carries_one),
        sky_test(a_bubble_follows_the_ends_of_a_span),
        sky_test(outside_its_span_a_spice_vessel_has_no_place),
        sky_test(a_vessel_enters_and_leaves_the_moon_of_the_kernel),
        sky_test(time_stays_within_the_span_of_the_bodies),
        sky_test(a_save_needs_the_very_kernel_that_it_used),
        sky_test(a_kernel_that_joins_later_moves_no_body),
        sky_test(a_kernel_that_joins_later_moves_no_vessel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
