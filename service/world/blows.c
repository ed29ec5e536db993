#include "service/world/blows.h"

#include "service/motion/dynamics.h"
#include "service/world/islands.h"
#include "service/world/restart.h"

static blow_record *find(const vessel *craft, const blow_record *like) {
    for (size_t i = 0; i < craft->blows.count; i++) {
        blow_record *kept = &craft->blows.items[i];
        if (kept->part == like->part && kept->kicked == like->kicked) {
            return kept;
        }
    }
    return NULL;
}

static status add(vessel *craft, blow_record blow, error *err) {
    craft->blows.count = craft->flight.blows.count;
    blow_record *kept = find(craft, &blow);
    if (!kept) {
        TRY(ALLOCATED(ARRAY_ADD(craft->blows, (blow_record){blow.part, .kicked = blow.kicked}),
                      err));
        kept = &craft->blows.items[craft->blows.count - 1];
    }
    kept->impulse = vec3_tidy(vec3_add(kept->impulse, blow.impulse));
    kept->moment = vec3_tidy(vec3_add(kept->moment, blow.moment));
    craft->flight.blows = (blow_list){craft->blows.items, craft->blows.count};
    return STATUS_OK;
}

status blows_replace(vessel *craft, blow_list blows, error *err) {
    craft->flight.blows = (blow_list){0};
    for (size_t i = 0; i < blows.count; i++) {
        TRY(add(craft, blows.items[i], err));
    }
    return STATUS_OK;
}

status blows_strike(vessel *craft, size_t part, wrench impulse, error *err) {
    if (!craft->record.flight) {
        return STATUS_OK;
    }
    islands_kick(craft, part, impulse);
    return add(craft, (blow_record){(int64_t)part, impulse.force, impulse.torque, true}, err);
}

status blows_keep_pushes(const world *live, vessel *craft, error *err) {
    const anchor_record *anchor = &craft->record.anchor;
    double elapsed = craft->record.flight ? live->now - craft->flight.spin.time : 0;
    if (!anchor->dynamics || elapsed <= 0) {
        return STATUS_OK;
    }
    pose at = present_pose(live, craft);
    if (footing_is_firm(anchor_footing(anchor))) {
        flight_record *flight = &craft->flight;
        forcing given = dynamics_pushes(&craft->track, &at, live->now);
        flight->owed_velocity = vec3_add_scaled(flight->owed_velocity, elapsed, given.acceleration);
        flight->owed_momentum = vec3_add_scaled(flight->owed_momentum, elapsed, given.torque);
    }
    for (size_t i = 0; i < anchor->dynamics->pushes.count; i++) {
        const push_record *push = &anchor->dynamics->pushes.items[i];
        if (push->at.part != NO_INTEGER) {
            wrench given = dynamics_wrench(push, &anchor->totals, &at);
            blow_record blow = {push->at.part, vec3_scale(elapsed, given.force),
                                vec3_scale(elapsed, given.torque), false};
            TRY(add(craft, blow, err));
        }
    }
    return STATUS_OK;
}
