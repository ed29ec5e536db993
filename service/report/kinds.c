#include "service/report/kinds.h"

#include <inttypes.h>
#include <stdio.h>

static const struct {
    severity severity;
    const char *one, *many;
} KINDS[] = {
    [EVENT_DESTROYED] = {SEVERITY_LOSS, "vessel destroyed", "vessels destroyed"},
    [EVENT_CREW_LOST] = {SEVERITY_LOSS, "crew member lost", "crew lost"},
    [EVENT_CONTRACT_FAILED] = {SEVERITY_LOSS, "contract failed", "contracts failed"},
    [EVENT_SET_ASIDE] = {SEVERITY_LOSS, "vessel set aside", "vessels set aside"},

    [EVENT_ATMOSPHERE_ENTRY] = {SEVERITY_TROUBLE, "atmosphere entry", "atmosphere entries"},
    [EVENT_IMPACT] = {SEVERITY_TROUBLE, "impact", "impacts"},
    [EVENT_STOPPED] = {SEVERITY_TROUBLE, "vessel stopped", "vessels stopped"},
    [EVENT_COLLISION] = {SEVERITY_TROUBLE, "collision", "collisions"},
    [EVENT_PART_DESTROYED] = {SEVERITY_TROUBLE, "part destroyed", "parts destroyed"},
    [EVENT_JOINT_BROKEN] = {SEVERITY_TROUBLE, "broken joint", "broken joints"},
    [EVENT_FLAMEOUT] = {SEVERITY_TROUBLE, "flameout", "flameouts"},
    [EVENT_RESOURCE_EMPTY] = {SEVERITY_TROUBLE, "empty store", "empty stores"},
    [EVENT_COMMAND_FAILED] = {SEVERITY_TROUBLE, "failed command", "failed commands"},
    [EVENT_CREW_SHORT] = {SEVERITY_TROUBLE, "crew shortage", "crew shortages"},
    [EVENT_FUNDS_EMPTY] = {SEVERITY_TROUBLE, "overdraft", "overdrafts"},

    [EVENT_SOI_CHANGE] = {SEVERITY_NOTICE, "change of sphere", "changes of sphere"},
    [EVENT_LANDED] = {SEVERITY_NOTICE, "landing", "landings"},
    [EVENT_LIFTOFF] = {SEVERITY_NOTICE, "liftoff", "liftoffs"},
    [EVENT_DOCKED] = {SEVERITY_NOTICE, "docking", "dockings"},
    [EVENT_UNDOCKED] = {SEVERITY_NOTICE, "undocking", "undockings"},
    [EVENT_BURN_STARTED] = {SEVERITY_NOTICE, "burn", "burns"},
    [EVENT_ALARM] = {SEVERITY_NOTICE, "alarm", "alarms"},
    [EVENT_MANEUVER] = {SEVERITY_NOTICE, "manoeuvre", "manoeuvres"},
    [EVENT_CONTRACT_COMPLETED] = {SEVERITY_NOTICE, "contract completed", "contracts completed"},

    [EVENT_LAUNCHED] = {SEVERITY_ROUTINE, "launch", "launches"},
    [EVENT_REMOVED] = {SEVERITY_ROUTINE, "removal", "removals"},
    [EVENT_SIMULATION_CHANGE] = {SEVERITY_ROUTINE, "change of simulation", "changes of simulation"},
    [EVENT_PROPAGATOR_CHANGE] = {SEVERITY_ROUTINE, "change of propagator", "changes of propagator"},
    [EVENT_ISLAND_SPLIT] = {SEVERITY_ROUTINE, "island split", "island splits"},
    [EVENT_SEPARATED] = {SEVERITY_ROUTINE, "separation", "separations"},
    [EVENT_PART_SWAPPED] = {SEVERITY_ROUTINE, "part swapped", "parts swapped"},
    [EVENT_PINNED] = {SEVERITY_ROUTINE, "pinning", "pinnings"},
    [EVENT_UNPINNED] = {SEVERITY_ROUTINE, "unpinning", "unpinnings"},
    [EVENT_STAGED] = {SEVERITY_ROUTINE, "stage fired", "stages fired"},
    [EVENT_BURN_ENDED] = {SEVERITY_ROUTINE, "burn ended", "burns ended"},
    [EVENT_PARACHUTE_OPENED] = {SEVERITY_ROUTINE, "parachute opened", "parachutes opened"},
    [EVENT_OBSERVER_EXPIRED] = {SEVERITY_ROUTINE, "observer expired", "observers expired"},
};

/* A type with no row is listed under its own name, and so is never hidden. */
static bool has_row(event_kind kind) {
    return kind < COUNT_OF(KINDS) && KINDS[kind].one;
}

severity kind_severity(event_kind kind) {
    return has_row(kind) ? KINDS[kind].severity : SEVERITY_NOTICE;
}

quantity_text kind_count(event_kind kind, int64_t count) {
    const char *noun = EVENT_CHOICE.choices[kind];
    if (has_row(kind)) {
        noun = count == 1 ? KINDS[kind].one : KINDS[kind].many;
    }
    quantity_text result;
    snprintf(result.text, sizeof result.text, "%" PRId64 " %s", count, noun);
    return result;
}
