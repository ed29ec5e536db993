/* A request to move a save's time on, and what came of it. */
#ifndef SCHEMA_RECORDS_ADVANCE_H
#define SCHEMA_RECORDS_ADVANCE_H

#include "schema/records/clock.h"

enum { MOST_PREVIEWED_EVENTS = 100 };

/* What `stopped_by` says, when it is not the type of an event. */
#define STOPPED_BY_BUDGET "budget"
#define STOPPED_BY_SHUTDOWN "shutdown"
#define STOPPED_BY_CANCELLING "cancelled"
#define STOPPED_BY_CLOCK "clock_stopped"

typedef struct advance_request {
    double by;
    moment to;
    bool catch_up, dry_run;
    stop_rules stops;
    double budget;
} advance_request;

typedef struct advance_reply {
    double from, to, target;
    const char *stopped_by;
    event_record *event;
    int64_t events;
    const char *utc;
    bool dry_run;
    event_list preview;
    double skipped, calendar_behind;
} advance_reply;

extern const value_type ADVANCE_REQUEST, ADVANCE_REPLY;

#endif
