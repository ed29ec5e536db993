/* Notes on one cycle of a walk, from a dusk to the next. */
#ifndef SERVICE_RESOURCES_SKIP_CYCLE_H
#define SERVICE_RESOURCES_SKIP_CYCLE_H

#include "service/resources/walk.h"

typedef struct pool_cycle {
    double first, last, least, most; /* Amounts. */
    double moved;                    /* Up and down together. */
    double kept;                     /* The factor on it. */
    double dry;                      /* [s] Spent empty. */
    double emptied;                  /* When its resource fell to zero in this cycle, or NaN. */
} pool_cycle;

typedef struct cycle_notes {
    double start, end; /* [s] So far. */
    int64_t pages;
    uint64_t pattern; /* A hash of the bounds that were reached, in order. */
    bool belied;      /* On some page. */
    pool_cycle *pools;
} cycle_notes;

/* Starts at the walker's page. */
void cycle_begin(const walk_course *course, const walk *walker, cycle_notes *notes);

/* Turns the walker's page, and notes it. */
void cycle_turn(walk_course *course, walk *walker, cycle_notes *notes);

/* Returns whether the pool met neither bound. Its amount then had no bearing on anything. */
bool cycle_is_free(const pool_cycle *pool, double capacity);

/* Returns whether the same things happened in both, in the same order. */
bool cycles_match(const walk_course *course, const cycle_notes *a, const cycle_notes *b);

#endif
