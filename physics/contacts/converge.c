/* Sweeps a group's contacts until they agree, in rounds. A round's sweeps use the joints' linear
 * response; the joints are then solved in full, which may bring a limit or a motor into play, and
 * the next round takes that up. */
#include "physics/contacts/coupling.h"

/* [m/s] A sweep that changes no velocity by more has converged. */
static const double SWEEP_TOLERANCE = 1e-6;

enum { MOST_SWEEPS = 64, USUAL_ROUNDS = 2, MOST_ROUNDS = 8 };

typedef struct coupled_manifold {
    lane_manifold manifold;
    coupled_body *sides[2];
    uint32_t count;
} coupled_manifold;

typedef struct converger {
    coupling group;
    coupled_manifold *manifolds;
    size_t count;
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
        velocity = (twist){vec3_add(velocity.velocity, link->velocity), link->angular_velocity};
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
    for (lane_point *point = to->manifold.points; point < to->manifold.points + to->count;
         point++) {
        lvec velocity =
            point_relative(point, velocity_at_start(to->sides[0]), velocity_at_start(to->sides[1]));
        point_aim_rebound(point, to->manifold.normal, velocity, from->restitution,
                          from->least_bounce);
    }
}

/* Returns the square of the largest change that a point made to its own relative velocity. */
LANES_INLINE double solve_manifold(coupled_manifold *each, contact_phase phase) {
    lane_manifold *manifold = &each->manifold;
    coupled_body *first = each->sides[0], *second = each->sides[1];
    spatial given = {.linear.x = 0}, taken = given;
    double largest = 0;
    bool pushed = false;
    for (lane_point *point = manifold->points; point < manifold->points + each->count; point++) {
        lanes gap = point->separation +
                    lvec_dot(point_relative(point, first->shift, second->shift), manifold->normal);
        lvec before = point_relative(point, first->velocity, second->velocity);
        lvec impulse = point_solve(point, manifold, phase, before, gap);
        if (lvec_dot(impulse, impulse) == 0) {
            continue;
        }
        first->velocity =
            spatial_add(first->velocity, body_response(first, point->arms[0], impulse));
        second->velocity =
            spatial_subtract(second->velocity, body_response(second, point->arms[1], impulse));
        given = spatial_add(given, impulse_from((spatial){.linear = impulse}, point->arms[0]));
        taken = spatial_subtract(taken, impulse_from((spatial){.linear = impulse}, point->arms[1]));
        lvec change =
            lvec_subtract(point_relative(point, first->velocity, second->velocity), before);
        largest = lanes_max(largest, lvec_dot(change, change));
        pushed = true;
    }
    if (pushed) {
        coupling_spread(first, given);
        coupling_spread(second, taken);
    }
    return largest;
}

/* Returns whether any sweep had more to do than the tolerance. */
static bool sweep(converger *work, contact_phase phase) {
    for (int i = 0; i < MOST_SWEEPS; i++) {
        double largest = 0;
        for (size_t j = 0; j < work->count; j++) {
            largest = lanes_max(largest, solve_manifold(&work->manifolds[j], phase));
        }
        if (largest <= SWEEP_TOLERANCE * SWEEP_TOLERANCE) {
            return i > 0;
        }
    }
    return true;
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

static void push(converger *work) {
    coupling *group = &work->group;
    warm_start(work);
    coupling_solve_joints(group);
    weigh(work);
    for (int round = 1; sweep(work, PHASE_PUSH) && group->linkage_count > 0; round++) {
        bool stale = coupling_solve_joints(group);
        if (stale) {
            weigh(work);
        }
        if (round >= (stale || group->loose ? MOST_ROUNDS : USUAL_ROUNDS)) {
            break;
        }
    }
}

bool contacts_converge(const contact_batch *batch, contact_scratch *scratch, bool *failed) {
    converger work = {.count = batch->constraint_count};
    if (!ARRAY_RESERVE(scratch->manifolds, work.count * sizeof(coupled_manifold)) ||
        !coupling_begin(&work.group, batch, scratch)) {
        return false;
    }
    work.manifolds = (coupled_manifold *)scratch->manifolds.items;
    for (size_t i = 0; i < work.count; i++) {
        load(&work.manifolds[i], &work.group, &batch->constraints[i]);
    }
    push(&work);
    coupling_move(&work.group);
    sweep(&work, PHASE_RELAX);
    sweep(&work, PHASE_BOUNCE);
    for (size_t i = 0; i < work.count; i++) {
        manifold_store(&work.manifolds[i].manifold, 0, &batch->constraints[i], 1);
    }
    *failed = !coupling_finish(&work.group);
    return true;
}
