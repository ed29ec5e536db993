/* A save folder, and the folder beside a KSP save, whose log has the same name. The input is the
 * text of each file in turn, with a form feed between, and a file with no text is left out. */
#include <stdio.h>

#include "storage/files.h"
#include "storage/folder/folder.h"
#include "tests/fuzz/fuzz.h"
#include "tools/cli/ksp/sidecar.h"

static const char *const FOLDERS[] = {"designs", "vessels", "vessels/v"};
static const char *const FILES[] = {
    "_save.json",
    "events.jsonl",
    "designs/d.json",
    "vessels/v/_vessel.json",
    "vessels/v/parts.json",
    "vessels/v/graph.json",
    "vessels/v/islands.json",
    "career.json",
    "alarms.json",
    "Crew.json",
    "designs/e.JSON",
    "state.json",
};

static void lay_out(const char *text, size_t size) {
    char path[PATH_MAX];
    error err = {0};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        REQUIRE_OK(path_format(path, &err, "%s/%s", fuzz_folder(), FOLDERS[i]), &err);
        REQUIRE_OK(folder_create(path, &err), &err);
    }
    const char *end = text + size;
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        const char *feed = memchr(text, '\f', (size_t)(end - text));
        size_t length = (size_t)((feed ? feed : end) - text);
        REQUIRE_OK(path_format(path, &err, "%s/%s", fuzz_folder(), FILES[i]), &err);
        remove(path);
        if (length > 0) {
            FILE *file = fopen(path, "we");
            REQUIRE(file && fwrite(text, 1, length, file) == length && fclose(file) == 0);
        }
        text = feed ? feed + 1 : end;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    archive_record archive;
    arena memory = {0};
    error err = {0};
    lay_out((const char *)data, size);
    if (fuzz_accepted(folder_read(fuzz_folder(), &archive, &memory, &err), &err)) {
        fuzz_round_trip(&ARCHIVE_RECORD, &archive);
    }
    fuzz_accepted(sidecar_read_log(fuzz_folder(), 0, &archive.events, &memory, &err), &err);
    fuzz_accepted(sidecar_read_state(fuzz_folder(), "a", &(sidecar_state){0}, &memory, &err), &err);
    arena_release(&memory);
    return 0;
}
