/* What a picture points out along a path: its encounters and its events. */
#ifndef API_EXPORTS_PICTURE_STORY_H
#define API_EXPORTS_PICTURE_STORY_H

#include "service/save/chart.h"

enum { MOST_ENCOUNTERS = 16, MOST_MARKS = 64 };

/* One stay in the sphere of a body that is not the centre, nor one that the centre orbits. */
typedef struct encounter {
    const arc *first, *last;
    double time, altitude; /* When it is lowest. */
} encounter;

/* The first of each. */
typedef struct story {
    const chart *plot;
    encounter encounters[MOST_ENCOUNTERS];
    const event_record *events[MOST_MARKS];
    size_t encounter_count, event_count;
    size_t all_events; /* With those left out. */
    size_t listed;     /* How many have a number, and a row beside the map. */
} story;

story story_of(const chart *plot);

/* Returns the colour of the event's severity. */
const char *story_colour(const event_record *event);

#endif
