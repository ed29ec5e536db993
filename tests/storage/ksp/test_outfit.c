/* Configs and saved state become components. The right values are the fixtures' round numbers,
 * converted by hand. */
#include "tests/storage/ksp/game.h"
#include "tests/support/random.h"

static const double ROUND_OFF = 1e-12;

static json_t *vessel_of(const json_t *archive, size_t index) {
    return json_array_get(json_object_get(archive, "vessels"), index);
}

static json_t *part_of(const json_t *archive, size_t vessel, const char *id) {
    return item_with(tree_at(vessel_of(archive, vessel), "parts"), "id", id);
}

static json_t *fitted(const json_t *archive, const char *part, const char *id) {
    return item_with(tree_at(part_of(archive, HERON, part), "components"), "id", id);
}

static json_t *edge_of(const json_t *archive, size_t vessel, const char *id) {
    return item_with(tree_at(vessel_of(archive, vessel), "graph/edges"), "id", id);
}

static void rates_an_engine_in_its_mode(void **state) {
    json_t *archive = import_game(*state, GAME_DATA);
    json_t *lean = fitted(archive, "p2", "m1"), *rich = fitted(archive, "p2", "m2");
    assert_true(number_at(lean, "thrust") == 30000 && number_at(lean, "isp") == 345);
    assert_true(number_at(lean, "isp_sea_level") == 195 && number_at(lean, "gimbal_deg") == 2);
    assert_true(number_at(lean, "propellants/Oxidizer") == 1.1);
    assert_true(number_at(lean, "stage") == 2 && !is_true_at(lean, "active"));
    assert_true(number_at(rich, "thrust") == 80000 && number_at(rich, "min_throttle") == 0.25);
    assert_null(tree_at(rich, "stage"));

    archive = import_edited(*state, "runningPrimary = True", "runningPrimary = False");
    assert_null(tree_at(fitted(archive, "p2", "m1"), "stage"));
    assert_true(number_at(fitted(archive, "p2", "m2"), "stage") == 2);

    lean = fitted(import_edited(*state, "Ignited = False", "Ignited = True"), "p2", "m1");
    assert_true(is_true_at(lean, "active") && is_true_at(lean, "staged"));
    lean = fitted(import_rerated(*state, "= 60", "= 60\nthrottleLocked = True"), "p2", "m1");
    assert_true(number_at(lean, "min_throttle") == 1);
}

/* With 11 of 20 parts by mass not counted, the whole flow is 20/9 of the rated one. */
static void a_jet_burns_fuel_at_its_rated_impulse(void **state) {
    json_t *archive = import_rerated(*state, "= Oxidizer", "= IntakeAir\nignoreForIsp = True");
    assert_near(number_at(fitted(archive, "p2", "m1"), "isp"), 345 * 0.45, ROUND_OFF);
    assert_string_equal(text_at(finding_in(archive, "air_breather"), "items/0/name"), "motor");
}

static void rates_power(void **state) {
    json_t *archive = import_game(*state, GAME_DATA);
    json_t *wing = fitted(archive, "p7", "m0"), *cell = fitted(archive, "p8", "m0");
    assert_near(number_at(wing, "rate"), 1.361, ROUND_OFF);
    assert_string_equal(text_at(wing, "resource"), "ElectricCharge");
    assert_true(is_true_at(wing, "active") && is_true_at(wing, "tracking"));
    assert_true(is_true_at(cell, "active") && !is_true_at(cell, "tracking"));
    assert_vec3_near(vector_at(cell, "normal"), (vec3){0, 1, 0}, ROUND_OFF);

    json_t *generator = fitted(archive, "p9", "m0"), *second = fitted(archive, "p9", "m2");
    assert_true(is_true_at(generator, "active"));
    assert_true(number_at(generator, "outputs/ElectricCharge") == 0.75);
    assert_false(is_true_at(fitted(archive, "p9", "m1"), "active"));
    assert_true(is_true_at(second, "active") && number_at(second, "outputs/Fizzy_Pop") == 0.001);
    assert_string_equal(text_at(second, "dump/0"), "Fizzy_Pop");

    static const char *const folded[] = {"deployState = BROKEN", "stateString = RETRACTED"};
    for (size_t i = 0; i < COUNT_OF(folded); i++) {
        archive = import_edited(*state, "deployState = EXTENDED", folded[i]);
        assert_false(is_true_at(fitted(archive, "p7", "m0"), "active"));
    }
}

static void rates_control(void **state) {
    json_t *archive = import_game(*state, GAME_DATA);
    json_t *wheel = fitted(archive, "p0", "m2"), *jets = fitted(archive, "p10", "c0");
    assert_string_equal(text_at(fitted(archive, "p0", "m1"), "type"), "control");
    assert_true(number_at(fitted(archive, "p0", "m1-load"), "inputs/ElectricCharge") == 0.005);
    assert_true(number_at(wheel, "torque") == 1500);
    assert_true(number_at(jets, "thrust") == 1000 && number_at(jets, "isp") == 240);
    assert_true(is_true_at(jets, "active") && number_at(jets, "propellants/MonoPropellant") == 1);
    archive = import_edited(*state, "RCS = True", "RCS = False");
    assert_false(is_true_at(fitted(archive, "p10", "c0"), "active"));
}

static void rates_size_and_strength(void **state) {
    json_t *archive = import_game(*state, GAME_DATA);
    json_t *tank = part_of(archive, HERON, "p1"), *motor = part_of(archive, HERON, "p2");
    assert_true(number_at(tank, "shape/height") == 2 && number_at(tank, "shape/radius") == 0.625);
    assert_true(number_at(motor, "shape/height") == 0.8 &&
                number_at(motor, "shape/radius") == 1.25);
    assert_true(number_at(part_of(archive, HERON, "p0"), "crash_speed") == 12);
    assert_true(number_at(edge_of(archive, HERON, "e1"), "break_force") == 1e6);
    assert_true(number_at(edge_of(archive, HERON, "e1"), "break_torque") == 1.5e6);
    assert_true(number_at(edge_of(archive, HERON, "e2"), "break_force") == 2.5e6);
    assert_true(is_true_at(edge_of(archive, HERON, "e2"), "crossfeed"));
    assert_false(is_true_at(edge_of(archive, HERON, "e4"), "crossfeed"));
}

static void a_decoupler_cuts_its_edge_and_the_struts_across_it(void **state) {
    json_t *archive = import_game(*state, GAME_DATA);
    json_t *ring = fitted(archive, "p3", "m0"), *release = fitted(archive, "p5", "release");
    assert_string_equal(text_at(ring, "edge"), "e3");
    assert_true(number_at(ring, "impulse") == 1250 && number_at(ring, "stage") == 1);
    assert_string_equal(text_at(edge_of(archive, HERON, "strut-5"), "parent"), "p1");
    assert_string_equal(text_at(release, "edge"), "strut-5");
    assert_true(number_at(release, "stage") == 1);

    archive = import_edited(*state, "stg = 3", "stg = 2");
    assert_true(is_true_at(fitted(archive, "p3", "m0"), "staged"));
    assert_null(fitted(archive, "p5", "release"));
    archive = import_rerated(*state, "explosiveNodeID = top", "isOmniDecoupler = true");
    assert_string_equal(text_at(fitted(archive, "p3", "m0-2"), "edge"), "e4");
    archive = import_rerated(*state, "explosiveNodeID = top", "explosiveNodeID = bottom");
    assert_string_equal(text_at(fitted(archive, "p3", "m0"), "edge"), "e4");
    archive = import_rerated(*state, "= ModuleDecouple", "= ModuleAnchoredDecoupler");
    assert_string_equal(text_at(fitted(archive, "p3", "c0"), "edge"), "e3");
}

static void fuel_lines_and_open_decouplers_are_pipes(void **state) {
    json_t *heron = vessel_of(import_game(*state, GAME_DATA), HERON);
    assert_int_equal(count_at(heron, "graph/pipes"), 1);
    assert_string_equal(text_at(heron, "graph/pipes/0/from"), "p4");
    assert_string_equal(text_at(heron, "graph/pipes/0/to"), "p1");
    json_t *archive = import_edited(*state, "Status = False", "Status = True");
    assert_string_equal(text_at(vessel_of(archive, HERON), "graph/pipes/0/to"), "p2");
    assert_true(is_true_at(edge_of(archive, HERON, "e4"), "crossfeed"));
}

static void finds_the_far_end_of_a_strut(void **state) {
    static const struct {
        const char *old, *new, *end;
        bool reported;
    } cases[] = {
        {"tgt = 101", "tgt = 0", NULL, false},
        {"tgt = 101", "tgt = 999", NULL, true},
        {"cid = 102", "cid = 101", "p2", false},
        {"PARTDATA { tgt = 101 }", "cData = tgt: motor_2; pos: 0,1,0", "p2", false},
        {"PARTDATA { tgt = 101 }", "cData = tgt: motor_3; pos: 0,1,0", NULL, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *archive = import_edited(*state, cases[i].old, cases[i].new);
        json_t *strut = edge_of(archive, HERON, "strut-5");
        assert_string_equal(strut ? text_at(strut, "parent") : "",
                            cases[i].end ? cases[i].end : "");
        assert_int_equal(finding_in(archive, "loose_link") != NULL, cases[i].reported);
    }
}

static void docked_ports_are_edges_even_in_a_loop(void **state) {
    json_t *archive = import_game(*state, GAME_DATA);
    json_t *port = part_of(archive, PAIR, "p1"), *dock = edge_of(archive, PAIR, "e2");
    assert_true(number_at(port, "components/0/size") == 0.625);
    assert_vec3_near(vector_at(port, "nodes/m0/position"), (vec3){0, 0, 0.25}, ROUND_OFF);
    assert_string_equal(text_at(dock, "parent_node"), "m0");
    assert_string_equal(text_at(dock, "meta/ksp/vesselName"), "Visitor");
    assert_int_equal(count_at(vessel_of(archive, PAIR), "graph/edges"), 6);
    assert_true(is_true_at(edge_of(archive, PAIR, "dock-4-5"), "docking"));
    assert_true(is_true_at(edge_of(import_game(*state, NULL), PAIR, "e2"), "docking"));
}

static void reports_what_it_did_not_understand(void **state) {
    json_t *archive = import_game(*state, GAME_DATA);
    json_t *unrated = finding_in(archive, "unrated_part");
    assert_int_equal(count_at(archive, "save/meta/ksp/report"), 3);
    assert_string_equal(text_at(unrated, "items/0/name"), "mystery");
    assert_true(number_at(unrated, "count") == 2 && number_at(unrated, "line") > 1);
    assert_true(number_at(part_of(archive, HERON, "p11"), "mass") == 45);
    assert_string_equal(text_at(finding_in(archive, "ignored_module"), "items/0/name"),
                        "ModuleLight");
    assert_true(number_at(finding_in(archive, "ignored_module"), "items/0/count") == 4);
    assert_string_equal(text_at(finding_in(archive, "massless_resource"), "items/0/name"), "Goo");
    assert_true(number_at(archive, "save/resources/Fizzy_Pop/mass_per_unit") == 2);
    assert_string_equal(text_at(archive, "save/resources/Fizzy_Pop/flow"), "piped");
    assert_string_equal(text_at(archive, "save/meta/ksp/resources/Fizzy_Pop"), "Fizzy Pop");
}

static void an_unusable_module_costs_only_itself(void **state) {
    static const char *const cases[][3] = {
        {"maxThrust = 60", "maxThrust = lots", "thrust"},
        {"maxThrust = 60", "maxThrust = -60", "thrust"},
        {"key = 0 345", "key = 0 0", "isp"},
        {"ratio = 0.9", "ratio = -1", "ratio"},
        {"resourceName = MonoPropellant", "resourceName = Aether", "density"},
        {"chargeRate = 1.36", "", "rate"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *archive = import_rerated(*state, cases[i][0], cases[i][1]);
        json_t *unusable = finding_in(archive, "unusable_module");
        assert_true(number_at(unusable, "count") == 1);
        assert_contains(text_at(unusable, "items/0/name"), cases[i][2]);
        assert_non_null(fitted(archive, "p2", "m2"));
    }
}

static void a_vessel_that_would_be_refused_has_plain_parts(void **state) {
    json_t *archive = import_rerated(*state, "key = 0 345", "key = 0 1e-60");
    assert_contains(text_at(finding_in(archive, "plain_vessel"), "items/0/name"), "heron");
    assert_null(fitted(archive, "p0", "m1"));
    assert_null(edge_of(archive, HERON, "strut-5"));
    assert_null(tree_at(edge_of(archive, HERON, "e1"), "break_force"));
    assert_non_null(tree_at(part_of(archive, PAIR, "p0"), "components"));
}

static void no_value_in_a_config_fails_the_import(void **state) {
    static const char *const odd[] = {"",       "NaN",  "-1",    "0",   "1e300",
                                      "1e-300", "1e39", "x\xff", "True"};
    workspace *space = *state;
    random_source source = random_start(__func__);
    const char *text = workspace_read(space, GAME_PARTS);
    for (const char *mark = strchr(text, '='); mark; mark = strchr(mark + 1, '=')) {
        workspace_write("odd.cfg", workspace_format(space, "%.*s= %s%s", (int)(mark - text), text,
                                                    odd[random_below(&source, COUNT_OF(odd))],
                                                    mark + strcspn(mark, "}\n")));
        assert_int_equal(count_at(import_game(space, "odd.cfg"), "vessels"), 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(rates_an_engine_in_its_mode),
        workspace_test(a_jet_burns_fuel_at_its_rated_impulse),
        workspace_test(rates_power),
        workspace_test(rates_control),
        workspace_test(rates_size_and_strength),
        workspace_test(a_decoupler_cuts_its_edge_and_the_struts_across_it),
        workspace_test(fuel_lines_and_open_decouplers_are_pipes),
        workspace_test(finds_the_far_end_of_a_strut),
        workspace_test(docked_ports_are_edges_even_in_a_loop),
        workspace_test(reports_what_it_did_not_understand),
        workspace_test(an_unusable_module_costs_only_itself),
        workspace_test(a_vessel_that_would_be_refused_has_plain_parts),
        workspace_test(no_value_in_a_config_fails_the_import),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
