/* The limit on a prediction's work refuses by name, within the caps of caps.h. */
#include "tests/support/confined.h"

#define LAUNCHED(members)                                                                          \
    { SEND("POST", SAVE "/vessels", LAUNCH(members)) }
#define ABOUT(body, altitude) "'orbit': {'body': '" body "', 'altitude': " altitude "}"
#define IN_KERBOL NEW_SAVE("'system': 'kerbol'")
#define NEVER_SLEEPS                                                                               \
    { SEND("PATCH", SAVE, "{'observers': ['v'], 'settings': {'sleep': false}}") }
#define AT_ONCE(query) REFUSED("GET", VESSEL query, "", "limit on work")
#define IN_THE_END(query)                                                                          \
    {                                                                                              \
        SEND("GET", VESSEL query, ""), .status = 422, .reply = "limit on work",                    \
                                       .spends_all_work = true                                     \
    }

#define STAR "{'name': 'b0', 'gm': 1e18, 'radius': 1, 'luminosity': 1e26}"
#define STAR_AND(others) NEW_SAVE("'system': {'bodies': [" STAR ", " others "]}")
#define ROW_OF_STARS                                                                               \
    STAR_AND("<999|{'name': 'b@', 'parent': 'b0', 'gm': 1e10, 'radius': 1e5, 'luminosity': 1, "    \
             "'orbit': {'semi_major_axis': @e10}}>")

/* Spending the work of any of these would take more than the cap. */
static void what_is_sure_to_cost_too_much_is_refused_at_once(void **state) {
    static const confined_case cases[] = {
        {"steps",
         {IN_KERBOL, LAUNCHED(ABOUT("Kerbin", "3e5")), NEVER_SLEEPS, AT_ONCE("/state?time=2d"),
          REFUSED("GET", SAVE "/states?time=100y", "", "limit on work")}},
        {"stars",
         {ROW_OF_STARS, LAUNCHED(ABOUT("b1", "1e5")),
          AT_ONCE("/trajectory?samples=20000&fields=sunlight")}},
        {"frames",
         {STAR_AND("<999|{'name': 'b@', 'parent': 'b#', 'gm': 1e9, 'radius': 1, 'soi': 1e5,"
                   "'orbit': {'semi_major_axis': 1e6}}>"),
          LAUNCHED(ABOUT("b999", "1e3")), AT_ONCE("/trajectory?samples=100000&body=b0")}},
    };
    assert_confined(*state, cases, COUNT_OF(cases));
}

/* One of each kind of work: steps, the integrator, and a search. */
static void the_rest_is_refused_when_the_work_is_spent(void **state) {
    static const confined_case cases[] = {
        {"steps",
         {IN_VOID,
          LAUNCHED(AT_ORIGIN),
          NEVER_SLEEPS,
          {SEND("PUT", VESSEL "/effects/push", "{'type': 'force', 'value': [1, 0, 0]}")},
          IN_THE_END("/state?time=100y")}},
        {"integrator",
         {IN_KERBOL, LAUNCHED(ABOUT("Kerbin", "3e5") ", 'gravity': 'full'"),
          IN_THE_END("/trajectory?to=100y")}},
        {"search",
         {IN_KERBOL, LAUNCHED(ABOUT("Kerbin", "3e5")),
          IN_THE_END("/approaches?target=Kerbin&to=1000y")}},
    };
    skip_unless_plain();
    assert_confined(*state, cases, COUNT_OF(cases));
}

/* On the row's own line, a vessel is in a quarter of a million shadows. */
static void the_work_of_an_eclipse_does_not_grow_with_the_others(void **state) {
    static const confined_case trial = {
        "shadows",
        {ROW_OF_STARS,
         LAUNCHED("'state': {'body': 'b500', 'position': [2e5, 0, 0], 'velocity': [0, 224, 0]}"),
         {SEND("GET", VESSEL "/eclipses?to=1&limit=1", ""),
          .reply = "\"body\":\"b1\",\"star\":\"b0\""}}};
    skip_unless_plain();
    assert_confined(*state, &trial, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(what_is_sure_to_cost_too_much_is_refused_at_once),
        workspace_test(the_rest_is_refused_when_the_work_is_spent),
        workspace_test(the_work_of_an_eclipse_does_not_grow_with_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
