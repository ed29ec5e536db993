/* Sweeps a group's contacts until they agree, in rounds. A round's sweeps use the joints' linear
 * response; the joints are then solved in full, which may bring a limit or a motor into play, and
 * the next round takes that up.
 *
 * A plain sweep passes on only a light body's share of a heavy one's load. So each is followed by a
 * stride along the way that the impulses have been going: the nonsmooth conjugate gradient method
 * of Silcowitz-Hansen, Niebe and Erleben (2010). */
#include "physics/contacts/converge.h"

#include "physics/contacts/coupling.h"

/* [m/s] A sweep that changes no velocity by more has converged. */
static const double SWEEP_TOLERANCE = 1e-6;

enum {
    MOST_SWEEPS = 64,
    USUAL_ROUNDS = 2,
    MOST_ROUNDS = 8,
    MOST_LOOSE_ROUNDS = 32,
    MOST_SHARINGS = 64
};

/* A small group may sweep more often, until it has solved this many manifolds. Unless one of its
 * bodies bears another, changes under SPARE_TOLERANCE [m/s] only share the load out among its feet,
 * and are left to the next steps. */
enum { SPARE_WORK = 2048 };
static const double SPARE_TOLERANCE = 1e-4;

/* While a hard blow is handed from one contact to another, every sweep has about the same to do. So
 * one that changes a velocity by over HANDING_SPEED [m/s] may have SETBACK times as much as the
 * last and keep its heading. Nearer to the answer, that would keep the loads from settling. */
static const double HANDING_SPEED = 0.1, SETBACK = 1.1;

/* Where the impulse of a point stood after the last stride, and which way it is going. */
typedef struct trend {
    lvec mark, heading;
} trend;

typedef struct coupled_manifold {
    lane_manifold manifold;
    coupled_body *sides[2];
    uint32_t count;
    bool struck; /* Too fast for its impulses to be the next guess. */
    trend trends[MOST_TOUCH_POINTS];
    lvec proposals[MOST_TOUCH_POINTS];
} coupled_manifold;

typedef struct converger {
    coupling group;
    coupled_manifold *manifolds;
    size_t count;
    bool stacked;    /* Some contact is between two bodies that move. */
    bool shares;     /* It has no guess of its loads, and several contacts to share them among. */
    double progress; /* The square of what was gained before the last stride. */
    double largest;  /* The square of the last sweep's largest change of velocity. */
} converger;

static spatial body_response(const coupled_body *body, lvec arm, lvec impulse) {
    return inertia_apply(&body->mobility, impulse_from((spatial){.linear = impulse}, arm));
}

static lmat body_mobility(const coupled_body *body, lvec arm) {
    return (lmat){velocity_at(body_response(body, arm, (lvec){1, 0, 0}), arm).linear,
                  velocity_at(body_response(body, arm, (lvec){0, 1, 0}), arm).linear,
                  velocity_at(body_response(body, arm, (lvec){0, 0, 1}), arm).linear};
}

static void weigh(converger *work) {
    coupling_find_mobilities(&work->group);
    for (coupled_manifold *each = work->manifolds; each < work->manifolds + work->count; each++) {
        for (lane_point *point = each->manifold.points; point < each->manifold.points + each->count;
             point++) {
            point_weigh(point, &each->manifold,
                        lmat_add(body_mobility(each->sides[0], point->arms[0]),
                                 body_mobility(each->sides[1], point->arms[1])));
        }
    }
}

static spatial velocity_at_start(const coupled_body *body) {
    twist velocity = body->source->velocity;
    if (body->linked) {
        const rigid_motion *link =
            &body->linked->source->job->links[body->source - body->linked->source];
        velocity = (twist){vec3_add(body->linked->source->velocity.velocity, link->velocity),
                           link->angular_velocity};
    }
    spatial result;
    LANE_PUT(result, 0, velocity);
    return result;
}

static void load(coupled_manifold *to, const coupling *group, const contact_constraint *from) {
    manifold_load(&to->manifold, 0, from, group->batch->duration, 1);
    to->sides[0] = coupling_find(group, from->bodies[0]);
    to->sides[1] = coupling_find(group, from->bodies[1]);
    to->count = from->count;
    to->struck = false;
    for (lane_point *point = to->manifold.points; point < to->manifold.points + to->count;
         point++) {
        lvec velocity =
            point_relative(point, velocity_at_start(to->sides[0]), velocity_at_start(to->sides[1]));
        point_aim_rebound(point, to->manifold.normal, velocity, from->restitution,
                          from->least_bounce);
        to->struck = to->struck || -lvec_dot(velocity, to->manifold.normal) > MOST_GUESSED_SPEED;
    }
}

/* Adds an impulse to the two bodies' own velocities, and to what each is `owed` about its centre.
 */
LANES_INLINE void give(const coupled_manifold *each, const lane_point *point, lvec impulse,
                       spatial owed[2]) {
    for (int side = 0; side < 2; side++, impulse = lvec_negate(impulse)) {
        coupled_body *body = each->sides[side];
        spatial about = impulse_from((spatial){.linear = impulse}, point->arms[side]);
        body->velocity = spatial_add(body->velocity, inertia_apply(&body->mobility, about));
        owed[side] = spatial_add(owed[side], about);
    }
}

static void spread(const coupled_manifold *each, const spatial owed[2]) {
    coupling_spread(each->sides[0], owed[0]);
    coupling_spread(each->sides[1], owed[1]);
}

/* Returns the separation [m] where the bodies are now. */
LANES_INLINE double gap_at(const coupled_manifold *each, const lane_point *point) {
    lvec moved = point_relative(point, each->sides[0]->shift, each->sides[1]->shift);
    return point->separation + lvec_dot(moved, each->manifold.normal);
}

/* Returns the square of the largest change that a point made to its own relative velocity. */
LANES_INLINE double solve_manifold(coupled_manifold *each, contact_phase phase) {
    lane_manifold *manifold = &each->manifold;
    coupled_body *first = each->sides[0], *second = each->sides[1];
    spatial owed[2] = {0};
    double largest = 0;
    bool pushed = false;
    for (lane_point *point = manifold->points; point < manifold->points + each->count; point++) {
        lvec before = point_relative(point, first->velocity, second->velocity);
        lvec impulse = point_solve(point, manifold, phase, before, gap_at(each, point));
        if (lvec_dot(impulse, impulse) == 0) {
            continue;
        }
        give(each, point, impulse, owed);
        lvec change =
            lvec_subtract(point_relative(point, first->velocity, second->velocity), before);
        largest = lanes_max(largest, lvec_dot(change, change));
        pushed = true;
    }
    if (pushed) {
        spread(each, owed);
    }
    return largest;
}

static void forget_trends(converger *work) {
    work->progress = 0;
    for (coupled_manifold *each = work->manifolds; each < work->manifolds + work->count; each++) {
        for (uint32_t i = 0; i < each->count; i++) {
            each->trends[i] = (trend){.mark = each->manifold.points[i].total};
        }
    }
}

/* Returns the square of the impulses' change since the last stride, each over its point's mass. */
static double progress_of(const converger *work) {
    double sum = 0;
    for (coupled_manifold *each = work->manifolds; each < work->manifolds + work->count; each++) {
        for (uint32_t i = 0; i < each->count; i++) {
            const lane_point *point = &each->manifold.points[i];
            lvec change = lvec_subtract(point->total, each->trends[i].mark);
            sum += lvec_dot(change, change) * lvec_dot(point->response, each->manifold.normal);
        }
    }
    return sum;
}

static void stride_manifold(coupled_manifold *each, double share) {
    spatial owed[2] = {0};
    for (uint32_t i = 0; i < each->count; i++) {
        lane_point *point = &each->manifold.points[i];
        trend *way = &each->trends[i];
        if (share > 0) {
            lvec impulse = lvec_scale(share, way->heading);
            point_add(point, each->manifold.normal, impulse);
            give(each, point, impulse, owed);
        }
        *way = (trend){point->total, lvec_subtract(point->total, way->mark)};
    }
    if (share > 0) {
        spread(each, owed);
    }
}

/* It may take impulses outside their cones, so a sweep must follow. If the last sweep had more to
 * do than the one before, the heading has gone wrong and is begun afresh. */
static void stride(converger *work) {
    double progress = progress_of(work);
    double allowed = work->largest > HANDING_SPEED * HANDING_SPEED ? SETBACK : 1;
    double share = progress < allowed * work->progress ? fmin(progress / work->progress, 1) : 0;
    work->progress = progress;
    for (size_t i = 0; i < work->count; i++) {
        stride_manifold(&work->manifolds[i], share);
    }
}

/* Returns whether it had more to do than the tolerance. */
static bool sweep_once(converger *work, contact_phase phase) {
    double largest = 0;
    for (size_t i = 0; i < work->count; i++) {
        largest = lanes_max(largest, solve_manifold(&work->manifolds[i], phase));
    }
    work->largest = largest;
    return largest > SWEEP_TOLERANCE * SWEEP_TOLERANCE;
}

static bool may_go_on(const converger *work, size_t sweeps) {
    bool worthwhile = work->stacked || work->largest > SPARE_TOLERANCE * SPARE_TOLERANCE;
    return sweeps + 1 < MOST_SWEEPS || (worthwhile && sweeps * work->count < SPARE_WORK);
}

/* Returns whether any sweep had more to do than the tolerance. */
static bool sweep(converger *work, contact_phase phase, bool strides) {
    if (!sweep_once(work, phase)) {
        return false;
    }
    if (strides) {
        forget_trends(work);
    }
    for (size_t done = 2; sweep_once(work, phase) && may_go_on(work, done); done++) {
        if (strides) {
            stride(work);
        }
    }
    return true;
}

/* Returns a mass [kg] so small that all the points may use it at once, and not overshoot. */
static double common_mass(const converger *work) {
    double mobility = 0;
    for (coupled_manifold *each = work->manifolds; each < work->manifolds + work->count; each++) {
        for (uint32_t i = 0; i < each->count; i++) {
            const lane_point *point = &each->manifold.points[i];
            mobility += lanes_inverse_or_zero(point->firm_mass) +
                        lanes_inverse_or_zero(point->sliding_mass);
        }
    }
    return lanes_inverse_or_zero(mobility);
}

/* Sets what each point would add, if it had `mass` and were the only one. */
static void propose(coupled_manifold *each, contact_phase phase, double mass) {
    for (uint32_t i = 0; i < each->count; i++) {
        lane_point trial = each->manifold.points[i];
        trial.firm_mass = trial.sliding_mass = mass;
        trial.soft_mass = mass / (1 + mass * trial.softness);
        trial.response = (lvec){0, 0, 0};
        lvec velocity = point_relative(&trial, each->sides[0]->velocity, each->sides[1]->velocity);
        each->proposals[i] =
            point_impulse(&trial, &each->manifold, phase, velocity, gap_at(each, &trial));
    }
}

/* Returns the square of the largest impulse. */
static double adopt(coupled_manifold *each) {
    spatial owed[2] = {0};
    double largest = 0;
    for (uint32_t i = 0; i < each->count; i++) {
        lvec impulse = each->proposals[i];
        point_add(&each->manifold.points[i], each->manifold.normal, impulse);
        give(each, &each->manifold.points[i], impulse, owed);
        largest = lanes_max(largest, lvec_dot(impulse, impulse));
    }
    spread(each, owed);
    return largest;
}

/* A sweep gives a new load to the points that come first, and sets their friction against each
 * other. Here all answer at once and alike (Jacobi), which leads to the least impulses that will
 * do: those of equal springs. Sweeps then finish what is left. */
static void share_load(converger *work, contact_phase phase) {
    double mass = common_mass(work), least = mass * SWEEP_TOLERANCE, largest = INFINITY;
    forget_trends(work);
    work->largest = 0;
    for (int done = 0; done < MOST_SHARINGS && largest > least * least; done++) {
        if (done > 0) {
            stride(work);
        }
        for (size_t i = 0; i < work->count; i++) {
            propose(&work->manifolds[i], phase, mass);
        }
        largest = 0;
        for (size_t i = 0; i < work->count; i++) {
            largest = lanes_max(largest, adopt(&work->manifolds[i]));
        }
    }
}

/* The linkages' velocities are read afresh from the joints, so the guess need not be spread. */
static void warm_start(converger *work) {
    for (coupled_manifold *each = work->manifolds; each < work->manifolds + work->count; each++) {
        for (lane_point *point = each->manifold.points; point < each->manifold.points + each->count;
             point++) {
            lvec impulse = point_solve(point, &each->manifold, PHASE_WARM, (lvec){0, 0, 0}, 0);
            for (int side = 0; side < 2; side++, impulse = lvec_negate(impulse)) {
                coupled_body *body = each->sides[side];
                body->velocity =
                    spatial_add(body->velocity, body_response(body, point->arms[side], impulse));
                body->pending = spatial_add(
                    body->pending, impulse_from((spatial){.linear = impulse}, point->arms[side]));
            }
        }
    }
}

static void push_coupled(converger *work) {
    coupling *group = &work->group;
    for (int round = 1; (sweep(work, PHASE_PUSH, true) || (work->shares && round == 1)) &&
                        group->linkage_count > 0;
         round++) {
        bool stale = coupling_solve_joints(group);
        if (stale) {
            weigh(work);
        }
        if (round >= (stale ? MOST_ROUNDS : USUAL_ROUNDS)) {
            break;
        }
    }
}

/* A loose link yields as if it had no joints, so here it is the rounds that are slow, and that the
 * strides are between. */
static void push_loose(converger *work) {
    forget_trends(work);
    bool unsettled = true;
    for (int round = 1; unsettled && round <= MOST_LOOSE_ROUNDS; round++) {
        unsettled = sweep(work, PHASE_PUSH, false);
        if (unsettled && round < MOST_LOOSE_ROUNDS) {
            stride(work);
        }
        if (coupling_solve_joints(&work->group)) {
            weigh(work);
        }
    }
}

static void push(converger *work) {
    warm_start(work);
    coupling_solve_joints(&work->group);
    weigh(work);
    if (work->shares) {
        share_load(work, PHASE_PUSH);
    }
    (work->group.loose ? push_loose : push_coupled)(work);
}

static bool has_guess(const contact_batch *batch) {
    bool any = false;
    for (size_t i = 0; i < batch->constraint_count; i++) {
        for (uint32_t j = 0; j < batch->constraints[i].count; j++) {
            any = any || !vec3_is_zero(batch->constraints[i].points[j].impulse);
        }
    }
    return any;
}

/* Leaves the constraint as the next slice is to find it. */
static void store(const coupled_manifold *from, contact_constraint *to) {
    const contact_constraint before = *to;
    manifold_store(&from->manifold, 0, to, 1);
    for (uint32_t i = 0; i < to->count; i++) {
        contact_point *point = &to->points[i];
        point->total = vec3_add(before.points[i].total, point->total);
        point->separation = gap_at(from, &from->manifold.points[i]);
        point->impulse = from->struck ? (vec3){0, 0, 0} : point->impulse;
    }
}

bool converge_slice(const contact_batch *batch, contact_scratch *scratch, bool *solved) {
    converger work = {.count = batch->constraint_count};
    if (!ARRAY_RESERVE(scratch->manifolds, work.count * sizeof(coupled_manifold)) ||
        !coupling_begin(&work.group, batch, scratch)) {
        return false;
    }
    work.manifolds = (coupled_manifold *)scratch->manifolds.items;
    for (size_t i = 0; i < work.count; i++) {
        load(&work.manifolds[i], &work.group, &batch->constraints[i]);
        coupled_body *const *sides = work.manifolds[i].sides;
        work.stacked = work.stacked || (sides[0]->source->moves && sides[1]->source->moves);
    }
    work.shares = work.count > 1 && !work.group.loose && !has_guess(batch);
    push(&work);
    coupling_move(&work.group);
    if (work.shares) {
        share_load(&work, PHASE_RELAX);
    }
    sweep(&work, PHASE_RELAX, true);
    sweep(&work, PHASE_BOUNCE, false);
    *solved = coupling_finish(&work.group);
    for (size_t i = 0; *solved && i < work.count; i++) {
        store(&work.manifolds[i], &batch->constraints[i]);
    }
    return true;
}
