/* A crowd of conics that are all wanted at one time, again and again.
 *
 * Ellipses and hyperbolas are cut down to the numbers that give a state, half the size of a conic,
 * and are kept apart in blocks of arrays. So a vector is filled by one load and holds one form. */
#ifndef PHYSICS_ORBIT_CONIC_TABLE_H
#define PHYSICS_ORBIT_CONIC_TABLE_H

#include "physics/memory/array.h"
#include "physics/orbit/conic.h"

/* The same at every SIMD level. */
enum { ROWS_A_BLOCK = 8 };

/* The columns of a block. The last two are vectors: each axis times its semi-axis. */
enum {
    COLUMN_EPOCH,
    COLUMN_SINCE_APSIS,
    COLUMN_FREQUENCY_HEAD,
    COLUMN_FREQUENCY_TAIL,
    COLUMN_ECCENTRICITY,
    COLUMN_MAJOR,
    COLUMN_MINOR = COLUMN_MAJOR + 3,
    COLUMN_COUNT = COLUMN_MINOR + 3
};

typedef struct conic_block {
    double columns[COLUMN_COUNT][ROWS_A_BLOCK];
} conic_block;

typedef struct state_block {
    _Alignas(ROWS_A_BLOCK * sizeof(double)) double position[3][ROWS_A_BLOCK];
    double velocity[3][ROWS_A_BLOCK];
} state_block;

typedef enum shelf_kind { SHELF_ELLIPSES, SHELF_HYPERBOLAS, SHELF_OTHERS, SHELF_COUNT } shelf_kind;

/* Where a conic is. Its owner keeps this at one address, and the table keeps it up to date. All
 * zeros is in no table. */
typedef struct conic_entry {
    bool listed;
    shelf_kind shelf;
    size_t row;
} conic_entry;

/* Outside this folder read only `entries`. */
typedef struct conic_shelf {
    ARRAY_OF(conic_entry *) entries; /* By row, in no order. */
    ARRAY_OF(conic_block) blocks;    /* Spare rows hold some conic of the same form. */
    ARRAY_OF(conic) whole;           /* In place of blocks, for the other forms. */
} conic_shelf;

/* All zeros is empty. */
typedef struct conic_table {
    conic_shelf shelves[SHELF_COUNT];
} conic_table;

/* Lists `orbit` under `entry`, in place of any that it had. Returns false, and changes nothing, if
 * memory has run out. */
bool conic_table_put(conic_table *table, conic_entry *entry, const conic *orbit);

/* Moves the last of the shelf into the entry's row. Does nothing unless it is listed. */
void conic_table_remove(conic_table *table, conic_entry *entry);

size_t conic_table_count(const conic_table *table);

/* Leaves the table empty, and does not touch its entries. */
void conic_table_release(conic_table *table);

/* Gives the states at `time` of `count` rows of a shelf, from `first`, which must begin a block.
 * They have the bits of conic_state_at, except at a conic's very epoch, where they are its `start`
 * to round-off. The rest of the last block of `states` may be overwritten. `level` must not exceed
 * simd_best_level(). Allocates nothing. */
void conic_table_states(simd_level level, const conic_table *table, shelf_kind shelf, size_t first,
                        size_t count, double time, state_block *states);

static inline size_t blocks_for_rows(size_t count) {
    return (count + ROWS_A_BLOCK - 1) / ROWS_A_BLOCK;
}

static inline state_vector state_in_blocks(const state_block *states, size_t index) {
    const state_block *from = &states[index / ROWS_A_BLOCK];
    size_t row = index % ROWS_A_BLOCK;
    return (state_vector){{from->position[0][row], from->position[1][row], from->position[2][row]},
                          {from->velocity[0][row], from->velocity[1][row], from->velocity[2][row]}};
}

#endif
