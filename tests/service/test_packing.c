/* The second law, that changing mode does not move a vessel, and what physics adds to a packed
 * vessel: stepped tumbling, and the loads on its edges. */
#include "tests/support/game.h"
#include "tests/support/random.h"

#define AWAKE_IN_VOID "{'system': 'void', 'settings': {'sleep': false}}"
#define AT_ORIGIN "'state': {'body': 'Void', 'position': [0, 0, 0]}"

/* Relative. */
static const double ROUND_OFF = 1e-13;

static void check_kept(const json_t *got, const json_t *want, const char *member, double share) {
    vec3 wanted = vector_at(want, member);
    assert_vec3_near(vector_at(got, member), wanted, share * vec3_length(wanted));
}

static void launch_at_random(game *save, const char *id, random_source *source) {
    double anomaly = random_uniform(source, 0, 360);
    quat rotation = random_rotation(source);
    vec3 spin = random_vec3(source, 2);
    game_launch(save, id, LOPSIDED,
                "'orbit': {'body': 'Planet', 'periapsis_altitude': 1e5, 'apoapsis_altitude': 4e5,"
                "'inclination_deg': 30, 'mean_anomaly_deg': %s}, 'rotation': %s,"
                "'angular_velocity': %s",
                EXACT(anomaly), EXACT(rotation), EXACT(spin));
}

static void packing_and_unpacking_keep_place_and_momenta(void **state) {
    game *save = game_new(state, AIRLESS);
    random_source source = random_start(__func__);
    launch_at_random(save, "v", &source);
    json_t *packed = game_state_at(save, "v", 600);
    double now = 0;
    for (int i = 0; i < 100; i++) {
        now += random_uniform(&source, 0, i % 3 ? 3 : 0.02);
        game_advance(save, now);
        json_t *before = game_state(save, "v");
        game_send(save, 200, "PATCH", "", "{'observers': %s, 'settings': {'sleep': %s}}",
                  i % 2 ? "[]" : "['v']", random_below(&source, 2) ? "true" : "false");
        json_t *after = game_state(save, "v");
        assert_json(after, "", "{'mass': 940, 'simulation': '%s'}",
                    i % 2 ? "background" : "physical");
        check_kept(after, before, "position", ROUND_OFF);
        check_kept(after, before, "velocity", ROUND_OFF);
        check_kept(after, before, "angular_momentum", ROUND_OFF);
        assert_rotation_near(rotation_at(after, "rotation"), rotation_at(before, "rotation"),
                             1e-11);
    }
    game_advance(save, 600);
    check_kept(game_state(save, "v"), packed, "position", 100 * ROUND_OFF);
    check_kept(game_state(save, "v"), packed, "angular_momentum", 100 * ROUND_OFF);
}

static void a_neighbour_coasting_in_physics_stays_on_its_conic(void **state) {
    game *save = game_new(state, "{'system': " PLANET_AND_MOON ", 'settings': {'sleep': false}}");
    random_source source = random_start(__func__);
    launch_at_random(save, "eye", &source);
    game_launch(save, "v", BRICK,
                "'near': {'vessel': 'eye', 'offset': [300, 400, 0], 'velocity': [0, 0, 9]}");
    json_t *want = game_state_at(save, "v", 700);
    game_observe(save, "['eye']");
    game_advance(save, 700);
    assert_true(count_at(game_events(save, "v", "simulation_change"), "") >= 2);
    assert_vec3_near(vector_at(game_state(save, "v"), "position"), vector_at(want, "position"),
                     1e-3);
}

/* Returns the brick's angular velocity in its own axes. */
static vec3 brick_spin(quat rotation, vec3 momentum) {
    vec3 local = quat_unrotate(rotation, momentum);
    return (vec3){local.x / 13, local.y / 10, local.z / 5};
}

static quat turned(quat rotation, vec3 spin, double time) {
    return quat_multiply(rotation, quat_about(vec3_unit(spin), vec3_length(spin) * time));
}

/* It spins near its middle axis, and so flips over. */
static void packed_and_physical_vessels_tumble_as_euler_says(void **state) {
    const vec3 momentum = {13 * 0.2, 10 * 1, 5 * 0.3};
    quat want = QUAT_IDENTITY;
    for (int i = 0; i < 200000; i++) { /* The midpoint rule, good to about 1e-7 here. */
        quat middle = turned(want, brick_spin(want, momentum), 0.5e-4);
        want = turned(want, brick_spin(middle, momentum), 1e-4);
    }
    for (int physical = 0; physical < 2; physical++) {
        game *save = game_new(state, AWAKE_IN_VOID);
        game_launch(save, "v", BRICK, AT_ORIGIN ", 'angular_velocity': [0.2, 1, 0.3]");
        game_observe(save, physical ? "['v']" : "[]");
        game_advance(save, 20);
        json_t *got = game_state(save, "v");
        /* Physics takes second-order steps 200 times as long as the reference's. */
        assert_rotation_near(rotation_at(got, "rotation"), want, physical ? 4e-3 : 1e-6);
        assert_vec3_near(vector_at(got, "angular_momentum"), momentum, 1e-11);
    }
}

#define BALL(id, mass, place)                                                                      \
    "{'id': '" id "', 'mass': " #mass ", 'position': " place ","                                   \
    "'shape': {'type': 'sphere', 'radius': 0.25}}"
#define EDGE(parent, child) "{'parent': '" parent "', 'child': '" child "'}"

static json_t *edges_after_spinning(void **state, const char *design, const char *spin) {
    game *save = game_new(state, AWAKE_IN_VOID);
    game_launch(save, "v", design, AT_ORIGIN ", 'angular_velocity': %s", spin);
    assert_json(game_get(save, "/vessels/v/graph"), "edges/0/load", "{'force': null}");
    game_observe(save, "['v']");
    game_advance(save, 1);
    game_restart(save);
    return tree_at(game_get(save, "/vessels/v/graph"), "edges");
}

/* An edge supplies m ω² r to all that lies beyond it. The centre of mass is at the origin. */
static void a_spinning_chain_bears_its_centripetal_force(void **state) {
    json_t *edges = edges_after_spinning(
        state,
        "{'parts': [" BALL("a", 30, "[-2, 0, 0]") "," BALL("b", 20, "[1, 0, 0]") "," BALL(
            "c", 10, "[4, 0, 0]") "], 'edges': [" EDGE("a", "b") "," EDGE("c", "b") "]}",
        "[0, 0, 3]");
    assert_near(number_at(edges, "0/load/force"), 30 * 9 * 2, 1e-9);
    assert_near(number_at(edges, "1/load/force"), 10 * 9 * 4, 1e-9);
    assert_near(number_at(edges, "0/load/torque"), 0, 1e-9);
}

static void an_anchor_off_the_line_of_force_bears_a_torque(void **state) {
    json_t *edges = edges_after_spinning(
        state,
        "{'parts': [" BALL("a", 10, "[-2, 0, 0]") "," BALL(
            "b", 10,
            "[2, 0, 0]") "],"
                         "'edges': [{'parent': 'a', 'child': 'b', 'anchor': [1, 0.5, 0]}]}",
        "[0, 0, 3]");
    assert_near(number_at(edges, "0/load/torque"), 10 * 9 * 2 * 0.5, 1e-9);
}

/* Two like struts hold the tail, one on each side of the line that it pulls along. */
static void edges_in_a_loop_share_its_load(void **state) {
    json_t *edges = edges_after_spinning(
        state,
        "{'parts': [" BALL("a", 10, "[-2, 0, 0]") "," BALL(
            "b", 10, "[2, 0, 0]") "], 'edges': ["
                                  "{'parent': 'a', 'child': 'b', 'anchor': [0, 0, 0.3]},"
                                  "{'parent': 'a', 'child': 'b', 'anchor': [0, 0, -0.3]}]}",
        "[0, 0, 3]");
    assert_near(number_at(edges, "0/load/force"), 10 * 9 * 2 / 2.0, 1e-9);
    assert_near(number_at(edges, "1/load/force"), 10 * 9 * 2 / 2.0, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(packing_and_unpacking_keep_place_and_momenta),
        game_test(a_neighbour_coasting_in_physics_stays_on_its_conic),
        game_test(packed_and_physical_vessels_tumble_as_euler_says),
        game_test(a_spinning_chain_bears_its_centripetal_force),
        game_test(an_anchor_off_the_line_of_force_bears_a_torque),
        game_test(edges_in_a_loop_share_its_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
