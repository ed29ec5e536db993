#include "service/world/damage.h"

#include "service/world/grid.h"
#include "service/world/residents.h"
#include "storage/sql/damage.h"
#include "storage/sql/history.h"
#include "storage/sql/structures.h"
#include "storage/sql/vessels.h"

static status check_totals(const totals_record *totals, bool needed, error *err) {
    vec3 moments = totals->inertia.moments;
    if (isnan(totals->mass)) {
        return needed ? INVALID(err, "/totals/mass", "is missing") : STATUS_OK;
    }
    bool complete = isfinite(totals->center_of_mass.x + totals->inertia.frame.w);
    return complete && moments.x >= 0 && moments.y >= 0 && moments.z >= 0
               ? STATUS_OK
               : INVALID(err, "/totals", "is not the mass of any body");
}

/* It runs for every stub that is read, so it asks only what motion cannot do without. */
status damage_check_anchor(const world *live, const anchor_record *anchor, error *err) {
    const path_record *path = &anchor->path;
    const body *centre = NULL;
    bool integrated = path->type == PATH_INTEGRATED;
    TRY_UNDER(planets_find(&live->planets, path->body, &centre, err), err, "/path/body");
    if (anchor->start > live->now + GRID_TOLERANCE) {
        return INVALID(err, "/start", "is after the save's time");
    }
    if (integrated && !anchor->dynamics) {
        return INVALID(err, "/dynamics", "is required with an integrated path");
    }
    if (integrated && (path->time != anchor->start || anchor->spin.time != anchor->start)) {
        return INVALID(err, "/start", "must be the time of an integrated path, and of its spin");
    }
    if (path->type == PATH_CONIC && centre->gm > 0 && vec3_is_zero(path->state.position)) {
        return INVALID(err, "/path/position", "is the very centre of %s", centre->name);
    }
    return check_totals(&anchor->totals, integrated, err);
}

static status check_anchor(const void *live, const anchor_record *anchor, error *err) {
    return damage_check_anchor(live, anchor, err);
}

void damage_expect(world *live) {
    store_vet_with(live->records,
                   (vetting){check_anchor, live, live->planets.descent[0]->name, live->now});
}

static status examine(world *live, const vessel_record *stub, arena *scratch, error *err) {
    structure_record structure;
    assembly built;
    segment_list history;
    TRY(store_read_structure(live->records, stub->id, &structure, scratch, err));
    TRY(residents_assemble(live, stub, &built, scratch, err));
    return store_list_segments(live->records, stub->id, -INFINITY, STORE_ALL, &history, scratch,
                               err);
}

/* Only the last commit counts: the work that failed may have left the vessel half changed. */
static bool convict(world *live, const char *id, arena *scratch) {
    error fault = {0};
    vessel_record *stub = NULL;
    if (world_begin(live, &fault) != STATUS_OK ||
        store_find_vessel(live->records, id, &stub, scratch, &fault) != STATUS_OK || !stub ||
        stub->damage) {
        return false;
    }
    return examine(live, stub, scratch, &fault) != STATUS_OK && error_is_damage(&fault) &&
           store_note_damage(live->records, id, &fault, &(error){0}) == STATUS_OK;
}

bool damage_triage(world *live) {
    char id[ID_SIZE];
    arena scratch = {0};
    store_take_suspect(live->records, id);
    if (!id[0]) {
        return false;
    }
    world_abandon(live);
    bool found = convict(live, id, &scratch);
    world_abandon(live);
    store_take_suspect(live->records, id);
    arena_release(&scratch);
    return found;
}

status damage_record_found(world *live, error *err) {
    for (size_t i = 0; i < store_noted_damage(live->records).count; i++) {
        damage_record note = store_noted_damage(live->records).items[i];
        vessel_record *stub = NULL;
        TRY(store_find_vessel(live->records, note.id, &stub, &live->journal.memory, err));
        if (stub) { /* It may have been found in order to be deleted. */
            TRY(store_set_aside(live->records, &note, err));
            TRY(journal_log(live, event_of(EVENT_SET_ASIDE, note.id, live->now), err,
                            "is damaged, and was set aside: %s", note.damage));
        }
    }
    return STATUS_OK;
}

void damage_forget(world *live) {
    store_forget_damage(live->records);
}

status damage_refuse(const vessel_record *record, error *err) {
    return record->damage ? FAIL(err, STATUS_CONFLICT,
                                 "the vessel \"%s\" is damaged, and can only be deleted: %.400s",
                                 record->id, record->damage)
                          : STATUS_OK;
}
