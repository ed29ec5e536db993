/* The background vessels on conics about one body, each cut down to its id and its orbit. */
#ifndef SERVICE_WORLD_BLIPS_H
#define SERVICE_WORLD_BLIPS_H

#include "physics/memory/array.h"
#include "schema/base/name_map.h"
#include "service/motion/track.h"

typedef struct blip {
    conic orbit;
    double pull; /* [m/s²] The most that gravity gives it. */
    size_t slot; /* In `shown`, from 1; 0 while it is hidden. */
    char id[];
} blip;

/* All zeros is empty. A blip never moves, and lasts until the set is released. */
typedef struct blip_set {
    ARRAY_OF(blip *) shown; /* In no order. */
    name_map by_id;
    arena memory;
} blip_set;

/* Returns the pull on an orbit that comes no nearer than `least` [m] to its body. */
double blip_pull(const conic *orbit, double least);

/* Adds the vessel `id`, or replaces its orbit. */
status blips_show(blip_set *set, const char *id, const conic *orbit, double least, error *err);

bool blips_are_showing(const blip_set *set, const char *id);

/* Does nothing unless it is shown. */
void blips_hide(blip_set *set, const char *id);

/* The space within `range` [m] of an observer, from `time` [s] on. */
typedef struct blip_watch {
    const track *observer;
    double time, range;
} blip_watch;

/* Returns a time [s] for which all that are shown stay out of it, unless a path changes. It gives
 * up, and returns 0, as soon as that is less than `least`. */
double blips_time_outside(const blip_set *set, const body *centre, blip_watch seen, double least);

void blips_release(blip_set *set);

#endif
