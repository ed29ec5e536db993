#include "service/resources/sunlight_course.h"

#include "service/bodies/kernels.h"
#include "service/motion/dynamics.h"
#include "service/motion/replay.h"

/* The integrator's steps are counted by the owner of the track's replay. */
enum { WORK_OF_A_STATE = 2, WORK_OF_AN_ATTITUDE = 2 };

/* A body that follows a kernel also feels its own mass, and its neighbours. */
static const double KERNEL_BODY_MARGIN = 1.25;

/* [s] Of a spell on an integrated track that takes no steps: it glides, or has run out of them. */
static const double STEPLESS_HORIZON = 30;

status course_open(const track *path, light_course *course, arena *memory, error *err) {
    const path_record *anchored = &path->anchor->path;
    *course = (light_course){.path = *path,
                             .grounded = path_turns_with_body(anchored),
                             .range = {0, INFINITY},
                             .period = INFINITY};
    if (course->grounded) {
        double radius = vec3_length(anchored->state.position);
        double period = fabs(path->body->record->rotation_period);
        course->range = (shell){radius, radius};
        course->period = period > 0 ? period : INFINITY;
        course->axis = vec3_unit(path->body->spin);
    } else if (track_is_conic(path) && path->orbit.form != CONIC_STRAIGHT) {
        course->range = (shell){conic_periapsis(&path->orbit), conic_apoapsis(&path->orbit)};
        course->period = conic_period(&path->orbit);
        course->axis = vec3_unit(vec3_cross(anchored->state.position, anchored->state.velocity));
    }
    bool lacks_replay = anchored->type == PATH_INTEGRATED && !path->replay;
    return lacks_replay ? ARENA_NEW(memory, course->path.replay, 1, err) : STATUS_OK;
}

state_vector course_state(light_course *course, double time) {
    course->work += WORK_OF_A_STATE;
    return track_state(&course->path, time);
}

pose course_pose(light_course *course, double time) {
    course->work += WORK_OF_A_STATE + WORK_OF_AN_ATTITUDE;
    return track_pose(&course->path, time);
}

state_vector course_body(light_course *course, const body *planet, const body *origin,
                         double time) {
    if (planet == origin) {
        return (state_vector){0};
    }
    course->work += WORK_OF_A_STATE + body_depth_work(planet) + body_depth_work(origin);
    return body_state_from(planet, origin, time);
}

/* The speed follows from the energy at the least radius. Where that is far below, the bound is for
 * half the present radius, until the vessel could have got there. */
static pace pace_falling(double gm, state_vector state, double least, double push) {
    double radius = vec3_length(state.position);
    double squared = vec3_dot(state.velocity, state.velocity);
    bool halved = least < radius / 2;
    least = halved ? radius / 2 : fmin(least, radius);
    if (!(least > 0)) {
        return (pace){sqrt(squared), push, 0};
    }
    double speed = sqrt(squared + 2 * gm * (1 / least - 1 / radius) + push * radius);
    return (pace){speed, gm / (least * least) + push, halved ? least / speed : INFINITY};
}

static double integrated_horizon(const track *path, double time) {
    double epoch = path->anchor->path.time;
    if (time <= epoch) {
        return epoch;
    }
    double step_end = epoch + path->replay->solver.end;
    bool stepped = !footing_is_firm(path->anchor->dynamics->stands_on) && time <= step_end;
    return stepped ? step_end : time + STEPLESS_HORIZON;
}

static pace pace_integrated(const track *path, state_vector state, double time) {
    pose at = {.body = path->body, .state = state, .rotation = QUAT_IDENTITY};
    pace most = pace_falling(path->body->gm, state, 0, dynamics_most_push(path, &at, time));
    most.lasting = fmin(most.lasting, integrated_horizon(path, time) - time);
    return most;
}

/* Going by way of the kernel's own time can round a break to just before `time`. */
static double kernel_horizon(const track *path, double time) {
    return fmax(kernels_next_break(path->planets, time), time);
}

static pace pace_of_kernel(const track *path, state_vector state, double time) {
    double speed = vec3_length(state.velocity);
    double lasting = fmin(sqrt(vec3_length(state.position) / MOST_KERNEL_ACCELERATION),
                          kernel_horizon(path, time) - time);
    return (pace){speed + MOST_KERNEL_ACCELERATION * lasting, MOST_KERNEL_ACCELERATION, lasting};
}

static pace pace_at(const light_course *course, state_vector state, double time) {
    const track *path = &course->path;
    if (path->anchor->path.type == PATH_INTEGRATED) {
        return pace_integrated(path, state, time);
    }
    if (path->anchor->path.type == PATH_KERNEL) {
        return pace_of_kernel(path, state, time);
    }
    if (!course->grounded && path->orbit.form != CONIC_STRAIGHT) {
        return pace_falling(path->body->gm, state, course->range.least, 0);
    }
    double speed = vec3_length(state.velocity);
    return (pace){speed, course->grounded ? speed * vec3_length(path->body->spin) : 0, INFINITY};
}

course_point course_at(light_course *course, double time) {
    state_vector state = course_state(course, time);
    return (course_point){time, state, pace_at(course, state, time)};
}

double course_horizon(const light_course *course, const course_point *from) {
    const track *path = &course->path;
    switch (path->anchor->path.type) {
    case PATH_INTEGRATED:
        return integrated_horizon(path, from->time);
    case PATH_KERNEL:
        return kernel_horizon(path, from->time);
    default:
        return INFINITY;
    }
}

double course_reach(const light_course *course, const course_point *from, double until) {
    if (isfinite(course->range.most) || until > from->time + from->most.lasting) {
        return course->range.most;
    }
    return vec3_length(from->state.position) + from->most.speed * (until - from->time);
}

/* The sum of the orbits between them is at least any one of them less all the others. */
body_bounds course_bounds_between(const body *a, const body *b) {
    body_bounds sum = {0};
    double farthest = 0;
    double widest = 0;
    while (a != b) {
        const body **deeper = a->depth > b->depth ? &a : &b;
        shell orbit = (*deeper)->range;
        double gm = (*deeper)->parent->gm * ((*deeper)->follows ? KERNEL_BODY_MARGIN : 1);
        sum.speed += sqrt(2 * gm * orbit.most / (orbit.least * (orbit.least + orbit.most)));
        sum.acceleration += gm / (orbit.least * orbit.least);
        farthest += orbit.most;
        widest = fmax(widest, orbit.least + orbit.most);
        *deeper = (*deeper)->parent;
    }
    sum.nearest = fmax(widest - farthest, 0);
    return sum;
}
