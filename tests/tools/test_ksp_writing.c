/* What an advance writes into a KSP save, and what it leaves alone. */
#include "tests/tools/ksp_saves.h"

#define advance_freely(space, ...)                                                                 \
    run_ok(space, "advance", CAREER, "--stop-before", "none", __VA_ARGS__)

#define KERBAL(name, state, time)                                                                  \
    "KERBAL\n{\nname = " name "\nstate = " state "\nToD = " time "\n}\n"
#define RESPAWN(choice)                                                                            \
    "PARAMETERS\n{\nDIFFICULTY\n{\nMissingCrewsRespawn = " choice "\nRespawnTimer = 60\n}\n}\n"
#define ASTEROID(name, state, lifetime)                                                            \
    VESSEL(name, "SpaceObject",                                                                    \
           PARKED POD "DISCOVERY\n{\nstate = " state                                               \
                      "\nlastObservedTime = 500\nlifetime = " lifetime "\n}\n")

/* Kepler's equation, from apoapsis down to 600 km from the centre. */
static double time_of_impact(void) {
    double anomaly = TAU - acos((1 - 600000 / 500000.0) / 0.6);
    return 1000 + (anomaly - 0.6 * sin(anomaly) - PI) / sqrt(KERBIN_GM / pow(500000, 3));
}

static void a_coasting_save_changes_only_its_time(void **state) {
    workspace *space = *state;
    write_career(space, STATION, "");
    shell_exits(space, 0, "{ printf '\\357\\273\\277'; sed 's/$/\\r/' career.sfs; } >windows.sfs");
    shell_exits(space, 0, "cp windows.sfs career.sfs");
    shell_exits(space, 0, "sed 's/UT = 1000.000/UT = 87400/' career.sfs >wanted");
    outcome done = run_ok(space, "advance", CAREER, "--by", "0", "--json");
    assert_json(done.json, "", "{'written': null, 'backup': null}");
    assert_file(space, CAREER, workspace_read(space, "windows.sfs"));
    assert_int_not_equal(access(SIDECAR "/backups", F_OK), 0);
    run_ok(space, "advance", CAREER, "--by", "1d");
    assert_file(space, CAREER, workspace_read(space, "wanted"));
    assert_int_equal(entries_in("tmp"), 0);
}

static void a_crossing_gives_a_new_orbit_from_its_instant(void **state) {
    workspace *space = *state;
    write_career(space, VESSEL("Probe", "Probe", ESCAPING POD) STATION, "");
    run_ok(space, "import", CAREER, "twin");
    run_ok(space, "advance", "twin", "--by", "3d");
    assert_json(run_ok(space, "advance", CAREER, "--by", "3d", "--json").json, "changes",
                "{'orbits': 1, 'vessels_removed': 0}");
    double anomaly = acosh((1 + KERBIN_SOI / 2e6) / 1.5);
    double crossing = 1000 + (1.5 * sinh(anomaly) - anomaly) / sqrt(KERBIN_GM / pow(2e6, 3));
    assert_near(value_in(space, CAREER, "Probe", "EPH"), crossing, 1e-2);
    assert_near(value_in(space, CAREER, "Probe", "REF"), 0, 0);
    assert_contains(workspace_read(space, CAREER), STATION);
    state_vector got = motion_at(run_ok(space, "vessels", CAREER, "--json").json, "items/0/state");
    state_vector want = motion_at(run_ok(space, "vessels", "twin", "--json").json, "items/0/state");
    assert_vec3_near(got.position, want.position, 1e-3);
    assert_vec3_near(got.velocity, want.velocity, 1e-9);
}

static void an_ident_follows_its_body_or_goes(void **state) {
    workspace *space = *state;
    static const struct {
        const char *own, *neighbour, *wanted;
    } cases[] = {{"Kerbin", "", "REF = 0\nIDENT = Sun\n"},
                 {"Squad\\/Kerbin", "\\nIDENT = Squad\\/Sun", "REF = 0\nIDENT = Squad/Sun\n"},
                 {"Squad\\/Kerbin", "", "REF = 0\n\t\t\t}"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_career(space,
                     VESSEL("Far", "Probe", ORBIT("3e10", "0", "0", "0") POD)
                         VESSEL("Probe", "Probe", ESCAPING POD),
                     "");
        shell_exits(
            space, 0,
            workspace_format(space, "sed -i 's/REF = 1/&\\nIDENT = %s/; s/REF = 0/&%s/' career.sfs",
                             cases[i].own, cases[i].neighbour));
        run_ok(space, "advance", CAREER, "--by", "3d");
        assert_contains(strstr(workspace_read(space, CAREER), "pid = Probe"), cases[i].wanted);
    }
}

static void a_wreck_goes_with_all_that_pointed_at_it(void **state) {
    workspace *space = *state;
    const char *before =
        VESSEL("ab12", "Debris", FALLING POD) VESSEL("Rubbish", "Debris", PARKED POD)
            VESSEL("Tug", "Ship", PARKED POD "TARGET\n{\ntype = Vessel\nvesselID = ab-12\n}\n");
    const char *after = VESSEL("Rubbish", "Debris", PARKED POD) VESSEL("Tug", "Ship", PARKED POD);
    static const int actives[][2] = {{2, 1}, {1, 0}, {0, 1}, {-1, -1}};
    for (size_t i = 0; i < COUNT_OF(actives); i++) {
        workspace_write(CAREER, game_text(space, "1000", actives[i][0], before, ""));
        run_ok(space, "advance", CAREER, "--by", "1h");
        assert_file(space, CAREER, game_text(space, "4600", actives[i][1], after, ""));
    }
}

static void a_lost_crew_is_missing_or_dead_as_the_game_is_set(void **state) {
    workspace *space = *state;
    const char *doomed = VESSEL("Capsule", "Ship", FALLING PART("pod", "crew = Ada\ncrew = Ada\n"));
#define ROSTER "ROSTER\n{\n" KERBAL("Bea", "Available", "0") KERBAL("Ada", "Assigned", "0") "}\n"
    write_career(space, doomed, RESPAWN("True") ROSTER);
    assert_contains(advance_freely(space, "--by", "1h").errors, "Ada aboard, who is now missing");
    assert_contains(workspace_read(space, CAREER), "name = Ada\nstate = Missing\n");
    assert_contains(workspace_read(space, CAREER), KERBAL("Bea", "Available", "0"));
    assert_near(value_in(space, CAREER, "Ada", "ToD"), time_of_impact() + 60, 1e-3);

    write_career(space, doomed, RESPAWN("False") ROSTER);
    advance_freely(space, "--by", "1h");
    assert_contains(workspace_read(space, CAREER), "name = Ada\nstate = Dead\n");
    assert_near(value_in(space, CAREER, "Ada", "ToD"), time_of_impact(), 1e-3);

    write_career(
        space, VESSEL("Capsule", "Ship", FALLING PART("pod", "crew = 1\n")),
        "ROSTER\n{\nCREW\n{\nname = Bea\nstate = 0\n}\nCREW\n{\nname = Ada\nstate = 1\n}\n}\n");
    advance_freely(space, "--by", "1h");
    assert_contains(workspace_read(space, CAREER),
                    "Bea\nstate = 0\n}\nCREW\n{\nname = Ada\nstate = 3");
}

static void only_an_untracked_asteroid_vanishes(void **state) {
    workspace *space = *state;
#define LASTING ASTEROID("Young", "1", "9000") ASTEROID("Tracked", "21", "10")
    write_career(space, ASTEROID("Old", "1", "2000") LASTING, "");
    run_ok(space, "advance", CAREER, "--by", "1h");
    assert_file(space, CAREER, game_text(space, "4600", 0, LASTING, ""));
}

static void what_is_in_thick_air_or_was_not_understood_is_kept(void **state) {
    workspace *space = *state;
    const char *vessels = VESSEL("Lost", "Ship", ORBIT("NaN", "NaN", "NaN", "1") POD)
        VESSEL("Booster", "Debris", DIPPING POD);
    write_career(space, vessels, "");
    assert_null(strstr(run_ok(space, "advance", CAREER, "--by", "60").errors, "1 kPa"));
    assert_contains(run_ok(space, "advance", CAREER, "--by", "3540").errors,
                    "\"Booster\" has been in air of over 1 kPa");
    assert_file(space, CAREER, game_text(space, "4600", 0, vessels, ""));
}

/* A fall of 100 m on Gilly, from rest, ends at 3 m/s, and the ground turns at no more. */
static void a_gentle_landing_keeps_the_vessel_unless_it_is_debris(void **state) {
    workspace *space = *state;
#define HOP ORBIT("6600", "0.985", "3.141592653589793", "13") POD
    const char *text = write_career(space, VESSEL("Hopper", "Lander", HOP), "");
    assert_contains(
        run_exits(space, 1, "advance", CAREER, "--by", "1h", "--stop-before", "none").errors,
        "\"Hopper\" has landed");
    assert_file(space, CAREER, text);

    write_career(
        space, VESSEL("Hopper", "Lander", "landed = False\nlat = 0\nlon = 0\nalt = 100\n" HOP), "");
    assert_contains(run_ok(space, "advance", CAREER, "--by", "1h", "--stop-before", "none").errors,
                    "\"Hopper\" came down gently");
    assert_json(run_ok(space, "advance", CAREER, "--by", "1d", "--json").json, "",
                "{'stopped_by': null, 'warnings': []}");
    assert_contains(workspace_read(space, CAREER), "sit = LANDED");
    assert_contains(workspace_read(space, CAREER), "landed = True");
    /* Apoapsis is at asin(sin 60° sin 220°), and the fall carries it about a degree on. */
    assert_near(value_in(space, CAREER, "Hopper", "lat"), -33.8, 1.5);
    assert_near(value_in(space, CAREER, "Hopper", "alt"), 0, 1);

    write_career(space, VESSEL("Panel", "Debris", HOP), "");
    assert_contains(run_ok(space, "advance", CAREER, "--by", "1h").errors, "\"Panel\" came down");
    assert_file(space, CAREER, game_text(space, "4600", 0, "", ""));
}

#define MODULE(name, rest) "MODULE\n{\nname = " name "\n" rest "}\n"
#define REFINERY(ore, fuel, updated)                                                               \
    VESSEL("Refinery", "Base",                                                                     \
           PARKED PART("still", MODULE("ModuleLight", "lastUpdateTime = 7\n")                      \
                                    MODULE("ModuleResourceConverter",                              \
                                           "IsActivated = True\nlastUpdateTime = " updated "\n")   \
                                        TANK("Ore", ore, "100") TANK("Rich Fuel", fuel, "100")     \
                                            TANK("Ablator", "5.00", "5")))

#define FLOW(way, name, rate) way "_RESOURCE\n{\nResourceName = " name "\nRatio = " rate "\n}\n"

static void write_ratings(workspace *space) {
    const char *lamp = MODULE("ModuleLight", "");
    const char *still = MODULE("ModuleResourceConverter",
                               FLOW("INPUT", "Ore", "0.25") FLOW("OUTPUT", "Rich Fuel", "0.125"));
    const char *cell = MODULE("ModuleResourceConverter", FLOW("INPUT", "LiquidFuel", "0.001")
                                                             FLOW("OUTPUT", "ElectricCharge", "1"));
    const char *motor =
        MODULE("ModuleEngines", "maxThrust = 60\nPROPELLANT\n{\nname = LiquidFuel\nratio = 1\n}\n"
                                "atmosphereCurve\n{\nkey = 0 300\nkey = 1 300\n}\n");
    workspace_write("parts.cfg", workspace_format(space,
                                                  "PART\n{\nname = still\nmass = 1\n%s%s}\n"
                                                  "PART\n{\nname = cell\nmass = 1\n%s}\n"
                                                  "PART\n{\nname = motor\nmass = 1\n%s}\n",
                                                  lamp, still, cell, motor));
}

static void amounts_are_written_only_on_request(void **state) {
    workspace *space = *state;
    write_ratings(space);
    write_career(space, REFINERY("100", "0", "990"), "");
    run_ok(space, "advance", CAREER, "--by", "64", "--gamedata", "parts.cfg", "--output", "b.sfs");
    assert_file(space, "b.sfs", game_text(space, "1064", 0, REFINERY("100", "0", "990"), ""));
    run_ok(space, "advance", CAREER, "--by", "64", "--gamedata", "parts.cfg", "--resources",
           "write");
    assert_file(space, CAREER, game_text(space, "1064", 0, REFINERY("84", "8", "1054"), ""));

    const char *text =
        write_career(space, REFINERY("100", "0", "990"), "SCENARIO\n{\nname = Kerbalism\n}\n");
    assert_contains(
        run_exits(space, 1, "advance", CAREER, "--by", "64", "--resources", "write").errors,
        "Kerbalism keeps its own books");
    run_exits(space, 2, "advance", CAREER, "--by", "64", "--resources", "yes");
    assert_file(space, CAREER, text);
}

#define ROCKET(nodes)                                                                              \
    VESSEL("Rocket", "Ship",                                                                       \
           PARKED PART("motor", MODULE("ModuleEngines", "EngineIgnited = True\n")                  \
                                    TANK("LiquidFuel", "200", "200")) PLAN(nodes))

static void a_flown_node_goes_and_its_propellant_with_it(void **state) {
    workspace *space = *state;
    write_ratings(space);
    write_career(space, ROCKET(NODE("2000", "0,0,100") NODE("9000", "0,0,9000")), "");
    outcome done = run_ok(space, "advance", CAREER, "--by", "1d", "--gamedata", "parts.cfg",
                          "--fly-nodes", "--json");
    assert_json(done.json, "", "{'to': 8700, 'stopped_by': 'command_failed'}");
    assert_contains(workspace_read(space, CAREER), PLAN(NODE("9000", "0,0,9000")));
    /* The rocket equation, for 1 t dry and 200 units of 5 kg; and vis-viva. */
    double speed = sqrt(KERBIN_GM / 700000) + 100;
    assert_near(value_in(space, CAREER, "LiquidFuel", "amount"),
                (2000 * exp(-100 / (300 * 9.80665)) - 1000) / 5, 1e-6);
    assert_near(value_in(space, CAREER, "Rocket", "SMA"),
                1 / (2 / 700000.0 - speed * speed / KERBIN_GM), 1e-2);
    assert_near(value_in(space, CAREER, "Rocket", "EPH"), 2000, 0);

    done = advance_freely(space, "--by", "1h", "--gamedata", "parts.cfg", "--fly-nodes");
    assert_contains(done.errors, "\"Rocket\" missed a manoeuvre");
    assert_contains(workspace_read(space, CAREER), PLAN(NODE("9000", "0,0,9000")));
}

/* The fuel cell uses 1 unit before the burn, which so starts from 2,995 kg, and 0.1 after. */
static void a_propellant_that_is_also_converted_takes_the_books_with_it(void **state) {
    workspace *space = *state;
#define ENGINE_PART                                                                                \
    PART("motor", MODULE("ModuleEngines", "EngineIgnited = True\n") TANK("LiquidFuel", "50", "50") \
                      TANK("LiquidFuel", "150", "150"))
#define CELL_PART                                                                                  \
    PART("cell", MODULE("ModuleResourceConverter", "IsActivated = True\nlastUpdateTime = 1000\n")  \
                     TANK("ElectricCharge", "0", "5000") TANK("LiquidFuel", "0", "0"))
    const char *rocket =
        VESSEL("Rocket", "Ship", PARKED ENGINE_PART CELL_PART PLAN(NODE("2000", "0,0,100")));
    write_ratings(space);
    write_career(space, rocket, "");
    outcome done =
        run_ok(space, "advance", CAREER, "--by", "1100", "--gamedata", "parts.cfg", "--fly-nodes");
    assert_contains(done.errors, "both burns and converts LiquidFuel");
    assert_near(value_in(space, CAREER, "name = cell", "lastUpdateTime"), 2100, 0);
    assert_near(value_in(space, CAREER, "ElectricCharge", "amount"), 1100, 1e-6);
    assert_near(value_in(space, CAREER, "LiquidFuel", "amount"), 50, 0);
    assert_near(value_in(space, CAREER, "maxAmount = 50", "amount"),
                (2995 * exp(-100 / (300 * 9.80665)) - 2000) / 5 - 0.1 - 50, 1e-6);

    const char *text = write_career(space, rocket, "SCENARIO\n{\nname = Kerbalism\n}\n");
    run_exits(space, 1, "advance", CAREER, "--by", "1100", "--gamedata", "parts.cfg",
              "--fly-nodes");
    assert_file(space, CAREER, text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_coasting_save_changes_only_its_time),
        workspace_test(a_crossing_gives_a_new_orbit_from_its_instant),
        workspace_test(an_ident_follows_its_body_or_goes),
        workspace_test(a_wreck_goes_with_all_that_pointed_at_it),
        workspace_test(a_lost_crew_is_missing_or_dead_as_the_game_is_set),
        workspace_test(only_an_untracked_asteroid_vanishes),
        workspace_test(what_is_in_thick_air_or_was_not_understood_is_kept),
        workspace_test(a_gentle_landing_keeps_the_vessel_unless_it_is_debris),
        workspace_test(amounts_are_written_only_on_request),
        workspace_test(a_flown_node_goes_and_its_propellant_with_it),
        workspace_test(a_propellant_that_is_also_converted_takes_the_books_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
