#include "service/save/chart.h"

#include "schema/records/limits.h"
#include "service/save/trajectory.h"

enum {
    MOST_POINTS = 3 * MOST_SAMPLES,
    FILLED_STEPS = 10,
    DRAWN_POINTS = 20000,
    LEAST_DRAWN_STEPS = 64
};

/* [s] Points nearer than this could be written with the same date. */
static const double LEAST_STEP = 1e-8;

/* A sample within this share of a step from an arc's end is left out, because a polynomial through
 * two points so close magnifies their round-off. */
static const double CROWDED = 0.1;

/* [rad] How far a drawn path goes round its body between points. */
static const double DRAWN_SWEEP = 0.03;

/* Time only goes forward in it, since an integrated track is cheap to follow that way. */
typedef struct charting {
    world *live;
    chart *made;
    const leg *on, *last_leg;
    size_t next_sample, point_count;
    arena *memory;
} charting;

bool chart_visits(const chart *plot, const body *planet) {
    for (size_t i = 0; i < plot->arcs.count; i++) {
        if (plot->arcs.items[i].home == planet) {
            return true;
        }
    }
    return false;
}

state_vector chart_place_body(view_frame frame, const body *planet, double time) {
    state_vector state = body_state_from(planet, frame.origin, time);
    return frame.axes == FRAME_FIXED ? body_to_fixed(frame.origin, state, time) : state;
}

/* At its end a segment is still on its own leg, and so has the velocity from before an impulse. */
static const leg *find_leg(charting *work, const segment_view *segment, double time) {
    while (work->on < work->last_leg && time >= work->on->end &&
           (work->on->end < segment->end || time == segment->start)) {
        work->on++;
    }
    return work->on;
}

static status add_point(charting *work, const segment_view *segment, arc *stretch, double time,
                        error *err) {
    if (stretch->points.count > 0 && time - arc_last(stretch)->time < LEAST_STEP) {
        return STATUS_OK;
    }
    snapshot taken = {.track = find_leg(work, segment, time)->path, .time = time};
    taken.track.body = stretch->home;
    snapshot_charge(work->live, &taken);
    work->live->work_left -= state_express_work(&taken, stretch->frame);
    if (++work->point_count > MOST_POINTS) {
        return FAIL_AT(err, STATUS_TOO_COSTLY, "/to",
                       "the export is past the limit of %d points; ask for a shorter span",
                       MOST_POINTS);
    }
    if (work->live->work_left < 0) {
        return FAIL_AT(err, STATUS_TOO_COSTLY, "/to",
                       "the export is past the limit on work; ask for a shorter span");
    }
    TRY(snapshot_require_place(&taken, work->made->path.vessel, err));
    TRY(ARENA_GROW(work->memory, stretch->points, err));
    const body *origin = NULL;
    state_vector own = snapshot_state(&taken);
    stretch->points.items[stretch->points.count++] =
        (waypoint){time, state_express(&taken, own, stretch->frame, &origin), own};
    return STATUS_OK;
}

/* Returns the samples that lie well inside the segment, by the first and how many. */
static const sample_view *inner_samples(charting *work, const segment_view *segment, double margin,
                                        size_t *count) {
    const trajectory_view *path = &work->made->path;
    while (work->next_sample < path->samples.count &&
           path->samples.items[work->next_sample].time <= segment->start + margin) {
        work->next_sample++;
    }
    const sample_view *first = &path->samples.items[work->next_sample];
    *count = 0;
    while (work->next_sample + *count < path->samples.count &&
           first[*count].time < segment->end - margin) {
        (*count)++;
    }
    return first;
}

/* An unbroken path has just the samples that were asked for. In a broken one, an arc with too few
 * of them gets evenly spaced points instead. */
static status add_samples(charting *work, const segment_view *segment, arc *stretch, error *err) {
    const trajectory_view *path = &work->made->path;
    bool is_whole = segment->start == path->from && segment->end == path->to;
    double step =
        path->samples.count > 1 ? path->samples.items[1].time - path->samples.items[0].time : 0;
    size_t count = 0;
    const sample_view *inner = inner_samples(work, segment, is_whole ? 0 : CROWDED * step, &count);
    bool is_filled = !is_whole && count < CHART_DEGREE - 1;
    count = is_filled ? FILLED_STEPS - 1 : count;
    for (size_t i = 0; i < count; i++) {
        double even =
            segment->start + (segment->end - segment->start) * (double)(i + 1) / FILLED_STEPS;
        TRY(add_point(work, segment, stretch, is_filled ? even : inner[i].time, err));
    }
    return STATUS_OK;
}

static double sweep_time(state_vector state) {
    return DRAWN_SWEEP * vec3_length(state.position) / vec3_length(state.velocity);
}

static status add_bends(charting *work, const segment_view *segment, arc *stretch, error *err) {
    double duration = segment->end - segment->start;
    double share = ceil((double)DRAWN_POINTS / (double)work->made->path.segments.count);
    double least = fmax(duration / share, 2 * LEAST_STEP);
    double time = segment->start;
    for (int steps = 0; steps < share; steps++) {
        const waypoint *reached = arc_last(stretch);
        double wanted = fmin(sweep_time(reached->own), sweep_time(reached->seen));
        time += fmax(least, fmin(wanted, duration / LEAST_DRAWN_STEPS));
        if (time >= segment->end) {
            break;
        }
        TRY(add_point(work, segment, stretch, time, err));
    }
    return STATUS_OK;
}

static status add_arc(charting *work, const segment_view *segment, view_frame frame,
                      chart_kind kind, error *err) {
    arc *stretch = &work->made->arcs.items[work->made->arcs.count++];
    TRY(planets_find(&work->live->planets, segment->body, &stretch->home, err));
    stretch->frame = frame;
    stretch->frame.origin = frame.origin ? frame.origin : stretch->home;
    TRY(add_point(work, segment, stretch, segment->start, err));
    TRY(kind == CHART_DRAWN ? add_bends(work, segment, stretch, err)
                            : add_samples(work, segment, stretch, err));
    return add_point(work, segment, stretch, segment->end, err);
}

static const body *holder_at(const leg *on, double time) {
    return snapshot_of(on->path, time).track.body;
}

/* Returns the first time after `inside` that is in another sphere, as `outside` is. */
static double find_crossing(const leg *on, double inside, double outside) {
    const body *home = holder_at(on, inside);
    double middle = (inside + outside) / 2;
    while (inside < middle && middle < outside) {
        *(holder_at(on, middle) == home ? &inside : &outside) = middle;
        middle = (inside + outside) / 2;
    }
    return outside;
}

/* A kernel's path is one segment through every sphere. This cuts it wherever the samples show that
 * it has left one. It moves a copy of `work`, so that the arcs can start from the beginning. */
static status cut_at_spheres(charting work, error *err) {
    trajectory_view *path = &work.made->path;
    __typeof__(path->segments) cut = {0};
    for (size_t i = 0; i < path->segments.count; i++) {
        segment_view rest = path->segments.items[i];
        const leg *on = find_leg(&work, &rest, rest.start);
        size_t count = 0;
        const sample_view *inner = inner_samples(&work, &rest, 0, &count);
        double reached = rest.start;
        for (size_t j = 0; j <= count && on->path.anchor->path.type == PATH_KERNEL; j++) {
            double time = j < count ? inner[j].time : rest.end;
            if (holder_at(on, time) != holder_at(on, reached)) {
                TRY(ARENA_GROW(work.memory, cut, err));
                segment_view *before = &cut.items[cut.count++];
                *before = rest;
                before->end = rest.start = reached = find_crossing(on, reached, time);
                rest.body = holder_at(on, reached)->name;
            }
            reached = holder_at(on, time) == holder_at(on, reached) ? time : reached;
        }
        TRY(ARENA_GROW(work.memory, cut, err));
        cut.items[cut.count++] = rest;
    }
    path->segments = cut;
    return STATUS_OK;
}

static status find_centre(const chart *made, const body **centre, error *err) {
    for (size_t i = 0; i < made->path.segments.count; i++) {
        const body *home = NULL;
        TRY(planets_find(made->planets, made->path.segments.items[i].body, &home, err));
        *centre = i == 0 ? home : body_common_ancestor(*centre, home);
    }
    return STATUS_OK;
}

/* A segment of no length, as after a burn at the very end, is an arc only if it is all there is. */
static status add_arcs(charting *work, view_frame frame, chart_kind kind, error *err) {
    chart *made = work->made;
    TRY(cut_at_spheres(*work, err));
    size_t count = made->path.segments.count;
    if (count == 0) {
        return FAIL(err, STATUS_CONFLICT,
                    "the vessel \"%s\" has no path in that span: it was destroyed before",
                    made->path.vessel);
    }
    TRY(frame.origin || kind == CHART_PATCHED ? STATUS_OK : find_centre(made, &frame.origin, err));
    TRY(ARENA_NEW(work->memory, made->arcs.items, count, err));
    for (size_t i = 0; i < count; i++) {
        const segment_view *segment = &made->path.segments.items[i];
        if (segment->end - segment->start >= LEAST_STEP ||
            (i + 1 == count && made->arcs.count == 0)) {
            TRY(add_arc(work, segment, frame, kind, err));
        }
    }
    return STATUS_OK;
}

status chart_make(world *live, const char *id, const trajectory_query *query, chart_kind kind,
                  chart *made, arena *memory, error *err) {
    vessel_record *record = NULL;
    itinerary route;
    view_frame frame;
    *made = (chart){.planets = &live->planets,
                    .clock = world_timeline(live),
                    .is_real = text_equal(live->planets.system.name, "sol")};
    TRY(trajectory_trace(live, id, query, &made->path, &route, memory, err));
    TRY(world_read_stub(live, id, &record, memory, err));
    TRY(view_frame_of(live, query->frame, &frame, err));
    made->name = record->name && record->name[0] ? record->name : record->id;
    charting work = {live, made, route.legs.items, &route.legs.items[route.legs.count - 1],
                     .memory = memory};
    return kind == CHART_SAMPLES ? STATUS_OK : add_arcs(&work, frame, kind, err);
}
