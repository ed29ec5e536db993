/* A batch of conics of every form. Each of kepler_scalar.c, kepler_sse2.c and kepler_avx2.c builds
 * this file at its own width.
 *
 * Most orbits are ellipses, so neighbours are solved as such where they lie, with no sorting. The
 * lanes that held anything else are then put right: hyperbolas in packs, and the rest one by one.
 */
#ifndef PHYSICS_ORBIT_KEPLER_KERNEL_H
#define PHYSICS_ORBIT_KEPLER_KERNEL_H

#include <float.h>

#include "physics/orbit/kepler_gather.h"

/* Orbits that are solved together: few enough to stay in the first-level cache. */
enum { RUN_SIZE = 32, BIN_SIZE = RUN_SIZE };

/* Orbits that do not fill packs where they lie. Their states are solved here, and then sent home.
 */
typedef struct bin {
    size_t count;
    const conic *orbits[BIN_SIZE];
    double times[BIN_SIZE];
    state_vector states[BIN_SIZE], *homes[BIN_SIZE];
} bin;

typedef struct batch {
    const conic *const *orbits;
    const double *times;
    state_vector *states;
    size_t count;
} batch;

typedef struct workshop {
    gathered packs[RUN_SIZE / PACK_SIZE];
    size_t doubtful[RUN_SIZE / LANE_COUNT]; /* Where each strand starts that has a lane to redo. */
    bin tail, hyperbolas;
} workshop;

LANES_INLINE void bin_put(bin *into, batch all, size_t index) {
    into->orbits[into->count] = all.orbits[index];
    into->times[into->count] = all.times[index];
    into->homes[into->count++] = &all.states[index];
}

/* Returns the end of the packs that it loads. The last is filled with repeats of the first orbit.
 */
LANES_INLINE gathered *bin_load(int sign, bin *from, gathered *next) {
    for (size_t i = from->count; i % PACK_SIZE != 0; i++) {
        from->orbits[i] = from->orbits[0];
        from->times[i] = from->times[0];
    }
    for (size_t i = 0; i < from->count; i += PACK_SIZE) {
        load_pack(sign, &from->orbits[i], &from->times[i], &from->states[i], next++);
    }
    return next;
}

LANES_INLINE void bin_deliver(bin *solved) {
    for (size_t i = 0; i < solved->count; i++) {
        *solved->homes[i] = solved->states[i];
    }
    solved->count = 0;
}

static inline void finish_hyperbolas(workshop *room) {
    solve_gathered(HYPERBOLA, room->packs, bin_load(HYPERBOLA, &room->hyperbolas, room->packs), 0);
    bin_deliver(&room->hyperbolas);
}

/* Notes each strand of the pack at `first` that has a lane to redo. Returns whether the pack has
 * any ellipse. */
LANES_INLINE bool note_doubts(batch all, size_t first, workshop *room, size_t *doubts) {
    bool any = false;
#pragma GCC unroll 2
    for (size_t i = first; i < first + PACK_SIZE; i += LANE_COUNT) {
        int ellipses = 0;
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANE_COUNT; lane++) {
            ellipses += all.orbits[i + lane]->form == CONIC_ELLIPTIC;
        }
        lanes elapsed = lanes_load(all.times + i) - LANES_GATHER(all.orbits + i, epoch);
        bool at_epoch = lanes_any(DBL_MIN - lanes_abs(elapsed));
        room->doubtful[*doubts] = i;
        *doubts += (ellipses < LANE_COUNT) | at_epoch;
        any |= ellipses > 0;
    }
    return any;
}

/* Solves the orbits from `first` to `end` as ellipses. Returns how many strands are doubtful. */
LANES_INLINE size_t solve_as_ellipses(batch all, size_t first, size_t end, workshop *room) {
    size_t doubts = 0, i = first, lead = all.count - end >= RUN_SIZE ? RUN_SIZE : 0;
    gathered *next = room->packs;
    for (; i + PACK_SIZE <= end; i += PACK_SIZE) {
        __builtin_prefetch(&all.times[i + lead]);
        __builtin_prefetch(&all.orbits[all.count - i > 2 * lead ? i + 2 * lead : i]);
        bool any = note_doubts(all, i, room, &doubts);
        load_pack(ELLIPSE, all.orbits + i, all.times + i, all.states + i, next);
        next += any;
    }
    if (i < end) {
        for (size_t start = i; start < end; start += LANE_COUNT) {
            room->doubtful[doubts++] = start;
        }
        for (; i < end; i++) {
            bin_put(&room->tail, all, i);
        }
        next = bin_load(ELLIPSE, &room->tail, next);
    }
    solve_gathered(ELLIPSE, room->packs, next, lead);
    bin_deliver(&room->tail);
    return doubts;
}

LANES_INLINE void put_right(batch all, size_t index, workshop *room) {
    const conic *orbit = all.orbits[index];
    if (orbit->form > CONIC_HYPERBOLIC || all.times[index] == orbit->epoch) {
        all.states[index] = conic_state_at(orbit, all.times[index]);
    } else if (orbit->form == CONIC_HYPERBOLIC) {
        bin_put(&room->hyperbolas, all, index);
        if (room->hyperbolas.count == BIN_SIZE) {
            finish_hyperbolas(room);
        }
    }
}

/* Does the work of conic_states_at. */
LANES_INLINE void kepler_states(size_t count, const conic *const *orbits, const double *times,
                                state_vector *states) {
    const batch all = {orbits, times, states, count};
    workshop room;
    memset(room.doubtful, 0, sizeof room.doubtful);
    room.tail.count = room.hyperbolas.count = 0;
    for (size_t first = 0; first < count; first += RUN_SIZE) {
        size_t end = count - first > RUN_SIZE ? first + RUN_SIZE : count;
        size_t doubts = solve_as_ellipses(all, first, end, &room);
        for (size_t doubt = 0; doubt < doubts; doubt++) {
            size_t start = room.doubtful[doubt];
            for (size_t i = start; i < start + LANE_COUNT && i < end; i++) {
                put_right(all, i, &room);
            }
        }
    }
    finish_hyperbolas(&room);
}

#endif
