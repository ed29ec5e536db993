#include "schema/records/limits.h"
#include "storage/ksp/career/career.h"
#include "storage/ksp/ratings.h"

typedef struct roster {
    ksp_importer *importer;
    LIST_OF(const config_entry *) entries;
    name_map by_name; /* Those entries. */
    name_map listed;  /* The names of those who are in the archive. */
    name_map ids;
} roster;

/* The entries are KERBAL, or before 0.24 CREW. */
static status index_entries(roster *work, const config_entry *game, error *err) {
    arena *memory = work->importer->memory;
    const config_entry *all = config_node(game, "ROSTER");
    for (const config_entry *entry = all ? all->first : NULL; entry; entry = entry->next) {
        const char *name = NULL;
        TRY(config_text(config_value(entry, "name"), &name, memory, err));
        if (name) {
            TRY(ARENA_GROW(memory, work->entries, err));
            work->entries.items[work->entries.count++] = entry;
            TRY(name_map_put(&work->by_name, name, (void *)entry, err));
        }
    }
    return STATUS_OK;
}

/* Gives null for one who has been added already. */
static status add_member(roster *work, const config_entry *named, crew_record **member,
                         error *err) {
    static const char *const kept[] = {"type", "state", NULL};
    ksp_importer *importer = work->importer;
    crew_list *crew = &importer->archive->crew;
    const char *name = NULL;
    *member = NULL;
    TRY(config_text(named, &name, importer->memory, err));
    if (name_map_get(&work->listed, name)) {
        return STATUS_OK;
    }
    TRY(name_map_put(&work->listed, name, work, err));
    TRY(ARENA_GROW(importer->memory, *crew, err));
    crew_record *added = *member = &crew->items[crew->count++];
    record_init(&CREW_RECORD, added);
    added->name = name;
    TRY(importer_new_id(importer, &work->ids, name, "kerbal", &added->id, err));
    TRY(ARENA_NEW(importer->memory, added->supplies.items, 0, err));
    const config_entry *entry = name_map_get(&work->by_name, name);
    if (!entry) {
        return STATUS_OK;
    }
    TRY(config_text(config_value(entry, "trait"), &added->role, importer->memory, err));
    json_writer meta = importer_begin_meta(importer);
    TRY(importer_copy_values(importer, &meta, entry, kept, err));
    return importer_end_meta(importer, &meta, &added->meta, err);
}

/* Before 0.24 a seat holds an index into the roster, and not a name. */
static const config_entry *name_in_seat(const roster *work, const config_entry *seat) {
    double index = NAN;
    rating_list(seat, &index, 1);
    if (!(index >= 0 && index < (double)work->entries.count)) {
        return seat;
    }
    const config_entry *entry = work->entries.items[(size_t)index];
    return config_span_is(entry->name, "CREW") ? config_value(entry, "name") : seat;
}

static status board_part(roster *work, const config_entry *node, vessel_record *vessel,
                         const char *part, error *err) {
    const config_entry *seat = config_value(node, "crew");
    if (config_count(seat) > MOST_PART_ENTRIES) {
        return FAIL_ON_LINE(err, STATUS_TOO_LARGE, node->line,
                            "this PART is past the limit of %d crew", MOST_PART_ENTRIES);
    }
    for (; seat; seat = config_next(seat)) {
        crew_record *member = NULL;
        if (seat->text.length == 0) {
            continue;
        }
        vessel->expendable = false;
        vessel->expires = NAN;
        TRY(add_member(work, name_in_seat(work, seat), &member, err));
        if (member) {
            member->status = CREW_ABOARD;
            member->vessel = vessel->id;
            member->part = part;
        }
    }
    return STATUS_OK;
}

/* Old saves number the states: 2 is dead, and 3 missing. Applicants, and those who are yet to be
 * rescued or hired, are not the player's. */
static status add_ashore(roster *work, const config_entry *entry, error *err) {
    bool dead = rating_is(entry, "state", "Dead") || rating_is(entry, "state", "2");
    bool missing = rating_is(entry, "state", "Missing") || rating_is(entry, "state", "3");
    crew_record *member = NULL;
    if (rating_is(entry, "type", "Applicant") || rating_is(entry, "type", "Unowned")) {
        return STATUS_OK;
    }
    TRY(add_member(work, config_value(entry, "name"), &member, err));
    if (member && (dead || missing)) {
        member->status = CREW_LOST;
        member->cause = dead ? "died in the game" : "is missing in the game";
    }
    return STATUS_OK;
}

static status read_roster(roster *work, const config_entry *game, error *err) {
    ksp_importer *importer = work->importer;
    TRY(index_entries(work, game, err));
    for (size_t i = 0; i < importer->archive->vessels.count; i++) {
        archived_vessel *entry = &importer->archive->vessels.items[i];
        const part_record *part = entry->structure.parts.items;
        for (const config_entry *node = config_node(importer->vessel_nodes[i], "PART"); node;
             node = config_next(node), part++) {
            TRY(board_part(work, node, &entry->vessel, part->id, err));
        }
    }
    for (size_t i = 0; i < work->entries.count; i++) {
        TRY(add_ashore(work, work->entries.items[i], err));
    }
    return STATUS_OK;
}

status ksp_read_roster(ksp_importer *importer, const config_entry *game, error *err) {
    roster work = {.importer = importer};
    status result = read_roster(&work, game, err);
    name_map_release(&work.by_name);
    name_map_release(&work.listed);
    name_map_release(&work.ids);
    return result;
}
