#include "physics/orbit/conic_table.h"

#include <assert.h>

#include "physics/orbit/kepler.h"

static shelf_kind shelf_for(const conic *orbit) {
    if (orbit->form == CONIC_ELLIPTIC) {
        return SHELF_ELLIPSES;
    }
    return orbit->form == CONIC_HYPERBOLIC ? SHELF_HYPERBOLAS : SHELF_OTHERS;
}

static void put_vector(double (*columns)[ROWS_A_BLOCK], size_t row, vec3 value) {
    columns[0][row] = value.x;
    columns[1][row] = value.y;
    columns[2][row] = value.z;
}

static void put_row(conic_block *block, size_t row, const conic *orbit) {
    block->columns[COLUMN_EPOCH][row] = orbit->epoch;
    block->columns[COLUMN_SINCE_APSIS][row] = orbit->since_apsis;
    block->columns[COLUMN_FREQUENCY_HEAD][row] = orbit->frequency_head;
    block->columns[COLUMN_FREQUENCY_TAIL][row] = orbit->frequency_tail;
    block->columns[COLUMN_ECCENTRICITY][row] = orbit->eccentricity;
    put_vector(block->columns + COLUMN_MAJOR, row,
               vec3_scale(orbit->semi_major_axis, orbit->major));
    put_vector(block->columns + COLUMN_MINOR, row,
               vec3_scale(orbit->semi_minor_axis, orbit->minor));
}

static bool make_room(conic_shelf *shelf, shelf_kind kind) {
    size_t rows = shelf->entries.count + 1;
    return ARRAY_RESERVE(shelf->entries, rows) &&
           (kind == SHELF_OTHERS ? ARRAY_RESERVE(shelf->whole, rows)
                                 : ARRAY_RESERVE(shelf->blocks, blocks_for_rows(rows)));
}

/* The first conic of a block fills its spare rows too, since the kernel solves them all. */
static void append_to_blocks(conic_shelf *shelf, size_t row, const conic *orbit) {
    size_t place = row % ROWS_A_BLOCK, end = place == 0 ? ROWS_A_BLOCK : place + 1;
    shelf->blocks.count = blocks_for_rows(row + 1);
    for (; place < end; place++) {
        put_row(&shelf->blocks.items[row / ROWS_A_BLOCK], place, orbit);
    }
}

bool conic_table_put(conic_table *table, conic_entry *entry, const conic *orbit) {
    shelf_kind kind = shelf_for(orbit);
    conic_shelf *shelf = &table->shelves[kind];
    if (!make_room(shelf, kind)) {
        return false;
    }
    conic_table_remove(table, entry);
    *entry = (conic_entry){true, kind, shelf->entries.count++};
    shelf->entries.items[entry->row] = entry;
    if (kind == SHELF_OTHERS) {
        shelf->whole.items[shelf->whole.count++] = *orbit;
    } else {
        append_to_blocks(shelf, entry->row, orbit);
    }
    return true;
}

static void copy_row(conic_block *blocks, size_t to, size_t from) {
    for (int column = 0; column < COLUMN_COUNT; column++) {
        blocks[to / ROWS_A_BLOCK].columns[column][to % ROWS_A_BLOCK] =
            blocks[from / ROWS_A_BLOCK].columns[column][from % ROWS_A_BLOCK];
    }
}

void conic_table_remove(conic_table *table, conic_entry *entry) {
    if (!entry->listed) {
        return;
    }
    conic_shelf *shelf = &table->shelves[entry->shelf];
    size_t row = entry->row, last = --shelf->entries.count;
    shelf->entries.items[row] = shelf->entries.items[last];
    shelf->entries.items[row]->row = row;
    if (entry->shelf == SHELF_OTHERS) {
        shelf->whole.items[row] = shelf->whole.items[--shelf->whole.count];
    } else {
        copy_row(shelf->blocks.items, row, last);
        shelf->blocks.count = blocks_for_rows(last);
    }
    *entry = (conic_entry){0};
}

size_t conic_table_count(const conic_table *table) {
    size_t count = 0;
    for (int kind = 0; kind < SHELF_COUNT; kind++) {
        count += table->shelves[kind].entries.count;
    }
    return count;
}

void conic_table_release(conic_table *table) {
    for (conic_shelf *shelf = table->shelves; shelf < table->shelves + SHELF_COUNT; shelf++) {
        free(shelf->entries.items);
        free(shelf->blocks.items);
        free(shelf->whole.items);
    }
    *table = (conic_table){0};
}

static void solve_whole(const conic *orbits, size_t count, double time, state_block *states) {
    for (size_t i = 0; i < count; i++) {
        state_vector state = conic_state_at(&orbits[i], time);
        put_vector(states[i / ROWS_A_BLOCK].position, i % ROWS_A_BLOCK, state.position);
        put_vector(states[i / ROWS_A_BLOCK].velocity, i % ROWS_A_BLOCK, state.velocity);
    }
}

void conic_table_states(simd_level level, const conic_table *table, shelf_kind shelf, size_t first,
                        size_t count, double time, state_block *states) {
    static kepler_blocks *const BUILDS[SIMD_LEVEL_COUNT] = {[SIMD_SCALAR] = kepler_blocks_scalar,
                                                            [SIMD_SSE2] = kepler_blocks_sse2,
                                                            [SIMD_AVX2] = kepler_blocks_avx2};
    const conic_shelf *from = &table->shelves[shelf];
    assert(level <= simd_best_level());
    assert(first % ROWS_A_BLOCK == 0 && first + count <= from->entries.count);
    if (count == 0) {
        return;
    }
    if (shelf == SHELF_OTHERS) {
        solve_whole(from->whole.items + first, count, time, states);
        return;
    }
    size_t skipped = first / ROWS_A_BLOCK;
    BUILDS[level](&(block_batch){shelf == SHELF_ELLIPSES, from->blocks.items + skipped,
                                 blocks_for_rows(count), from->blocks.count - skipped, time,
                                 states});
}
