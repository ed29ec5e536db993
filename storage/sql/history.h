/* A save's past: each vessel's finished segments, and the log of events. */
#ifndef STORAGE_SQL_HISTORY_H
#define STORAGE_SQL_HISTORY_H

#include "schema/records/event.h"
#include "schema/records/vessel.h"
#include "storage/sql/store.h"

status store_add_segment(store *save, const char *vessel, const segment_record *segment,
                         error *err);

/* Lists, oldest first, the vessel's segments that end after `time`. */
status store_list_segments(store *save, const char *vessel, double time, int64_t limit,
                           segment_list *segments, arena *memory, error *err);

/* Deletes every segment that ended before `time`. */
status store_forget_segments(store *save, double time, error *err);

/* Adds to the log. An event with no `seq` takes the next. */
status store_add_event(store *save, const event_record *event, error *err);

/* Null, EVENT_ANY and infinite times leave a condition out. */
typedef struct event_filter {
    int64_t after; /* A `seq`. */
    const char *vessel;
    event_kind type;
    double from, to; /* Both included. */
} event_filter;

/* Lists events in the order of the log. */
status store_list_events(store *save, event_filter filter, int64_t limit, event_list *events,
                         arena *memory, error *err);

/* Finds the last event in the log. */
status store_find_latest_event(store *save, event_record **event, arena *memory, error *err);

/* Finds the last event of `type` that `vessel` had at or before `time`. */
status store_find_last_event(store *save, const char *vessel, event_kind type, double time,
                             event_record **event, arena *memory, error *err);

#endif
