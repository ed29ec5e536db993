/* JSON documents, and the decoding of every record that a user can send or edit. The input is an
 * object whose keys name records: {"design": {...}}. */
#include "schema/codec/decode.h"
#include "schema/codec/document.h"
#include "schema/records/advance.h"
#include "schema/records/archive.h"
#include "schema/records/command.h"
#include "schema/records/design_import.h"
#include "schema/records/launch.h"
#include "schema/records/request.h"
#include "schema/records/upkeep.h"
#include "tests/fuzz/invent.h"

static const struct {
    const char *key;
    const value_type *type;
} RECORDS[] = {
    {"advance", &ADVANCE_REQUEST}, {"alarm", &STORED_ALARM},         {"archive", &ARCHIVE_RECORD},
    {"command", &COMMAND_RECORD},  {"contract", &CONTRACT_RECORD},   {"controls", &CONTROLS_RECORD},
    {"crew", &CREW_RECORD},        {"design", &DESIGN_RECORD},       {"effect", &EFFECT_RECORD},
    {"field", &FIELD_RECORD},      {"import", &DESIGN_IMPORT},       {"launch", &LAUNCH_RECORD},
    {"save", &SAVE_RECORD},        {"system", &SYSTEM_RECORD},       {"vessel", &ARCHIVED_VESSEL},
    {"career", &CAREER_RECORD},    {"edits", &VESSEL_EDITS},         {"entry", &ENTRY_RECORD},
    {"event", &EVENT_RECORD},      {"observer", &OBSERVER_REQUEST},  {"part", &CATALOG_PART},
    {"restore", &RESTORE_REQUEST}, {"telemetry", &TELEMETRY_RECORD},
};

field fuzz_describe_member(const char *key) {
    for (size_t i = 0; i < COUNT_OF(RECORDS); i++) {
        if (strcmp(RECORDS[i].key, key) == 0) {
            return (field){.type = RECORDS[i].type};
        }
    }
    return (field){0};
}

static void decode(const value_type *type, json_t *json, json_t *patch) {
    arena memory = {0};
    error err = {0};
    void *record = arena_allocate(&memory, 1, type->size);
    REQUIRE(record);
    if (fuzz_accepted(decode_record(type, json, record, &memory, &err), &err)) {
        fuzz_round_trip(type, record);
        if (patch && fuzz_accepted(decode_patch(type, patch, record, &memory, &err), &err)) {
            fuzz_round_trip(type, record);
        }
    }
    arena_release(&memory);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    json_t *tree = NULL;
    error err = {0};
    if (!fuzz_accepted(document_parse_sparingly((const char *)data, size, &tree, &err), &err)) {
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(RECORDS); i++) {
        json_t *json = json_object_get(tree, RECORDS[i].key);
        if (json) {
            decode(RECORDS[i].type, json, json_object_get(tree, "patch"));
        }
    }
    json_decref(tree);
    return 0;
}
