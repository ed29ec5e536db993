/* When a prediction is refused for its work, shown with small allowances: never while it could be
 * finished, and early where it cannot. */
#include "service/host/access.h"
#include "service/save/approaches.h"
#include "service/save/eclipses.h"
#include "service/save/inspect.h"
#include "service/world/residents.h"
#include "tests/service/supplies.h"

#define A_CENTURY (100 * 365 * 86400.0)
#define SKIMMING "'orbit': {'body': 'Planet', 'altitude': 2e3}"
#define SOLAR_PROBE                                                                                \
    "{'parts': [{'mass': 100, " CUBE ", 'resources': {'charge': {'amount': 0, 'capacity': 1e6}}, " \
    "'components': [{'type': 'solar_panel', 'rate': 1}]}]}"

enum { PLENTY = 10000000 };

typedef status question(world *live, moment time, arena *memory, error *err);

typedef struct attempt {
    question *ask;
    double time;
    int64_t allowance, spent;
    status result;
    error err;
} attempt;

static status ask_state(world *live, moment time, arena *memory, error *err) {
    state_query query;
    record_init(&STATE_QUERY, &query);
    query.time = time;
    return inspect_state(live, "v", &query, &(state_view){0}, memory, err);
}

static span_query span_until(moment time) {
    return (span_query){.from = {0, MOMENT_FROM_EPOCH}, .to = time, .page.limit = 10000};
}

static status ask_eclipses(world *live, moment time, arena *memory, error *err) {
    span_query query = span_until(time);
    return eclipses_list(live, "v", &query, &(page){0}, memory, err);
}

static status ask_approaches(world *live, moment time, arena *memory, error *err) {
    approaches_query query = {"Planet", span_until(time)};
    return approaches_list(live, "v", &query, &(page){0}, memory, err);
}

static status run_attempt(world *live, void *context, error *err) {
    attempt *made = context;
    arena memory = {0};
    live->work_left = made->allowance;
    status result = made->ask(live, (moment){made->time, MOMENT_FROM_EPOCH}, &memory, err);
    made->spent = made->allowance - live->work_left;
    arena_release(&memory);
    return result;
}

static attempt try_with(game *save, question *ask, double time, int64_t allowance) {
    attempt made = {ask, time, .allowance = allowance};
    made.result = host_read(save->saves, GAME_ID, run_attempt, &made, &made.err);
    return made;
}

/* Checks that the work which an answer takes is just enough for it, and returns that. */
static int64_t check_threshold(game *save, question *ask, double time) {
    attempt ample = try_with(save, ask, time, PLENTY);
    assert_int_equal(ample.result, STATUS_OK);
    assert_int_equal(try_with(save, ask, time, ample.spent).result, STATUS_OK);
    attempt scant = try_with(save, ask, time, ample.spent - 1);
    assert_int_equal(scant.result, STATUS_TOO_COSTLY);
    assert_contains(scant.err.detail, "limit on work");
    return ample.spent;
}

static game *sleepless(void **state, const char *design, const char *placement) {
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v", design, "%s", placement);
    game_send(save, 200, "PATCH", "", "{'observers': ['v'], 'settings': {'sleep': false}}");
    return save;
}

static void a_search_stops_at_the_limit(void **state) {
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v", PROBE, LOW_ORBIT);
    check_threshold(save, ask_eclipses, 1e5);
    check_threshold(save, ask_approaches, 1e5);
}

/* Steps all cost the same, so a thousand times the work of 100 s lasts for 100,000 s. */
static void a_coast_of_too_many_steps_is_refused_before_they_are_taken(void **state) {
    game *save = sleepless(state, PROBE, LOW_ORBIT);
    int64_t work = check_threshold(save, ask_state, 100);
    attempt far = try_with(save, ask_state, A_CENTURY, 1000 * work);
    assert_int_equal(far.result, STATUS_TOO_COSTLY);
    assert_contains(far.err.detail, "limit on work by 100000 s");
    assert_true(far.spent < work);
}

static void it_is_refused_once_the_last_push_is_over(void **state) {
    game *save = sleepless(state, SOLAR_PROBE, LOW_ORBIT);
    game_send(save, 201, "PUT", "/vessels/v/effects/kick",
              "{'type': 'delta_velocity', 'value': [5, 0, 0], 'frame': 'orbital', 'start': 50}");
    int64_t work = check_threshold(save, ask_state, 100);
    attempt far = try_with(save, ask_state, A_CENTURY, PLENTY);
    assert_int_equal(far.result, STATUS_TOO_COSTLY);
    assert_true(far.spent < work);
}

/* A wreck takes no steps. Each of these is one within two minutes, so a century costs no more. */
static void a_flight_that_will_end_is_not_refused_for_its_span(void **state) {
    static const struct {
        const char *placement, *effect;
    } endings[] = {
        {.placement =
             "'state': {'body': 'Planet', 'position': [6.2e5, 0, 0], 'velocity': [0, 100, 0]}"},
        {SKIMMING, "{'type': 'velocity_override', 'value': [0, 0, 0], 'start': 60}"},
        {SKIMMING, "{'type': 'acceleration', 'value': [0, 0, -1], 'frame': 'orbital'}"},
    };
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        game *save = sleepless(state, PROBE, endings[i].placement);
        if (endings[i].effect) {
            game_send(save, 201, "PUT", "/vessels/v/effects/end", "%s", endings[i].effect);
        }
        check_threshold(save, ask_state, A_CENTURY);
    }
}

static void nor_is_one_that_will_be_run_into(void **state) {
    game *save = game_new(state, "{'system': 'void', 'settings': {'sleep': false}}");
    game_launch(save, "v", PROBE, IN_THE_VOID);
    game_observe(save, "['v']");
    game_launch(save, "w", PROBE, ADRIFT, "[1000, 0, 0]", "[-25, 0, 0]");
    check_threshold(save, ask_state, A_CENTURY);
}

/* A star and `count` bodies, each of which goes round the last if they are `chained`, or else round
 * the star. */
static game *system_of(void **state, int count, bool chained) {
    const char *bodies = "{'name': 'b0', 'gm': 1e9, 'radius': 1, 'luminosity': 1e20}";
    for (int i = 1; i <= count; i++) {
        bodies = workspace_format(
            games_workspace(state),
            "%s, {'name': 'b%d', 'parent': 'b%d', 'gm': 1e9, 'radius': 1e-4, 'soi': %s,"
            "'orbit': {'semi_major_axis': 1e6, 'mean_anomaly_deg': %d}}",
            bodies, i, chained ? i - 1 : 0, chained ? "1e5" : "1e-3", 3 * i);
    }
    return game_new(state, "{'system': {'bodies': [%s]}, 'settings': {'sleep': false}}", bodies);
}

/* To place a body is to solve a conic for each level down to it, at a unit of work apiece. */
static void every_level_of_a_deep_system_is_paid_for(void **state) {
    enum { LEVELS = 100, STEPS = 50 };
    game *save = system_of(state, LEVELS, true);
    game_launch(save, "v", PROBE, "'orbit': {'body': 'b%d', 'altitude': 1e3}", LEVELS);
    assert_true(check_threshold(save, ask_eclipses, 1) > (int64_t)LEVELS * LEVELS);
    game_observe(save, "['v']");
    assert_true(check_threshold(save, ask_state, 1) > (int64_t)STEPS * LEVELS);
}

/* With more moons a search gets less far, and each also costs more. */
static void so_is_every_moon_that_a_path_might_meet(void **state) {
    int64_t work[2];
    for (int i = 0; i < 2; i++) {
        game *save = system_of(state, i == 0 ? 50 : 100, false);
        game_launch(save, "v", PROBE,
                    "'orbit': {'body': 'b0', 'periapsis_altitude': 5e5, 'apoapsis_altitude': 2e6}");
        work[i] = check_threshold(save, ask_state, 1e7);
    }
    assert_true(work[1] > 2 * work[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_search_stops_at_the_limit),
        game_test(a_coast_of_too_many_steps_is_refused_before_they_are_taken),
        game_test(it_is_refused_once_the_last_push_is_over),
        game_test(a_flight_that_will_end_is_not_refused_for_its_span),
        game_test(nor_is_one_that_will_be_run_into),
        game_test(every_level_of_a_deep_system_is_paid_for),
        game_test(so_is_every_moon_that_a_path_might_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
