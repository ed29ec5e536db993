#include "service/host/clock.h"

/* [s] Of wall time. A service counts more often than this, and `max_catch_up` must not slow it. */
static const double NEVER_CUT = 2;

void clock_start(clock_record *clock, double calendar) {
    if (clock->running && isnan(clock->counted_until)) {
        clock->counted_until = calendar;
    }
}

double clock_count(clock_record *clock, double calendar) {
    clock_start(clock, calendar);
    if (!clock->running || calendar <= clock->counted_until) {
        return 0;
    }
    /* Whole milliseconds, so that the rounding of a Unix time is not multiplied by the rate. */
    double elapsed = round(1e3 * (calendar - clock->counted_until)) / 1e3;
    double due = clock->owed + elapsed * clock->rate;
    double most = isnan(clock->max_catch_up) ? TIME_LIMIT : clock->max_catch_up;
    clock->owed = fmin(due, elapsed <= NEVER_CUT ? fmax(most, NEVER_CUT * clock->rate) : most);
    clock->counted_until = calendar;
    return due - clock->owed;
}

void clock_edit(clock_record before, clock_record *edited, double calendar) {
    if (before.rate != edited->rate || !edited->running) {
        clock_count(&before, calendar);
    }
    edited->counted_until = before.running && edited->running ? before.counted_until : NAN;
    edited->owed = before.owed;
    edited->last_from = before.last_from;
    clock_start(edited, calendar);
}
