#include "schema/records/clock.h"

#include <time.h>

#include "schema/records/limits.h"

static const field CLOCK_FIELDS[] = {
    {FIELD(clock_record, running, BOOLEAN_TYPE, "Whether wall time counts."), DEFAULT(bool, false)},
    {FIELD(clock_record, rate, NUMBER_TYPE, "Save seconds to a wall second."), ABOVE(0, 1e9),
     DEFAULT(double, 1)},
    {FIELD(clock_record, max_catch_up, DURATION_TYPE,
           "The most save time that one catch-up makes up."),
     .unit = "s", ABOVE(0, TIME_LIMIT)},
    STOP_FIELDS(clock_record, DEFAULT(double, DEFAULT_MARGIN)),
    {FIELD(clock_record, counted_until, NUMBER_TYPE,
           "The Unix time up to which wall time has been counted."),
     .unit = "s", BETWEEN(0, TIME_LIMIT), .read_only = true},
    {FIELD(clock_record, owed, NUMBER_TYPE, "Save time that is counted, and not yet made up."),
     .unit = "s", BETWEEN(0, 2 * TIME_LIMIT), DEFAULT(double, 0), .read_only = true},
    {FIELD(clock_record, last_from, NUMBER_TYPE, "The save time at which the last catch-up began."),
     .unit = "s", BETWEEN(-TIME_LIMIT, TIME_LIMIT), .read_only = true},
};
const value_type CLOCK_RECORD = {
    RECORD(clock_record, "clock", CLOCK_FIELDS, "Ties save time to wall time."),
    .writes_nulls = true};

double calendar_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + floor(1e-6 * (double)now.tv_nsec) / 1e3;
}
