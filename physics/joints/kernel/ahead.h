/* A large pack does not fit in cache, and a walk over it skips too much for the processor to see
 * what comes next. So each walk asks, a few turns early, for the members that it will use. Each
 * function is for a walk that is at node `index`, or at the bond that holds it. */
#ifndef PHYSICS_JOINTS_KERNEL_AHEAD_H
#define PHYSICS_JOINTS_KERNEL_AHEAD_H

#include "physics/joints/kernel/pack.h"
#include "physics/memory/prefetch.h"

/* A walk from the root may ask past the last node or bond, where the rest of the pack lies. */
enum { TURNS_AHEAD = 4 };

PREFETCH_INLINE void fetch_to_open(const pack *all, size_t index) {
    if (all->is_large) {
        PREFETCH_MEMBERS(all->nodes[index + TURNS_AHEAD], shape, owed);
        PREFETCH_MEMBERS(all->nodes[index + TURNS_AHEAD], handed, handed);
    }
}

PREFETCH_INLINE void fetch_to_prepare(const pack *all, size_t index) {
    if (all->is_large) {
        PREFETCH_MEMBERS(all->nodes[index + TURNS_AHEAD], shape.mass, owed);
        PREFETCH_MEMBERS(all->bonds[index + TURNS_AHEAD - 1], shape, impulse);
    }
}

PREFETCH_INLINE void fetch_to_factor(const pack *all, size_t index) {
    if (all->is_large && index > TURNS_AHEAD) {
        PREFETCH_MEMBERS(all->nodes[index - TURNS_AHEAD], shape.mass, owed);
        PREFETCH_MEMBERS(all->nodes[index - TURNS_AHEAD], handed, handed);
        PREFETCH_MEMBERS(all->bonds[index - TURNS_AHEAD - 1], shape.axis, angular);
        PREFETCH_MEMBERS(all->bonds[index - TURNS_AHEAD - 1], carried, follow);
    }
}

PREFETCH_INLINE void fetch_to_measure(const pack *all, size_t index) {
    if (all->is_large) {
        PREFETCH_MEMBERS(all->nodes[index + TURNS_AHEAD], shape.mass, arrival);
        PREFETCH_MEMBERS(all->bonds[index + TURNS_AHEAD - 1], shape.parent_arm, miss);
    }
}

PREFETCH_INLINE void fetch_to_solve_inward(const pack *all, size_t index) {
    if (all->is_large && index > TURNS_AHEAD) {
        PREFETCH_MEMBERS(all->nodes[index - TURNS_AHEAD], gyroscopic, owed);
        PREFETCH_MEMBERS(all->bonds[index - TURNS_AHEAD - 1], shape.child_arm, parents);
        PREFETCH_MEMBERS(all->bonds[index - TURNS_AHEAD - 1], miss, follow);
    }
}

PREFETCH_INLINE void fetch_to_solve_outward(const pack *all, size_t index) {
    if (all->is_large) {
        fetch_to_measure(all, index);
        PREFETCH_MEMBERS(all->bonds[index + TURNS_AHEAD - 1], owed, follow);
    }
}

PREFETCH_INLINE void fetch_to_finish(const pack *all, size_t index) {
    if (all->is_large) {
        PREFETCH_MEMBERS(all->nodes[index + TURNS_AHEAD], shape, arrival);
    }
}

PREFETCH_INLINE void fetch_to_store_load(const pack *all, size_t index) {
    if (all->is_large) {
        PREFETCH_MEMBERS(all->bonds[index + TURNS_AHEAD - 1], linear, impulse);
    }
}

#endif
