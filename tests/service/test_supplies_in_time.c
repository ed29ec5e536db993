/* A vessel's resources over time: converters, sunlight, shortages, the past and the future. */
#include "tests/service/supplies.h"
#include "tests/support/database.h"

#define FLAT_BATTERY "'charge': {'amount': 0, 'capacity': 1e7}"
#define WATER "'water': {'capacity': 100}"
#define DRINKER "{'type': 'converter', 'inputs': {'water': 1}}"
#define FIXED_PANEL "{'type': 'solar_panel', 'rate': 10, 'tracking': false}"

static const double DAY = 86400;

static void a_full_output_stops_a_converter_unless_it_is_dumped(void **state) {
    for (int dumps = 0; dumps < 2; dumps++) {
        game *save = game_new(state, VOID);
        const char *converter = workspace_format(save->space,
                                                 "{'type': 'converter', 'inputs': {'water': 1},"
                                                 "'outputs': {'oxygen': 1}, 'dump': [%s]}",
                                                 dumps ? "'oxygen'" : "");
        game_launch(save, "v",
                    cabin(save, WATER ", 'oxygen': {'amount': 0, 'capacity': 10}", converter),
                    IN_THE_VOID);
        game_advance(save, 60);
        assert_true(amount_of(save, "v", "oxygen") == 10);
        assert_near(amount_of(save, "v", "water"), dumps ? 40 : 90, AMOUNT_ERROR);
        assert_near(number_at(game_state(save, "v"), "mass"), dumps ? 150 : 200, AMOUNT_ERROR);
    }
}

static void a_force_meets_the_mass_that_venting_leaves(void **state) {
    for (int physical = 0; physical < 2; physical++) {
        game *save = game_new(state, VOID);
        game_launch(save, "v", cabin(save, WATER, DRINKER), IN_THE_VOID);
        game_observe(save, physical ? "['v']" : "[]");
        put_effect(save, "v", "push", "{'type': 'force', 'value': [10, 0, 0]}");
        game_advance(save, 120);
        /* A step takes the mass at its middle, which is wrong by (0.02 kg / 100 kg)² / 12. */
        assert_near(vector_at(game_state(save, "v"), "velocity").x, 10 * log(2) + 2, 1e-7);
    }
}

/* On the equator from midnight. A tracking panel has half of the day, and the dip of the horizon
 * from 0.5 m up. One that lies flat has the mean of a cosine over that half. */
static void panels_on_the_ground_rest_at_night(void **state) {
    for (int observed = 0; observed < 2; observed++) {
        game *save = game_new(state, SUNLIT);
        game_launch(save, "v",
                    cabin(save, FLAT_BATTERY ", 'ore': {'amount': 0, 'capacity': 1e3}",
                          FIXED_PANEL ", {'type': 'solar_panel', 'rate': 1e-4, 'resource': 'ore'}"),
                    "'surface': {'body': 'Planet'}");
        game_observe(save, observed ? "['v']" : "[]");
        game_advance(save, 0.249 * PLANET_DAY);
        assert_true(amount_of(save, "v", "charge") == 0 && amount_of(save, "v", "ore") == 0);
        game_advance(save, 3 * PLANET_DAY);
        /* Within the 1e-4 that is promised of a walk. */
        double flat = 30 * PLANET_DAY / PI,
               tracked =
                   3e-4 * PLANET_DAY * (0.5 + acos(PLANET_RADIUS / (PLANET_RADIUS + 0.5)) / PI);
        assert_near(amount_of(save, "v", "charge"), flat, 1e-4 * flat);
        assert_near(amount_of(save, "v", "ore"), tracked, 1e-4 * tracked);
    }
}

static void a_fixed_panel_follows_the_attitude_hold(void **state) {
    const struct {
        const char *aim;
        double lit; /* [s] Of full light, in an orbit. */
    } cases[] = {
        {"'direction': [-1, 0, 0]", LOW_PERIOD - LOW_NIGHT},
        {"'direction': [-3, 0, 4]", 0.6 * (LOW_PERIOD - LOW_NIGHT)},
        {"'direction': [1, 0, 0]", 0},
        {"'hold': 'radial_out'", LOW_PERIOD / PI},
        {"'hold': 'prograde'", LOW_PERIOD * (1 + cos(PI * LOW_NIGHT / LOW_PERIOD)) / (2 * PI)},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        game *save = game_new(state, SUNLIT);
        game_launch(save, "v", cabin(save, FLAT_BATTERY, FIXED_PANEL), LOW_ORBIT);
        command(save, "v", "{'type': 'attitude', %s}", cases[i].aim);
        game_advance(save, 100 * LOW_PERIOD);
        /* Orbits are skipped, which may cost 1e-4. */
        assert_near(amount_of(save, "v", "charge"), 1000 * cases[i].lit, 0.1 * cases[i].lit);
    }
}

/* Its battery does not last the night, and it makes oxygen from water while it has power. */
static game *with_outpost(void **state) {
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v",
                cabin(save,
                      "'charge': {'capacity': 5000}, 'water': {'capacity': 300},"
                      "'oxygen': {'amount': 0, 'capacity': 100}",
                      "{'type': 'solar_panel', 'rate': 100}, {'type': 'converter', 'inputs': {"
                      "'charge': 30, 'water': 1e-4}, 'outputs': {'oxygen': 8e-5},"
                      "'dump': ['oxygen']}"),
                LOW_ORBIT);
    return save;
}

static const char *stores_of(game *save, const json_t *holder) {
    return workspace_format(save->space, "%s %s", EXACT(number_at(holder, "mass")),
                            tree_text(save->space, tree_at(holder, "resources")));
}

static void past_and_predicted_amounts_are_those_of_an_advance(void **state) {
    static const double times[] = {100, 400.5, 7777, 3e5, 1234567.8, 2.5e6, 5e6};
    const char *predicted[COUNT_OF(times)];
    for (int observed = 0; observed < 2; observed++) {
        game *save = with_outpost(state);
        game_observe(save, observed ? "['v']" : "[]");
        for (size_t i = 0; i < COUNT_OF(times); i++) {
            predicted[i] = stores_of(save, game_state_at(save, "v", times[i]));
        }
        for (size_t i = 0; i < COUNT_OF(times); i++) {
            game_advance(save, times[i]);
            assert_same_text(stores_of(save, game_state(save, "v")), predicted[i]);
        }
        game_restart(save);
        for (size_t i = 0; i < COUNT_OF(times); i++) {
            assert_same_text(stores_of(save, game_state_at(save, "v", times[i])), predicted[i]);
        }
        assert_json(game_state(save, "v"), "resources",
                    "{'water': {'amount': 0}, 'oxygen': {'amount': 100}}");
    }
}

/* One vessel's state is read with the spells that were found before; a list's never is. */
static void check_against_the_list(game *save, double time) {
    json_t *listed = json_array_get(game_list(save, "/states?time=%s", EXACT(time)), 0);
    assert_near(amount_in(save, game_state_at(save, "v", time), "charge"),
                amount_in(save, listed, "charge"), 0);
}

static void an_amount_does_not_depend_on_what_was_asked_before(void **state) {
    static const double times[] = {5000, 700, 5000, 90000, 1500, 3100};
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v",
                cabin(save, "'charge': {'amount': 0, 'capacity': 1e9}",
                      "{'type': 'solar_panel', 'rate': 10}"),
                LOW_ORBIT);
    for (int kicks = 0; kicks < 2; kicks++) {
        for (size_t i = 0; i < COUNT_OF(times); i++) {
            check_against_the_list(save, times[i]);
        }
        game_send(save, 201, "PUT", "/vessels/v/effects/kick",
                  "{'type': 'delta_velocity', 'value': [0, 200, 0]}");
    }
}

static void a_battery_that_dies_every_night_is_news_once(void **state) {
    game *save = with_outpost(state);
    game_advance(save, 10 * DAY);
    json_t *events = game_events(save, "v", "resource_empty");
    assert_json(events, "", "[{'resource': 'charge'}]");
    assert_near(number_at(events, "0/time"), 5000.0 / 30, AMOUNT_ERROR);
}

/* The pump runs for 10 s, and its water is gone 10 s later. */
static void refill_at(game *save, double time) {
    game_advance(save, time);
    command(save, "v", "{'type': 'set', 'part': 'core', 'component': 'pump'}");
    game_advance(save, time + 10);
    command(save, "v", "{'type': 'set', 'part': 'core', 'component': 'pump', 'active': false}");
    game_advance(save, time + 100);
    game_restart(save);
}

static void running_out_is_news_again_after_a_day_without(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v",
                cabin(save, WATER,
                      DRINKER ", {'type': 'converter', 'id': 'pump', 'active': false,"
                              "'outputs': {'water': 2}}"),
                IN_THE_VOID);
    refill_at(save, 0.9 * DAY);
    refill_at(save, 1.8 * DAY);
    refill_at(save, 2.9 * DAY);
    json_t *events = game_events(save, "v", "resource_empty");
    assert_int_equal(json_array_size(events), 2);
    assert_near(number_at(events, "0/time"), 100, AMOUNT_ERROR);
    assert_near(number_at(events, "1/time"), 2.9 * DAY + 20, AMOUNT_ERROR);
}

static void resources_run_under_every_propagator(void **state) {
    static const char *const kinds[] = {"none", "static", "custom", "rigid_body"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        game *save = game_new(state, VOID);
        game_launch(save, "v", cabin(save, WATER, DRINKER), IN_THE_VOID);
        game_advance(save, 10);
        game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': '%s'}", kinds[i]);
        game_advance(save, 40);
        assert_near(tank_of(save, "v", 0, "water"), 60, AMOUNT_ERROR);
        assert_near(amount_in(save, tree_at(game_get(save, "/vessels/v"), "state"), "water"), 60,
                    AMOUNT_ERROR);
        assert_round_trip(save);
        game_advance(save, 500);
        assert_near(number_at(game_events(save, "v", "resource_empty"), "0/time"), 100,
                    AMOUNT_ERROR);
    }
}

static void a_panel_with_no_place_has_no_light(void **state) {
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v", cabin(save, FLAT_BATTERY, "{'type': 'solar_panel', 'rate': 10}"),
                "'propagator': 'none'");
    game_advance(save, DAY);
    assert_true(tank_of(save, "v", 0, "charge") == 0);
}

static void docked_vessels_share_their_stores_until_they_part(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "depot",
                cabin(save, "'water': {'capacity': 270}", "{'type': 'docking_port'}"), IN_THE_VOID);
    game_launch(save, "tug", cabin(save, WATER, "{'type': 'docking_port'}," DRINKER),
                ADRIFT UPSIDE_DOWN, "[0, 0, 2]", AT_REST);
    game_advance(save, 10);
    command(save, "tug", "{'type': 'dock', 'target': 'depot'}");
    game_advance(save, 130);
    assert_near(amount_of(save, "depot", "water"), 240, AMOUNT_ERROR);
    assert_near(amount_of(save, "tug", "water"), 240, AMOUNT_ERROR);
    assert_round_trip(save);
    command(save, "tug", "{'type': 'undock'}");
    game_advance(save, 150);
    assert_near(amount_of(save, "depot", "water"), 180, AMOUNT_ERROR);
    assert_near(amount_of(save, "tug", "water"), 40, AMOUNT_ERROR);
    assert_near(amount_in(save, game_state_at(save, "tug", 5), "water"), 95, AMOUNT_ERROR);
}

/* Exports a vessel 1 s after its launch, edits its part, and imports that. */
static game *with_edited_part(void **state, const char *path, const char *value) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", cabin(save, WATER ", 'food': {'capacity': 50}", DRINKER), IN_THE_VOID);
    game_advance(save, 1);
    json_t *archive = workspace_parse(save->space, game_export(save));
    tree_set(save->space, archive, workspace_format(save->space, "vessels/0/parts/0/%s", path),
             "%s", value);
    game_import(save, tree_text(save->space, archive));
    return save;
}

static void an_amount_that_is_edited_by_hand_holds_from_the_import(void **state) {
    game *save = with_edited_part(state, "resources/water/amount", "30");
    assert_near(amount_of(save, "v", "water"), 30, AMOUNT_ERROR);
    assert_near(number_at(game_state(save, "v"), "mass"), 180, AMOUNT_ERROR);
    assert_round_trip(save);
    game_advance(save, 100);
    assert_near(number_at(game_events(save, "v", "resource_empty"), "0/time"), 31, AMOUNT_ERROR);
}

static void a_rate_that_is_edited_by_hand_holds_from_the_import(void **state) {
    game *save = with_edited_part(state, "components/0/inputs/water", "3");
    game_advance(save, 11);
    assert_near(amount_of(save, "v", "water"), 69, AMOUNT_ERROR);
}

static void editing_one_tank_leaves_the_others_as_they_were(void **state) {
    game *save = with_edited_part(state, "resources/food/amount", "20");
    assert_near(amount_of(save, "v", "food"), 20, AMOUNT_ERROR);
    assert_near(amount_of(save, "v", "water"), 99, AMOUNT_ERROR);
}

/* The star goes round the panel at n, from 45° off its normal. */
static void a_fixed_panel_gives_its_due_however_often_it_is_commanded(void **state) {
    const double distance = 1e10, n = 1e-6, end = 5e5;
    game *save = game_new(
        state,
        "{'system': {'bodies': [{'name': 'Star', 'gm': 1e18, 'radius': 0, 'luminosity': %s}]}}",
        EXACT(1361 * 2 * TAU * distance * distance));
    game_launch(save, "v",
                "{'parts': [{'id': 'p', 'mass': 9, " CUBE
                ", 'resources': {'charge': {'capacity': 1e9, 'amount': 0}},"
                "'components': [{'type': 'solar_panel', 'rate': 1, 'tracking': false, 'normal': "
                "[-1, 1, 0]}]}]}",
                "'orbit': {'body': 'Star', 'altitude': 1e10}");
    for (int i = 1; i <= 50; i++) {
        double time = end * i / 50;
        game_advance(save, time);
        assert_near(amount_of(save, "v", "charge"), (sin(n * time + TAU / 8) - sin(TAU / 8)) / n,
                    1e-4 * time);
        command(save, "v", "{'type': 'set', 'part': 'p', 'component': 'solar_panel'}");
    }
}

/* Its cooler has water for 100 days, which is too little for it to be weighed again meanwhile. */
static game *with_a_relay(void **state) {
    game *save = game_new(state, "{}");
    game_launch(save, "v",
                cabin(save, "'charge': {'capacity': 1e6}, 'water': {'capacity': 0.864}",
                      "{'type': 'solar_panel', 'rate': 500},"
                      "{'type': 'converter', 'inputs': {'charge': 10}},"
                      "{'type': 'converter', 'inputs': {'charge': 5, 'water': 1e-7}}"),
                "'orbit': {'body': 'Kerbin', 'altitude': 1e5}");
    return save;
}

static const char *day_due(game *save) {
    return database_run(
        save->space, save->database,
        "SELECT coalesce(CAST(CAST(floor(due / 86400) AS INTEGER) AS TEXT), 'never') FROM vessels");
}

static void a_vessel_with_light_enough_is_due_only_for_its_other_stores(void **state) {
    game *whole = with_a_relay(state), *sliced = with_a_relay(state);
    assert_string_equal(day_due(whole), "99");
    game_advance(whole, 200 * DAY);
    for (int slice = 1; slice <= 16; slice++) {
        game_advance(sliced, slice * 12.5 * DAY);
        game_restart(sliced);
    }
    assert_string_equal(day_due(whole), "never");
    json_t *shortages = game_events(whole, "v", "resource_empty");
    assert_int_equal(json_array_size(shortages), 1);
    assert_near(number_at(shortages, "0/time"), 100 * DAY, 1e-3);
    assert_string_equal(game_export(whole), game_export(sliced));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_full_output_stops_a_converter_unless_it_is_dumped),
        game_test(a_force_meets_the_mass_that_venting_leaves),
        game_test(panels_on_the_ground_rest_at_night),
        game_test(a_fixed_panel_follows_the_attitude_hold),
        game_test(past_and_predicted_amounts_are_those_of_an_advance),
        game_test(an_amount_does_not_depend_on_what_was_asked_before),
        game_test(a_battery_that_dies_every_night_is_news_once),
        game_test(running_out_is_news_again_after_a_day_without),
        game_test(resources_run_under_every_propagator),
        game_test(a_panel_with_no_place_has_no_light),
        game_test(docked_vessels_share_their_stores_until_they_part),
        game_test(an_amount_that_is_edited_by_hand_holds_from_the_import),
        game_test(a_rate_that_is_edited_by_hand_holds_from_the_import),
        game_test(editing_one_tank_leaves_the_others_as_they_were),
        game_test(a_fixed_panel_gives_its_due_however_often_it_is_commanded),
        game_test(a_vessel_with_light_enough_is_due_only_for_its_other_stores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
