/* The elimination is played out on the graph itself: a node goes, and its neighbours are joined to
 * each other. That is one look in a hash set for each product of blocks that it will cost, so the
 * limit on products bounds this work too, and a hub's long list is read only once, when it goes. */
#include "physics/sparse/ordering.h"

#include <assert.h>

#define NONE UINT32_MAX

enum { LEAST_SET_BITS = 4 };

/* Open addressing, at most half full. A key is the two nodes, the lower first; 0 is no key. */
typedef struct edge_set {
    uint64_t *keys;
    size_t count;
    unsigned bits;
} edge_set;

typedef struct neighbour {
    uint32_t node, next;
} neighbour;

typedef struct vertex {
    uint32_t neighbours;     /* The head of a list, from which eliminated nodes are not removed. */
    uint32_t degree;         /* How many of those remain. */
    uint32_t previous, next; /* In the queue of its degree. */
} vertex;

typedef struct elimination {
    edge_set edges;
    ARRAY_OF(neighbour) neighbours;
    vertex *vertices;
    uint32_t *queues; /* By degree, the first vertex. */
    uint32_t least;   /* No queue below this holds any. */
} elimination;

/* Returns where `key` is or belongs, by Fibonacci hashing. */
static uint64_t *set_place(const edge_set *set, uint64_t key) {
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t mixed = key * golden;
    size_t place = (size_t)(((mixed ^ mixed >> 32) * golden) >> (64 - set->bits));
    while (set->keys[place] != 0 && set->keys[place] != key) {
        place = (place + 1) & (((size_t)1 << set->bits) - 1);
    }
    return &set->keys[place];
}

static bool set_make_room(edge_set *set) {
    size_t size = set->keys ? (size_t)1 << set->bits : 0;
    if (set->count < size / 2) {
        return true;
    }
    edge_set larger = {NULL, set->count, set->keys ? set->bits + 1 : LEAST_SET_BITS};
    larger.keys = calloc((size_t)1 << larger.bits, sizeof *larger.keys);
    if (!larger.keys) {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        if (set->keys[i] != 0) {
            *set_place(&larger, set->keys[i]) = set->keys[i];
        }
    }
    free(set->keys);
    *set = larger;
    return true;
}

static bool add_neighbour(elimination *graph, uint32_t node, uint32_t other) {
    vertex *at = &graph->vertices[node];
    const neighbour added = {other, at->neighbours};
    at->neighbours = (uint32_t)graph->neighbours.count;
    at->degree++;
    return ARRAY_ADD(graph->neighbours, added);
}

/* Joins two nodes, unless they are joined. Returns false if memory has run out. */
static bool join(elimination *graph, uint32_t a, uint32_t b) {
    if (!set_make_room(&graph->edges)) {
        return false;
    }
    uint64_t key = a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
    uint64_t *place = set_place(&graph->edges, key);
    if (*place == key) {
        return true;
    }
    *place = key;
    graph->edges.count++;
    return add_neighbour(graph, a, b) && add_neighbour(graph, b, a);
}

static void enqueue(elimination *graph, uint32_t node) {
    vertex *at = &graph->vertices[node];
    at->previous = NONE;
    at->next = graph->queues[at->degree];
    if (at->next != NONE) {
        graph->vertices[at->next].previous = node;
    }
    graph->queues[at->degree] = node;
    if (at->degree < graph->least) {
        graph->least = at->degree;
    }
}

static void dequeue(elimination *graph, uint32_t node) {
    const vertex *at = &graph->vertices[node];
    if (at->next != NONE) {
        graph->vertices[at->next].previous = at->previous;
    }
    if (at->previous != NONE) {
        graph->vertices[at->previous].next = at->next;
    } else {
        graph->queues[at->degree] = at->next;
    }
}

static uint32_t node_of_least_degree(elimination *graph) {
    while (graph->queues[graph->least] == NONE) {
        graph->least++;
    }
    return graph->queues[graph->least];
}

/* Adds the row of `node`, as nodes: itself, then the neighbours that remain. */
static bool add_row(const elimination *graph, uint32_t node, ordering *order) {
    size_t wanted = order->columns.count + 1 + graph->vertices[node].degree;
    if (!ARRAY_RESERVE(order->columns, wanted)) {
        return false;
    }
    order->columns.items[order->columns.count++] = node;
    for (uint32_t i = graph->vertices[node].neighbours; order->columns.count < wanted;) {
        assert(i < graph->neighbours.count);
        const neighbour *other = &graph->neighbours.items[i];
        if (order->ranks[other->node] == NONE) {
            order->columns.items[order->columns.count++] = other->node;
        }
        i = other->next;
    }
    return true;
}

/* Takes the first node of `row` out of the graph, and joins the rest to each other. */
static bool eliminate(elimination *graph, const uint32_t *row, size_t length) {
    for (size_t i = 0; i < length; i++) {
        dequeue(graph, row[i]);
    }
    for (size_t i = 1; i < length; i++) {
        graph->vertices[row[i]].degree--;
        for (size_t j = i + 1; j < length; j++) {
            if (!join(graph, row[i], row[j])) {
                return false;
            }
        }
        enqueue(graph, row[i]);
    }
    return true;
}

static build_result eliminate_all(elimination *graph, ordering *order) {
    for (uint32_t node = (uint32_t)order->count; node-- > 0;) {
        enqueue(graph, node);
    }
    for (uint32_t rank = 0; rank < order->count; rank++) {
        uint32_t node = node_of_least_degree(graph);
        size_t degree = graph->vertices[node].degree;
        order->products += degree * (degree + 1) / 2;
        if (order->products > MOST_BLOCK_PRODUCTS) {
            return BUILD_TOO_DENSE;
        }
        order->nodes[rank] = node;
        order->ranks[node] = rank;
        if (!add_row(graph, node, order) ||
            !eliminate(graph, &order->columns.items[order->starts[rank]], degree + 1)) {
            return BUILD_NO_MEMORY;
        }
        order->starts[rank + 1] = (uint32_t)order->columns.count;
    }
    return BUILD_DONE;
}

static build_result join_pairs(elimination *graph, const node_pair *pairs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert(pairs[i].first != pairs[i].second);
        if (!join(graph, pairs[i].first, pairs[i].second)) {
            return BUILD_NO_MEMORY;
        }
        if (graph->edges.count > MOST_BLOCK_PRODUCTS) { /* Each costs at least one. */
            return BUILD_TOO_DENSE;
        }
    }
    return BUILD_DONE;
}

static int compare_ranks(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static void rank_columns(ordering *order) {
    uint32_t *columns = order->columns.items;
    for (size_t i = 0; i < order->columns.count; i++) {
        columns[i] = order->ranks[columns[i]];
    }
    for (size_t row = 0; row < order->count; row++) {
        qsort(&columns[order->starts[row]], order->starts[row + 1] - order->starts[row],
              sizeof *columns, compare_ranks);
    }
}

build_result ordering_find(size_t node_count, const node_pair *pairs, size_t pair_count,
                           ordering *order) {
    *order = (ordering){.count = node_count,
                        .nodes = calloc(node_count + 1, sizeof *order->nodes),
                        .ranks = calloc(node_count + 1, sizeof *order->ranks),
                        .starts = calloc(node_count + 1, sizeof *order->starts)};
    elimination graph = {.vertices = calloc(node_count + 1, sizeof *graph.vertices),
                         .queues = calloc(node_count + 1, sizeof *graph.queues)};
    build_result result = BUILD_NO_MEMORY;
    if (order->nodes && order->ranks && order->starts && graph.vertices && graph.queues) {
        for (size_t i = 0; i < node_count; i++) {
            order->ranks[i] = graph.queues[i] = graph.vertices[i].neighbours = NONE;
        }
        result = join_pairs(&graph, pairs, pair_count);
    }
    if (result == BUILD_DONE) {
        result = eliminate_all(&graph, order);
    }
    if (result == BUILD_DONE) {
        rank_columns(order);
    }
    free(graph.edges.keys);
    free(graph.neighbours.items);
    free(graph.vertices);
    free(graph.queues);
    return result;
}

void ordering_free(ordering *order) {
    free(order->nodes);
    free(order->ranks);
    free(order->starts);
    free(order->columns.items);
}

uint32_t ordering_entry(const ordering *order, uint32_t row, uint32_t column) {
    uint32_t low = order->starts[row], high = order->starts[row + 1];
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (order->columns.items[middle] <= column) {
            low = middle;
        } else {
            high = middle;
        }
    }
    assert(order->columns.items[low] == column);
    return low;
}
