/* Lists which links may touch, were every mechanism to fly free: whole mechanisms are swept first,
 * and then the links of those that have neighbours. */
#include "physics/scene/stage.h"

enum { BOXES_A_TASK = 256 };

/* Returns whether any that has a neighbour has joints too. */
static bool mark_crowded(scene *stage) {
    bool jointed = false;
    for (size_t i = 0; stage->link_count > stage->def.count && i < stage->pairs.count; i++) {
        actor *first = &stage->actors.items[stage->pairs.items[i].first];
        actor *second = &stage->actors.items[stage->pairs.items[i].second];
        first->crowded = second->crowded = true;
        jointed = jointed || first->link_count > 1 || second->link_count > 1;
    }
    return jointed;
}

static void bound_links(void *context, size_t first, size_t end, size_t worker) {
    scene *stage = context;
    (void)worker;
    for (size_t i = first; i < end; i++) {
        stage_bound_link(stage, stage->proxies.items[i], &stage->boxes.items[i]);
    }
}

static bool sweep_links(scene *stage) {
    for (uint32_t i = 0; i < stage->def.count; i++) {
        const actor *role = &stage->actors.items[i];
        for (uint32_t link = 0; role->crowded && link < role->link_count; link++) {
            if (!ARRAY_ADD(stage->proxies, (proxy){i, link})) {
                return false;
            }
        }
    }
    if (!ARRAY_RESIZE(stage->boxes, stage->proxies.count)) {
        return false;
    }
    parallel_for(stage->def.pool, stage->proxies.count, BOXES_A_TASK, bound_links, stage);
    return neighbours_find_pairs(&stage->near_links, stage->boxes.items, stage->boxes.count,
                                 &stage->pairs);
}

/* With no proxies, the pairs are of mechanisms that are lone links. */
static proxy proxy_at(const scene *stage, uint32_t box) {
    return stage->proxies.count > 0 ? stage->proxies.items[box] : (proxy){box, 0};
}

static bool is_due(const scene *stage, uint32_t index, bool swerving) {
    return !swerving || !vec3_is_zero(stage->motions.items[index].swerve);
}

static bool add_pair(scene *stage, box_pair pair, bool swerving) {
    encounter_job job = {.sides = {proxy_at(stage, pair.first), proxy_at(stage, pair.second)}};
    uint32_t one = job.sides[0].mechanism, other = job.sides[1].mechanism;
    bool wanted = !(stage->actors.items[one].guided && stage->actors.items[other].guided) &&
                  (is_due(stage, one, swerving) || is_due(stage, other, swerving));
    return !wanted || ARRAY_ADD(stage->encounters, job);
}

static bool add_ground(scene *stage, uint32_t index) {
    for (uint32_t link = 0; link < stage->actors.items[index].link_count; link++) {
        if (!ARRAY_ADD(stage->encounters,
                       (encounter_job){.sides = {{index, link}, {CONTACT_GROUND, 0}}})) {
            return false;
        }
    }
    return true;
}

/* In order of mechanism, with each one's ground last, which for lone links is the contacts' order.
 */
bool stage_list_encounters(scene *stage, bool swerving) {
    stage->searched_count = stage->encounters.count;
    stage->proxies.count = 0;
    if (!neighbours_find_pairs(&stage->near_wholes, stage->bounds.items, stage->bounds.count,
                               &stage->pairs) ||
        (mark_crowded(stage) && !sweep_links(stage))) {
        return false;
    }
    const box_pair *pairs = stage->pairs.items;
    size_t next = 0;
    for (uint32_t i = 0; i < stage->def.count; i++) {
        for (; next < stage->pairs.count && proxy_at(stage, pairs[next].first).mechanism == i;
             next++) {
            if (!add_pair(stage, pairs[next], swerving)) {
                return false;
            }
        }
        if (stage->actors.items[i].near_ground && is_due(stage, i, swerving) &&
            !add_ground(stage, i)) {
            return false;
        }
    }
    return true;
}
