/* Sweeps a group's contacts until they agree, in rounds. A round's sweeps use the joints' linear
 * response; the joints are then solved in full, which may bring a limit or a motor into play, and
 * the next round takes that up. */
#include "physics/contacts/converge.h"

#include "physics/contacts/sweeps.h"

enum { USUAL_ROUNDS = 2, MOST_ROUNDS = 12, MOST_LOOSE_ROUNDS = 32 };

static spatial body_response(const coupled_body *body, lvec arm, lvec impulse) {
    return inertia_apply(&body->mobility, impulse_from((spatial){.linear = impulse}, arm));
}

static lmat body_mobility(const coupled_body *body, lvec arm) {
    if (!body->source->moves) {
        return (lmat){0};
    }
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
    manifold_load(&to->manifold, from, group->batch->duration);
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
    bool owes = work->shares; /* The joints have impulses to catch up on. */
    for (int round = 1; round <= (work->wavering ? MOST_ROUNDS : USUAL_ROUNDS); round++) {
        sweeps_mark_round(work);
        owes = sweeps_settle(work, PHASE_PUSH, true) || owes;
        work->wavering = owes && coupling_solve_joints(group);
        if (!owes || group->linkage_count == 0) {
            return;
        }
        owes = false;
        if (work->wavering && round > USUAL_ROUNDS) {
            sweeps_retreat(work);
            coupling_solve_joints(group);
        }
        if (work->wavering) {
            weigh(work);
        }
    }
}

/* A loose link yields as if it had no joints, so here it is the rounds that are slow, and that the
 * strides are between. */
static void push_loose(converger *work) {
    sweeps_forget_trends(work);
    bool unsettled = true;
    for (int round = 1; unsettled && round <= MOST_LOOSE_ROUNDS; round++) {
        unsettled = sweeps_settle(work, PHASE_PUSH, false);
        if (unsettled && round < MOST_LOOSE_ROUNDS) {
            sweeps_stride(work);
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
        sweeps_share_load(work, PHASE_PUSH);
    }
    (work->group.loose ? push_loose : push_coupled)(work);
}

/* A light link may come in fast and by now be on its limit, where giving it that speed back would
 * throw all that is behind it. So a rebound is also held to its share of the blow (Poisson). */
static void bound_rebounds(converger *work) {
    for (size_t i = 0; work->group.linkage_count > 0 && i < work->count; i++) {
        coupled_manifold *each = &work->manifolds[i];
        double most = 1 + work->group.batch->constraints[i].restitution;
        for (uint32_t j = 0; j < each->count; j++) {
            lane_point *point = &each->manifold.points[j];
            point->allowance = fmin(point->allowance, most * point->pressure);
        }
    }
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
    manifold_store(&from->manifold, to);
    for (uint32_t i = 0; i < to->count; i++) {
        contact_point *point = &to->points[i];
        point->total = vec3_add(before.points[i].total, point->total);
        point->separation = gap_at(from, &from->manifold.points[i]);
        point->impulse = from->struck ? (vec3){0, 0, 0} : point->impulse;
    }
}

bool converge_slice(const contact_batch *batch, bool strict, contact_scratch *scratch,
                    bool *solved) {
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
    if (strict && work.wavering) {
        *solved = false;
        return true;
    }
    coupling_move(&work.group);
    if (work.shares) {
        sweeps_share_load(&work, PHASE_RELAX);
    }
    sweeps_settle(&work, PHASE_RELAX, true);
    bound_rebounds(&work);
    sweeps_settle(&work, PHASE_BOUNCE, false);
    *solved = coupling_finish(&work.group);
    for (size_t i = 0; *solved && i < work.count; i++) {
        store(&work.manifolds[i], &batch->constraints[i]);
    }
    return true;
}
