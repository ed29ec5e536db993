/* Faults that players report in orbits, under time warp and as vessels pack and unpack. */
#include "tests/service/supplies.h"

#define SLEEPLESS "{'settings': {'sleep': false}, 'system': " PLANET_AND_MOON "}"

/* [m] A few units in the last place of a position, over some operations. */
static const double PLACE_ERROR = 1e-6;

static double mean_motion(double semi_major_axis) {
    return sqrt(PLANET_GM / pow(semi_major_axis, 3));
}

/* Returns the state on a circle about the Planet's z, at a rate [rad/s] of either sign. */
static state_vector on_circle(double radius, double angle, double rate) {
    return (state_vector){{radius * cos(angle), radius * sin(angle), 0},
                          {-radius * rate * sin(angle), radius * rate * cos(angle), 0}};
}

/* It starts at apoapsis, and after whole periods a sampled path would be there again. */
static void warp_through_a_planet(void **state) {
    double axis = 1e6, eccentricity = 0.5, rate = mean_motion(axis);
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE,
                "'orbit': {'body': 'Planet', 'semi_major_axis': 1e6, 'eccentricity': 0.5,"
                "'mean_anomaly_deg': 180}");
    game_advance(save, 3 * 2 * PI / rate);
    double anomaly = acos((1 - PLANET_RADIUS / axis) / eccentricity);
    assert_json(story_of(save, "v"), "", "['impact', 'destroyed']");
    /* It is refined to round-off, in a time of 1,500 s. */
    assert_near(number_at(game_events(save, "v", "impact"), "0/time"),
                (PI - anomaly + eccentricity * sin(anomaly)) / rate, 1e-9);
}

static void encounter_lost(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "ahead", PROBE,
                "'orbit': {'body': 'Planet', 'periapsis_altitude': 1e5, 'apoapsis_altitude': 13e6,"
                "'periapsis_argument_deg': 250, 'mean_anomaly_deg': 2}");
    game_launch(save, "behind", PROBE,
                "'orbit': {'body': 'Planet', 'periapsis_altitude': 1e5, 'apoapsis_altitude': 13e6,"
                "'periapsis_argument_deg': 250, 'mean_anomaly_deg': -358}");
    game_advance(save, 86400);
    json_t *ahead = game_events(save, "ahead", "soi_change");
    json_t *behind = game_events(save, "behind", "soi_change");
    assert_json(ahead, "", "[{'to': 'Moon'}, {'to': 'Planet'}]");
    assert_json(behind, "", "[{'to': 'Moon'}, {'to': 'Planet'}]");
    /* The two anomalies differ by round-off, which is 1e-11 s of this orbit. */
    double entry = number_at(ahead, "0/time");
    assert_near(number_at(behind, "0/time"), entry, 1e-7);
    assert_near(number_at(behind, "1/time"), number_at(ahead, "1/time"), 1e-7);
    json_t *there = game_get(save, "/vessels/behind/state?body=Planet&time=%s", EXACT(entry));
    state_vector moon = on_circle(MOON_DISTANCE, mean_motion(MOON_DISTANCE) * entry, 0);
    assert_near(vec3_distance(vector_at(there, "position"), moon.position), MOON_SPHERE,
                100 * PLACE_ERROR);
}

static void orbit_shifts_on_warp(void **state) {
    game *save = game_new(state, SLEEPLESS);
    json_t *first =
        game_launch(save, "v", LOPSIDED,
                    "'angular_velocity': [0.3, 1, -0.5], 'orbit': {'body': 'Planet',"
                    "'semi_major_axis': 9e5, 'eccentricity': 0.2, 'inclination_deg': 30,"
                    "'ascending_node_deg': 40, 'periapsis_argument_deg': 50}");
    for (int i = 1; i <= 1000; i++) {
        game_observe(save, "['v']");
        if (i % 10 == 0) {
            game_advance(save, 0.0107 * i);
        }
        game_observe(save, "[]");
    }
    /* Round-off of 1e-16 each time adds up to 1e-13 at worst, and angles are in degrees. */
    json_t *last = game_state(save, "v");
    assert_near(number_at(last, "orbit/semi_major_axis"), 9e5, PLACE_ERROR);
    assert_near(number_at(last, "orbit/eccentricity"), 0.2, 1e-12);
    assert_near(number_at(last, "orbit/inclination_deg"), 30, 1e-10);
    assert_near(number_at(last, "orbit/ascending_node_deg"), 40, 1e-10);
    assert_near(number_at(last, "orbit/periapsis_argument_deg"), 50, 1e-10);
    assert_near(number_at(last, "orbit/mean_anomaly_deg"), mean_motion(9e5) * 10.7 * 180 / PI,
                1e-10);
    vec3 momentum = vector_at(first, "angular_momentum");
    assert_vec3_near(vector_at(last, "angular_momentum"), momentum, 1e-12 * vec3_length(momentum));
}

/* On one circle the gap is a chord that never changes. No time here is on the grid of steps. */
static void assert_gap_stays(game *save, const char *modes) {
    double start = number_at(game_state(save, "a"), "time");
    for (int i = 0; i < 8; i++) {
        game_advance(save, start + 0.0131 * i);
        json_t *both = game_list(save, "/states");
        assert_json(tree_column(save->space, both, "simulation"), "", "%s", modes);
        assert_near(vec3_distance(vector_at(both, "0/position"), vector_at(both, "1/position")),
                    300, PLACE_ERROR);
    }
}

static void neighbours_jump(void **state) {
    game *save = game_new(state, SLEEPLESS);
    game_send(save, 200, "PATCH", "",
              "{'settings': {'physics_range': {'load': 200, 'unload': 250}}}");
    game_launch(save, "a", LOPSIDED, LOW_ORBIT ", 'angular_velocity': [1, 0, 0]");
    game_launch(save, "b", LOPSIDED,
                "'orbit': {'body': 'Planet', 'altitude': 1e5, 'mean_anomaly_deg': %s}",
                EXACT(2 * asin(150 / LOW_RADIUS) * 180 / PI));
    game_observe(save, "['a']");
    assert_gap_stays(save, "['physical', 'on_rails']");
    game_advance(save, 20.003);
    assert_gap_stays(save, "['physical', 'on_rails']");
    game_observe(save, "['a', 'b']");
    assert_gap_stays(save, "['physical', 'physical']");
    game_observe(save, "['b']");
    assert_gap_stays(save, "['on_rails', 'physical']");
}

static double periapsis_about_moon(state_vector from) {
    double momentum = vec3_length(vec3_cross(from.position, from.velocity));
    double energy =
        vec3_dot(from.velocity, from.velocity) / 2 - MOON_GM / vec3_length(from.position);
    double latus = momentum * momentum / MOON_GM;
    return latus / (1 + sqrt(1 + 2 * energy * latus / MOON_GM));
}

/* It circles the Planet against the Moon, and meets its sphere in the middle of a step. */
static void path_kinks_at_a_sphere_of_influence(void **state) {
    double radius = 11e6, entry = 5.01;
    double rate = -mean_motion(radius), moon_rate = mean_motion(MOON_DISTANCE);
    double lead = acos((radius * radius + MOON_DISTANCE * MOON_DISTANCE - pow(MOON_SPHERE, 2)) /
                       (2 * radius * MOON_DISTANCE));
    state_vector start = on_circle(radius, lead + (moon_rate - rate) * entry, rate);
    state_vector own = on_circle(radius, lead, rate), moon = on_circle(MOON_DISTANCE, 0, moon_rate);
    double periapsis = periapsis_about_moon((state_vector){
        vec3_subtract(own.position, moon.position), vec3_subtract(own.velocity, moon.velocity)});
    for (int physical = 0; physical < 2; physical++) {
        game *save = game_new(state, SLEEPLESS);
        game_launch(save, "v", LOPSIDED, OVER_PLANET, EXACT(start.position), EXACT(start.velocity));
        game_observe(save, physical ? "['v']" : "[]");
        game_advance(save, 10);
        json_t *now = game_state(save, "v");
        assert_json(now, "", "{'body': 'Moon', 'simulation': '%s'}",
                    physical ? "physical" : "background");
        /* Changing body at the end of the step would move it by centimetres. */
        assert_near(periapsis_about_moon(motion_at(now, "")), periapsis, PLACE_ERROR);
        assert_near(number_at(game_events(save, "v", "soi_change"), "0/time"), entry, 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(warp_through_a_planet),
        game_test(encounter_lost),
        game_test(orbit_shifts_on_warp),
        game_test(neighbours_jump),
        game_test(path_kinks_at_a_sphere_of_influence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
