/* `vesseld import` on a small installation of the game, and flights of what it makes. */
#include "tests/storage/ksp/game.h"
#include "tests/tools/saves.h"

static const double STANDARD_GRAVITY = 9.80665;

static json_t *get(workspace *space, const char *route) {
    return run_ok(space, "api", "GET", workspace_format(space, "/v1/saves/a%s", route)).json;
}

static void command(workspace *space, const char *vessel, const char *body) {
    run_fed(space, body, 0, "api", "POST",
            workspace_format(space, "/v1/saves/a/vessels/%s/commands", vessel), "-");
}

static size_t parts_of(workspace *space, const char *vessel) {
    return count_at(get(space, workspace_format(space, "/vessels/%s/parts", vessel)), "items");
}

static void finds_gamedata_beside_saves_and_reports(void **state) {
    workspace *space = *state;
    outcome done = run_ok(space, "import", GAME_SAVE, "a", "--json");
    assert_contains(done.errors, "components: mystery, rock (2, from line");
    assert_contains(done.errors, "ignored: ModuleLight ×4");
    assert_string_equal(text_at(done.json, "report/0/kind"), "unrated_part");
    json_t *kept = tree_at(get(space, ""), "meta/ksp");
    assert_true(json_equal(tree_at(kept, "report"), tree_at(done.json, "report")));
    workspace_write("copy.sfs", workspace_read(space, GAME_SAVE));
    assert_contains(shell_exits(space, 0, "sha256sum copy.sfs").output, text_at(kept, "sha256"));
    assert_true(number_at(get(space, "/career"), "funds") == 25000.5);
    assert_contains(run_exits(space, 1, "import", GAME_SAVE, "b", "--gamedata", "absent").errors,
                    "absent");
}

/* The first stage drops the ring and the lower tank with its strut and hose, 1400 kg of 3450. */
static void flies_a_node_by_the_rocket_equation(void **state) {
    workspace *space = *state;
    workspace_write("a.sfs", edited(space, GAME_SAVE, "IsActivated = True", "IsActivated = False"));
    run_ok(space, "import", "a.sfs", "a", "--gamedata", GAME_DATA, "--fly-nodes");
    run_ok(space, "advance", "a", "--to", "2000");
    json_t *heron = get(space, "/vessels/heron/state");
    double circular = sqrt(3.5316e12 / 2e6), change = sqrt(10 * 10 + 20 * 20 + 30 * 30);
    vec3 velocity = vector_at(heron, "velocity");
    vec3 up = vec3_unit(vector_at(heron, "position"));
    assert_int_equal(parts_of(space, "heron"), 8);
    assert_near(number_at(heron, "mass"), 2050 * exp(-change / (345 * STANDARD_GRAVITY)), 1e-6);
    /* The ring's push of 1250 N·s is along the nose, which points north. */
    assert_vec3_near((vec3){vec3_dot(velocity, vec3_cross((vec3){0, 0, 1}, up)), velocity.z,
                            vec3_dot(velocity, up)},
                     (vec3){circular + 30, 20 + 1250.0 / 2050, 10}, 0.05);
}

static void components_run_and_an_asteroid_is_lost(void **state) {
    workspace *space = *state;
    run_ok(space, "import", GAME_SAVE, "a");
    run_ok(space, "advance", "a", "--to", "6000");
    assert_near(number_at(get(space, "/vessels/heron/state"), "resources/Fizzy_Pop/amount"), 5,
                1e-9);
    assert_string_equal(text_at(get(space, "/vessels/rock/state"), "situation"), "orbiting");
    run_ok(space, "advance", "a", "--to", "7000");
    assert_true(number_at(get(space, "/events?vessel=rock&type=destroyed"), "items/0/time") ==
                6500);
}

static void undocks_once_both_ports_let_go(void **state) {
    workspace *space = *state;
    run_ok(space, "import", GAME_SAVE, "a");
    command(space, "pair", "{\"type\": \"undock\", \"edge\": \"e2\"}");
    assert_int_equal(parts_of(space, "pair"), 6);
    command(space, "pair", "{\"type\": \"undock\"}");
    assert_int_equal(parts_of(space, "pair"), 3);
    assert_int_equal(vessels_in(space, "a"), 5);
}

static void a_craft_becomes_a_design_that_stages(void **state) {
    workspace *space = *state;
    run_ok(space, "new", "a");
    json_t *design = run_ok(space, "import", GAME_CRAFT, "a", "--json").json;
    assert_string_equal(text_at(design, "id"), "Kite_II");
    assert_string_equal(text_at(design, "report/0/items/0/name"), "ModuleLight");
    assert_near(number_at(design, "computed/dry_mass"), 1330, 1e-9);
    assert_near(number_at(design, "computed/mass"), 3330, 1e-9);
    assert_near(number_at(design, "computed/stages/1/delta_v"),
                345 * STANDARD_GRAVITY * log(1980.0 / 980), 1e-6);
    assert_vec3_near(vector_at(design, "parts/6/position"), (vec3){0, 1, -1}, 0);
    assert_true(number_at(design, "parts/0/resources/ElectricCharge/amount") == 100);
    assert_true(number_at(design, "parts/2/cost") == 400);
    assert_true(number_at(get(space, ""), "resources/Fizzy_Pop/mass_per_unit") == 2);

    run_fed(space,
            "{\"id\": \"kite\", \"design\": \"Kite_II\", \"orbit\": {\"body\": \"Mun\", "
            "\"altitude\": 1e5}}",
            0, "api", "POST", "/v1/saves/a/vessels", "-");
    command(space, "kite", "{\"type\": \"stage\"}");
    assert_int_equal(parts_of(space, "kite"), 4);

    assert_contains(run_exits(space, 1, "import", GAME_CRAFT, "a").errors, "--replace");
    run_ok(space, "import", GAME_CRAFT, "a", "--replace");
    assert_contains(run_ok(space, "import", GAME_CRAFT, "a", "--id", "twin").output,
                    "twin: 7 parts");
    run_exits(space, 2, "import", GAME_CRAFT, "a", "--id", "a/b");
    run_exits(space, 1, "import", GAME_CRAFT, "absent");
}

static void a_craft_keeps_to_the_saves_resources(void **state) {
    workspace *space = *state;
    run_fed(space, "{\"id\": \"a\", \"resources\": {\"Oxidizer\": {\"mass_per_unit\": 4}}}", 0,
            "api", "POST", "/v1/saves", "-");
    outcome done = run_ok(space, "import", GAME_CRAFT, "a", "--json");
    assert_contains(done.errors, "not GameData's: Oxidizer");
    assert_near(number_at(done.json, "computed/mass"), 3330 - 220, 1e-9);
    const char *body = "{\"design\": {\"parts\": [{\"mass\": 1, \"shape\": {\"type\": \"sphere\", "
                       "\"radius\": 1}}]}, \"resources\": {\"Oxidizer\": {\"mass_per_unit\": 5}}}";
    assert_contains(run_fed(space, body, 1, "api", "POST", "/v1/saves/a/import/design", "-").errors,
                    "defines it otherwise");
}

static void lists_each_missing_part_once(void **state) {
    workspace *space = *state;
    run_ok(space, "new", "a");
    workspace_write("kite.craft", workspace_read(space, GAME_CRAFT));
    assert_contains(run_exits(space, 1, "import", "kite.craft", "a").errors, "--gamedata DIR");
    workspace_write("few.cfg",
                    "PART { name = core }\nPART { name = motor }\nPART { name = strut }");
    assert_string_equal(
        run_exits(space, 1, "import", "kite.craft", "a", "--gamedata", "few.cfg", "--quiet").errors,
        "vesseld: missing part: fuel.tank\n"
        "vesseld: missing part: plant\n"
        "vesseld: missing part: ring\n"
        "vesseld: kite.craft: few.cfg lacks 3 of the kinds of part in this craft\n");
}

static void a_refused_craft_changes_nothing(void **state) {
    static const char *const cases[][3] = {
        {"ship = Kite II", "", "not a KSP craft"},
        {"part = core_1", "part = core", "part = name_"},
        {"part = strut_6", "part = core_1", "another PART"},
        {"link = plant_7", "link = plant_8", "no part plant_8"},
        {"link = plant_7", "", "do not lead"},
        {"link = plant_7", "link = ring_4", "two parents"},
        {"pos = 1,14,0", "pos = here", "\"here\""},
        {"tgt = 2 }", "tgt = 2", "never closed"},
    };
    workspace *space = *state;
    run_ok(space, "new", "a");
    json_t *before = get(space, "/export");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workspace_write("bad.craft", edited(space, GAME_CRAFT, cases[i][0], cases[i][1]));
        outcome done = run_exits(space, 1, "import", "bad.craft", "a", "--gamedata", GAME_DATA);
        assert_contains(done.errors, cases[i][2]);
        assert_contains(done.errors, "line");
    }
    /* Only the service refuses this one, after it has taken the resources. */
    workspace_write("odd.cfg", edited(space, GAME_PARTS, "key = 0 345", "key = 0 1e-60"));
    assert_contains(run_exits(space, 1, "import", GAME_CRAFT, "a", "--gamedata", "odd.cfg").errors,
                    "flow past the limit");
    assert_true(json_equal(before, get(space, "/export")));
}

/* An orbit of 2000 km at an altitude of 500 km is about Haven, and not about Kerbin. */
static void another_system_needs_its_file(void **state) {
    workspace *space = *state;
    const char *pack = EXAMPLE("systems/ksp-pack.json");
    workspace_write("a.sfs", edited(space, GAME_SAVE, "stg = 3", "lastUT = 1000\nalt = 500000"));
    const char *refusal = run_exits(space, 1, "import", "a.sfs", "a").errors;
    assert_contains(refusal, "radius of 1500 km, not 600 km");
    assert_contains(refusal, "line");
    assert_contains(refusal, "--system FILE");
    run_ok(space, "import", "a.sfs", "a", "--system", pack);
    json_t *heron = get(space, "/vessels/heron/state");
    assert_string_equal(text_at(heron, "body"), "Haven");
    assert_vec3_near(vector_at(heron, "velocity"), (vec3){0, sqrt(2.2e13 / 2e6), 0}, 1e-9);

    workspace_write("b.sfs", edited(space, GAME_SAVE, "REF = 1", "REF = 3"));
    assert_contains(run_exits(space, 1, "import", "b.sfs", "b", "--system", pack).errors,
                    "REF = 3 is not one of the bodies 0 to 2");
    workspace_write("orphan.json",
                    edited(space, pack, "\"parent\": \"Haven\"", "\"parent\": \"X\""));
    assert_contains(run_exits(space, 1, "import", "a.sfs", "b", "--system", "orphan.json").errors,
                    "orphan.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(finds_gamedata_beside_saves_and_reports),
        workspace_test(flies_a_node_by_the_rocket_equation),
        workspace_test(components_run_and_an_asteroid_is_lost),
        workspace_test(undocks_once_both_ports_let_go),
        workspace_test(a_craft_becomes_a_design_that_stages),
        workspace_test(a_craft_keeps_to_the_saves_resources),
        workspace_test(lists_each_missing_part_once),
        workspace_test(a_refused_craft_changes_nothing),
        workspace_test(another_system_needs_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
