/* One past each limit on a KSP file is refused by name, within the caps of caps.h. The figures are
 * those of docs/ksp.md. */
#include "tests/support/confined.h"

#define BAD_FILE(text, words, zeros)                                                               \
    { TOO_LARGE("POST", SAVE "/import/sfs", text, words, zeros) }
#define BAD_GAME(scenarios, vessels, words)                                                        \
    BAD_FILE("GAME {\nversion = 1.12.5\n" scenarios "FLIGHTSTATE {\nUT = 0\n" vessels "}\n}\n",    \
             words, 0)
#define BAD_SCENARIO(name, blocks, words)                                                          \
    BAD_GAME("SCENARIO {\nname = " name "\n" blocks "}\n", "", words)
#define BAD_VESSEL(parts, words)                                                                   \
    BAD_GAME("",                                                                                   \
             "VESSEL {\npid = v\nname = V\nsit = ORBITING\nrot = 0,0,0,1\n" CIRCLE parts "}\n",    \
             words)

#define CIRCLE                                                                                     \
    "ORBIT {\nSMA = 2e6\nECC = 0\nINC = 0\nLPE = 0\nLAN = 0\nMNA = 0\nEPH = 0\nREF = 1\n}\n"
#define PART(entries)                                                                              \
    "PART {\nname = core\nparent = 0\nposition = 0,0,0\nrotation = 0,0,0,1\nmass = 1\n" entries    \
    "}\n"
#define TANK "RESOURCE {\nname = r#\namount = 0\nmaxAmount = 1\n}\n"

static void limits_on_the_text(void **state) {
    static const confined_case cases[] = {
        {"size", BAD_FILE("", "limit of 256 MiB", (256 << 20) + 1)},
        {"entries",
         BAD_FILE("<1048577:================>", "limit of 16777216 values and blocks", 0)},
        {"depth", BAD_FILE("<65:A {\n><65:}\n>", "limit of 64 levels", 0)},
        {"abyss", BAD_FILE("<1000000:{>", "limit of 64 levels", 0)},
        {"craft",
         {IN_VOID, TOO_LARGE("POST", SAVE "/import/craft", "<65:A {\n>", "limit of 64 levels", 0)}},
    };
    assert_confined(*state, cases, COUNT_OF(cases));
}

static void limits_on_what_it_holds(void **state) {
    static const confined_case cases[] = {
        {"parts", BAD_VESSEL("<10001:" PART("") ">", "limit of 10000")},
        {"tanks", BAD_VESSEL(PART("<257:" TANK ">"), "limit of 256 resources")},
        {"crew", BAD_VESSEL(PART("<257:crew = Pilot #\n>"), "limit of 256 crew")},
        {"resources", BAD_VESSEL("<1001:" PART(TANK) ">", "limit of 1000 kinds of resource")},
        {"contracts",
         BAD_SCENARIO("ContractSystem", "CONTRACTS {\n<1001:CONTRACT {\nstate = Active\n}\n>}\n",
                      "limit of 1000 active contracts")},
        {"alarms", BAD_SCENARIO("AlarmClockScenario", "ALARMS {\n<10001:ALARM {\nut = @\n}\n>}\n",
                                "limit of 10000 alarms")},
    };
    assert_confined(*state, cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(limits_on_the_text),
        workspace_test(limits_on_what_it_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
