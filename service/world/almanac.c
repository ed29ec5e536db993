#include "service/world/almanac.h"

#include <string.h>

#include "service/resources/spell_log.h"

/* Some thousands of vessels. Past this it starts afresh. */
enum { MOST_ALMANAC_BYTES = 4 << 20 };

typedef struct almanac_entry {
    segment_record basis; /* Only its anchor matters. */
    spell_log *spells;
} almanac_entry;

void almanac_release(almanac *known) {
    name_map_release(&known->entries);
    arena_release(&known->memory);
}

static status add_entry(almanac *known, const char *id, const segment_record *basis,
                        almanac_entry **added, error *err) {
    if (arena_size(&known->memory) >= MOST_ALMANAC_BYTES) {
        almanac_release(known);
    }
    almanac_entry *entry = NULL;
    const char *name = arena_text(&known->memory, id, strlen(id));
    TRY(ALLOCATED(name, err));
    TRY(ARENA_NEW(&known->memory, entry, 1, err));
    entry->basis = *basis;
    TRY(record_adopt(&SEGMENT_RECORD, &entry->basis, &known->memory, err));
    TRY(spell_log_open(basis->anchor.economy, &entry->spells, &known->memory, err));
    *added = entry;
    return name_map_put(&known->entries, name, entry, err);
}

status almanac_lend(almanac *known, const char *id, track *path, error *err) {
    const economy_record *economy = path->anchor->economy;
    if (!economy || !economy_is_solar(economy) || path->flight) {
        return STATUS_OK;
    }
    const segment_record basis = {.anchor = *path->anchor};
    almanac_entry *entry = name_map_get(&known->entries, id);
    if (!entry || !record_same(&SEGMENT_RECORD, &entry->basis, &basis)) {
        TRY(add_entry(known, id, &basis, &entry, err));
    }
    path->spells = entry->spells;
    return STATUS_OK;
}
