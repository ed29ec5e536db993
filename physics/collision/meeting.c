/* Parts that are slow, or already touch, get the manifold that they have as the window opens.
 * Others are advanced to their first touch, by steps that cannot pass it, and get the manifold
 * there. */
#include "physics/collision/meeting.h"

#include "physics/collision/ground.h"

/* Most searches take under five steps. One that skims a spinning face or edge may take hundreds. */
enum { EXACT_ADVANCES = 256, MOST_ADVANCES = 4096 };

/* A search looks this many times as far ahead as its last step went. */
static const double LOOK_AHEAD = 4;

typedef struct search {
    const meeting *pair;
    bool boxes;
    double duration;       /* s */
    double size;           /* m, of the smaller */
    double slop, touching; /* m */
    vec3 drift;            /* m/s, of the second's centre from the first's */
    double swing;          /* m/s, what their turning may add to that */
    double travel;         /* m, a bound on what both come to */
} search;

/* The pair at one time [s] from the window's start. */
typedef struct snapshot {
    double time;
    placed_convex parts[2];
    gap nearest;
} snapshot;

static unsigned first_part(const meeting *pair) {
    return pair->ground ? 1 : 0;
}

static void begin(const meeting *pair, search *hunt, snapshot *start) {
    double duration = pair->window.to - pair->window.from, size = INFINITY, span = 0, swing = 0;
    vec3 velocities[2] = {{0, 0, 0}, {0, 0, 0}};
    for (unsigned i = first_part(pair); i < 2; i++) {
        const carrier *body = pair->paths[i].body;
        placed_convex *part = &start->parts[i];
        *part = tree_part_place(pair->paths[i].part, body->position, &body->axes);
        part->whirl = fabs(vec3_dot(body->spin, part->axes.z)) * duration;
        velocities[i] = carrier_velocity_at(body, vec3_subtract(part->centre, body->position));
        swing += course_swing(pair->paths[i], part, duration);
        size = lesser(size, convex_size(part->shape));
        span += pair->paths[i].part->distance + convex_size(part->shape);
    }
    start->time = 0;
    vec3 drift = vec3_subtract(velocities[1], velocities[0]);
    double travel = (vec3_length(drift) + swing) * duration;
    double slop = MEETING_SLOP * lesser(size, 1), noise = ROUND_OFF * (span + travel);
    bool boxes = !pair->ground && start->parts[0].shape->kind == SOLID_BOX &&
                 start->parts[1].shape->kind == SOLID_BOX;
    *hunt = (search){pair,  boxes, duration, size, slop + noise, MEETING_TOUCHING * slop + noise,
                     drift, swing, travel};
}

static void move_to(const meeting *pair, double time, snapshot *shot) {
    shot->time = time;
    for (unsigned i = first_part(pair); i < 2; i++) {
        double whirl = shot->parts[i].whirl;
        shot->parts[i] = course_place(pair->paths[i], time);
        shot->parts[i].whirl = whirl;
    }
}

static gap measure(const search *hunt, const snapshot *shot, double limit, double slop) {
    if (hunt->boxes) {
        return gap_of_boxes(shot->parts, limit, slop);
    }
    return hunt->pair->ground ? ground_gap(hunt->pair->ground, &shot->parts[1], hunt->slop)
                              : gap_find(shot->parts, limit);
}

static double room_along(const meeting *pair, const snapshot *shot, vec3 normal) {
    return pair->ground ? ground_gap_along(pair->ground, &shot->parts[1], normal)
                        : gap_along(shot->parts, normal);
}

static double bend_along(const meeting *pair, const snapshot *shot, vec3 normal) {
    double bend = 0;
    for (unsigned i = first_part(pair); i < 2; i++) {
        bend += course_bend(pair->paths[i], &shot->parts[i], normal);
    }
    return bend;
}

/* Returns how long [s] the room along a fixed direction surely lasts, given that it goes from
 * `start` to `end` [m] in `stride` [s]. It is the least of many points' rooms, none of which
 * accelerates by more than `bend` [m/s²], so it stays above chord - bend t (stride - t) / 2. */
static double safe_time(double start, double end, double stride, double bend) {
    double closing = (start - end) / stride + bend * stride / 2;
    double discriminant = closing * closing - 2 * bend * start;
    if (closing <= 0 || discriminant < 0) {
        return stride;
    }
    return lesser(2 * start / (closing + sqrt(discriminant)), stride);
}

/* Returns the room [m] that a step may leave. It is a little over nothing, where the normal is
 * still that of two shapes apart. A long search accepts more and more overlap, which adds up to all
 * that their turning can close, so that it always reaches the end of the window. */
static double aim_of(const search *hunt, int advance) {
    double haste = greater(advance - EXACT_ADVANCES, 0) * 4 / (MOST_ADVANCES * MOST_ADVANCES);
    return hunt->touching / 2 - haste * hunt->swing * hunt->duration;
}

/* Moves `shot` to their first touch, by conservative advancement. Returns false if there is none.
 */
static bool advance_to_impact(const search *hunt, snapshot *shot) {
    const meeting *pair = hunt->pair;
    double stride = hunt->duration;
    if (hunt->boxes && shot->nearest.separation < 4 * hunt->slop) {
        shot->nearest = measure(hunt, shot, INFINITY, 0); /* A preferred face may leave no room. */
    }
    for (int advance = 0; advance < MOST_ADVANCES; advance++) {
        vec3 normal = shot->nearest.normal;
        double time = shot->time, left = hunt->duration - time, aim = aim_of(hunt, advance);
        double room = room_along(pair, shot, normal), bend = bend_along(pair, shot, normal);
        if (!(room > hunt->touching)) {
            return room <= hunt->touching;
        }
        stride = bend > 0 ? lesser(stride, left) : left;
        move_to(pair, time + stride, shot);
        double step = safe_time(room - aim, room_along(pair, shot, normal) - aim, stride, bend);
        if (!(step < left)) {
            return false;
        }
        if (step < stride) {
            move_to(pair, time + step, shot);
        }
        shot->nearest = measure(hunt, shot, INFINITY, 0);
        stride = LOOK_AHEAD * step;
    }
    return false;
}

/* Returns the greatest separation [m] along `normal` that is worth a point. */
static double range_along(const search *hunt, vec3 normal) {
    double closing = greater(-vec3_dot(hunt->drift, normal), 0) + hunt->swing;
    return TOUCH_MARGIN + closing * hunt->duration;
}

/* Fills in the normal and the points, with their separations at the time of `shot`. */
static void take_points(const search *hunt, const snapshot *shot, touch *found) {
    const meeting *pair = hunt->pair;
    manifold_limits limits = {range_along(hunt, shot->nearest.normal), hunt->slop};
    manifold made;
    if (hunt->boxes) {
        manifold_of_boxes(shot->parts, shot->nearest.normal, limits, &made);
    } else if (pair->ground) {
        ground_manifold(pair->ground, &shot->parts[1], &shot->nearest, limits, &made);
    } else {
        manifold_of_shapes(shot->parts, &shot->nearest, limits, &made);
    }
    const carrier *first = pair->paths[0].body, *second = pair->paths[1].body;
    vec3 first_centre = vec3_add_scaled(first->position, shot->time, first->velocity);
    vec3 second_centre = vec3_add_scaled(second->position, shot->time, second->velocity);
    found->normal = made.normal;
    found->count = made.count;
    for (uint32_t i = 0; i < made.count; i++) {
        const mark *own = &made.marks[i];
        vec3 foot = vec3_add_scaled(own->point, -own->separation, made.normal);
        vec3 first_arm = pair->ground ? (vec3){0, 0, 0} : vec3_subtract(foot, first_centre);
        vec3 second_arm = vec3_subtract(own->point, second_centre);
        double closing =
            vec3_dot(made.normal, vec3_subtract(carrier_velocity_at(first, first_arm),
                                                carrier_velocity_at(second, second_arm)));
        found->points[i] =
            (touch_point){{first_arm, second_arm}, own->separation, closing, own->feature};
    }
}

/* Returns the greatest closing speed of the points that come within `near` [m] in `time` [s]. */
static double speed_of_arrival(const touch *found, double near, double time) {
    double speed = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        if (found->points[i].separation - found->points[i].closing * time <= near) {
            speed = greater(speed, found->points[i].closing);
        }
    }
    return speed;
}

/* Takes separations back by `time` [s]. One that opens stays, or it would seem an overlap. */
static void carry_back(touch *found, double time) {
    for (uint32_t i = 0; i < found->count; i++) {
        found->points[i].separation += greater(found->points[i].closing, 0) * time;
    }
}

static void touch_at_impact(const search *hunt, const snapshot *impact, touch *found) {
    take_points(hunt, impact, found);
    found->speed = speed_of_arrival(found, 2 * hunt->slop, 0);
    carry_back(found, hunt->pair->window.from + impact->time);
}

/* The parts miss, though some points would arrive if they went straight on. Those of a slow pair
 * are set just out of reach, and those of a fast pair are dropped. */
static void disarm(const search *hunt, bool slow, touch *found) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        touch_point point = found->points[i];
        double closed = point.closing * hunt->duration;
        if (slow || point.separation > closed) {
            point.separation = greater(point.separation, closed);
            found->points[count++] = point;
        }
    }
    found->count = count;
    found->speed = 0;
}

/* Returns whether points that are due to arrive do, as they must unless they slip sideways. */
static bool confirm_arrival(const search *hunt, const snapshot *start, vec3 normal) {
    if (start->nearest.separation <= hunt->touching) {
        return true;
    }
    double slip = (vec3_length(vec3_cross(hunt->drift, normal)) + hunt->swing) * hunt->duration;
    snapshot later = *start;
    return slip <= hunt->slop || advance_to_impact(hunt, &later);
}

static void touch_at_start(const search *hunt, const snapshot *start, bool slow, bool missed,
                           touch *found) {
    take_points(hunt, start, found);
    found->speed = speed_of_arrival(found, hunt->touching, hunt->duration);
    if (found->speed > 0 && (missed || !confirm_arrival(hunt, start, found->normal))) {
        disarm(hunt, slow, found);
    }
    carry_back(found, hunt->pair->window.from);
}

bool meeting_find(const meeting *pair, touch *found) {
    search hunt;
    snapshot start;
    begin(pair, &hunt, &start);
    start.nearest = measure(&hunt, &start, TOUCH_MARGIN + hunt.travel, hunt.slop);
    double separation = start.nearest.separation;
    if (!isfinite(separation + hunt.travel) ||
        separation > range_along(&hunt, start.nearest.normal)) {
        return false;
    }
    found->parts[0] = pair->ground ? 0 : pair->paths[0].part->id;
    found->parts[1] = pair->paths[1].part->id;
    found->depth = greater(-separation, 0);

    bool slow = hunt.travel <= lesser(TOUCH_MARGIN, MEETING_SLOW * hunt.size);
    bool flying = !slow && separation > hunt.slop;
    if (flying) {
        snapshot impact = start;
        if (advance_to_impact(&hunt, &impact)) {
            touch_at_impact(&hunt, &impact, found);
            return found->count > 0;
        }
        if (!pair->ground && separation > TOUCH_MARGIN) {
            return false;
        }
    }
    touch_at_start(&hunt, &start, slow, flying, found);
    return found->count > 0;
}
