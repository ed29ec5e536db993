/* Turns the solvers' answers into each contact's loads and each mechanism's outcome. Momenta are
 * changed by the impulses themselves, so what one mechanism gains the other loses exactly. */
#include "physics/math/axes.h"
#include "physics/math/disjoint.h"
#include "physics/scene/stage.h"

/* Of the impulse that would stop a part: any less is round-off, left by a guess that was undone. */
static const double LEAST_PRESSURE = 1e-9;

/* A part breaks only if it was really pressed, and was not saved by others that stopped first. */
static void take_impulses(const scene *stage, const found_touch *found, contact *met) {
    const contact_constraint *solved = &stage->constraints.items[found->constraint];
    double rate = 1 / stage->def.duration;
    met->loads[0].torque = found->brake;
    for (uint32_t i = 0; i < solved->count; i++) {
        const contact_point *point = &solved->points[i];
        vec3 force = vec3_scale(rate, point->total), reaction = vec3_scale(-1, force);
        met->loads[0] =
            wrench_add(met->loads[0], (wrench){force, vec3_cross(point->arms[0], force)});
        met->loads[1] =
            wrench_add(met->loads[1], (wrench){reaction, vec3_cross(point->arms[1], reaction)});
        met->memory.impulses[i] = met->speed > MOST_GUESSED_SPEED && !met->was_met
                                      ? (vec3){0, 0, 0}
                                      : vec3_tidy(point->impulse);
    }
    double pressure = vec3_dot(met->loads[0].force, solved->normal) / rate;
    met->pressed = pressure > LEAST_PRESSURE * solved->mass * found->shape->speed;
    met->crashed[0] = met->crashed[0] && met->pressed;
    met->crashed[1] = met->crashed[1] && met->pressed;
    met->memory.met = met->was_met || met->pressed;
}

static void bear(scene *stage, const contact *met) {
    const uint32_t *ends = met->memory.key.mechanisms;
    for (int side = 0; side < 2 && ends[side] != CONTACT_GROUND; side++) {
        mechanism *thing = &stage->def.mechanisms[ends[side]];
        actor *role = &stage->actors.items[ends[side]];
        wrench load = met->loads[side];
        load.torque =
            vec3_add(load.torque, vec3_cross(thing->links[met->links[side]].position, load.force));
        role->load = wrench_add(role->load, load);
        thing->result.pushed =
            thing->result.pushed || !vec3_is_zero(load.force) || !vec3_is_zero(load.torque);
    }
    if (!met->memory.met || met->crashed[0] || met->crashed[1]) {
        return;
    }
    if (ends[1] == CONTACT_GROUND) {
        outcome *result = &stage->def.mechanisms[ends[0]].result;
        result->support = result->support > FOOTING_GROUND ? result->support : FOOTING_GROUND;
    } else {
        disjoint_join(stage->sets.items, ends[0], ends[1]);
    }
}

/* Whatever rests on a thing with firm footing has it too. */
static void share_support(scene *stage) {
    mechanism *all = stage->def.mechanisms;
    for (uint32_t i = 0; i < stage->def.count; i++) {
        all[i].result.group = disjoint_find(stage->sets.items, i);
        footing *shared = &all[all[i].result.group].result.support;
        *shared = all[i].result.support > *shared ? all[i].result.support : *shared;
    }
    for (size_t i = stage->def.count; i-- > 0;) {
        footing shared = all[all[i].result.group].result.support;
        all[i].result.support =
            shared == FOOTING_NONE && all[i].result.pushed ? FOOTING_OTHERS : shared;
    }
}

static bool is_sound(const scene *stage, const actor *role) {
    const twist *shift = &stage->bodies.items[role->first_body].shift;
    return vec3_is_finite(vec3_add(vec3_add(shift->velocity, shift->angular_velocity),
                                   vec3_add(role->load.force, role->load.torque)));
}

static void find_failures(scene *stage) {
    for (size_t i = 0; i < stage->free_jobs.count; i++) {
        stage->def.mechanisms[(uint32_t)stage->free_order.items[i]].result.unstable =
            stage->free_jobs.items[i].failed;
    }
    for (size_t i = 0; i < stage->def.count; i++) {
        const actor *role = &stage->actors.items[i];
        mechanism *thing = &stage->def.mechanisms[i];
        if (role->group == NO_INDEX) {
            thing->result.unstable = thing->result.unstable || !can_fly(thing);
        } else if (!is_sound(stage, role)) {
            stage->groups.items[role->group].failed = true;
        }
    }
}

/* Nothing that a failed group's contacts came to may be acted on, or be the next step's guess. */
static void annul_failed_contacts(scene *stage) {
    for (size_t i = 0; i < stage->found.count; i++) {
        contact *met = &stage->contacts.items[i];
        uint32_t group = stage->actors.items[met->memory.key.mechanisms[0]].group;
        if (stage->found.items[i].constraint != NO_INDEX && stage->groups.items[group].failed) {
            *met = (contact){.memory = {.key = met->memory.key, .met = met->was_met},
                             .links = {met->links[0], met->links[1]},
                             .was_met = met->was_met};
        }
    }
}

/* A lone link's free turn, gyroscopic as it is, gets what the solver added to a plain one. */
static void conclude_pushed(const scene *stage, size_t index) {
    mechanism *thing = &stage->def.mechanisms[index];
    const actor *role = &stage->actors.items[index];
    const contact_body *body = &stage->bodies.items[role->first_body];
    double h = stage->def.duration;
    vec3 frame = stage->groups.items[role->group].frame_acceleration;
    vec3 travel =
        vec3_add_scaled(vec3_add_scaled(body->shift.velocity, -h, role->pace), h * h / 2, frame);
    vec3 pushed = vec3_scale(1 / thing->frame->mass, role->load.force);
    thing->result.travel = locks_clear(thing->move_locks, travel);
    thing->result.kick =
        locks_clear(thing->move_locks, vec3_scale(h, vec3_add(role->acceleration, pushed)));
    if (is_jointed(thing)) {
        thing->angular_momentum = stage->jobs.items[index].angular_momentum;
        return;
    }
    vec3 spin_up = mat3_apply(body->inverse_inertia, thing->torque);
    vec3 plain = vec3_scale(h, vec3_add_scaled(role->spin, h / 2, spin_up));
    quat added = quat_from_rotation_vector(vec3_subtract(body->shift.angular_velocity, plain));
    thing->links->rotation = quat_normalise(quat_multiply(added, thing->free_rotation));
    thing->angular_momentum =
        vec3_add_scaled(thing->angular_momentum, h, vec3_add(role->torque, role->load.torque));
}

static void conclude_mechanism(const scene *stage, size_t index) {
    mechanism *thing = &stage->def.mechanisms[index];
    const actor *role = &stage->actors.items[index];
    outcome *result = &thing->result;
    result->unstable =
        result->unstable || (role->group != NO_INDEX && stage->groups.items[role->group].failed);
    if (result->unstable || thing->guided) {
        *result = (outcome){.group = result->group, .unstable = result->unstable && !thing->guided};
    } else if (result->pushed) {
        conclude_pushed(stage, index);
    } else {
        thing->angular_momentum =
            vec3_add_scaled(thing->angular_momentum, stage->def.duration, thing->torque);
        thing->links->rotation = is_jointed(thing) ? thing->links->rotation : thing->free_rotation;
    }
}

void stage_conclude(scene *stage) {
    for (uint32_t i = 0; i < stage->def.count; i++) {
        mechanism *thing = &stage->def.mechanisms[i];
        bool wet = stage->actors.items[i].wet;
        footing own = thing->guided ? thing->stands_on : FOOTING_NONE;
        thing->result = (outcome){.support = wet ? FOOTING_WATER : own, .pushed = wet};
        stage->sets.items[i] = i;
    }
    for (size_t i = 0; i < stage->found.count; i++) {
        if (stage->found.items[i].constraint != NO_INDEX) {
            take_impulses(stage, &stage->found.items[i], &stage->contacts.items[i]);
            bear(stage, &stage->contacts.items[i]);
        }
    }
    share_support(stage);
    find_failures(stage);
    annul_failed_contacts(stage);
    for (size_t i = 0; i < stage->def.count; i++) {
        conclude_mechanism(stage, i);
    }
}
