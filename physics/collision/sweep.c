/* Boxes are first parted into crowds, at gaps along the axes, until each crowd suits one moving
 * frame. A crowd is swept along the axis on which it is most spread out. That alone would cost a
 * pile n^(5/3), so the other two axes are cut into columns a few boxes wide, each swept by itself.
 * All this only proposes pairs: the last word is with a test of the two boxes alone. */
#include "physics/collision/sweep.h"

#include <string.h>

#include "physics/collision/crowd.h"
#include "physics/collision/geometry.h"
#include "physics/collision/radix.h"

enum {
    KEY_SHIFT = 32,    /* A word to be sorted is a key above an index. */
    COLUMN_BITS = 16,  /* A column's key is two coordinates of this size. */
    FEW_BOXES = 6,     /* So few are quicker to try in every pair. */
    MOST_PARTINGS = 16 /* Of one box's crowds, which keeps the work linear. */
};

/* The width of a column, in root-mean-square widths of a box. By the Cauchy-Schwarz
 * inequality the mean box then stands in at most (1 + 1/2)² columns. */
static const double COLUMN_WIDTH = 2;

typedef struct crowd {
    size_t first, count; /* Among the members. */
    unsigned partings;
} crowd;

/* The axis of a sweep, and the two across it. */
typedef struct column_grid {
    unsigned along, across[2];
    uint64_t scales[2]; /* Columns to the whole lattice. */
} column_grid;

struct sweeper {
    ARRAY_OF(lattice_box) members, copies;
    ARRAY_OF(crowd) waiting;
    ARRAY_OF(uint64_t) words, spare, found;
    ARRAY_OF(size_t) strangers; /* For each box of a column, the next that has another owner. */
};

sweeper *sweeper_create(void) {
    return calloc(1, sizeof(sweeper));
}

void sweeper_destroy(sweeper *scratch) {
    if (!scratch) {
        return;
    }
    free(scratch->members.items);
    free(scratch->copies.items);
    free(scratch->waiting.items);
    free(scratch->words.items);
    free(scratch->spare.items);
    free(scratch->found.items);
    free(scratch->strangers.items);
    free(scratch);
}

static uint64_t word_of(uint32_t key, size_t index) {
    return (uint64_t)key << KEY_SHIFT | index;
}

static uint32_t key_of(uint64_t word) {
    return (uint32_t)(word >> KEY_SHIFT);
}

static bool sort_words(sweeper *scratch, uint64_t *words, size_t count, unsigned first_bit) {
    if (!ARRAY_RESERVE(scratch->spare, count)) {
        return false;
    }
    radix_sort(words, scratch->spare.items, count, first_bit);
    return true;
}

/* Records two boxes if they meet. Returns false if memory has run out, as all below do. */
static bool try_pair(sweeper *scratch, const swept_box *boxes, uint32_t one, uint32_t other) {
    uint32_t first = one < other ? one : other, second = one < other ? other : one;
    return !swept_boxes_meet(&boxes[first], &boxes[second]) ||
           ARRAY_ADD(scratch->found, word_of(first, second));
}

static bool try_every_pair(sweeper *scratch, const swept_box *boxes, const lattice_box *members,
                           size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count; j++) {
            if (!try_pair(scratch, boxes, members[i].index, members[j].index)) {
                return false;
            }
        }
    }
    return true;
}

static bool sort_along(sweeper *scratch, lattice_box *members, size_t count, unsigned axis) {
    uint64_t *words = scratch->words.items;
    for (size_t i = 0; i < count; i++) {
        words[i] = word_of(members[i].low[axis], i);
    }
    if (!sort_words(scratch, words, count, KEY_SHIFT)) {
        return false;
    }
    memcpy(scratch->copies.items, members, count * sizeof *members);
    for (size_t i = 0; i < count; i++) {
        members[i] = scratch->copies.items[(uint32_t)words[i]];
    }
    return true;
}

/* Queues the pieces between the gaps along `axis`, if there are any gaps. */
static bool part_along(sweeper *scratch, crowd whole, unsigned axis) {
    lattice_box *members = scratch->members.items + whole.first;
    if (!sort_along(scratch, members, whole.count, axis)) {
        return false;
    }
    size_t start = 0;
    uint32_t reached = 0;
    for (size_t end = 1; end <= whole.count; end++) {
        uint32_t high = members[end - 1].high[axis];
        reached = high > reached ? high : reached;
        if (end < whole.count ? members[end].low[axis] > reached : start > 0) {
            crowd piece = {whole.first + start, end - start, whole.partings + 1};
            if (!ARRAY_ADD(scratch->waiting, piece)) {
                return false;
            }
            start = end;
        }
    }
    return true;
}

static column_grid choose_grid(const double widths[3]) {
    column_grid grid = {.along = vec3_greatest_axis((vec3){-widths[0], -widths[1], -widths[2]})};
    for (unsigned side = 0; side < 2; side++) {
        unsigned axis = (grid.along + 1 + side) % 3;
        double columns = (1 << LATTICE_BITS) / (COLUMN_WIDTH * widths[axis] + 1);
        grid.across[side] = axis;
        grid.scales[side] = (uint64_t)clamped(columns, 1, 1 << COLUMN_BITS);
    }
    return grid;
}

static uint32_t column_at(const column_grid *grid, unsigned side, uint32_t step) {
    return (uint32_t)(step * grid->scales[side] >> LATTICE_BITS);
}

/* Renames the axes of `box`, so that the sweep is along the first. */
static lattice_box turn_to_grid(const lattice_box *box, const column_grid *grid) {
    unsigned x = grid->along, y = grid->across[0], z = grid->across[1];
    return (lattice_box){{box->low[x], box->low[y], box->low[z]},
                         {box->high[x], box->high[y], box->high[z]},
                         box->index,
                         box->owner};
}

/* Leaves a word for each column that each member stands in, by column and then by member. */
static bool fill_columns(sweeper *scratch, const lattice_box *members, size_t count,
                         const column_grid *grid) {
    scratch->words.count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *low = members[i].low, *high = members[i].high;
        uint32_t last_u = column_at(grid, 0, high[1]), last_v = column_at(grid, 1, high[2]);
        for (uint32_t u = column_at(grid, 0, low[1]); u <= last_u; u++) {
            for (uint32_t v = column_at(grid, 1, low[2]); v <= last_v; v++) {
                if (!ARRAY_ADD(scratch->words, word_of(u << COLUMN_BITS | v, i))) {
                    return false;
                }
            }
        }
    }
    return sort_words(scratch, scratch->words.items, scratch->words.count, KEY_SHIFT);
}

/* Two boxes may share several columns. Their pair belongs to the one where their overlap begins,
 * which is where on each axis at least one of them begins. `edges` are where this column does. */
static bool overlap_begins_in(const lattice_box *a, const lattice_box *b, const uint32_t edges[3]) {
    int overlap = 1;
    for (int axis = 1; axis < 3; axis++) {
        uint32_t low = a->low[axis] > b->low[axis] ? a->low[axis] : b->low[axis];
        overlap &= (low <= a->high[axis]) & (low <= b->high[axis]) & (low >= edges[axis]);
    }
    return overlap;
}

/* Returns the least lattice coordinate that is in `column`. */
static uint32_t column_edge(const column_grid *grid, unsigned side, uint64_t column) {
    return (uint32_t)(((column << LATTICE_BITS) + grid->scales[side] - 1) / grid->scales[side]);
}

static bool sweep_column(sweeper *scratch, const swept_box *boxes, size_t count,
                         const uint32_t edges[3]) {
    const lattice_box *row = scratch->copies.items;
    size_t *strangers = scratch->strangers.items;
    for (size_t i = count; i-- > 0;) {
        const lattice_box own = row[i];
        strangers[i] = i + 1 < count && row[i + 1].owner == own.owner ? strangers[i + 1] : i + 1;
        for (size_t j = strangers[i]; j < count && row[j].low[0] <= own.high[0]; j++) {
            if (row[j].owner == own.owner) {
                j = strangers[j] - 1;
            } else if (overlap_begins_in(&own, &row[j], edges) &&
                       !try_pair(scratch, boxes, own.index, row[j].index)) {
                return false;
            }
        }
    }
    return true;
}

static bool sweep_crowd(sweeper *scratch, const swept_box *boxes, lattice_box *members,
                        size_t count, column_grid grid) {
    for (size_t i = 0; i < count; i++) {
        members[i] = turn_to_grid(&members[i], &grid);
    }
    if (!sort_along(scratch, members, count, 0) || !fill_columns(scratch, members, count, &grid)) {
        return false;
    }
    const uint64_t *word = scratch->words.items, *end = word + scratch->words.count;
    while (word < end) {
        uint32_t column = key_of(*word);
        size_t length = 0;
        for (; word < end && key_of(*word) == column; word++) {
            scratch->copies.items[length++] = members[(uint32_t)*word];
        }
        const uint32_t edges[] = {0, column_edge(&grid, 0, column >> COLUMN_BITS),
                                  column_edge(&grid, 1, column % (1 << COLUMN_BITS))};
        if (!sweep_column(scratch, boxes, length, edges)) {
            return false;
        }
    }
    return true;
}

static bool has_one_owner(const lattice_box *members, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (members[i].owner != members[0].owner) {
            return false;
        }
    }
    return true;
}

static bool part_or_sweep(sweeper *scratch, const swept_box *boxes, crowd whole) {
    lattice_box *members = scratch->members.items + whole.first;
    if (has_one_owner(members, whole.count)) {
        return true;
    }
    if (whole.count <= FEW_BOXES) {
        return try_every_pair(scratch, boxes, members, whole.count);
    }
    crowd_survey survey = crowd_fit(boxes, members, whole.count);
    if (!survey.close_knit && whole.partings < MOST_PARTINGS) {
        size_t waiting = scratch->waiting.count;
        for (unsigned turn = 0; turn < 3; turn++) {
            if (!part_along(scratch, whole, (whole.partings + turn) % 3)) {
                return false;
            }
            if (scratch->waiting.count > waiting) {
                return true;
            }
        }
    }
    return sweep_crowd(scratch, boxes, members, whole.count, choose_grid(survey.widths));
}

/* Queues all the boxes as one crowd. */
static bool begin(sweeper *scratch, const swept_box *boxes, size_t count) {
    scratch->waiting.count = scratch->found.count = 0;
    if (!ARRAY_RESERVE(scratch->members, count) || !ARRAY_RESERVE(scratch->copies, count) ||
        !ARRAY_RESERVE(scratch->words, count) || !ARRAY_RESERVE(scratch->strangers, count)) {
        return false;
    }
    crowd all = {0};
    for (size_t i = 0; i < count; i++) {
        if (crowd_admits(&boxes[i])) {
            scratch->members.items[all.count++] =
                (lattice_box){.index = (uint32_t)i, .owner = boxes[i].owner};
        }
    }
    return all.count < 2 || ARRAY_ADD(scratch->waiting, all);
}

bool sweep_find_pairs(sweeper *scratch, const swept_box *boxes, size_t count, box_pairs *pairs) {
    pairs->count = 0;
    bool sound = begin(scratch, boxes, count);
    while (sound && scratch->waiting.count > 0) {
        sound = part_or_sweep(scratch, boxes, scratch->waiting.items[--scratch->waiting.count]);
    }
    uint64_t *found = scratch->found.items;
    if (!sound || !sort_words(scratch, found, scratch->found.count, 0) ||
        !ARRAY_RESIZE(*pairs, scratch->found.count)) {
        return false;
    }
    for (size_t i = 0; i < pairs->count; i++) {
        pairs->items[i] = (box_pair){key_of(found[i]), (uint32_t)found[i]};
    }
    return true;
}
