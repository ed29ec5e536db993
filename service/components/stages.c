#include "service/components/stages.h"

static bool awaits_stage(const component_record *component) {
    return component->stage != NO_INTEGER && !component->staged;
}

int64_t stages_next(const assembly *built, const bool *gone) {
    int64_t next = NO_INTEGER;
    for (size_t i = 0; i < built->fittings.count; i++) {
        fitted self = component_at(built, i);
        if (awaits_stage(self.record) && !(gone && gone[self.part]) &&
            (next == NO_INTEGER || self.record->stage < next)) {
            next = self.record->stage;
        }
    }
    return next;
}

status stages_fire(assembly *built, int64_t stage, arena *memory, error *err) {
    for (size_t i = 0; i < built->fittings.count; i++) {
        const component_record *seen = assembly_component(built, i);
        component_record *component = NULL;
        if (awaits_stage(seen) && seen->stage == stage) {
            TRY(assembly_edit_component(built, i, &component, memory, err));
            component->staged = true;
            component->active = component->active || !component_type_of(component)->releases;
        }
    }
    return STATUS_OK;
}

static status find_cuts(const assembly *built, int64_t stage, name_map *named, index_list *edges,
                        arena *memory, error *err) {
    for (size_t i = 0; i < built->fittings.count; i++) {
        const component_record *each = assembly_component(built, i);
        bool cuts = awaits_stage(each) && each->stage == stage && each->active && each->edge;
        TRY(cuts ? name_map_put(named, each->edge, named, err) : STATUS_OK);
    }
    for (uint32_t i = 0; i < built->joined.edge_count; i++) {
        if (name_map_get(named, built->structure.graph.edges.items[i].id)) {
            TRY(ARENA_GROW(memory, *edges, err));
            edges->items[edges->count++] = i;
        }
    }
    return STATUS_OK;
}

status stages_find_cuts(const assembly *built, int64_t stage, index_list *edges, arena *memory,
                        error *err) {
    name_map named = {0};
    *edges = (index_list){0};
    status result = find_cuts(built, stage, &named, edges, memory, err);
    name_map_release(&named);
    return result;
}
