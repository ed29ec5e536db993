/* The attachment graph by index: which parts each edge joins, and which pieces they form. There is
 * no root part, and nothing here recurses, however long the chain. */
#ifndef SERVICE_VESSEL_GRAPH_H
#define SERVICE_VESSEL_GRAPH_H

#include "schema/records/vessel.h"

/* Indices into the parts. */
typedef struct edge_ends {
    uint32_t parent, child;
} edge_ends;

typedef struct graph {
    size_t part_count, edge_count;
    edge_ends *ends;
    /* The edges at part p are incident[first[p]] up to incident[first[p + 1]], in their order. */
    uint32_t *first, *incident;
} graph;

/* Gives an id to each part and edge that has none, and refuses one that is used twice. */
status graph_name_members(part_list parts, edge_list edges, arena *memory, error *err);

/* Indexes a structure whose members all have ids. Refuses an edge or pipe that names no part, and
 * a graph that is not connected. */
status graph_build(const structure_record *structure, graph *built, arena *memory, error *err);

/* Numbers the pieces that the rigid edges alone hold together, in the order of their first parts,
 * and returns how many there are. `island_of` has room for every part. */
size_t graph_find_islands(const graph *joined, edge_list edges, uint32_t *island_of);

/* The same for the pieces, and the islands, that are left without the edges marked in `severed`. */
size_t graph_find_pieces(const graph *joined, const bool *severed, uint32_t *piece_of);
size_t graph_find_islands_left(const graph *joined, edge_list edges, const bool *severed,
                               uint32_t *island_of);

/* Gives, for each part but `root`, the first edge of a shortest way from it to `root`. */
status graph_span(const graph *joined, uint32_t root, uint32_t **towards_root, arena *memory,
                  error *err);

/* Returns the part at the end of `edge` that is not `part`. */
uint32_t graph_other_end(const graph *joined, uint32_t edge, uint32_t part);

#endif
