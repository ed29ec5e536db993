/* The career clock, which ties save time to wall time, and the events at which time stops. */
#ifndef SCHEMA_RECORDS_CLOCK_H
#define SCHEMA_RECORDS_CLOCK_H

#include "schema/records/event.h"

/* [s] Long enough for a player to load the save and act. */
#define DEFAULT_MARGIN 300

typedef struct stop_rules {
    event_kind_list stop_on, stop_before;
    double margin;
} stop_rules;

typedef struct clock_record {
    bool running;
    double rate, max_catch_up;
    stop_rules stops;
    double counted_until; /* [s] Unix time. It never goes back while the clock runs. */
    double owed;          /* [s] Of save time: counted, and not yet simulated. */
    double last_from;
} clock_record;

extern const value_type CLOCK_RECORD;

/* The table rows of a `stops` member, but for its margin's default. */
#define STOP_FIELDS(record, ...)                                                                   \
    {FIELD_AT(record, stops.stop_on, "stop_on", EVENT_CHOICE,                                      \
              "Stop at the first event of these types."),                                          \
     .form = FORM_LIST, .most_items = 64},                                                         \
        {FIELD_AT(record, stops.stop_before, "stop_before", EVENT_CHOICE,                          \
                  "Stop `margin` short of the first event of these types."),                       \
         .form = FORM_LIST, .most_items = 64},                                                     \
    {                                                                                              \
        FIELD_AT(record, stops.margin, "margin", DURATION_TYPE,                                    \
                 "For `stop_before`; 5 minutes if left out."),                                     \
            .unit = "s", BETWEEN(0, TIME_LIMIT), __VA_ARGS__                                       \
    }

/* Returns the present Unix time [s], to the millisecond. */
double calendar_clock(void);

#endif
