/* vesseld vessels: every vessel, and where it is now. */
#include "tools/cli/display/replies.h"
#include "tools/cli/session.h"

static void add_vessel(table *grid, const json_t *vessel) {
    const json_t *state = json_object_get(vessel, "state");
    const char *situation = member_text(state, "situation");
    /* A pinned vessel follows no orbit, whatever its velocity would give. */
    bool pinned = json_is_true(json_object_get(state, "pinned"));
    const json_t *orbit = pinned ? NULL : json_object_get(state, "orbit");
    const json_t *surface = json_object_get(state, "surface");
    table_add(grid, member_text(vessel, "id"));
    table_add(grid, member_text(vessel, "name"));
    table_add(grid, member_text(state, "body"));
    table_add(grid, member_text(vessel, "damage") ? SET_ASIDE : situation ? situation : NO_PLACE);
    table_add(grid, units_distance(member_number(surface, "altitude")).text);
    table_add(grid, units_distance(member_number(orbit, "periapsis_altitude")).text);
    table_add(grid, units_distance(member_number(orbit, "apoapsis_altitude")).text);
    table_add(grid, units_mass(member_number(state, "mass")).text);
    table_add(grid, member_text(state, "simulation"));
    table_add(grid, member_text(vessel, "propagator"));
}

const listing VESSEL_LISTING = {(const char *const[]){"ID", "NAME", "BODY", "SITUATION",
                                                      ">ALTITUDE", ">PERIAPSIS", ">APOAPSIS",
                                                      ">MASS", "SIMULATION", "PROPAGATOR", NULL},
                                add_vessel, "no vessels\n"};

static status list(session *save, const void *context, error *err) {
    (void)context;
    const char *target = NULL;
    TRY(session_target(save, "/vessels", &target, err));
    return pages_show(save->call, &save->link, target, &VESSEL_LISTING, err);
}

static status run(invocation *call, error *err) {
    return session_run(call, call->operands[0], ACCESS_READ, list, NULL, err);
}

const command VESSELS_COMMAND = {
    .name = "vessels",
    .operands = "SAVE",
    .summary = "List the vessels in a save",
    .least_operands = 1,
    .most_operands = 1,
    .reads_ksp = true,
    .details = "Periapsis and apoapsis are altitudes. --json gives each vessel's whole state.\n",
    .examples = "  vesseld vessels career\n"
                "  vesseld vessels persistent.sfs --json\n",
    .run = run,
};
