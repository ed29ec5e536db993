#include "service/vessel/succession.h"

#include "schema/base/name_map.h"
#include "service/vessel/homes.h"
#include "service/vessel/naming.h"

typedef struct identity {
    const char *id;      /* Null for the vessel's own. */
    const piece *holder; /* Where it stands highest so far. */
    standing best;
    const piece *counted; /* The piece that `tally` is for. */
    standing tally;
} identity;

typedef struct succession {
    const assembly *built;
    identity own;
    name_map docked;
    arena *memory;
} succession;

static void count_part(standing *sum, const assembly *built, size_t part) {
    const part_traits *traits = &built->traits[part];
    sum->mass += built->masses[part].mass;
    for (size_t i = 0; i < traits->components.count; i++) {
        sum->controlled |= traits->components.items[i].type == COMPONENT_CONTROL;
    }
}

standing standing_of(const assembly *built) {
    standing whole = {.survives = true};
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        count_part(&whole, built, i);
    }
    return whole;
}

bool standing_is_above(standing a, standing b) {
    if (a.survives != b.survives) {
        return a.survives;
    }
    return a.controlled != b.controlled ? a.controlled : a.mass > b.mass;
}

static identity *identity_of(succession *work, const part_record *part) {
    return part->home ? name_map_get(&work->docked, part->home->vessel) : &work->own;
}

static status find_identities(succession *work, error *err) {
    text_list ids;
    identity *all = NULL;
    TRY(homes_list(work->built->structure.parts, &ids, work->memory, err));
    TRY(ARENA_NEW(work->memory, all, ids.count, err));
    for (size_t i = 0; i < ids.count; i++) {
        all[i].id = ids.items[i];
        TRY(name_map_put(&work->docked, all[i].id, &all[i], err));
    }
    return STATUS_OK;
}

/* A tally only rises, so it can be compared as it grows. Of equals, the first piece wins. */
static void attract_identities(succession *work, const piece *each) {
    for (size_t i = 0; i < each->sources.count; i++) {
        identity *owner = identity_of(work, &each->parts.structure.parts.items[i]);
        if (owner->counted != each) {
            owner->counted = each;
            owner->tally = (standing){.survives = !each->destroyed};
        }
        count_part(&owner->tally, work->built, each->sources.items[i]);
        if (standing_is_above(owner->tally, owner->best)) {
            owner->best = owner->tally;
            owner->holder = each;
        }
    }
}

static heir choose_heir(succession *work, const piece *each) {
    if (work->own.holder == each) {
        return (heir){.keeps_id = true};
    }
    const identity *leader = NULL;
    standing unclaimed = {.survives = !each->destroyed};
    for (size_t i = 0; i < each->sources.count; i++) {
        const identity *owner = identity_of(work, &each->parts.structure.parts.items[i]);
        if (owner->holder != each) {
            count_part(&unclaimed, work->built, each->sources.items[i]);
        } else if (!leader || standing_is_above(owner->best, leader->best)) {
            leader = owner;
        }
    }
    bool leads = leader && !standing_is_above(unclaimed, leader->best);
    return (heir){.undocked = leads ? leader->id : NULL};
}

static bool stays_docked(const succession *work, const char *id, const piece *each, heir chosen) {
    const identity *owner = name_map_get(&work->docked, id);
    return owner && owner->holder == each && owner->id != chosen.undocked;
}

static void forget_other_homes(const succession *work, piece *each, heir chosen) {
    structure_record *structure = &each->parts.structure;
    for (size_t i = 0; i < structure->parts.count; i++) {
        part_home **home = &structure->parts.items[i].home;
        *home = *home && stays_docked(work, (*home)->vessel, each, chosen) ? *home : NULL;
    }
    for (size_t i = 0; i < structure->graph.edges.count; i++) {
        edge_home **home = &structure->graph.edges.items[i].home;
        *home = *home && stays_docked(work, (*home)->vessel, each, chosen) ? *home : NULL;
    }
}

static status settle(succession *work, piece_list pieces, heir *heirs, error *err) {
    TRY(find_identities(work, err));
    for (size_t i = 0; i < pieces.count; i++) {
        attract_identities(work, &pieces.items[i]);
    }
    for (size_t i = 0; i < pieces.count; i++) {
        piece *each = &pieces.items[i];
        heirs[i] = choose_heir(work, each);
        if (heirs[i].undocked) {
            homes_restore_axes(&each->parts, heirs[i].undocked);
        }
        if (!heirs[i].keeps_id && work->docked.count > 0) {
            TRY(naming_restore(&each->parts, heirs[i].undocked, work->memory, err));
        }
        forget_other_homes(work, each, heirs[i]);
    }
    return STATUS_OK;
}

status succession_settle(const assembly *built, piece_list pieces, heir **heirs, arena *memory,
                         error *err) {
    succession work = {.built = built, .memory = memory};
    TRY(ARENA_NEW(memory, *heirs, pieces.count, err));
    status result = settle(&work, pieces, *heirs, err);
    name_map_release(&work.docked);
    return result;
}
