/* The import of a KSP save or craft, and the writing back of a save. The input is also its own
 * GameData, so that the readers of part configs are reached. */
#include <unistd.h>

#include "schema/builtin/builtin.h"
#include "service/save/archive.h"
#include "service/save/structure_check.h"
#include "storage/ksp/craft.h"
#include "storage/ksp/writing/write.h"
#include "tests/fuzz/service.h"

/* Storing is slow, so only inputs whose length is a multiple of this go through the routes too. */
enum { STORED_EVERY = 32 };

static const double SECONDS = 3600;

static status import_save(const config_entry *root, const ksp_options *options, arena *memory,
                          error *err) {
    archive_record archive;
    text_list notes;
    ksp_changes changes;
    buffer written = {0};
    TRY(ksp_import_document(root, options, &archive, &notes, memory, err));
    fuzz_round_trip(&ARCHIVE_RECORD, &archive);
    status result = ksp_write(root, &archive, true, &written, &changes, memory, err);
    buffer_release(&written);
    return result;
}

static status import_craft(config_span text, const ksp_options *options, arena *memory,
                           error *err) {
    save_record target;
    ksp_craft craft = {0};
    record_init(&SAVE_RECORD, &target);
    TRY(ksp_import_craft(text, options, &target, &craft, memory, err));
    fuzz_round_trip(&DESIGN_RECORD, &craft.design);
    return STATUS_OK;
}

/* Decoding the stock system takes longer than a small import, so the inputs share one copy. */
static system_record *shared_system(void) {
    static arena memory;
    static system_record system;
    error err = {0};
    if (!system.bodies.items) {
        REQUIRE_OK(builtin_system(DEFAULT_SYSTEM, &system, &memory, &err), &err);
    }
    return &system;
}

static status import(config_span text, const char *gamedata, arena *memory, error *err) {
    const ksp_options options = {.gamedata = gamedata,
                                 .system = shared_system(),
                                 .check = structure_check,
                                 .fly_nodes = text.length % 2};
    config_entry root;
    TRY(config_parse(text.start, text.length, &root, memory, err));
    return config_node(&root, "GAME") ? import_save(&root, &options, memory, err)
                                      : import_craft(text, &options, memory, err);
}

static status write_back(world *live, void *context, error *err) {
    const config_span *text = context;
    arena memory = {0};
    archive_record archive;
    config_entry root;
    ksp_changes changes;
    buffer written = {0};
    REQUIRE_OK(config_parse(text->start, text->length, &root, &memory, err), err);
    REQUIRE_OK(archive_of_world(live, &archive, &memory, err), err);
    for (int with_resources = 0; with_resources <= 1; with_resources++) {
        status result =
            ksp_write(&root, &archive, with_resources, &written, &changes, &memory, err);
        REQUIRE(fuzz_accepted(result, err) || !strstr(err->detail, "read back"));
        buffer_release(&written);
    }
    arena_release(&memory);
    return STATUS_OK;
}

/* Only after time has passed is there anything to write back. */
static void store_and_advance(config_span text, const char *gamedata) {
    api_request request = {"POST", "/v1/saves/" SMALL_SAVE "/import/craft?id=d", text.start,
                           text.length, .gamedata = gamedata};
    error err = {0};
    service_make_small_save();
    service_handle(request);
    request.target = "/v1/saves/" SMALL_SAVE "/import/sfs?replace=true&fly_nodes=true";
    if (service_succeeded(service_handle(request))) {
        service_pass_time(SECONDS);
        REQUIRE_OK(host_read(service_host(), SMALL_SAVE, write_back, &text, &err), &err);
    }
    service_require_sound();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char path[FUZZ_PATH_SIZE];
    int file = fuzz_file(data, size, path);
    arena memory = {0};
    error err = {0};
    const config_span text = {(const char *)data, size};
    if (fuzz_accepted(import(text, path, &memory, &err), &err) && size % STORED_EVERY == 0) {
        store_and_advance(text, path);
    }
    arena_release(&memory);
    close(file);
    return 0;
}
