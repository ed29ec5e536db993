/* `undock` opens a docking edge. A docked vessel leaves by the one that leads to its carrier, and
 * takes along whatever is docked beyond it. */
#include "service/commands/order.h"

enum { NO_INDEX = -1 };

/* Returns the heaviest part whose home is `id`, or with null the heaviest of the vessel's own. */
static int64_t heaviest_part(const assembly *built, const char *id) {
    int64_t found = NO_INDEX;
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        const part_home *home = built->structure.parts.items[i].home;
        if (text_equal(home ? home->vessel : NULL, id) &&
            (found == NO_INDEX || built->masses[i].mass > built->masses[found].mass)) {
            found = (int64_t)i;
        }
    }
    return found;
}

static status find_way_out(const order *given, const char *id, uint32_t *edge, error *err) {
    const assembly *built = &given->craft->detail->built;
    int64_t start = heaviest_part(built, id);
    if (start == NO_INDEX) {
        return FAIL_AT(err, STATUS_CONFLICT, "/vessel", "\"%s\" is not docked to \"%s\"", id,
                       given->craft->id);
    }
    uint32_t root = (uint32_t)heaviest_part(built, NULL);
    uint32_t *towards_root = NULL;
    TRY(graph_span(&built->joined, root, &towards_root, given->memory, err));
    for (uint32_t part = (uint32_t)start; part != root;) {
        *edge = towards_root[part];
        if (built->structure.graph.edges.items[*edge].docking) {
            return STATUS_OK;
        }
        part = graph_other_end(&built->joined, *edge, part);
    }
    return FAIL(err, STATUS_CONFLICT, "no docking edge holds \"%s\"; decouple it instead", id);
}

static status find_only_edge(const vessel *craft, uint32_t *edge, error *err) {
    edge_list edges = craft->detail->built.structure.graph.edges;
    size_t count = 0;
    for (uint32_t i = 0; i < edges.count; i++) {
        if (edges.items[i].docking) {
            *edge = i;
            count++;
        }
    }
    if (count > 1) {
        return INVALID(err, "/vessel", "give `vessel` or `edge`: \"%s\" has %zu docking edges",
                       craft->id, count);
    }
    return count == 1 ? STATUS_OK
                      : FAIL(err, STATUS_CONFLICT, "nothing is docked to \"%s\"", craft->id);
}

static status find_named_edge(const vessel *craft, const char *id, uint32_t *edge, error *err) {
    TRY(order_find_edge(craft, id, edge, err));
    return craft->detail->built.structure.graph.edges.items[*edge].docking
               ? STATUS_OK
               : FAIL(err, STATUS_CONFLICT, "docking did not make \"%s\"; decouple it instead", id);
}

status order_undock(const order *given, error *err) {
    const command_record *command = given->command;
    const char *leaving = command->vessel ? command->vessel : given->id;
    uint32_t edge = 0;
    if (command->edge) {
        TRY_UNDER(find_named_edge(given->craft, command->edge, &edge, err), err, "/edge");
    } else if (text_equal(leaving, given->craft->id)) {
        TRY(find_only_edge(given->craft, &edge, err));
    } else {
        TRY(find_way_out(given, leaving, &edge, err));
    }
    return order_release(given, edge, command->impulse, err);
}
