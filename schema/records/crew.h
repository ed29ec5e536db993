/* Crew, and the supplies that they need. A member who is aboard is held by a part, and so goes
 * wherever that does. */
#ifndef SCHEMA_RECORDS_CREW_H
#define SCHEMA_RECORDS_CREW_H

#include "schema/codec/field.h"

typedef struct supply_record {
    const char *resource;
    double per_day, grace;
    double short_since; /* Left out while there is enough. */
} supply_record;

typedef LIST_OF(supply_record) supply_list;

typedef enum crew_status { CREW_AVAILABLE, CREW_ABOARD, CREW_LOST } crew_status;

typedef struct crew_record {
    const char *id, *name, *role;
    supply_list supplies; /* Left out: crew_default_supplies. Empty: none. */
    const char *meta;
    /* Not in a part's list: */
    crew_status status;        /* Unless it is CREW_LOST, it follows from `vessel`. */
    const char *vessel, *part; /* Where they are, or were lost. */
    double lost;
    const char *cause;
} crew_record;

typedef LIST_OF(crew_record) crew_list;

/* OCCUPANT_RECORD is a member as a part holds one. */
extern const value_type OCCUPANT_RECORD, CREW_RECORD;

/* Gives what a person needs of food, water and oxygen. */
status crew_default_supplies(supply_list *supplies, arena *memory, error *err);

#endif
