/* The four ways to place a launch, at any time, and the launches that are refused. */
#include "tests/support/game.h"
#include "tests/support/random.h"

/* [m] and [m/s]. Some thousands of roundings, at 1e7 m and 1e3 m/s. */
static const double NEAR = 1e-5, NEAR_SPEED = 1e-8;

static void check_motion(const json_t *state, state_vector want) {
    assert_vec3_near(vector_at(state, "position"), want.position, NEAR);
    assert_vec3_near(vector_at(state, "velocity"), want.velocity, NEAR_SPEED);
}

static void orbits_are_given_three_ways(void **state) {
    game *save = game_new(state, AIRLESS);
    json_t *got = game_launch(save, "round", PROBE, "'orbit': {'body': 'pLANET', 'altitude': 1e5}");
    check_motion(got, (state_vector){{7e5, 0, 0}, {0, sqrt(PLANET_GM / 7e5), 0}});
    assert_json(got, "", "{'body': 'Planet', 'situation': 'orbiting', 'simulation': 'background'}");

    got = game_launch(save, "oval", PROBE,
                      "'orbit': {'body': 'Planet', 'periapsis_altitude': 4e5, 'apoapsis_altitude':"
                      "24e5, 'mean_anomaly_deg': 180, 'inclination_deg': 90}");
    check_motion(got, (state_vector){{-3e6, 0, 0}, {0, 0, -sqrt(PLANET_GM * (2 / 3e6 - 1 / 2e6))}});
    assert_near(number_at(got, "orbit/period"), 2 * M_PI * sqrt(8e18 / PLANET_GM), 1e-8);

    got = game_launch(save, "open", PROBE,
                      "'orbit': {'body': 'Planet', 'semi_major_axis': -1e6, 'eccentricity': 2,"
                      "'ascending_node_deg': 60, 'periapsis_argument_deg': 30}");
    check_motion(got, (state_vector){{0, 1e6, 0}, {-sqrt(PLANET_GM * 3 / 1e6), 0, 0}});
    assert_json(got, "", "{'situation': 'escaping', 'orbit': {'period': null}}");
}

static void elements_read_back_as_they_were_given(void **state) {
    static const char *const angles[] = {"inclination_deg", "ascending_node_deg",
                                         "periapsis_argument_deg", "mean_anomaly_deg"};
    game *save = game_new(state, AIRLESS);
    random_source source = random_start(__func__);
    const char *members = "";
    double given[COUNT_OF(angles)];
    for (size_t i = 0; i < COUNT_OF(angles); i++) {
        given[i] = random_uniform(&source, 5, 175);
        members = json_text(save->space, "%s, '%s': %s", members, angles[i], EXACT(given[i]));
    }
    json_t *got = game_launch(save, "v", PROBE,
                              "'orbit': {'body': 'Planet', 'semi_major_axis': 3e6,"
                              "'eccentricity': 0.4%s}",
                              members);
    for (size_t i = 0; i < COUNT_OF(angles); i++) {
        assert_near(number_at(tree_at(got, "orbit"), angles[i]), given[i], 1e-10);
    }
    assert_near(number_at(got, "orbit/periapsis_altitude"), 12e5, NEAR);
    assert_near(number_at(got, "orbit/apoapsis_altitude"), 36e5, NEAR);
}

static void a_reported_orbit_can_be_launched_again(void **state) {
    game *save = game_new(state, AIRLESS);
    json_t *first = game_launch(save, "first", PROBE, FLYBY);
    json_t *orbit = tree_at(first, "orbit");
    json_t *second =
        game_launch(save, "second", PROBE, "'orbit': %s", tree_text(save->space, orbit));
    check_motion(second, motion_at(first, ""));
    tree_set(save->space, orbit, "periapsis_altitude", "2e5");
    game_refuses(save, 422, "/orbit/periapsis_altitude", "POST", "/vessels",
                 "{'design': " PROBE ", 'orbit': %s}", tree_text(save->space, orbit));
}

static void near_is_relative_to_where_the_other_is_now(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "lead", PROBE, "'orbit': {'body': 'Moon', 'altitude': 5e4}");
    game_advance(save, 1234.5);
    json_t *got = game_launch(save, "wing", PROBE,
                              "'near': {'vessel': 'lead', 'offset': [1, 20, 300],"
                              "'velocity': [4, 0, -2]}");
    assert_json(got, "body", "'Moon'");
    check_motion(got, state_vector_add(motion_at(game_state(save, "lead"), ""),
                                       (state_vector){{1, 20, 300}, {4, 0, -2}}));
}

/* Whatever moment of a flight it is placed by, a twin must be where the original is. */
static void a_placement_is_carried_across_spheres_both_ways(void **state) {
    game *original = game_new(state, AIRLESS);
    game_launch(original, "v", PROBE, FLYBY);
    game_advance(original, 1e5);
    json_t *changes = game_events(original, "v", "soi_change");
    double inside = (number_at(changes, "0/time") + number_at(changes, "1/time")) / 2;
    const double times[] = {0, inside, 1e5};
    for (size_t now = 0; now < COUNT_OF(times); now++) {
        game *save =
            game_new(state, "{'system': " PLANET_AND_MOON ", 'time': %s}", EXACT(times[now]));
        json_t *want = game_state_at(original, "v", times[now]);
        for (size_t then = 0; then < COUNT_OF(times); then++) {
            json_t *given = game_state_at(original, "v", times[then]);
            json_t *got =
                game_launch(save, workspace_format(save->space, "twin%zu", then), PROBE,
                            "'state': {'body': '%s', 'position': %s, 'velocity': %s, 'time': %s}",
                            text_at(given, "body"), EXACT(vector_at(given, "position")),
                            EXACT(vector_at(given, "velocity")), EXACT(times[then]));
            assert_json(got, "body", now == 1 ? "'Moon'" : "'Planet'");
            /* The flyby magnifies round-off. */
            assert_vec3_near(vector_at(got, "position"), vector_at(want, "position"), 100 * NEAR);
        }
        assert_json(game_list(save, "/events?type=soi_change"), "", "[]");
    }
}

static void a_state_inside_a_moons_sphere_belongs_to_the_moon(void **state) {
    game *save = game_new(state, AIRLESS);
    json_t *got = game_launch(save, "v", PROBE, OVER_PLANET, "[11e6, 0, 0]", "[0, 0, 300]");
    assert_json(got, "body", "'Moon'");
    check_motion(got, (state_vector){{-1e6, 0, 0}, {0, -sqrt(PLANET_GM / MOON_DISTANCE), 300}});
}

static void a_vessel_stands_upright_and_turns_with_the_ground(void **state) {
    static const double sites[][2] = {{0, 0}, {35, -120}, {-60, 400}, {90, 0}, {-90, 77}};
    game *save = game_new(state, "{'system': " PLANET_AND_MOON ", 'time': 500}");
    for (size_t i = 0; i < COUNT_OF(sites); i++) {
        const char *id = workspace_format(save->space, "v%zu", i);
        game_launch(save, id, BRICK,
                    "'surface': {'body': 'Planet', 'latitude_deg': %g, 'longitude_deg': %g,"
                    "'altitude': 70}",
                    sites[i][0], sites[i][1]);
        json_t *got = game_state_at(save, id, 9000);
        double latitude = radians(sites[i][0]);
        double angle = radians(sites[i][1]) + 2 * M_PI * 9000 / PLANET_DAY;
        vec3 up = {cos(latitude) * cos(angle), cos(latitude) * sin(angle), sin(latitude)};
        vec3 spin = {0, 0, 2 * M_PI / PLANET_DAY};
        vec3 place = vec3_scale(PLANET_RADIUS + 70 + 1.5, up);
        check_motion(got, (state_vector){place, vec3_cross(spin, place)});
        assert_vec3_near(quat_rotate(rotation_at(got, "rotation"), (vec3){0, 0, 1}), up, 1e-12);
        assert_vec3_near(vector_at(got, "angular_velocity"), spin, 1e-15);
        assert_near(number_at(got, "surface/latitude_deg"), sites[i][0], 1e-10);
        assert_near(number_at(got, "surface/speed"), 0, NEAR_SPEED);
        assert_json(got, "", "{'situation': 'landed', 'pinned': true, 'orbit': null}");
    }
}

#define AT_THE_POLE "{'design': " PROBE ", 'surface': {'body': '%s', 'latitude_deg': %s}}"

static void a_site_holds_one_vessel(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "first", PROBE,
                "'surface': {'body': 'Planet', 'latitude_deg': 90, 'longitude_deg': 123}");
    json_t *problem = game_send(save, 409, "POST", "/vessels", AT_THE_POLE, "Planet", "90");
    assert_json(problem, "code", "'occupied'");
    assert_contains(text_at(problem, "detail"), "first");
    game_send(save, 201, "POST", "/vessels", AT_THE_POLE, "Planet", "89.999");
    game_refuses(save, 409, "/1/surface", "POST", "/vessels", "[" AT_THE_POLE "," AT_THE_POLE "]",
                 "Moon", "90", "Moon", "90");
    game_delete(save, "/vessels/first");
    game_send(save, 201, "POST", "/vessels", AT_THE_POLE, "Planet", "90");
}

static const struct {
    const char *members, *pointer, *word;
} MISTAKES[] = {
    {"'name': 'nowhere'", NULL, "exactly one"},
    {"'surface': {'body': 'Moon'}, 'orbit': {'body': 'Moon', 'altitude': 1}", NULL, "exactly one"},
    {"'orbit': {'body': 'Mooon', 'altitude': 1e5}", "/orbit/body", "\"Moon\""},
    {"'orbit': {'body': 'Moon', 'altitude': 3e6}", "/orbit", "sphere of influence"},
    {"'orbit': {'body': 'Moon', 'altitude': 1e5, 'time': 'soon'}", "/orbit/time", "soon"},
    {"'state': {'body': 'Planet', 'position': [5e5, 0, 0]}", "/state", "under the surface"},
    {"'state': {'body': 'Planet', 'position': [12e6, 0, 9]}", "/state", "surface of Moon"},
    {"'state': {'body': 'Planet', 'position': [7e5, 0, 0], 'time': -1e4}", "/state/time", "meets"},
    {"'state': {'body': 'Planet', 'position': [7e5, 0, 0], 'time': 1e4}", "/state/time", "meets"},
    {"'surface': {'body': 'Moon', 'latitude_deg': 91}", "/surface/latitude_deg", "90"},
    {"'surface': {'body': 'Moon'}, 'angular_velocity': [1, 0, 0]", "/angular_velocity", "ground"},
    {"'near': {'vessel': 'ghost', 'offset': [9, 0, 0]}", "/near/vessel", "ghost"},
};

static void impossible_launches_are_named(void **state) {
    game *save = game_new(state, AIRLESS);
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        assert_contains(game_refuses(save, 422, MISTAKES[i].pointer, "POST", "/vessels",
                                     "{'design': " PROBE ", %s}", MISTAKES[i].members),
                        MISTAKES[i].word);
    }
    game_refuses(save, 422, "/design", "POST", "/vessels", "{'design': 'no', " CIRCLING "}", "1e5");
    game *empty = game_new(state, VOID);
    game_refuses(empty, 422, "/surface/body", "POST", "/vessels", AT_THE_POLE, "Void", "0");
}

static void a_batch_is_all_or_nothing(void **state) {
    game *save = game_new(state, AIRLESS);
    const char *batch =
        "[{'id': 'a', 'design': " PROBE ", " CIRCLING "}, {'id': '%s', 'design': " PROBE
        ", 'near': {'vessel': 'a', 'offset': [0, 0, 50]}}]";
    game_refuses(save, 409, "/1/id", "POST", "/vessels", batch, "1e5", "a");
    assert_json(game_send(save, 201, "POST", "/vessels", batch, "1e5", "b"), "items",
                "[{'id': 'a'}, {'id': 'b'}]");
    assert_json(game_list(save, "/events"), "",
                "[{'seq': 1, 'type': 'launched', 'vessel': 'a'}, {'seq': 2, 'vessel': 'b'}]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(orbits_are_given_three_ways),
        game_test(elements_read_back_as_they_were_given),
        game_test(a_reported_orbit_can_be_launched_again),
        game_test(near_is_relative_to_where_the_other_is_now),
        game_test(a_placement_is_carried_across_spheres_both_ways),
        game_test(a_state_inside_a_moons_sphere_belongs_to_the_moon),
        game_test(a_vessel_stands_upright_and_turns_with_the_ground),
        game_test(a_site_holds_one_vessel),
        game_test(impossible_launches_are_named),
        game_test(a_batch_is_all_or_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
