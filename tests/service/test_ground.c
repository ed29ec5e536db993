/* Vessels in physics on the ground, on the sea and in the air, and pinned there. */
#include "tests/service/machines.h"

#define SEA ", 'ocean': true"
#define AIR ", 'atmosphere': {'depth': 7e4}"
#define SLAB "{'parts': [{'mass': %g, 'shape': {'type': 'box', 'size': [4, 4, 1]}}]}"

/* [m] How deep a contact lets a vessel rest under 1 g. */
static const double SINKING = 3e-4;

static const char *slab(game *save, double mass) {
    return workspace_format(save->space, SLAB, mass);
}

/* Only an awake vessel is stored with a flight. */
static bool is_awake(game *save, const char *path) {
    return tree_at(tree_at(workspace_parse(save->space, game_export(save)), path), "flight") !=
           NULL;
}

static void a_lander_comes_to_rest_on_its_springs_and_sleeps(void **state) {
    game *save = game_new(state, STILL_PLANET, "");
    drop(save, "v", lander(save), 1.7, AT_REST);
    game_observe(save, "['v']");
    game_advance(save, 30);
    double load = 5000 * SURFACE_GRAVITY / 4;
    assert_json(story_of(save, "v"), "", "['impact', 'landed']");
    for (int leg = 0; leg < 4; leg++) {
        /* It sleeps once it moves at under 5 mm/s, so within 1 mm of rest. */
        assert_near(number_at(json_array_get(graph_edges(save, "v"), (size_t)leg), "load/force"),
                    load, LEG_STIFFNESS * 1e-3);
    }
    assert_near(vector_at(island_list(save, "v"), "0/position").z - PLANET_RADIUS,
                1.6 - load / LEG_STIFFNESS, 1e-3);
    assert_false(is_awake(save, "vessels/0"));
    double rested = altitude_of(save, "v");
    game_advance(save, 3e7);
    assert_json(game_state(save, "v"), "", "{'simulation': 'physical', 'pinned': false}");
    assert_near(altitude_of(save, "v"), rested, 1e-9);
}

static void a_fall_faster_than_the_crash_speed_destroys(void **state) {
    for (int fatal = 0; fatal < 2; fatal++) {
        game *save = game_new(state, STILL_PLANET, "");
        double speed = fatal ? 10.3 : 9.7;
        drop(save, "v", PROBE, 0.5 + speed * speed / (2 * SURFACE_GRAVITY), AT_REST);
        game_observe(save, "['v']");
        game_advance(save, 5);
        assert_json(story_of(save, "v"), "", "['impact', '%s']", fatal ? "destroyed" : "landed");
    }
}

static void a_slab_slides_as_far_as_friction_lets_it(void **state) {
    game *save = game_new(state, STILL_PLANET, "");
    game_launch(save, "v", slab(save, 100), AT_THE_POLE);
    game_observe(save, "['v']");
    game_advance(save, 5);
    put_effect(save, "v", "shove", "{'type': 'delta_velocity', 'value': [6, 0, 0]}");
    game_advance(save, 10);
    /* The distance is first order in the step: 6 m/s × 0.02 s / 2 at most. */
    assert_near(vector_at(game_state(save, "v"), "position").x, 36 / (2 * 0.6 * SURFACE_GRAVITY),
                0.06);
    assert_json(story_of(save, "v"), "", "[]");
}

/* It straddles the end of a step, in which it acts for 1 ms. */
static void a_brief_force_gives_a_landed_vessel_just_its_impulse(void **state) {
    game *save = game_new(state, STILL_PLANET, "");
    game_launch(save, "v", "{'parts': [{'mass': 100, 'friction': 0, " CUBE "}]}", AT_THE_POLE);
    game_observe(save, "['v']");
    put_effect(save, "v", "jab",
               "{'type': 'force', 'value': [1e5, 0, 0], 'start': 0.499, 'end': 0.502}");
    game_advance(save, 0.6);
    assert_near(vector_at(game_state(save, "v"), "velocity").x, 3, 1e-5);
}

static game *with_cube_on_pad(void **state) {
    game *save = game_new(state, STILL_PLANET, "");
    game_launch(save, "pad", slab(save, 100), AT_THE_POLE);
    game_observe(save, "['pad']");
    game_advance(save, 5);
    assert_false(is_awake(save, "vessels/0"));
    drop(save, "v", PROBE, 3, AT_REST);
    game_observe(save, "['v']");
    game_advance(save, 15);
    return save;
}

static void a_sleeper_wakes_to_bear_what_lands_on_it(void **state) {
    game *save = with_cube_on_pad(state);
    assert_near(altitude_of(save, "v"), 1.5, 2 * SINKING);
    assert_json(game_state(save, "v"), "situation", "'landed'");
    assert_false(is_awake(save, "vessels/0") || is_awake(save, "vessels/1"));
}

static void a_sleeper_falls_when_what_it_rests_on_goes(void **state) {
    static const char *const ways[][3] = {
        {"DELETE", "", NULL},
        {"PATCH", "", "{\"propagator\": \"none\"}"},
        {"PUT", "/effects/away", "{\"type\": \"delta_position\", \"value\": [90, 0, 0]}"},
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        game *save = with_cube_on_pad(state);
        game_restart(save);
        const char *path = workspace_format(save->space, "/vessels/pad%s", ways[i][1]);
        assert_true(game_request(save, ways[i][0], path, ways[i][2]).head.status < 300);
        game_advance(save, 25);
        assert_near(altitude_of(save, "v"), 0.5, SINKING);
    }
}

static void a_raised_site_bears_its_visitors(void **state) {
    game *save = game_new(state, STILL_PLANET, "");
    game_launch(save, "base", PROBE,
                "'surface': {'body': 'Planet', 'latitude_deg': 89.99, 'altitude': 900}");
    drop(save, "v", PROBE, 903, AT_REST);
    game_observe(save, "['v']");
    game_advance(save, 10);
    assert_near(altitude_of(save, "v"), 900.5, SINKING);
}

static void a_hull_floats_at_its_draught_and_a_stone_sinks(void **state) {
    game *save = game_new(state, STILL_PLANET, SEA);
    drop(save, "boat", slab(save, 4000), 1, AT_REST);
    game_launch(save, "stone", slab(save, 20000), OVER_PLANET, "[50, 0, 600001]", AT_REST);
    game_observe(save, "['boat']");
    game_advance(save, 200);
    /* It displaces 4 m³ of its 16, and sleeps within 1 mm of rest. */
    assert_near(altitude_of(save, "boat"), 0.25, 1e-3);
    assert_json(game_state(save, "boat"), "situation", "'splashed'");
    assert_near(altitude_of(save, "stone"), -199.5, 2e-3);
    game_observe(save, "[]");
    assert_json(game_state(save, "boat"), "", "{'situation': 'splashed', 'pinned': true}");
    assert_round_trip(save);
}

static void a_pin_keeps_the_motion_over_the_ground_and_gives_it_back(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", "{'parts': [{'mass': 100, 'friction': 0, " CUBE "}]}",
                "'surface': {'body': 'Planet', 'latitude_deg': 30}");
    game_observe(save, "['v']");
    put_effect(save, "v", "shove",
               "{'type': 'delta_velocity', 'frame': 'surface', 'value': [3, 1, 0]}");
    put_effect(save, "v", "twirl",
               "{'type': 'delta_angular_velocity', 'frame': 'surface', 'value': [0, 0, 0.5]}");
    game_advance(save, 2);
    json_t *before = game_get(save, "/vessels/v/state?frame=fixed");
    game_observe(save, "[]");
    game_advance(save, 5000);
    json_t *held = game_get(save, "/vessels/v/state?frame=fixed");
    assert_json(held, "pinned", "true");
    assert_vec3_near(vector_at(held, "position"), vector_at(before, "position"), 1e-8);
    assert_vec3_near(vector_at(held, "velocity"), (vec3){0, 0, 0}, 1e-10);
    assert_round_trip(save);
    game_observe(save, "['v']");
    json_t *after = game_get(save, "/vessels/v/state?frame=fixed");
    assert_true(vec3_length(vector_at(before, "velocity")) > 3);
    assert_vec3_near(vector_at(after, "velocity"), vector_at(before, "velocity"), 1e-10);
    assert_vec3_near(vector_at(after, "angular_velocity"), vector_at(before, "angular_velocity"),
                     1e-12);
}

static void pin_airborne_holds_what_leaves_physics_in_the_air(void **state) {
    for (int pins = 0; pins < 2; pins++) {
        game *save = game_new(state, STILL_PLANET, AIR);
        game_send(save, 200, "PATCH", "", "{'settings': {'pin_airborne': %s}}",
                  pins ? "true" : "false");
        drop(save, "v", PROBE, 5000, "[20, 0, 0]");
        game_observe(save, "['v']");
        game_advance(save, 2);
        state_vector before = motion_at(game_state(save, "v"), "");
        game_observe(save, "[]");
        game_advance(save, 1000);
        assert_json(game_state(save, "v"), "situation", pins ? "'flying'" : "'destroyed'");
        game_observe(save, "['v']");
        if (pins) {
            assert_vec3_near(vector_at(game_state(save, "v"), "position"), before.position, 1e-9);
            assert_vec3_near(vector_at(game_state(save, "v"), "velocity"), before.velocity, 1e-12);
        }
    }
}

/* The ends have one drag and unlike masses, so the light end trails, and pulls on the heavy one. */
static void drag_on_parts_turns_a_dart_and_loads_its_edge(void **state) {
    static const char *const joints[] = {"", ", 'joint': {'type': 'ball'}"};
    for (size_t i = 0; i < COUNT_OF(joints); i++) {
        game *save = game_new(state, STILL_PLANET, AIR);
        game_launch(save, "v", dumbbell(save, joints[i]),
                    OVER_PLANET ", 'rotation': [0.6, 0, 0, 0.8]", "[0, 0, 606000]", AT_REST);
        game_observe(save, "['v']");
        game_advance(save, 80);
        json_t *islands = island_list(save, "v"), *now = game_state(save, "v");
        assert_true(quat_rotate(rotation_at(islands, "0/rotation"), (vec3){0, 0, 1}).z > 0.999);
        double drag = 400 * (vector_at(now, "acceleration").z + SURFACE_GRAVITY);
        /* Gravity is weaker up there by 0.3%. */
        assert_near(number_at(graph_edges(save, "v"), "0/load/force"), drag / 2 - drag / 4,
                    0.01 * drag / 4);
    }
}

/* It slides until it rolls at 5/7 of its speed, and then slows by 5/7 of 0.005 g. */
static void a_ball_rolls_to_rest(void **state) {
    game *save = game_new(state, STILL_PLANET, "");
    game_launch(save, "v", "{'parts': [{'mass': 100, 'shape': {'type': 'sphere', 'radius': 0.5}}]}",
                AT_THE_POLE);
    game_observe(save, "['v']");
    put_effect(save, "v", "kick", "{'type': 'delta_velocity', 'value': [0.7, 0, 0]}");
    game_advance(save, 30);
    assert_near(vector_at(game_state(save, "v"), "position").x,
                0.25 / (2 * 0.005 * SURFACE_GRAVITY * 5 / 7), 0.1);
    assert_json(game_state(save, "v"), "surface/speed", "0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_lander_comes_to_rest_on_its_springs_and_sleeps),
        game_test(a_fall_faster_than_the_crash_speed_destroys),
        game_test(a_slab_slides_as_far_as_friction_lets_it),
        game_test(a_brief_force_gives_a_landed_vessel_just_its_impulse),
        game_test(a_sleeper_wakes_to_bear_what_lands_on_it),
        game_test(a_sleeper_falls_when_what_it_rests_on_goes),
        game_test(a_raised_site_bears_its_visitors),
        game_test(a_hull_floats_at_its_draught_and_a_stone_sinks),
        game_test(a_pin_keeps_the_motion_over_the_ground_and_gives_it_back),
        game_test(pin_airborne_holds_what_leaves_physics_in_the_air),
        game_test(drag_on_parts_turns_a_dart_and_loads_its_edge),
        game_test(a_ball_rolls_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
