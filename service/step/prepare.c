#include "service/step/prepare.h"

#include "service/step/ahead.h"
#include "service/step/crowd.h"
#include "service/step/pilot.h"
#include "service/world/ground.h"
#include "service/world/residents.h"

static status enter(world *live, vessel *craft, error *err) {
    step_arrays *step = live->step;
    TRY(residents_load_rig(live, craft, err));
    craft->step_slot = (uint32_t)step->flyers.count;
    const rig *machinery = craft->detail->machinery;
    flyer entered = {craft, machinery->island_count,
                     craft->detail->built.joined.part_count > machinery->island_count,
                     machinery->breakable, .had_contacts = craft->flight.contacts.count > 0};
    return ALLOCATED(ARRAY_ADD(step->flyers, entered), err);
}

static status enter_awake(world *live, size_t index, error *err) {
    step_arrays *step = live->step;
    vessel *craft = live->awake.items[index];
    TRY(enter(live, craft, err));
    TRY(ground_is_solid_for(live, &craft->record) ? ground_update_site(live, craft, err)
                                                  : STATUS_OK);
    return pilot_fly(live, &step->flyers.items[index], err);
}

static status enter_all(world *live, error *err) {
    step_arrays *step = live->step;
    const crowd *all = &step->neighbours;
    step->flyers.count = step->efforts.count = 0;
    TRY(ALLOCATED(ARRAY_RESERVE(step->flyers, live->awake.count), err));
    for (size_t i = 0; i < live->awake.count; i++) {
        fetch_entrants_ahead(step, &live->awake, i);
        TRY(enter_awake(live, i, err));
    }
    step->awake_count = step->flyers.count;
    for (size_t i = 0; all->guided_count > 0 && i < all->members.count; i++) {
        TRY(crowd_is_guided(all->members.items[i]) ? enter(live, all->members.items[i], err)
                                                   : STATUS_OK);
    }
    return STATUS_OK;
}

static status allot_links(step_arrays *step, error *err) {
    size_t count = 0;
    for (size_t i = 0; i < step->flyers.count; i++) {
        count += 2 * step->flyers.items[i].island_count;
    }
    TRY(ALLOCATED(ARRAY_RESIZE(step->links, count) &&
                      ARRAY_RESIZE(step->mechanisms, step->flyers.count),
                  err));
    rigid_motion *next = step->links.items;
    for (flyer *each = step->flyers.items; each < step->flyers.items + step->flyers.count; each++) {
        each->links = next;
        each->moving = next + each->island_count;
        next += 2 * each->island_count;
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
        const flyer *moved = &step->flyers.items[i];
        contact_list kept = moved->had_contacts ? moved->craft->flight.contacts : (contact_list){0};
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
    TRY(allot_links(live->step, err));
    return recall_contacts(live, err);
}
