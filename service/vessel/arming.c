#include "service/vessel/arming.h"

#include "schema/base/text.h"
#include "service/vessel/section.h"

status arming_find_tops(edge_list edges, name_map *tops, error *err) {
    for (edge_record *edge = edges.items; edge < edges.items + edges.count; edge++) {
        TRY(text_equal(edge->parent_node, "top") ? name_map_put(tops, edge->parent, edge, err)
                                                 : STATUS_OK);
        TRY(text_equal(edge->child_node, "top") ? name_map_put(tops, edge->child, edge, err)
                                                : STATUS_OK);
    }
    return STATUS_OK;
}

static bool takes_stage(const component_record *component) {
    component_kind type = component->type;
    return component->stage == NO_INTEGER &&
           (type == COMPONENT_ENGINE || type == COMPONENT_RCS || type == COMPONENT_PARACHUTE ||
            type == COMPONENT_DECOUPLER);
}

static bool lacks_edge(const component_record *component) {
    return component->type == COMPONENT_DECOUPLER && !component->edge;
}

status arming_complete(part_record *part, part_traits *traits, const name_map *tops, arena *memory,
                       error *err) {
    const edge_record *top = part->traits.components.items ? NULL : name_map_get(tops, part->id);
    bool staged = false, armed = false;
    for (size_t i = 0; i < traits->components.count; i++) {
        staged = staged || (part->stage > 0 && takes_stage(&traits->components.items[i]));
        armed = armed || (top && lacks_edge(&traits->components.items[i]));
    }
    if (part->stage > 0 && !staged) {
        return INVALID(err, "/stage",
                       "the part has no engine, RCS, parachute or decoupler that lacks a stage");
    }
    if (!staged && !armed) {
        return STATUS_OK;
    }
    TRY(part_own_components(part, traits, memory, err));
    traits->components = part->traits.components;
    for (size_t i = 0; i < traits->components.count; i++) {
        component_record *component = &traits->components.items[i];
        component->stage = staged && takes_stage(component) ? part->stage : component->stage;
        component->edge = top && lacks_edge(component) ? top->id : component->edge;
    }
    part->stage = NO_INTEGER;
    return STATUS_OK;
}
