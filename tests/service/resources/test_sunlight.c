/* Spells of light, against closed forms and against dense samples of the field. */
#include "service/bodies/kernels.h"
#include "tests/service/resources/sunlit.h"

static const char TWO_STARS[] =
    "{'bodies':[{'name':'Star','gm':1e20,'radius':7e8,'luminosity':4e26},"
    "{'name':'Dwarf','gm':1e19,'radius':2e8,'luminosity':2e26,'parent':'Star',"
    "'orbit':{'semi_major_axis':3e11,'eccentricity':0.6,'inclination_deg':20}},"
    "{'name':'Planet','gm':4e14,'radius':6e6,'parent':'Star',"
    "'orbit':{'semi_major_axis':1.5e11,'mean_anomaly_deg':40}}]}";

static const char STARLESS[] = "{'bodies':[{'name':'Planet','gm':4e14,'radius':6e6}]}";

typedef struct tally {
    int spells, dusks, nightfalls; /* A nightfall is into any shadow. */
    double end;
    double total, sampled; /* [s] Integrals of the exposure. */
} tally;

/* For a fixed panel, the star must be the root. */
static double panel_share(const sunlit *vessel, double time) {
    vec3 normal = vessel->processes[0].normal;
    if (!vec3_is_finite(normal)) {
        return 1;
    }
    pose at = track_pose(&vessel->path, time);
    vec3 star = body_state_from(vessel->all.descent[0], vessel->home, time).position;
    vec3 sunward = vec3_unit(vec3_subtract(star, at.state.position));
    return fmax(vec3_dot(quat_rotate(at.rotation, normal), sunward), 0);
}

/* Checks that the field is steady from just after `start` to just before `end`, so that no edge is
 * late or missed. Returns the integral by the midpoint rule. */
static double sample_spell(const sunlit *vessel, double start, double end, int samples) {
    double first = sunlit_field(vessel, start + SHORTEST_SPELL);
    double allowed = 0.0045 * first; /* 0.2%, and as much again from a small orbit's ripple. */
    double step = (end - start) / samples, sum = 0;
    for (int i = 0; i < samples; i++) {
        double time = fmax(start + (i + 0.5) * step, start + SHORTEST_SPELL);
        double flux = sunlit_field(vessel, time);
        assert_near(flux, first, allowed);
        sum += flux * panel_share(vessel, time) * step;
    }
    assert_near(sunlit_field(vessel, end - EDGE), first, allowed);
    return sum;
}

static tally walk(const sunlit *vessel, double start, double until, int samples) {
    tally sum = {.end = start};
    while (sum.end < until) {
        lit_spell next = sunlit_spell(vessel->light, sum.end);
        sum.sampled += sample_spell(vessel, sum.end, next.end, samples);
        sum.total += next.exposure * (next.end - sum.end);
        double before = sunlit_field(vessel, next.end - EDGE);
        double after = sunlit_field(vessel, next.end + EDGE);
        assert_true(!next.dusk || after < 0.99 * before);
        sum.nightfalls += before > 0 && after == 0;
        sum.dusks += next.dusk;
        sum.spells++;
        sum.end = next.end;
    }
    return sum;
}

static tally agree(const sunlit *vessel, double start, double until) {
    tally sum = walk(vessel, start, until, 100);
    assert_near(sum.total, sum.sampled, 1e-5 * sum.sampled);
    return sum;
}

static void a_circular_orbit_has_one_spell_of_day_and_one_of_night(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new(STILL_STAR, "Planet");
    for (int degree = 0; degree < 60; degree += 7) {
        double beta = radians(degree);
        sunlit_follow(vessel, sunlit_orbit(vessel, 1e6, 0, beta));
        double period = conic_period(&vessel->path.orbit);
        double half = acos(sqrt(1 - 36.0 / 49) / cos(beta)) / TAU * period;
        lit_spell day = sunlit_spell(vessel->light, 0);
        lit_spell night = sunlit_spell(vessel->light, day.end);
        lit_spell next = sunlit_spell(vessel->light, night.end);
        /* The tolerances on times are the star's own motion. */
        assert_near(day.end, 0.75 * period - half, 1e-4);
        assert_near(night.end - day.end, 2 * half, 1e-5);
        assert_near(next.end - day.end, period, 1e-4);
        assert_near(next.exposure, 1, 1e-4); /* The day side is nearer to the star. */
        assert_true(day.dusk && night.exposure == 0 && !night.dusk && next.dusk);
    }
    sunlit_free(vessel);
}

static void a_graze_is_found_however_brief(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new(STILL_STAR, "Planet");
    double period = TAU * sqrt(7e6 * 7e6 * 7e6 / 4e14);
    for (int i = 0; i < 5; i++) {
        double length = 30 * pow(0.1, i);
        double beta = acos(sqrt(1 - 36.0 / 49) / cos(PI * length / period));
        sunlit_follow(vessel, sunlit_orbit(vessel, 1e6, 0, beta));
        double dusk = sunlit_next_dusk(vessel, 0, period);
        /* The briefest is 1 µm deep, which is 1000 times the round-off. */
        assert_near(sunlit_spell(vessel->light, dusk).end - dusk, length, 0.01 * length);
        assert_true(sunlight_work(vessel->light) < 2000);
    }
    sunlit_free(vessel);
}

/* A fixed panel's spells have a set length, so their ends can be slid up to the dusk. */
static void a_dusk_is_not_lost_just_after_a_spell(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new(STILL_STAR, "Planet");
    vessel->processes[0].normal = (vec3){1, 0, 0};
    sunlit_follow(vessel, sunlit_site(vessel, 0, 0));
    double dusk = sunlit_next_dusk(vessel, 0, 80000);
    double length = sunlit_spell(vessel->light, 40000).end - 40000;
    for (int i = -50; i < 50; i++) {
        double start = dusk - length + i * SHORTEST_SPELL / 4;
        assert_near(sunlit_next_dusk(vessel, start, 80000), dusk, EDGE);
    }
    sunlit_free(vessel);
}

static void the_ground_has_day_and_night_even_under_the_radius(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new(STILL_STAR, "Planet");
    const double altitudes[] = {0, -3, 5000};
    for (size_t i = 0; i < 3; i++) {
        sunlit_follow(vessel, sunlit_site(vessel, altitudes[i], 0.7));
        double dip = acos(fmin(6e6 / (6e6 + altitudes[i]), 1));
        double half = acos(sin(dip) / cos(0.7)) / TAU * 80000;
        lit_spell night = sunlit_spell(vessel->light, 0);
        lit_spell day = sunlit_spell(vessel->light, night.end);
        assert_near(night.end, half, 0.01); /* The star's own motion. */
        assert_near(day.end, 80000 - half, 0.01);
        assert_near(day.exposure, 1, 1e-4);
        assert_true(night.exposure == 0 && day.dusk);
    }
    sunlit_free(vessel);
}

static void a_path_along_the_terminator_does_not_stall(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new("kerbol", "Kerbin");
    const path_record paths[] = {sunlit_site(vessel, 0, PI / 2), sunlit_site(vessel, 0, -PI / 2),
                                 sunlit_orbit(vessel, 1e4, 0, PI / 2)};
    for (size_t i = 0; i < 3; i++) {
        sunlit_follow(vessel, paths[i]);
        lit_spell first = sunlit_spell(vessel->light, 0);
        assert_true(first.end > 1000 && first.exposure > 0.9);
        assert_true(sunlight_work(vessel->light) < 5000);
    }
    sunlit_free(vessel);
}

/* r² dθ/dt is the angular momentum h, so an orbit collects 2π / h times the flux at 1 m. */
static void an_eccentric_solar_orbit_follows_the_inverse_square(void **state) {
    (void)state;
    sunlit *vessel =
        sunlit_new("{'bodies':[{'name':'Star','gm':1e20,'radius':1e9,'luminosity':4e26}]}", "Star");
    sunlit_follow(vessel, sunlit_orbit(vessel, 4e10, 0.8, 0.3));
    tally sum = agree(vessel, 0, conic_period(&vessel->path.orbit));
    state_vector first = vessel->anchor.path.state;
    vec3 last = track_state(&vessel->path, sum.end).position;
    double angle = TAU + asin(vec3_length(vec3_cross(vec3_unit(first.position), vec3_unit(last))));
    double momentum = vec3_length(vec3_cross(first.position, first.velocity));
    assert_near(sum.total * RATED_FLUX * momentum * 2 * TAU / 4e26, angle, 1e-9);
    assert_in_range(sum.spells, 2 * log(9) / 0.001, 6000);
    sunlit_free(vessel);
}

static void a_fixed_panel_gives_the_cosine(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new(STILL_STAR, "Planet");
    for (int i = 0; i < 8; i++) {
        vessel->processes[0].normal = (vec3){-cos(0.4 * i), 0, sin(0.4 * i)};
        sunlit_follow(vessel, sunlit_orbit(vessel, 1e6, 0, 0));
        lit_spell day = sunlit_spell(vessel->light, 0);
        assert_near(day.exposure, fmax(cos(0.4 * i), 0), 2e-4); /* The orbit's size. */
        assert_true(day.dusk);
    }
    vessel->processes[0].normal = (vec3){1, 0, 0};
    /* At the very radius, round-off blurs the field's own terminator by 1e-8 rad. */
    sunlit_follow(vessel, sunlit_site(vessel, -1, 0));
    assert_near(agree(vessel, 0, 70000).total, 80000 / PI, 80000 / PI * 2e-4);
    sunlit_free(vessel);
}

static void set_tumbling(sunlit *vessel, random_source *source, double rate) {
    vessel->processes[0].normal = vec3_unit(random_vec3(source, 1));
    vessel->anchor.totals.inertia.moments = (vec3){1.6, 1, 2.3};
    vessel->anchor.totals.inertia.frame = random_rotation(source);
    vessel->anchor.spin.rotation = random_rotation(source);
    vessel->anchor.spin.angular_momentum = vec3_scale(rate, vec3_unit(random_vec3(source, 1)));
}

static void a_slow_tumble_is_followed(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    sunlit *vessel = sunlit_new("kerbol", "Kerbin");
    for (int i = 0; i < 10; i++) {
        set_tumbling(vessel, &source, 0.01);
        sunlit_follow(vessel, sunlit_random_orbit(vessel, &source, 0.1));
        tally sum = walk(vessel, 0, 5000, 50);
        assert_near(sum.total, sum.sampled, 2e-6 * sum.end);
    }
    sunlit_free(vessel);
}

/* Attitudes are sampled at random over years, since near a resonance of wobble and turning they are
 * slow to even out. The tolerance is at least five sigmas of the samples' mean. */
static void a_fast_tumble_is_averaged(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    sunlit *vessel = sunlit_new(STILL_STAR, "Planet");
    for (int i = 0; i < 12; i++) {
        set_tumbling(vessel, &source, 10);
        path_record path = sunlit_orbit(vessel, 1e6, 0, 0);
        path.type = i % 4 == 0 ? PATH_LINEAR : PATH_CONIC;
        sunlit_follow(vessel, path);
        lit_spell day = sunlit_spell(vessel->light, 0);
        assert_true(day.end > 2000);
        vec3 place = track_state(&vessel->path, day.end / 2).position;
        vec3 sunward = vec3_unit(vec3_subtract((vec3){-1e11, 0, 0}, place));
        double sum = 0;
        for (int j = 0; j < 40000; j++) {
            quat turn = track_pose(&vessel->path, random_uniform(&source, 0, 1e8)).rotation;
            sum += fmax(vec3_dot(quat_rotate(turn, vessel->processes[0].normal), sunward), 0);
        }
        assert_near(day.exposure, sum / 40000, 0.01);
    }
    sunlit_free(vessel);
}

static void eclipses_by_other_bodies_are_found(void **state) {
    (void)state;
    const char *const homes[] = {"Kerbin", "Mun", "Laythe"};
    for (size_t i = 0; i < 3; i++) {
        sunlit *vessel = sunlit_new("kerbol", homes[i]);
        sunlit_follow(vessel, sunlit_orbit(vessel, 8e4, 0, 0));
        tally sum = agree(vessel, 0, 6e5);
        assert_true(sum.nightfalls > sum.dusks && sum.dusks > 100);
        sunlit_follow(vessel, sunlit_site(vessel, 10, 0.1));
        assert_true(agree(vessel, 0, 1e6).nightfalls > 5);
        sunlit_free(vessel);
    }
}

static void conics_of_every_shape_agree_with_the_field(void **state) {
    (void)state;
    const char *const places[][2] = {{"kerbol", "Kerbin"}, {"kerbol", "Mun"},
                                     {"kerbol", "Ike"},    {"sol", "Earth"},
                                     {"sol", "Moon"},      {TWO_STARS, "Planet"}};
    const double eccentricities[] = {0, 0.01, 0.3, 0.9, 1, 3};
    random_source source = random_start(__func__);
    for (size_t i = 0; i < 6; i++) {
        sunlit *vessel = sunlit_new(places[i][0], places[i][1]);
        int dusks = 0;
        for (size_t j = 0; j < 24; j++) {
            sunlit_follow(vessel, sunlit_random_orbit(vessel, &source, eccentricities[j % 6]));
            dusks += agree(vessel, -2e4, 2e4).dusks;
        }
        assert_true(dusks > 5);
        sunlit_free(vessel);
    }
}

/* As the year goes round, the nights of a polar orbit dwindle to nothing and come back. */
static void polar_orbits_and_sites_agree_with_the_field(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new("kerbol", "Kerbin");
    sunlit_follow(vessel, sunlit_orbit(vessel, 1e5, 0, PI / 2));
    assert_in_range(agree(vessel, 0, 1.2e6).dusks, 100, 400);
    sunlit_free(vessel);
    vessel = sunlit_new("sol", "Earth");
    sunlit_follow(vessel, sunlit_site(vessel, 100, radians(80)));
    assert_in_range(agree(vessel, 0, 3.2e7).dusks, 90, 120);
    sunlit_free(vessel);
}

static void straight_and_radial_paths_agree_with_the_field(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new(STILL_STAR, "Planet");
    path_record path = path_through(vessel->home, (state_vector){{5e7, -1e8, 0}, {0, 1e5, 0}}, 0);
    path.type = PATH_LINEAR;
    sunlit_follow(vessel, path);
    assert_near(sunlit_next_dusk(vessel, 0, 2000), 940, 1e-5);
    assert_int_equal(agree(vessel, 0, 2000).dusks, 1);
    vec3 up = {0.8, 0.6, 0};
    sunlit_follow(
        vessel,
        path_through(vessel->home, (state_vector){vec3_scale(7e6, up), vec3_scale(8e3, up)}, 0));
    assert_int_equal(agree(vessel, 0, 3000).dusks, 1);
    sunlit_free(vessel);
}

static void follow_integrated(sunlit *vessel, dynamics_record *dynamics, path_record path) {
    *dynamics = (dynamics_record){.full_gravity = true, .first_step = NAN};
    path.type = PATH_INTEGRATED;
    vessel->anchor.dynamics = dynamics;
    sunlit_follow(vessel, path);
}

static void an_integrated_track_agrees_with_the_field(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new("sol", "Earth");
    dynamics_record dynamics;
    follow_integrated(vessel, &dynamics, sunlit_orbit(vessel, 4e5, 0.01, 0.2));
    tally sum = agree(vessel, 0, 17000);
    assert_in_range(sum.dusks, 3, 4);
    assert_true(sum.spells < 500);
    sunlit_free(vessel);
}

static void a_rover_drives_into_the_night(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new(STILL_STAR, "Planet");
    dynamics_record dynamics;
    double speed = 20 + TAU * 6e6 / 80000;
    state_vector start = {{-1000, -6e6 + 1, 0}, {speed, 0, 0}};
    follow_integrated(vessel, &dynamics, path_through(vessel->home, start, 0));
    dynamics.stands_on = FOOTING_GROUND;
    assert_near(sunlit_next_dusk(vessel, 0, 10), 1000 / speed, 1e-4); /* Its path curves. */
    assert_true(sunlit_spell(vessel->light, 3).exposure == 0);
    assert_true(sunlight_work(vessel->light) < 5000);
    sunlit_free(vessel);
}

/* Near the limit, a time is only good to 2 ms. */
static void make_headway(sunlit *vessel, path_record path) {
    const double starts[] = {0, 0.99 * TIME_LIMIT};
    for (size_t i = 0; i < 2; i++) {
        sunlit_follow(vessel, path);
        for (double time = starts[i]; time < starts[i] + 2e4;) {
            lit_spell next = sunlit_spell(vessel->light, time);
            assert_near(next.exposure, 0.6, 0.6); /* From dark to a little over the rated flux. */
            assert_true(sunlight_work(vessel->light) < 1000000);
            time = next.end;
        }
    }
}

static void extreme_times_and_places_still_make_headway(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new("kerbol", "Kerbin");
    vessel->processes[0].normal = (vec3){1, 0, 0};
    make_headway(vessel, sunlit_orbit(vessel, 1e5, 0.1, 0.1));
    make_headway(vessel, sunlit_site(vessel, 0, 0.4));
    make_headway(vessel, sunlit_site(vessel, 1e9, 0));
    make_headway(vessel, sunlit_site(vessel, -vessel->home->radius, 0));
    make_headway(vessel, path_through(vessel->home, (state_vector){.position = {8e5, 3e5, 0}}, 0));
    sunlit_free(vessel);
}

static void a_kernel_track_is_dark_where_it_has_no_place(void **state) {
    (void)state;
    sunlit *vessel = sunlit_new("sol", "Earth");
    kernel *loaded = NULL;
    assert_int_equal(kernel_load(SOURCE_DIR "/tests/data/spk/types.bsp", &loaded, &(error){0}),
                     STATUS_OK);
    const kernel *items[] = {loaded};
    vessel->all.kernels = (kernel_set){items, 1};
    vessel->all.epoch = 8e8;
    sunlit_follow(
        vessel, (path_record){.type = PATH_KERNEL, .body = "Earth", .spice_id = -20, .kernels = 1});
    lit_spell before = sunlit_spell(vessel->light, -100);
    assert_true(before.end == 0 && before.exposure == 0);
    assert_true(agree(vessel, 0, 3000).total > 0);
    assert_true(sunlit_spell(vessel->light, 3600).exposure == 0);
    kernel_free(loaded);
    sunlit_free(vessel);
}

static void with_no_place_or_no_star_it_is_dark_for_ever(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        sunlit *vessel = sunlit_new(i == 0 ? STARLESS : STILL_STAR, "Planet");
        path_record path = sunlit_orbit(vessel, 1e6, 0, 0);
        path.type = i == 0 ? PATH_CONIC : PATH_NOWHERE;
        sunlit_follow(vessel, path);
        lit_spell all = sunlit_spell(vessel->light, 5);
        assert_true(all.end == INFINITY && all.exposure == 0 && !all.dusk);
        sunlit_free(vessel);
    }
}

static void the_saves_own_models_shine_too(void **state) {
    (void)state;
    model_record models[] = {{.type = MODEL_UNIFORM, .value = tensor_from_number(RATED_FLUX / 2)},
                             {.type = MODEL_POINT,
                              .body = "Planet",
                              .position = {5e6, 0, 0},
                              .radius = 1,
                              .strength = 1e16,
                              .falloff = 2}};
    sunlit *vessel = sunlit_new(STARLESS, "Planet");
    vessel->economy.light_models = (model_list){.items = models, .count = 1};
    sunlit_follow(vessel, sunlit_orbit(vessel, 1e6, 0, 0));
    lit_spell all = sunlit_spell(vessel->light, 0);
    assert_true(all.end == INFINITY);
    assert_near(all.exposure, 0.5, 1e-15);
    sunlit_free(vessel);
    vessel = sunlit_new(STILL_STAR, "Planet");
    vessel->economy.light_models = (model_list){.items = models, .count = 2};
    sunlit_follow(vessel, sunlit_orbit(vessel, 1e6, 0, 0));
    assert_int_equal(agree(vessel, 0, 6000).dusks, 1);
    sunlit_free(vessel);
}

static void ask_in_any_order(sunlit *vessel, random_source *source, double latest) {
    double start = 0;
    for (int i = 0; i < 300; i++) {
        lit_spell used = sunlit_spell(vessel->light, start);
        lit_spell fresh = sunlit_spell(sunlit_fresh(vessel), start);
        assert_true(used.end == fresh.end && used.exposure == fresh.exposure &&
                    used.dusk == fresh.dusk);
        start = i % 20 == 19 ? random_uniform(source, 0, latest) : used.end;
    }
}

static void a_spell_does_not_depend_on_what_was_asked_before(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    sunlit *vessel = sunlit_new("kerbol", "Mun");
    const double eccentricities[] = {0, 0.7, 1.2};
    for (size_t i = 0; i < 3; i++) {
        sunlit_follow(vessel, sunlit_random_orbit(vessel, &source, eccentricities[i]));
        ask_in_any_order(vessel, &source, 3e5);
    }
    sunlit_follow(vessel, sunlit_site(vessel, 0, 0.3));
    ask_in_any_order(vessel, &source, 3e5);
    dynamics_record dynamics;
    set_tumbling(vessel, &source, 0.003);
    follow_integrated(vessel, &dynamics, sunlit_orbit(vessel, 3e4, 0, 0));
    ask_in_any_order(vessel, &source, 4000);
    sunlit_free(vessel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circular_orbit_has_one_spell_of_day_and_one_of_night),
        cmocka_unit_test(a_graze_is_found_however_brief),
        cmocka_unit_test(a_dusk_is_not_lost_just_after_a_spell),
        cmocka_unit_test(the_ground_has_day_and_night_even_under_the_radius),
        cmocka_unit_test(a_path_along_the_terminator_does_not_stall),
        cmocka_unit_test(an_eccentric_solar_orbit_follows_the_inverse_square),
        cmocka_unit_test(a_fixed_panel_gives_the_cosine),
        cmocka_unit_test(a_slow_tumble_is_followed),
        cmocka_unit_test(a_fast_tumble_is_averaged),
        cmocka_unit_test(eclipses_by_other_bodies_are_found),
        cmocka_unit_test(conics_of_every_shape_agree_with_the_field),
        cmocka_unit_test(polar_orbits_and_sites_agree_with_the_field),
        cmocka_unit_test(straight_and_radial_paths_agree_with_the_field),
        cmocka_unit_test(an_integrated_track_agrees_with_the_field),
        cmocka_unit_test(a_rover_drives_into_the_night),
        cmocka_unit_test(extreme_times_and_places_still_make_headway),
        cmocka_unit_test(a_kernel_track_is_dark_where_it_has_no_place),
        cmocka_unit_test(with_no_place_or_no_star_it_is_dark_for_ever),
        cmocka_unit_test(the_saves_own_models_shine_too),
        cmocka_unit_test(a_spell_does_not_depend_on_what_was_asked_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
