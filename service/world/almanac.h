/* The days and nights of the vessels whose states were lately asked for. What is known of a vessel
 * is kept with the anchor that it follows from, so it outlasts commits, and is never stale. */
#ifndef SERVICE_WORLD_ALMANAC_H
#define SERVICE_WORLD_ALMANAC_H

#include "schema/base/name_map.h"
#include "service/motion/track.h"

/* All zeros is empty. It serves one set of planets. */
typedef struct almanac {
    name_map entries; /* By vessel. */
    arena memory;
} almanac;

/* Gives a track of the vessel `id` its log of spells, if it has panels. That lasts until the next
 * call. */
status almanac_lend(almanac *known, const char *id, track *path, error *err);
void almanac_release(almanac *known);

#endif
