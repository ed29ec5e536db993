/* Tarjan's search (1972), with each vertex remembering its caller in place of recursion. */
#include "service/resources/balance_graph.h"

typedef struct digraph_vertex {
    size_t next_edge, caller;
    size_t visit;    /* From 1; 0 until it is reached. */
    size_t earliest; /* The first visit that it is known to lead back to. */
} digraph_vertex;

typedef struct digraph_edge {
    size_t to, next;
} digraph_edge;

typedef struct search {
    size_t visits, waiting, sorted;
} search;

status digraph_open(digraph *graph, size_t most_vertices, size_t most_edges, arena *memory,
                    error *err) {
    TRY(ARENA_NEW(memory, graph->vertices, most_vertices, err));
    TRY(ARENA_NEW(memory, graph->edges, most_edges, err));
    TRY(ARENA_NEW(memory, graph->waiting, most_vertices, err));
    TRY(ARENA_NEW(memory, graph->order, most_vertices, err));
    return ARENA_NEW(memory, graph->component, most_vertices, err);
}

void digraph_clear(digraph *graph, size_t vertex_count) {
    graph->vertex_count = vertex_count;
    graph->edge_count = graph->component_count = 0;
    for (size_t i = 0; i < vertex_count; i++) {
        graph->vertices[i] = (digraph_vertex){.next_edge = NO_INDEX, .caller = NO_INDEX};
        graph->component[i] = NO_INDEX;
    }
}

void digraph_link(digraph *graph, size_t from, size_t to) {
    graph->edges[graph->edge_count] = (digraph_edge){to, graph->vertices[from].next_edge};
    graph->vertices[from].next_edge = graph->edge_count++;
}

static void leave(digraph *graph, search *progress, size_t index) {
    const digraph_vertex *vertex = &graph->vertices[index];
    graph->waiting[progress->waiting++] = index;
    if (vertex->earliest < vertex->visit) {
        return;
    }
    size_t first = progress->waiting;
    while (first > 0 && graph->vertices[graph->waiting[first - 1]].visit >= vertex->visit) {
        first--;
    }
    for (size_t i = first; i < progress->waiting; i++) {
        graph->component[graph->waiting[i]] = graph->component_count;
        graph->order[progress->sorted++] = graph->waiting[i];
    }
    progress->waiting = first;
    graph->component_count++;
}

static void search_from(digraph *graph, search *progress, size_t index) {
    while (index != NO_INDEX) {
        digraph_vertex *vertex = &graph->vertices[index];
        if (vertex->visit == 0) {
            vertex->visit = vertex->earliest = ++progress->visits;
        }
        if (vertex->next_edge == NO_INDEX) {
            leave(graph, progress, index);
            index = vertex->caller;
            continue;
        }
        const digraph_edge *edge = &graph->edges[vertex->next_edge];
        digraph_vertex *target = &graph->vertices[edge->to];
        if (target->visit == 0) {
            /* The edge is met again on the way back. */
            target->caller = index;
            index = edge->to;
            continue;
        }
        if (graph->component[edge->to] == NO_INDEX && target->earliest < vertex->earliest) {
            vertex->earliest = target->earliest;
        }
        vertex->next_edge = edge->next;
    }
}

void digraph_sort(digraph *graph) {
    search progress = {0};
    for (size_t i = 0; i < graph->vertex_count; i++) {
        if (graph->vertices[i].visit == 0) {
            search_from(graph, &progress, i);
        }
    }
}
