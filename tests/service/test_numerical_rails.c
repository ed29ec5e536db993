/* Integrated flight from launch to reply: full gravity, a save's own models, the events that conics
 * also have, and the past. */
#include <string.h>

#include "tests/physics/orbit/table.h"
#include "tests/service/reference_flight.h"

#define FULL ", 'gravity': 'full'"

static void zonal_references_hold_end_to_end(void **state) {
    enum { GM = 1, RADIUS, J2, THRUST, TIME = 6, START, END = 14 };
    table rows;
    int count = 0;
    for (table_open(&rows, TABLE_PATH("perturbed.csv")); table_next(&rows);) {
        if (rows.number[THRUST] > 0) {
            continue;
        }
        game *save = game_new(
            state,
            "{'system': {'bodies': [{'name': 'Planet', 'gm': %s, 'radius': %s, 'zonal': [%s]}]}}",
            rows.text[GM], rows.text[RADIUS], rows.text[J2]);
        state_vector start = table_state(&rows, START);
        game_launch(save, "v", PROBE, OVER_PLANET FULL, EXACT(start.position),
                    EXACT(start.velocity));
        game_advance(save, rows.number[TIME]);
        state_vector got = motion_at(game_state(save, "v"), "");
        /* What rails promise; the velocity's share is that of a low orbit's rate, doubled. */
        double tolerance = rows.number[TIME] > 86400 ? 1 : 0.01;
        assert_vec3_near(got.position, table_state(&rows, END).position, tolerance);
        assert_vec3_near(got.velocity, table_state(&rows, END).velocity, 2e-3 * tolerance);
        count++;
    }
    assert_int_equal(count, 8);
}

/* The moon moves this orbit by tens of kilometres. */
static void a_third_body_pulls_on_vessel_and_planet(void **state) {
    influences law = {PLANET_GM, MOON_GM, MOON_DISTANCE, .type = TORQUE};
    motion start = {{5e6, 1e6, 0}, {-100, 750, 300}, .attitude = triad_of(QUAT_IDENTITY)};
    motion early = fly(&law, start, 0, 200, 100);
    motion late = fly(&law, early, 200, 4e4, 8000);
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, PLANET_AND_MOON);
        game_launch(save, "v", PROBE, OVER_PLANET FULL, EXACT(narrow(start.position)),
                    EXACT(narrow(start.velocity)));
        game_advance(save, mode == AWAKE ? 200 : 4e4);
        assert_vec3_near(vector_at(game_state(save, "v"), "position"),
                         narrow(mode == AWAKE ? early.position : late.position), 0.01);
    }
}

/* BRICK's long axis is z. With x along the orbit's normal it swings about the vertical at
 * n sqrt(3 (10 - 5) / 13). Patched gravity leaves it turning steadily. */
static void the_gravity_gradient_makes_a_long_vessel_librate(void **state) {
    const double rate = sqrt(4e6 / 1e9), swing = 1e-3, libration = rate * sqrt(15.0 / 13);
    const vec3 normal = {0, 0, 1};
    const quat upright =
        quat_multiply(quat_about((vec3){1, 0, 0}, PI), quat_about((vec3){0, 1, 0}, PI / 2));
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, "{'bodies': [{'name': 'Planet', 'gm': 4e6}]}");
        for (int full = 0; full < 2; full++) {
            game_launch(save, full ? "full" : "patched", BRICK,
                        CIRCLING
                        ", 'gravity': '%s', 'rotation': %s, 'angular_velocity': [0, 0, %s]",
                        "1000", full ? "full" : "patched",
                        EXACT(quat_multiply(quat_about(normal, swing), upright)), EXACT(rate));
        }
        for (int time = 17; time < 100; time += 17) {
            game_advance(save, time);
            double pitch = rate * time + swing * cos(libration * time);
            /* The swing's own size slows it by 2.5e-7, and physics errs by (n h)² = 2e-6 of a turn.
             */
            assert_rotation_near(rotation_at(game_state(save, "full"), "rotation"),
                                 quat_multiply(quat_about(normal, pitch), upright),
                                 mode < PHYSICAL ? 1e-8 : 1e-5);
            assert_rotation_near(rotation_at(game_state(save, "patched"), "rotation"),
                                 quat_multiply(quat_about(normal, rate * time + swing), upright),
                                 1e-9);
        }
    }
}

static void a_save_s_own_gravity_acts_from_when_it_is_set(void **state) {
    const char *form = "{'models': [{'type': 'uniform', 'value': %s}]}";
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, EMPTY_SYSTEM);
        game_launch(save, "v", PROBE, AT_ORIGIN FULL);
        game_launch(save, "patched", PROBE, OVER_PLANET, "[9, 9, 9]", "[0, 0, 0]");
        game_advance(save, 1);
        game_send(save, 200, "PUT", "/fields/gravity", form, "[0, 0, -2]");
        game_advance(save, 3);
        game_send(save, 200, "PUT", "/fields/gravity", form, "[6, 0, 0]");
        game_advance(save, 4);
        game_restart(save);
        assert_vec3_near(vector_at(game_state(save, "v"), "position"), (vec3){3, 0, -8}, 1e-10);
        assert_vec3_near(vector_at(game_state(save, "patched"), "position"), (vec3){9, 9, 9}, 0);
        assert_vec3_near(vector_at(game_state_at(save, "v", 0.5), "position"), (vec3){0, 0, 0}, 0);
        assert_vec3_near(vector_at(game_state_at(save, "v", 2), "position"), (vec3){0, 0, -1},
                         1e-10);
    }
}

static void a_point_model_holds_a_circular_orbit(void **state) {
    game *save = game_in(state, BACKGROUND, EMPTY_SYSTEM);
    game_send(save, 200, "PUT", "/fields/gravity",
              "{'models': [{'type': 'point', 'position': [0, 0, 50], 'strength': -1e5}]}");
    game_launch(save, "v", PROBE, OVER_PLANET FULL, "[1000, 0, 50]", "[0, 10, 0]");
    game_advance(save, 1000);
    assert_vec3_near(vector_at(game_state(save, "v"), "position"),
                     (vec3){1000 * cos(10), 1000 * sin(10), 50}, 1e-6);
}

/* Gives the text of where "v" was and how it moved, or of why that cannot be told. */
static const char *past_of(game *save, double time) {
    static const char *const members[] = {"body",     "position",         "velocity",
                                          "rotation", "angular_momentum", "status"};
    json_t *got =
        game_request(save, "GET",
                     workspace_format(save->space, "/vessels/v/state?time=%s", EXACT(time)), NULL)
            .json;
    json_t *kept = workspace_parse(save->space, "{}");
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        json_object_set(kept, members[i], tree_at(got, members[i]));
    }
    return tree_text(save->space, kept);
}

/* Packed flight is replayed, so its past is what was seen at the time. Physics leaves samples, and
 * what they tell must not change either. */
static void no_change_rewrites_the_past(void **state) {
    enum { CHANGES = 120 };
    random_source source = random_start(__func__);
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, RUGGED_SYSTEM);
        game_launch(save, "v", LOPSIDED, CIRCLING FULL, "4e5");
        const char *seen[CHANGES];
        for (int i = 0; i < CHANGES; i++) {
            game_advance(save, 2 * i + 1);
            const char *present = past_of(save, 2 * i + 1);
            game_advance(save, 2 * i + 2);
            seen[i] = mode < PHYSICAL ? present : past_of(save, 2 * i + 1);
            order next = random_order(save->space, &source, "v", 2 * i + 2);
            assert_true(game_request(save, next.method, next.path, next.body).head.status < 500);
        }
        game_import(save, game_export(save));
        for (int i = 0; i < CHANGES; i++) {
            assert_same_text(past_of(save, 2 * i + 1), seen[i]);
        }
    }
}

static json_t *meetings_of(game *save, const char *id) {
    json_t *all = game_list(save, "/events?vessel=%s", id);
    for (size_t i = count_at(all, ""); i-- > 0;) {
        if (strcmp(text_at(json_array_get(all, i), "type"), "simulation_change") == 0) {
            json_array_remove(all, i);
        }
    }
    return all;
}

/* Flies twins, one of them integrated because a force of nothing acts on it. Returns how many
 * events each had after its launch. */
static size_t compare_with_conic(void **state, regime mode, const char *placement, double span) {
    game *save = game_in(state, mode, PLANET_AND_MOON);
    game_launch(save, "conic", PROBE, "%s, 'propagator': 'rigid_body'", placement);
    game_launch(save, "pushed", PROBE, "%s, 'propagator': 'rigid_body'", placement);
    game_effect(save, "pushed", "e", "{'type': 'force', 'value': [0, 0, 0]}");
    game_advance(save, span);
    json_t *want = meetings_of(save, "conic");
    json_t *got = meetings_of(save, "pushed");
    assert_same_text(tree_text(save->space, tree_column(save->space, got, "type")),
                     tree_text(save->space, tree_column(save->space, want, "type")));
    for (size_t i = 0; i < count_at(want, ""); i++) {
        /* 1 mm, at the 1 m/s with which the shallowest graze comes in. */
        assert_near(number_at(json_array_get(got, i), "time"),
                    number_at(json_array_get(want, i), "time"), 1e-3);
    }
    assert_vec3_near(vector_at(game_state(save, "pushed"), "position"),
                     vector_at(game_state(save, "conic"), "position"), 1);
    return count_at(want, "") - 1;
}

/* Each passes a boundary at 30 s, `depth` [m] inside it. */
static size_t graze_ground(void **state, regime mode, random_source *source, double depth) {
    double axis = random_uniform(source, 1e6, 3e6);
    char placement[256];
    snprintf(placement, sizeof placement,
             "'orbit': {'body': 'Planet', 'semi_major_axis': %.17g, 'eccentricity': %.17g, "
             "'mean_anomaly_deg': %.17g}",
             axis, 1 - (PLANET_RADIUS - depth) / axis,
             degrees(-30 * sqrt(PLANET_GM / axis) / axis));
    return compare_with_conic(state, mode, placement, 60);
}

/* It crosses over the Moon's pole, on a circle about the planet that is carried back from there. */
static size_t graze_sphere(void **state, regime mode, random_source *source, double depth) {
    double angle = 30 * sqrt(PLANET_GM / MOON_DISTANCE) / MOON_DISTANCE;
    influences law = {PLANET_GM, .type = TORQUE};
    motion pass = {{MOON_DISTANCE * cos(angle), MOON_DISTANCE * sin(angle), MOON_SPHERE - depth},
                   {random_uniform(source, 1500, 3000), 0, 0},
                   .attitude = triad_of(QUAT_IDENTITY)};
    motion start = fly(&law, pass, 30, 0, 30);
    char placement[512];
    snprintf(placement, sizeof placement, OVER_PLANET, EXACT(narrow(start.position)),
             EXACT(narrow(start.velocity)));
    return compare_with_conic(state, mode, placement, 60);
}

static void grazes_and_near_misses_are_those_of_the_conic(void **state) {
    static const double depths[] = {100, 0.5, -0.5};
    random_source source = random_start(__func__);
    for (size_t i = 0; i < 2 * COUNT_OF(depths); i++) {
        regime mode = i % 2 ? PHYSICAL : BACKGROUND;
        size_t events = depths[i / 2] > 0 ? 2 : 0;
        assert_int_equal(graze_ground(state, mode, &source, depths[i / 2]), events);
        assert_int_equal(graze_sphere(state, mode, &source, depths[i / 2]), events);
    }
}

static void flybys_and_falls_are_those_of_the_conic(void **state) {
    assert_int_equal(compare_with_conic(state, BACKGROUND, FLYBY, 86400), 2);
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        const char *leaving =
            "'state': {'body': 'Moon', 'position': [0, 2428000, 0], 'velocity': [9, 80, 0]}";
        const char *settling = "'state': {'body': 'Moon', 'position': [0, 0, 200010]}";
        assert_int_equal(compare_with_conic(state, mode, leaving, 40), 1);
        assert_int_equal(compare_with_conic(state, mode, settling, 10), 2);
    }
}

/* The flight passes through the Moon's sphere between the two times. */
static void placements_are_carried_both_ways_under_full_gravity(void **state) {
    const char *form =
        "'state': {'body': 'Planet', 'position': %s, 'velocity': %s, 'time': %g}" FULL;
    const double span = 5e4;
    game *save = game_in(state, BACKGROUND, RUGGED_SYSTEM);
    state_vector first = motion_at(game_launch(save, "v", PROBE, FLYBY FULL), "");
    state_vector last = motion_at(game_get(save, "/vessels/v/state?time=%g&body=Planet", span), "");
    json_t *back =
        game_launch(save, "back", PROBE, form, EXACT(last.position), EXACT(last.velocity), span);
    /* 1 cm a day, which the flyby and the fall to periapsis each magnify. */
    assert_vec3_near(vector_at(back, "position"), first.position, 0.1);
    assert_vec3_near(vector_at(back, "velocity"), first.velocity, 1e-3);
    game_advance(save, span);
    assert_int_equal(count_at(game_events(save, "v", "soi_change"), ""), 2);
    json_t *on =
        game_launch(save, "on", PROBE, form, EXACT(first.position), EXACT(first.velocity), 0.0);
    assert_vec3_near(vector_at(on, "position"), last.position, 0.1);
    game_refuses(save, 422, "/state/time", "POST", "/vessels",
                 "{'design': " PROBE FULL
                 ", 'state': {'body': 'Planet', 'position': [7e5, 0, 0], 'time': 6e4}}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(zonal_references_hold_end_to_end),
        game_test(a_third_body_pulls_on_vessel_and_planet),
        game_test(the_gravity_gradient_makes_a_long_vessel_librate),
        game_test(a_save_s_own_gravity_acts_from_when_it_is_set),
        game_test(a_point_model_holds_a_circular_orbit),
        game_test(no_change_rewrites_the_past),
        game_test(grazes_and_near_misses_are_those_of_the_conic),
        game_test(flybys_and_falls_are_those_of_the_conic),
        game_test(placements_are_carried_both_ways_under_full_gravity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
