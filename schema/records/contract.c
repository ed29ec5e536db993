#include "schema/records/contract.h"

#include "schema/records/limits.h"

static status check_bounds(void *record, error *err) {
    const bounds_record *bounds = record;
    if (isnan(bounds->min) && isnan(bounds->max)) {
        return INVALID(err, "", "needs a min, a max or both");
    }
    return bounds->max < bounds->min ? INVALID(err, "/max", "is below min") : STATUS_OK;
}

static const field BOUNDS_FIELDS[] = {
    {FIELD(bounds_record, min, NUMBER_TYPE, "The least that will do.")},
    {FIELD(bounds_record, max, NUMBER_TYPE, "The most that will do.")},
};
static const value_type BOUNDS = {
    RECORD(bounds_record, "bounds", BOUNDS_FIELDS, "Limits on a number."), .check = check_bounds};

#define BOUNDED(member, kind, text)                                                                \
    FIELD(condition_record, member, BOUNDS, text), .form = FORM_OPTIONAL, .variants = VARIANT(kind)

static const char *const CONDITION_KINDS[] = {"orbit", "landed", "resource"};
static const value_type CONDITION_KIND = {CHOICE(CONDITION_KINDS)};
static const field CONDITION_FIELDS[] = {
    {FIELD(condition_record, type, CONDITION_KIND, "What must be so."), .required = true},
    {FIELD(condition_record, body, TEXT_TYPE, "In any letter case."), .required = true,
     .variants = VARIANT(CONDITION_ORBIT) | VARIANT(CONDITION_LANDED)},
    {BOUNDED(periapsis_altitude, CONDITION_ORBIT, "In metres.")},
    {BOUNDED(apoapsis_altitude, CONDITION_ORBIT, "In metres.")},
    {BOUNDED(inclination_deg, CONDITION_ORBIT, "To the body's equator.")},
    {BOUNDED(eccentricity, CONDITION_ORBIT, "From 0 to 1.")},
    {FIELD(condition_record, resource, ID_TYPE, "What is held."), .required = true,
     .variants = VARIANT(CONDITION_RESOURCE)},
    {BOUNDED(amount, CONDITION_RESOURCE, "Units in the whole vessel."), .required = true},
};
static const value_type CONDITION = {
    RECORD(condition_record, "condition", CONDITION_FIELDS, "Something true of a vessel."),
    .tagged = true};

#define STAKE(member, text)                                                                        \
    FIELD(stakes_record, member, NUMBER_TYPE, text), BETWEEN(0, MOST_FUNDS), DEFAULT(double, 0)

static const field STAKES_FIELDS[] = {
    {STAKE(funds, "Only in a save that has funds.")},
    {STAKE(reputation, "Points.")},
    {STAKE(science, "Points.")},
};
static const value_type STAKES = {
    RECORD(stakes_record, "stakes", STAKES_FIELDS, "What is gained or forfeited.")};

static status check_contract(void *record, error *err) {
    condition_list *conditions = &((contract_record *)record)->conditions;
    size_t places = 0;
    for (size_t i = 0; i < conditions->count; i++) {
        places += conditions->items[i].type != CONDITION_RESOURCE;
        TRY_UNDER(places > 1 ? INVALID(err, "", "a vessel is in one orbit or on one body at a time")
                             : STATUS_OK,
                  err, "/conditions/%zu", i);
    }
    return STATUS_OK;
}

static const char *const STATUSES[] = {"offered", "active", "completed", "failed"};
static const value_type STATUS = {CHOICE(STATUSES)};
static const field CONTRACT_FIELDS[] = {
    {FIELD(contract_record, id, ID_TYPE, "Generated if left out.")},
    {FIELD(contract_record, name, TEXT_TYPE, "For people.")},
    {FIELD(contract_record, status, STATUS, "Change it to accept, complete or fail one by hand."),
     DEFAULT(contract_status, CONTRACT_ACTIVE)},
    {FIELD(contract_record, vessel, ID_TYPE, "That must meet the conditions; any if left out.")},
    {FIELD(contract_record, conditions, CONDITION,
           "All at once. With none, it is completed only by hand."),
     .form = FORM_LIST, .most_items = MOST_CONDITIONS},
    {FIELD(contract_record, deadline, MOMENT_TYPE, "When it fails; never if left out."),
     .unit = "s"},
    {FIELD(contract_record, reward, STAKES, "Gained on completion.")},
    {FIELD(contract_record, penalty, STAKES, "Forfeited on failure.")},
    {FIELD(contract_record, closed, NUMBER_TYPE, "When it was completed or failed."), ANY_TIME,
     .read_only = true},
    {FIELD(contract_record, completed_by, ID_TYPE, "The vessel that met the conditions."),
     .read_only = true},
    {META(contract_record)},
};
const value_type CONTRACT_RECORD = {
    RECORD(contract_record, "contract", CONTRACT_FIELDS, "A task, with a deadline and a reward."),
    .check = check_contract};

static const field ROW_FIELDS[] = {
    {EXTENDS(CONTRACT_RECORD)},
    {FIELD(contract_record, due, NUMBER_TYPE, ""), DEFAULT(double, INFINITY)},
    {FIELD(contract_record, carrier, ID_TYPE, "")},
};
const value_type CONTRACT_ROW = {RECORD(contract_record, "contract", ROW_FIELDS, "")};
