/* The tracks that a vessel follows over a span of time: stored history up to now, and a forecast
 * from there. While it is docked they are its carrier's. */
#ifndef SERVICE_SAVE_ITINERARY_H
#define SERVICE_SAVE_ITINERARY_H

#include "service/world/residents.h"

typedef struct time_span {
    double from, to;
} time_span;

/* One anchor's part of the span. Where two legs meet, the time belongs to the later. */
typedef struct leg {
    track path;
    double start, end;
} leg;

typedef struct itinerary {
    LIST_OF(leg) legs; /* In order; there is at least one. */
    event_list events; /* Logged, then predicted. Only from itinerary_with_events. */
} itinerary;

/* Reads a query's `from` and `to`. Left out, they are now, and one orbit or else one day later. */
status itinerary_span(world *live, const vessel_record *record, moment from, moment to,
                      time_span *span, arena *memory, error *err);

/* The forecast comes out of the work that is left to `live`. */
status itinerary_of(world *live, const vessel_record *record, time_span span, itinerary *found,
                    arena *memory, error *err);
status itinerary_with_events(world *live, const vessel_record *record, time_span span,
                             itinerary *found, arena *memory, error *err);

#endif
