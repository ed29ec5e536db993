/* The first law, where vessels crowd: random machines are thrown together, on the ground, on the
 * sea and in orbit. One save runs straight through on one thread, and its twin with every kind of
 * interruption, thread count and SIMD level. Their exports must have the same bytes. */
#include "tests/service/machines.h"
#include "tests/service/twins.h"
#include "tests/support/random.h"

enum { MACHINES = 14, MOST_PIECES = 4, ROUNDS = 8, MOST_THREADS = 4 };

static const double ROUND_LENGTH = 1; /* s */

typedef struct melee {
    random_source source;
    game *whole, *sliced;
    workspace *space;
    vec3 centre, velocity;
} melee;

static const char *random_machine(melee *fight) {
    static const char *const shapes[] = {"'box', 'size': [1, 0.8, 0.6]", "'sphere', 'radius': 0.4",
                                         "'cylinder', 'radius': 0.4, 'height': 0.9",
                                         "'capsule', 'radius': 0.3, 'height': 0.4",
                                         "'cone', 'radius': 0.5, 'height': 0.9"};
    static const char *const joints[] = {
        "'rigid'", "'ball'", "'flexible', 'stiffness': 1e5, 'angular_stiffness': 1e4",
        "'hinge', 'axis': [1, 0, 0], 'motor': {'speed': 1, 'max_effort': 200}",
        "'slider', 'limits': {'lower': 0, 'upper': 0.4}"};
    const char *parts = "", *edges = "";
    int count = 1 + random_below(&fight->source, MOST_PIECES);
    for (int i = 0; i < count; i++) {
        const char *shape = PICK(fight, shapes), *joint = PICK(fight, joints);
        double mass = random_uniform(&fight->source, 20, 400);
        parts =
            json_text(fight->space,
                      "%s%s{'id': 'p%d', 'mass': %g, 'position': [0, 0, %d], 'restitution': 0.3,"
                      "'crash_speed': 9, 'shape': {'type': %s}}",
                      parts, i ? "," : "", i, mass, i, shape);
        if (i > 0) {
            edges =
                json_text(fight->space,
                          "%s%s{'id': 'e%d', 'parent': 'p%d', 'child': 'p%d', 'break_force': 3e4,"
                          "'joint': {'type': %s}}",
                          edges, i > 1 ? "," : "", i, i - 1, i, joint);
        }
    }
    return json_text(fight->space, "{'parts': [%s], 'edges': [%s]}", parts, edges);
}

static void launch(melee *fight, int index) {
    vec3 offset = random_vec3(&fight->source, 3.5);
    quat rotation = random_rotation(&fight->source);
    const char *body = json_text(
        fight->space, "{'id': 'v%d', 'design': %s, 'rotation': %s, " OVER_PLANET "}", index,
        random_machine(fight), EXACT(rotation), EXACT(vec3_add(fight->centre, offset)),
        EXACT(vec3_add_scaled(fight->velocity, -1, offset)));
    assert_int_equal(tell_both(fight, "POST", "/vessels", body), 201);
}

/* Many of these are refused, because the vessel, its part or its edge is gone. */
static void meddle(melee *fight, double now) {
    static const char *const commands[] = {"'decouple', 'edge': 'e1'", "'pin'", "'unpin'",
                                           "'set', 'edge': 'e2', 'position': 0.3"};
    static const char *const modes[] = {"auto", "one_group_serial", "one_group_parallel",
                                        "many_groups_serial", "many_groups_parallel"};
    const char *vessel =
        json_text(fight->space, "/vessels/v%d", random_below(&fight->source, MACHINES));
    vec3 value = random_vec3(&fight->source, 500);
    double start = now + random_uniform(&fight->source, 0, ROUND_LENGTH / 2);
    double end = start + random_uniform(&fight->source, 0.001, 0.1);
    switch (random_below(&fight->source, 6)) {
    case 0:
        tell_both(fight, "POST", json_text(fight->space, "%s/commands", vessel),
                  json_text(fight->space, "{'type': %s}", PICK(fight, commands)));
        break;
    case 1:
        assert_int_equal(tell_both(fight, "PATCH", "",
                                   json_text(fight->space, "{'settings': {'solver_mode': '%s'}}",
                                             PICK(fight, modes))),
                         200);
        break;
    case 2:
        tell_both(fight, "DELETE", "/observers/eye", NULL);
        tell_both(fight, "PUT", "/observers/eye", NULL);
        break;
    default:
        tell_both(
            fight, "PUT", json_text(fight->space, "%s/effects/e", vessel),
            json_text(fight->space,
                      "{'type': 'impulse', 'part': 'p0', 'value': %s, 'start': %s, 'end': %s}",
                      EXACT(value), EXACT(start), value.x > 0 ? EXACT(end) : "null"));
    }
}

static void interrupt(melee *fight) {
    game *save = fight->sliced;
    if (random_below(&fight->source, 2)) {
        game_import(save, game_export(save));
        return;
    }
    save->simd = (simd_level)random_below(&fight->source, (int)simd_best_level() + 1);
    save->threads = 1 + (size_t)random_below(&fight->source, MOST_THREADS);
    game_restart(save);
}

static const char *motion_text(melee *fight, const json_t *state) {
    return json_text(fight->space, "%s %s %s", EXACT(vector_at(state, "position")),
                     EXACT(vector_at(state, "velocity")), EXACT(rotation_at(state, "rotation")));
}

static void play_round(melee *fight, double from, double to) {
    meddle(fight, from);
    meddle(fight, from);
    json_t *foreseen = game_state_at(fight->sliced, "v0", to);
    game_advance(fight->whole, to);
    for (int slice = 0; slice < 3; slice++) {
        from = random_uniform(&fight->source, from, to);
        game_advance(fight->sliced, from);
        interrupt(fight);
    }
    game_advance(fight->sliced, to);
    assert_same_text(game_export(fight->sliced), game_export(fight->whole));
    assert_same_text(motion_text(fight, foreseen),
                     motion_text(fight, game_state(fight->whole, "v0")));
}

static void play(void **state, melee fight, const char *planet_members) {
    fight.whole = game_new(state, STILL_PLANET, planet_members);
    fight.sliced = game_new(state, STILL_PLANET, planet_members);
    fight.space = fight.whole->space;
    fight.whole->threads = 1;
    game_restart(fight.whole);
    tell_both(&fight, "POST", "/vessels",
              json_text(fight.space,
                        "{'id': 'eye', 'design': " PROBE
                        ", 'propagator': 'rigid_body', " OVER_PLANET "}",
                        EXACT(vec3_add(fight.centre, (vec3){50, 0, -4})), EXACT(fight.velocity)));
    assert_int_equal(tell_both(&fight, "PUT", "/observers/eye", NULL), 200);
    for (int i = 0; i < MACHINES; i++) {
        launch(&fight, i);
    }
    double now = 0;
    for (int round = 1; round <= ROUNDS; round++) {
        double next = round * ROUND_LENGTH + (round % 2 ? 0.007 : 0);
        play_round(&fight, now, next);
        now = next;
    }
    assert_true(count_at(game_list(fight.whole, "/events?type=collision"), "") > 0);
    assert_json(game_list(fight.whole, "/events?type=stopped"), "", "[]");
}

static void on_turning_ground(void **state) {
    play(state, (melee){random_start(__func__), .centre.z = PLANET_RADIUS + 5.5},
         ", 'rotation_period': 21600, 'atmosphere': {'depth': 7e4}");
}

static void on_the_sea(void **state) {
    play(state, (melee){random_start(__func__), .centre.z = PLANET_RADIUS + 5.5},
         ", 'ocean': true");
}

static void in_orbit(void **state) {
    play(state, (melee){random_start(__func__), .centre.z = 7e5, .velocity.x = 2246}, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(on_turning_ground),
        game_test(on_the_sea),
        game_test(in_orbit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
