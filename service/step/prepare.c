#include "service/step/prepare.h"

#include "service/motion/stepping.h"
#include "service/step/crowd.h"
#include "service/step/pilot.h"
#include "service/world/ground.h"
#include "service/world/restart.h"

static status enter(world *live, vessel *craft, error *err) {
    step_arrays *step = live->step;
    TRY(residents_load_rig(live, craft, err));
    craft->step_slot = (uint32_t)step->flyers.count;
    return ALLOCATED(ARRAY_ADD(step->flyers, (flyer){.craft = craft}), err);
}

static status enter_all(world *live, error *err) {
    step_arrays *step = live->step;
    const crowd *all = &step->neighbours;
    step->flyers.count = 0;
    for (size_t i = 0; i < live->awake.count; i++) {
        vessel *craft = live->awake.items[i];
        TRY(enter(live, craft, err));
        TRY(ground_is_solid_for(live, &craft->record) ? ground_update_site(live, craft, err)
                                                      : STATUS_OK);
    }
    step->awake_count = step->flyers.count;
    for (size_t i = 0; i < all->members.count; i++) {
        TRY(crowd_is_guided(all->members.items[i]) ? enter(live, all->members.items[i], err)
                                                   : STATUS_OK);
    }
    return STATUS_OK;
}

static status allot_links(step_arrays *step, error *err) {
    size_t count = 0;
    for (size_t i = 0; i < step->flyers.count; i++) {
        count += 2 * step->flyers.items[i].craft->detail->machinery->island_count;
    }
    TRY(ALLOCATED(ARRAY_RESIZE(step->links, count) &&
                      ARRAY_RESIZE(step->mechanisms, step->flyers.count),
                  err));
    rigid_motion *next = step->links.items;
    for (flyer *each = step->flyers.items; each < step->flyers.items + step->flyers.count; each++) {
        size_t islands = each->craft->detail->machinery->island_count;
        each->links = next;
        each->moving = next + islands;
        next += 2 * islands;
    }
    return STATUS_OK;
}

static status list_conics(const world *live, error *err) {
    step_arrays *step = live->step;
    size_t count = 2 * step->awake_count;
    TRY(ALLOCATED(ARRAY_RESIZE(step->orbits, count) && ARRAY_RESIZE(step->times, count) &&
                      ARRAY_RESIZE(step->references, count),
                  err));
    for (size_t i = 0; i < step->awake_count; i++) {
        const vessel *craft = step->flyers.items[i].craft;
        step->orbits.items[2 * i] = step->orbits.items[2 * i + 1] = &craft->track.orbit;
        step->times.items[2 * i] = craft->flight.spin.time;
        step->times.items[2 * i + 1] = live->now;
    }
    return STATUS_OK;
}

/* Returns false if the other vessel is not in the step, or no longer comes second. */
static bool find_partner(const world *live, size_t own, const char *id, uint32_t *slot) {
    const step_arrays *step = live->step;
    const vessel *other = id ? name_map_get(&live->by_id, id) : NULL;
    *slot = other ? other->step_slot : CONTACT_GROUND;
    return !id ||
           (*slot > own && *slot < step->flyers.count && step->flyers.items[*slot].craft == other);
}

static int compare_memories(const void *a, const void *b) {
    return contact_key_compare(&((const contact_memory *)a)->key,
                               &((const contact_memory *)b)->key);
}

static status recall_contacts(const world *live, error *err) {
    step_arrays *step = live->step;
    bool sorted = true;
    step->remembered.count = 0;
    for (uint32_t i = 0; i < step->awake_count; i++) {
        contact_list kept = step->flyers.items[i].craft->flight.contacts;
        for (size_t j = 0; j < kept.count; j++) {
            const contact_record *record = &kept.items[j];
            contact_memory memory = {{{i}, {(uint32_t)record->part, (uint32_t)record->other_part}},
                                     record->ignored,
                                     record->met,
                                     .count = (uint32_t)record->grips.count};
            for (uint32_t point = 0; point < memory.count; point++) {
                memory.features[point] = (uint32_t)record->grips.items[point].feature;
                memory.impulses[point] = record->grips.items[point].impulse;
            }
            if (find_partner(live, i, record->vessel, &memory.key.mechanisms[1])) {
                size_t count = step->remembered.count;
                sorted =
                    sorted && (count == 0 ||
                               compare_memories(&step->remembered.items[count - 1], &memory) < 0);
                TRY(ALLOCATED(ARRAY_ADD(step->remembered, memory), err));
            }
        }
    }
    if (!sorted) {
        qsort(step->remembered.items, step->remembered.count, sizeof(contact_memory),
              compare_memories);
    }
    return STATUS_OK;
}

status step_prepare(world *live, error *err) {
    TRY(enter_all(live, err));
    live->step->efforts.count = 0;
    for (size_t i = 0; i < live->step->awake_count; i++) {
        TRY(pilot_fly(live, &live->step->flyers.items[i], err));
    }
    TRY(allot_links(live->step, err));
    TRY(list_conics(live, err));
    return recall_contacts(live, err);
}
