#include "service/motion/replay.h"

#include <string.h>

#include "physics/rigid/tumble.h"
#include "service/motion/dynamics.h"
#include "service/motion/pointing.h"

/* An anchor of packed flight ends long before this. One left by physics has no such promise, and
 * is carried on in a straight line from here. */
enum { MOST_REPLAYED_STEPS = 4096 };

/* Below these sizes errors are measured absolutely: 1 m, 1 mm/s, and the angular momentum of
 * 1 mrad/s. Attitude is held less tightly than the orbit, for which the tolerance is chosen. */
static const double POSITION_FLOOR = 1, VELOCITY_FLOOR = 1e-3, SPIN_FLOOR = 1e-3;
static const double ATTITUDE_SLACK = 10;

/* What is integrated. The last two are left out while the vessel only tumbles. */
typedef struct variables {
    state_vector state;
    quat rotation;
    vec3 angular_momentum;
} variables;

_Static_assert(sizeof(variables) == INTEGRATOR_MOST_VALUES * sizeof(double), "no padding");

typedef struct motion_law {
    const track *path;
    bool turns;
    bool needs_attitude; /* Though it only tumbles, or is held. */
} motion_law;

static pose pose_of(const track *path, const double *values, size_t count) {
    const spin_record *spin = &path->anchor->spin;
    variables now = {.rotation = spin->rotation, .angular_momentum = spin->angular_momentum};
    memcpy(&now, values, count * sizeof *values);
    return (pose){path->body, now.state, quat_normalise(now.rotation), now.angular_momentum};
}

static size_t count_of(const motion_law *law) {
    return (law->turns ? sizeof(variables) : sizeof(state_vector)) / sizeof(double);
}

static void rates_of(const void *context, double elapsed, const double *values, double *rates) {
    const motion_law *law = context;
    const track *path = law->path;
    const anchor_record *anchor = path->anchor;
    pose at = pose_of(path, values, count_of(law));
    if (law->needs_attitude && anchor->pointing) {
        pointing_apply(anchor->pointing, &anchor->totals, &at);
    } else if (law->needs_attitude) {
        at.rotation =
            tumble_rotation(&anchor->totals.inertia, at.rotation, at.angular_momentum, elapsed);
    }
    double time = anchor->path.time + elapsed;
    track exact = *path;
    exact.slip = elapsed - (time - anchor->path.time);
    forcing acting = dynamics_forcing(&exact, &at, time);
    variables change = {
        .state = {at.state.velocity, forcing_acceleration(&acting, at.state.velocity)}};
    if (law->turns) {
        vec3 half = vec3_scale(0.5, track_spin(path, &at));
        change.rotation = quat_multiply((quat){half.x, half.y, half.z, 0}, at.rotation);
        change.angular_momentum = forcing_torque(&acting, at.angular_momentum);
    }
    memcpy(rates, &change, count_of(law) * sizeof *rates);
}

static ode system_of(const track *path, motion_law *law) {
    const anchor_record *anchor = path->anchor;
    bool turns = anchor_turns(anchor);
    *law = (motion_law){path, turns, !turns && dynamics_has_local_push(anchor->dynamics)};
    double momentum = fmax(SPIN_FLOOR * inertia_least_moment(&anchor->totals.inertia),
                           vec3_length(anchor->spin.angular_momentum));
    return (ode){.count = count_of(law),
                 .rates = rates_of,
                 .context = law,
                 .group_count = turns ? 4 : 2,
                 .groups = {{3, POSITION_FLOOR},
                            {3, VELOCITY_FLOOR},
                            {4, ATTITUDE_SLACK},
                            {3, ATTITUDE_SLACK * momentum}},
                 .tolerance = INTEGRATOR_TOLERANCE};
}

static void begin(const anchor_record *anchor, const ode *system, replay *progress) {
    variables start = {anchor->path.state, anchor->spin.rotation, anchor->spin.angular_momentum};
    double values[INTEGRATOR_MOST_VALUES];
    memcpy(values, &start, sizeof values);
    integrator_begin(&progress->solver, system, values, anchor->dynamics->first_step);
    progress->begun = true;
}

/* Steps have no need to reach past the last time that there is. */
static bool take_step(const ode *system, replay *progress) {
    return integrator_step(&progress->solver, system, 2 * TIME_LIMIT);
}

void replay_rewind(const track *path) {
    motion_law law;
    ode system = system_of(path, &law);
    begin(path->anchor, &system, path->replay);
}

bool replay_step(const track *path, double *end) {
    motion_law law;
    ode system = system_of(path, &law);
    bool taken = take_step(&system, path->replay);
    *end = path->anchor->path.time + path->replay->solver.end;
    return taken;
}

/* A time belongs to the first step whose end, as a save time, is not before it. */
pose replay_at(const track *path, double time) {
    const anchor_record *anchor = path->anchor;
    double epoch = anchor->path.time;
    pose first = {path->body, anchor->path.state, anchor->spin.rotation,
                  anchor->spin.angular_momentum};
    if (time <= epoch) {
        return first;
    }
    if (footing_is_firm(anchor->dynamics->stands_on)) {
        return track_glide(path, &first, time - epoch);
    }
    motion_law law;
    ode system = system_of(path, &law);
    replay own;
    own.begun = false;
    replay *progress = path->replay ? path->replay : &own;
    integrator *solver = &progress->solver;
    if (!progress->begun || time <= epoch + solver->start) {
        begin(anchor, &system, progress);
    }
    bool reached = true;
    while (reached && epoch + solver->end < time) {
        reached = solver->steps < MOST_REPLAYED_STEPS && take_step(&system, progress);
    }
    double values[INTEGRATOR_MOST_VALUES];
    integrator_values_at(solver, &system, reached ? time - epoch : solver->end, values);
    pose at = pose_of(path, values, system.count);
    if (!reached) {
        at.state.position =
            vec3_add_scaled(at.state.position, time - epoch - solver->end, at.state.velocity);
    }
    at.angular_momentum =
        dynamics_constrain(turn_locks(anchor->dynamics->locks), &anchor->totals, &at);
    return at;
}
