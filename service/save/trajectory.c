#include "service/save/trajectory.h"

#include "schema/records/limits.h"
#include "service/world/forecast.h"
#include "service/world/state.h"
#include "storage/sql/history.h"

enum { DEFAULT_SAMPLES = 100, MOST_SEGMENTS = MOST_SAMPLES };

/* The anchors that cover the span, in order. The last has no end. */
typedef struct tracing {
    world *live;
    const vessel_record *record;
    segment_list segments;
    trajectory_view *path;
    arena *memory;
} tracing;

static status default_span(const tracing *work, double *span, error *err) {
    snapshot present;
    TRY(snapshot_take(work->live, work->record, work->live->now, &present, work->memory, err));
    const path_record *path = &present.track.anchor->path;
    const body *centre = present.track.body;
    state_vector state = snapshot_state(&present);
    *span = SECONDS_PER_DAY;
    if (vec3_is_finite(state.position) && !path_is_gone(path) && !path_turns_with_body(path)) {
        conic orbit = snapshot_conic(&present, centre, state);
        bool closed = conic_apoapsis(&orbit) < centre->soi && isfinite(conic_period(&orbit));
        *span = closed ? conic_period(&orbit) : SECONDS_PER_DAY;
    }
    return STATUS_OK;
}

static status choose_span(tracing *work, const trajectory_query *query, error *err) {
    world *live = work->live;
    trajectory_view *path = work->path;
    TRY_UNDER(world_resolve_time(live, query->from, &path->from, err), err, "/from");
    TRY_UNDER(snapshot_check_time(live, work->record, path->from, err), err, "/from");
    moment to = query->to;
    if (isnan(to.seconds)) {
        double span = 0;
        TRY(default_span(work, &span, err));
        to = (moment){fmin(path->from + span, TIME_LIMIT), MOMENT_FROM_EPOCH};
    }
    TRY_UNDER(world_resolve_time(live, to, &path->to, err), err, "/to");
    return path->to < path->from ? INVALID(err, "/to", "is before `from`") : STATUS_OK;
}

static status add_segment(tracing *work, segment_record segment, error *err) {
    if (segment.end <= work->path->from || segment.anchor.start > work->path->to) {
        return STATUS_OK;
    }
    if (work->segments.count == MOST_SEGMENTS) {
        return FAIL_AT(err, STATUS_TOO_COSTLY, "/to", "the span is past the limit of %d segments",
                       MOST_SEGMENTS);
    }
    TRY(ARENA_GROW(work->memory, work->segments, err));
    work->segments.items[work->segments.count++] = segment;
    return STATUS_OK;
}

static status add_events(tracing *work, event_list events, error *err) {
    event_list *list = &work->path->events;
    for (size_t i = 0; i < events.count; i++) {
        if (events.items[i].time >= work->path->from) {
            TRY(ARENA_GROW(work->memory, *list, err));
            list->items[list->count++] = events.items[i];
        }
    }
    return STATUS_OK;
}

/* Reads a page at a time, so that a short span early in a long history stays cheap. */
static status gather_past(tracing *work, const char *id, double from, error *err) {
    enum { SEGMENTS_A_READ = 256 };
    store *records = work->live->records;
    for (double after = from; after <= work->path->to;) {
        segment_list found;
        TRY(store_list_segments(records, id, after, SEGMENTS_A_READ, &found, work->memory, err));
        for (size_t i = 0; i < found.count; i++) {
            TRY(add_segment(work, found.items[i], err));
        }
        after = found.count == SEGMENTS_A_READ ? found.items[found.count - 1].end : INFINITY;
    }
    event_filter filter = {.vessel = id, .from = from, .to = work->path->to};
    event_list events;
    TRY(snapshot_first_event(work->live, id, &filter.after, work->memory, err));
    TRY(store_list_events(records, filter, STORE_ALL, &events, work->memory, err));
    return add_events(work, events, err);
}

/* From when it docked, a vessel's path is its carrier's. */
static status follow_carrier(tracing *work, error *err) {
    double from = fmax(work->path->from, work->record->anchor.start);
    TRY(snapshot_holder(work->live, work->record, from, &work->record, err));
    return gather_past(work, work->record->id, from, err);
}

static status gather_future(tracing *work, error *err) {
    forecast future = {.vessel = *work->record};
    if (work->path->to > work->live->now) {
        TRY_UNDER(forecast_run(work->live, work->record, FORECAST_PATH, work->path->to, &future,
                               work->memory, err),
                  err, "/to");
    }
    for (size_t i = 0; i < future.segments.count; i++) {
        TRY(add_segment(work, future.segments.items[i], err));
    }
    TRY(add_segment(work, (segment_record){future.vessel.anchor, INFINITY}, err));
    return add_events(work, future.events, err);
}

static bool same_path(const path_record *a, const path_record *b) {
    return a->type == b->type && a->time == b->time && text_equal(a->body, b->body) &&
           vec3_distance(a->state.position, b->state.position) == 0 &&
           vec3_distance(a->state.velocity, b->state.velocity) == 0;
}

static status begin_segment(tracing *work, track path, error *err) {
    trajectory_view *view = work->path;
    snapshot taken = snapshot_of(path, fmax(path.anchor->start, view->from));
    const body *centre = taken.track.body;
    segment_view *segment = &view->segments.items[view->segments.count++];
    *segment = (segment_view){.body = centre->name, .start = taken.time};
    state_vector state = snapshot_state(&taken);
    if (path.anchor->path.type == PATH_PINNED || !vec3_is_finite(state.position)) {
        return STATUS_OK;
    }
    conic orbit = snapshot_conic(&taken, centre, state);
    return state_describe_orbit(centre, &orbit, taken.time, &segment->orbit, work->memory, err);
}

/* Anchors that differ only in spin or mass, or that the integrator merely renewed, are one stretch.
 */
static status describe_segments(tracing *work, const track *tracks, error *err) {
    trajectory_view *path = work->path;
    TRY(ARENA_NEW(work->memory, path->segments.items, work->segments.count, err));
    for (size_t i = 0; i < work->segments.count; i++) {
        const anchor_record *anchor = tracks[i].anchor;
        if (path_is_gone(&anchor->path)) {
            continue;
        }
        bool continues =
            path->segments.count > 0 && ((anchor->dynamics && anchor->dynamics->continues) ||
                                         same_path(&tracks[i - 1].anchor->path, &anchor->path));
        TRY(continues ? STATUS_OK : begin_segment(work, tracks[i], err));
        path->segments.items[path->segments.count - 1].end =
            fmin(work->segments.items[i].end, path->to);
    }
    return STATUS_OK;
}

static status count_samples(const trajectory_query *query, double span, size_t *count, error *err) {
    double wanted = query->samples == NO_INTEGER ? DEFAULT_SAMPLES : (double)query->samples;
    if (!isnan(query->step)) {
        /* The slack keeps a span of ten steps, give or take round-off, from having eleven. */
        wanted = ceil(span / query->step * (1 - 1e-12)) + 1;
    }
    if (wanted > MOST_SAMPLES) {
        return INVALID(err, "/step", "gives %.0f samples, past the limit of %d", wanted,
                       MOST_SAMPLES);
    }
    *count = (size_t)wanted;
    return STATUS_OK;
}

static double sample_time(const trajectory_view *path, double step, size_t index, size_t count) {
    if (index + 1 == count) {
        return path->to;
    }
    double elapsed = isnan(step) ? (path->to - path->from) * (double)index / (double)(count - 1)
                                 : step * (double)index;
    return fmin(path->from + elapsed, path->to);
}

static status take_samples(tracing *work, const track *tracks, double step, size_t most,
                           view_frame frame, error *err) {
    trajectory_view *path = work->path;
    snapshot *taken = NULL;
    state_vector *states = NULL;
    TRY(ARENA_NEW(work->memory, taken, most, err));
    TRY(ARENA_NEW(work->memory, states, most, err));
    TRY(ARENA_NEW(work->memory, path->samples.items, most, err));
    size_t count = 0;
    for (size_t index = 0, segment = 0; index < most; index++) {
        double time = sample_time(path, step, index, most);
        while (segment + 1 < work->segments.count && time >= work->segments.items[segment].end) {
            segment++;
        }
        const path_record *anchored = &tracks[segment].anchor->path;
        if (anchored->type == PATH_NOWHERE ||
            (anchored->type == PATH_WRECK && time > anchored->time)) {
            continue;
        }
        taken[count] = snapshot_of(tracks[segment], time);
        snapshot_charge(work->live, &taken[count]);
        if (work->live->work_left < 0) {
            return FAIL(err, STATUS_TOO_COSTLY,
                        "the samples are past the limit on work; ask for fewer, or a shorter span");
        }
        TRY(snapshot_require_place(&taken[count++], work->record->id, err));
    }
    TRY(snapshot_states(work->live, taken, count, states, work->memory, err));
    for (size_t i = 0; i < count; i++) {
        const body *origin = NULL;
        state_vector seen = state_express(&taken[i], states[i], frame, &origin);
        path->samples.items[i] =
            (sample_view){taken[i].time, origin->name, seen.position, seen.velocity};
    }
    path->samples.count = count;
    return STATUS_OK;
}

status trajectory_trace(world *live, const char *id, const trajectory_query *query,
                        trajectory_view *path, arena *memory, error *err) {
    vessel_record *record = NULL;
    TRY(world_read_stub(live, id, &record, memory, err));
    *path = (trajectory_view){.vessel = record->id};
    tracing work = {.live = live, .record = record, .path = path, .memory = memory};
    view_frame frame;
    size_t sample_count = 0;
    TRY(view_frame_of(live, query->frame, &frame, err));
    TRY(choose_span(&work, query, err));
    TRY(count_samples(query, path->to - path->from, &sample_count, err));
    TRY(ARENA_NEW(memory, path->events.items, 0, err));
    TRY(gather_past(&work, record->id, path->from, err));
    TRY(record->docked_to ? follow_carrier(&work, err) : STATUS_OK);
    TRY(gather_future(&work, err));
    if (work.segments.count == 0) {
        return INVALID(err, "/from", "the vessel \"%s\" has no history at that time", id);
    }
    track *tracks = NULL;
    TRY(ARENA_NEW(memory, tracks, work.segments.count, err));
    for (size_t i = 0; i < work.segments.count; i++) {
        TRY(track_of(&live->planets, &work.segments.items[i].anchor, &tracks[i], memory, err));
    }
    TRY(events_date(path->events, frame.clock, memory, err));
    TRY(describe_segments(&work, tracks, err));
    if (path->segments.count == 0 && tracks->anchor->path.type == PATH_NOWHERE) {
        return snapshot_require_place(&(snapshot){.track = *tracks}, id, err);
    }
    return take_samples(&work, tracks, query->step, sample_count, frame, err);
}
