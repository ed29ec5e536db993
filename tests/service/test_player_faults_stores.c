/* Faults that players report in tools which keep a vessel's stores in the background. */
#include "tests/service/supplies.h"

static const double MONTH = 30 * 86400.0;

/* A month of seconds would take too long, so the shorter steps stop after so many. Those of 1 s
 * pass the first dawn, and those of two hours reach the end. */
enum { MOST_ADVANCES = 360 };

static game *station_after_a_month(void **state, double step) {
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v",
                cabin(save, "'charge': {'capacity': 30000}, 'oxygen': {'capacity': 3000}",
                      "{'type': 'solar_panel', 'rate': 100},"
                      "{'type': 'converter', 'inputs': {'charge': 30, 'oxygen': 0.001}}"),
                LOW_ORBIT);
    for (int i = 1; i <= MOST_ADVANCES && i * step < MONTH; i++) {
        game_advance(save, i * step);
    }
    game_advance(save, MONTH);
    return save;
}

static void crews_die_under_time_warp(void **state) {
    static const double steps[] = {1, 61.7, 7200, 86400};
    game *whole = station_after_a_month(state, MONTH);
    double since_dusk = fmod(MONTH + LOW_NIGHT / 2, LOW_PERIOD);
    double charge = 30000 - 30 * fmin(since_dusk, LOW_NIGHT) + 70 * fmax(0, since_dusk - LOW_NIGHT);
    /* Orbits are skipped, which may cost 1e-4 of a store. */
    assert_near(amount_of(whole, "v", "charge"), fmin(charge, 30000), 3);
    assert_near(amount_of(whole, "v", "oxygen"), 3000 - 0.001 * MONTH, 0.3);
    assert_json(story_of(whole, "v"), "", "[]");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_same_text(game_export(station_after_a_month(state, steps[i])), game_export(whole));
    }
}

static void shadow_sampled_once_a_step(void **state) {
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v",
                cabin(save, "'charge': {'amount': 0, 'capacity': 1e6}",
                      "{'type': 'solar_panel', 'rate': 10}"),
                LOW_ORBIT);
    assert_true(amount_in(save, game_state_at(save, "v", 1), "charge") == 0);
    for (int orbits = 1; orbits <= 3; orbits++) {
        game_advance(save, orbits * LOW_PERIOD);
        double made = 10 * orbits * (LOW_PERIOD - LOW_NIGHT);
        assert_near(amount_of(save, "v", "charge"), made, FLUX_ERROR * made);
    }
}

/* The ore counts how long the load has run. */
static void small_battery_caps_flow(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v",
                cabin(save, "'charge': {'capacity': 50}, 'ore': {'amount': 0, 'capacity': 1000}",
                      "{'type': 'converter', 'outputs': {'charge': 10}},"
                      "{'type': 'converter', 'inputs': {'charge': 1}, 'outputs': {'ore': 0.01}}"),
                IN_THE_VOID);
    game_advance(save, 10000);
    assert_true(amount_of(save, "v", "charge") == 50);
    assert_near(amount_of(save, "v", "ore"), 100, AMOUNT_ERROR);
    assert_json(story_of(save, "v"), "", "[]");
}

#define SPLITTER "{'type': 'converter', 'inputs': {'water': 2}, 'outputs': {'oxygen': 2}}"
#define FUEL_CELL                                                                                  \
    "{'type': 'converter', 'inputs': {'oxygen': 1}, 'outputs': {'water': 1, 'charge': 1}}"

/* The faster converter gets all into oxygen and slows to the other, whose charge counts its run. */
static void recycling_loop_starves(void **state) {
    static const char *const orders[] = {SPLITTER "," FUEL_CELL, FUEL_CELL "," SPLITTER};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        game *save = game_new(state, VOID);
        game_launch(
            save, "v",
            cabin(save,
                  "'water': {'capacity': 0.001}, 'oxygen': {'amount': 0, 'capacity': 0.002},"
                  "'charge': {'amount': 0, 'capacity': 1e6}",
                  orders[i]),
            IN_THE_VOID);
        for (int hours = 1; hours <= 2; hours++) {
            game_advance(save, 3600.0 * hours);
            assert_true(amount_of(save, "v", "water") == 0);
            assert_near(amount_of(save, "v", "oxygen"), 0.001, AMOUNT_ERROR);
            assert_near(amount_of(save, "v", "charge"), 3600.0 * hours, AMOUNT_ERROR);
        }
    }
}

static void panels_averaged(void **state) {
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v",
                cabin(save, "'charge': {'amount': 0, 'capacity': 1e6}",
                      "{'type': 'solar_panel', 'rate': 100, 'tracking': false, 'normal': [-1,0,0]},"
                      "{'type': 'solar_panel', 'rate': 1, 'tracking': false, 'normal': [1, 0, 0]}"),
                "'orbit': {'body': 'Planet', 'altitude': 1e5, 'mean_anomaly_deg': 180}");
    game_advance(save, 300);
    assert_near(amount_of(save, "v", "charge"), 30000, FLUX_ERROR * 30000);
}

static void assert_refuses_nan_orbits(game *save) {
    game_refuses(save, 400, NULL, "POST", "/vessels",
                 "{'design': " PROBE ", 'orbit': {'body': 'Planet', 'altitude': NaN}}");
    game_refuses(save, 422, "/orbit/altitude", "POST", "/vessels",
                 "{'design': " PROBE ", 'orbit': {'body': 'Planet', 'altitude': 'NaN'}}");
    game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'custom'}");
    game_refuses(save, 400, NULL, "PUT", "/vessels/v/state",
                 "{'body': 'Planet', 'position': [NaN, 0, 0], 'velocity': [0, 0, 0]}");
}

/* A NaN would come out as null, or not at all, and the import checks every number. */
static void nan_reaches_the_save(void **state) {
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v",
                cabin(save, "'charge': {'capacity': 0}, 'water': {'capacity': 0}",
                      "{'type': 'solar_panel', 'rate': 10},"
                      "{'type': 'converter', 'inputs': {'charge': 1}},"
                      "{'type': 'converter', 'inputs': {'water': 1}}"),
                LOW_ORBIT);
    game_advance(save, 5000);
    command(save, "v", "{'type': 'set', 'part': 'core', 'resource': 'water', 'locked': true}");
    assert_refuses_nan_orbits(save);
    assert_json(game_state(save, "v"), "",
                "{'mass': 100, 'resources': {'charge': {'amount': 0}, 'water': {'amount': 0}}}");
    assert_true(tank_of(save, "v", 0, "charge") == 0);
    assert_round_trip(save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(crews_die_under_time_warp), game_test(shadow_sampled_once_a_step),
        game_test(small_battery_caps_flow),   game_test(recycling_loop_starves),
        game_test(panels_averaged),           game_test(nan_reaches_the_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
