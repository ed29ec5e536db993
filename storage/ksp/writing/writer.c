#include "storage/ksp/writing/writer.h"

status vessel_warn(ksp_writer *writer, const saved_vessel *vessel, const char *text, error *err) {
    text_list *warnings = &writer->changes->warnings;
    TRY(ALLOCATED(text, err));
    const char *line = arena_format(writer->memory, "\"%s\" %s", vessel->name, text);
    TRY(ALLOCATED(line, err));
    TRY(ARENA_GROW(writer->memory, *warnings, err));
    warnings->items[warnings->count++] = line;
    return STATUS_OK;
}

const event_record *vessel_event(const saved_vessel *vessel, event_kind type) {
    for (size_t i = 0; i < vessel->events.count; i++) {
        if (vessel->events.items[i].type == type) {
            return &vessel->events.items[i];
        }
    }
    return NULL;
}

bool vessel_has_crew(const saved_vessel *vessel) {
    const config_entry *part = config_node(vessel->node, "PART");
    while (part && !config_value(part, "crew")) {
        part = config_next(part);
    }
    return part != NULL;
}
