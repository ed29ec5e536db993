/* Adds to a world's journal: its events, and the anchors that have become history. */
#include <stdarg.h>
#include <stdio.h>

#include "service/career/career.h"
#include "service/world/residents.h"
#include "storage/sql/vessels.h"

enum { MESSAGE_SIZE = 640 };

/* An alarm, a contract or a member of the crew matters, whatever vessel it is about. */
static status stamp_vessel(world *live, event_record *event, error *err) {
    vessel *resident = name_map_get(&live->by_id, event->vessel);
    vessel_record *record = resident ? &resident->record : NULL;
    if (!record) {
        TRY(store_find_vessel(live->library, event->vessel, &record, &live->journal.memory, err));
    }
    event->vessel_name = record ? record->name : NULL;
    event->expendable = record && record->expendable && !record->crewed && !event->alarm &&
                        !event->contract && !event->crew;
    return STATUS_OK;
}

status journal_log(world *live, event_record event, error *err, const char *pattern, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(message, sizeof message, pattern, arguments);
    va_end(arguments);
    char *end = message; /* A long name may have been cut inside a character. */
    while (*end && text_utf8_length(end) > 0) {
        end += text_utf8_length(end);
    }
    *end = '\0';
    event.message = message;
    TRY(event.vessel ? stamp_vessel(live, &event, err) : STATUS_OK);
    journal *log = &live->journal;
    TRY(record_adopt(&EVENT_RECORD, &event, &log->memory, err));
    TRY(ARENA_GROW(&log->memory, log->events, err));
    log->events.items[log->events.count++] = event;
    return career_note_event(live, &event, err);
}

status journal_log_at_body(world *live, const vessel *craft, event_kind type, double speed,
                           const char *what, error *err) {
    event_record event = event_of(type, craft->record.id, live->now);
    event.body = craft->track.body->name;
    event.speed = speed;
    return journal_log(live, event, err, "%s %s at %.1f m/s", what, event.body, speed);
}

status journal_log_sphere_change(world *live, const vessel *craft, const body *to, error *err) {
    event_record event = event_of(EVENT_SOI_CHANGE, craft->record.id, live->now);
    event.from = craft->track.body->name;
    event.to = to->name;
    return to == craft->track.body
               ? STATUS_OK
               : journal_log(live, event, err, "left the sphere of %s for that of %s", event.from,
                             event.to);
}

status journal_close_anchor(world *live, vessel *craft, double time, error *err) {
    anchor_record *anchor = &craft->record.anchor;
    journal *log = &live->journal;
    if (time > anchor->start && !craft->record.damage) {
        TRY(ARENA_GROW(&log->memory, log->segments, err));
        closed_segment *closed = &log->segments.items[log->segments.count++];
        *closed = (closed_segment){craft->record.id, {*anchor, time}};
        TRY(record_adopt(&SEGMENT_RECORD, &closed->segment, &log->memory, err));
        anchor->start = time;
    }
    return residents_mark_changed(live, craft, err);
}
