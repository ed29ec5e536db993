#include "storage/ksp/writing/matching.h"

#include <stdlib.h>
#include <string.h>

#include "schema/base/name_map.h"
#include "schema/codec/document.h"

static status parse_meta(const char *meta, json_t **tree, error *err) {
    *tree = NULL;
    return meta ? document_parse(meta, strlen(meta), tree, err) : STATUS_OK;
}

static json_t *ksp_member(const json_t *meta, const char *key) {
    return json_object_get(json_object_get(meta, "ksp"), key);
}

status ksp_origin(const save_record *save, char hash[KSP_HASH_SIZE], error *err) {
    json_t *meta = NULL;
    TRY(parse_meta(save->meta, &meta, err));
    const char *stored = json_string_value(ksp_member(meta, "sha256"));
    bool is_known = stored && strlen(stored) == KSP_HASH_SIZE - 1;
    if (is_known) {
        memcpy(hash, stored, KSP_HASH_SIZE);
    }
    json_decref(meta);
    return is_known ? STATUS_OK
                    : FAIL(err, STATUS_INVALID,
                           "only a save that was imported from a KSP save can be written to one, "
                           "and this has no meta.ksp.sha256");
}

size_t index_in_id(const char *id, const char *prefix) {
    if (!id || strncmp(id, prefix, strlen(prefix)) != 0) {
        return SIZE_MAX;
    }
    const char *digits = id + strlen(prefix);
    bool is_number = digits[0] && digits[strspn(digits, "0123456789")] == '\0';
    return is_number ? strtoul(digits, NULL, 10) : SIZE_MAX;
}

static saved_vessel *vessel_at(const ksp_writer *writer, const json_t *index) {
    double place = json_is_number(index) ? json_number_value(index) : NAN;
    return place >= 0 && place < (double)writer->vessels.count
               ? &writer->vessels.items[(size_t)place]
               : NULL;
}

static status list_vessels(ksp_writer *writer, error *err) {
    const config_entry *node = config_node(writer->flight, "VESSEL");
    TRY(ARENA_NEW(writer->memory, writer->vessels.items, config_count(node), err));
    for (; node; node = config_next(node)) {
        saved_vessel *vessel = &writer->vessels.items[writer->vessels.count++];
        vessel->node = node;
        TRY(config_text(config_value(node, "name"), &vessel->name, writer->memory, err));
        vessel->name = vessel->name ? vessel->name : "";
    }
    return STATUS_OK;
}

static status mark_left_out(ksp_writer *writer, error *err) {
    json_t *meta = NULL;
    TRY(parse_meta(writer->archive->save.meta, &meta, err));
    const json_t *list = ksp_member(meta, "left_out");
    for (size_t i = 0; i < json_array_size(list); i++) {
        saved_vessel *vessel = vessel_at(writer, json_object_get(json_array_get(list, i), "index"));
        if (vessel) {
            vessel->left_out = true;
        }
    }
    json_decref(meta);
    return STATUS_OK;
}

/* A piece that came loose may have a copy of its vessel's meta, so each place is taken once. */
static status match_vessel(ksp_writer *writer, const archived_vessel *archived, name_map *by_id,
                           error *err) {
    const vessel_record *record = &archived->vessel;
    json_t *meta = NULL;
    TRY(parse_meta(record->meta, &meta, err));
    saved_vessel *vessel = vessel_at(writer, ksp_member(meta, "index"));
    json_decref(meta);
    if (!vessel || vessel->archived || vessel->left_out) {
        return FAIL(err, STATUS_CONFLICT,
                    "\"%.200s\" (%s) was launched or came loose after the import, which cannot be "
                    "written to a KSP save",
                    record->name ? record->name : record->id, record->id);
    }
    vessel->archived = archived;
    return name_map_put(by_id, record->id, vessel, err);
}

static status share_events(ksp_writer *writer, const name_map *by_id, error *err) {
    event_list events = writer->archive->events;
    for (size_t i = 0; i < events.count; i++) {
        const event_record *event = &events.items[i];
        saved_vessel *vessel = event->vessel ? name_map_get(by_id, event->vessel) : NULL;
        if (vessel && event->time >= writer->from) {
            TRY(ARENA_GROW(writer->memory, vessel->events, err));
            vessel->events.items[vessel->events.count++] = *event;
        }
    }
    return STATUS_OK;
}

static status check_structure(const saved_vessel *vessel, error *err) {
    part_list parts = vessel->archived->structure.parts;
    size_t count = config_count(config_node(vessel->node, "PART"));
    if (vessel->archived->vessel.docked_to || parts.count > count) {
        return REFUSE_VESSEL(err, vessel, "has docked");
    }
    if (parts.count < count) {
        return REFUSE_VESSEL(err, vessel, "has lost parts");
    }
    bool has_others = vessel_event(vessel, EVENT_PART_SWAPPED) != NULL;
    for (size_t i = 0; i < parts.count; i++) {
        has_others = has_others || index_in_id(parts.items[i].id, "p") >= count;
    }
    return has_others ? REFUSE_VESSEL(err, vessel, "has had parts replaced") : STATUS_OK;
}

static status match_all(ksp_writer *writer, name_map *by_id, error *err) {
    TRY(list_vessels(writer, err));
    TRY(mark_left_out(writer, err));
    for (size_t i = 0; i < writer->archive->vessels.count; i++) {
        TRY(match_vessel(writer, &writer->archive->vessels.items[i], by_id, err));
    }
    TRY(share_events(writer, by_id, err));
    for (size_t i = 0; i < writer->vessels.count; i++) {
        const saved_vessel *vessel = &writer->vessels.items[i];
        const archived_vessel *archived = vessel->archived;
        bool is_wreck = archived && archived->vessel.anchor.path.type == PATH_WRECK &&
                        !archived->vessel.docked_to && !vessel_event(vessel, EVENT_DOCKED);
        TRY(archived && !is_wreck ? check_structure(vessel, err) : STATUS_OK);
    }
    return STATUS_OK;
}

status match_vessels(ksp_writer *writer, error *err) {
    name_map by_id = {0};
    status result = match_all(writer, &by_id, err);
    name_map_release(&by_id);
    return result;
}
