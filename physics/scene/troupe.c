/* The solvers are only first order in an acceleration, so each group is solved in a frame that
 * takes up the one that its members share: the ground's, or else their mean. Things that touch in
 * orbit then keep their orbit. Along an axis on which any member is locked, the frame is still. */
#include "physics/scene/troupe.h"

static vec3 frame_acceleration(const scene *stage, const contact_group *group) {
    vec3 mean = {0, 0, 0};
    double mass = 0;
    axis_locks locks = 0;
    for (uint32_t i = 0; i < group->size; i++) {
        uint32_t index = stage->members.items[group->first_member + i];
        const mechanism *thing = &stage->def.mechanisms[index];
        const actor *role = &stage->actors.items[index];
        if (role->guided) {
            return thing->acceleration;
        }
        if (role->grounded || role->wet) {
            vec3 spin = thing->under.spin;
            return vec3_cross(spin, vec3_cross(spin, thing->centre.position));
        }
        mass += role->mass;
        locks |= thing->move_locks;
        mean = unlocked_part(locks, vec3_add_scaled(mean, role->mass / mass,
                                                    vec3_subtract(thing->acceleration, mean)));
    }
    return mean;
}

static void add_link(const troupe *cast, proxy which, vec3 pace, contact_body *body) {
    const scene *stage = cast->stage;
    const mechanism *thing = &stage->def.mechanisms[which.mechanism];
    if (thing->guided) {
        rigid_motion link = stage_link(stage, which);
        *body = (contact_body){.velocity = {vec3_add(pace, link.velocity), link.angular_velocity}};
        return;
    }
    double inverse_mass = 1 / link_shape(thing, which.link)->mass;
    vec3 frame = troupe_group(cast, which.mechanism)->frame_acceleration;
    body->velocity = (twist){pace, stage->motions.items[which.mechanism].spin};
    body->shift = (twist){0};
    body->brake = (vec3){0, 0, 0};
    body->inverse_mass = unlocked_part(is_jointed(thing) ? 0 : thing->move_locks,
                                       (vec3){inverse_mass, inverse_mass, inverse_mass});
    stage_inverse_inertia(thing, which.link, &body->inverse_inertia);
    body->acceleration =
        (twist){vec3_subtract(stage_acceleration(stage, which.mechanism), frame),
                mat3_apply(body->inverse_inertia, stage_torque(stage, which.mechanism))};
    body->moves = true;
    body->whole_locks = thing->move_locks;
    body->job =
        is_jointed(thing) ? &cast->own->jobs.items[troupe_place(cast, which.mechanism)] : NULL;
}

/* Its ground is a body of its own, centred on its centre. */
static void add_player(const troupe *cast, size_t place) {
    const scene *stage = cast->stage;
    uint32_t index = cast->members[place];
    uint32_t leader = stage->members.items[troupe_group(cast, index)->first_member];
    const mechanism *thing = &stage->def.mechanisms[index];
    const actor *role = &stage->actors.items[index];
    contact_body *bodies = &cast->batch.bodies[troupe_first_body(cast, index)];
    vec3 pace = centres_apart(thing, &stage->def.mechanisms[leader]).velocity;
    footing own = thing->guided ? thing->stands_on : FOOTING_NONE;
    cast->own->players.items[place] =
        (player){.pace = pace, .support = role->wet ? FOOTING_WATER : own, .pushed = role->wet};
    cast->own->sets.items[place] = (uint32_t)place;
    if (is_jointed(thing)) {
        cast->own->jobs.items[place] = stage_job(stage, index);
    }
    for (uint32_t link = 0; link < role->link_count; link++) {
        add_link(cast, (proxy){index, link}, pace, &bodies[link]);
    }
    if (role->grounded) {
        vec3 slip = vec3_subtract(vec3_cross(thing->under.spin, thing->centre.position),
                                  thing->centre.velocity);
        bodies[role->link_count] =
            (contact_body){.velocity = {vec3_add(pace, slip), thing->under.spin}};
    }
}

PREFETCH_INLINE void fetch_players(const troupe *cast, size_t first, size_t end) {
    const mechanism *all = cast->stage->def.mechanisms;
    for (size_t place = first; place < end; place++) {
        prefetch(&all[cast->members[place]], sizeof(mechanism));
    }
    for (size_t place = first; place < end; place++) {
        const mechanism *thing = &all[cast->members[place]];
        prefetch(thing->frame->nodes, sizeof(node));
        prefetch(thing->links, sizeof(rigid_motion));
        prefetch(thing->materials, sizeof(material));
    }
}

static void add_players(void *context, size_t first, size_t end, size_t worker) {
    (void)worker;
    fetch_players(context, first, end);
    for (size_t place = first; place < end; place++) {
        add_player(context, place);
    }
}

/* Returns how many there are. */
static size_t list_heads(const troupe *cast) {
    uint32_t *heads = cast->own->heads.items;
    size_t count = 0;
    for (size_t place = 0; place < cast->own->players.count; place++) {
        const actor *role = &cast->stage->actors.items[cast->members[place]];
        uint32_t first = role->first_body - cast->first_body;
        for (uint32_t link = 0; link < (role->guided ? role->link_count : 1); link++) {
            heads[count++] = first + link;
        }
        if (role->grounded) {
            heads[count++] = first + role->link_count;
        }
    }
    return count;
}

static bool make_room(troupe *cast, scene *stage, scene_worker *own, scene_task task) {
    const uint32_t *groups = &stage->group_order.items[task.first];
    const contact_group *head = &stage->groups.items[groups[0]];
    const contact_group *last = &stage->groups.items[groups[task.count - 1]];
    size_t players = last->first_member + last->size - head->first_member;
    size_t bodies = last->first_body + last->body_count - head->first_body;
    size_t touches = last->first_touch + last->touch_count - head->first_touch;
    if (!ARRAY_RESIZE(own->players, players) || !ARRAY_RESERVE(own->jobs, players) ||
        !ARRAY_RESERVE(own->sets, players) || !ARRAY_RESERVE(own->bodies, bodies) ||
        !ARRAY_RESERVE(own->heads, bodies) || !ARRAY_RESERVE(own->constraints, touches)) {
        return false;
    }
    *cast = (troupe){.stage = stage,
                     .own = own,
                     .pool = task.kind == TASK_SHARED_GROUPS ? stage->def.pool : NULL,
                     .groups = groups,
                     .members = &stage->members.items[head->first_member],
                     .touches = touches > 0 ? &stage->touch_order.items[head->first_touch] : NULL,
                     .group_count = task.count,
                     .first_place = head->first_member,
                     .first_body = head->first_body,
                     .batch = {.bodies = own->bodies.items,
                               .members = own->heads.items,
                               .constraints = own->constraints.items,
                               .constraint_count = touches,
                               .duration = stage->def.duration}};
    return true;
}

bool troupe_solve(troupe *cast, scene *stage, scene_worker *own, scene_task task, bool rehearsal) {
    if (!make_room(cast, stage, own, task)) {
        return false;
    }
    for (size_t i = 0; i < cast->group_count; i++) {
        contact_group *group = &stage->groups.items[cast->groups[i]];
        group->frame_acceleration = frame_acceleration(stage, group);
    }
    cast->batch.member_count = list_heads(cast);
    cast->batch.rehearsal = rehearsal;
    parallel_for(cast->pool, own->players.count, PLAYERS_A_TASK, add_players, cast);
    troupe_add_constraints(cast);
    contact_group *head = &stage->groups.items[cast->groups[0]];
    if (head->method == METHOD_CONVERGE) {
        return contacts_converge(&cast->batch, own->contacts, &head->failed);
    }
    cast->batch.thorough = head->method == METHOD_SUBSTEP_THOROUGHLY;
    return contacts_substep(&cast->batch, stage->def.simd, cast->pool, own->contacts);
}
