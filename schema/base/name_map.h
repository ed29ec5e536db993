/* A hash table from names to pointers. It cannot be walked, so no result depends on its order. */
#ifndef SCHEMA_BASE_NAME_MAP_H
#define SCHEMA_BASE_NAME_MAP_H

#include "schema/base/status.h"

/* All zeros is an empty map. It borrows its names, which must outlive their entries. */
typedef struct name_map {
    struct name_slot *slots;
    size_t count, capacity;
} name_map;

/* Returns the value under `name`, or null. */
void *name_map_get(const name_map *map, const char *name);

/* Adds or replaces the value under `name`. */
status name_map_put(name_map *map, const char *name, void *value, error *err);
void name_map_remove(name_map *map, const char *name);
void name_map_release(name_map *map);

#endif
