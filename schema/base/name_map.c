#include "schema/base/name_map.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

typedef struct name_slot {
    const char *name;
    void *value;
} name_slot;

/* FNV-1a, with the high half folded into the bits that the mask keeps. */
static size_t home_of(const name_map *map, const char *name) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (; *name; name++) {
        hash = (hash ^ (unsigned char)*name) * 0x100000001b3U;
    }
    return (size_t)(hash ^ (hash >> 32)) & (map->capacity - 1);
}

/* Returns the slot that holds `name`, or the empty one where it belongs. */
static size_t probe(const name_map *map, const char *name) {
    size_t index = home_of(map, name);
    while (map->slots[index].name && strcmp(map->slots[index].name, name) != 0) {
        index = (index + 1) & (map->capacity - 1);
    }
    return index;
}

static status enlarge(name_map *map, error *err) {
    name_map larger = {.count = map->count,
                       .capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    TRY(ALLOCATED(larger.slots, err));
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].name) {
            larger.slots[probe(&larger, map->slots[i].name)] = map->slots[i];
        }
    }
    free(map->slots);
    *map = larger;
    return STATUS_OK;
}

void *name_map_get(const name_map *map, const char *name) {
    return map->count > 0 ? map->slots[probe(map, name)].value : NULL;
}

status name_map_put(name_map *map, const char *name, void *value, error *err) {
    if (2 * map->count >= map->capacity) {
        TRY(enlarge(map, err));
    }
    name_slot *slot = &map->slots[probe(map, name)];
    map->count += slot->name == NULL;
    *slot = (name_slot){name, value};
    return STATUS_OK;
}

/* Later entries of the run move back over the hole, so that no probe stops short of its name. */
void name_map_remove(name_map *map, const char *name) {
    if (map->count == 0) {
        return;
    }
    size_t mask = map->capacity - 1;
    size_t hole = probe(map, name);
    if (!map->slots[hole].name) {
        return;
    }
    for (size_t next = (hole + 1) & mask; map->slots[next].name; next = (next + 1) & mask) {
        size_t displacement = (next - home_of(map, map->slots[next].name)) & mask;
        if (displacement >= ((next - hole) & mask)) {
            map->slots[hole] = map->slots[next];
            hole = next;
        }
    }
    map->slots[hole] = (name_slot){0};
    map->count--;
}

void name_map_release(name_map *map) {
    free(map->slots);
    *map = (name_map){0};
}
