#include "service/save/itinerary.h"

#include "schema/records/limits.h"
#include "service/world/forecast.h"
#include "service/world/snapshot.h"
#include "storage/sql/history.h"

enum { MOST_LEGS = MOST_SAMPLES };

typedef struct gathering {
    world *live;
    time_span span;
    bool wants_events;
    itinerary *found;
    arena *memory;
} gathering;

static status default_length(world *live, const vessel_record *record, double *length,
                             arena *memory, error *err) {
    snapshot present;
    TRY(snapshot_take(live, record, live->now, &present, memory, err));
    const path_record *path = &present.track.anchor->path;
    const body *centre = present.track.body;
    state_vector state = snapshot_state(&present);
    *length = SECONDS_PER_DAY;
    if (vec3_is_finite(state.position) && !path_is_gone(path) && !path_turns_with_body(path)) {
        conic orbit = snapshot_conic(&present, centre, state);
        bool closed = conic_apoapsis(&orbit) < centre->soi && isfinite(conic_period(&orbit));
        *length = closed ? conic_period(&orbit) : SECONDS_PER_DAY;
    }
    return STATUS_OK;
}

status itinerary_span(world *live, const vessel_record *record, moment from, moment to,
                      time_span *span, arena *memory, error *err) {
    TRY_UNDER(world_resolve_time(live, from, &span->from, err), err, "/from");
    TRY_UNDER(snapshot_check_time(live, record, span->from, err), err, "/from");
    if (isnan(to.seconds)) {
        double length = 0;
        TRY(default_length(live, record, &length, memory, err));
        to = (moment){fmin(span->from + length, TIME_LIMIT), MOMENT_FROM_EPOCH};
    }
    TRY_UNDER(world_resolve_time(live, to, &span->to, err), err, "/to");
    return span->to < span->from ? INVALID(err, "/to", "is before `from`") : STATUS_OK;
}

/* `anchor` must outlive the itinerary. A carrier's may have begun before the leg does. */
static status add_leg(gathering *work, const anchor_record *anchor, double end, error *err) {
    itinerary *found = work->found;
    size_t count = found->legs.count;
    double reached = count > 0 ? found->legs.items[count - 1].end : work->span.from;
    leg next = {.start = fmax(anchor->start, reached), .end = fmin(end, work->span.to)};
    if (end <= next.start || next.start > work->span.to) {
        return STATUS_OK;
    }
    if (count == MOST_LEGS) {
        return FAIL_AT(err, STATUS_TOO_COSTLY, "/to", "the span is past the limit of %d segments",
                       MOST_LEGS);
    }
    TRY(track_of(&work->live->planets, anchor, &next.path, work->memory, err));
    TRY(ARENA_GROW(work->memory, found->legs, err));
    found->legs.items[found->legs.count++] = next;
    return STATUS_OK;
}

static status add_legs(gathering *work, segment_list segments, error *err) {
    for (size_t i = 0; i < segments.count; i++) {
        TRY(add_leg(work, &segments.items[i].anchor, segments.items[i].end, err));
    }
    return STATUS_OK;
}

static status add_event(gathering *work, const event_record *event, error *err) {
    event_list *list = &work->found->events;
    if (event->time >= work->span.from) {
        TRY(ARENA_GROW(work->memory, *list, err));
        list->items[list->count++] = *event;
    }
    return STATUS_OK;
}

static status gather_log(gathering *work, const char *id, double from, error *err) {
    event_filter filter = {.vessel = id, .from = from, .to = work->span.to};
    event_list events;
    TRY(snapshot_first_event(work->live, id, &filter.after, work->memory, err));
    TRY(store_list_events(work->live->records, filter, STORE_ALL, &events, work->memory, err));
    for (size_t i = 0; i < events.count; i++) {
        TRY(add_event(work, &events.items[i], err));
    }
    return STATUS_OK;
}

/* Reads a page at a time, so that a short span early in a long history stays cheap. */
static status gather_past(gathering *work, const char *id, double from, error *err) {
    enum { SEGMENTS_A_READ = 256 };
    store *records = work->live->records;
    for (double after = from; after <= work->span.to;) {
        segment_list found;
        TRY(store_list_segments(records, id, after, SEGMENTS_A_READ, &found, work->memory, err));
        TRY(add_legs(work, found, err));
        after = found.count == SEGMENTS_A_READ ? found.items[found.count - 1].end : INFINITY;
    }
    return work->wants_events ? gather_log(work, id, from, err) : STATUS_OK;
}

/* Gives the forecast of `record`, or of `holder` alone if `until` is not in the future. */
static status foresee(gathering *work, const vessel_record *record, const vessel_record *holder,
                      double until, forecast **future, error *err) {
    TRY(ARENA_NEW(work->memory, *future, 1, err));
    **future = (forecast){.vessel = *holder};
    if (until > work->live->now) {
        TRY_UNDER(
            forecast_run(work->live, record, FORECAST_PATH, until, *future, work->memory, err), err,
            "/to");
    }
    return STATUS_OK;
}

static status add_forecast(gathering *work, const forecast *future, double end, error *err) {
    TRY(add_legs(work, future->segments, err));
    return add_leg(work, &future->vessel.anchor, end, err);
}

/* A forecast also tells what becomes of dropped stages and other passengers. As from the log, only
 * the vessel's own events are taken, and its carrier's while it rides. */
static status add_foreseen_events(gathering *work, const vessel_record *record,
                                  const forecast *future, error *err) {
    bool rides = record->docked_to != NULL;
    for (size_t i = 0; i < future->events.count; i++) {
        const event_record *event = &future->events.items[i];
        bool is_own = text_equal(event->vessel, record->id);
        bool is_carriers = rides && (text_equal(event->vessel, record->docked_to) ||
                                     text_equal(event->vessel, future->vessel.id));
        TRY(is_own || is_carriers ? add_event(work, event, err) : STATUS_OK);
        rides = rides && !(is_own && event->type == EVENT_UNDOCKED);
    }
    return STATUS_OK;
}

static bool starts_nowhere(segment_list segments) {
    return segments.count > 0 && segments.items->anchor.path.type == PATH_NOWHERE;
}

/* One that will undock has no place of its own until then, in the first segment of its forecast. */
static status ride_until_undocked(gathering *work, const vessel_record *carrier, forecast *own,
                                  error *err) {
    segment_list *segments = &own->segments;
    while (starts_nowhere(*segments)) {
        segments->items++;
        segments->count--;
    }
    double leaves = segments->count > 0 ? segments->items->anchor.start : own->vessel.anchor.start;
    forecast *ride = NULL;
    TRY(foresee(work, carrier, carrier, leaves, &ride, err));
    return add_forecast(work, ride, leaves, err);
}

static status gather(gathering *work, const vessel_record *record, error *err) {
    const vessel_record *holder = record;
    forecast *future = NULL;
    *work->found = (itinerary){0};
    TRY(ARENA_NEW(work->memory, work->found->events.items, 0, err));
    TRY(gather_past(work, record->id, work->span.from, err));
    if (record->docked_to) {
        double from = fmax(work->span.from, record->anchor.start);
        TRY(snapshot_holder(work->live, record, from, &holder, err));
        TRY(gather_past(work, holder->id, from, err));
    }
    TRY(foresee(work, record, holder, work->span.to, &future, err));
    if (record->docked_to &&
        (!text_equal(future->vessel.id, holder->id) || starts_nowhere(future->segments))) {
        TRY(ride_until_undocked(work, holder, future, err));
    }
    TRY(add_forecast(work, future, INFINITY, err));
    TRY(work->wants_events ? add_foreseen_events(work, record, future, err) : STATUS_OK);
    return work->found->legs.count > 0
               ? STATUS_OK
               : INVALID(err, "/from", "the vessel \"%s\" has no history at that time", record->id);
}

status itinerary_of(world *live, const vessel_record *record, time_span span, itinerary *found,
                    arena *memory, error *err) {
    return gather(&(gathering){live, span, false, found, memory}, record, err);
}

status itinerary_with_events(world *live, const vessel_record *record, time_span span,
                             itinerary *found, arena *memory, error *err) {
    return gather(&(gathering){live, span, true, found, memory}, record, err);
}
