/* The first law: how time is cut up does not change the story. A random fleet gets random commands
 * at fixed times, once in as few advances as can be and once with every kind of interruption, and
 * the two exports must have the same bytes. */
#include "tests/service/steering.h"
#include "tests/service/twins.h"
#include "tests/support/game.h"
#include "tests/support/random.h"

enum { STORIES = 4, LEADERS = 4, FLEET = 16, COMMANDS = 8, MOST_SLICES = 5, ORDERS = 6 };

typedef struct story {
    random_source source;
    game *whole, *sliced;
    double step;      /* [s] */
    double span;      /* [s] */
    bool may_wake;    /* Whether the span is short enough to be stepped throughout. */
    bool forced;      /* Whether there are air, full gravity, effects and other propagators. */
    int accepted;     /* How many of the orders that bring those were carried out. */
    int vessel_count; /* They are v0, v1 and so on. */
} story;

/* Leaders start where something is about to happen: at the edge of a sphere, or near the ground. */
static const char *leading_placement(story *tale, int index) {
    workspace *space = tale->whole->space;
    random_source *source = &tale->source;
    vec3 up = quat_rotate(random_rotation(source), (vec3){0, 0, 1});
    vec3 drift = random_vec3(source, 60);
    const char *form = "'state': {'body': '%s', 'position': %s, 'velocity': %s}";
    if (index == 3 && tale->forced) { /* About to enter the air. */
        vec3 level = vec3_unit(vec3_cross(up, drift));
        return json_text(space, form, "Planet",
                         EXACT(vec3_scale(PLANET_RADIUS + AIR_DEPTH + 3000, up)),
                         EXACT(vec3_add_scaled(vec3_scale(2200, level), -150, up)));
    }
    switch (index) {
    case 0:
        return json_text(space, form, "Moon", EXACT(vec3_scale(MOON_SPHERE - 2000, up)),
                         EXACT(vec3_add_scaled(drift, 250, up)));
    case 1:
        return json_text(space, form, "Moon", EXACT(vec3_scale(MOON_RADIUS + 1500, up)),
                         EXACT(vec3_scale(0.1, drift)));
    case 2:
        return json_text(space, "'surface': {'body': 'Planet', 'latitude_deg': %s}",
                         EXACT(90 * up.z));
    default:
        return json_text(space,
                         "'orbit': {'body': 'Planet', 'periapsis_altitude': 1e5,"
                         "'apoapsis_altitude': %s, 'periapsis_argument_deg': %s}",
                         EXACT(12e6 + 1e6 * up.x), EXACT(240 + 20 * up.y));
    }
}

static int launch(story *tale) {
    workspace *space = tale->whole->space;
    random_source *source = &tale->source;
    int index = tale->vessel_count++;
    vec3 offset = random_vec3(source, index % 3 ? 4000 : 25000);
    vec3 closing =
        vec3_add_scaled(random_vec3(source, 20), -random_uniform(source, 0, 0.05), offset);
    offset.x += index % LEADERS == 2 ? 5e4 : 0;
    const char *place =
        index < LEADERS
            ? leading_placement(tale, index)
            : json_text(space, "'near': {'vessel': 'v%d', 'offset': %s, 'velocity': %s}",
                        index % LEADERS, EXACT(offset), EXACT(closing));
    vec3 spin = random_vec3(source, index == 2 ? 0 : 1);
    quat rotation = random_rotation(source);
    return tell_both(tale, "POST", "/vessels",
                     json_text(space,
                               "{'id': 'v%d', 'design': %s, %s, 'rotation': %s,"
                               "'angular_velocity': %s}",
                               index, index % 2 ? LOPSIDED : BRICK, place, EXACT(rotation),
                               EXACT(spin)));
}

static void command(story *tale) {
    workspace *space = tale->whole->space;
    random_source *source = &tale->source;
    int index = random_below(source, tale->vessel_count);
    const char *vessel = workspace_format(space, "/vessels/v%d", index);
    const char *observer = workspace_format(space, "/observers/v%d", index);
    double amount = random_uniform(source, 1, 2000);
    vec3 centre = random_vec3(source, 1);
    switch (random_below(source, 8)) {
    case 0:
        launch(tale);
        break;
    case 1:
        tell_both(tale, "PUT", observer, NULL);
        break;
    case 2:
        tell_both(tale, "DELETE", workspace_format(space, "/observers/v%d", index % LEADERS), NULL);
        break;
    case 3:
        tell_both(tale, "DELETE", vessel, NULL);
        break;
    case 4:
        tell_both(tale, "PATCH", vessel,
                  json_text(space, "{'mass_override': {'mass': %s, 'center_of_mass': %s}}",
                            EXACT(amount), EXACT(centre)));
        break;
    case 5:
        tell_both(tale, "PATCH", "",
                  json_text(space, "{'settings': {'physics_range': {'load': %s}}}", EXACT(amount)));
        break;
    case 6:
        tale->step = random_uniform(source, 0.02, 0.2);
        tell_both(tale, "PATCH", "",
                  json_text(space, "{'settings': {'step': %s}}", EXACT(tale->step)));
        break;
    default:
        tell_both(tale, "PATCH", "",
                  json_text(space, "{'settings': {'sleep': %s}}",
                            tale->may_wake && centre.x > 0 ? "false" : "true"));
    }
}

static void steer(story *tale, double now) {
    for (int i = 0; tale->forced && i < ORDERS; i++) {
        workspace *space = tale->whole->space;
        const char *id = workspace_format(space, "v%d", random_below(&tale->source, FLEET));
        order next = random_order(space, &tale->source, id, now);
        tale->accepted += tell_both(tale, next.method, next.path, next.body) < 300;
    }
}

/* Many times are on the grid, or a hair to either side of it, or of its tolerance of 1 µs. */
static double pick_time(story *tale, double from, double to) {
    static const double hairs[] = {0, 1e-9, -1e-9, 9e-7, -9e-7, 1e-6, -1e-6, 1.1e-6, -1.1e-6};
    double time = from + (to - from) * pow(random_uniform(&tale->source, 0, 1), 3);
    size_t choice = (size_t)random_below(&tale->source, 2 * (int)COUNT_OF(hairs));
    if (choice < COUNT_OF(hairs)) {
        time = round(time / tale->step) * tale->step + hairs[choice];
    }
    return fmin(fmax(time, from), to);
}

static void interrupt(story *tale, double now) {
    game *save = tale->sliced;
    switch (random_below(&tale->source, 6)) {
    case 0:
        save->simd = (simd_level)random_below(&tale->source, (int)simd_best_level() + 1);
        game_restart(save);
        break;
    case 1:
        game_import(save, game_export(save));
        break;
    case 2:
        game_get(save, "/states?time=%s", EXACT(now + 3));
        break;
    case 3: /* A write that fails half way through. */
        game_send(save, 409, "POST", "/vessels",
                  "[{'id': 'twin', 'design': " PROBE ", " CIRCLING "},"
                  "{'id': 'twin', 'design': " PROBE ", " CIRCLING "}]",
                  "1e5", "2e5");
        break;
    default:
        break;
    }
}

static void advance_both(story *tale, double from, double to) {
    game_advance(tale->whole, to);
    for (int slices = 1 + random_below(&tale->source, MOST_SLICES); slices > 0; slices--) {
        from = pick_time(tale, from, to);
        game_advance(tale->sliced, from);
        interrupt(tale, from);
    }
    game_advance(tale->sliced, to);
    assert_same_text(game_export(tale->sliced), game_export(tale->whole));
}

static void play(void **state, story *tale, bool sleep) {
    const char *form = "{'system': %s, 'settings': {'step': %s, 'sleep': %s, 'gravity': '%s'}}";
    const char *system = tale->forced ? RUGGED_SYSTEM : PLANET_AND_MOON;
    const char *gravity = tale->forced && random_below(&tale->source, 2) ? "full" : "patched";
    tale->step = random_below(&tale->source, 2) ? 0.02 : random_uniform(&tale->source, 0.02, 0.2);
    tale->whole =
        game_new(state, form, system, EXACT(tale->step), sleep ? "true" : "false", gravity);
    tale->sliced =
        game_new(state, form, system, EXACT(tale->step), sleep ? "true" : "false", gravity);
    for (tale->vessel_count = 0; tale->vessel_count < FLEET;) {
        int code = launch(tale);
        assert_true(code == 201 || tale->vessel_count > LEADERS); /* A follower may be buried. */
    }
    const char *observers =
        json_text(tale->whole->space, "{'observers': ['v0', 'v1', 'v2', 'v3']}");
    assert_int_equal(tell_both(tale, "PATCH", "", observers), 200);
    double now = 0;
    for (int i = 1; i <= COMMANDS; i++) {
        double until = tale->span * pow((double)i / COMMANDS, tale->may_wake ? 1 : 6);
        double next = pick_time(tale, (now + until) / 2, until);
        steer(tale, now);
        advance_both(tale, now, next);
        command(tale);
        now = next;
    }
    advance_both(tale, now, tale->span + 1);
    assert_true(count_at(game_list(tale->whole, "/events?type=simulation_change"), "") > LEADERS);
}

static void stepped_bubbles_tell_one_story(void **state) {
    story tale = {.source = random_start(__func__), .span = 150, .may_wake = true};
    for (int i = 0; i < STORIES; i++) {
        play(state, &tale, i % 2);
    }
}

static void sleeping_bubbles_tell_one_story_over_weeks(void **state) {
    story tale = {.source = random_start(__func__), .span = 2e6};
    for (int i = 0; i < STORIES; i++) {
        play(state, &tale, true);
    }
}

static void forced_bubbles_tell_one_story(void **state) {
    story tale = {.source = random_start(__func__), .span = 60, .may_wake = true, .forced = true};
    for (int i = 0; i < STORIES; i++) {
        play(state, &tale, i % 2);
    }
    assert_true(tale.accepted > STORIES * COMMANDS * ORDERS / 3);
}

static void forced_fleets_tell_one_story_over_an_hour(void **state) {
    story tale = {.source = random_start(__func__), .span = 3600, .forced = true};
    for (int i = 0; i < STORIES / 2; i++) {
        play(state, &tale, true);
    }
    assert_true(tale.accepted > STORIES / 2 * COMMANDS * ORDERS / 3);
}

/* The hardest places to stop are the moments of events, and the doubles next to them. */
static void check_stops_at_events(void **state, const char *record) {
    game *saves[2];
    for (size_t i = 0; i < COUNT_OF(saves); i++) {
        saves[i] = game_new(state, "%s", record);
        game_launch(saves[i], "eye", BRICK, FLYBY ", 'angular_velocity': [0.1, 0.2, 0.3]");
        game_launch(saves[i], "mate", BRICK, "'near': {'vessel': 'eye', 'offset': [0, 0, 900]}");
        game_launch(saves[i], "stone", PROBE, OVER_PLANET, "[7e5, 0, 0]", "[0, 0, 0]");
        game_observe(saves[i], "['eye', 'stone']");
    }
    game_advance(saves[0], 1e5);
    json_t *times = tree_column(saves[0]->space, game_list(saves[0], "/events"), "time");
    double now = 0;
    for (size_t i = 0; i < count_at(times, ""); i++) {
        double time = json_number_value(json_array_get(times, i));
        double stops[] = {nextafter(time, 0), time, nextafter(time, INFINITY)};
        for (size_t k = 0; k < COUNT_OF(stops); k++) {
            now = fmax(now, stops[k]);
            game_advance(saves[1], now);
            game_import(saves[1], game_export(saves[1]));
        }
    }
    game_advance(saves[1], 1e5);
    assert_int_equal(count_at(game_events(saves[0], "eye", "soi_change"), ""), 2);
    assert_same_text(game_export(saves[1]), game_export(saves[0]));
}

static void stopping_at_each_event_changes_nothing(void **state) {
    check_stops_at_events(state, AIRLESS);
    check_stops_at_events(state, "{'system': " RUGGED_SYSTEM ", 'settings': {'gravity': 'full'}}");
}

static void an_advance_stopped_by_its_budget_resumes_exactly(void **state) {
    game *saves[2];
    for (size_t i = 0; i < COUNT_OF(saves); i++) {
        saves[i] = game_new(state, "{'system': " PLANET_AND_MOON ", 'settings': {'sleep': false}}");
        game_launch(saves[i], "v", LOPSIDED, FLYBY ", 'angular_velocity': [0.1, 0.2, 0.3]");
        game_observe(saves[i], "['v']");
    }
    assert_json(game_send(saves[1], 200, "POST", "/advance", "{'to': 1000, 'budget': 1e-9}"),
                "stopped_by", "'budget'");
    for (size_t i = 0; i < COUNT_OF(saves); i++) {
        assert_json(game_advance(saves[i], 1000), "", "{'to': 1000, 'stopped_by': null}");
    }
    assert_same_text(game_export(saves[1]), game_export(saves[0]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(stepped_bubbles_tell_one_story),
        game_test(sleeping_bubbles_tell_one_story_over_weeks),
        game_test(forced_bubbles_tell_one_story),
        game_test(forced_fleets_tell_one_story_over_an_hour),
        game_test(stopping_at_each_event_changes_nothing),
        game_test(an_advance_stopped_by_its_budget_resumes_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
