#include "schema/records/event.h"

static const char *const KINDS[] = {
    [EVENT_LAUNCHED] = "launched",
    [EVENT_REMOVED] = "removed",
    [EVENT_SOI_CHANGE] = "soi_change",
    [EVENT_ATMOSPHERE_ENTRY] = "atmosphere_entry",
    [EVENT_IMPACT] = "impact",
    [EVENT_LANDED] = "landed",
    [EVENT_DESTROYED] = "destroyed",
    [EVENT_SIMULATION_CHANGE] = "simulation_change",
    [EVENT_PROPAGATOR_CHANGE] = "propagator_change",
    [EVENT_LIFTOFF] = "liftoff",
    [EVENT_STOPPED] = "stopped",
    [EVENT_COLLISION] = "collision",
    [EVENT_PART_DESTROYED] = "part_destroyed",
    [EVENT_JOINT_BROKEN] = "joint_broken",
    [EVENT_ISLAND_SPLIT] = "island_split",
    [EVENT_SEPARATED] = "separated",
    [EVENT_DOCKED] = "docked",
    [EVENT_UNDOCKED] = "undocked",
    [EVENT_PART_SWAPPED] = "part_swapped",
    [EVENT_PINNED] = "pinned",
    [EVENT_UNPINNED] = "unpinned",
    [EVENT_STAGED] = "staged",
    [EVENT_FLAMEOUT] = "flameout",
    [EVENT_BURN_STARTED] = "burn_started",
    [EVENT_BURN_ENDED] = "burn_ended",
    [EVENT_PARACHUTE_OPENED] = "parachute_opened",
    [EVENT_RESOURCE_EMPTY] = "resource_empty",
    [EVENT_COMMAND_FAILED] = "command_failed",
    [EVENT_ALARM] = "alarm",
    [EVENT_MANEUVER] = "maneuver",
    [EVENT_CONTRACT_COMPLETED] = "contract_completed",
    [EVENT_CONTRACT_FAILED] = "contract_failed",
    [EVENT_CREW_SHORT] = "crew_short",
    [EVENT_CREW_LOST] = "crew_lost",
    [EVENT_FUNDS_EMPTY] = "funds_empty",
    [EVENT_OBSERVER_EXPIRED] = "observer_expired",
    [EVENT_SET_ASIDE] = "set_aside",
};
_Static_assert(COUNT_OF(KINDS) <= 64, "an event_set has a bit for each kind");
const value_type EVENT_CHOICE = {CHOICE(KINDS)};

static const field EVENT_FIELDS[] = {
    {FIELD(event_record, seq, INTEGER_TYPE, "Its place in the log. A predicted event has none."),
     BETWEEN(1, 1e15)},
    {FIELD(event_record, time, NUMBER_TYPE, "When it happened."), .unit = "s", .required = true},
    {FIELD(event_record, type, EVENT_CHOICE, "Ignore types that you do not know."),
     .required = true},
    {FIELD(event_record, vessel, ID_TYPE, "The vessel concerned.")},
    {FIELD(event_record, vessel_name, TEXT_TYPE, "Its name at the time.")},
    {FIELD(event_record, expendable, BOOLEAN_TYPE,
           "Whether it concerns only an expendable vessel."),
     DEFAULT(bool, false)},
    {FIELD(event_record, message, TEXT_TYPE, "For people."), .required = true},
    {FIELD(event_record, from, TEXT_TYPE,
           "The body, simulation state or propagator that it left.")},
    {FIELD(event_record, to, TEXT_TYPE,
           "The body, simulation state or propagator that it entered.")},
    {FIELD(event_record, body, TEXT_TYPE, "Where it happened.")},
    {FIELD(event_record, speed, NUMBER_TYPE,
           "Over the turning ground, or at which two things met."),
     .unit = "m/s"},
    {FIELD(event_record, other, ID_TYPE, "The vessel that it hit, or undocked from.")},
    {FIELD(event_record, part, ID_TYPE, "The part concerned.")},
    {FIELD(event_record, edge, ID_TYPE, "The edge concerned.")},
    {FIELD(event_record, kept, ID_TYPE, "Of two that docked, the one that holds all the parts.")},
    {FIELD(event_record, absorbed, ID_TYPE, "The other.")},
    {FIELD(event_record, new_vessels, ID_TYPE, "The pieces that came loose."), .form = FORM_LIST},
    {FIELD(event_record, resource, ID_TYPE, "The one that ran out.")},
    {FIELD(event_record, command, ID_TYPE, "The id of the planned command that failed.")},
    {FIELD(event_record, contract, ID_TYPE, "The contract that ended.")},
    {FIELD(event_record, alarm, ID_TYPE, "The alarm that fired.")},
    {FIELD(event_record, crew, ID_TYPE, "The crew member concerned.")},
    {FIELD(event_record, amount, NUMBER_TYPE, "Funds gained, or if negative lost.")},
};
const value_type EVENT_RECORD = {
    RECORD(event_record, "stored_event", EVENT_FIELDS, "An event in the log.")};

static const field VIEW_FIELDS[] = {{EXTENDS(EVENT_RECORD)}, {UTC_FIELD(event_record)}};
const value_type EVENT_VIEW = {
    RECORD(event_record, "event", VIEW_FIELDS, "Something that happened, or is predicted to.")};

event_record event_of(event_kind type, const char *vessel, double time) {
    return (event_record){.seq = NO_INTEGER,
                          .time = time,
                          .type = type,
                          .vessel = vessel,
                          .speed = NAN,
                          .amount = NAN};
}

event_set event_set_of(event_kind_list kinds) {
    event_set set = 0;
    for (size_t i = 0; i < kinds.count; i++) {
        set |= (event_set)1 << kinds.items[i];
    }
    return set;
}

bool event_set_has(event_set kinds, event_kind kind) {
    return (kinds >> kind) & 1;
}

status events_date(event_list events, timeline clock, arena *memory, error *err) {
    for (size_t i = 0; i < events.count; i++) {
        TRY(timeline_date(clock, events.items[i].time, &events.items[i].utc, memory, err));
    }
    return STATUS_OK;
}
