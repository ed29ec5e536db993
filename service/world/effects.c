#include "service/world/effects.h"

#include <stdlib.h>
#include <string.h>

#include "physics/math/axes.h"
#include "schema/records/limits.h"
#include "service/motion/dynamics.h"
#include "service/world/blows.h"
#include "service/world/ground.h"
#include "service/world/pinning.h"
#include "service/world/restart.h"

/* Of the speeds involved: a kick with less than this upwards is level, but for round-off. */
static const double LEVEL_TOLERANCE = 1e-12;

static double end_of(const effect_record *effect) {
    if (!effect_lasts(effect)) {
        return effect->start.seconds;
    }
    return isnan(effect->end.seconds) ? INFINITY : effect->end.seconds;
}

double effects_next_time(effect_list effects, double now) {
    double next = INFINITY;
    for (size_t i = 0; i < effects.count; i++) {
        const effect_record *effect = &effects.items[i];
        next = fmin(next, effect->start.seconds > now ? effect->start.seconds : end_of(effect));
    }
    return fmax(next, now);
}

static bool lasts_through(const effect_record *effect, double now) {
    return effect->start.seconds <= now && end_of(effect) > now;
}

bool effects_are_pushing(effect_list effects, double now) {
    for (size_t i = 0; i < effects.count; i++) {
        if (lasts_through(&effects.items[i], now)) {
            return true;
        }
    }
    return false;
}

static bool acts_on_the_whole(const push_record *push) {
    return push->type < EFFECT_ACCELERATION_OVERRIDE && isnan(push->at.point.x) &&
           push->at.part == NO_INTEGER;
}

/* Like pushes in one frame are summed here, once for the whole anchor, and not in every step. */
static status add_push(dynamics_record *dynamics, push_record push, arena *memory, error *err) {
    for (size_t i = 0; acts_on_the_whole(&push) && i < dynamics->pushes.count; i++) {
        push_record *sum = &dynamics->pushes.items[i];
        if (acts_on_the_whole(sum) && sum->type == push.type && sum->frame == push.frame) {
            sum->value = vec3_add(sum->value, push.value);
            return STATUS_OK;
        }
    }
    TRY(ARENA_GROW(memory, dynamics->pushes, err));
    dynamics->pushes.items[dynamics->pushes.count++] = push;
    return STATUS_OK;
}

status effects_gather_pushes(effect_list effects, double now, dynamics_record *dynamics,
                             arena *memory, error *err) {
    for (size_t i = 0; i < effects.count; i++) {
        const effect_record *effect = &effects.items[i];
        if (!lasts_through(effect, now)) {
            continue;
        }
        push_record push = {effect->type, effect->frame, tensor_vector(&effect->value), effect->at};
        if (effect->type == EFFECT_IMPULSE || effect->type == EFFECT_ANGULAR_IMPULSE) {
            push.type = effect->type == EFFECT_IMPULSE ? EFFECT_FORCE : EFFECT_TORQUE;
            push.value = vec3_scale(1 / (end_of(effect) - effect->start.seconds), push.value);
        }
        TRY(add_push(dynamics, push, memory, err));
    }
    return STATUS_OK;
}

static quat rotation_of(const tensor *value) {
    const double *v = value->values;
    return value->count == 4 ? quat_normalise((quat){v[0], v[1], v[2], v[3]})
                             : quat_from_rotation_vector(tensor_vector(value));
}

/* A rotation or an angular velocity is changed with the other held, as a state shows them. */
static void change_attitude(const vessel_record *record, const effect_record *effect, quat axes,
                            pose *at) {
    const principal_inertia *inertia = &record->anchor.totals.inertia;
    axis_locks locks = turn_locks(handling_locks(&record->handling));
    vec3 value = quat_rotate(axes, tensor_vector(&effect->value));
    vec3 spin = locks_solve(locks, inertia, at->rotation, at->angular_momentum);
    if (effect->type == EFFECT_ANGULAR_VELOCITY_OVERRIDE) {
        spin = value;
    } else if (effect->type == EFFECT_DELTA_ANGULAR_VELOCITY) {
        spin = vec3_add(spin, value);
    } else {
        quat given = quat_multiply(axes, rotation_of(&effect->value));
        quat before = quat_multiply(quat_inverse(axes), at->rotation);
        at->rotation = quat_normalise(
            effect->type == EFFECT_ROTATION_OVERRIDE ? given : quat_multiply(given, before));
    }
    at->angular_momentum = inertia_momentum(inertia, at->rotation, locks_clear(locks, spin));
}

/* The impulses of one instant that a part takes, with their moments about the centre of mass. */
typedef struct strikes {
    size_t count;
    size_t parts[MOST_EFFECTS];
    wrench impulses[MOST_EFFECTS];
} strikes;

static void strike(const totals_record *totals, const effect_record *effect, vec3 value, pose *at,
                   strikes *struck) {
    wrench impulse = effect->type == EFFECT_IMPULSE
                         ? dynamics_apply_at(&effect->at, value, totals, at)
                         : (wrench){.torque = value};
    at->state.velocity = vec3_add_scaled(at->state.velocity, 1 / totals->mass, impulse.force);
    at->angular_momentum = vec3_add(at->angular_momentum, impulse.torque);
    if (effect->at.part != NO_INTEGER) {
        struck->parts[struck->count] = (size_t)effect->at.part;
        struck->impulses[struck->count++] = impulse;
    }
}

static void apply_instant(const vessel_record *record, const effect_record *effect, pose *at,
                          strikes *struck) {
    quat axes = dynamics_frame_at(effect->frame, &effect->at, at);
    vec3 value = quat_rotate(axes, tensor_vector(&effect->value));
    state_vector *state = &at->state;
    switch (effect->type) {
    case EFFECT_POSITION_OVERRIDE:
        state->position = value;
        break;
    case EFFECT_DELTA_POSITION:
        state->position = vec3_add(state->position, value);
        break;
    case EFFECT_VELOCITY_OVERRIDE: /* In the surface frame, a velocity is over the ground. */
        state->velocity = effect->frame == EFFECT_SURFACE
                              ? vec3_add(value, vec3_cross(at->body->spin, state->position))
                              : value;
        break;
    case EFFECT_DELTA_VELOCITY:
        state->velocity = vec3_add(state->velocity, value);
        break;
    case EFFECT_IMPULSE:
    case EFFECT_ANGULAR_IMPULSE:
        strike(&record->anchor.totals, effect, value, at, struck);
        break;
    default:
        change_attitude(record, effect, axes, at);
    }
}

/* Overrides, then impulses, then deltas; the list is already in order of name. */
static bool apply_instants(const vessel_record *record, double now, pose *at, strikes *struck) {
    static const effect_kind stages[][2] = {
        {EFFECT_POSITION_OVERRIDE, EFFECT_ANGULAR_VELOCITY_OVERRIDE},
        {EFFECT_IMPULSE, EFFECT_ANGULAR_IMPULSE},
        {EFFECT_DELTA_POSITION, EFFECT_DELTA_ANGULAR_VELOCITY},
    };
    bool any = false;
    for (size_t stage = 0; stage < COUNT_OF(stages); stage++) {
        for (size_t i = 0; i < record->effects.count; i++) {
            const effect_record *effect = &record->effects.items[i];
            if (effect->type >= stages[stage][0] && effect->type <= stages[stage][1] &&
                !effect_lasts(effect) && effect->start.seconds <= now) {
                apply_instant(record, effect, at, struck);
                any = true;
            }
        }
    }
    return any;
}

static void drop_finished(effect_list *effects, double now) {
    size_t kept = 0;
    for (size_t i = 0; i < effects->count; i++) {
        if (end_of(&effects->items[i]) > now) {
            effects->items[kept++] = effects->items[i];
        }
    }
    *effects = (effect_list){kept > 0 ? effects->items : NULL, kept};
}

static status check_limits(const vessel_record *record, const pose *at, error *err) {
    vec3 spin =
        inertia_velocity(&record->anchor.totals.inertia, at->rotation, at->angular_momentum);
    if (!state_is_within_limits(at->state) || !(vec3_length(spin) <= 2 * MOST_SPIN)) {
        return INVALID(err, "", "the effect takes it past the limits on distance, speed or spin");
    }
    if (vec3_is_zero(at->state.position) && at->body->gm > 0 && at->body->radius == 0) {
        return INVALID(err, "", "the effect takes it to the very centre of %s", at->body->name);
    }
    return STATUS_OK;
}

static bool leaves_ground(const vessel *craft, const pose *before, const pose *after) {
    axis_locks locks = move_locks(handling_locks(&craft->record.handling));
    vec3 kick = locks_clear(locks, vec3_subtract(after->state.velocity, before->state.velocity));
    double round_off = LEVEL_TOLERANCE * (vec3_length(kick) + vec3_length(before->state.velocity));
    return vec3_distance(before->state.position, after->state.position) > 0 ||
           vec3_dot(kick, vec3_unit(before->state.position)) > round_off;
}

/* Out of physics, the ground takes whatever does not lift a vessel, though it may be turned where
 * it stands. A pin in the air, or by command, takes the lift too. */
static status run_pinned(world *live, vessel *craft, const pose *before, pose *after, error *err) {
    path_record path = craft->record.anchor.path;
    bool held = path.clamped || path.aloft;
    bool lifted = !held && leaves_ground(craft, before, after);
    pose standing = {before->body, before->state, after->rotation, before->angular_momentum};
    if (!lifted) {
        draft trial = {live, craft, standing, .anchor = craft->record.anchor};
        TRY(held ? STATUS_OK : pinning_is_lifted(&trial, &lifted, err));
        *after = standing;
    }
    if (lifted || quat_equal(before->rotation, after->rotation)) {
        return restart_vessel(live, craft, lifted ? after : NULL, RESTART_DISTURBED, err);
    }
    spin_record spin = craft->record.anchor.spin;
    spin.time = live->now;
    spin.rotation =
        quat_multiply(quat_inverse(body_rotation(before->body, live->now)), after->rotation);
    path.settled = false;
    return restart_settle(live, craft, path, spin, err);
}

static status run_free(world *live, vessel *craft, const pose *before, const pose *after,
                       const strikes *struck, error *err) {
    footing stands_on = after && leaves_ground(craft, before, after)
                            ? FOOTING_NONE
                            : anchor_footing(&craft->record.anchor);
    TRY(restart_standing(live, craft, after, RESTART_DISTURBED, stands_on, err));
    for (size_t i = 0; i < struck->count; i++) {
        TRY(blows_strike(craft, struck->parts[i], struck->impulses[i], err));
    }
    return STATUS_OK;
}

/* A vessel that sleeps on the ground wakes, and one with joints takes up its present posture. */
static status prepare_to_run(world *live, vessel *craft, error *err) {
    const vessel_record *record = &craft->record;
    bool wakes = record->anchor.path.type == PATH_PINNED && ground_is_solid_for(live, record);
    TRY(record->flight ? residents_load_detail(live, craft, err) : STATUS_OK);
    bool stale = record->flight && craft->detail->built.structure.islands.count > 1;
    return wakes || stale ? restart_vessel(live, craft, NULL, RESTART_DISTURBED, err) : STATUS_OK;
}

status effects_run(world *live, vessel *craft, bool refuses, error *err) {
    vessel_record *record = &craft->record;
    TRY(prepare_to_run(live, craft, err));
    pose before = present_pose(live, craft);
    pose after = before;
    strikes struck;
    struck.count = 0;
    bool moved = apply_instants(record, live->now, &after, &struck);
    drop_finished(&record->effects, live->now);
    TRY(residents_mark_changed(live, craft, err));
    if (moved && check_limits(record, &after, err) != STATUS_OK) {
        error cause = *err;
        return refuses ? STATUS_INVALID : restart_stop(live, craft, cause.detail, err);
    }
    bool held = record->anchor.path.type == PATH_PINNED &&
                (record->anchor.path.clamped || record->anchor.path.aloft);
    if (!held && vec3_distance(before.state.position, after.state.position) > 0) {
        after.body = body_holding(after.body, &after.state, live->now);
        TRY(refuses ? state_check(after.body, after.state, err) : STATUS_OK);
        TRY(journal_log_sphere_change(live, craft, after.body, err));
    }
    return record->anchor.path.type == PATH_PINNED
               ? run_pinned(live, craft, &before, &after, err)
               : run_free(live, craft, &before, moved ? &after : NULL, &struck, err);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const effect_record *)a)->name, ((const effect_record *)b)->name);
}

void effects_sort(effect_list effects) {
    if (effects.count > 1) {
        qsort(effects.items, effects.count, sizeof *effects.items, compare_names);
    }
}
