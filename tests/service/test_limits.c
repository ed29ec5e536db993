/* One past each stated limit is refused by name, within the caps of caps.h. The figures are
 * those of docs/api.md, and on purpose not the constants of the code. */
#include "schema/base/buffer.h"
#include "tests/support/confined.h"

#define WITH_VESSEL                                                                                \
    IN_VOID, {                                                                                     \
        SEND("POST", SAVE "/vessels", LAUNCH(AT_ORIGIN))                                           \
    }
#define IMPORT(members)                                                                            \
    {                                                                                              \
        SEND("POST", SAVE "/import",                                                               \
             "{'save': {'format': 1, 'id': 's', 'system': 'void'}, " members "}")                  \
    }
#define BAD_DESIGN(text, words)                                                                    \
    { IN_VOID, REFUSED("POST", SAVE "/designs", text, words) }
#define BAD_PART(members, words) BAD_DESIGN("{'parts': [{" members "}]}", words)
#define BAD_SAVE(members, words)                                                                   \
    { REFUSED("POST", "/v1/saves", "{" members "}", words) }
#define BAD_BODY(members, words)                                                                   \
    BAD_SAVE("'system': {'bodies': [{'name': 'A', 'gm': 1, 'radius': 1, " members "}]}", words)
#define BAD_LAUNCH(members, words)                                                                 \
    { IN_VOID, REFUSED("POST", SAVE "/vessels", LAUNCH(members), words) }
#define DOCKS                                                                                      \
    "'components': [{'type': 'docking_port', 'node': 'up'}],"                                      \
    "'nodes': {'up': {'position': [0, 0, 0], 'direction': [0, 0, 1]}}"
#define PORT "{'id': 'port', " CUBE ", " DOCKS "}"
#define TWO_PARTS "'parts': [<2|{'id': 'p#', " CUBE "}>]"

static void limits_on_requests(void **state) {
    static const confined_case cases[] = {
        {"body", {TOO_LARGE("POST", "/v1/saves", "{}", "limit of 16 MiB", (16 << 20) - 1)}},
        {"import", {TOO_LARGE("POST", SAVE "/import", "{}", "limit of 256 MiB", (256 << 20) - 1)}},
        {"depth", {TOO_LARGE("POST", "/v1/saves", "<65:[><65:]>", "limit of 64 levels", 0)}},
        {"abyss", {TOO_LARGE("POST", "/v1/saves", "<1000000:[>", "limit of 64 levels", 0)}},
        {"meta", BAD_SAVE("'meta': <33:{'a':>1<33:}>", "limit of 32 levels")},
        {"tree", {TOO_LARGE("POST", "/v1/saves", "[<1000000|{}>]", "limit on tiny objects", 0)}},
        {"launched",
         {IN_VOID,
          {SEND("PUT", SAVE "/designs/d",
                "{'parts': [<1000|{'id': 'p#', " CUBE "}>],"
                "'edges': [<999|{'parent': 'p#', 'child': 'p@'}>]}")},
          REFUSED("POST", SAVE "/vessels", "[<501|{'design': 'd', " AT_ORIGIN "}>]",
                  "limit of 500000 parts")}},
        {"id", BAD_SAVE("'id': '<65:a>'", "1 to 64")},
        {"key",
         {IN_VOID,
          {SEND("POST", SAVE "/advance", "{'by': 1}"), .key = "<256:k>", .status = 400,
           .reply = "255 bytes"}}},
        {"page", {IN_VOID, REFUSED("GET", SAVE "/vessels?limit=10001", "", "at most 10000")}},
        {"samples",
         {WITH_VESSEL, REFUSED("GET", VESSEL "/trajectory?samples=100001", "", "at most 100000"),
          REFUSED("GET", VESSEL "/trajectory?to=1e12&step=1", "", "limit of 100000"),
          REFUSED("GET", VESSEL "/trajectory?format=oem&samples=100001", "", "at most 100000"),
          REFUSED("GET", VESSEL "/eclipses?limit=10001", "", "at most 10000"),
          REFUSED("GET", VESSEL "/approaches?target=Void&limit=10001", "", "at most 10000")}},
    };
    assert_confined(*state, cases, COUNT_OF(cases));
}

static void limits_on_vessels(void **state) {
    static const confined_case cases[] = {
        {"parts", BAD_DESIGN("{'parts': [<10001|{" CUBE "}>]}", "limit of 10000")},
        {"edges", BAD_DESIGN("{" TWO_PARTS ", 'edges': [<40001|{'parent': 'p0', 'child': 'p1'}>]}",
                             "limit of 40000")},
        {"pipes", BAD_DESIGN("{" TWO_PARTS ", 'pipes': [<40001|{'from': 'p0', 'to': 'p1'}>]}",
                             "limit of 40000")},
        {"reach", BAD_PART(CUBE ", 'position': [1.1e9, 0, 0]", "at most 1000000000 m")},
        {"triangles", BAD_PART("'shape': {'type': 'mesh', 'vertices': [<3|[#, 0, 0]>],"
                               "'triangles': [<100001|[0, 1, 2]>]}",
                               "limit of 100000")},
        {"nodes", BAD_PART(CUBE ", 'nodes': {<257|'n#': {}>}", "limit of 256")},
        {"tanks", BAD_PART(CUBE ", 'resources': {<257|'r#': {}>}", "limit of 256")},
        {"components",
         BAD_PART(CUBE ", 'components': [<257|{'type': 'control'}>]", "limit of 256")},
        {"effects",
         {WITH_VESSEL,
          {SEND("PUT", VESSEL "/effects/e#", "{'type': 'force', 'value': [0, 0, 0]}"),
           .times = 256},
          REFUSED("PUT", VESSEL "/effects/more", "{'type': 'force', 'value': [0, 0, 0]}",
                  "limit of 256 effects")}},
        {"docked",
         {IN_VOID,
          {SEND("PUT", SAVE "/designs/d",
                "{'parts': [" PORT ", <5000|{'id': 'p#', " CUBE "}>],"
                "'edges': [<5000|{'parent': 'port', 'child': 'p#'}>]}")},
          {SEND("POST", SAVE "/vessels", "[<2|{'id': 'v#', 'design': 'd', " AT_ORIGIN "}>]")},
          {SEND("POST", SAVE "/vessels/v0/commands", "{'type': 'dock', 'target': 'v1'}"),
           .status = 409, .reply = "limit of 10000"}}},
        {"ports",
         {IN_VOID,
          {SEND("PUT", SAVE "/designs/d",
                "{'parts': [<3163|{'id': 'p#', " CUBE ", " DOCKS "}>],"
                "'edges': [<3162|{'parent': 'p0', 'child': 'p@'}>]}")},
          {SEND("POST", SAVE "/vessels", "[<2|{'id': 'v#', 'design': 'd', " AT_ORIGIN "}>]")},
          REFUSED("POST", SAVE "/vessels/v0/commands", "{'type': 'dock', 'target': 'v1'}",
                  "limit of 10000000 pairs")}},
        {"plan",
         {WITH_VESSEL,
          REFUSED("POST", VESSEL "/commands", "[<1001|{'type': 'stage', 'after': @}>]",
                  "limit of 1000 commands"),
          {SEND("POST", VESSEL "/commands", "[<1000|{'type': 'stage', 'after': @}>]")},
          REFUSED("POST", VESSEL "/commands", "{'type': 'stage', 'after': 1}",
                  "limit of 1000 commands")}},
    };
    assert_confined(*state, cases, COUNT_OF(cases));
}

/* Every part is jointed to every other. */
static void limit_on_loops(void **state) {
    enum { PARTS = 250 };
    buffer edges = {0};
    for (int i = 1; i < PARTS; i++) {
        buffer_append_format(&edges,
                             "%s<%d|{'parent': 'p%d', 'child': 'p#', 'joint': {'type': 'ball'}}>",
                             i > 1 ? "," : "", i, i);
    }
    const char *design = workspace_format(
        *state, "{'parts': [<%d|{'id': 'p#', 'position': [#, 0, 0], " CUBE "}>], 'edges': [%s]}",
        PARTS, buffer_text(&edges));
    buffer_release(&edges);
    assert_confined(*state, &(confined_case){"loops", BAD_DESIGN(design, "limit of 1000000 block")},
                    1);
}

static void limits_on_saves(void **state) {
    static const confined_case cases[] = {
        {"bodies", BAD_SAVE("'system': {'bodies': [<1001|{'name': 'b#'}>]}", "limit of 1000")},
        {"observers", BAD_SAVE("'observers': [<1001|'v#'>]", "limit of 1000")},
        {"resources", BAD_SAVE("'resources': {<1001|'r#': {}>}", "limit of 1000")},
        {"kernels", BAD_SAVE("'kernels': [<65|{}>]", "limit of 64")},
        {"fields",
         {NEW_SAVE("'fields': {<1000|'f#': {'kind': 'scalar', 'models': []}>}"),
          REFUSED("PUT", SAVE "/fields/more", "{'kind': 'scalar', 'models': []}",
                  "limit of 1000 fields")}},
        {"models", BAD_SAVE("'fields': {'f': {'models': [<101|{}>]}}", "limit of 100")},
        {"air",
         BAD_BODY("'atmosphere': {'depth': 1, 'density_table': [<1001|{}>]}", "limit of 1000")},
        {"pressure",
         BAD_BODY("'atmosphere': {'depth': 1, 'pressure_curve': [<1001|{}>]}", "limit of 1000")},
        {"degree",
         BAD_BODY("'harmonics': {'terms': [{'degree': 361, 'order': 0}]}", "at most 360")},
        {"harmonics",
         BAD_SAVE("'system': {'bodies': [{'name': 'b', 'gm': 1e9, 'radius': 1}, <4|{'name': 'b#',"
                  "'gm': 1, 'radius': 1, 'parent': 'b', 'orbit': {'semi_major_axis': @e9},"
                  "'harmonics': {'terms': [{'degree': 360, 'order': 360, 'c': 1e-9}]}}>]}",
                  "limit of 400000")},
    };
    assert_confined(*state, cases, COUNT_OF(cases));
}

static void limits_on_careers(void **state) {
    static const confined_case cases[] = {
        {"contracts",
         {IMPORT("'contracts': [<1000|{'id': 'c#'}>]"),
          REFUSED("POST", SAVE "/contracts", "{}", "limit of 1000 active contracts")}},
        {"conditions",
         {IN_VOID, REFUSED("POST", SAVE "/contracts", "{'conditions': [<17|{}>]}", "limit of 16")}},
        {"alarms",
         {IMPORT("'alarms': [<10000|{'id': 'a#', 'time': @}>]"),
          REFUSED("POST", SAVE "/alarms", "{'time': 1}", "limit of 10000 pending alarms")}},
        {"crew",
         {WITH_VESSEL,
          {SEND("POST", SAVE "/crew", "{'vessel': 'v', 'supplies': {}}"), .times = 256},
          REFUSED("POST", SAVE "/crew", "{'vessel': 'v'}", "limit of 256 crew")}},
        {"supplies",
         {IN_VOID, REFUSED("POST", SAVE "/crew", "{'supplies': {<17|'r#': {}>}}", "limit of 16")}},
        {"funds",
         {IN_VOID,
          REFUSED("PATCH", SAVE "/career", "{'funds': 1.1e13}", "at most 10000000000000"),
          {SEND("PATCH", SAVE "/career", "{'funds': 1e13}")},
          REFUSED("POST", SAVE "/career/ledger", "{'amount': 1}", "limit of 10000000000000")}},
    };
    assert_confined(*state, cases, COUNT_OF(cases));
}

static void limits_on_values(void **state) {
    static const confined_case cases[] = {
        {"time",
         {WITH_VESSEL, REFUSED("GET", VESSEL "/state?time=1.1e13", "", "at most 10000000000000 s"),
          REFUSED("GET", VESSEL "/state?time=-400000y", "", "at least -10000000000000 s"),
          REFUSED("POST", SAVE "/advance", "{'to': 1.1e13}", "at most 10000000000000 s")}},
        {"place", BAD_LAUNCH("'state': {'body': 'Void', 'position': [2e20, 0, 0],"
                             "'velocity': [0, 0, 0]}",
                             "at most 1e20 m")},
        {"speed", BAD_LAUNCH("'state': {'body': 'Void', 'position': [0, 0, 0],"
                             "'velocity': [3e8, 0, 0]}",
                             "at most 299792458 m/s")},
        {"spin",
         BAD_LAUNCH(AT_ORIGIN ", 'angular_velocity': [0, 0, 2e6]", "at most 1000000 rad/s")},
        {"angle", BAD_BODY("'initial_rotation_deg': 2e12", "at most 1000000000000 degrees")},
        {"damping", BAD_LAUNCH(AT_ORIGIN ", 'linear_damping': 101", "at most 100")},
        {"clock", BAD_SAVE("'clock': {'rate': 1.1e9}", "at most 1000000000")},
        {"frames",
         {WITH_VESSEL, REFUSED("GET", SAVE "/stream?near=v&rate=121", "", "at most 120")}},
        {"number", BAD_PART(CUBE ", 'mass': 2e40", "at most 1e40")},
    };
    assert_confined(*state, cases, COUNT_OF(cases));
}

/* While each is full, others are served. The jobs are of a vessel that takes every step. */
static void limits_on_a_service(void **state) {
    static const confined_case cases[] = {
        {"streams",
         {IN_VOID,
          {SEND("GET", SAVE "/stream", ""), .times = 256},
          {SEND("GET", SAVE "/stream", ""), .status = 503, .reply = "limit of 256 streams"},
          {SEND("POST", SAVE "/vessels", LAUNCH(AT_ORIGIN))},
          {SEND("GET", VESSEL "/state", "")}}},
        {"jobs",
         {WITH_VESSEL,
          {SEND("PATCH", SAVE, "{'observers': ['v'], 'settings': {'sleep': false}}")},
          {SEND("POST", SAVE "/advance", "{'by': '100y'}"), .as_job = true, .times = 16},
          {SEND("POST", SAVE "/advance", "{'by': 1}"), .as_job = true, .status = 503,
           .reply = "limit of 16 running jobs"},
          {SEND("PATCH", SAVE, "{'name': 'Written meanwhile'}")},
          {SEND("POST", "/v1/saves", "{'id': 'other', 'system': 'void'}")},
          {SEND("POST", "/v1/saves/other/advance", "{'by': 1}")}}},
    };
    assert_confined(*state, cases, COUNT_OF(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(limits_on_requests),  workspace_test(limits_on_vessels),
        workspace_test(limit_on_loops),      workspace_test(limits_on_saves),
        workspace_test(limits_on_careers),   workspace_test(limits_on_values),
        workspace_test(limits_on_a_service),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
