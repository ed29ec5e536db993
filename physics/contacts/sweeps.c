/* A plain sweep passes on only a light body's share of a heavy one's load. So each is followed by a
 * stride along the way that the impulses have been going: the nonsmooth conjugate gradient method
 * of Silcowitz-Hansen, Niebe and Erleben (2010). */
#include "physics/contacts/sweeps.h"

/* [m/s] A sweep that changes no velocity by more has converged. */
static const double SWEEP_TOLERANCE = 1e-6;

enum { MOST_SWEEPS = 64, MOST_SHARINGS = 64 };

/* A small group may sweep more often, until it has solved this many manifolds. Unless one of its
 * bodies bears another, changes under SPARE_TOLERANCE [m/s] only share the load out among its feet,
 * and are left to the next steps. */
enum { SPARE_WORK = 2048 };
static const double SPARE_TOLERANCE = 1e-4;

/* While a hard blow is handed from one contact to another, every sweep has about the same to do. So
 * one that changes a velocity by over HANDING_SPEED [m/s] may have SETBACK times as much as the
 * last and keep its heading. Nearer to the answer, that would keep the loads from settling. */
static const double HANDING_SPEED = 0.1, SETBACK = 1.1;

/* Adds an impulse to the two bodies' own velocities, and to what each is `owed` about its centre.
 */
LANES_INLINE void give(const coupled_manifold *each, const lane_point *point, lvec impulse,
                       spatial owed[2]) {
    for (int side = 0; side < 2; side++, impulse = lvec_negate(impulse)) {
        coupled_body *body = each->sides[side];
        if (!body->source->moves) {
            continue;
        }
        spatial about = impulse_from((spatial){.linear = impulse}, point->arms[side]);
        body->velocity = spatial_add(body->velocity, inertia_apply(&body->mobility, about));
        owed[side] = spatial_add(owed[side], about);
    }
}

static void spread(const coupled_manifold *each, const spatial owed[2]) {
    coupling_spread(each->sides[0], owed[0]);
    coupling_spread(each->sides[1], owed[1]);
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

void sweeps_forget_trends(converger *work) {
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

void sweeps_stride(converger *work) {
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

bool sweeps_settle(converger *work, contact_phase phase, bool strides) {
    if (!sweep_once(work, phase)) {
        return false;
    }
    if (strides) {
        sweeps_forget_trends(work);
    }
    for (size_t done = 2; sweep_once(work, phase) && may_go_on(work, done); done++) {
        if (strides) {
            sweeps_stride(work);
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
        trial.soft_mass = mass / (1 + mass * each->manifold.softness);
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

void sweeps_share_load(converger *work, contact_phase phase) {
    double mass = common_mass(work), least = mass * SWEEP_TOLERANCE, largest = INFINITY;
    sweeps_forget_trends(work);
    work->largest = 0;
    for (int done = 0; done < MOST_SHARINGS && largest > least * least; done++) {
        if (done > 0) {
            sweeps_stride(work);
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

void sweeps_mark_round(converger *work) {
    for (coupled_manifold *each = work->manifolds; each < work->manifolds + work->count; each++) {
        for (uint32_t i = 0; i < each->count; i++) {
            each->round_starts[i] = each->manifold.points[i].total;
        }
    }
}

void sweeps_retreat(converger *work) {
    for (coupled_manifold *each = work->manifolds; each < work->manifolds + work->count; each++) {
        for (uint32_t i = 0; i < each->count; i++) {
            each->proposals[i] = lvec_scale(
                0.5, lvec_subtract(each->round_starts[i], each->manifold.points[i].total));
        }
        adopt(each);
    }
}
