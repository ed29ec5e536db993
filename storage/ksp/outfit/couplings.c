/* Decouplers, launch clamps and docking ports. */
#include "storage/ksp/outfit/hull.h"
#include "storage/ksp/outfit/links.h"
#include "storage/ksp/outfit/modules.h"

/* [N·s] For each kN of ejectionForce: the game gives each side half of it, for a step of 0.02 s. */
static const double EJECTION_IMPULSE = 10;

static config_span node_named(const ksp_module *module, const char *key) {
    const config_entry *name = config_value(module->config, key);
    return name ? name->text : CONFIG_WORD("top");
}

/* No fuel crosses a decoupler's edge, so one that is set to pass it gets a pipe towards the root.
 */
static status add_crossfeed(const ksp_module *module, const edge_record *edge, error *err) {
    ksp_module toggle = module_sibling(module, "ModuleToggleCrossfeed");
    return module_flag(&toggle, "crossfeedStatus", false)
               ? links_add_pipe(module->ship, edge->child, edge->parent, err)
               : STATUS_OK;
}

/* `edge` is null if nothing is attached there. */
static status add_decoupler(const ksp_module *module, const char *id, const edge_record *edge,
                            error *err) {
    component_record decoupler = module_component(module, COMPONENT_DECOUPLER);
    bool fired = rating_flag(module->saved, "isDecoupled", false);
    decoupler.id = id;
    decoupler.edge = edge && !fired ? edge->id : NULL;
    decoupler.impulse = EJECTION_IMPULSE * fabs(rating_number(module->config, "ejectionForce", 0)) *
                        module_share(module, "ejectionForcePercent");
    module_stage(module, fired, &decoupler);
    TRY(module_add(module, &decoupler, err));
    return edge && !fired ? add_crossfeed(module, edge, err) : STATUS_OK;
}

status module_read_radial_decoupler(const ksp_module *module, error *err) {
    return add_decoupler(module, module->id,
                         ship_edge_between(module->ship, module->index, module->piece->parent),
                         err);
}

/* A separator lets go of everything, with a component for each edge. */
static status add_separator(const ksp_module *module, error *err) {
    const ksp_ship *ship = module->ship;
    size_t count = 0;
    for (size_t other = 0; other < ship->pieces.count; other++) {
        const edge_record *edge = ship_edge_between(ship, module->index, other);
        if (edge) {
            const char *id =
                ++count == 1 ? module->id
                             : arena_format(ship->importer->memory, "%s-%zu", module->id, count);
            TRY(add_decoupler(module, id, edge, err));
        }
    }
    return count > 0 ? STATUS_OK : add_decoupler(module, module->id, NULL, err);
}

status module_read_decoupler(const ksp_module *module, error *err) {
    config_span node = node_named(module, "explosiveNodeID");
    if (rating_flag(module->config, "isOmniDecoupler", false)) {
        return add_separator(module, err);
    }
    return config_span_is(node, "srf")
               ? module_read_radial_decoupler(module, err)
               : add_decoupler(module, module->id, ship_edge_at(module->ship, module->index, node),
                               err);
}

/* What was put on a port in the editor comes off as if it had docked. */
static void occupy(const ksp_module *module, edge_record *edge) {
    *(edge->parent == module->part->id ? &edge->parent_node : &edge->child_node) = module->id;
    edge->docking = !module->ship->is_craft;
    edge->crossfeed = edge->crossfeed && module_flag(module, "crossfeed", true);
}

/* The port's node has the component's id. A port that hides its face, or has it on its side, has no
 * stack node there, and docks at its origin. */
status module_read_port(const ksp_module *module, error *err) {
    component_record port = module_component(module, COMPONENT_DOCKING_PORT);
    const config_entry *face = config_value(module->config, "referenceAttachNode");
    double size = hull_profile_diameter(config_value(module->config, "nodeType"));
    port.node = module->id;
    port.size = isnan(size) ? port.size : size;
    port.active = !rating_is(module->saved, "state", "Disabled");
    TRY(module_add(module, &port, err));

    part_traits *traits = &module->part->traits;
    node_record node = {module->id, .direction = {0, 0, 1}};
    edge_record *edge = links_docking_edge(module->ship, module->index, module->saved);
    if (face) {
        hull_find_node(module->piece->config, face->text, &node);
        edge = edge ? edge : ship_edge_at(module->ship, module->index, face->text);
    }
    if (edge) {
        occupy(module, edge);
    }
    TRY(ARENA_GROW(module->ship->importer->memory, traits->nodes, err));
    traits->nodes.items[traits->nodes.count++] = node;
    return STATUS_OK;
}
