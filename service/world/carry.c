#include "service/world/carry.h"

#include "service/motion/lookahead.h"
#include "service/motion/replay.h"
#include "service/world/propagators.h"
#include "service/world/rails.h"
#include "service/world/work.h"

/* Gravity is the same backwards, so a journey into the past is one forwards with time and velocity
 * negated. Times here are the journey's own. */
typedef struct journey {
    world *live;
    bool backwards;
    const body *centre;
    anchor_record anchor;
    dynamics_record dynamics;
    double from, goal;
} journey;

static state_vector mirrored(const journey *trip, state_vector state) {
    return (state_vector){state.position, vec3_scale(trip->backwards ? -1 : 1, state.velocity)};
}

static double save_time(const journey *trip, double time) {
    return trip->backwards ? -time : time;
}

static void set_out(journey *trip, const body *centre, state_vector state, double time) {
    bool integrated = time < trip->goal &&
                      (trip->dynamics.full_gravity || propagator_nears_kernel(centre, state));
    trip->centre = centre;
    trip->from = trip->anchor.start = trip->anchor.spin.time = time;
    trip->anchor.path = path_through(centre, state, time);
    trip->anchor.path.type = integrated ? PATH_INTEGRATED : PATH_CONIC;
    trip->anchor.dynamics = integrated ? &trip->dynamics : NULL;
}

static status pass(journey *trip, const track *path, milestone_record next, error *err) {
    double time = save_time(trip, next.time);
    if (next.type == MILESTONE_SURFACE) {
        return INVALID(err, "/time", "between then and now the path meets %s, at %g s",
                       trip->centre->name, time);
    }
    if (next.type == MILESTONE_LIMIT || (trip->live->work_left -= WORK_OF_A_MILESTONE) < 0) {
        return FAIL_AT(err, STATUS_TOO_COSTLY, "/time",
                       "carrying this to now is past the limit on work; give a nearer time");
    }
    if (next.type == MILESTONE_SEARCH && !trip->anchor.dynamics) {
        trip->from = next.time;
        return STATUS_OK;
    }
    bool crosses = next.type == MILESTONE_SOI_ENTRY || next.type == MILESTONE_SOI_EXIT;
    const body *to = crosses ? rails_next_body(trip->centre, next) : trip->centre;
    state_vector shift = mirrored(trip, body_state_from(trip->centre, to, time));
    set_out(trip, to, state_vector_add(track_state(path, next.time), shift), next.time);
    return STATUS_OK;
}

static status travel(journey *trip, error *err) {
    while (trip->from < trip->goal) {
        replay progress = {.begun = false};
        shell radii;
        track path = track_about(&trip->live->planets, trip->centre, &trip->anchor);
        path.backwards = trip->backwards;
        path.replay = &progress;
        milestone_record next = trip->anchor.dynamics
                                    ? lookahead_integrated(&path, trip->goal, &radii)
                                    : lookahead_conic(&path, trip->from);
        trip->live->work_left -=
            trip->anchor.dynamics ? work_of_replay(&path) : work_of_conic_search(&path);
        if (next.time < trip->goal) {
            TRY(pass(trip, &path, next, err));
        } else if (trip->anchor.dynamics) {
            set_out(trip, trip->centre, track_state(&path, trip->goal), trip->goal);
        } else {
            break;
        }
    }
    return STATUS_OK;
}

status carry_to_now(world *live, gravity_kind gravity, const body *centre, path_record *path,
                    error *err) {
    state_vector state = path->state;

    centre = body_holding(centre, &state, path->time);
    TRY(state_check(centre, state, err));
    journey trip = {
        .live = live,
        .backwards = path->time > live->now,
        .anchor = {.spin.rotation = QUAT_IDENTITY,
                   .totals = {.mass = 1, .inertia = {{1, 1, 1}, QUAT_IDENTITY}}},
        .dynamics = {.full_gravity = gravity == GRAVITY_FULL,
                     .gravity_models = save_field_models(&live->save, "gravity"),
                     .first_step = NAN},
    };
    trip.goal = save_time(&trip, live->now);
    set_out(&trip, centre, mirrored(&trip, state), save_time(&trip, path->time));
    TRY(travel(&trip, err));
    const path_record *arrived = &trip.anchor.path;
    *path = path_through(trip.centre, mirrored(&trip, arrived->state),
                         save_time(&trip, arrived->time) + 0.0);
    return STATUS_OK;
}
