/* The report: what has happened in a save, and what will if it is left alone. */
#ifndef SCHEMA_RECORDS_REPORT_H
#define SCHEMA_RECORDS_REPORT_H

#include "schema/records/clock.h"
#include "schema/records/upkeep.h"

/* [s] */
#define DEFAULT_HORIZON (30 * SECONDS_PER_DAY)

typedef enum report_format { REPORT_JSON, REPORT_TEXT, REPORT_HTML } report_format;

typedef struct report_query {
    const char *since;
    double horizon;
    report_format format;
    moment start; /* What `since` means. */
} report_query;

/* The gravest comes first. */
typedef enum severity {
    SEVERITY_LOSS,
    SEVERITY_TROUBLE,
    SEVERITY_NOTICE,
    SEVERITY_ROUTINE
} severity;

/* Events that are alike, told by the one nearest to the present. */
typedef struct report_item {
    event_record event;
    severity severity;
    const char *summary;
    int64_t count;
    double furthest;
    double wall_time;
} report_item;

typedef LIST_OF(report_item) report_items;

typedef struct report_tally {
    event_kind type;
    severity severity;
    int64_t count, expendable, unlisted;
} report_tally;

/* The events of a span of time, at a bounded length. */
typedef struct report_digest {
    int64_t events;
    LIST_OF(report_tally) counts;
    report_items items;
} report_digest;

typedef enum forecast_stop { FORECAST_WHOLE, FORECAST_WORK, FORECAST_ERROR } forecast_stop;

typedef struct report_forecast {
    double horizon, to;
    forecast_stop stopped_by;
    const char *error;
    report_digest digest;
} report_forecast;

typedef struct body_census {
    const char *body;
    int64_t vessels, landed;
} body_census;

typedef struct fleet_census {
    int64_t vessels, expendable, wrecks;
    LIST_OF(body_census) bodies;
    damage_list set_aside;
} fleet_census;

typedef struct report_funds {
    double then, now;
} report_funds;

typedef struct contract_census {
    int64_t active, offered, completed, failed;
} contract_census;

typedef struct crew_census {
    int64_t aboard, available, lost;
} crew_census;

typedef struct report_record {
    const char *save, *name, *system, *headline;
    double time, since;
    const char *utc;
    clock_record clock;
    report_digest past;
    report_forecast forecast;
    report_items deadlines;
    int64_t more_deadlines;
    fleet_census fleet;
    report_funds *funds;
    contract_census contracts;
    crew_census crew;
} report_record;

extern const value_type SEVERITY_CHOICE, REPORT_QUERY, BODY_CENSUS, FLEET_TOTALS, CONTRACT_CENSUS,
    CREW_CENSUS, REPORT_RECORD;

#endif
