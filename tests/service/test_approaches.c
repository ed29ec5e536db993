/* Closest approaches, against closed forms and against distances sampled densely. */
#include "tests/service/skies.h"
#include "tests/service/supplies.h"
#include "tests/support/random.h"

#define approaches(save, ...) game_list(save, "/vessels/v/approaches?target=" __VA_ARGS__)

static void assert_approach(const json_t *found, size_t index, vec3 want, double tolerance) {
    const json_t *got = json_array_get(found, index);
    assert_non_null(got);
    assert_near(number_at(got, "time"), want.x, tolerance);
    assert_near(number_at(got, "distance"), want.y, tolerance);
    assert_near(number_at(got, "speed"), want.z, tolerance);
}

static void assert_only_approach(const json_t *found, vec3 want, double tolerance) {
    assert_int_equal(json_array_size(found), 1);
    assert_approach(found, 0, want, tolerance);
}

static game *with_a_passer(void **state, const char *position, const char *velocity) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", pod(save, 100, ""), IN_THE_VOID);
    game_launch(save, "w", pod(save, 300, ""), ADRIFT, position, velocity);
    return save;
}

static void straight_lines_pass_once_however_fast(void **state) {
    game *save = with_a_passer(state, "[-1e5, 40, 0]", "[800, 0, 0]");
    const char *untouched = game_export(save);
    assert_only_approach(approaches(save, "w&to=1000y"), (vec3){125, 40, 800}, 1e-9);
    assert_same_text(game_export(save), untouched);
    game_advance(save, 500);
    assert_only_approach(approaches(save, "w&from=0"), (vec3){125, 40, 800}, 1e-9);

    save = with_a_passer(state, "[-3e9, 0, 5]", "[1e7, 0, 0]");
    assert_only_approach(approaches(save, "w"), (vec3){300, 5, 1e7}, 1e-6);
    save = with_a_passer(state, "[-70, 0, 0]", "[1e-4, 0, 0]");
    assert_only_approach(approaches(save, "w&to=1y"), (vec3){7e5, 0, 1e-4}, 1e-6);
}

static void a_span_has_its_end_and_not_its_start(void **state) {
    game *save = with_a_passer(state, "[-1e5, 40, 0]", "[800, 0, 0]");
    assert_only_approach(approaches(save, "w&to=125"), (vec3){125, 40, 800}, 1e-9);
    assert_only_approach(approaches(save, "w&from=124.999"), (vec3){125, 40, 800}, 1e-9);
    assert_json(approaches(save, "w&from=125"), "", "[]");
    assert_json(approaches(save, "w&to=124.999"), "", "[]");
    assert_json(approaches(save, "w&from=7&to=7"), "", "[]");
}

static void circles_meet_once_a_synodic_period(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, CIRCLING, "1e5");
    game_launch(save, "w", PROBE, CIRCLING, "3e5");
    const struct {
        const char *name;
        double radius;
    } targets[] = {{"w", 9e5}, {"moon", MOON_DISTANCE}};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        double radius = targets[i].radius;
        double own = sqrt(PLANET_GM / LOW_RADIUS), other = sqrt(PLANET_GM / radius);
        double synodic = TAU / (own / LOW_RADIUS - other / radius);
        json_t *found =
            approaches(save, "%s&limit=3&to=%s", targets[i].name, EXACT(10.5 * synodic));
        assert_int_equal(json_array_size(found), 10);
        for (size_t n = 0; n < 10; n++) {
            vec3 want = {(double)(n + 1) * synodic, radius - LOW_RADIUS, own - other};
            assert_approach(found, n, want, 1e-6);
        }
    }
}

static void each_periapsis_is_an_approach_to_the_body(void **state) {
    for (int i = 0; i < 3; i++) {
        double rise = 0.1 * pow(3000, i);
        game *save = game_new(state, AIRLESS);
        game_launch(save, "v", PROBE,
                    "'orbit': {'body': 'Planet', 'periapsis_altitude': 1e5,"
                    "'apoapsis_altitude': %s}",
                    EXACT(1e5 + rise));
        double axis = LOW_RADIUS + rise / 2, period = TAU * sqrt(pow(axis, 3) / PLANET_GM);
        json_t *found = approaches(save, "Planet&to=%s", EXACT(3.5 * period));
        assert_int_equal(json_array_size(found), 3);
        double speed = sqrt(PLANET_GM * (2 / LOW_RADIUS - 1 / axis));
        assert_approach(found, 2, (vec3){3 * period, LOW_RADIUS, speed}, 1e-4);
    }
}

static void a_constant_distance_has_none(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, CIRCLING, "1e5");
    game_launch(save, "w", PROBE,
                "'orbit': {'body': 'Planet', 'altitude': 1e5, 'mean_anomaly_deg': 0.01}");
    game_launch(save, "a", PROBE, "'surface': {'body': 'Planet'}");
    game_launch(save, "b", PROBE, "'surface': {'body': 'Planet', 'latitude_deg': 20}");
    assert_json(approaches(save, "w&to=3d"), "", "[]");
    assert_json(approaches(save, "Planet&to=3d"), "", "[]");
    assert_json(approaches(save, "w&from=100y&to=100y1d"), "", "[]");
    assert_json(game_list(save, "/vessels/a/approaches?target=b&to=1000y"), "", "[]");
    assert_json(game_list(save, "/vessels/a/approaches?target=Planet&to=1000y"), "", "[]");
}

/* Braking at 2 m/s² from 20 m/s takes 10 s and 100 m. */
static void a_push_or_a_blow_can_end_the_closing(void **state) {
    game *save = with_a_passer(state, "[-500, 0, 0]", "[20, 0, 0]");
    put_effect(save, "w", "brake", "{'type': 'acceleration', 'value': [-2, 0, 0], 'start': 5}");
    assert_only_approach(approaches(save, "w&to=60"), (vec3){15, 300, 0}, 1e-6);

    for (int change = 20; change <= 30; change += 10) {
        save = with_a_passer(state, "[-500, 0, 0]", "[20, 0, 0]");
        put_effect(save, "w", "blow", "{'type': 'impulse', 'value': [%d, 0, 0], 'start': 5}",
                   -300 * change);
        assert_only_approach(approaches(save, "w&to=60"), (vec3){5, 400, 20}, 1e-9);
        assert_only_approach(approaches(save, "w&to=5"), (vec3){5, 400, 20}, 1e-9);
        assert_json(approaches(save, "w&from=5"), "", "[]");
    }
}

static void a_docking_or_a_crash_is_the_last(void **state) {
    game *save = with_a_passer(state, "[0, 0, 2.51]", "[0, 0, -0.1]");
    game_advance(save, 15);
    command(save, "v", "{'type': 'dock', 'target': 'w'}");
    assert_only_approach(approaches(save, "w&from=0&to=1y"), (vec3){15, 1.01, 0.1}, 1e-9);

    save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, OVER_PLANET, "[0, 0, 7e5]", AT_REST);
    double share = PLANET_RADIUS / LOW_RADIUS;
    double fall = sqrt(pow(LOW_RADIUS, 3) / (2 * PLANET_GM)) *
                  (sqrt(share * (1 - share)) + acos(sqrt(share)));
    double speed = sqrt(2 * PLANET_GM * (1 / PLANET_RADIUS - 1 / LOW_RADIUS));
    assert_only_approach(approaches(save, "Planet"), (vec3){fall, PLANET_RADIUS, speed}, 1e-3);
}

static void a_target_is_followed_from_its_launch(void **state) {
    game *save = game_new(state, "{'system': 'void', 'epoch': '2030-01-01T00:00:00Z'}");
    game_launch(save, "v", PROBE, IN_THE_VOID);
    game_advance(save, 100);
    game_launch(save, "Void", PROBE, ADRIFT, "[-90, 7, 0]", "[3, 0, 0]");
    json_t *found = approaches(save, "Void&from=0");
    assert_only_approach(found, (vec3){130, 7, 3}, 1e-9);
    assert_contains(text_at(found, "0/utc"), "2030-01-01T00:02:");
    assert_json(approaches(save, "Void&from=0&to=50"), "", "[]");
}

enum { SAMPLES = 3001, SPAN = 60000 };

static state_vector apart_at(game *save, double time) {
    const char *query = workspace_format(save->space, "state?body=Planet&time=%s", EXACT(time));
    return state_vector_subtract(motion_at(game_get(save, "/vessels/v/%s", query), ""),
                                 motion_at(game_get(save, "/vessels/w/%s", query), ""));
}

static json_t *samples_of(game *save, const char *id) {
    return tree_at(game_get(save, "/vessels/%s/trajectory?from=0&to=%d&samples=%d&body=Planet", id,
                            SPAN, SAMPLES),
                   "samples");
}

static bool has_one_within(const json_t *found, double from, double to) {
    for (size_t i = 0; i < json_array_size(found); i++) {
        double time = number_at(json_array_get(found, i), "time");
        if (from <= time && time <= to) {
            return true;
        }
    }
    return false;
}

/* Returns the last time at which both were sampled. */
static double assert_none_missed(game *save, const json_t *found) {
    const json_t *own = samples_of(save, "v"), *other = samples_of(save, "w");
    double before = 0, time = 0;
    for (size_t i = 0; i < json_array_size(own) && i < json_array_size(other); i++) {
        state_vector apart = state_vector_subtract(motion_at(json_array_get(own, i), ""),
                                                   motion_at(json_array_get(other, i), ""));
        double opening = vec3_dot(apart.position, apart.velocity);
        double next = number_at(json_array_get(own, i), "time");
        assert_true(!(before < 0 && opening > 0) || has_one_within(found, time, next));
        before = opening;
        time = next;
    }
    return time;
}

static void assert_all_real(game *save, const json_t *found, double until) {
    for (size_t i = 0; i < json_array_size(found); i++) {
        const json_t *each = json_array_get(found, i);
        double time = number_at(each, "time");
        assert_true(i == 0 || time > number_at(json_array_get(found, i - 1), "time"));
        if (time > 1e-3 && time < until - 1e-3) {
            state_vector at = apart_at(save, time);
            state_vector before = apart_at(save, time - 1e-3), after = apart_at(save, time + 1e-3);
            assert_near(number_at(each, "distance"), vec3_length(at.position), 1e-5);
            assert_near(number_at(each, "speed"), vec3_length(at.velocity), 1e-8);
            assert_true(vec3_dot(before.position, before.velocity) < 0);
            assert_true(vec3_dot(after.position, after.velocity) > 0);
        }
    }
}

static void launch_anywhere(game *save, const char *id, const char *centre, double highest,
                            random_source *source) {
    game_launch(save, id, PROBE,
                "'orbit': {'body': '%s', 'periapsis_altitude': 1e5, 'apoapsis_altitude': %g,"
                "'inclination_deg': %g, 'periapsis_argument_deg': %g, 'mean_anomaly_deg': %g}",
                centre, random_uniform(source, 1e5, highest), random_uniform(source, 0, 180),
                random_uniform(source, 0, 360), random_uniform(source, 0, 360));
}

/* The first flies through the moon's sphere. The odd ones are pushed, and so integrated. */
static void random_pairs_agree_with_their_states(void **state) {
    random_source source = random_start(__func__);
    for (int i = 0; i < 6; i++) {
        game *save = game_new(state, AIRLESS);
        if (i == 0) {
            game_launch(save, "v", PROBE, FLYBY);
        } else {
            launch_anywhere(save, "v", "Planet", i < 3 ? 4e5 : 8e6, &source);
        }
        launch_anywhere(save, "w", i % 3 == 0 ? "Moon" : "Planet", 1e6, &source);
        if (i % 2) {
            put_effect(save, "v", "push",
                       "{'type': 'acceleration', 'value': %s, 'start': 500, 'end': 9000}",
                       EXACT(random_vec3(&source, 0.01)));
        }
        game_advance(save, random_uniform(&source, 0, SPAN));
        json_t *found = approaches(save, "w&from=0&to=%d&limit=7", SPAN);
        assert_all_real(save, found, assert_none_missed(save, found));
    }
}

/* The search goes on across the times before and after, for which the kernel has nothing. */
static void a_vessel_on_a_kernel_is_followed_while_it_has_a_place(void **state) {
    game *save = sky_new(state, PLANETS | TYPES, SATELLITE_START - 1000);
    game_send(save, 201, "POST", "/vessels", "{'id': 'w', 'propagator': 'spice', " SATELLITE "}");
    game_launch(save, "v", PROBE,
                "'orbit': {'body': 'Earth', 'altitude': 5e5, 'inclination_deg': 180}");
    json_t *found = approaches(save, "w&to=now+1d");
    size_t turns = 0;
    double before = 0;
    for (int elapsed = 0; elapsed < SATELLITE_END - SATELLITE_START; elapsed += 20) {
        double time = SATELLITE_START + elapsed;
        state_vector apart = state_vector_subtract(motion_at(game_state_at(save, "v", time), ""),
                                                   motion_at(game_state_at(save, "w", time), ""));
        double opening = vec3_dot(apart.position, apart.velocity);
        if (before < 0 && opening > 0) {
            assert_near(number_at(json_array_get(found, turns++), "time"), time - 10, 10);
        }
        before = opening;
    }
    assert_true(turns > 0);
    assert_int_equal(json_array_size(found), turns + (before < 0));
}

static void bad_queries_are_refused(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, CIRCLING, "1e5");
    game_refuses_get(save, 422, "/target", "/vessels/v/approaches");
    game_refuses_get(save, 422, "/target", "/vessels/v/approaches?target=v");
    game_refuses_get(save, 404, NULL, "/vessels/w/approaches?target=v");
    game_refuses_get(save, 422, "/to", "/vessels/v/approaches?target=Moon&to=-1");
    assert_contains(game_refuses_get(save, 422, "/target", "/vessels/v/approaches?target=Mooon"),
                    "nearest body is \"Moon\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(straight_lines_pass_once_however_fast),
        game_test(a_span_has_its_end_and_not_its_start),
        game_test(circles_meet_once_a_synodic_period),
        game_test(each_periapsis_is_an_approach_to_the_body),
        game_test(a_constant_distance_has_none),
        game_test(a_push_or_a_blow_can_end_the_closing),
        game_test(a_docking_or_a_crash_is_the_last),
        game_test(a_target_is_followed_from_its_launch),
        game_test(random_pairs_agree_with_their_states),
        sky_test(a_vessel_on_a_kernel_is_followed_while_it_has_a_place),
        game_test(bad_queries_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
