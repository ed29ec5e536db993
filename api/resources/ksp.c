/* The routes that take a Kerbal Space Program file as it is. */
#include <string.h>

#include "api/resources/imports.h"
#include "schema/codec/decode.h"
#include "schema/codec/document.h"
#include "schema/codec/encode.h"
#include "schema/records/ksp_import.h"
#include "service/save/structure_check.h"
#include "storage/ksp/craft.h"

enum { MOST_PARTS_NAMED = 12 };

static config_span file_of(const call *request) {
    const api_request *raw = request->request;
    return (config_span){raw->body ? raw->body : "", raw->body_length};
}

static ksp_options options_of(const call *request) {
    return (ksp_options){.gamedata = request->request->gamedata, .check = structure_check};
}

/* Only decoding applies a table's ranges and rules, and what a file says must obey them too. */
static status vet(const value_type *type, void *record, arena *memory, error *err) {
    buffer text = {0};
    status result = encode_document(&text, type, record, false, err);
    if (result == STATUS_OK) {
        result = decode_document(type, text.bytes, text.length, record, memory, err);
    }
    buffer_release(&text);
    return result;
}

/* The importer keeps its findings in the `meta` of what it makes. */
static status read_report(const char *meta, text_list notes, import_report *found, arena *memory,
                          error *err) {
    json_t *kept = NULL;
    TRY(document_parse(meta, strlen(meta), &kept, err));
    json_t *only =
        json_pack("{sO}", "report", json_object_get(json_object_get(kept, "ksp"), "report"));
    json_decref(kept);
    TRY(ALLOCATED(only, err));
    status result = decode_record(&IMPORT_REPORT, only, found, memory, err);
    json_decref(only);
    TRY(result);
    found->notes = notes;
    return notes.items ? STATUS_OK : ARENA_NEW(memory, found->notes.items, 0, err);
}

static status import_sfs(call *request, error *err) {
    const sfs_query *query = request->query;
    arena *memory = &request->memory;
    ksp_options options = options_of(request);
    options.fly_nodes = query->fly_nodes;
    archive_record archive;
    text_list notes;
    imported_sfs done;
    TRY(ksp_import(file_of(request), &options, &archive, &notes, memory, err));
    TRY(vet(&ARCHIVE_RECORD, &archive, memory, err));
    TRY(read_report(archive.save.meta, notes, &done.found, memory, err));
    return save_import_run(&(save_import){request, &archive, query->import.replace, &done.save},
                           err);
}

/* The importer's own words are for the command line, which has the folder and lists the parts. */
static status refuse_missing(const call *request, text_list missing, error *err) {
    if (!request->request->gamedata) {
        return INVALID(err, "",
                       "a craft states no masses or ratings, and the service has no GameData for "
                       "its parts: start it with `vesseld serve --gamedata DIR`");
    }
    buffer names = {0};
    for (size_t i = 0; i < missing.count && i < MOST_PARTS_NAMED; i++) {
        buffer_append_format(&names, "%s%s", i > 0 ? ", " : "", missing.items[i]);
    }
    status result = INVALID(
        err, "", "the service's GameData lacks %zu of the kinds of part in this craft: %s%s",
        missing.count, buffer_text(&names), missing.count > MOST_PARTS_NAMED ? " and more" : "");
    buffer_release(&names);
    return result;
}

static status import_craft(call *request, error *err) {
    const craft_query *query = request->query;
    arena *memory = &request->memory;
    const ksp_options options = options_of(request);
    ksp_craft craft;
    status result = ksp_import_craft(file_of(request), &options, world_save(request->live), &craft,
                                     memory, err);
    TRY(craft.missing.count > 0 ? refuse_missing(request, craft.missing, err) : result);
    design_import given = {craft.design, craft.resources};
    given.design.id = query->id ? query->id : given.design.id;
    TRY(vet(&DESIGN_IMPORT, &given, memory, err));
    TRY(design_import_run(request, &given, query->replace, err));
    imported_craft done = {.design = given.design};
    TRY(read_report(given.design.meta, craft.notes, &done.found, memory, err));
    return reply_record(request, &done, err);
}

const route KSP_ROUTES[] = {
    {"POST", SAVE_PATH "/import/sfs", "importSfs", "Makes a save from a KSP .sfs file.",
     ACCESS_HOST, import_sfs, .query = &SFS_QUERY, .body_form = INPUT_FILE, .reply = &IMPORTED_SFS,
     .creates = true, .record_path = SAVE_PATH, .administers = true},
    {"POST", SAVE_PATH "/import/craft", "importCraft",
     "Stores a KSP .craft file as a design, if the service has its parts' GameData.", ACCESS_WRITE,
     import_craft, .query = &CRAFT_QUERY, .body_form = INPUT_FILE, .reply = &IMPORTED_CRAFT,
     .creates = true, .may_not_create = true},
    {0},
};
