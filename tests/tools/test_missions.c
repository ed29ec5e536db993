/* Flies the designs, launches and plans in examples/ as they stand, and checks each flight against
 * closed forms. The figures of the parts are those in docs/built-in.md. */
#include <string.h>

#include "tests/support/game.h"

#define KERBOL "{'system': 'kerbol'}"

static const double G0 = 9.80665, DAY = 86400;
static const double KERBIN_GM = 3.5316e12, KERBIN_RADIUS = 6e5;
static const double AIR_DEPTH = 7e4, SEA_LEVEL_DENSITY = 1.225;
static const double MUN_GM = 6.51383975e10, MUN_RADIUS = 2e5;

static const char *example(game *save, const char *folder, const char *id) {
    return workspace_read(save->space,
                          workspace_format(save->space, EXAMPLE("%s/%s.json"), folder, id));
}

/* Returns the vessel's state at launch. */
static json_t *begin(game *save, const char *id) {
    workspace *space = save->space;
    game_expect(HERE, save, 201, "POST", "/designs", example(save, ".", id));
    json_t *vessel =
        game_expect(HERE, save, 201, "POST", "/vessels", example(save, "launches", id));
    json_t *plan = workspace_parse(space, example(save, "plans", id));
    for (size_t i = 0; i < json_array_size(plan); i++) {
        game_expect(HERE, save, 201, "POST", workspace_format(space, "/vessels/%s/commands", id),
                    tree_text(space, json_array_get(plan, i)));
    }
    return tree_at(vessel, "state");
}

static game *kerbol_at(void **state, double time) {
    game *save = game_new(state, KERBOL);
    game_advance(save, time);
    return save;
}

static json_t *state_after_advance(game *save, const char *id, double time) {
    game_advance(save, time);
    return game_state(save, id);
}

static double event_time(game *save, const char *id, const char *type, size_t index) {
    return number_at(json_array_get(game_events(save, id, type), index), "time");
}

/* Checks that the plan is done, and that the vessel's log has these types and no others, but for
 * changes of simulation. So nothing has failed, broken or run out. */
static void assert_story(game *save, const char *id, const char *wanted) {
    json_t *log = game_list(save, "/events?vessel=%s", id);
    const char *story = "";
    for (size_t i = 0; i < json_array_size(log); i++) {
        const char *type = text_at(json_array_get(log, i), "type");
        if (strcmp(type, "simulation_change") != 0) {
            story = workspace_format(save->space, "%s%s%s", story, *story ? " " : "", type);
        }
    }
    assert_string_equal(story, wanted);
    assert_int_equal(json_array_size(game_list(save, "/vessels/%s/plan", id)), 0);
}

static double amount_of(game *save, const json_t *state, const char *resource) {
    return number_at(state, workspace_format(save->space, "resources/%s/amount", resource));
}

static double rocket_equation(double isp, const json_t *before, const json_t *after) {
    return isp * G0 * log(number_at(before, "mass") / number_at(after, "mass"));
}

static double vis_viva(double gm, double distance, double semi_major_axis) {
    return sqrt(gm * (2 / distance - 1 / semi_major_axis));
}

static double circular_speed(const json_t *state) {
    return sqrt(KERBIN_GM / number_at(state, "orbit/semi_major_axis"));
}

static void the_rocket_reaches_orbit_in_physics(void **state) {
    const double start = 5000, booster_flow = 280000 / (310 * G0), upper_flow = 50000 / (350 * G0);
    game *save = kerbol_at(state, start);
    begin(save, "rocket");
    game_observe(save, "['rocket']");
    assert_int_equal(json_array_size(game_list(save, "/vessels/rocket/islands")), 2);
    json_t *coasting = state_after_advance(save, "rocket", start + 280);
    json_t *end = state_after_advance(save, "rocket", start + 3000);
    assert_story(save, "rocket",
                 "launched staged liftoff flameout staged separated burn_started burn_ended");
    assert_int_equal(json_array_size(game_events(save, "rocket", "simulation_change")), 1);
    assert_json(end, "", "{'simulation': 'physical', 'situation': 'orbiting'}");
    assert_true(number_at(end, "orbit/periapsis_altitude") > AIR_DEPTH + 2e4);
    assert_true(number_at(end, "orbit/eccentricity") < 0.06);
    assert_near(event_time(save, "rocket", "flameout", 0), start + 1 + 8800 / booster_flow, 1e-6);
    assert_near(number_at(end, "mass"), 3635 - (82 + 48) * upper_flow, 1e-3);

    /* The last burn is level, so all of it goes into angular momentum about Kerbin. */
    state_vector from = motion_at(coasting, ""), to = motion_at(end, "");
    double gained = vec3_distance(vec3_cross(to.position, to.velocity),
                                  vec3_cross(from.position, from.velocity));
    double arm = KERBIN_RADIUS + number_at(coasting, "orbit/apoapsis_altitude");
    assert_near(gained / arm, rocket_equation(350, coasting, end), 5);
    assert_json(game_state(save, "vessel-1"), "situation", "'destroyed'");
}

static void fly_to_the_mun(void **state, const char *observers) {
    game *save = game_new(state, KERBOL);
    json_t *parked = begin(save, "orbiter");
    game_observe(save, observers);
    json_t *leaving = state_after_advance(save, "orbiter", 1000);
    double speed =
        vis_viva(KERBIN_GM, KERBIN_RADIUS + 1e5, number_at(leaving, "orbit/semi_major_axis"));
    assert_near(rocket_equation(350, parked, leaving), 842, 0.01);
    assert_near(speed - circular_speed(parked), 842, 2);

    json_t *arriving = state_after_advance(save, "orbiter", 18000);
    json_t *end = state_after_advance(save, "orbiter", DAY);
    double low = MUN_RADIUS + number_at(arriving, "orbit/periapsis_altitude");
    assert_near(vis_viva(MUN_GM, low, number_at(arriving, "orbit/semi_major_axis")) -
                    vis_viva(MUN_GM, low, number_at(end, "orbit/semi_major_axis")),
                rocket_equation(350, arriving, end), 2);
    assert_json(end, "", "{'body': 'Mun', 'situation': 'orbiting'}");
    assert_near(number_at(end, "orbit/periapsis_altitude"), 2.1e5, 5e4);
    assert_near(number_at(end, "orbit/apoapsis_altitude"), 2.1e5, 5e4);
    assert_story(save, "orbiter",
                 "launched burn_started burn_ended soi_change burn_started burn_ended");
}

static void the_orbiter_is_captured_by_the_mun(void **state) {
    fly_to_the_mun(state, "[]");
    fly_to_the_mun(state, "['orbiter']");
}

static void fly_to_the_outpost(void **state, double start, const char *observers) {
    const double low = KERBIN_RADIUS + 1.9e5, high = KERBIN_RADIUS + 2e5, axis = (low + high) / 2;
    game *save = kerbol_at(state, start);
    begin(save, "outpost");
    json_t *parked = begin(save, "ferry");
    game_observe(save, observers);
    json_t *ferry = state_after_advance(save, "ferry", start + 1260);
    double hohmann = vis_viva(KERBIN_GM, low, axis) - vis_viva(KERBIN_GM, low, low) +
                     vis_viva(KERBIN_GM, high, high) - vis_viva(KERBIN_GM, high, axis);
    assert_near(rocket_equation(230, parked, ferry), hohmann - 0.3, 0.05); /* It closes at 0.3. */
    double mass = number_at(ferry, "mass") + number_at(game_state(save, "outpost"), "mass");

    json_t *pair = state_after_advance(save, "outpost", start + 1400);
    json_t *dockings = game_events(save, "outpost", "docked");
    assert_json(dockings, "", "[{'kept': 'outpost', 'absorbed': 'ferry'}]");
    assert_near(number_at(dockings, "0/time"), start + 60 + M_PI * sqrt(pow(axis, 3) / KERBIN_GM),
                40);
    assert_near(number_at(pair, "mass"), mass, 0.1);
    assert_json(game_get(save, "/vessels/ferry"), "docked_to", "'outpost'");
    assert_story(save, "ferry", "launched staged burn_started burn_ended burn_started burn_ended");
}

static void the_ferry_is_captured_by_the_outposts_port(void **state) {
    fly_to_the_outpost(state, 0, "['outpost']");
    fly_to_the_outpost(state, 12345.678, "['ferry']");
}

/* The battery falls for as long as a cylindrical shadow lasts, at the rate of all the loads. */
static void assert_night_drains(game *save, double from, double load) {
    const double radius = KERBIN_RADIUS + 2e5, rate = sqrt(KERBIN_GM / pow(radius, 3));
    const int samples = 300;
    double least = INFINITY, most = 0;
    for (int i = 0; i < samples; i++) {
        json_t *then = game_state_at(save, "outpost", from + 2 * M_PI / rate * i / samples);
        least = fmin(least, amount_of(save, then, "charge"));
        most = fmax(most, amount_of(save, then, "charge"));
    }
    double drained = load * 2 * asin(KERBIN_RADIUS / radius) / rate;
    assert_near(most, 37.8e6, 1);
    assert_near(most - least, drained, 0.02 * drained);
}

static void the_outpost_lives_a_month_on_its_stores(void **state) {
    const double month = 30 * DAY;
    game *save = game_new(state, KERBOL);
    begin(save, "outpost");
    assert_night_drains(save, DAY / 2, 1520);
    json_t *end = state_after_advance(save, "outpost", month);
    assert_night_drains(save, month, 3520);
    assert_near(amount_of(save, end, "food"), 200 - 6e-5 * month, 1e-6);
    assert_near(amount_of(save, end, "water"), 150 - (12e-5 - 9e-5) * month, 1e-6);
    assert_near(amount_of(save, end, "oxygen"), 100 - 3e-5 * month, 1e-6);
    assert_story(save, "outpost", "launched");
    game_advance(save, 2 * month);
    assert_near(event_time(save, "outpost", "resource_empty", 0), 200 / 6e-5, 1e-2);
}

static void the_ion_probe_spirals_out_for_a_month(void **state) {
    game *save = game_new(state, KERBOL);
    json_t *start = begin(save, "ion-probe");
    json_t *end = state_after_advance(save, "ion-probe", 31 * DAY);
    assert_story(save, "ion-probe", "launched burn_started burn_ended");
    assert_json(end, "", "{'simulation': 'background', 'body': 'Kerbin'}");
    assert_near(amount_of(save, end, "xenon"), 300 - 0.25 / (3000 * G0) * 30 * DAY, 1e-6);

    /* A slow spiral loses as much speed as its engine gives. */
    assert_near(circular_speed(start) - circular_speed(end), rocket_equation(3000, start, end), 1);
    assert_true(number_at(end, "orbit/eccentricity") < 0.01);
}

static double cylinder_drag_area(double radius, double height) {
    return 2 * M_PI * radius * (radius + height) / 4;
}

/* Returns the time of the splashdown. */
static double bring_the_capsule_home(void **state, const char *observers) {
    const double area = 400 + cylinder_drag_area(0.625, 1.6) + cylinder_drag_area(0.3, 0.4);
    game *save = game_new(state, KERBOL);
    begin(save, "capsule");
    game_observe(save, observers);
    json_t *end = state_after_advance(save, "capsule", 1200);
    assert_story(save, "capsule",
                 "launched staged burn_started burn_ended staged separated staged "
                 "atmosphere_entry parachute_opened impact landed");
    assert_json(end, "situation", "'splashed'");
    assert_json(game_list(save, "/vessels/capsule/parts"), "",
                "[{'id': 'cabin'}, {'id': 'parachute'}]");
    double weight = number_at(end, "mass") * KERBIN_GM / (KERBIN_RADIUS * KERBIN_RADIUS);
    assert_near(number_at(game_events(save, "capsule", "impact"), "0/speed"),
                sqrt(2 * weight / (SEA_LEVEL_DENSITY * area)), 0.05);
    return event_time(save, "capsule", "landed", 0);
}

static void the_capsule_lands_whole_observed_or_not(void **state) {
    double packed = bring_the_capsule_home(state, "[]");
    assert_near(bring_the_capsule_home(state, "['capsule']"), packed, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(the_rocket_reaches_orbit_in_physics),
        game_test(the_orbiter_is_captured_by_the_mun),
        game_test(the_ferry_is_captured_by_the_outposts_port),
        game_test(the_outpost_lives_a_month_on_its_stores),
        game_test(the_ion_probe_spirals_out_for_a_month),
        game_test(the_capsule_lands_whole_observed_or_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
