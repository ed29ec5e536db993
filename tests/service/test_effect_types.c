/* Every type of effect in every frame and simulation state, on a tumbling, lopsided vessel. It
 * flies close to a small, tilted planet, so that all four frames differ, and three of them turn. */
#include "tests/service/reference_flight.h"

#define SMALL_PLANET                                                                               \
    "{'bodies': [{'name': 'Planet', 'gm': 2e6, 'radius': 300, 'rotation_period': 600,"             \
    "'pole': [2, -1, 2]}]}"

enum { REFERENCE_STEPS = 400, MOST_TRIALS = TYPE_COUNT * FRAME_COUNT };
static const double STEP = 0.02, FINISH = 2; /* [s] */

/* In m, m/s, rad and rad/s, of effects whose size is about 1 in the same. Packed flight keeps to
 * 3e-13 of 2 km a step. Physics is of second order: it loses (ω h)² of an effect, at 1 rad/s. */
static const double PACKED_TOLERANCE = 1e-8, STEPPED_TOLERANCE = 4e-4;

typedef struct trial {
    const char *id;
    influences law;
    const char *place; /* Members of the effect, each after a comma. */
    double start, end; /* [s] An impulse with an end is spread. */
    vec3 position, velocity, spin;
    quat rotation;
    motion want;
} trial;

static motion after_instant(const influences *law, motion now) {
    triad axes = frame_of(law, &now);
    wide value = out_of(axes, law->value);
    wide spin = spin_of(now.attitude, now.momentum);
    wide ground = times(law->frame == SURFACE, cross(law->planet_spin, now.position));
    switch (law->type) {
    case IMPULSE:
        now.velocity = plus(now.velocity, 1 / LOPSIDED_MASS, value);
        now.momentum = plus(now.momentum, 1, cross(arm_of(law, &now), value));
        return now;
    case ANGULAR_IMPULSE:
        now.momentum = plus(now.momentum, 1, value);
        return now;
    case DELTA_POSITION:
    case POSITION_OVERRIDE:
        now.position = plus(value, law->type == DELTA_POSITION, now.position);
        return now;
    case DELTA_VELOCITY:
    case VELOCITY_OVERRIDE:
        now.velocity = plus(value, 1, law->type == DELTA_VELOCITY ? now.velocity : ground);
        return now;
    case DELTA_ROTATION:
    case ROTATION_OVERRIDE:
        now.attitude = all_turned_by(value, law->type == DELTA_ROTATION ? now.attitude : axes);
        break;
    default:
        spin = plus(value, law->type == DELTA_ANGULAR_VELOCITY, spin);
    }
    now.momentum = momentum_of(now.attitude, spin);
    return now;
}

static motion expected(const trial *test) {
    influences law = test->law;
    triad attitude = triad_of(test->rotation);
    motion now = {widen(test->position), widen(test->velocity),
                  momentum_of(attitude, widen(test->spin)), attitude};
    now = coast(law, now, 0, test->start, REFERENCE_STEPS);
    double end = isnan(test->end) ? test->start + STEP : test->end;
    if (law.type >= IMPULSE && isnan(test->end)) {
        return coast(law, after_instant(&law, now), test->start, FINISH, REFERENCE_STEPS);
    }
    if (law.type >= IMPULSE) {
        law.type = law.type == IMPULSE ? FORCE : TORQUE;
        law.value = times(1 / (end - test->start), law.value);
    }
    now = fly(&law, now, test->start, end, REFERENCE_STEPS);
    return coast(law, now, end, FINISH, REFERENCE_STEPS);
}

static vec3 random_direction(random_source *source) {
    return quat_rotate(random_rotation(source), (vec3){0, 0, 1});
}

/* It starts well away from the poles, and from moving straight up, where frames turn wildly. */
static trial random_trial(workspace *space, random_source *source, effect_type type,
                          effect_axes frame) {
    static const double sizes[TYPE_COUNT] = {900, 200, 1, 0.3, 40,  15, 900, 200,
                                             1,   1,   1, 0.3, 2e3, 30, 2,   0.6};
    vec3 pole = {2.0 / 3, -1.0 / 3, 2.0 / 3};
    vec3 level = vec3_unit(vec3_cross(pole, random_direction(source)));
    vec3 up = vec3_unit(vec3_add_scaled(level, random_uniform(source, -1, 1), pole));
    vec3 ahead = vec3_unit(vec3_cross(up, random_direction(source)));
    trial test = {.id = workspace_format(space, "%s.%s", type_name(type), frame_name(frame)),
                  .law = {.gm = 2e6, .type = type, .frame = frame},
                  .place = "",
                  .end = NAN,
                  .position = vec3_scale(2000, up)};
    test.law.planet_spin = times(2 * PI / 600, widen(pole));
    test.law.value = times(sizes[type], widen(random_direction(source)));
    test.velocity = vec3_add_scaled(vec3_scale(30, ahead), random_uniform(source, -15, 15), up);
    test.spin = vec3_scale(0.4, random_direction(source));
    test.rotation = random_rotation(source);
    test.start = random_uniform(source, 0.1, 0.5);
    if (type <= ANGULAR_ACCELERATION) {
        test.end = random_uniform(source, 1.2, 1.6);
    }
    return test;
}

static void begin(game *save, const trial *test) {
    game_launch(save, test->id, LOPSIDED, OVER_PLANET ", 'rotation': %s, 'angular_velocity': %s",
                EXACT(test->position), EXACT(test->velocity), EXACT(test->rotation),
                EXACT(test->spin));
    game_effect(
        save, test->id, "e", "{'type': '%s', 'frame': '%s', 'value': %s, 'start': %s, 'end': %s%s}",
        type_name(test->law.type), frame_name(test->law.frame), EXACT(narrow(test->law.value)),
        EXACT(test->start), isnan(test->end) ? "null" : EXACT(test->end), test->place);
}

static void check(const trial *test, const json_t *got, regime mode) {
    const motion *want = &test->want;
    triad attitude = triad_of(rotation_at(got, "rotation"));
    const struct {
        const char *name;
        vec3 got;
        wide want;
    } pairs[] = {
        {"position", vector_at(got, "position"), want->position},
        {"velocity", vector_at(got, "velocity"), want->velocity},
        {"x axis", narrow(attitude.x), want->attitude.x},
        {"z axis", narrow(attitude.z), want->attitude.z},
        {"spin", vector_at(got, "angular_velocity"), spin_of(want->attitude, want->momentum)},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        double miss = vec3_distance(pairs[i].got, narrow(pairs[i].want));
        /* An override in turning axes is as far off as they are, times its size. */
        double size =
            test->law.type >= POSITION_OVERRIDE ? vec3_length(narrow(test->law.value)) : 1;
        if (!(miss <= fmax(1, size) * (mode >= PHYSICAL ? STEPPED_TOLERANCE : PACKED_TOLERANCE))) {
            fail_msg("%s, %s: the %s is off by %g", test->id, regime_simulation(mode),
                     pairs[i].name, miss);
        }
    }
}

/* The save is reopened or imported before the effects start, and while they act. */
static void run(void **state, trial *tests, size_t count) {
    for (size_t i = 0; i < count; i++) {
        tests[i].want = expected(&tests[i]);
    }
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, SMALL_PLANET);
        for (size_t i = 0; i < count; i++) {
            begin(save, &tests[i]);
        }
        game_import(save, game_export(save));
        game_advance(save, 0.777);
        game_restart(save);
        game_advance(save, FINISH);
        for (size_t i = 0; i < count; i++) {
            json_t *got = game_state(save, tests[i].id);
            assert_json(got, "simulation", "'%s'", regime_simulation(mode));
            check(&tests[i], got, mode);
            assert_int_equal(count_at(game_list(save, "/vessels/%s/effects", tests[i].id), ""), 0);
        }
    }
}

static void each_type_acts_in_each_frame(void **state) {
    workspace *space = game_empty(state)->space;
    random_source source = random_start(__func__);
    trial tests[MOST_TRIALS];
    for (unsigned i = 0; i < MOST_TRIALS; i++) {
        tests[i] = random_trial(space, &source, i / FRAME_COUNT, i % FRAME_COUNT);
    }
    run(state, tests, MOST_TRIALS);
}

static void impulses_spread_over_a_window_in_each_frame(void **state) {
    workspace *space = game_empty(state)->space;
    random_source source = random_start(__func__);
    trial tests[2 * FRAME_COUNT];
    for (unsigned i = 0; i < COUNT_OF(tests); i++) {
        tests[i] = random_trial(space, &source, IMPULSE + i / FRAME_COUNT, i % FRAME_COUNT);
        tests[i].end = random_uniform(&source, 1.2, 1.6);
    }
    run(state, tests, COUNT_OF(tests));
}

enum { AT_POINT, ON_PART, AT_POINT_ON_PART, AT_INERTIAL_POINT, PLACE_COUNT };

static void give_place(workspace *space, random_source *source, unsigned place, trial *test) {
    vec3 point = random_vec3(source, 3);
    test->id = workspace_format(space, "%s.%u", test->id, place);
    test->law.value = times(0.02, test->law.value); /* The arm is long. */
    test->law.at = DESIGN_POINT;
    if (place == ON_PART) {
        bool heavy = random_below(source, 2);
        point = narrow(times(heavy, HEAVY));
        test->place = heavy ? ", 'part': 'heavy'" : ", 'part': 'light'";
    } else if (place == AT_INERTIAL_POINT) {
        point = vec3_add_scaled(vec3_add(point, test->position), 0.6, test->velocity);
        test->law.at = INERTIAL_POINT;
        test->place = json_text(space, ", 'point': %s, 'point_frame': 'inertial'", EXACT(point));
    } else {
        test->place = json_text(space, ", 'point': %s, 'part': %s", EXACT(point),
                                place == AT_POINT ? "null" : "'heavy'");
    }
    test->law.point = widen(point);
}

static void forces_and_impulses_act_at_points_and_on_parts(void **state) {
    workspace *space = game_empty(state)->space;
    random_source source = random_start(__func__);
    trial tests[2 * FRAME_COUNT * PLACE_COUNT];
    for (unsigned i = 0; i < COUNT_OF(tests); i++) {
        tests[i] = random_trial(space, &source, i % 2 ? FORCE : IMPULSE, i / 2 % FRAME_COUNT);
        give_place(space, &source, i / 2 / FRAME_COUNT, &tests[i]);
    }
    run(state, tests, COUNT_OF(tests));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(each_type_acts_in_each_frame),
        game_test(impulses_spread_over_a_window_in_each_frame),
        game_test(forces_and_impulses_act_at_points_and_on_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
