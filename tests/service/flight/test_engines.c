/* Engines and parachutes, packed and in physics, against the rocket equation and drag's own law. */
#include "tests/service/flight/rockets.h"

#define FULL "{'type': 'throttle', 'value': 1}"

static void a_burn_obeys_the_rocket_equation_at_every_moment(void **state) {
    for (flown how = PACKED; how < BOTH_WAYS; how++) {
        game *save = adrift_with(state, how, ENGINE ", 'active': true}");
        order_now(save, "{'type': 'throttle', 'value': 0.5}");
        game_advance(save, 100);
        for (int i = 0; i < 5; i++) { /* Past, and predicted. */
            double time = 10.013 + 45 * i;
            json_t *now = game_state_at(save, "v", time);
            double mass = 1000 - FLOW / 2 * time;
            assert_near(number_at(now, "mass"), mass, 1e-9);
            assert_near(number_at(now, "resources/fuel/amount"), mass - 600, 1e-9);
            assert_near(vector_at(now, "velocity").z, EXHAUST * log(1000 / mass), 1e-8);
            assert_near(vector_at(now, "acceleration").z, THRUST / 2 / mass, 1e-9);
        }
    }
}

static void it_flames_out_when_the_scarcer_propellant_is_gone(void **state) {
    for (flown how = PACKED; how < BOTH_WAYS; how++) {
        game *save = game_new(state, VOID);
        fly(save, how,
            "{'parts': [{'id': 'core', 'mass': 600, " CUBE
            ", 'resources': {'fuel': {'capacity': 90},"
            "'oxidizer': {'capacity': 55}}, 'components': [{'type': 'engine', 'active': true,"
            "'thrust': 1e4, 'isp': 300, 'propellants': {'fuel': 9, 'oxidizer': 11}}]}]}",
            BECALMED);
        order_now(save, FULL);
        game_advance(save, 60);
        json_t *now = game_state(save, "v");
        assert_json(story_of(save, "v"), "", "['resource_empty', 'flameout']");
        assert_json(game_events(save, "v", "flameout"), "0", "{'part': 'core'}");
        assert_near(event_time(save, "flameout", 0), 100 / FLOW, 1e-9);
        assert_json(now, "resources/oxidizer/amount", "0");
        assert_near(number_at(now, "resources/fuel/amount"), 45, 1e-9);
        assert_near(vector_at(now, "velocity").z, EXHAUST * log(745 / 645.0), 1e-8);
    }
}

static void air_takes_thrust_and_leaves_the_flow(void **state) {
    for (flown how = PACKED; how < BOTH_WAYS; how++) {
        game *save = game_new(state, VOID);
        game_send(save, 200, "PUT", "/fields/air_pressure",
                  "{'models': [{'type': 'uniform', 'value': 50662.5}]}");
        fly(save, how, cube_with(save, ENGINE ", 'active': true, 'isp_sea_level': 200}"), BECALMED);
        order_now(save, FULL);
        game_advance(save, 10);
        double mass = 1000 - 10 * FLOW;
        assert_near(number_at(game_state(save, "v"), "mass"), mass, 1e-9);
        assert_near(vector_at(game_state(save, "v"), "velocity").z, 250 * G0 * log(1000 / mass),
                    1e-8);
    }
}

static void each_start_uses_an_ignition(void **state) {
    game *save =
        adrift_with(state, PACKED, ENGINE ", 'active': true, 'ignitions': 2, 'min_throttle': 0.4}");
    for (int start = 0; start < 2; start++) {
        order_now(save, "{'type': 'throttle', 'value': 0.1}");
        game_advance(save, 10 * start + 5);
        order_now(save, "{'type': 'throttle', 'value': 0.2}");
        game_advance(save, 10 * start + 10);
        order_now(save, "{'type': 'throttle', 'value': 0}");
    }
    assert_near(number_at(game_state(save, "v"), "mass"), 1000 - 20 * 0.4 * FLOW, 1e-9);
    assert_json(game_list(save, "/vessels/v/parts"), "0/components/0",
                "{'ignitions': 0, 'lit': false}");
    assert_contains(order_refused(save, 409, NULL, FULL), "ignition");
    assert_json(story_of(save, "v"), "", "[]");
}

static void a_solid_motor_burns_on_once_it_is_lit(void **state) {
    game *save = game_new(state, VOID);
    fly(save, PACKED,
        "{'parts': [{'mass': 100, " CUBE ", 'resources': {'solid_fuel': {'capacity': 100}},"
        "'components': [{'type': 'engine', 'active': true, 'thrust': 1e4, 'isp': 300,"
        "'min_throttle': 1, 'propellants': {'solid_fuel': 1}}]}]}",
        BECALMED);
    order_now(save, "{'type': 'throttle', 'value': 0.1}");
    order_now(save, "{'type': 'throttle', 'value': 0}");
    order_now(save, "{'type': 'burn', 'duration': 2, 'impulsive': true}");
    game_advance(save, 100);
    assert_near(event_time(save, "flameout", 0), 100 / FLOW - 2, 1e-9);
}

/* The tank is 2 m ahead of the engine, and empties from 400 kg to nothing. */
static const char *tank_on_engine(game *save, const char *joint) {
    return workspace_format(save->space,
                            "{'parts': [{'id': 'motor', 'mass': 300, " CUBE
                            ", 'components': [" ENGINE ", 'active': true}]},"
                            "{'id': 'tank', 'mass': 100, 'position': [0, 0, 2], " CUBE ","
                            "'resources': {'fuel': {'capacity': 400}}}],"
                            "'edges': [{'parent': 'motor', 'child': 'tank', 'joint': {%s}}]}",
                            joint);
}

#define SPRING "'type': 'flexible', 'stiffness': 1e8, 'angular_stiffness': 1e8"

/* The parts go as the rocket equation says, and the centre of mass falls back 0.75 m among them.
 * The tank is the heavier island only at first. */
static void the_centre_of_mass_follows_the_propellant(void **state) {
    for (int i = 0; i < 2 * BOTH_WAYS; i++) {
        game *save = game_new(state, VOID);
        fly(save, (flown)(i % 2), tank_on_engine(save, i / 2 ? SPRING : "'type': 'rigid'"),
            BECALMED);
        order_now(save, FULL);
        game_advance(save, 120);
        double burn = 400 / FLOW, speed = EXHAUST * log(2);
        double travel = EXHAUST * burn - 400 / FLOW * speed + speed * (120 - burn);
        assert_near(vector_at(game_state(save, "v"), "position").z, travel - 0.75, 5e-3);
        assert_json(island_list(save, "v"), "0", "{'main': true, 'mass': %d}", i / 2 ? 300 : 400);
    }
}

static void thrust_loads_the_edge_with_what_lies_beyond_it(void **state) {
    for (int jointed = 0; jointed < 2; jointed++) {
        game *save = game_new(state, VOID);
        fly(save, PHYSICAL, tank_on_engine(save, jointed ? SPRING : "'type': 'rigid'"), BECALMED);
        order_now(save, FULL);
        game_advance(save, 30);
        double mass = 800 - 30 * FLOW, load = THRUST * (mass - 300) / mass;
        assert_near(number_at(graph_edges(save, "v"), "0/load/force"), load, 0.002 * load);
        assert_near(number_at(island_list(save, "v"), "0/mass"), jointed ? 300 : mass, 1e-9);
    }
}

/* 0.1 m off the centre of a cube, whose moment is m / 6. */
static void an_engine_off_centre_turns_the_vessel(void **state) {
    for (flown how = PACKED; how < BOTH_WAYS; how++) {
        game *save = game_new(state, VOID);
        fly(save, how,
            "{'parts': [{'mass': 1e6, 'center_of_mass': [0.1, 0, 0], " CUBE
            ", 'components': [" ENGINE
            ", 'active': true}], 'resources': {'fuel': {'capacity': 10}}}]}",
            BECALMED);
        order_now(save, FULL);
        game_advance(save, 2);
        assert_vec3_near(vector_at(game_state(save, "v"), "angular_momentum"),
                         (vec3){0, 2 * 0.1 * THRUST, 0}, 1e-6);
    }
}

/* 10 kN lifts 1,019 kg. Packed, that is looked for at each 2% of the mass. */
static void a_heavy_rocket_lifts_off_once_it_has_burnt_enough(void **state) {
    for (flown how = PACKED; how < BOTH_WAYS; how++) {
        game *save = game_new(state, STILL_PLANET, "");
        fly(save, how,
            "{'parts': [{'mass': 700, " CUBE ", 'components': [" ENGINE ", 'active': true}],"
            "'resources': {'fuel': {'capacity': 400}}}]}",
            AT_THE_POLE);
        order_now(save, FULL);
        game_advance(save, 60);
        double balanced = (1100 - THRUST / SURFACE_GRAVITY) / FLOW;
        assert_json(story_of(save, "v"), "", "['liftoff']");
        assert_near(event_time(save, "liftoff", 0), balanced + 3.2, 3.2);
        assert_true(altitude_of(save, "v") > 100);
    }
}

static void a_parachute_opens_at_its_altitude_and_lands_the_capsule(void **state) {
    for (flown how = PACKED; how < BOTH_WAYS; how++) {
        game *save = game_new(state, STILL_PLANET, ", 'atmosphere': {'depth': 7e4}");
        drop(save, "v",
             cube_with(save,
                       "{'type': 'parachute', 'area': 400, 'deploy_altitude': 500, 'stage': 1}"),
             2000, "[0, 0, 0]");
        game_observe(save, how == PHYSICAL ? "['v']" : "[]");
        order_now(save, "{'type': 'stage'}");
        game_advance(save, 200);
        json_t *opening = game_state_at(save, "v", event_time(save, "parachute_opened", 0));
        assert_near(number_at(opening, "surface/altitude"), 500, 1e-3);
        for (int i = 0; i < 8; i++) { /* All at once it would be 200 g. */
            json_t *filling = game_state_at(save, "v", number_at(opening, "time") + 0.01 + i / 4.0);
            assert_true(vec3_length(vector_at(filling, "acceleration")) < 20 * G0);
        }
        double density = number_at(
            game_get(save, "/fields/air_density/sample?body=Planet&position=0,0,600000"), "value");
        double terminal = sqrt(2 * 1000 * SURFACE_GRAVITY / (density * 400));
        /* The cube's own drag is under 1% of the parachute's. */
        assert_near(number_at(game_events(save, "v", "landed"), "0/speed"), terminal,
                    0.005 * terminal);
        assert_json(game_state(save, "v"), "situation", "'landed'");
    }
}

static void a_propellant_needs_mass(void **state) {
    game *save = game_new(state, VOID);
    game_refuses(
        save, 422, "/parts/0/components/0/propellants", "POST", "/designs", "%s",
        cube_with(save, "{'type': 'rcs', 'thrust': 1, 'isp': 1, 'propellants': {'charge': 1}}"));
}

/* 50 kg of the 200 at the tip go, so the centre of mass falls back from 1.2 m to 10/9 m. */
static void a_vessel_that_only_vents_is_weighed_again(void **state) {
    game *save = game_new(state, VOID);
    fly(save, PACKED,
        "{'parts': [{'id': 'base', 'mass': 200, " CUBE "}, {'id': 'tip', 'mass': 100, " CUBE ","
        "'position': [0, 0, 2], 'resources': {'water': {'capacity': 200}}, 'components': [{'type':"
        "'converter', 'inputs': {'water': 1}}]}], 'edges': [{'parent': 'base', 'child': 'tip'}]}",
        BECALMED);
    game_advance(save, 50);
    assert_near(vector_at(game_state(save, "v"), "position").z, 10 / 9.0 - 1.2, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_burn_obeys_the_rocket_equation_at_every_moment),
        game_test(it_flames_out_when_the_scarcer_propellant_is_gone),
        game_test(air_takes_thrust_and_leaves_the_flow),
        game_test(each_start_uses_an_ignition),
        game_test(a_solid_motor_burns_on_once_it_is_lit),
        game_test(the_centre_of_mass_follows_the_propellant),
        game_test(thrust_loads_the_edge_with_what_lies_beyond_it),
        game_test(an_engine_off_centre_turns_the_vessel),
        game_test(a_heavy_rocket_lifts_off_once_it_has_burnt_enough),
        game_test(a_parachute_opens_at_its_altitude_and_lands_the_capsule),
        game_test(a_propellant_needs_mass),
        game_test(a_vessel_that_only_vents_is_weighed_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
