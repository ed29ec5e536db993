/* Blocks of a conic table, all of one form. Each of kepler_scalar.c, kepler_sse2.c and
 * kepler_avx2.c builds this file at its own width. */
#ifndef PHYSICS_ORBIT_KEPLER_BLOCKS_H
#define PHYSICS_ORBIT_KEPLER_BLOCKS_H

#include "physics/orbit/kepler.h"
#include "physics/orbit/kepler_stages.h"

/* A run is solved together, and is short enough to stay in the first-level cache. */
enum { PACKS_A_BLOCK = ROWS_A_BLOCK / PACK_SIZE, BLOCKS_A_RUN = 8 };

typedef const double column[ROWS_A_BLOCK];

LANES_INLINE lvec load_columns(column *columns, size_t row) {
    return (lvec){lanes_load(columns[0] + row), lanes_load(columns[1] + row),
                  lanes_load(columns[2] + row)};
}

LANES_INLINE void store_columns(double (*columns)[ROWS_A_BLOCK], size_t row, lvec value) {
    lanes_store(columns[0] + row, value.x);
    lanes_store(columns[1] + row, value.y);
    lanes_store(columns[2] + row, value.z);
}

LANES_INLINE void load_block(int sign, const conic_block *block, double time, pack *packs) {
    column *columns = block->columns;
#pragma GCC unroll 8
    for (size_t row = 0; row < ROWS_A_BLOCK; row += LANE_COUNT) {
        lane_timing timing = {lanes_load(columns[COLUMN_EPOCH] + row),
                              lanes_load(columns[COLUMN_SINCE_APSIS] + row),
                              lanes_load(columns[COLUMN_FREQUENCY_HEAD] + row),
                              lanes_load(columns[COLUMN_FREQUENCY_TAIL] + row)};
        begin_strand(sign, timing, lanes_load(columns[COLUMN_ECCENTRICITY] + row), lanes_of(time),
                     strand_at(packs, row));
    }
}

LANES_INLINE void store_block(int sign, const conic_block *block, pack *packs,
                              state_block *states) {
#pragma GCC unroll 8
    for (size_t row = 0; row < ROWS_A_BLOCK; row += LANE_COUNT) {
        spatial state = strand_state(sign, strand_at(packs, row),
                                     load_columns(block->columns + COLUMN_MAJOR, row),
                                     load_columns(block->columns + COLUMN_MINOR, row));
        store_columns(states->position, row, state.linear);
        store_columns(states->velocity, row, state.angular);
    }
}

/* Asks for share number `share`, of `shares`, of the lines of `item`. */
LANES_INLINE void fetch_share(const void *item, size_t size, int share, int shares) {
    int lines = (int)(size / CACHE_LINE);
#pragma GCC unroll 4
    for (int line = lines * share / shares; line < lines * (share + 1) / shares; line++) {
        __builtin_prefetch((const char *)item + (size_t)line * CACHE_LINE);
    }
}

/* The passes over a run are its loading, each stage, and its storing. */
LANES_INLINE void take_pass(int sign, int pass, const conic_block *block, double time, pack *packs,
                            state_block *states) {
    if (pass == 0) {
        load_block(sign, block, time, packs);
    } else if (pass <= stage_count(sign)) {
#pragma GCC unroll 8
        for (int i = 0; i < PACKS_A_BLOCK; i++) {
            run_stage(sign, pass - 1, &packs[i]);
        }
    } else {
        store_block(sign, block, packs, states);
    }
}

/* Solves the blocks from `first` to `end`, and meanwhile fetches as many after them. */
LANES_INLINE void solve_run(int sign, const block_batch *all, size_t first, size_t end) {
    pack packs[BLOCKS_A_RUN][PACKS_A_BLOCK];
    const int passes = stage_count(sign) + 2;
    const double time = all->time;
    const conic_block *blocks = all->blocks + first;
    state_block *states = all->states + first;
    size_t count = end - first;
    const conic_block *next_blocks = all->stored - end >= count ? blocks + count : blocks;
    const state_block *next_states = all->count - end >= count ? states + count : states;
#pragma GCC unroll 16
    for (int pass = 0; pass < passes; pass++) {
        for (size_t i = 0; i < count; i++) {
            fetch_share(&next_blocks[i], sizeof *blocks, pass, passes);
            fetch_share(&next_states[i], sizeof *states, pass, passes);
            take_pass(sign, pass, &blocks[i], time, packs[i], &states[i]);
        }
    }
}

/* Does the work of conic_table_states. */
LANES_INLINE void kepler_block_states(const block_batch *all) {
    for (size_t first = 0; first < all->count; first += BLOCKS_A_RUN) {
        size_t end = all->count - first > BLOCKS_A_RUN ? first + BLOCKS_A_RUN : all->count;
        if (all->elliptic) {
            solve_run(ELLIPSE, all, first, end);
        } else {
            solve_run(HYPERBOLA, all, first, end);
        }
    }
}

#endif
