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

/* The three are that many turns ahead. */
PREFETCH_INLINE void fetch_chain(const vessel *far, const vessel *middle, const vessel *near) {
    prefetch(far, sizeof(vessel));
    if (middle->detail) {
        prefetch(middle->detail, sizeof(vessel_detail));
    }
    if (near->detail && near->detail->machinery) {
        prefetch(near->detail->machinery, sizeof(rig));
    }
}

/* Each is for a pass that is at `index`. */
PREFETCH_INLINE void fetch_entrants_ahead(const step_arrays *step, const vessel_array *all,
                                          size_t index) {
    if (all->count >= LEAST_UNCACHED && index + VESSELS_AHEAD < all->count) {
        vessel *const *at = &all->items[index];
        prefetch(&step->flyers.items[index + RIGS_AHEAD], sizeof(flyer));
        fetch_chain(at[VESSELS_AHEAD], at[DETAILS_AHEAD], at[RIGS_AHEAD]);
    }
}

PREFETCH_INLINE void fetch_flyers_ahead(const step_arrays *step, size_t index) {
    if (step->awake_count >= LEAST_UNCACHED && index + FLYERS_AHEAD < step->awake_count) {
        const flyer *at = &step->flyers.items[index];
        prefetch(at + FLYERS_AHEAD, sizeof(flyer));
        prefetch(&step->mechanisms.items[index + RIGS_AHEAD], sizeof(mechanism));
        prefetch(at[RIGS_AHEAD].links, 2 * sizeof(rigid_motion));
        fetch_chain(at[VESSELS_AHEAD].craft, at[DETAILS_AHEAD].craft, at[RIGS_AHEAD].craft);
    }
}

#endif
