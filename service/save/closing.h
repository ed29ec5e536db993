/* Finds each time at which the distance between two things stops falling. */
#ifndef SERVICE_SAVE_CLOSING_H
#define SERVICE_SAVE_CLOSING_H

#include "service/motion/approach.h"
#include "service/save/span_search.h"

typedef struct closest {
    double time, distance, speed;
    double known; /* A search from this time on finds just those that come after it. */
} closest;

/* The pair at one time. */
typedef struct sighting {
    double time;
    approach pair;
} sighting;

/* Set the first three, and leave the rest zero. */
typedef struct closing_search {
    world *live;
    size_t wanted;
    arena *memory;
    LIST_OF(closest) found;

    metered_course parties[2];
    double noise; /* [m/s] A range rate that is no larger may be round-off. */
    sighting last;
    bool closing;  /* They surely have been, and have not surely parted since. */
    bool turned;   /* Since then the range rate has reached zero... */
    sighting turn; /* ...here. */
} closing_search;

/* Searches a span in which each keeps to one track. Spans come in order of time. */
status closing_follow(closing_search *search, const track *a, const track *b, time_span span,
                      error *err);

/* Ends the search, at the end of the last span. */
status closing_finish(closing_search *search, error *err);

/* Returns whether it has found more than are wanted. It then searches no further. */
bool closing_is_full(const closing_search *search);

#endif
