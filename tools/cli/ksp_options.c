#include "tools/cli/ksp_options.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "schema/base/text.h"
#include "schema/codec/decode.h"
#include "schema/records/limits.h"
#include "service/bodies/planets.h"
#include "service/save/structure_check.h"
#include "storage/files.h"
#include "tools/cli/arguments.h"

/* Climbs from the file at the absolute `path`, which it cuts down as it goes. */
static status look_above(char *path, const char **gamedata, arena *memory, error *err) {
    for (char *slash = strrchr(path, '/'); slash && !*gamedata; slash = strrchr(path, '/')) {
        *slash = '\0';
        if (text_equal(slash + 1, "saves") || text_equal(slash + 1, "Ships")) {
            const char *beside = arena_format(memory, "%s/GameData", path);
            TRY(ALLOCATED(beside, err));
            *gamedata = access(beside, F_OK) == 0 ? beside : NULL;
        }
    }
    return STATUS_OK;
}

/* Players link `saves` to a synced folder, and also link to a save from elsewhere, so both the
 * path as written and the real one are tried. */
static status find_gamedata(const char *path, const char **gamedata, arena *memory, error *err) {
    char here[PATH_MAX] = "";
    char whole[PATH_MAX];
    if (path[0] == '/' || getcwd(here, sizeof here)) {
        TRY(path_format(whole, err, "%s%s%s", here, here[0] ? "/" : "", path));
        TRY(look_above(whole, gamedata, memory, err));
    }
    return realpath(path, whole) ? look_above(whole, gamedata, memory, err) : STATUS_OK;
}

/* The planets are built once here, so that a fault in them is blamed on this file. */
static status decode_system(const buffer *text, system_record *system, arena *memory, error *err) {
    planets built;
    TRY(decode_document(&SYSTEM_RECORD, buffer_text(text), text->length, system, memory, err));
    return planets_build(system, &built, memory, err);
}

static status read_system(const char *path, system_record **system, arena *memory, error *err) {
    buffer text = {0};
    TRY(ARENA_NEW(memory, *system, 1, err));
    status result = file_read(path, MOST_BODY_BYTES, &text, err);
    if (result == STATUS_OK) {
        result = decode_system(&text, *system, memory, err);
        if (result != STATUS_OK) {
            error_in(err, "%s", path);
        }
    }
    buffer_release(&text);
    return result;
}

status ksp_options_read(invocation *call, const char *path, ksp_options *options, error *err) {
    const char *system = flag_value(call, "system");
    *options = (ksp_options){.gamedata = flag_value(call, "gamedata"),
                             .check = structure_check,
                             .fly_nodes = flag_value(call, "fly-nodes") != NULL};
    TRY(system ? read_system(system, &options->system, &call->memory, err) : STATUS_OK);
    return options->gamedata ? STATUS_OK
                             : find_gamedata(path, &options->gamedata, &call->memory, err);
}
