/* Every change from one propagator to another, wherever the vessel is. */
#include "physics/math/axes.h"
#include "tests/service/pairs.h"

/* [rad/s] */
static const vec3 EARTH_SPIN = {0, 0, TAU / 86164.09890369};

/* Round-off at 1e7 m and 1e4 m/s, in m and m/s; and in rad and rad/s. */
static const double LINEAR_TOLERANCE = 1e-7, ANGULAR_TOLERANCE = 1e-12;

/* Gives each pair's state, which has no position if the vessel has no place. */
static void read_states(game *save, json_t *states[PAIRS]) {
    for (int pair = 0; pair < PAIRS; pair++) {
        states[pair] = tree_at(game_get(save, "/vessels/%s", pair_id(save, pair)), "state");
    }
}

static const char *states_at(game *save, double time) {
    return tree_text(save->space, game_list(save, "/states?time=%s", EXACT(time)));
}

static void check_motion(const json_t *got, state_vector want) {
    assert_vec3_near(vector_at(got, "position"), want.position, LINEAR_TOLERANCE);
    assert_vec3_near(vector_at(got, "velocity"), want.velocity, LINEAR_TOLERANCE);
}

/* `before` is the last state that the vessel had, and `ground_turn` is how far its site has turned
 * since. */
static void check_switch(int to, const json_t *before, quat ground_turn, const json_t *after,
                         const json_t *in_kernel) {
    if (to == NONE) {
        assert_json(after, "", "{'body': null, 'position': null, 'mass': 940}");
        return;
    }
    state_vector want = {quat_rotate(ground_turn, vector_at(before, "position")),
                         quat_rotate(ground_turn, vector_at(before, "velocity"))};
    vec3 spin = quat_rotate(ground_turn, vector_at(before, "angular_velocity"));
    if (to == STATIC) {
        want.velocity = vec3_cross(EARTH_SPIN, want.position);
        spin = EARTH_SPIN;
    }
    assert_json(after, "", "{'body': 'Earth', 'mass': 940}");
    check_motion(after, to == SPICE ? motion_at(in_kernel, "") : want);
    assert_rotation_near(rotation_at(after, "rotation"),
                         quat_multiply(ground_turn, rotation_at(before, "rotation")),
                         ANGULAR_TOLERANCE);
    assert_vec3_near(vector_at(after, "angular_velocity"), spin, ANGULAR_TOLERANCE);
}

static void check_events(game *save, int pair) {
    int from = pair_first(pair);
    int to = pair_second(pair);
    json_t *events = game_events(save, pair_id(save, pair), "propagator_change");
    assert_int_equal(json_array_size(events), (from != PHYSICS) + (from != to));
    if (from != to) {
        assert_json(json_array_get(events, json_array_size(events) - 1), "",
                    "{'from': '%s', 'to': '%s', 'time': %s}", propagator_name(from),
                    propagator_name(to), EXACT(SECOND_SWITCH));
    }
}

/* Leaves the save at SECOND_SWITCH, with every vessel switched twice. */
static void switch_and_check(game *save, setting where) {
    json_t *first[PAIRS];
    json_t *before[PAIRS];
    json_t *after[PAIRS];
    read_states(save, first);
    assert_json(first[0], "simulation",
                where == PACKED || where == LANDED ? "'background'" : "'physical'");
    pairs_switch(save, pair_first);
    game_advance(save, SECOND_SWITCH);
    read_states(save, before);
    const char *early = states_at(save, FIRST_SWITCH - 0.5);
    const char *late = states_at(save, FIRST_SWITCH + 0.5);
    pairs_switch(save, pair_second);
    read_states(save, after);
    quat turn = quat_from_rotation_vector(vec3_scale(SECOND_SWITCH - FIRST_SWITCH, EARTH_SPIN));
    for (int pair = 0; pair < PAIRS; pair++) {
        bool was_nowhere = pair_first(pair) == NONE;
        check_switch(pair_second(pair), was_nowhere ? first[pair] : before[pair],
                     was_nowhere && where >= LANDED ? turn : QUAT_IDENTITY, after[pair],
                     before[SPICE * PROPAGATORS + SPICE]);
        check_events(save, pair);
    }
    assert_same_text(states_at(save, FIRST_SWITCH - 0.5), early);
    assert_same_text(states_at(save, FIRST_SWITCH + 0.5), late);
}

static void check_future(void **state, game *save) {
    const char *past = states_at(save, FIRST_SWITCH + 0.5);
    const char *archive = game_export(save);
    game *copy = sky_empty(state, TYPES);
    game_import(copy, archive);
    assert_same_text(game_export(copy), archive);
    game_advance(save, SECOND_SWITCH + 3);
    game_advance(copy, SECOND_SWITCH + 1);
    game_restart(copy);
    game_advance(copy, SECOND_SWITCH + 3);
    assert_same_text(game_export(copy), game_export(save));
    assert_same_text(states_at(copy, FIRST_SWITCH + 0.5), past);
}

static game *play(void **state, setting where) {
    game *save = pairs_launch(state, where);
    switch_and_check(save, where);
    check_future(state, save);
    return save;
}

/* In 3 s at 400 km, gravity of 8.68 m/s² changes the velocity by 26 m/s. J2 is 0.2% of that. */
static void check_who_falls(game *save) {
    static const int movers[] = {PHYSICS, RIGID_BODY, CUSTOM, PAWN};
    for (size_t i = 0; i < COUNT_OF(movers); i++) {
        const char *id = pair_id(save, CUSTOM * PROPAGATORS + movers[i]);
        double change =
            vec3_distance(vector_at(game_state(save, id), "velocity"),
                          vector_at(game_state_at(save, id, SECOND_SWITCH), "velocity"));
        assert_near(change, movers[i] <= RIGID_BODY ? 3 * 8.676 : 0, 0.1);
    }
}

static void packed(void **state) {
    check_who_falls(play(state, PACKED));
}

static void physical_and_asleep(void **state) {
    check_who_falls(play(state, ASLEEP));
}

static void physical_and_awake(void **state) {
    check_who_falls(play(state, AWAKE));
}

static void check_who_stands(game *save) {
    static const int standers[] = {PHYSICS, RIGID_BODY, STATIC, NONE};
    for (size_t i = 0; i < COUNT_OF(standers); i++) {
        int pair = standers[i] * PROPAGATORS + PHYSICS;
        json_t *got = game_state(save, pair_id(save, pair));
        assert_json(got, "situation", "'landed'");
        assert_near(number_at(got, "surface/longitude_deg"), 3 * pair, 1e-9);
    }
}

static void on_the_ground(void **state) {
    check_who_stands(play(state, LANDED));
}

static void on_the_ground_in_a_bubble(void **state) {
    check_who_stands(play(state, LANDED_IN_SIGHT));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sky_test(packed),        sky_test(physical_and_asleep),       sky_test(physical_and_awake),
        sky_test(on_the_ground), sky_test(on_the_ground_in_a_bubble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
