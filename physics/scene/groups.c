/* Sorts mechanisms into groups, chooses each one's solver, and lists its members and touches. */
#include "physics/collision/geometry.h"
#include "physics/math/disjoint.h"
#include "physics/scene/stage.h"

/* A few things are solved to convergence if substeps would do badly by them: if they meet with no
 * guess of their loads, so that a square blow gives no spin and feet share alike; if they overlap,
 * so that they part with no speed; or if one outweighs another by more than this, so that the light
 * one is not crushed. */
enum { MOST_CONVERGED_SIZE = 16, MOST_EVEN_RATIO = 16 };

/* [m] More than a stack of that many sinks at any one contact, so a deeper touch is an overlap. */
static const double MOST_RESTING_DEPTH = 2e-3;

/* [m/s] Things that land on each other no faster, on the ground and with no rebound, need only
 * thorough substeps. The ground soon takes whatever motion those leave. */
static const double MOST_HEAPING_SPEED = 20;

static contact_group *group_of(const scene *stage, uint32_t index) {
    return &stage->groups.items[stage->actors.items[index].group];
}

static void join_sets(scene *stage) {
    for (uint32_t i = 0; i < stage->def.count; i++) {
        stage->sets.items[i] = i;
    }
    for (size_t i = 0; i < stage->found.count; i++) {
        const found_touch *found = &stage->found.items[i];
        const uint32_t *ends = found->key.mechanisms;
        if (found->ignored) {
            stage->contacts.items[i] = (contact){.memory = {.key = found->key, .ignored = true},
                                                 .links = {found->links[0], found->links[1]}};
        } else if (ends[1] == CONTACT_GROUND) {
            stage->actors.items[ends[0]].grounded = true;
        } else {
            stage->actors.items[ends[0]].touched = stage->actors.items[ends[1]].touched = true;
            disjoint_join(stage->sets.items, ends[0], ends[1]);
        }
    }
}

static bool enrol(scene *stage, uint32_t index) {
    actor *role = &stage->actors.items[index];
    uint32_t leader = disjoint_find(stage->sets.items, index);
    role->group =
        leader == index ? (uint32_t)stage->groups.count : stage->actors.items[leader].group;
    if (leader == index && !ARRAY_ADD(stage->groups, (contact_group){.lightest = INFINITY})) {
        return false;
    }
    contact_group *group = group_of(stage, index);
    role->place = group->size++;
    role->first_body = group->body_count;
    group->body_count += role->link_count + role->grounded;
    group->grounded |= role->grounded;
    if (!role->guided) {
        group->lightest = lesser(role->mass, group->lightest);
        group->heaviest = greater(role->mass, group->heaviest);
        group->method = role->wet || role->link_count > 1 ? METHOD_CONVERGE : group->method;
    }
    return true;
}

static bool has_guess(const found_touch *found) {
    bool any = false;
    for (uint32_t i = 0; i < found->shape->count; i++) {
        any = any || !vec3_is_zero(found_guess(found, i));
    }
    return any;
}

static bool is_heaping(const scene *stage, const contact_group *group, const found_touch *found) {
    bool heaping = group->grounded && group->size > 1 && found->shape->speed <= MOST_HEAPING_SPEED;
    for (int side = 0; heaping && side < 2 && found->key.mechanisms[side] != CONTACT_GROUND;
         side++) {
        const mechanism *thing = &stage->def.mechanisms[found->key.mechanisms[side]];
        heaping = thing->materials[found->key.parts[side]].restitution == 0;
    }
    return heaping;
}

static group_method method_for(const scene *stage, const contact_group *group,
                               const found_touch *found) {
    if (group->size > MOST_CONVERGED_SIZE) {
        return METHOD_SUBSTEP;
    }
    if (group->heaviest > MOST_EVEN_RATIO * group->lightest) {
        return METHOD_CONVERGE;
    }
    /* A lone vessel's feet have no guess in the step after a blow, either. */
    bool anew = !found->was_met || (group->size == 1 && !has_guess(found));
    bool sudden = (anew && found->shape->speed > 0) || found->shape->depth > MOST_RESTING_DEPTH;
    if (!sudden) {
        return METHOD_SUBSTEP;
    }
    return is_heaping(stage, group, found) ? METHOD_SUBSTEP_THOROUGHLY : METHOD_CONVERGE;
}

static void weigh_touches(scene *stage) {
    for (size_t i = 0; i < stage->found.count; i++) {
        const found_touch *found = &stage->found.items[i];
        if (!found->ignored) {
            contact_group *group = group_of(stage, found->key.mechanisms[0]);
            group->touch_count++;
            group->violent |= found->violent;
            if (group->method != METHOD_CONVERGE) {
                group_method asked = method_for(stage, group, found);
                group->method = asked > group->method ? asked : group->method;
            }
        }
    }
}

/* Leaves the counts of touches at zero, to be counted up again as the rows are filled. */
static bool allot_rows(scene *stage) {
    uint32_t members = 0, touches = 0, bodies = 0;
    for (group_method method = 0; method < METHOD_COUNT; method++) {
        for (uint32_t i = 0; i < stage->groups.count; i++) {
            contact_group *group = &stage->groups.items[i];
            if (group->method != method) {
                continue;
            }
            group->first_member = members;
            group->first_touch = touches;
            group->first_body = bodies;
            members += group->size;
            touches += group->touch_count;
            bodies += group->body_count;
            group->touch_count = 0;
            if (!ARRAY_ADD(stage->group_order, i)) {
                return false;
            }
        }
    }
    return ARRAY_RESIZE(stage->members, members) && ARRAY_RESIZE(stage->touch_order, touches);
}

static void fill_rows(scene *stage) {
    for (uint32_t i = 0; i < stage->def.count; i++) {
        actor *role = &stage->actors.items[i];
        if (role->group != NO_INDEX) {
            role->place += group_of(stage, i)->first_member;
            role->first_body += group_of(stage, i)->first_body;
            stage->members.items[role->place] = i;
        }
    }
    for (uint32_t i = 0; i < stage->found.count; i++) {
        const found_touch *found = &stage->found.items[i];
        if (!found->ignored) {
            contact_group *group = group_of(stage, found->key.mechanisms[0]);
            stage->touch_order.items[group->first_touch + group->touch_count++] = i;
        }
    }
}

bool stage_form_groups(scene *stage) {
    stage->groups.count = stage->group_order.count = 0;
    if (stage->found.count == 0 && stage->water.count == 0) {
        return true;
    }
    if (!ARRAY_RESIZE(stage->sets, stage->def.count)) {
        return false;
    }
    join_sets(stage);
    for (uint32_t i = 0; i < stage->def.count; i++) {
        const actor *role = &stage->actors.items[i];
        if ((role->touched || role->grounded || role->wet) && !enrol(stage, i)) {
            return false;
        }
    }
    weigh_touches(stage);
    if (!allot_rows(stage)) {
        return false;
    }
    fill_rows(stage);
    return true;
}
