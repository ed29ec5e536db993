#include "service/vessel/snap.h"

#include "schema/records/limits.h"
#include "service/vessel/traits.h"

typedef struct facing_nodes {
    const node_record *parent, *child;
} facing_nodes;

typedef struct snapper {
    part_list parts;
    const graph *joined;
    facing_nodes *nodes; /* By edge. */
    bool *snaps;         /* By part: whether some edge can place it. */
    uint32_t *queue;     /* Placed parts, in the order in which they were. */
    size_t placed_count, visited_count;
} snapper;

static status find_node(const part_traits *traits, const char *part, const char *name,
                        const char *pointer, const node_record **node, error *err) {
    *node = traits_find_node(traits, name);
    if (name && !*node) {
        return INVALID(err, pointer, "the part \"%s\" has no node \"%s\"", part, name);
    }
    return STATUS_OK;
}

static status find_nodes(const edge_record *edge, edge_ends ends, const part_traits *traits,
                         facing_nodes *nodes, error *err) {
    TRY(find_node(&traits[ends.parent], edge->parent, edge->parent_node, "/parent_node",
                  &nodes->parent, err));
    return find_node(&traits[ends.child], edge->child, edge->child_node, "/child_node",
                     &nodes->child, err);
}

static vec3 node_place(const part_record *part, const node_record *node) {
    return vec3_add(part->position, quat_rotate(part->rotation, node->position));
}

static void snap_on(part_record *child, const part_record *parent, facing_nodes nodes) {
    if (isnan(child->rotation.w)) {
        vec3 inwards = vec3_scale(-1, vec3_unit(nodes.parent->direction));
        quat turn = quat_between(vec3_unit(nodes.child->direction), inwards);
        child->rotation = quat_normalise(quat_multiply(parent->rotation, turn));
    }
    child->position = vec3_subtract(node_place(parent, nodes.parent),
                                    quat_rotate(child->rotation, nodes.child->position));
}

static void place(snapper *work, uint32_t index) {
    part_record *part = &work->parts.items[index];
    part->position = isnan(part->position.x) ? (vec3){0, 0, 0} : part->position;
    part->rotation = isnan(part->rotation.w) ? QUAT_IDENTITY : part->rotation;
    work->queue[work->placed_count++] = index;
}

/* Breadth first from the placed parts, so edges may be listed in any order. */
static void spread(snapper *work) {
    const graph *joined = work->joined;
    while (work->visited_count < work->placed_count) {
        uint32_t parent = work->queue[work->visited_count++];
        for (uint32_t i = joined->first[parent]; i < joined->first[parent + 1]; i++) {
            uint32_t edge = joined->incident[i];
            part_record *child = &work->parts.items[joined->ends[edge].child];
            facing_nodes nodes = work->nodes[edge];
            if (nodes.parent && nodes.child && isnan(child->position.x)) {
                snap_on(child, &work->parts.items[parent], nodes);
                place(work, joined->ends[edge].child);
            }
        }
    }
}

static void place_all(snapper *work) {
    for (uint32_t i = 0; i < work->parts.count; i++) {
        if (!work->snaps[i] || !isnan(work->parts.items[i].position.x)) {
            place(work, i);
        }
    }
    spread(work);
    /* In a ring of snapped parts each waits for another; the first goes to the origin. */
    for (uint32_t i = 0; i < work->parts.count; i++) {
        if (isnan(work->parts.items[i].position.x)) {
            place(work, i);
            spread(work);
        }
    }
}

static vec3 default_anchor(const part_record *parent, const part_record *child,
                           facing_nodes nodes) {
    if (nodes.parent || nodes.child) {
        return nodes.parent ? node_place(parent, nodes.parent) : node_place(child, nodes.child);
    }
    return vec3_scale(0.5, vec3_add(parent->position, child->position));
}

/* What is computed is stored, and must be within the limits to be read again. */
static status check_in_bounds(vec3 place, error *err) {
    if (fmax(fabs(place.x), fmax(fabs(place.y), fabs(place.z))) > MOST_PART_SIZE) {
        return INVALID(err, "", "lies past the limit of 1e9 m from the design's origin");
    }
    return STATUS_OK;
}

status snap_structure(structure_record *structure, const graph *joined, const part_traits *traits,
                      arena *memory, error *err) {
    snapper work = {.parts = structure->parts, .joined = joined};
    edge_record *edges = structure->graph.edges.items;
    TRY(ARENA_NEW(memory, work.nodes, joined->edge_count, err));
    TRY(ARENA_NEW(memory, work.snaps, joined->part_count, err));
    TRY(ARENA_NEW(memory, work.queue, joined->part_count, err));
    for (size_t i = 0; i < joined->edge_count; i++) {
        TRY_UNDER(find_nodes(&edges[i], joined->ends[i], traits, &work.nodes[i], err), err,
                  "/edges/%zu", i);
        work.snaps[joined->ends[i].child] |= work.nodes[i].parent && work.nodes[i].child;
    }
    place_all(&work);
    for (size_t i = 0; i < joined->part_count; i++) {
        TRY_UNDER(check_in_bounds(work.parts.items[i].position, err), err, "/parts/%zu", i);
    }
    for (size_t i = 0; i < joined->edge_count; i++) {
        if (isnan(edges[i].anchor.x)) {
            edges[i].anchor =
                default_anchor(&work.parts.items[joined->ends[i].parent],
                               &work.parts.items[joined->ends[i].child], work.nodes[i]);
        }
        TRY_UNDER(check_in_bounds(edges[i].anchor, err), err, "/edges/%zu", i);
    }
    return STATUS_OK;
}
