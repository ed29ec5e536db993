#include "schema/records/crew.h"

#include <string.h>

#include "schema/records/limits.h"

static const supply_record DEFAULT_SUPPLIES[] = {
    {"food", 1.8, 21 * SECONDS_PER_DAY, NAN},
    {"water", 2.5, 3 * SECONDS_PER_DAY, NAN},
    {"oxygen", 0.84, 7200, NAN},
};

status crew_default_supplies(supply_list *supplies, arena *memory, error *err) {
    TRY(ARENA_NEW(memory, supplies->items, COUNT_OF(DEFAULT_SUPPLIES), err));
    memcpy(supplies->items, DEFAULT_SUPPLIES, sizeof DEFAULT_SUPPLIES);
    supplies->count = COUNT_OF(DEFAULT_SUPPLIES);
    return STATUS_OK;
}

static const field SUPPLY_FIELDS[] = {
    {FIELD(supply_record, per_day, NUMBER_TYPE, "Units used in 24 h."), BETWEEN(1e-12, 1e15),
     .required = true},
    {FIELD(supply_record, grace, DURATION_TYPE, "How long a shortage can be survived."),
     .unit = "s", BETWEEN(1, TIME_LIMIT), DEFAULT(double, SECONDS_PER_DAY)},
    {FIELD(supply_record, short_since, NUMBER_TYPE, "When the present shortage began."), ANY_TIME,
     .read_only = true},
};
static const value_type SUPPLY = {
    RECORD(supply_record, "supply", SUPPLY_FIELDS, "What one member needs of one resource.")};

static const field OCCUPANT_FIELDS[] = {
    {FIELD(crew_record, id, ID_TYPE, "Generated if left out.")},
    {FIELD(crew_record, name, TEXT_TYPE, "For people.")},
    {FIELD(crew_record, role, TEXT_TYPE, "For people.")},
    {FIELD(crew_record, supplies, SUPPLY,
           "By resource. Food, water and oxygen if left out; {} for none."),
     .form = FORM_MAP, .most_items = MOST_SUPPLIES},
    {META(crew_record)},
};
const value_type OCCUPANT_RECORD = {
    RECORD(crew_record, "occupant", OCCUPANT_FIELDS, "A member of the crew, inside a part.")};

static const char *const STATUSES[] = {"available", "aboard", "lost"};
static const value_type STATUS = {CHOICE(STATUSES)};
static const field CREW_FIELDS[] = {
    {EXTENDS(OCCUPANT_RECORD)},
    {FIELD(crew_record, status, STATUS, "Follows from `vessel`, until they are lost."),
     DEFAULT(crew_status, CREW_AVAILABLE), .read_only = true},
    {FIELD(crew_record, vessel, ID_TYPE, "That they are aboard, or were lost on.")},
    {FIELD(crew_record, part, ID_TYPE, "That they are in; the vessel's first if left out.")},
    {FIELD(crew_record, lost, NUMBER_TYPE, "When they were."), ANY_TIME, .read_only = true},
    {FIELD(crew_record, cause, TEXT_TYPE, "Of that, for people."), .read_only = true},
};
const value_type CREW_RECORD = {
    RECORD(crew_record, "crew_member", CREW_FIELDS, "A member of the crew.")};
