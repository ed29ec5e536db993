#include "service/world/tanks.h"

#include "physics/joints/whole.h"
#include "service/resources/amounts.h"
#include "service/vessel/posture.h"
#include "service/world/islands.h"

status tanks_connect(const world *live, vessel *craft, error *err) {
    vessel_detail *detail = craft->detail;
    network *pipes = NULL;
    if (!detail->pipes) {
        TRY(ARENA_NEW(&detail->memory, pipes, 1, err));
        TRY(network_build(&live->save, &detail->built, NULL, pipes, &detail->memory, err));
        detail->pipes = pipes;
    }
    network_measure(detail->pipes);
    return STATUS_OK;
}

static shortage_record *find_shortage(const vessel_record *record, const char *resource) {
    for (size_t i = 0; i < record->shortages.count; i++) {
        if (text_equal(record->shortages.items[i].resource, resource)) {
            return &record->shortages.items[i];
        }
    }
    return NULL;
}

status tanks_list_pools(const vessel *craft, pool_list *pools, arena *memory, error *err) {
    const mass_override *override = craft->record.mass_override;
    pool_list own = craft->detail->pipes->pools;
    *pools = (pool_list){.count = own.count};
    TRY(own.count > 0 ? ARENA_NEW(memory, pools->items, own.count, err) : STATUS_OK);
    for (size_t i = 0; i < own.count; i++) {
        const shortage_record *last = find_shortage(&craft->record, own.items[i].resource);
        pools->items[i] = own.items[i];
        pools->items[i].emptied = last ? last->time : NAN;
        pools->items[i].mass_per_unit *= !override || isnan(override->mass);
    }
    return STATUS_OK;
}

bool tanks_are_behind(const world *live, const vessel *craft) {
    const economy_record *economy = craft->record.anchor.economy;
    bool behind = economy && economy->time < live->now;
    for (size_t i = 0; economy && !behind && i < economy->pools.count; i++) {
        behind = economy->pools.items[i].spent > 0;
    }
    return behind;
}

static status note_shortage(vessel *craft, const char *resource, double time, error *err) {
    vessel_record *record = &craft->record;
    shortage_record *known = find_shortage(record, resource), *longer = NULL;
    if (!known) {
        TRY(ARENA_NEW(&craft->memory, longer, record->shortages.count + 1, err));
        for (size_t i = 0; i < record->shortages.count; i++) {
            longer[i] = record->shortages.items[i];
        }
        record->shortages.items = longer;
        known = &longer[record->shortages.count++];
    }
    *known = (shortage_record){resource, time};
    return STATUS_OK;
}

/* The ledger knows of a fall that its own flows brought about, but not of one by steering or by an
 * impulsive burn. */
static status check_resource(world *live, vessel *craft, const char *resource,
                             const pool_state *states, error *err) {
    pool_list pools = craft->detail->pipes->pools;
    const shortage_record *last = find_shortage(&craft->record, resource);
    double before = 0, after = 0, known = last ? last->time : -INFINITY, emptied = known;
    bool news = false;
    for (size_t i = 0; i < pools.count; i++) {
        if (!pools.items[i].locked && text_equal(pools.items[i].resource, resource)) {
            before += pools.items[i].amount;
            after += states[i].amount;
            emptied = fmax(emptied, states[i].emptied);
            news = news || states[i].news;
        }
    }
    if (before > 0 && after == 0 && emptied == known) {
        news = live->now - known > EMPTY_NEWS_INTERVAL;
        emptied = live->now;
    }
    TRY(emptied > known ? note_shortage(craft, resource, emptied, err) : STATUS_OK);
    event_record event = event_of(EVENT_RESOURCE_EMPTY, craft->id, live->now);
    event.resource = resource;
    return news ? journal_log(live, event, err, "ran out of %s", resource) : STATUS_OK;
}

status tanks_pour(world *live, vessel *craft, const pool_state *states, error *err) {
    vessel_detail *detail = craft->detail;
    stock_list resources = detail->built.resources;
    bool changed = false;
    for (size_t i = 0; i < resources.count; i++) {
        TRY(check_resource(live, craft, resources.items[i].resource, states, err));
    }
    for (size_t i = 0; i < detail->pipes->pools.count; i++) {
        changed = changed || states[i].kept != 1 ||
                  states[i].amount != detail->pipes->pools.items[i].amount;
    }
    if (changed) {
        tank_change change = network_pour(detail->pipes, states) ? TANKS_FLOWED : TANKS_MASSLESS;
        detail->tanks = change > detail->tanks ? change : detail->tanks;
        detail->state_changed = detail->amounts_changed = true;
    }
    return STATUS_OK;
}

/* Gives each pool the state of the economy's that it still equals. One that was edited has none,
 * and stays as it is. */
static status match_pools(pool_list own, pool_list stored, pool_state **states, arena *scratch,
                          error *err) {
    const pool_state *walked = *states;
    size_t next = 0;
    TRY(ARENA_NEW(scratch, *states, own.count, err));
    for (size_t i = 0; i < own.count; i++) {
        size_t found = own.count == stored.count ? i : next;
        while (own.count != stored.count && found < stored.count &&
               !pool_equals(&own.items[i], &stored.items[found])) {
            found++;
        }
        bool same = found < stored.count && pool_equals(&own.items[i], &stored.items[found]);
        (*states)[i] = same ? walked[found] : (pool_state){own.items[i].amount, 1, .emptied = NAN};
        next = same ? found + 1 : next;
    }
    return STATUS_OK;
}

static status catch_up(world *live, vessel *craft, arena *scratch, error *err) {
    const economy_record *economy = craft->record.anchor.economy;
    ledger *book = NULL;
    pool_state *states = NULL;
    TRY(tanks_connect(live, craft, err));
    TRY(vessel_ledger(craft, &book, err));
    TRY(amounts_of_pools(economy, book, live->now, &states, scratch, err));
    TRY(match_pools(craft->detail->pipes->pools, economy->pools, &states, scratch, err));
    return tanks_pour(live, craft, states, err);
}

status tanks_catch_up(world *live, vessel *craft, error *err) {
    arena scratch = {0};
    status result = craft->detail ? catch_up(live, craft, &scratch, err) : STATUS_OK;
    arena_release(&scratch);
    return result;
}

/* Each island's parts go on as they were moving, about its new centre of mass.
 * Returns the whole's motion from the old centre. */
static whole_motion reweigh_links(const world *live, vessel *craft, const pose *at) {
    assembly *built = &craft->detail->built;
    size_t count = built->structure.islands.count;
    posture_links(built, at->rotation, at->angular_momentum, built->links);
    for (size_t i = 0; i < count; i++) {
        built->links[i] =
            rigid_motion_at(&built->links[i], vec3_scale(-1, built->island_masses[i].center));
    }
    assembly_reweigh(&live->save, built, craft->record.mass_override);
    for (size_t i = 0; i < count; i++) {
        built->links[i] = rigid_motion_at(&built->links[i], built->island_masses[i].center);
    }
    return whole_of(built->island_masses, built->links, count);
}

/* A path that turns with its body, or that is only remembered, is kept and moved as the pose is. */
static void move_draft(draft *next, const pose *to) {
    anchor_record *anchor = &next->anchor;
    if (!next->moved && (path_turns_with_body(&anchor->path) || path_is_gone(&anchor->path))) {
        quat to_path = quat_multiply(anchor->spin.rotation, quat_inverse(next->at.rotation));
        vec3 shift = vec3_subtract(to->state.position, next->at.state.position);
        if (vec3_is_finite(shift)) {
            anchor->path.state.position =
                vec3_add(anchor->path.state.position, quat_rotate(to_path, shift));
        }
        anchor->spin.rotation = quat_normalise(quat_multiply(to_path, to->rotation));
        next->new_path = true;
    } else {
        next->moved = true;
    }
    next->at = *to;
}

static void follow_masses(vessel *craft, draft *next, bool keeps_momenta) {
    assembly *built = &craft->detail->built;
    vec3 old_centre = built->whole.center;
    whole_motion whole = reweigh_links(next->live, craft, &next->at);
    size_t count = built->structure.islands.count;
    bool stays = count == 1 && vec3_distance(old_centre, built->whole.center) == 0;
    pose to = next->at;
    if (!keeps_momenta) {
        state_vector shift = {whole.mass.center, whole.velocity};
        to.state = stays ? to.state : state_vector_add(to.state, shift);
        to.angular_momentum = whole.angular_momentum;
    }
    whole_conform(built->island_masses, built->links, count, to.angular_momentum);
    islands_adopt_links(craft, &next->anchor.totals);
    to.rotation = quat_normalise(built->links[built->main].rotation);
    move_draft(next, &to);
    craft->detail->rig_is_stale = true;
}

void tanks_weigh(vessel *craft, draft *next) {
    vessel_detail *detail = craft->detail;
    if (!detail || detail->tanks == TANKS_WEIGHED) {
        return;
    }
    if (detail->tanks == TANKS_MASSLESS) {
        assembly_reweigh(&next->live->save, &detail->built, craft->record.mass_override);
    } else {
        follow_masses(craft, next, detail->tanks == TANKS_SHIFTED);
    }
    detail->tanks = TANKS_WEIGHED;
    next->anchor.resources = detail->built.resources;
    next->new_spin = true;
}
