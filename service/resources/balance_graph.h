/* A directed graph in fixed room, and its strongly connected components. */
#ifndef SERVICE_RESOURCES_BALANCE_GRAPH_H
#define SERVICE_RESOURCES_BALANCE_GRAPH_H

#include "schema/base/arena.h"

#include <stdint.h>

#define NO_INDEX SIZE_MAX

typedef struct digraph {
    struct digraph_vertex *vertices;
    struct digraph_edge *edges;
    size_t vertex_count, edge_count;
    size_t *waiting; /* Vertices that have been left, and have no component yet. */

    /* What digraph_sort finds. */
    size_t *order;     /* Each component's vertices together, after all those that they reach. */
    size_t *component; /* By vertex. Components are numbered in that order. */
    size_t component_count;
} digraph;

status digraph_open(digraph *graph, size_t most_vertices, size_t most_edges, arena *memory,
                    error *err);

/* Starts again, with no edges. */
void digraph_clear(digraph *graph, size_t vertex_count);
void digraph_link(digraph *graph, size_t from, size_t to);

/* Finds the components, using up the edges. Within one, vertices follow the edges backwards. */
void digraph_sort(digraph *graph);

#endif
