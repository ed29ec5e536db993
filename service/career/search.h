/* Finds the first instant at which something is true of a vessel, to the last bit of the time. */
#ifndef SERVICE_CAREER_SEARCH_H
#define SERVICE_CAREER_SEARCH_H

#include "service/motion/track.h"

typedef bool search_test(void *context, double time);

/* Returns the time in (`low`, `high`] at which `test`, false at the one and true at the other,
 * turns true. The times that it tries do not depend on the two ends, so round-off that blurs the
 * turn does not make the answer depend on them either. */
double search_turn(search_test *test, void *context, double low, double high);

/* Cuts an integrated track into stretches within which its motion changes one way. */
typedef struct pacer {
    track path;
    double start, end; /* Of the integrator's step. */
} pacer;

status pacer_open(const planets *all, const anchor_record *anchor, pacer *paces, arena *memory,
                  error *err);

/* Returns the end of the stretch that follows `time`, or INFINITY if the track has ended. Times
 * must be asked in order. */
double pacer_next(pacer *paces, double time);

#endif
