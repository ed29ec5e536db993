/* Earth satellites in the built-in solar system, against the textbook's secular rates. */
#include "tests/support/game.h"

#define SOL "{'system': 'sol', 'time': '2026-03-01'}"

/* 100 kg, with a drag coefficient of 2.2 on 1 m². */
#define BALL                                                                                       \
    "{'parts': [{'id': 'core', 'mass': 100, 'drag_coefficient': 2.2, 'shape': {'type': 'sphere', " \
    "'radius': 0.5641895835}}]}"

static const double EARTH_GM = 3.986004418e14, EARTH_RADIUS = 6378137, EARTH_J2 = 1.08263e-3;
static const double EARTH_SPIN = 7.292115e-5, DAY = 86400;

/* Returns the mean semi-major axis [m] over the next orbit, which J2's short periods leave alone.
 */
static double mean_axis(game *save, const char *id) {
    enum { SAMPLES = 200 };
    json_t *samples =
        tree_at(game_get(save, "/vessels/%s/trajectory?samples=%d", id, SAMPLES + 1), "samples");
    double sum = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        state_vector at = motion_at(json_array_get(samples, i), "");
        sum += 1 / (2 / vec3_length(at.position) - vec3_dot(at.velocity, at.velocity) / EARTH_GM);
    }
    return sum / SAMPLES;
}

static void the_node_of_a_low_orbit_drifts_with_j2(void **state) {
    static const double inclinations[] = {51.6, 98.2};
    for (size_t i = 0; i < COUNT_OF(inclinations); i++) {
        game *save = game_new(state, SOL);
        game_launch(save, "v", BALL,
                    "'orbit': {'body': 'Earth', 'altitude': 7e5, 'ascending_node_deg': 100, "
                    "'inclination_deg': %s}",
                    EXACT(inclinations[i]));
        double axis = mean_axis(save, "v");
        game_send(save, 200, "POST", "/advance", "{'by': '5d'}");
        double rate = -1.5 * EARTH_J2 * pow(EARTH_RADIUS / axis, 2) *
                      sqrt(EARTH_GM / pow(axis, 3)) * cos(radians(inclinations[i]));
        double drift = degrees(rate * 5 * DAY);
        /* J4 and the square of J2 add 0.3%, and the short periods up to 0.03°. */
        assert_near(number_at(game_state(save, "v"), "orbit/ascending_node_deg") - 100, drift,
                    0.003 * fabs(drift) + 0.03);
    }
}

/* On the equator, at the speed that keeps a circle under J2, and through air that turns. */
static void a_low_orbit_decays_at_the_rate_that_the_air_gives(void **state) {
    const double density = 2.803e-12; /* [kg/m³] At 400 km in the U.S. Standard Atmosphere, 1976. */
    double radius = EARTH_RADIUS + 4e5;
    double speed = sqrt(EARTH_GM / radius * (1 + 1.5 * EARTH_J2 * pow(EARTH_RADIUS / radius, 2)));
    double axes[2];
    for (int drag = 0; drag < 2; drag++) {
        game *save = game_new(state, "{'system': 'sol', 'settings': {'rails_drag': %s}}",
                              drag ? "true" : "false");
        game_launch(save, "v", BALL,
                    "'state': {'body': 'Earth', 'position': [%s, 0, 0], 'velocity': [0, %s, 0]}",
                    EXACT(radius), EXACT(speed));
        game_advance(save, 2 * DAY);
        axes[drag] = mean_axis(save, "v");
    }
    double rate =
        density * 2.2 / 100 * sqrt(EARTH_GM * radius) * pow(1 - EARTH_SPIN * radius / speed, 2);
    double loss = rate * (2 * DAY + TAU / 2 * radius / speed);
    /* The air is 1% denser 500 m lower. */
    assert_near(axes[0] - axes[1], loss, 0.02 * loss);
}

static void a_very_low_orbit_comes_down(void **state) {
    game *save = game_new(state, SOL);
    game_launch(save, "v", BALL, "'orbit': {'body': 'Earth', 'altitude': 1.6e5}");
    game_send(save, 200, "POST", "/advance", "{'by': '2d'}");
    assert_int_equal(json_array_size(game_events(save, "v", "atmosphere_entry")), 1);
    /* It is near its terminal speed, and a little behind the thickening air. */
    double terminal = sqrt(2 * 100 * 9.78 / (1.225 * 2.2));
    assert_near(number_at(game_events(save, "v", "impact"), "0/speed"), terminal, 0.01 * terminal);
}

static void a_geostationary_satellite_holds_its_longitude(void **state) {
    game *save = game_new(state, SOL);
    game_launch(save, "v", BALL,
                "'propagator': 'custom', 'orbit': {'body': 'Earth', 'altitude': 1e6}");
    /* 42,164.17 km for a point mass, and J2 adds 0.52 km. */
    game_send(save, 200, "PUT", "/vessels/v/state",
              "{'body': 'Earth', 'frame': 'fixed', 'position': [0, 42164690, 0]}");
    game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'physics'}");
    for (int day = 0; day < 10; day++) {
        game_send(save, 200, "POST", "/advance", "{'by': '1d'}");
        json_t *got = game_state(save, "v");
        /* The Sun and the Moon move the axis by up to 2 km, or 0.026° a day, and tilt the orbit by
         * under 0.005° a day. */
        assert_near(number_at(got, "surface/longitude_deg"), 90, 0.3);
        assert_near(number_at(got, "surface/latitude_deg"), 0, 0.05);
    }
}

/* At an equinox the Sun is over the equator, and the equation of time is -7.4 minutes. Precession,
 * which is left out, has moved the equinox by 9 hours of the Sun's motion since J2000. */
static void the_sun_is_overhead_at_noon(void **state) {
    game *save = game_new(state, "{'system': 'sol', 'time': '2026-03-20T12:00:00Z'}");
    vec3 sun = quat_unrotate(rotation_at(game_get(save, "/bodies/Earth/state"), "rotation"),
                             vector_at(game_get(save, "/bodies/Sun/state?body=Earth"), "position"));
    assert_near(degrees(atan2(sun.y, sun.x)), 7.4 / 4, 0.1);
    assert_near(degrees(asin(sun.z / vec3_length(sun))), 0, 0.25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(the_node_of_a_low_orbit_drifts_with_j2),
        game_test(a_low_orbit_decays_at_the_rate_that_the_air_gives),
        game_test(a_very_low_orbit_comes_down),
        game_test(a_geostationary_satellite_holds_its_longitude),
        game_test(the_sun_is_overhead_at_noon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
