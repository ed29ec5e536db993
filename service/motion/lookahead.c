#include "service/motion/lookahead.h"

#include <float.h>

#include "service/motion/approach.h"
#include "service/motion/boundaries.h"
#include "service/motion/dynamics.h"
#include "service/motion/replay.h"

enum {
    STEPS_AN_ANCHOR = 256,
    MOST_PROBES_A_STEP = 32, /* Between two, at most one closest approach is looked for. */
    MOST_NUDGES = 16
};

/* Of its radius: how far on the wrong side of a boundary a hand-over's round-off may leave a
 * vessel. */
static const double BOUNDARY_TOLERANCE = 1e-9;

/* [s] Steps that cover less than this have met something that they cannot follow, such as a
 * retrograde push on a vessel at rest. */
static const double LEAST_PROGRESS = 1e-3;

milestone_record lookahead_conic(const track *path, double from) {
    static const milestone_kind kinds[] = {
        [CROSSING_NONE] = MILESTONE_NONE,       [CROSSING_SEARCH] = MILESTONE_SEARCH,
        [CROSSING_SURFACE] = MILESTONE_SURFACE, [CROSSING_EXIT] = MILESTONE_SOI_EXIT,
        [CROSSING_ENTRY] = MILESTONE_SOI_ENTRY,
    };
    surroundings around = path->backwards ? path->body->backwards : path->body->around;
    around.surface_radius = path->anchor->path.type == PATH_LINEAR ? 0 : path->ground;
    crossing found = crossing_find(&path->orbit, &around, from);
    const char *moon = found.kind == CROSSING_ENTRY ? path->body->moons[found.moon]->name : NULL;
    return (milestone_record){kinds[found.kind], found.time, moon};
}

double lookahead_descent(const track *path, double radius, double from) {
    double time =
        conic_time_of_descent(&path->orbit, radius * (1 - AIR_MARGIN), nextafter(from, INFINITY));
    /* Late in a save one tick of time is wider than the margin. */
    for (int i = 0; i < MOST_NUDGES && isfinite(time); i++) {
        if (vec3_length(conic_state_at(&path->orbit, time).position) < radius) {
            break;
        }
        time = nextafter(time, INFINITY);
    }
    return time;
}

/* One step of a track. */
typedef struct stretch {
    const track *path;
    double start, end;
    state_vector first, last;
    double acceleration; /* A bound. */
} stretch;

typedef struct probe {
    double time;
    approach pair;
    double gap, closing;
    bool crossed;
} probe;

static state_vector state_in(const stretch *step, double time) {
    if (time == step->start || time == step->end) {
        return time == step->start ? step->first : step->last;
    }
    return track_state(step->path, time);
}

static probe probe_at(const stretch *step, const boundary *sphere, double time) {
    state_vector apart = state_in(step, time);
    double acceleration = step->acceleration;
    if (sphere->moon) {
        const body *moon = sphere->moon;
        state_vector centre = body_state(moon, step->path->backwards ? -time : time);
        centre.velocity = vec3_scale(step->path->backwards ? -1 : 1, centre.velocity);
        apart = state_vector_subtract(apart, centre);
        acceleration += moon->parent->gm / (moon->range.least * moon->range.least);
    }
    probe result = {.time = time, .pair = approach_of(apart, acceleration)};
    double side = sphere->from_outside ? 1 : -1;
    double tolerance = BOUNDARY_TOLERANCE * sphere->radius;
    result.gap = side * (result.pair.distance - sphere->radius);
    result.closing = -side * result.pair.range_rate;
    result.crossed = result.gap < -tolerance || (result.gap <= 0 && result.closing > 0);
    return result;
}

/* Narrows two probes to neighbouring times, keeping `holds` false of `*low` and true of `*high`. */
static void bisect(const stretch *step, const boundary *sphere, bool (*holds)(const probe *),
                   probe *low, probe *high) {
    for (int i = 0; i < DBL_MANT_DIG + DBL_MANT_DIG; i++) {
        double time = low->time + (high->time - low->time) / 2;
        if (time <= low->time || time >= high->time) {
            return;
        }
        probe middle = probe_at(step, sphere, time);
        *(holds(&middle) ? high : low) = middle;
    }
}

static bool has_crossed(const probe *at) {
    return at->crossed;
}

static bool is_leaving(const probe *at) {
    return at->closing <= 0;
}

static double time_of_crossing(const stretch *step, const boundary *sphere) {
    double least_stride = (step->end - step->start) / MOST_PROBES_A_STEP;
    if (sphere->moon) {
        least_stride = fmin(least_stride, conic_period(&sphere->moon->orbit) / MOST_PROBES_A_STEP);
    }
    probe before = probe_at(step, sphere, step->start);
    while (!before.crossed && before.time < step->end) {
        double safe = sphere->from_outside ? approach_time_outside(&before.pair, sphere->radius)
                                           : approach_time_inside(&before.pair, sphere->radius);
        double next =
            fmax(before.time + fmax(safe, least_stride), nextafter(before.time, INFINITY));
        probe after = probe_at(step, sphere, fmin(next, step->end));
        if (!after.crossed && safe < least_stride && !is_leaving(&before) && is_leaving(&after)) {
            probe nearest = before;
            bisect(step, sphere, is_leaving, &nearest, &(probe){.time = after.time});
            after = nearest.crossed ? nearest : after;
        }
        if (after.crossed) {
            bisect(step, sphere, has_crossed, &before, &after);
        }
        before = after;
    }
    return before.crossed ? before.time : INFINITY;
}

/* The path keeps within a t² / 8 of the chord. */
static shell range_of(const stretch *step) {
    vec3 first = step->first.position;
    vec3 chord = vec3_subtract(step->last.position, first);
    double length = vec3_dot(chord, chord);
    double along = length > 0 ? fmin(1, fmax(0, -vec3_dot(first, chord) / length)) : 0;
    double duration = step->end - step->start;
    double sag = step->acceleration * duration * duration / 8;
    return (shell){fmax(0, vec3_length(vec3_add_scaled(first, along, chord)) - sag),
                   fmax(vec3_length(first), vec3_length(step->last.position)) + sag};
}

static milestone_record first_crossing(const stretch *step, shell radii) {
    milestone_record first = NO_MILESTONE;
    for (size_t i = 0, count = boundary_count(step->path); i < count; i++) {
        boundary sphere = boundary_at(step->path, i);
        double time =
            boundary_is_in_reach(&sphere, radii) ? time_of_crossing(step, &sphere) : INFINITY;
        if (time < first.time) {
            first = (milestone_record){sphere.kind, time, sphere.moon ? sphere.moon->name : NULL};
        }
    }
    return first;
}

static pose pose_for_forcing(const track *path, double time) {
    const dynamics_record *dynamics = path->anchor->dynamics;
    bool needs_attitude = path->flight || dynamics_has_local_push(dynamics);
    return needs_attitude ? track_pose(path, time) : replay_at(path, time);
}

static bool is_computable(const track *path, const pose *at) {
    const dynamics_record *dynamics = path->anchor->dynamics;
    bool follows_spin =
        !path->anchor->pointing && (dynamics_turns(dynamics) || dynamics_has_local_push(dynamics));
    return state_is_within_limits(at->state) && isfinite(at->rotation.w) &&
           (!follows_spin || vec3_length(track_spin(path, at)) <= MOST_INTEGRATED_SPIN);
}

/* Returns the last time before `bad` at which the track is still computable. */
static double last_good_time(const track *path, double good, double bad) {
    for (int i = 0; i < DBL_MANT_DIG; i++) {
        double time = good + (bad - good) / 2;
        pose at = pose_for_forcing(path, time);
        *(is_computable(path, &at) ? &good : &bad) = time;
    }
    return good;
}

static double acceleration_at(const track *path, const pose *at, double time) {
    forcing law = dynamics_forcing(path, at, time);
    return vec3_length(forcing_acceleration(&law, at->state.velocity));
}

/* A search that goes from step to step. */
typedef struct sweep {
    const track *path;
    double time;
    pose at;
    double acceleration;
    shell radii;
} sweep;

static sweep sweep_from(const track *path, double time) {
    sweep search = {path, time, pose_for_forcing(path, time), .radii = {INFINITY, 0}};
    search.acceleration = acceleration_at(path, &search.at, time);
    return search;
}

/* A step is short enough that nothing in it is twice as large as at both its ends and on average.
 */
static milestone_record sweep_to(sweep *search, double end) {
    const track *path = search->path;
    milestone_record limit = NO_MILESTONE;
    pose at = pose_for_forcing(path, end);
    if (!is_computable(path, &at) || !is_computable(path, &search->at)) {
        end = is_computable(path, &search->at) ? last_good_time(path, search->time, end)
                                               : search->time;
        at = end > search->time ? pose_for_forcing(path, end) : search->at;
        limit = (milestone_record){MILESTONE_LIMIT, end, NULL};
    }
    double acceleration = acceleration_at(path, &at, end);
    double mean =
        vec3_distance(at.state.velocity, search->at.state.velocity) / (end - search->time);
    stretch step = {path,     search->time,
                    end,      search->at.state,
                    at.state, 2 * fmax(mean, fmax(acceleration, search->acceleration))};
    shell radii = range_of(&step);
    *search =
        (sweep){path,
                end,
                at,
                acceleration,
                {fmin(search->radii.least, radii.least), fmax(search->radii.most, radii.most)}};
    milestone_record crossed = first_crossing(&step, radii);
    return crossed.time <= limit.time ? crossed : limit;
}

milestone_record lookahead_integrated(const track *path, double until, shell *radii) {
    double start = path->anchor->path.time;
    replay_rewind(path);
    sweep search = sweep_from(path, start);
    milestone_record found = sweep_to(&search, start);
    for (int i = 0; i < STEPS_AN_ANCHOR && found.type == MILESTONE_NONE && search.time < until;
         i++) {
        double end = 0;
        if (!replay_step(path, &end)) {
            found = (milestone_record){MILESTONE_LIMIT, search.time, NULL};
        } else if (end > search.time) {
            found = sweep_to(&search, fmin(end, until));
        }
    }
    if (found.type == MILESTONE_NONE && search.time < until) {
        bool stalled = search.time - start < LEAST_PROGRESS;
        found = (milestone_record){stalled ? MILESTONE_LIMIT : MILESTONE_SEARCH, search.time, NULL};
    }
    *radii = search.radii;
    return found;
}

milestone_record lookahead_step(const track *path, double until) {
    sweep search = sweep_from(path, path->flight->spin.time);
    return sweep_to(&search, fmax(until, search.time));
}
