/* Vessels that meet each other. */
#include "tests/service/machines.h"

/* Each reaches 0.5 m from its origin, both ways along z. */
static const char *const SHAPES[] = {
    "{'type': 'box', 'size': [1, 1, 1]}",
    "{'type': 'sphere', 'radius': 0.5}",
    "{'type': 'cylinder', 'radius': 0.4, 'height': 1}",
    "{'type': 'capsule', 'radius': 0.25, 'height': 0.5}",
    "{'type': 'cone', 'radius': 0.4, 'height': 1}",
    ("{'type': 'mesh', 'vertices': [[0.5, 0, 0], [0, 0.5, 0], [-0.5, 0, 0], [0, -0.5, 0],"
     "[0, 0, 0.5], [0, 0, -0.5]], 'triangles': [[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4],"
     "[1, 0, 5], [2, 1, 5], [3, 2, 5], [0, 3, 5]]}"),
};
enum { BOX, SPHERE };

static const char *solid_of(game *save, size_t shape, double mass, const char *members) {
    return workspace_format(save->space, "{'parts': [{'id': 'core', 'mass': %g, 'shape': %s %s}]}",
                            mass, SHAPES[shape], members);
}

static vec3 velocity_of(game *save, const char *id) {
    return vector_at(game_state(save, id), "velocity");
}

/* Each shape is thrown base first at a wall that is three times as heavy. */
static void every_shape_rebounds_as_its_restitution_says(void **state) {
    for (size_t shape = 0; shape < COUNT_OF(SHAPES); shape++) {
        game *save = game_new(state, VOID);
        game_launch(save, "a", solid_of(save, shape, 100, ", 'restitution': 0.5"), ADRIFT,
                    "[0, 0, 5]", "[0, 0, -2]");
        game_launch(save, "b", solid_of(save, BOX, 300, ""), ADRIFT, AT_REST, AT_REST);
        game_observe(save, "['a']");
        game_advance(save, 5);
        assert_vec3_near(velocity_of(save, "a"), (vec3){0, 0, 0.25}, 1e-4);
        assert_vec3_near(velocity_of(save, "b"), (vec3){0, 0, -0.75}, 1e-4);
        assert_near(totals_of(save).linear.z, -200, 1e-10);
        json_t *events = game_list(save, "/events?type=collision");
        assert_json(events, "", "[{'vessel': 'a', 'other': 'b'}]");
        assert_near(number_at(events, "0/speed"), 2, 1e-9);
    }
}

static game *with_pass(void **state, double miss, double speed, const char *bullet_members) {
    game *save = game_new(state, VOID);
    game_launch(save, "bullet", solid_of(save, SPHERE, 1, bullet_members), ADRIFT,
                EXACT(((vec3){-10.007 * speed, miss, 0})), EXACT(((vec3){speed, 0, 0})));
    game_launch(save, "target", solid_of(save, SPHERE, 1000, ", 'crash_speed': 1e5"), ADRIFT,
                AT_REST, AT_REST);
    game_observe(save, "['target']");
    game_advance(save, 20);
    return save;
}

static void nothing_tunnels_at_orbital_speed(void **state) {
    game *save = with_pass(state, 0, 7000, ", 'crash_speed': 1e5");
    assert_vec3_near(velocity_of(save, "target"), (vec3){7000.0 / 1001, 0, 0}, 1e-3);
    assert_json(story_of(save, "bullet"), "", "['collision']");
}

static void a_hit_destroys_the_weaker_and_a_near_miss_nothing(void **state) {
    game *hit = with_pass(state, 0.9, 3000, "");
    assert_json(game_events(hit, "bullet", "destroyed"), "",
                "[{'other': 'target', 'time': 10.02}]");
    assert_json(game_state(hit, "target"), "mass", "1000");
    game *missed = with_pass(state, 1.002, 3000, "");
    assert_json(story_of(missed, "bullet"), "", "[]");
    assert_json(game_state(missed, "target"), "velocity", "[0, 0, 0]");
}

static void only_the_part_that_is_hit_is_lost(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", dumbbell(save, ""), ADRIFT, AT_REST, AT_REST);
    game_launch(save, "ram", solid_of(save, SPHERE, 50, ", 'crash_speed': 1e3"), ADRIFT,
                "[30, 0, 1.5]", "[-40, 0, 0]");
    game_observe(save, "['v']");
    game_advance(save, 2);
    assert_json(game_events(save, "v", "part_destroyed"), "", "[{'part': 'tip', 'other': 'ram'}]");
    assert_json(part_ids(save, "v"), "", "['base']");
    assert_round_trip(save);
}

static void a_blow_on_one_part_can_break_an_edge(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", dumbbell(save, ", 'break_force': 1000"), ADRIFT, AT_REST, AT_REST);
    game_launch(save, "ram", PROBE, ADRIFT, "[0, 0, -4]", "[0, 0, 2]");
    game_observe(save, "['v']");
    game_advance(save, 3); /* The tip must gain 0.4 m/s in a step, which takes 2,000 N. */
    assert_json(story_of(save, "v"), "", "['joint_broken', 'separated']");
    assert_near(totals_of(save).linear.z, 200, 1e-9);
}

static void vessels_that_begin_inside_each_other_part_and_then_collide(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", PROBE, ADRIFT, AT_REST, AT_REST);
    game_launch(save, "b", PROBE, ADRIFT, "[0.3, 0, 0]", "[1, 0, 0]");
    game_observe(save, "['a']");
    game_advance(save, 0.3);
    assert_round_trip(save);
    game_advance(save, 2);
    assert_json(game_state(save, "a"), "velocity", "[0, 0, 0]");
    put_effect(save, "b", "back", "{'type': 'delta_velocity', 'value': [-2, 0, 0]}");
    game_advance(save, 5);
    assert_vec3_near(velocity_of(save, "a"), (vec3){-0.5, 0, 0}, 1e-5);
}

static void a_pawn_pushes_and_a_rigid_body_passes_through(void **state) {
    static const char *const propagators[] = {"pawn", "rigid_body", "custom"};
    for (size_t i = 0; i < COUNT_OF(propagators); i++) {
        game *save = game_new(state, VOID);
        game_launch(save, "a", PROBE, ADRIFT, AT_REST, AT_REST);
        game_launch(save, "b", PROBE, ADRIFT ", 'propagator': '%s', 'lease': 100", "[-5, 0, 0]",
                    "[1, 0, 0]", propagators[i]);
        game_observe(save, "['a']");
        game_advance(save, 8);
        assert_vec3_near(velocity_of(save, "a"), (vec3){i == 0 ? 1 : 0, 0, 0}, 1e-4);
        assert_json(game_state(save, "b"), "position", "[3, 0, 0]");
    }
}

/* Out of one plane, they meet at a node a quarter of an orbit on, long after both went to sleep. */
static void sleepers_in_orbit_wake_to_collide(void **state) {
    game *save = game_new(state, AIRLESS);
    const char *orbit = "'orbit': {'body': 'Planet', 'altitude': 1e5, 'inclination_deg': %g,"
                        "'mean_anomaly_deg': -90}";
    const double tilt = 0.05, speed = sqrt(PLANET_GM / 7e5);
    game_launch(save, "a", solid_of(save, SPHERE, 100, ""), orbit, 0.0);
    game_launch(save, "b", solid_of(save, SPHERE, 100, ""), orbit, tilt);
    game_observe(save, "['a']");
    game_advance(save, 600);
    json_t *events = game_events(save, "a", "collision");
    double closing = speed * tilt * PI / 180;
    assert_near(number_at(events, "0/speed"), closing, 1e-4);
    assert_near(number_at(events, "0/time"), PI / 2 * 7e5 / speed - 1 / closing, 0.03);
}

static void two_bubbles_merge_and_part(void **state) {
    game *save = game_new(state, VOID);
    const char *ball = solid_of(save, SPHERE, 100, ", 'restitution': 1");
    game_launch(save, "a", ball, ADRIFT, "[-40000.5, 0, 0]", "[4, 0, 0]");
    game_launch(save, "b", ball, ADRIFT, "[40000.5, 0, 0]", "[-4, 0, 0]");
    game_observe(save, "['a', 'b']");
    game_advance(save, 2e4);
    /* The turn is made within a step of the touch. */
    assert_vec3_near(vector_at(game_state(save, "a"), "position"), (vec3){-40000.5, 0, 0}, 0.1);
    assert_json(story_of(save, "a"), "", "['collision']");
}

static void touching_a_vessel_that_is_pinned_aloft_is_no_landing(void **state) {
    game *save = game_new(state, STILL_PLANET, ", 'ocean': true");
    drop(save, "shelf", PROBE, 1e6, AT_REST);
    command(save, "shelf", "{'type': 'pin'}");
    drop(save, "v", PROBE, 1e6 + 1.1, AT_REST);
    game_observe(save, "['v']");
    game_advance(save, 3);
    assert_json(story_of(save, "v"), "", "['collision']");
    assert_json(game_state(save, "v"), "situation", "'suborbital'");
}

static void a_bubble_ends_in_the_step_that_destroys_its_observer(void **state) {
    game *save = game_new(state, STILL_PLANET, "");
    drop(save, "eye", PROBE, 7, "[0, 0, -50]");
    drop(save, "v", PROBE, 100, AT_REST);
    game_observe(save, "['eye']");
    game_advance(save, 1);
    assert_json(game_events(save, "v", "simulation_change"), "1",
                "{'to': 'background', 'time': %s}",
                EXACT(number_at(game_events(save, "eye", "destroyed"), "0/time")));
}

/* Its parts are fetched ahead at 20 km, and changed before it unpacks at 2.5 km. */
static void a_vessel_that_changes_as_it_nears_unpacks_as_it_then_is(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "eye", PROBE, ADRIFT, "[0, 100, 0]", AT_REST);
    game_launch(save, "v", dumbbell(save, ""), ADRIFT, "[-3e4, 0, 0]", "[1000, 0, 0]");
    game_observe(save, "['eye']");
    game_advance(save, 15);
    command(save, "v", "{'type': 'swap_part', 'part': 'tip', 'with': {'mass': 700, " CUBE "}}");
    put_effect(save, "v", "pull",
               "{'type': 'force', 'part': 'base', 'value': [0, 0, 10], 'start': 28}");
    game_advance(save, 30);
    assert_json(game_events(save, "v", "simulation_change"), "",
                "[{'to': 'on_rails'}, {'to': 'physical', 'time': 27.52}]");
    assert_near(number_at(graph_edges(save, "v"), "0/load/force"), 7, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(every_shape_rebounds_as_its_restitution_says),
        game_test(nothing_tunnels_at_orbital_speed),
        game_test(a_hit_destroys_the_weaker_and_a_near_miss_nothing),
        game_test(only_the_part_that_is_hit_is_lost),
        game_test(a_blow_on_one_part_can_break_an_edge),
        game_test(vessels_that_begin_inside_each_other_part_and_then_collide),
        game_test(a_pawn_pushes_and_a_rigid_body_passes_through),
        game_test(sleepers_in_orbit_wake_to_collide),
        game_test(two_bubbles_merge_and_part),
        game_test(touching_a_vessel_that_is_pinned_aloft_is_no_landing),
        game_test(a_bubble_ends_in_the_step_that_destroys_its_observer),
        game_test(a_vessel_that_changes_as_it_nears_unpacks_as_it_then_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
