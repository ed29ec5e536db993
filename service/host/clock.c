#include "service/host/clock.h"

/* [s] Of wall time. A service counts more often than this. */
static const double FOLLOWED_WITHIN = 2;

void clock_start(clock_record *clock, double calendar) {
    if (clock->running && isnan(clock->counted_until)) {
        clock->counted_until = calendar;
    }
}

bool clock_is_followed(const clock_record *clock, double calendar) {
    return calendar - clock->counted_until <= FOLLOWED_WITHIN;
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
    if (clock_is_followed(clock, calendar)) { /* The limit must not slow a live clock. */
        most = fmin(fmax(most, FOLLOWED_WITHIN * clock->rate), TIME_LIMIT);
    }
    clock->owed = fmin(due, most);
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
