/* While each mover keeps its governor, a held junction's level is linear in other levels. A loop is
 * cut at a few junctions, from whose levels the rest follow in one pass: x' = G x + b at the cuts.
 * (I - G) x = b is solved by elimination. A pivot is what the loop loses in going round. If that is
 * nothing, the loop runs up to full speed, unless something drains it and it runs down. */
#include "service/resources/balance_loops.h"

#include <math.h>

enum { MOST_CUTS = 64 };

#define LEAST_LOSS 1e-12 /* A loop that loses a smaller share than this is closed. */
#define LEAST_MOVE 1e-12 /* Of a level. */

typedef struct loop_member {
    double own_slope, level;
    bool passed, cut;
} loop_member;

typedef struct loop_room {
    linear *flows;        /* By tap. */
    loop_member *members; /* By junction. */
    double *matrix;
    size_t cuts[MOST_CUTS];
    double right[MOST_CUTS], levels[MOST_CUTS];
} loop_room;

typedef struct loop {
    const size_t *junctions;
    size_t count, cut_count;
} loop;

status balance_loops_open(balance *scales, arena *memory, error *err) {
    size_t count = scales->junctions.count, cuts = count < MOST_CUTS ? count : MOST_CUTS;
    TRY(ARENA_NEW(memory, scales->loops, 1, err));
    TRY(ARENA_NEW(memory, scales->loops->flows, scales->taps.count, err));
    TRY(ARENA_NEW(memory, scales->loops->members, count, err));
    return ARENA_NEW(memory, scales->loops->matrix, cuts * cuts, err);
}

static linear *flow_of(const balance *scales, const tap *subject) {
    return &scales->loops->flows[subject - scales->taps.items];
}

static bool is_governed(const linear *flow) {
    return flow->governor != NO_INDEX && flow->slope != 0;
}

/* Links a held junction to those whose levels its own depends on. */
static void link_governors(balance *scales, size_t index) {
    const junction *subject = &scales->junctions.items[index];
    loop_member *member = &scales->loops->members[index];
    *member = (loop_member){0};
    for (size_t i = 0; junction_is_held(subject) && i < subject->tap_count; i++) {
        linear *flow = flow_of(scales, subject->taps[i]);
        *flow = tap_flow(scales, subject->taps[i]);
        member->own_slope += flow->governor == index ? flow->slope : 0;
    }
    for (size_t i = 0; member->own_slope != 0 && i < subject->tap_count; i++) {
        const linear *flow = flow_of(scales, subject->taps[i]);
        if (is_governed(flow) && flow->governor != index) {
            digraph_link(&scales->graph, index, flow->governor);
        }
    }
}

static bool stays_in_loop(const balance *scales, size_t index, const linear *flow) {
    return is_governed(flow) &&
           scales->graph.component[flow->governor] == scales->graph.component[index];
}

/* Cuts at each junction that a pass needs before it has reached it. Returns false if too many. */
static bool find_cuts(balance *scales, loop *circle) {
    loop_room *room = scales->loops;
    for (size_t i = 0; i < circle->count; i++) {
        size_t index = circle->junctions[i];
        const junction *subject = &scales->junctions.items[index];
        room->members[index].passed = true;
        for (size_t k = 0; k < subject->tap_count; k++) {
            const linear *flow = flow_of(scales, subject->taps[k]);
            if (!stays_in_loop(scales, index, flow) || room->members[flow->governor].passed ||
                room->members[flow->governor].cut) {
                continue;
            }
            if (circle->cut_count == MOST_CUTS) {
                return false;
            }
            room->members[flow->governor].cut = true;
            room->cuts[circle->cut_count++] = flow->governor;
        }
    }
    return true;
}

/* Returns the level that evens a junction, given the other members', with or without the flows that
 * do not depend on them. */
static double even_level(balance *scales, size_t index, bool fed) {
    const junction *subject = &scales->junctions.items[index];
    const loop_member *members = scales->loops->members;
    double net = 0;
    for (size_t i = 0; i < subject->tap_count; i++) {
        const linear *flow = flow_of(scales, subject->taps[i]);
        net += fed ? flow->offset : 0;
        if (stays_in_loop(scales, index, flow)) {
            net += flow->governor == index ? 0 : flow->slope * members[flow->governor].level;
        } else if (fed && is_governed(flow)) {
            net += flow->slope * scales->junctions.items[flow->governor].level;
        }
    }
    scales->taps_read += (int64_t)subject->tap_count;
    return -net / members[index].own_slope;
}

/* Gives the cuts the room's `levels`, and the other members the levels that follow. */
static void pass(balance *scales, const loop *circle, bool fed) {
    loop_room *room = scales->loops;
    for (size_t i = 0; i < circle->cut_count; i++) {
        room->members[room->cuts[i]].level = room->levels[i];
    }
    for (size_t i = 0; i < circle->count; i++) {
        loop_member *member = &room->members[circle->junctions[i]];
        if (!member->cut) {
            member->level = even_level(scales, circle->junctions[i], fed);
        }
    }
}

/* Column k of G is the answer to a unit level at cut k alone, and b is the answer to none. */
static void form_equations(balance *scales, const loop *circle) {
    loop_room *room = scales->loops;
    size_t size = circle->cut_count;
    for (size_t column = 0; column <= size; column++) {
        bool fed = column == size;
        for (size_t row = 0; row < size; row++) {
            room->levels[row] = row == column;
        }
        pass(scales, circle, fed);
        for (size_t row = 0; row < size; row++) {
            double answer = even_level(scales, room->cuts[row], fed);
            if (fed) {
                room->right[row] = answer;
            } else {
                room->matrix[row * size + column] = room->levels[row] - answer;
            }
        }
    }
}

/* Returns the first row whose pivot shows no loss, or `size`. */
static size_t eliminate(loop_room *room, size_t size) {
    for (size_t k = 0; k < size; k++) {
        const double *pivot_row = &room->matrix[k * size];
        if (!(pivot_row[k] > LEAST_LOSS)) {
            return k;
        }
        for (size_t row = k + 1; row < size; row++) {
            double factor = room->matrix[row * size + k] / pivot_row[k];
            for (size_t column = k; factor != 0 && column < size; column++) {
                room->matrix[row * size + column] -= factor * pivot_row[column];
            }
            room->right[row] -= factor * room->right[k];
        }
    }
    return size;
}

/* Returns what is left of a row's right side after the levels from `first` on. */
static double row_remainder(const loop_room *room, size_t size, size_t row, size_t first) {
    double rest = room->right[row];
    for (size_t column = first; column < size; column++) {
        rest -= room->matrix[row * size + column] * room->levels[column];
    }
    return rest;
}

static double within_range(double level) {
    return level > 0 ? fmin(level, 1) : 0;
}

static void solve_cuts(balance *scales, size_t size) {
    loop_room *room = scales->loops;
    for (size_t i = 0; i < size; i++) {
        room->levels[i] = scales->junctions.items[room->cuts[i]].level;
    }
    size_t closed = eliminate(room, size);
    if (closed < size) {
        double drift = row_remainder(room, size, closed, closed);
        room->levels[closed] = drift >= -LEAST_LOSS * room->levels[closed];
    }
    for (size_t row = closed; row-- > 0;) {
        double pivot = room->matrix[row * size + row];
        room->levels[row] = within_range(row_remainder(room, size, row, row + 1) / pivot);
    }
}

static bool solve_loop(balance *scales, loop *circle) {
    if (!find_cuts(scales, circle)) {
        return false;
    }
    form_equations(scales, circle);
    solve_cuts(scales, circle->cut_count);
    pass(scales, circle, true);
    bool moved = false;
    for (size_t i = 0; i < circle->count; i++) {
        size_t index = circle->junctions[i];
        junction *subject = &scales->junctions.items[index];
        double level = within_range(scales->loops->members[index].level);
        if (fabs(level - subject->level) > LEAST_MOVE * level) {
            subject->level = level;
            junction_disturb(scales, index);
            moved = true;
        }
    }
    return moved;
}

bool balance_loops_solve(balance *scales) {
    digraph *graph = &scales->graph;
    size_t count = scales->junctions.count;
    digraph_clear(graph, count);
    for (size_t i = 0; i < count; i++) {
        link_governors(scales, i);
    }
    if (graph->edge_count < 2) {
        return false;
    }
    digraph_sort(graph);
    bool moved = false;
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t component = graph->component[graph->order[first]];
        while (end < count && graph->component[graph->order[end]] == component) {
            end++;
        }
        loop circle = {.junctions = &graph->order[first], .count = end - first};
        moved |= circle.count > 1 && solve_loop(scales, &circle);
    }
    return moved;
}
