#include "schema/records/economy.h"

#include "schema/records/limits.h"

#define FLAG(record, member, text) FIELD(record, member, BOOLEAN_TYPE, text), DEFAULT(bool, false)
#define POOL_INDEX BETWEEN(0, INT32_MAX), .required = true
#define ANY_RATE BETWEEN(-1e100, 1e100)

static status check_pool(void *record, error *err) {
    const pool_record *pool = record;
    return pool->amount <= pool->capacity ? STATUS_OK
                                          : INVALID(err, "/amount", "is more than the capacity");
}

static const field POOL_FIELDS[] = {
    {FIELD(pool_record, resource, ID_TYPE, "What it holds."), .required = true},
    {FIELD(pool_record, amount, NUMBER_TYPE, "In all its tanks."), NOT_NEGATIVE, .required = true},
    {FIELD(pool_record, capacity, NUMBER_TYPE, "Of them all."), NOT_NEGATIVE, .required = true},
    {FIELD(pool_record, mass_per_unit, NUMBER_TYPE, "What a unit adds to the vessel."),
     .unit = "kg", NOT_NEGATIVE, DEFAULT(double, 0)},
    {FLAG(pool_record, locked, "Whether its tanks are locked.")},
    {FIELD(pool_record, emptied, NUMBER_TYPE, "When the resource last ran out."), .unit = "s"},
    {FIELD(pool_record, spent, NUMBER_TYPE, "By steering since the economy's time."), NOT_NEGATIVE,
     DEFAULT(double, 0)},
};
static const value_type POOL = {
    RECORD(pool_record, "pool", POOL_FIELDS, "The tanks of one resource that share freely."),
    .check = check_pool};

static const field FLOW_FIELDS[] = {
    {FIELD(flow_record, pool, INTEGER_TYPE, "Its index."), POOL_INDEX},
    {FIELD(flow_record, rate, NUMBER_TYPE, "Units a second into it; negative for an input."),
     ANY_RATE, .required = true},
    {FLAG(flow_record, dumped, "Whether what does not fit is vented.")},
};
static const value_type FLOW = {
    RECORD(flow_record, "flow", FLOW_FIELDS, "An input or output at full speed.")};

static const char *const NEEDS[] = {NULL, "met", "short"};
static const value_type NEED = {CHOICE(NEEDS)};
static const field PROCESS_FIELDS[] = {
    {FIELD(process_record, flows, FLOW, "They slow together."), .form = FORM_LIST},
    {FLAG(process_record, solar, "Whether its rates follow the sunlight.")},
    {FIELD(process_record, normal, VECTOR_TYPE, "Of a fixed panel, in design axes."),
     BETWEEN(-2, 2)},
    {FIELD(process_record, share, NUMBER_TYPE, "Of full speed, if the motion depends on it."),
     BETWEEN(0, 1)},
    {FIELD(process_record, need, NEED, "Whether it runs at full speed, if it supplies crew.")},
};
static const value_type PROCESS = {
    RECORD(process_record, "process", PROCESS_FIELDS, "A component as it runs.")};

static const field DUCT_FIELDS[] = {
    {FIELD(duct_record, from, INTEGER_TYPE, "The pool that drains first."), POOL_INDEX},
    {FIELD(duct_record, to, INTEGER_TYPE, "The pool that it feeds."), POOL_INDEX},
    {FIELD(duct_record, max_rate, NUMBER_TYPE, "Units a second."), NOT_NEGATIVE},
};
static const value_type DUCT = {
    RECORD(duct_record, "duct", DUCT_FIELDS, "A pipe, for one resource.")};

static status check_economy(void *record, error *err) {
    const economy_record *economy = record;
    int64_t count = (int64_t)economy->pools.count;
    for (size_t i = 0; i < economy->processes.count; i++) {
        const process_record *process = &economy->processes.items[i];
        for (size_t j = 0; j < process->flows.count; j++) {
            if (process->flows.items[j].pool >= count) {
                return INVALID(err, "/processes", "a flow names a pool that is not there");
            }
        }
    }
    for (size_t i = 0; i < economy->ducts.count; i++) {
        if (economy->ducts.items[i].from >= count || economy->ducts.items[i].to >= count) {
            return INVALID(err, "/ducts", "a duct names a pool that is not there");
        }
    }
    return STATUS_OK;
}

static const field ECONOMY_FIELDS[] = {
    {FIELD(economy_record, time, NUMBER_TYPE, "When the pools hold their amounts."), .unit = "s",
     BETWEEN(-TIME_LIMIT - 1, TIME_LIMIT + 1), .required = true},
    {FIELD(economy_record, pools, POOL, "Those with tanks come first."), .form = FORM_LIST},
    {FIELD(economy_record, processes, PROCESS, "What runs."), .form = FORM_LIST},
    {FIELD(economy_record, ducts, DUCT, "Between pools."), .form = FORM_LIST},
    {FIELD(economy_record, light_models, FIELD_MODEL, "The save's own."), .form = FORM_LIST},
    {FIELD(economy_record, mass_rate, NUMBER_TYPE, "If the motion depends on it."), .unit = "kg/s",
     BETWEEN(-1e150, 1e150)},
};
const value_type ECONOMY_RECORD = {
    RECORD(economy_record, "economy", ECONOMY_FIELDS,
           "All that changes a vessel's resources throughout one anchor."),
    .check = check_economy};

bool economy_is_solar(const economy_record *economy) {
    for (size_t i = 0; i < economy->processes.count; i++) {
        if (economy->processes.items[i].solar) {
            return true;
        }
    }
    return false;
}

/* A recycler that is rated for just its crew must not fail them by round-off. */
need_state need_at_share(double share) {
    static const double ENOUGH = 1 - 1e-6;
    return share >= ENOUGH ? NEED_MET : NEED_SHORT;
}
