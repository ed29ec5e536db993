#include "schema/records/career.h"

#include "schema/records/limits.h"

#define DAILY BETWEEN(0, MOST_FUNDS), DEFAULT(double, 0)

static status check_career(void *record, error *err) {
    const career_record *career = record;
    if (isnan(career->funds) && (career->income > 0 || career->upkeep > 0)) {
        return INVALID(err, "/funds", "is required with income or upkeep");
    }
    return STATUS_OK;
}

static const field CAREER_FIELDS[] = {
    {FIELD(career_record, funds, NUMBER_TYPE, "The balance. Until it is set, all is free."),
     BETWEEN(-MOST_FUNDS, MOST_FUNDS)},
    {FIELD(career_record, reputation, NUMBER_TYPE, "Points."), DEFAULT(double, 0)},
    {FIELD(career_record, science, NUMBER_TYPE, "Points."), DEFAULT(double, 0)},
    {FIELD(career_record, income, NUMBER_TYPE, "Received as each day ends."), DAILY},
    {FIELD(career_record, upkeep, NUMBER_TYPE, "Paid as each day ends."), DAILY},
    {FIELD(career_record, day, DURATION_TYPE, "Days end at multiples of this."), .unit = "s",
     BETWEEN(1, TIME_LIMIT), DEFAULT(double, SECONDS_PER_DAY)},
    {META(career_record)},
};
const value_type CAREER_RECORD = {
    RECORD(career_record, "career", CAREER_FIELDS, "A save's funds, reputation and science."),
    .writes_nulls = true, .check = check_career};

static const field STORED_FIELDS[] = {
    {EXTENDS(CAREER_RECORD)},
    {FIELD(career_record, booked, NUMBER_TYPE,
           "Funds and ledger hold the days up to here; the save's time if left out."),
     ANY_TIME},
};
const value_type STORED_CAREER = {
    RECORD(career_record, "stored_career", STORED_FIELDS, "A career, as in career.json.")};

static const char *const KINDS[] = {"manual", "adjustment", "launch", "daily", "reward", "penalty"};
static const value_type KIND = {CHOICE(KINDS)};
static const field ENTRY_FIELDS[] = {
    {FIELD(entry_record, seq, INTEGER_TYPE, "Its place in the ledger."), .read_only = true},
    {FIELD(entry_record, time, NUMBER_TYPE, "When it was paid."), ANY_TIME, .read_only = true},
    {FIELD(entry_record, type, KIND, "Ignore types that you do not know."),
     DEFAULT(entry_kind, ENTRY_MANUAL), .read_only = true},
    {FIELD(entry_record, amount, NUMBER_TYPE, "Negative for a payment."),
     BETWEEN(-2 * MOST_FUNDS, 2 * MOST_FUNDS), .required = true},
    {FIELD(entry_record, balance, NUMBER_TYPE, "After it."), .read_only = true},
    {FIELD(entry_record, memo, TEXT_TYPE, "For people.")},
    {FIELD(entry_record, vessel, ID_TYPE, "The vessel concerned.")},
    {FIELD(entry_record, contract, ID_TYPE, "The contract concerned.")},
    {FIELD(entry_record, days, INTEGER_TYPE, "How many a daily entry is for."), .read_only = true},
    {FIELD(entry_record, first_day, NUMBER_TYPE, "When the first of them ended."), ANY_TIME,
     .read_only = true},
    {META(entry_record)},
};
const value_type ENTRY_RECORD = {
    RECORD(entry_record, "ledger_entry", ENTRY_FIELDS, "One change to the funds.")};
