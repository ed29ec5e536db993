/* The log of what has happened in a save. */
#ifndef SCHEMA_RECORDS_EVENT_H
#define SCHEMA_RECORDS_EVENT_H

#include "schema/codec/field.h"

typedef enum event_kind {
    EVENT_ANY,
    EVENT_LAUNCHED,
    EVENT_REMOVED,
    EVENT_SOI_CHANGE,
    EVENT_ATMOSPHERE_ENTRY,
    EVENT_IMPACT,
    EVENT_LANDED,
    EVENT_DESTROYED,
    EVENT_SIMULATION_CHANGE,
    EVENT_PROPAGATOR_CHANGE,
    EVENT_LIFTOFF,
    EVENT_STOPPED,
    EVENT_COLLISION,
    EVENT_PART_DESTROYED,
    EVENT_JOINT_BROKEN,
    EVENT_ISLAND_SPLIT,
    EVENT_SEPARATED,
    EVENT_DOCKED,
    EVENT_UNDOCKED,
    EVENT_PART_SWAPPED,
    EVENT_PINNED,
    EVENT_UNPINNED,
    EVENT_STAGED,
    EVENT_FLAMEOUT,
    EVENT_BURN_STARTED,
    EVENT_BURN_ENDED,
    EVENT_PARACHUTE_OPENED,
    EVENT_RESOURCE_EMPTY,
    EVENT_COMMAND_FAILED,
    EVENT_ALARM,
    EVENT_MANEUVER,
    EVENT_CONTRACT_COMPLETED,
    EVENT_CONTRACT_FAILED,
    EVENT_CREW_SHORT,
    EVENT_CREW_LOST,
    EVENT_FUNDS_EMPTY,
    EVENT_OBSERVER_EXPIRED,
    EVENT_SET_ASIDE
} event_kind;

typedef LIST_OF(event_kind) event_kind_list;

/* A bit for each event_kind. */
typedef uint64_t event_set;

typedef struct event_record {
    int64_t seq;
    double time;
    event_kind type;
    const char *vessel, *vessel_name, *message;
    bool expendable;
    const char *from, *to, *body;
    double speed;
    const char *other, *part, *edge, *kept, *absorbed;
    text_list new_vessels;
    const char *resource, *command;
    const char *contract, *alarm, *crew;
    double amount;
    const char *utc; /* Only in replies. */
} event_record;

typedef LIST_OF(event_record) event_list;

extern const value_type EVENT_CHOICE, EVENT_RECORD, EVENT_VIEW;

/* Gives each event its `utc`, if the save knows dates. */
status events_date(event_list events, timeline clock, arena *memory, error *err);

event_set event_set_of(event_kind_list kinds);
bool event_set_has(event_set kinds, event_kind kind);

/* Returns an event with all else left out. */
event_record event_of(event_kind type, const char *vessel, double time);

#endif
