#include "service/save/trajectory.h"

#include "schema/records/limits.h"
#include "service/save/sample_fields.h"

enum { DEFAULT_SAMPLES = 100 };

typedef struct tracing {
    world *live;
    view_frame frame;
    const itinerary *route;
    trajectory_view *path;
    arena *memory;
} tracing;

static status check_work(const tracing *work, error *err) {
    return work->live->work_left >= 0
               ? STATUS_OK
               : FAIL(err, STATUS_TOO_COSTLY,
                      "the samples are past the limit on work; ask for fewer, or a shorter span");
}

static sample_view plain_sample(const tracing *work, const snapshot *taken, state_vector state) {
    const body *origin = NULL;
    state_vector seen = state_express(taken, state, work->frame, &origin);
    return (sample_view){.time = taken->time,
                         .body = origin->name,
                         .position = seen.position,
                         .velocity = seen.velocity,
                         .sunlight = NAN,
                         .mass = NAN};
}

static bool same_path(const path_record *a, const path_record *b) {
    return a->type == b->type && a->time == b->time && text_equal(a->body, b->body) &&
           vec3_distance(a->state.position, b->state.position) == 0 &&
           vec3_distance(a->state.velocity, b->state.velocity) == 0;
}

/* Anchors that differ only in spin or mass, or that the integrator merely renewed, are one segment.
 */
static bool continues(const leg *before, const leg *after) {
    const anchor_record *anchor = after->path.anchor;
    return !path_is_gone(&before->path.anchor->path) && before->path.body == after->path.body &&
           ((anchor->dynamics && anchor->dynamics->continues) ||
            same_path(&before->path.anchor->path, &anchor->path));
}

static status describe_segment(tracing *work, const leg *first, const leg *last,
                               segment_view *segment, error *err) {
    snapshot start = snapshot_of(first->path, first->start);
    const body *centre = start.track.body;
    state_vector state = snapshot_state(&start);
    *segment = (segment_view){.body = centre->name, .start = start.time, .end = last->end};
    if (first->path.anchor->path.type == PATH_PINNED || !vec3_is_finite(state.position)) {
        return STATUS_OK;
    }
    conic orbit = snapshot_conic(&start, centre, state);
    return state_describe_orbit(centre, &orbit, start.time, &segment->orbit, work->memory, err);
}

static status describe_segments(tracing *work, error *err) {
    trajectory_view *path = work->path;
    const leg *end = work->route->legs.items + work->route->legs.count;
    TRY(ARENA_NEW(work->memory, path->segments.items, work->route->legs.count, err));
    for (const leg *first = work->route->legs.items, *last; first < end; first = last + 1) {
        last = first;
        while (last + 1 < end && continues(last, last + 1)) {
            last++;
        }
        if (!path_is_gone(&first->path.anchor->path)) {
            segment_view *segment = &path->segments.items[path->segments.count++];
            TRY(describe_segment(work, first, last, segment, err));
        }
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
        return INVALID(err, "/step", "gives %.9g samples, past the limit of %d", wanted,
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

/* Takes up to `most` snapshots, leaving out the times at which the vessel has no place. */
static status take_snapshots(tracing *work, const sample_filler *filler, double step, size_t most,
                             snapshot *taken, error *err) {
    trajectory_view *path = work->path;
    const leg *on = work->route->legs.items;
    const leg *last = on + work->route->legs.count - 1;
    for (size_t index = 0; index < most; index++) {
        double time = sample_time(path, step, index, most);
        while (on < last && time >= on->end) {
            on++;
        }
        const path_record *anchored = &on->path.anchor->path;
        if (anchored->type == PATH_NOWHERE ||
            (anchored->type == PATH_WRECK && time > anchored->time)) {
            continue;
        }
        snapshot *next = &taken[path->samples.count++];
        *next = snapshot_of(on->path, time);
        snapshot_charge(work->live, next);
        sample_charge(filler, next);
        TRY(check_work(work, err));
        TRY(snapshot_require_place(next, path->vessel, err));
    }
    return STATUS_OK;
}

static status take_samples(tracing *work, sample_filler *filler, double step, size_t most,
                           error *err) {
    trajectory_view *path = work->path;
    snapshot *taken = NULL;
    state_vector *states = NULL;
    TRY(ARENA_NEW(work->memory, taken, most, err));
    TRY(ARENA_NEW(work->memory, states, most, err));
    TRY(ARENA_NEW(work->memory, path->samples.items, most, err));
    TRY(take_snapshots(work, filler, step, most, taken, err));
    TRY(snapshot_states(work->live, taken, path->samples.count, states, work->memory, err));
    for (size_t i = 0; i < path->samples.count; i++) {
        sample_view *sample = &path->samples.items[i];
        *sample = plain_sample(work, &taken[i], states[i]);
        TRY(sample_fill(filler, &taken[i], states[i], sample, work->memory, err));
        TRY(check_work(work, err));
    }
    return STATUS_OK;
}

status trajectory_trace(world *live, const char *id, const trajectory_query *query,
                        trajectory_view *path, itinerary *route, arena *memory, error *err) {
    vessel_record *record = NULL;
    tracing work = {.live = live, .route = route, .path = path, .memory = memory};
    time_span span;
    size_t sample_count = 0;
    TRY(world_read_stub(live, id, &record, memory, err));
    TRY(view_frame_of(live, query->frame, &work.frame, err));
    TRY(itinerary_span(live, record, query->from, query->to, &span, memory, err));
    *path = (trajectory_view){.vessel = record->id, .from = span.from, .to = span.to};
    TRY_UNDER(sample_fields_read(&live->save, query->fields, &path->fields, memory, err), err,
              "/fields");
    TRY(count_samples(query, span.to - span.from, &sample_count, err));
    TRY(itinerary_with_events(live, record, span, route, memory, err));
    path->events = route->events;
    TRY(events_date(path->events, work.frame.clock, memory, err));

    sample_filler filler = {.live = live, .frame = work.frame, .fields = &path->fields};
    status result = take_samples(&work, &filler, query->step, sample_count, err);
    sample_filler_release(&filler);
    TRY(result);
    TRY(describe_segments(&work, err));
    const track *first = &route->legs.items->path;
    return path->segments.count == 0 && first->anchor->path.type == PATH_NOWHERE
               ? snapshot_require_place(&(snapshot){.track = *first}, id, err)
               : STATUS_OK;
}
