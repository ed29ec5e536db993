/* The background vessels on conics about one body, each cut down to its id and its orbit. */
#ifndef SERVICE_WORLD_BLIPS_H
#define SERVICE_WORLD_BLIPS_H

#include "physics/orbit/conic_table.h"
#include "schema/base/name_map.h"
#include "service/motion/approach.h"

typedef struct blip {
    conic_entry entry; /* Listed while it is shown. It must come first. */
    double pull;       /* [m/s²] The most that gravity gives it. */
    conic_floor lowest;
    char id[];
} blip;

/* All zeros is empty. A blip never moves, and lasts until the set is released. */
typedef struct blip_set {
    conic_table shown;
    name_map by_id;
    arena memory;
} blip_set;

enum { BLIPS_A_BATCH = 128 };

/* Some of those that are shown, with their states. All zeros is before the first. */
typedef struct blip_batch {
    state_block states[BLIPS_A_BATCH / ROWS_A_BLOCK];
    conic_entry *const *entries;
    size_t first, count;
    shelf_kind shelf;
} blip_batch;

/* Moves on to the next batch, placed at `time`. Returns false if there is none. */
bool blips_place_next(const blip_set *set, simd_level simd, double time, blip_batch *batch);

static inline const blip *blip_in(const blip_batch *batch, size_t index) {
    return (const blip *)batch->entries[index];
}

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
