#include "service/career/roster.h"

#include "service/career/life_support.h"
#include "service/save/steering.h"
#include "service/world/damage.h"
#include "service/world/restart.h"
#include "storage/sql/career.h"

static void forget_shortages(supply_list supplies) {
    for (size_t i = 0; i < supplies.count; i++) {
        supplies.items[i].short_since = NAN;
    }
}

status roster_complete(const world *live, crew_record *member, arena *memory, error *err) {
    TRY(member->supplies.items ? STATUS_OK : crew_default_supplies(&member->supplies, memory, err));
    for (size_t i = 0; i < member->supplies.count; i++) {
        const char *resource = member->supplies.items[i].resource;
        TRY_UNDER(save_require_resource(&live->save, resource, err), err, "/supplies/%s", resource);
    }
    if (member->part && !member->vessel) {
        return INVALID(err, "/part", "needs a vessel");
    }
    if (member->status != CREW_LOST) {
        member->status = member->vessel ? CREW_ABOARD : CREW_AVAILABLE;
        member->lost = NAN;
        member->cause = NULL;
    }
    if (member->status == CREW_AVAILABLE) {
        forget_shortages(member->supplies);
    }
    return STATUS_OK;
}

status roster_find_part(part_list parts, const crew_record *member, part_record **part,
                        error *err) {
    if (parts.count == 0) {
        return INVALID(err, "/vessel", "\"%s\" has no parts to be in", member->vessel);
    }
    *part = member->part ? parts_find(parts, member->part) : parts.items;
    return *part ? STATUS_OK
                 : INVALID(err, "/part", "\"%s\" has no part \"%s\"", member->vessel, member->part);
}

/* What the crew have drawn so far is poured out of the tanks before they change. */
static status open_hatch(world *live, vessel *craft, const crew_record *member, part_record **part,
                         error *err) {
    TRY(member->supplies.count > 0 ? restart_catch_up(live, craft, err) : STATUS_OK);
    TRY(residents_load_detail(live, craft, err));
    part_list parts = craft->detail ? craft->detail->built.structure.parts : (part_list){0};
    return roster_find_part(parts, member, part, err);
}

static status close_hatch(world *live, vessel *craft, bool needs_changed, error *err) {
    struct network *pipes = craft->detail->pipes;
    TRY(life_support_recount(live, craft, err));
    if (needs_changed) {
        return restart_vessel(live, craft, NULL, RESTART_CHANGED, err);
    }
    craft->detail->pipes = pipes;
    return STATUS_OK;
}

static status unseat(world *live, const crew_record *member, vessel **craft, error *err) {
    part_record *part = NULL;
    TRY(residents_find(live, member->vessel, craft, err));
    TRY(damage_refuse(&(*craft)->record, err));
    TRY(open_hatch(live, *craft, member, &part, err));
    for (size_t seat = part->crew.count; seat-- > 0;) {
        if (text_equal(part->crew.items[seat].id, member->id)) {
            part_remove_occupant(part, seat);
        }
    }
    return STATUS_OK;
}

status roster_disembark(world *live, const crew_record *member, error *err) {
    vessel *craft = NULL;
    if (member->status != CREW_ABOARD) {
        return STATUS_OK;
    }
    TRY(unseat(live, member, &craft, err));
    return close_hatch(live, craft, member->supplies.count > 0, err);
}

/* `old` is the member as they already are aboard, or null. They are never out of the vessel, or
 * the others would have their supplies for an instant, and so a new period of grace. */
static status board(world *live, const crew_record *old, crew_record member, error *err) {
    vessel *craft = NULL;
    part_record *part = NULL;
    status found = steering_find(live, member.vessel, &craft, err);
    if (found == STATUS_NOT_FOUND) {
        return INVALID(err, "/vessel", "there is no vessel \"%s\"", member.vessel);
    }
    TRY_UNDER(found, err, "/vessel");
    TRY(open_hatch(live, craft, &member, &part, err));
    TRY(old ? unseat(live, old, &craft, err) : STATUS_OK);
    TRY(record_adopt(&OCCUPANT_RECORD, &member, &craft->detail->memory, err));
    TRY(part_add_occupant(part, member, &craft->detail->memory, err));
    return close_hatch(live, craft, member.supplies.count > 0 || (old && old->supplies.count > 0),
                       err);
}

/* A move or an edit does not start the grace period again; only supplies do. */
static void carry_shortages(const crew_record *old, crew_record *member) {
    forget_shortages(member->supplies);
    for (size_t i = 0; old && i < old->supplies.count; i++) {
        for (size_t k = 0; k < member->supplies.count; k++) {
            if (text_equal(member->supplies.items[k].resource, old->supplies.items[i].resource)) {
                member->supplies.items[k].short_since = old->supplies.items[i].short_since;
            }
        }
    }
}

static status edit_lost(world *live, crew_record kept, const crew_record *member, error *err) {
    if (!text_equal(member->vessel, kept.vessel) || !text_equal(member->part, kept.part)) {
        return FAIL(err, STATUS_CONFLICT, "\"%s\" has been lost, and cannot be moved", kept.id);
    }
    kept.name = member->name;
    kept.role = member->role;
    kept.meta = member->meta;
    return store_write_item(live->records, TABLE_CREW, &kept, err);
}

status roster_put(world *live, const crew_record *old, crew_record *member, arena *memory,
                  error *err) {
    if (old && old->status == CREW_LOST) {
        return edit_lost(live, *old, member, err);
    }
    member->status = CREW_AVAILABLE;
    carry_shortages(old, member);
    TRY(roster_complete(live, member, memory, err));
    bool stays = old && old->vessel && text_equal(old->vessel, member->vessel);
    TRY(old && !stays ? roster_disembark(live, old, err) : STATUS_OK);
    return member->vessel ? board(live, stays ? old : NULL, *member, err)
                          : store_write_item(live->records, TABLE_CREW, member, err);
}

void roster_release(crew_record *member) {
    member->status = CREW_AVAILABLE;
    member->vessel = member->part = NULL;
    forget_shortages(member->supplies);
}

static status recall_stored(world *live, const char *id, error *err) {
    crew_list aboard;
    TRY(store_list_aboard(live->records, id, &aboard, &live->journal.memory, err));
    for (size_t i = 0; i < aboard.count; i++) {
        roster_release(&aboard.items[i]);
        TRY(store_write_item(live->records, TABLE_CREW, &aboard.items[i], err));
    }
    return STATUS_OK;
}

status roster_recall(world *live, const vessel *craft, error *err) {
    if (craft->record.damage) {
        return recall_stored(live, craft->id, err);
    }
    part_list parts = craft->detail ? craft->detail->built.structure.parts : (part_list){0};
    for (size_t i = 0; i < parts.count; i++) {
        for (size_t seat = 0; seat < parts.items[i].crew.count; seat++) {
            crew_record member = part_occupant(&parts.items[i], seat, NULL);
            roster_release(&member);
            TRY(store_write_item(live->records, TABLE_CREW, &member, err));
        }
    }
    return STATUS_OK;
}
