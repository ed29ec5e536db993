/* No recursion grows with input: the longest chains that the limits allow work on the small stack
 * of caps.h. */
#include "tests/support/confined.h"

#define CHAIN(parts, edges, joint)                                                                 \
    "{'id': 'v', 'design': {'parts': [<" #parts                                                    \
    "|{'id': 'p#', 'mass': 1, 'position': [0, 0, #], " CUBE "}>], 'edges': [<" #edges              \
    "|{'id': 'e#', 'parent': 'p#', 'child': 'p@'" joint "}>]}, " AT_ORIGIN "}"
#define OBSERVE                                                                                    \
    { SEND("PATCH", SAVE, "{'observers': ['v'], 'settings': {'sleep': false}}") }
#define PUSH                                                                                       \
    { SEND("PUT", SAVE "/vessels/v/effects/push", "{'type': 'force', 'value': [1, 0, 0]}") }
#define STEP_TWICE                                                                                 \
    { SEND("POST", SAVE "/advance", "{'by': 0.04}"), .reply = "\"to\":0.04" }
#define WEIGHS(id, mass)                                                                           \
    { SEND("GET", SAVE "/vessels/" id "/state", ""), .reply = "\"mass\":" #mass "," }

static void chains_of_parts(void **state) {
    static const confined_case cases[] = {
        {"rigid",
         {IN_VOID,
          {SEND("POST", SAVE "/vessels", CHAIN(10000, 9999, ", 'break_force': 1e9"))},
          OBSERVE,
          PUSH,
          STEP_TWICE,
          WEIGHS("v", 10000),
          {SEND("POST", SAVE "/vessels/v/commands", "{'type': 'decouple', 'edge': 'e999'}")},
          WEIGHS("v", 9000),
          {SEND("GET", SAVE "/export", ""), .reply = "p9999"}}},
        {"jointed",
         {IN_VOID,
          {SEND("POST", SAVE "/vessels", CHAIN(10000, 9999, ", 'joint': {'type': 'ball'}"))},
          OBSERVE,
          PUSH,
          STEP_TWICE,
          WEIGHS("v", 10000)}},
        {"snapped and piped",
         {IN_VOID,
          {SEND("POST", SAVE "/designs",
                "{'parts': [<9999|{'id': 'p#', 'mass': 1, " CUBE ", 'nodes': {"
                "'up': {'position': [0, 0, 0.5], 'direction': [0, 0, 1]},"
                "'down': {'position': [0, 0, -0.5], 'direction': [0, 0, -1]}}}>],"
                "'edges': [<9998|{'parent': 'p#', 'child': 'p@', 'parent_node': 'up',"
                "'child_node': 'down', 'crossfeed': false}>],"
                "'pipes': [<9998|{'from': 'p#', 'to': 'p@'}>]}"),
           .reply = "\"center_of_mass\":[0,0,4999"}}},
    };
    assert_confined(*state, cases, COUNT_OF(cases));
}

/* Each is the moon of the one before. */
static void a_chain_of_bodies(void **state) {
    static const confined_case trial = {
        "bodies",
        {NEW_SAVE(
             "'system': {'bodies': [{'name': 'b0', 'gm': 1e9, 'radius': 1}, <999|{'name': 'b@',"
             "'parent': 'b#', 'gm': 1e9, 'radius': 1, 'soi': 1e5,"
             "'orbit': {'semi_major_axis': 1e6}}>]}"),
         {SEND("GET", SAVE "/bodies/b999/state?body=b0", ""), .reply = "\"position\":[999000000,"},
         {SEND("POST", SAVE "/vessels",
               "{'id': 'v', 'design': " PROBE ", 'orbit': {'body': 'b999', 'altitude': 1e3}}")},
         {SEND("POST", SAVE "/advance", "{'by': 100}")},
         {SEND("GET", SAVE "/vessels/v/state", ""), .reply = "\"body\":\"b999\""}}};
    assert_confined(*state, &trial, 1);
}

/* Each docks to the end of the line, which is then cut in the middle. */
static void a_chain_of_dockings(void **state) {
    static const confined_case trial = {
        "dockings",
        {IN_VOID,
         {SEND(
             "POST", SAVE "/vessels",
             "[<101|{'id': 'v#', 'design': {'parts': [{'mass': 1, " CUBE ", 'nodes': {"
             "'up': {'position': [0, 0, 0.5], 'direction': [0, 0, 1]},"
             "'down': {'position': [0, 0, -0.5], 'direction': [0, 0, -1]}}, 'components': ["
             "{'type': 'docking_port', 'node': 'up'}, {'type': 'docking_port', 'node': 'down'}]}]},"
             "'state': {'body': 'Void', 'position': [0, 0, #], 'velocity': [0, 0, 0]}}>]")},
         {SEND("POST", SAVE "/vessels/v@/commands", "{'type': 'dock', 'target': 'v0'}"),
          .times = 100},
         {SEND("GET", SAVE "/vessels/v100", ""), .reply = "\"docked_to\":\"v0\""},
         {SEND("POST", SAVE "/vessels/v0/commands", "{'type': 'undock', 'vessel': 'v50'}")},
         WEIGHS("v0", 50)}};
    assert_confined(*state, &trial, 1);
}

static void the_deepest_nesting(void **state) {
    static const confined_case trial = {
        "nesting",
        {NEW_SAVE("'meta': <32:{'a':>1<32:}>"),
         {SEND("PATCH", SAVE, "{'meta': <32:{'a':>2<32:}>}"), .reply = "{\"a\":2}"},
         {SEND("PATCH", SAVE, "{'meta': <63:{'a':>3<63:}>}"), .status = 422, .reply = "32 levels"},
         {SEND("GET", SAVE "/export", ""), .reply = "{\"a\":2}"}}};
    assert_confined(*state, &trial, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(chains_of_parts),
        workspace_test(a_chain_of_bodies),
        workspace_test(a_chain_of_dockings),
        workspace_test(the_deepest_nesting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
