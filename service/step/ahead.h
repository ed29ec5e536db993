/* A vessel is a chain of allocations, and a large bubble's do not fit in cache. A pass over the
 * flyers therefore asks for each link of the chain some turns before it follows that link. */
#ifndef SERVICE_STEP_AHEAD_H
#define SERVICE_STEP_AHEAD_H

#include "physics/memory/prefetch.h"
#include "service/step/arrays.h"

/* Even the nearest is past the batch that is being staged. */
enum { RIGS_AHEAD = 32, DETAILS_AHEAD = 36, VESSELS_AHEAD = 40, FLYERS_AHEAD = 44 };

/* Fewer vessels than this stay in cache, where asking would only cost time. */
enum { LEAST_UNCACHED = 1000 };

PREFETCH_INLINE bool is_worth_fetching(size_t index, size_t count) {
    return count >= LEAST_UNCACHED && index + FLYERS_AHEAD < count;
}

/* The two are that many turns ahead. */
PREFETCH_INLINE void fetch_parts(const vessel *middle, const vessel *near) {
    if (middle->detail) {
        PREFETCH_MEMBERS(*middle->detail, built.joined, built.links);
        PREFETCH_MEMBERS(*middle->detail, machinery, state_changed);
    }
    if (near->detail && near->detail->machinery) {
        prefetch(near->detail->machinery, sizeof(rig));
    }
}

/* Leaves out its names, and when it is next due. */
PREFETCH_INLINE void fetch_vessel(const vessel *far) {
    PREFETCH_MEMBERS(*far, record.handling, record.handling);
    PREFETCH_MEMBERS(*far, record.helm, record.reach);
    PREFETCH_MEMBERS(*far, track, listed);
}

/* Each is for a pass that is at `index`. A processor waits for only some twenty lines at once, so a
 * pass with work to do calls the last two apart. */
PREFETCH_INLINE void fetch_entrants_ahead(const step_arrays *step, const vessel_array *all,
                                          size_t index) {
    if (is_worth_fetching(index, all->count)) {
        vessel *const *at = &all->items[index];
        prefetch(&step->flyers.items[index + RIGS_AHEAD], sizeof(flyer));
        fetch_vessel(at[VESSELS_AHEAD]);
        fetch_parts(at[DETAILS_AHEAD], at[RIGS_AHEAD]);
    }
}

PREFETCH_INLINE void fetch_vessel_ahead(const step_arrays *step, size_t index) {
    if (is_worth_fetching(index, step->awake_count)) {
        fetch_vessel(step->flyers.items[index + VESSELS_AHEAD].craft);
    }
}

PREFETCH_INLINE void fetch_flyer_ahead(const step_arrays *step, size_t index) {
    if (is_worth_fetching(index, step->awake_count)) {
        const flyer *at = &step->flyers.items[index];
        prefetch(at + FLYERS_AHEAD, sizeof(flyer));
        prefetch(&step->mechanisms.items[index + RIGS_AHEAD], sizeof(mechanism));
        prefetch(at[RIGS_AHEAD].links, 2 * sizeof(rigid_motion));
        fetch_parts(at[DETAILS_AHEAD].craft, at[RIGS_AHEAD].craft);
    }
}

#endif
