#include "service/vessel/graph.h"

#include "physics/math/disjoint.h"
#include "schema/base/name_map.h"

/* Parts and edges both begin with their id. */
typedef struct members {
    char *items;
    size_t count, size;
    const char *noun;
} members;

#define MEMBERS(list, noun)                                                                        \
    ((members){(char *)(list).items, (list).count, sizeof *(list).items, noun})

_Static_assert(offsetof(part_record, id) == 0 && offsetof(edge_record, id) == 0, "id comes first");

static const char **id_at(members list, size_t index) {
    return (const char **)(list.items + index * list.size);
}

static status index_members(members list, name_map *by_id, error *err) {
    for (size_t i = 0; i < list.count; i++) {
        const char *id = *id_at(list, i);
        if (id && name_map_get(by_id, id)) {
            TRY_UNDER(INVALID(err, "/id", "another %s has the id \"%s\"", list.noun, id), err,
                      "/%ss/%zu", list.noun, i);
        }
        TRY(id ? name_map_put(by_id, id, id_at(list, i), err) : STATUS_OK);
    }
    return STATUS_OK;
}

static status generate_ids(members list, const name_map *taken, arena *memory, error *err) {
    size_t number = 0;
    for (size_t i = 0; i < list.count; i++) {
        while (!*id_at(list, i)) {
            const char *id = arena_format(memory, "%s-%zu", list.noun, ++number);
            TRY(ALLOCATED(id, err));
            *id_at(list, i) = name_map_get(taken, id) ? NULL : id;
        }
    }
    return STATUS_OK;
}

static status name_members(members list, arena *memory, error *err) {
    name_map by_id = {0};
    status result = index_members(list, &by_id, err);
    if (result == STATUS_OK) {
        result = generate_ids(list, &by_id, memory, err);
    }
    name_map_release(&by_id);
    return result;
}

status graph_name_members(part_list parts, edge_list edges, arena *memory, error *err) {
    TRY(name_members(MEMBERS(parts, "part"), memory, err));
    return name_members(MEMBERS(edges, "edge"), memory, err);
}

typedef struct part_index {
    const part_record *parts;
    name_map by_id;
} part_index;

static status find_part(const part_index *index, const char *id, const char *pointer,
                        uint32_t *found, error *err) {
    const part_record *part = name_map_get(&index->by_id, id);
    if (!part) {
        return INVALID(err, pointer, "there is no part \"%s\"", id);
    }
    *found = (uint32_t)(part - index->parts);
    return STATUS_OK;
}

static status find_pair(const part_index *index, const char *const ids[2],
                        const char *const pointers[2], edge_ends *ends, error *err) {
    TRY(find_part(index, ids[0], pointers[0], &ends->parent, err));
    TRY(find_part(index, ids[1], pointers[1], &ends->child, err));
    if (ends->parent == ends->child) {
        return INVALID(err, pointers[1], "joins the part \"%s\" to itself", ids[1]);
    }
    return STATUS_OK;
}

static status find_ends(const structure_record *structure, part_index *index, edge_ends *ends,
                        error *err) {
    static const char *const edge_pointers[] = {"/parent", "/child"};
    static const char *const pipe_pointers[] = {"/from", "/to"};
    TRY(index_members(MEMBERS(structure->parts, "part"), &index->by_id, err));
    for (size_t i = 0; i < structure->graph.edges.count; i++) {
        const edge_record *edge = &structure->graph.edges.items[i];
        const char *const ids[] = {edge->parent, edge->child};
        TRY_UNDER(find_pair(index, ids, edge_pointers, &ends[i], err), err, "/edges/%zu", i);
    }
    for (size_t i = 0; i < structure->graph.pipes.count; i++) {
        const pipe_record *pipe = &structure->graph.pipes.items[i];
        const char *const ids[] = {pipe->from, pipe->to};
        TRY_UNDER(find_pair(index, ids, pipe_pointers, &(edge_ends){0}, err), err, "/pipes/%zu", i);
    }
    return STATUS_OK;
}

/* A counting sort of the edges' ends by part. */
static status list_incident_edges(graph *built, arena *memory, error *err) {
    TRY(ARENA_NEW(memory, built->first, built->part_count + 2, err));
    TRY(ARENA_NEW(memory, built->incident, 2 * built->edge_count, err));
    for (size_t i = 0; i < built->edge_count; i++) {
        built->first[built->ends[i].parent + 2]++;
        built->first[built->ends[i].child + 2]++;
    }
    for (size_t i = 2; i < built->part_count + 2; i++) {
        built->first[i] += built->first[i - 1];
    }
    for (uint32_t i = 0; i < built->edge_count; i++) {
        built->incident[built->first[built->ends[i].parent + 1]++] = i;
        built->incident[built->first[built->ends[i].child + 1]++] = i;
    }
    return STATUS_OK;
}

/* Every link points to an earlier part, so one pass in order can turn the links into piece numbers.
 * With `edges` null, joints hold too. */
static size_t number_pieces(const graph *joined, const edge_record *edges, const bool *severed,
                            uint32_t *piece_of) {
    for (uint32_t i = 0; i < joined->part_count; i++) {
        piece_of[i] = i;
    }
    for (size_t i = 0; i < joined->edge_count; i++) {
        bool holds = !edges || !edges[i].joint || edges[i].joint->type == JOINT_RIGID;
        if (holds && !(severed && severed[i])) {
            disjoint_join(piece_of, joined->ends[i].parent, joined->ends[i].child);
        }
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < joined->part_count; i++) {
        piece_of[i] = piece_of[i] == i ? count++ : piece_of[piece_of[i]];
    }
    return count;
}

static status check_connected(const graph *joined, part_list parts, arena *memory, error *err) {
    uint32_t *piece_of = NULL;
    uint32_t *sizes = NULL;
    TRY(ARENA_NEW(memory, piece_of, parts.count, err));
    size_t piece_count = number_pieces(joined, NULL, NULL, piece_of);
    TRY(ARENA_NEW(memory, sizes, piece_count, err));
    for (size_t i = 0; i < parts.count; i++) {
        sizes[piece_of[i]]++;
    }
    uint32_t largest = 0;
    for (uint32_t i = 1; i < piece_count; i++) {
        largest = sizes[i] > sizes[largest] ? i : largest;
    }
    for (size_t i = 0; i < parts.count; i++) {
        if (piece_of[i] != largest) {
            TRY_UNDER(INVALID(err, "", "no chain of edges joins the part \"%s\" to the rest",
                              parts.items[i].id),
                      err, "/parts/%zu", i);
        }
    }
    return STATUS_OK;
}

status graph_build(const structure_record *structure, graph *built, arena *memory, error *err) {
    *built =
        (graph){.part_count = structure->parts.count, .edge_count = structure->graph.edges.count};
    TRY(ARENA_NEW(memory, built->ends, built->edge_count, err));
    part_index index = {.parts = structure->parts.items};
    status result = find_ends(structure, &index, built->ends, err);
    name_map_release(&index.by_id);
    TRY(result);
    TRY(list_incident_edges(built, memory, err));
    return check_connected(built, structure->parts, memory, err);
}

size_t graph_find_islands(const graph *joined, edge_list edges, uint32_t *island_of) {
    return number_pieces(joined, edges.items, NULL, island_of);
}

size_t graph_find_pieces(const graph *joined, const bool *severed, uint32_t *piece_of) {
    return number_pieces(joined, NULL, severed, piece_of);
}

size_t graph_find_islands_left(const graph *joined, edge_list edges, const bool *severed,
                               uint32_t *island_of) {
    return number_pieces(joined, edges.items, severed, island_of);
}

status graph_span(const graph *joined, uint32_t root, uint32_t **towards_root, arena *memory,
                  error *err) {
    uint32_t *queue = NULL;
    bool *reached = NULL;
    TRY(ARENA_NEW(memory, *towards_root, joined->part_count, err));
    TRY(ARENA_NEW(memory, queue, joined->part_count, err));
    TRY(ARENA_NEW(memory, reached, joined->part_count, err));
    queue[0] = root;
    reached[root] = true;
    for (size_t next = 0, count = 1; next < count; next++) {
        uint32_t part = queue[next];
        for (uint32_t i = joined->first[part]; i < joined->first[part + 1]; i++) {
            uint32_t other = graph_other_end(joined, joined->incident[i], part);
            if (!reached[other]) {
                reached[other] = true;
                (*towards_root)[other] = joined->incident[i];
                queue[count++] = other;
            }
        }
    }
    return STATUS_OK;
}

uint32_t graph_other_end(const graph *joined, uint32_t edge, uint32_t part) {
    return joined->ends[edge].parent == part ? joined->ends[edge].child : joined->ends[edge].parent;
}
