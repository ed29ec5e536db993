/* Sorts mechanisms into groups, and lays out each group's bodies and constraints in a row.
 *
 * The solvers are only first order in an acceleration, so each group is solved in a frame that
 * takes up the one that its members share: the ground's, or else their mean. Things that touch in
 * orbit then keep their orbit. Along an axis on which any member is locked, the frame is still. */
#include "physics/math/disjoint.h"
#include "physics/scene/stage.h"

/* A few things are solved to convergence if substeps would do badly by them: if they meet with no
 * guess of their loads, so that a square blow gives no spin and feet share alike; if they overlap,
 * so that they part with no speed; or if one outweighs another by more than this, so that the light
 * one is not crushed. */
enum { MOST_CONVERGED_SIZE = 16, MOST_EVEN_RATIO = 16 };

/* [m] More than a stack of that many sinks at any one contact, so a deeper touch is an overlap. */
static const double MOST_RESTING_DEPTH = 2e-3;

/* [m/s] The least closing speed that rebounds: at a first meeting, and between parts that have not
 * been clear since their last, which gravity would otherwise keep rattling. */
static const double LEAST_FIRST_BOUNCE = 1e-3, LEAST_LATER_BOUNCE = 0.5;

static bool is_solved(const scene *stage, size_t index) {
    return !stage->contacts.items[index].memory.ignored;
}

static contact_group *group_of(const scene *stage, uint32_t index) {
    return &stage->groups.items[stage->actors.items[index].group];
}

static bool enrol(scene *stage, uint32_t index) {
    const mechanism *thing = &stage->def.mechanisms[index];
    actor *role = &stage->actors.items[index];
    uint32_t leader = disjoint_find(stage->sets.items, index);
    role->group =
        leader == index ? (uint32_t)stage->groups.count : stage->actors.items[leader].group;
    if (leader == index &&
        !ARRAY_ADD(stage->groups, (contact_group){.leader = index, .lightest = INFINITY})) {
        return false;
    }
    contact_group *group = group_of(stage, index);
    group->size++;
    if (!thing->guided) {
        group->lightest = fmin(group->lightest, thing->frame->mass);
        group->heaviest = fmax(group->heaviest, thing->frame->mass);
    }
    group->member_count += (thing->guided ? thing->frame->node_count : 1) + role->grounded;
    group->converges = group->converges || role->wet || (is_jointed(thing) && !thing->guided);
    if (!group->anchored && (role->grounded || role->wet || thing->guided)) {
        vec3 spin = thing->under.spin;
        group->anchored = true;
        group->frame_acceleration =
            thing->guided ? thing->acceleration
                          : vec3_cross(spin, vec3_cross(spin, thing->centre.position));
    } else if (!group->anchored) {
        group->mass += thing->frame->mass;
        group->locks |= thing->move_locks;
        vec3 mean = vec3_add_scaled(group->frame_acceleration, thing->frame->mass / group->mass,
                                    vec3_subtract(role->acceleration, group->frame_acceleration));
        group->frame_acceleration = locks_clear(group->locks, mean);
    }
    return true;
}

static bool has_guess(const contact_memory *memory) {
    bool any = false;
    for (uint32_t i = 0; i < memory->count; i++) {
        any = any || !vec3_is_zero(memory->impulses[i]);
    }
    return any;
}

static bool is_delicate(const scene *stage, const contact_group *group, size_t index) {
    const contact *met = &stage->contacts.items[index];
    const touch *shape = stage->found.items[index].shape;
    /* A lone vessel's feet have no guess in the step after a blow, either. */
    bool anew = !met->was_met || (group->size == 1 && !has_guess(&met->memory));
    return group->size <= MOST_CONVERGED_SIZE &&
           ((shape->speed > 0 && anew) || shape->depth > MOST_RESTING_DEPTH ||
            group->heaviest > MOST_EVEN_RATIO * group->lightest);
}

static bool find_groups(scene *stage) {
    if (!ARRAY_RESIZE(stage->sets, stage->def.count)) {
        return false;
    }
    for (uint32_t i = 0; i < stage->def.count; i++) {
        stage->sets.items[i] = i;
    }
    for (size_t i = 0; i < stage->found.count; i++) {
        const uint32_t *ends = stage->found.items[i].key.mechanisms;
        if (ends[1] == CONTACT_GROUND) {
            stage->actors.items[ends[0]].grounded = true;
        } else if (is_solved(stage, i)) {
            stage->actors.items[ends[0]].touched = stage->actors.items[ends[1]].touched = true;
            disjoint_join(stage->sets.items, ends[0], ends[1]);
        }
    }
    stage->groups.count = 0;
    for (uint32_t i = 0; i < stage->def.count; i++) {
        const actor *role = &stage->actors.items[i];
        if ((role->touched || role->grounded || role->wet) && !enrol(stage, i)) {
            return false;
        }
    }
    for (size_t i = 0; i < stage->found.count; i++) {
        const contact *met = &stage->contacts.items[i];
        contact_group *group =
            is_solved(stage, i) ? group_of(stage, met->memory.key.mechanisms[0]) : NULL;
        if (group) {
            group->constraint_count++;
            group->converges = group->converges || is_delicate(stage, group, i);
        }
    }
    return true;
}

/* Leaves every count at zero, to be counted up again as the rows are filled. */
static bool allot_rows(scene *stage) {
    size_t members = 0, constraints = 0;
    stage->group_order.count = 0;
    for (int converging = 0; converging < 2; converging++) {
        for (uint32_t i = 0; i < stage->groups.count; i++) {
            contact_group *group = &stage->groups.items[i];
            if (group->converges != converging) {
                continue;
            }
            group->first_member = members;
            group->first_constraint = constraints;
            members += group->member_count;
            constraints += group->constraint_count;
            group->member_count = group->constraint_count = 0;
            if (!ARRAY_ADD(stage->group_order, i)) {
                return false;
            }
        }
    }
    return ARRAY_RESIZE(stage->members, members) && ARRAY_RESIZE(stage->constraints, constraints) &&
           ARRAY_RESIZE(stage->bodies, stage->body_count) &&
           ARRAY_RESIZE(stage->jobs, stage->def.count);
}

static contact_body body_of(const scene *stage, proxy which) {
    const mechanism *thing = &stage->def.mechanisms[which.mechanism];
    const actor *role = &stage->actors.items[which.mechanism];
    if (thing->guided) {
        rigid_motion link = stage_link(stage, which);
        return (contact_body){
            .velocity = {vec3_add(role->pace, link.velocity), link.angular_velocity}};
    }
    double inverse_mass = 1 / link_shape(thing, which.link)->mass;
    mat3 inverse_inertia = stage_inverse_inertia(thing, which.link);
    vec3 frame = group_of(stage, which.mechanism)->frame_acceleration;
    axis_locks own_locks = is_jointed(thing) ? 0 : thing->move_locks;
    return (contact_body){
        .velocity = {role->pace, role->spin},
        .acceleration = {vec3_subtract(role->acceleration, frame),
                         mat3_apply(inverse_inertia, role->torque)},
        .inverse_mass = locks_clear(own_locks, (vec3){inverse_mass, inverse_mass, inverse_mass}),
        .inverse_inertia = inverse_inertia,
        .moves = true,
        .whole_locks = thing->move_locks,
        .job = is_jointed(thing) ? &stage->jobs.items[which.mechanism] : NULL};
}

/* Its ground is a body of its own, centred on its centre. */
static void add_bodies(scene *stage, uint32_t index) {
    const mechanism *thing = &stage->def.mechanisms[index];
    actor *role = &stage->actors.items[index];
    contact_group *group = group_of(stage, index);
    uint32_t *members = &stage->members.items[group->first_member];
    uint32_t count = (uint32_t)thing->frame->node_count;
    role->pace = centres_apart(thing, &stage->def.mechanisms[group->leader]).velocity;
    stage->jobs.items[index] = stage_job(stage, index);
    for (uint32_t link = 0; link < count; link++) {
        stage->bodies.items[role->first_body + link] = body_of(stage, (proxy){index, link});
        if (link == 0 || thing->guided) {
            members[group->member_count++] = role->first_body + link;
        }
    }
    if (role->grounded) {
        vec3 slip = vec3_subtract(vec3_cross(thing->under.spin, thing->centre.position),
                                  thing->centre.velocity);
        stage->bodies.items[role->first_body + count] =
            (contact_body){.velocity = {vec3_add(role->pace, slip), thing->under.spin}};
        members[group->member_count++] = role->first_body + count;
    }
}

static double inverse_whole_mass(const mechanism *thing) {
    return thing && !thing->guided ? 1 / thing->frame->mass : 0;
}

/* A point that falls short in this step must keep its speed, which the next step is to judge. The
 * solvers' paths are a little off the swept ones, so it is set further out of their reach. */
static void defer_if_short(contact_point *solved, const touch_point *point, double judged_speed,
                           double duration) {
    double closed = point->closing * duration;
    solved->deferred = point->closing > judged_speed && point->separation >= closed;
    solved->separation += solved->deferred ? fmin(closed, TOUCH_MARGIN) : 0;
}

/* A part that is breaking pushes back with no more than would stop its own mass. Any contact may
 * have to bear the heaviest of its group, so none is softer than one between two of those. */
static void add_constraint(scene *stage, found_touch *found, const contact *met) {
    const uint32_t *ends = found->key.mechanisms;
    const mechanism *thing = &stage->def.mechanisms[ends[0]];
    const mechanism *other = ends[1] == CONTACT_GROUND ? NULL : &stage->def.mechanisms[ends[1]];
    const material *own = &thing->materials[found->key.parts[0]];
    const material *theirs = other ? &other->materials[found->key.parts[1]] : own;
    uint32_t first_body = stage->actors.items[ends[0]].first_body;
    double breaking =
        fmin(met->crashed[0] ? own->mass : INFINITY, met->crashed[1] ? theirs->mass : INFINITY);
    contact_group *group = group_of(stage, ends[0]);
    found->constraint = (uint32_t)(group->first_constraint + group->constraint_count++);
    contact_constraint *added = &stage->constraints.items[found->constraint];
    added->bodies[0] = first_body + found->links[0];
    added->bodies[1] = other ? stage->actors.items[ends[1]].first_body + found->links[1]
                             : first_body + (uint32_t)thing->frame->node_count;
    found->brake = stage_resist_rolling(stage, found, &met->memory);
    added->normal = found->shape->normal;
    added->friction = sqrt(own->friction * theirs->friction);
    added->restitution = isfinite(breaking) ? 0 : fmax(own->restitution, theirs->restitution);
    added->least_bounce = met->was_met ? LEAST_LATER_BOUNCE : LEAST_FIRST_BOUNCE;
    added->mass =
        fmax(1 / (inverse_whole_mass(thing) + inverse_whole_mass(other)), group->heaviest / 2);
    added->count = found->shape->count;
    added->most_impulse = isfinite(breaking) ? breaking * met->speed / added->count : INFINITY;
    for (uint32_t i = 0; i < added->count; i++) {
        const touch_point *point = &found->shape->points[i];
        vec3 far_arm = other ? point->arms[0]
                             : vec3_add(thing->links[found->links[0]].position, point->arms[1]);
        added->points[i] = (contact_point){.arms = {point->arms[1], far_arm},
                                           .separation = point->separation,
                                           .impulse = met->memory.impulses[i]};
        defer_if_short(&added->points[i], point, found->shape->speed, stage->def.duration);
    }
}

bool stage_form_groups(scene *stage) {
    if (!find_groups(stage) || !allot_rows(stage)) {
        return false;
    }
    for (uint32_t i = 0; i < stage->def.count; i++) {
        if (stage->actors.items[i].group != NO_INDEX) {
            add_bodies(stage, i);
        }
    }
    for (size_t i = 0; i < stage->found.count; i++) {
        if (is_solved(stage, i)) {
            add_constraint(stage, &stage->found.items[i], &stage->contacts.items[i]);
        }
    }
    return true;
}
