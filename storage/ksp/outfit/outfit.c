#include "storage/ksp/outfit/outfit.h"

#include "storage/ksp/outfit/hull.h"
#include "storage/ksp/outfit/links.h"
#include "storage/ksp/outfit/modules.h"

/* The game counts down to stage 0, and a save counts up from 1. */
static void turn_stages_round(part_list parts) {
    int64_t first = 0;
    for (const part_record *part = parts.items; part < parts.items + parts.count; part++) {
        for (size_t i = 0; i < part->traits.components.count; i++) {
            int64_t stage = part->traits.components.items[i].stage;
            first = stage != NO_INTEGER && stage > first ? stage : first;
        }
    }
    for (part_record *part = parts.items; part < parts.items + parts.count; part++) {
        for (size_t i = 0; i < part->traits.components.count; i++) {
            int64_t *stage = &part->traits.components.items[i].stage;
            *stage = *stage == NO_INTEGER ? NO_INTEGER : first - *stage + 1;
        }
    }
}

status ship_outfit(ksp_ship *ship, error *err) {
    TRY(links_add_dockings(ship, err));
    for (size_t i = 0; i < ship->pieces.count; i++) {
        if (ship->pieces.items[i].config) {
            TRY(modules_fit(ship, i, err));
            TRY(hull_fit(ship, i, err));
        }
    }
    turn_stages_round(ship->structure.parts);
    return links_add_lines(ship, err);
}
