/* Seasons and later dusks, against a walk of every spell. */
#include "physics/fields/light.h"
#include "tests/service/resources/sunlit.h"

static vec3 star_at(const sunlit *vessel, double time) {
    return body_state_from(vessel->all.descent[0], vessel->home, time).position;
}

/* Returns whether the only darkness at `time` is that of the vessel's own body. */
static bool is_uneclipsed(const sunlit *vessel, double time) {
    vec3 position = track_state(&vessel->path, time).position;
    return sunlit_field(vessel, time) > 0 ||
           light_is_shaded(vessel->home->radius, star_at(vessel, time), position);
}

/* Walks a season, checking all that it promises. Returns the number of whole cycles in it. */
static int64_t check_season(const sunlit *vessel, double first, light_season season) {
    int64_t cycles = 0;
    double last = first;
    for (double time = first; time < season.end;) {
        lit_spell next = sunlit_spell(vessel->light, time);
        double middle = (time + next.end) / 2;
        assert_true(middle > season.end || is_uneclipsed(vessel, middle));
        time = next.end;
        if (next.dusk && time <= season.end) {
            assert_near(sunlight_later_dusk(vessel->light, first, ++cycles), time, EDGE);
            assert_near(time - last, season.period, 0.02 * season.period);
            last = time;
        }
    }
    assert_true(season.end - last <= 1.02 * season.period);
    vec3 moved =
        vec3_cross(vec3_unit(star_at(vessel, first)), vec3_unit(star_at(vessel, season.end)));
    assert_true(vec3_length(moved) <= sin(radians(5.001)));
    return cycles;
}

/* Returns the share of the time up to `until` that is in whole cycles of seasons. */
static double check_seasons(sunlit *vessel, double until) {
    double covered = 0;
    for (double dusk = sunlit_next_dusk(vessel, 0, until); dusk < until;) {
        light_season season = sunlight_season(vessel->light, dusk);
        light_season fresh = sunlight_season(sunlit_fresh(vessel), dusk);
        assert_true(season.period == fresh.period && season.end == fresh.end);
        int64_t cycles = season.period > 0 ? check_season(vessel, dusk, season) : 0;
        double last = sunlight_later_dusk(vessel->light, dusk, cycles);
        covered += fmin(last, until) - dusk;
        dusk = cycles > 0 ? last : sunlit_next_dusk(vessel, dusk, until);
    }
    return covered / until;
}

static light_season first_season(const sunlit *vessel, double *dusk) {
    *dusk = sunlit_next_dusk(vessel, 0, 1e6);
    assert_true(isfinite(*dusk));
    return sunlight_season(vessel->light, *dusk);
}

static void a_far_dusk_is_solved_without_a_walk(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new(STILL_STAR, "Planet");
    sunlit_follow(vessel, sunlit_orbit(vessel, 1e6, 0, 0));
    double dusk = 0;
    light_season season = first_season(vessel, &dusk);
    double year = conic_period(&vessel->home->orbit);
    double synodic = 1 / (1 / conic_period(&vessel->path.orbit) - 1 / year);
    assert_near(season.period, synodic, EDGE);
    assert_near(season.end - dusk, year / 72, 1e-6 * year);
    int64_t work = sunlight_work(vessel->light);
    assert_near(sunlight_later_dusk(vessel->light, dusk, 100000), dusk + 1e5 * synodic, 2 * EDGE);
    assert_true(sunlight_work(vessel->light) - work < 100);
    sunlit_free(vessel);
}

static void eclipses_leave_most_of_the_time_to_seasons(void **state) {
    (void)state;
    const char *const homes[] = {"Kerbin", "Mun"};
    for (size_t i = 0; i < 2; i++) {
        sunlit *vessel = sunlit_new("kerbol", homes[i]);
        sunlit_follow(vessel, sunlit_orbit(vessel, 5e4, 0, 0));
        assert_true(check_seasons(vessel, 2e6) > 0.92);
        sunlit_free(vessel);
    }
}

static void seasons_hold_on_any_ellipse(void **state) {
    (void)state;
    const char *const places[][2] = {{"kerbol", "Kerbin"},
                                     {"kerbol", "Minmus"},
                                     {"kerbol", "Moho"},
                                     {"sol", "Earth"},
                                     {"sol", "Moon"}};
    random_source source = random_start(__func__);
    for (size_t i = 0; i < 5; i++) {
        sunlit *vessel = sunlit_new(places[i][0], places[i][1]);
        double covered = 0;
        for (int j = 0; j < 12; j++) {
            sunlit_follow(vessel, sunlit_random_orbit(vessel, &source, 0.2 * (j % 4)));
            covered += check_seasons(vessel, 3e6);
        }
        assert_true(covered > 0.2);
        sunlit_free(vessel);
    }
}

static void seasons_end_before_the_nights_do(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new("sol", "Earth");
    sunlit_follow(vessel, sunlit_orbit(vessel, 7e5, 0, PI / 2));
    assert_near(check_seasons(vessel, 3.2e7), 0.7, 0.1); /* Nights are gone past a beta of 64°. */
    sunlit_follow(vessel, sunlit_site(vessel, 0, radians(75)));
    assert_near(check_seasons(vessel, 3.2e7), 0.3, 0.15); /* Half the year is polar day or night. */
    sunlit_free(vessel);
}

static void days_on_the_ground_repeat_whichever_way_it_turns(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new("sol", "Earth");
    vessel->processes[0].normal = (vec3){0.6, 0, 0.8};
    sunlit_follow(vessel, sunlit_site(vessel, 200, radians(-35)));
    double dusk = 0;
    assert_near(first_season(vessel, &dusk).period, 86400, 120); /* Sunsets drift with the year. */
    assert_true(check_seasons(vessel, 1e7) > 0.9);
    sunlit_free(vessel);
    vessel = sunlit_new("{'bodies':[{'name':'Star','gm':1e20,'radius':1e9,'luminosity':4e26},"
                        "{'name':'Planet','gm':4e14,'radius':6e6,'rotation_period':-30000,"
                        "'parent':'Star','orbit':{'semi_major_axis':1.5e11}}]}",
                        "Planet");
    sunlit_follow(vessel, sunlit_site(vessel, -1, 0.5));
    assert_true(check_seasons(vessel, 3e6) > 0.9);
    sunlit_free(vessel);
}

static void a_fixed_panel_repeats_unless_it_tumbles_slowly(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new(STILL_STAR, "Planet");
    vessel->processes[0].normal = (vec3){1, 0, 0};
    const double rates[] = {0, sqrt(4e14 / (7e6 * 7e6 * 7e6)), 0.5, 0.004};
    for (size_t i = 0; i < 4; i++) {
        vessel->anchor.spin.angular_momentum = (vec3){0, 0, rates[i]};
        sunlit_follow(vessel, sunlit_orbit(vessel, 1e6, 0, 0));
        double dusk = 0;
        light_season season = first_season(vessel, &dusk);
        assert_true(i < 3 ? season.period > 0 && season.end > 1e9 : season.period == 0);
    }
    sunlit_free(vessel);
}

static void open_paths_and_models_have_no_seasons(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new(STILL_STAR, "Planet");
    model_record lamp = {.type = MODEL_UNIFORM, .value = tensor_from_number(1)};
    for (size_t i = 0; i < 2; i++) {
        vessel->economy.light_models = (model_list){.items = &lamp, .count = i};
        sunlit_follow(vessel, sunlit_orbit(vessel, 1e6, i == 0 ? 1.5 : 0, PI));
        double dusk = 0;
        assert_true(first_season(vessel, &dusk).period == 0);
        assert_true(isnan(sunlight_later_dusk(vessel->light, dusk, 1)));
    }
    sunlit_free(vessel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_far_dusk_is_solved_without_a_walk),
        cmocka_unit_test(eclipses_leave_most_of_the_time_to_seasons),
        cmocka_unit_test(seasons_hold_on_any_ellipse),
        cmocka_unit_test(seasons_end_before_the_nights_do),
        cmocka_unit_test(days_on_the_ground_repeat_whichever_way_it_turns),
        cmocka_unit_test(a_fixed_panel_repeats_unless_it_tumbles_slowly),
        cmocka_unit_test(open_paths_and_models_have_no_seasons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
