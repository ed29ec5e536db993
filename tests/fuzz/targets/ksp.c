/* The import of a KSP save or craft, and the writing back of a save. The input is also its own
 * GameData, so that the readers of part configs are reached. */
#include <unistd.h>

#include "schema/builtin/builtin.h"
#include "service/save/structure_check.h"
#include "storage/ksp/craft.h"
#include "storage/ksp/writing/write.h"
#include "tests/fuzz/fuzz.h"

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

/* Decoding the stock system takes longer than a small import, so most inputs share one copy. */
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
                                 .system = text.length % 16 ? shared_system() : NULL,
                                 .check = structure_check,
                                 .fly_nodes = text.length % 2};
    config_entry root;
    TRY(config_parse(text.start, text.length, &root, memory, err));
    return config_node(&root, "GAME") ? import_save(&root, &options, memory, err)
                                      : import_craft(text, &options, memory, err);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char path[FUZZ_PATH_SIZE];
    int file = fuzz_file(data, size, path);
    arena memory = {0};
    error err = {0};
    fuzz_accepted(import((config_span){(const char *)data, size}, path, &memory, &err), &err);
    arena_release(&memory);
    close(file);
    return 0;
}
