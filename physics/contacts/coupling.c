#include "physics/contacts/coupling.h"

#include "physics/joints/layout.h"

/* Responses take six solves a touched link, and memory by the square of their number. Past either
 * bound each link answers for itself alone, and the joints catch up between rounds of sweeps. */
enum { MOST_COUPLED_LINKS = 256, MOST_RESPONSE_WORK = 1 << 17, UNIT_IMPULSES = 6 };

#define UNTOUCHED UINT64_MAX

static size_t link_count(const contact_body *first) {
    return first->job ? first->job->frame->node_count : 1;
}

static spatial spatial_of(twist value) {
    spatial result;
    LANE_PUT(result, 0, value);
    return result;
}

static twist free_velocity(const contact_body *body, double duration) {
    return (twist){vec3_add_scaled(body->velocity.velocity, duration, body->acceleration.velocity),
                   vec3_add_scaled(body->velocity.angular_velocity, duration,
                                   body->acceleration.angular_velocity)};
}

/* Returns the velocity that the joints give every link for `impulse`, and that the locks take back.
 */
static vec3 locked_velocity(const coupled_linkage *linked, vec3 impulse) {
    vec3 held = vec3_subtract(impulse, locks_clear(linked->source->whole_locks, impulse));
    return vec3_scale(1 / linked->source->job->frame->mass, held);
}

static coupled_body alone(contact_body *body, double duration) {
    vec3 mass = body->inverse_mass;
    coupled_body result = {.velocity = spatial_of(free_velocity(body, duration)),
                           .mobility.linear = {.x.x = mass.x, .y.y = mass.y, .z.z = mass.z},
                           .source = body};
    vec3 braking = vec3_scale(duration, body->brake);
    LANE_PUT(result.pending.angular, 0, braking);
    LANE_PUT(result.mobility.angular, 0, body->inverse_inertia);
    return result;
}

static void mark_touched(const contact_batch *batch) {
    for (size_t i = 0; i < batch->member_count; i++) {
        contact_body *first = &batch->bodies[batch->members[i]];
        for (size_t link = 0; link < link_count(first); link++) {
            first[link].scratch = first->job ? UNTOUCHED : 0;
        }
    }
    for (size_t i = 0; i < batch->constraint_count; i++) {
        batch->bodies[batch->constraints[i].bodies[0]].scratch = 0;
        batch->bodies[batch->constraints[i].bodies[1]].scratch = 0;
    }
}

static size_t response_count(const coupled_linkage *linked) {
    bool affordable =
        linked->count <= MOST_COUPLED_LINKS &&
        linked->count * linkage_cost(linked->source->job->frame) <= MOST_RESPONSE_WORK;
    return affordable ? UNIT_IMPULSES * linked->count * linked->count : 0;
}

static void add_member(coupling *group, contact_body *first, uint32_t *links) {
    coupled_linkage *linked = first->job ? &group->linkages[group->linkage_count++] : NULL;
    if (linked) {
        *linked = (coupled_linkage){.source = first,
                                    .bodies = &group->bodies[group->body_count],
                                    .links = &links[group->body_count]};
    }
    for (uint32_t link = 0; link < link_count(first); link++) {
        if (first[link].scratch == UNTOUCHED) {
            continue;
        }
        first[link].scratch = group->body_count;
        links[group->body_count] = link;
        group->bodies[group->body_count] = alone(&first[link], group->batch->duration);
        group->bodies[group->body_count++].linked = linked;
        if (linked) {
            linked->count++;
        }
    }
}

static bool begin_linkages(coupling *group, contact_scratch *scratch) {
    size_t bytes = 0, responses = 0;
    for (size_t i = 0; i < group->linkage_count; i++) {
        bytes += joint_stages_size(group->linkages[i].source->job->frame);
        responses += response_count(&group->linkages[i]);
    }
    if (!ARRAY_RESERVE(scratch->stages, bytes) || !ARRAY_RESERVE(scratch->responses, responses)) {
        return false;
    }
    bytes = responses = 0;
    for (size_t i = 0; i < group->linkage_count; i++) {
        coupled_linkage *linked = &group->linkages[i];
        size_t own = response_count(linked);
        linked->stages = joint_stages_begin(scratch->stages.items + bytes, linked->source->job,
                                            group->batch->duration);
        linked->responses = own > 0 ? scratch->responses.items + responses : NULL;
        group->loose = group->loose || (own == 0 && linked->count > 0);
        bytes += joint_stages_size(linked->source->job->frame);
        responses += own;
    }
    return true;
}

bool coupling_begin(coupling *group, const contact_batch *batch, contact_scratch *scratch) {
    size_t most = batch->member_count + 2 * batch->constraint_count;
    if (!ARRAY_RESERVE(scratch->bodies, most * sizeof(coupled_body)) ||
        !ARRAY_RESERVE(scratch->linkages, batch->member_count * sizeof(coupled_linkage)) ||
        !ARRAY_RESERVE(scratch->indices, most)) {
        return false;
    }
    *group = (coupling){.batch = batch,
                        .bodies = (coupled_body *)scratch->bodies.items,
                        .linkages = (coupled_linkage *)scratch->linkages.items};
    mark_touched(batch);
    for (size_t i = 0; i < batch->member_count; i++) {
        add_member(group, &batch->bodies[batch->members[i]], scratch->indices.items);
    }
    return begin_linkages(group, scratch);
}

static void hand_over(coupled_linkage *linked) {
    for (size_t i = 0; i < linked->count; i++) {
        wrench impulse;
        LANE_TAKE(impulse, linked->bodies[i].pending, 0);
        joint_stages_push(linked->stages, linked->links[i], impulse);
        linked->impulse = vec3_add(linked->impulse, impulse.force);
        linked->bodies[i].pending = (spatial){.linear.x = 0};
    }
}

static void read_velocities(coupled_linkage *linked, double duration) {
    vec3 flight = free_velocity(linked->source, duration).velocity;
    twist whole = {.velocity = vec3_subtract(flight, locked_velocity(linked, linked->impulse))};
    for (size_t i = 0; i < linked->count; i++) {
        twist own = joint_stages_velocity(linked->stages, linked->links[i]);
        linked->bodies[i].velocity = spatial_add(spatial_of(whole), spatial_of(own));
    }
}

bool coupling_solve_joints(coupling *group) {
    bool stale = false;
    for (coupled_linkage *linked = group->linkages; linked < group->linkages + group->linkage_count;
         linked++) {
        hand_over(linked);
        stale = joint_stages_solve(linked->stages) || stale;
        read_velocities(linked, group->batch->duration);
    }
    return stale;
}

static void find_responses(coupled_linkage *linked, size_t pushed) {
    static const wrench units[UNIT_IMPULSES] = {{.force.x = 1},  {.force.y = 1},  {.force.z = 1},
                                                {.torque.x = 1}, {.torque.y = 1}, {.torque.z = 1}};
    spatial own[UNIT_IMPULSES];
    for (size_t unit = 0; unit < UNIT_IMPULSES; unit++) {
        twist *row = linked->responses + (pushed * UNIT_IMPULSES + unit) * linked->count;
        joint_stages_respond(linked->stages, linked->links[pushed], units[unit], linked->links,
                             linked->count, row);
        vec3 locked = locked_velocity(linked, units[unit].force);
        for (size_t i = 0; i < linked->count; i++) {
            row[i].velocity = vec3_subtract(row[i].velocity, locked);
        }
        own[unit] = spatial_of(row[pushed]);
    }
    linked->bodies[pushed].mobility =
        (spatial_inertia){{own[0].linear, own[1].linear, own[2].linear},
                          {own[0].angular, own[1].angular, own[2].angular},
                          {own[3].angular, own[4].angular, own[5].angular}};
}

void coupling_find_mobilities(coupling *group) {
    for (size_t i = 0; i < group->linkage_count; i++) {
        coupled_linkage *linked = &group->linkages[i];
        for (size_t pushed = 0; linked->responses && pushed < linked->count; pushed++) {
            find_responses(linked, pushed);
        }
    }
}

void coupling_spread(coupled_body *body, spatial impulse) {
    const coupled_linkage *linked = body->linked;
    body->pending = spatial_add(body->pending, impulse);
    if (!linked || !linked->responses) {
        return;
    }
    double amounts[UNIT_IMPULSES];
    memcpy(amounts, &impulse, sizeof amounts);
    const twist *rows =
        linked->responses + (size_t)(body - linked->bodies) * UNIT_IMPULSES * linked->count;
    for (size_t i = 0; i < linked->count; i++) {
        spatial *velocity = &linked->bodies[i].velocity;
        for (size_t unit = 0; &linked->bodies[i] != body && unit < UNIT_IMPULSES; unit++) {
            spatial response = spatial_of(rows[unit * linked->count + i]);
            velocity->linear = lvec_add_scaled(velocity->linear, amounts[unit], response.linear);
            velocity->angular = lvec_add_scaled(velocity->angular, amounts[unit], response.angular);
        }
    }
}

static vec3 whole_velocity(const coupled_linkage *linked, double duration) {
    const contact_body *source = linked->source;
    return vec3_add_scaled(free_velocity(source, duration).velocity, 1 / source->job->frame->mass,
                           locks_clear(source->whole_locks, linked->impulse));
}

void coupling_move(coupling *group) {
    double h = group->batch->duration;
    for (coupled_body *body = group->bodies; body < group->bodies + group->body_count; body++) {
        body->shift =
            (spatial){lvec_scale(h, body->velocity.linear), lvec_scale(h, body->velocity.angular)};
    }
    for (size_t i = 0; i < group->linkage_count; i++) {
        coupled_linkage *linked = &group->linkages[i];
        linked->travel = vec3_scale(h, whole_velocity(linked, h));
        hand_over(linked);
        if (joint_stages_stop_at_limits(linked->stages)) {
            read_velocities(linked, h);
        }
    }
}

static void store_body(const coupled_body *body) {
    contact_body *source = body->source;
    spatial shift = spatial_add(spatial_of(source->shift), body->shift);
    LANE_TAKE(source->shift, shift, 0);
    LANE_TAKE(source->velocity, body->velocity, 0);
}

static void store(const coupling *group) {
    for (size_t i = 0; i < group->body_count; i++) {
        if (!group->bodies[i].linked) {
            store_body(&group->bodies[i]);
        }
    }
    for (size_t i = 0; i < group->linkage_count; i++) {
        const coupled_linkage *linked = &group->linkages[i];
        contact_body *source = linked->source;
        joint_stages_store(linked->stages);
        source->velocity.velocity = whole_velocity(linked, group->batch->duration);
        source->shift.velocity = vec3_add(source->shift.velocity, linked->travel);
    }
}

bool coupling_finish(coupling *group) {
    bool sound = true;
    for (const coupled_body *body = group->bodies; body < group->bodies + group->body_count;
         body++) {
        spatial sum = spatial_add(body->velocity, body->shift);
        sound = sound &&
                isfinite(lvec_dot(sum.linear, sum.linear) + lvec_dot(sum.angular, sum.angular));
    }
    for (size_t i = 0; i < group->linkage_count; i++) {
        hand_over(&group->linkages[i]);
        joint_stages_finish(group->linkages[i].stages);
        sound = sound && !group->linkages[i].source->job->failed;
    }
    if (sound) {
        store(group);
    }
    return sound;
}
