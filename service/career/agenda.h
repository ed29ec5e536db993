/* The part of a career that time can change, in memory for one transaction. As with vessels,
 * changes collect here and reach the store at a flush, so a reader's world can be run too. */
#ifndef SERVICE_CAREER_AGENDA_H
#define SERVICE_CAREER_AGENDA_H

#include "schema/records/career.h"
#include "service/world/residents.h"

typedef struct open_contract {
    contract_record record;
    bool changed;
} open_contract;

typedef struct open_alarm {
    alarm_record record;
    bool changed;
    bool happened; /* Its event has just been logged. */
} open_alarm;

typedef struct agenda {
    arena memory;
    career_record career;
    bool career_changed;
    int64_t last_seq;   /* Of the ledger, with `entries`. */
    entry_list entries; /* Not yet stored. */
    /* By id: those that were active or pending when they were read. */
    LIST_OF(open_contract) contracts;
    LIST_OF(open_alarm) alarms;
    bool watches_vessels; /* Some contract has conditions, or some alarm an event. */
    vessel_array touched; /* Changed since the contracts and alarms last saw them. */
    double due;           /* Nothing happens before this, unless a vessel changes. */
} agenda;

/* Gives the world's agenda, reading it if need be. The world must have a store. */
status agenda_of(world *live, agenda **open, error *err);

/* Writes what has changed, if the world has an agenda. */
status agenda_write(world *live, error *err);

/* Drops the agenda, with whatever was not written. */
void agenda_drop(world *live);

/* Makes `*kept` a copy of `id`, which may be null, unless it is one. */
status agenda_keep_id(agenda *open, const char **kept, const char *id, error *err);

/* Gives the vessel `id`, or its carrier if it is docked; null if there is none or it is a wreck. */
status agenda_find_holder(world *live, const char *id, vessel **holder, error *err);

#endif
