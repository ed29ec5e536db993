/* Range crossings are predicted from bounds on acceleration, which pushes and air must not break.
 * The model takes every distance at every step, from paths that are flown with no observer. */
#include <string.h>

#include "tests/service/steering.h"

enum { OBSERVERS = 2, CROWD = 10, STEPS = 3000 };
static const double STEP = 0.05;

/* [m] Physics and rails part by less than this, so this near a range either side is right. */
static const double DOUBT = 0.5;

typedef struct crowd {
    game *save;
    vec3 places[CROWD][STEPS + 1];
} crowd;

static void trace(crowd *all, int index) {
    json_t *samples =
        tree_at(game_get(all->save, "/vessels/v%d/trajectory?to=%g&samples=%d&body=Planet", index,
                         STEP * STEPS, STEPS + 1),
                "samples");
    assert_int_equal(count_at(samples, ""), STEPS + 1);
    for (size_t k = 0; k <= STEPS; k++) {
        all->places[index][k] = vector_at(json_array_get(samples, k), "position");
    }
}

static const char *next_simulation(const char *was, double distance) {
    if (distance <= (strcmp(was, "physical") == 0 ? 3000 : 2500)) {
        return "physical";
    }
    return distance <= (strcmp(was, "background") == 0 ? 20000 : 25000) ? "on_rails" : "background";
}

/* Returns how many changes there were. */
static size_t check_changes(const crowd *all, int index) {
    json_t *events = game_events(all->save, workspace_format(all->save->space, "v%d", index),
                                 "simulation_change");
    const char *was = "background";
    size_t used = 0;
    for (int k = 0; k <= STEPS; k++) {
        double distance = INFINITY;
        for (int observer = 0; observer < OBSERVERS; observer++) {
            distance =
                fmin(distance, vec3_distance(all->places[index][k], all->places[observer][k]));
        }
        const char *got = was;
        json_t *event = json_array_get(events, used);
        if (event && fabs(number_at(event, "time") - k * STEP) < 1e-9) {
            got = text_at(event, "to");
            used++;
        }
        if (strcmp(got, next_simulation(was, distance - DOUBT)) != 0 &&
            strcmp(got, next_simulation(was, distance + DOUBT)) != 0) {
            fail_msg("v%d is %s at %g s, %g m away", index, got, k * STEP, distance);
        }
        was = got;
    }
    assert_int_equal(used, count_at(events, ""));
    return used;
}

/* It waits, dashes at where the first vessel was, brakes, and leaps. The orbital frame is left out:
 * near vertical flight it turns too fast for physics and rails to agree this closely. */
static void dash(game *save, const char *id, random_source *source, vec3 offset) {
    static const effect_axes frames[] = {INERTIAL, LOCAL, SURFACE};
    const char *form = "{'type': 'acceleration', 'value': %s, 'start': %s, 'end': %s}";
    double start = random_uniform(source, 0, 60);
    double duration = random_uniform(source, 10, 35);
    vec3 push = vec3_scale(-random_uniform(source, 0.9, 1.5) / (duration * duration), offset);
    game_effect(save, id, "go", form, EXACT(push), EXACT(start), EXACT(start + duration));
    game_effect(save, id, "brake", form, EXACT(vec3_scale(-1, push)), EXACT(start + duration),
                EXACT(start + 2 * duration));
    game_effect(save, id, "veer", "{'type': 'force', 'frame': '%s', 'value': %s}",
                frame_name(frames[random_below(source, (int)COUNT_OF(frames))]),
                EXACT(random_vec3(source, 20)));
    const char *leap = random_below(source, 2) ? "delta_position" : "delta_velocity";
    vec3 size = random_vec3(source, 1000);
    game_effect(save, id, "leap", "{'type': '%s', 'value': %s, 'start': %s}", leap, EXACT(size),
                EXACT(random_uniform(source, 130, 145)));
}

static void check_crowd(void **state, const char *name, const char *placement) {
    random_source source = random_start(name);
    game *save = game_new(
        state, "{'system': " RUGGED_SYSTEM ", 'settings': {'step': %g, 'gravity': 'full'}}", STEP);
    crowd *all = arena_allocate(&save->space->memory, 1, sizeof *all);
    assert_non_null(all);
    all->save = save;
    game_launch(save, "v0", PROBE, "%s", placement);
    trace(all, 0);
    for (int i = 1; i < CROWD; i++) {
        const char *id = workspace_format(save->space, "v%d", i);
        vec3 offset = vec3_unit(random_vec3(&source, 1));
        offset = vec3_scale(random_uniform(&source, 4000, 40000),
                            (vec3){fabs(offset.x), offset.y, offset.z});
        game_launch(save, id, BRICK,
                    "'near': {'vessel': 'v0', 'offset': %s}, 'angular_velocity': [0.1, 0, 0.2]",
                    EXACT(offset));
        dash(save, id, &source, offset);
        trace(all, i);
    }
    game_observe(save, "['v0', 'v1']");
    game_advance(save, random_uniform(&source, 0, STEP * STEPS));
    game_restart(save);
    game_advance(save, STEP * STEPS);
    size_t changes = 0;
    for (int i = OBSERVERS; i < CROWD; i++) {
        changes += check_changes(all, i);
    }
    assert_true(changes > CROWD - OBSERVERS);
}

static void crossings_in_orbit_match_a_check_at_every_step(void **state) {
    check_crowd(state, __func__, "'orbit': {'body': 'Planet', 'altitude': 3e5}");
}

static void crossings_at_the_edge_of_a_sphere_match_a_check_at_every_step(void **state) {
    check_crowd(state, __func__,
                "'state': {'body': 'Moon', 'position': [0, 2425000, 0], 'velocity': [0, 60, 9]}");
}

static void crossings_at_the_edge_of_the_air_match_a_check_at_every_step(void **state) {
    check_crowd(state, __func__, "'orbit': {'body': 'Planet', 'altitude': 69000}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(crossings_in_orbit_match_a_check_at_every_step),
        game_test(crossings_at_the_edge_of_a_sphere_match_a_check_at_every_step),
        game_test(crossings_at_the_edge_of_the_air_match_a_check_at_every_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
