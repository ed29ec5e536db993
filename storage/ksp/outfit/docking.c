/* Docked craft are one vessel, in which each port names the `uid` of its mate's part. */
#include "storage/ksp/outfit/links.h"

#include "storage/ksp/ratings.h"

/* The states are "Docked (docker)", "Docked (dockee)" and "Docked (same vessel)". */
static bool is_docked(const config_entry *saved) {
    return rating_is(saved, "name", "ModuleDockingNode") &&
           rating_lists(rating_value(saved, "state"), "Docked");
}

/* A uid can repeat, and then the neighbour in the tree is the one. */
static size_t find_mate(const ksp_ship *ship, size_t index, const config_entry *saved) {
    const config_entry *wanted = config_value(saved, "dockUId");
    size_t mate = NO_PIECE;
    for (size_t other = 0; other < ship->pieces.count; other++) {
        if (other != index &&
            rating_same(wanted, config_value(ship->pieces.items[other].node, "uid")) &&
            (mate == NO_PIECE || ship_edge_between(ship, index, other))) {
            mate = other;
        }
    }
    return mate;
}

/* Those that close loops follow the tree's. */
static edge_record *find_edge(const ksp_ship *ship, size_t index, size_t mate) {
    edge_list edges = ship->structure.graph.edges;
    const char *own = ship->structure.parts.items[index].id;
    const char *other = ship->structure.parts.items[mate].id;
    for (size_t i = ship->pieces.count - 1; i < edges.count; i++) {
        edge_record *edge = &edges.items[i];
        if ((edge->parent == own && edge->child == other) ||
            (edge->parent == other && edge->child == own)) {
            return edge;
        }
    }
    return ship_edge_between(ship, index, mate);
}

edge_record *links_docking_edge(const ksp_ship *ship, size_t index, const config_entry *saved) {
    size_t mate = is_docked(saved) ? find_mate(ship, index, saved) : NO_PIECE;
    return mate == NO_PIECE ? NULL : find_edge(ship, index, mate);
}

/* The child's port remembers the craft that would leave. */
static status name_leaver(ksp_importer *importer, const config_entry *saved, edge_record *edge,
                          error *err) {
    static const char *const kept[] = {"vesselName", "vesselType", NULL};
    const config_entry *docked = config_node(saved, "DOCKEDVESSEL");
    if (!docked) {
        return STATUS_OK;
    }
    json_writer meta = importer_begin_meta(importer);
    TRY(importer_copy_values(importer, &meta, docked, kept, err));
    return importer_end_meta(importer, &meta, &edge->meta, err);
}

static status add_docking(ksp_ship *ship, size_t index, const config_entry *saved, error *err) {
    ksp_importer *importer = ship->importer;
    size_t mate = find_mate(ship, index, saved);
    if (mate == NO_PIECE) {
        findings_count(&importer->report, FINDING_LOOSE_LINK, saved->line);
        return STATUS_OK;
    }
    if (!find_edge(ship, index, mate)) {
        const char *prefix = arena_format(importer->memory, "dock-%zu-", index);
        TRY(ALLOCATED(prefix, err));
        TRY(ship_add_edge(ship, prefix, index, mate, err));
    }
    edge_record *edge = find_edge(ship, index, mate);
    edge->docking = true;
    return edge->child == ship->structure.parts.items[index].id
               ? name_leaver(importer, saved, edge, err)
               : STATUS_OK;
}

status links_add_dockings(ksp_ship *ship, error *err) {
    for (size_t i = 0; !ship->is_craft && i < ship->pieces.count; i++) {
        const config_entry *saved = config_node(ship->pieces.items[i].node, "MODULE");
        for (; saved; saved = config_next(saved)) {
            TRY(is_docked(saved) ? add_docking(ship, i, saved, err) : STATUS_OK);
        }
    }
    return STATUS_OK;
}
