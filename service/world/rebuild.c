#include "service/world/rebuild.h"

#include "service/vessel/homes.h"
#include "service/vessel/posture.h"
#include "service/world/effects.h"
#include "service/world/pinning.h"

status rebuild_read(world *live, vessel *craft, vessel_motion *frame, section *whole, arena *memory,
                    error *err) {
    TRY(refit_read(live, craft, frame, memory, err));
    return section_of(&craft->detail->built, frame->parts, craft->record.effects, whole, memory,
                      err);
}

static status gather_docked(world *live, const vessel *carrier, text_list ids, error *err) {
    for (size_t i = 0; i < ids.count; i++) {
        vessel *docked = NULL;
        TRY(residents_find(live, ids.items[i], &docked, err));
        if (!text_equal(docked->record.docked_to, carrier->id)) {
            TRY(refit_absorb(live, docked, carrier->id, err));
        }
    }
    return STATUS_OK;
}

status rebuild_vessel(world *live, vessel *craft, const section *parts, const vessel_motion *frame,
                      arena *scratch, error *err) {
    vessel_motion motion = *frame;
    motion.parts = parts->motions;
    text_list docked;
    TRY(homes_list(parts->structure.parts, &docked, scratch, err));
    const vessel_detail *detail = craft->detail;
    effect_list effects = craft->record.effects;
    effects_sort(parts->effects);
    craft->record.effects = parts->effects;
    status result = refit_vessel(live, craft, &parts->structure, &motion, err);
    if (craft->detail == detail) {
        craft->record.effects = effects;
    }
    TRY(result);
    return gather_docked(live, craft, docked, err);
}

state_vector rebuild_offset(const world *live, const vessel *origin, const vessel *other) {
    pose from = pinning_released_pose(live, origin);
    pose to = pinning_released_pose(live, other);
    if (to.body != from.body) {
        to.state = state_vector_add(to.state, body_state_from(to.body, from.body, live->now));
    }
    return state_vector_subtract(to.state, from.state);
}

status rebuild_list_ports(const world *live, const vessel *craft, state_vector offset,
                          uint32_t group, port_list *ports, arena *memory, error *err) {
    const assembly *built = &craft->detail->built;
    pose at = pinning_released_pose(live, craft);
    rigid_motion *links = NULL;
    TRY(ARENA_NEW(memory, links, built->structure.islands.count, err));
    posture_links(built, at.rotation, at.angular_momentum, links);
    size_t first = ports->count;
    TRY(ports_list(built, links, group, ports, memory, err));
    for (size_t i = first; i < ports->count; i++) {
        ports->items[i].state = state_vector_add(ports->items[i].state, offset);
    }
    return STATUS_OK;
}
