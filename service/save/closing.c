/* The distance turns where the *opening*, position · velocity, changes sign. Bounds on the pair's
 * motion carry the search over all the time for which it cannot. They give out as the opening nears
 * zero, and there its own shape is used. Unlike the distance it is smooth however fast and near the
 * pass: along straight lines it is linear. So it bends only as the paths do, and a stretch that is
 * short beside that is divided until each piece is monotonic or clear of zero. */
#include "service/save/closing.h"

#include <float.h>

#include "service/world/snapshot.h"

/* [s] To which a turn is bracketed, where the time has that many digits. */
static const double RESOLUTION = 1e-6;

/* Of the speeds that go into a range rate: well over what the integrator and a conic lose. */
static const double RELATIVE_NOISE = 1e-9;

/* [rad] The most that any path turns through in a stretch. */
static const double STRETCH_ANGLE = 1.0 / 3;

/* [s] Nothing warns of a kernel's burns, or that it nears a planet. */
static const double LONGEST_KERNEL_STRETCH = 1800;

enum { PIECES = 4, WORK_OF_A_SIGHTING = 4, WORK_OF_A_BODY = 2 };

/* How quick some motions are. */
typedef struct tempo {
    double rate;  /* [rad/s] The fastest that any turns. */
    double speed; /* [m/s] Their sum. */
} tempo;

bool closing_is_full(const closing_search *search) {
    return search->found.count > search->wanted;
}

static const track *track_of_party(const closing_search *search, size_t index) {
    return &search->parties[index].course.path;
}

static status sight(closing_search *search, double time, sighting *seen, error *err) {
    const track *a = track_of_party(search, 0), *b = track_of_party(search, 1);
    int64_t bodies = a->body->depth + b->body->depth -
                     2 * (int64_t)body_common_ancestor(a->body, b->body)->depth;
    *seen = (sighting){time, approach_between(a, b, time)};
    TRY(metered_charge(search->live, &search->parties[0], WORK_OF_A_SIGHTING, err));
    return metered_charge(search->live, &search->parties[1], WORK_OF_A_BODY * bodies, err);
}

static double opening_of(const sighting *seen) {
    return seen->pair.distance * seen->pair.range_rate;
}

static bool is_resolved(double before, double after) {
    return after - before <= fmax(RESOLUTION, 2 * PIECES * DBL_EPSILON * fabs(after));
}

/* The opening is negative at `before`, and not at `after`. Neighbouring windows are already
 * resolved, and are left so: a time between them would send an integrator back to its anchor. */
static status solve_turn(closing_search *search, sighting before, sighting after, error *err) {
    search->turned = true;
    search->turn = after;
    if (is_resolved(before.time, after.time)) {
        return STATUS_OK;
    }
    while (!is_resolved(before.time, after.time)) {
        sighting middle;
        TRY(sight(search, before.time + (after.time - before.time) / 2, &middle, err));
        *(middle.pair.range_rate < 0 ? &before : &after) = middle;
    }
    double share = opening_of(&before) / (opening_of(&before) - opening_of(&after));
    double time = before.time + fmin(share, 1) * (after.time - before.time);
    return sight(search, time, &search->turn, err);
}

static status stop_closing(closing_search *search, double known, error *err) {
    const sighting *at = search->turned ? &search->turn : &search->last;
    if (search->closing) {
        TRY(ARENA_GROW(search->memory, search->found, err));
        search->found.items[search->found.count++] =
            (closest){at->time, at->pair.distance, at->pair.speed, known};
    }
    search->closing = search->turned = false;
    return STATUS_OK;
}

/* Takes the next sighting. The opening has changed sign at most once since the last. */
static status pass(closing_search *search, const sighting *seen, error *err) {
    double rate = seen->pair.range_rate;
    bool placed = isfinite(seen->pair.distance);
    if (placed && search->closing && !search->turned && rate >= 0) {
        TRY(solve_turn(search, search->last, *seen, err));
    }
    if (!placed || rate > search->noise) {
        TRY(stop_closing(search, seen->time, err));
    } else if (rate < -search->noise) {
        search->closing = true;
        search->turned = false;
    }
    search->last = *seen;
    return STATUS_OK;
}

/* `bend` is the largest second difference about the piece, and so some eight times what the opening
 * can stray from a straight line across it. Where one has no place, the noise is not finite. */
static bool is_plain(const closing_search *search, const sighting *ends, double bend) {
    double first = opening_of(&ends[0]), second = opening_of(&ends[1]);
    bool is_clear = fmin(first, second) > bend || fmax(first, second) < -bend;
    bool is_monotonic = fabs(second - first) > 2 * bend;
    double noise = search->noise * fmax(ends[0].pair.distance, ends[1].pair.distance);
    return is_clear || is_monotonic || !(bend > noise) || is_resolved(ends[0].time, ends[1].time);
}

/* Goes from the last sighting to `end`. Each level is PIECES times shorter, down to RESOLUTION. */
static status examine(closing_search *search, const sighting *end, error *err) {
    sighting seen[PIECES + 1] = {search->last, [PIECES] = *end};
    for (size_t i = 1; i < PIECES; i++) {
        double time = seen->time + (end->time - seen->time) * (double)i / PIECES;
        TRY(sight(search, time, &seen[i], err));
    }
    double bend = 0;
    for (size_t i = 1; i < PIECES; i++) {
        bend = fmax(bend, fabs(opening_of(&seen[i - 1]) - 2 * opening_of(&seen[i]) +
                               opening_of(&seen[i + 1])));
    }
    for (size_t i = 0; i < PIECES && !closing_is_full(search); i++) {
        TRY(is_plain(search, &seen[i], bend) ? pass(search, &seen[i + 1], err)
                                             : examine(search, &seen[i + 1], err));
    }
    return STATUS_OK;
}

/* Thrust and drag need no term, since a stretch keeps within one of the integrator's steps. */
static double turning_rate(const track *path, const course_point *at) {
    if (path_turns_with_body(&path->anchor->path)) {
        return vec3_is_zero(at->state.velocity) ? 0 : vec3_length(path->body->spin);
    }
    snapshot held = snapshot_of(*path, at->time);
    state_vector state = held.track.body == path->body ? at->state : snapshot_state(&held);
    double radius = vec3_length(state.position);
    double gm = path->anchor->path.type == PATH_LINEAR ? 0 : held.track.body->gm;
    if (!(gm > 0 && radius > 0)) {
        return 0;
    }
    return fmax(vec3_length(state.velocity), sqrt(gm / radius)) / radius;
}

/* Adds one party's motion, and that of the bodies that carry it and not the other. */
static void add_tempo(tempo *sum, const track *path, const course_point *at, const body *common) {
    sum->rate = fmax(sum->rate, turning_rate(path, at));
    if (path->anchor->path.type == PATH_KERNEL) {
        sum->rate = fmax(sum->rate, STRETCH_ANGLE / LONGEST_KERNEL_STRETCH);
    }
    sum->speed += vec3_length(at->state.velocity);
    for (const body *planet = path->body; planet != common; planet = planet->parent) {
        double speed = course_bounds_between(planet, planet->parent).speed;
        sum->rate = fmax(sum->rate, speed / planet->range.least);
        sum->speed += speed;
    }
}

/* Sets the noise for the time, and gives the length [s] of a stretch from it and the farthest that
 * the tracks may be looked along. Rounding a late time is itself an error of phase. */
static void survey(closing_search *search, double time, double *stretch, double *horizon) {
    const body *common =
        body_common_ancestor(track_of_party(search, 0)->body, track_of_party(search, 1)->body);
    tempo sum = {0};
    *horizon = INFINITY;
    for (size_t i = 0; i < COUNT_OF(search->parties); i++) {
        light_course *course = &search->parties[i].course;
        course_point at = course_at(course, time);
        add_tempo(&sum, &course->path, &at, common);
        *horizon = fmin(*horizon, course_horizon(course, &at));
    }
    search->noise = sum.speed * (RELATIVE_NOISE + 4 * DBL_EPSILON * fabs(time) * sum.rate);
    *stretch = fmax(STRETCH_ANGLE / sum.rate, span_search_next_window(time) - time);
}

/* Goes on from the last sighting, to at most `limit`. */
static status advance(closing_search *search, double stretch, double limit, error *err) {
    const sighting *last = &search->last;
    double sure = approach_time_same_way(&last->pair);
    bool is_sure = sure >= stretch || last->time + sure >= limit;
    sighting end;
    TRY(sight(search, fmin(last->time + (is_sure ? sure : stretch), limit), &end, err));
    return is_sure ? pass(search, &end, err) : examine(search, &end, err);
}

/* Where a track ends, so may the closing: by a burn, a landing, a docking or a wreck. */
static status change_tracks(closing_search *search, const sighting *first, error *err) {
    if (!(first->pair.range_rate < -search->noise)) {
        TRY(stop_closing(search, first->time, err));
    }
    return pass(search, first, err);
}

static bool are_one(const track *a, const track *b) {
    return record_same(&SEGMENT_RECORD, &(segment_record){.anchor = *a->anchor},
                       &(segment_record){.anchor = *b->anchor});
}

status closing_follow(closing_search *search, const track *a, const track *b, time_span span,
                      error *err) {
    if (path_is_gone(&a->anchor->path) || path_is_gone(&b->anchor->path) || are_one(a, b)) {
        return stop_closing(search, span.from, err);
    }
    TRY(metered_open(a, &search->parties[0], search->memory, err));
    TRY(metered_open(b, &search->parties[1], search->memory, err));
    for (double time = span.from; !closing_is_full(search);) {
        double stretch = 0, horizon = 0;
        survey(search, time, &stretch, &horizon);
        if (time == span.from || time != search->last.time) {
            sighting first;
            TRY(sight(search, time, &first, err));
            TRY(time == span.from ? change_tracks(search, &first, err) : pass(search, &first, err));
        }
        TRY(advance(search, stretch, fmin(horizon, span.to), err));
        time = search->last.time;
        if (time >= span.to) {
            break;
        }
        time = time < horizon ? time : fmin(span_search_next_window(time), span.to);
    }
    return STATUS_OK;
}

status closing_finish(closing_search *search, error *err) {
    bool goes_on = search->last.pair.range_rate < -search->noise;
    return goes_on ? STATUS_OK : stop_closing(search, search->last.time, err);
}
