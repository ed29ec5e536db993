#include "schema/records/alarm.h"

#include "schema/records/limits.h"

static status check_alarm(void *record, error *err) {
    const alarm_record *alarm = record;
    if (isnan(alarm->time.seconds) == (alarm->event == AWAITED_TIME)) {
        return INVALID(err, "", "an alarm needs exactly one of time and event");
    }
    if (alarm->event != AWAITED_TIME && !alarm->vessel) {
        return INVALID(err, "/vessel", "is required with an event");
    }
    if (alarm->resource && alarm->event != AWAITED_RESOURCE_EMPTY &&
        alarm->event != AWAITED_CREW_SHORT) {
        return INVALID(err, "/resource", "is only for resource_empty and crew_short");
    }
    return STATUS_OK;
}

static const char *const KINDS[] = {"alarm", "maneuver"};
static const value_type KIND = {CHOICE(KINDS)};
static const char *const AWAITED[] = {
    NULL,         "soi_change", "impact",  "atmosphere_entry", "resource_empty",
    "crew_short", "periapsis",  "apoapsis"};
const value_type AWAITED_CHOICE = {CHOICE(AWAITED)};
static const char *const STATUSES[] = {"pending", "fired", "cancelled"};
static const value_type STATUS = {CHOICE(STATUSES)};

static const field ALARM_FIELDS[] = {
    {FIELD(alarm_record, id, ID_TYPE, "Generated if left out.")},
    {FIELD(alarm_record, name, TEXT_TYPE, "For people; the message of its event.")},
    {FIELD(alarm_record, type, KIND, "That of the event that it logs."),
     DEFAULT(alarm_kind, ALARM_PLAIN)},
    {FIELD(alarm_record, vessel, ID_TYPE, "It is cancelled if this is destroyed or removed.")},
    {FIELD(alarm_record, time, MOMENT_TYPE, "What it waits for, unless that is an event."),
     .unit = "s"},
    {FIELD(alarm_record, event, AWAITED_CHOICE, "It waits for the vessel's next.")},
    {FIELD(alarm_record, resource, ID_TYPE, "That must run out; any if left out.")},
    {FIELD(alarm_record, lead, DURATION_TYPE, "How long before the time or event it fires."),
     .unit = "s", BETWEEN(0, TIME_LIMIT), DEFAULT(double, 0)},
    {FIELD(alarm_record, status, STATUS, "It fires once."), DEFAULT(alarm_status, ALARM_PENDING),
     .read_only = true},
    {FIELD(alarm_record, expected, NUMBER_TYPE, "When the event is predicted, if it is."), ANY_TIME,
     .read_only = true},
    {FIELD(alarm_record, fired, NUMBER_TYPE, "When it did."), ANY_TIME, .read_only = true},
    {META(alarm_record)},
};
const value_type ALARM_RECORD = {
    RECORD(alarm_record, "alarm", ALARM_FIELDS, "Logs an event at a time, or ahead of another."),
    .check = check_alarm};

static const field STORED_FIELDS[] = {
    {EXTENDS(ALARM_RECORD)},
    {FIELD(alarm_record, set, NUMBER_TYPE, "When it was made or last changed."), ANY_TIME},
    {FIELD(alarm_record, recheck, NUMBER_TYPE, "When to look further ahead for its event."),
     ANY_TIME},
    {FIELD(alarm_record, carrier, ID_TYPE, "The vessel that its own is docked to.")},
};
const value_type STORED_ALARM = {
    RECORD(alarm_record, "stored_alarm", STORED_FIELDS, "An alarm, as in alarms.json.")};
