/* Alarms: at a time, or ahead of something that a vessel is predicted to meet. */
#ifndef SCHEMA_RECORDS_ALARM_H
#define SCHEMA_RECORDS_ALARM_H

#include "schema/codec/field.h"

typedef enum alarm_kind { ALARM_PLAIN, ALARM_MANEUVER } alarm_kind;

typedef enum awaited_kind {
    AWAITED_TIME,
    AWAITED_SOI_CHANGE,
    AWAITED_IMPACT,
    AWAITED_ATMOSPHERE_ENTRY,
    AWAITED_RESOURCE_EMPTY,
    AWAITED_CREW_SHORT,
    AWAITED_PERIAPSIS,
    AWAITED_APOAPSIS
} awaited_kind;

typedef enum alarm_status { ALARM_PENDING, ALARM_FIRED, ALARM_CANCELLED } alarm_status;

/* It has a `time` or an `event`, and fires `lead` before that. */
typedef struct alarm_record {
    const char *id, *name;
    alarm_kind type;
    const char *vessel;
    moment time;
    awaited_kind event;
    const char *resource;
    double lead;
    alarm_status status;
    double expected; /* When the event is predicted, if it is. */
    double fired;
    const char *meta;
    /* Only at rest: */
    double set;          /* When it was made or last changed. */
    double recheck;      /* With nothing expected: when to look further ahead. */
    const char *carrier; /* That `vessel` is docked to. */
} alarm_record;

typedef LIST_OF(alarm_record) alarm_list;

extern const value_type AWAITED_CHOICE, ALARM_RECORD, STORED_ALARM;

#endif
