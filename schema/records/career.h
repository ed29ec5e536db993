/* A save's standing: its funds and their ledger, its reputation and its science. */
#ifndef SCHEMA_RECORDS_CAREER_H
#define SCHEMA_RECORDS_CAREER_H

#include "schema/records/alarm.h"
#include "schema/records/contract.h"
#include "schema/records/crew.h"

/* Sums of money are kept to the nearest hundredth. */
typedef struct career_record {
    double funds; /* Left out: the save has none, and nothing costs anything. */
    double reputation, science;
    double income, upkeep, day;
    const char *meta;
    double booked; /* Only at rest: `funds` and the ledger hold the days up to this time. */
} career_record;

typedef enum entry_kind {
    ENTRY_MANUAL,
    ENTRY_ADJUSTMENT,
    ENTRY_LAUNCH,
    ENTRY_DAILY,
    ENTRY_REWARD,
    ENTRY_PENALTY
} entry_kind;

typedef struct entry_record {
    int64_t seq;
    double time;
    entry_kind type;
    double amount, balance;
    const char *memo, *vessel, *contract;
    int64_t days;
    double first_day; /* When that ended. The last ended at `time`. */
    const char *meta;
} entry_record;

typedef LIST_OF(entry_record) entry_list;

extern const value_type CAREER_RECORD, STORED_CAREER, ENTRY_RECORD;

#endif
