/* Matches this step's touches with the contacts of the step before. */
#include "physics/scene/stage.h"

int contact_key_compare(const contact_key *a, const contact_key *b) {
    const uint32_t first[] = {a->mechanisms[0], a->mechanisms[1], a->parts[0], a->parts[1]};
    const uint32_t second[] = {b->mechanisms[0], b->mechanisms[1], b->parts[0], b->parts[1]};
    for (size_t i = 0; i < sizeof first / sizeof *first; i++) {
        if (first[i] != second[i]) {
            return first[i] < second[i] ? -1 : 1;
        }
    }
    return 0;
}

static vec3 impulse_at(const contact_memory *before, uint32_t feature) {
    for (uint32_t i = 0; before && i < before->count; i++) {
        if (before->features[i] == feature) {
            return before->impulses[i];
        }
    }
    return (vec3){0, 0, 0};
}

/* An overlap within the margin is that of things at rest on each other, and is pushed out. */
static bool is_ignored(const scene *stage, const found_touch *found, const contact_memory *before) {
    const uint32_t *ends = found->key.mechanisms;
    if (ends[1] == CONTACT_GROUND) {
        return false;
    }
    bool fresh = stage->def.mechanisms[ends[0]].fresh || stage->def.mechanisms[ends[1]].fresh;
    return (fresh && found->shape->depth > TOUCH_MARGIN) ||
           (before && before->ignored && found->shape->depth > 0);
}

static double impact_speed(const scene *stage, const found_touch *found) {
    const uint32_t *ends = found->key.mechanisms;
    vec3 acceleration = stage->def.mechanisms[ends[0]].acceleration;
    if (ends[1] != CONTACT_GROUND) {
        acceleration = vec3_subtract(acceleration, stage->def.mechanisms[ends[1]].acceleration);
    }
    return stage_impact_speed(stage, found->shape, acceleration);
}

static void recall(const scene *stage, const found_touch *found, const contact_memory *before,
                   contact *met) {
    bool ignored = is_ignored(stage, found, before);
    *met = (contact){.memory = {.key = found->key,
                                .ignored = ignored,
                                .count = ignored ? 0 : found->shape->count},
                     .links = {found->links[0], found->links[1]},
                     .was_met = before && before->met && !ignored,
                     .speed = ignored ? 0 : impact_speed(stage, found)};
    for (uint32_t i = 0; i < met->memory.count; i++) {
        met->memory.features[i] = found->shape->points[i].feature;
        met->memory.impulses[i] = impulse_at(before, met->memory.features[i]);
    }
    for (int side = 0; side < 2 && found->key.mechanisms[side] != CONTACT_GROUND; side++) {
        const mechanism *thing = &stage->def.mechanisms[found->key.mechanisms[side]];
        met->crashed[side] =
            !thing->guided && met->speed > thing->materials[found->key.parts[side]].crash_speed;
    }
}

bool stage_recall_contacts(scene *stage) {
    if (!ARRAY_RESIZE(stage->contacts, stage->found.count)) {
        return false;
    }
    const contact_memory *old = stage->def.remembered;
    size_t next = 0, count = stage->def.remembered_count;
    for (size_t i = 0; i < stage->found.count; i++) {
        const found_touch *found = &stage->found.items[i];
        while (next < count && contact_key_compare(&old[next].key, &found->key) < 0) {
            next++;
        }
        bool known = next < count && contact_key_compare(&old[next].key, &found->key) == 0;
        recall(stage, found, known ? &old[next] : NULL, &stage->contacts.items[i]);
    }
    return true;
}
