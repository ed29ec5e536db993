/* A larger file: a Kerbal Space Program save of more stations, read, advanced and written back. */
#include "service/host/access.h"
#include "service/save/archive.h"
#include "storage/ksp/writing/write.h"
#include "tools/bench/scaling/series.h"

enum { PARTS = 20, MODULES = 8 };

typedef struct game_file {
    config_entry root;
    arena memory;
    buffer patched;
} game_file;

static void write_part(buffer *text, int index) {
    buffer_append_format(text,
                         "PART\n{\nname = tank\nuid = %d\nparent = %d\nposition = 0,%d,0\n"
                         "rotation = 0,0,0,1\nmass = 0.25\n",
                         index + 1, index > 0 ? index - 1 : 0, -2 * index);
    for (int i = 0; i < MODULES; i++) {
        buffer_append_text(text, "MODULE\n{\nname = ModuleCargoPart\nisEnabled = True\n"
                                 "stagingEnabled = True\nEVENTS\n{\n}\nACTIONS\n{\n}\n}\n");
    }
    buffer_append_text(text,
                       "RESOURCE\n{\nname = LiquidFuel\namount = 90\nmaxAmount = 180\n}\n}\n");
}

static void write_vessel(buffer *text, size_t index) {
    buffer_append_format(
        text,
        "VESSEL\n{\npid = %032zx\nname = Station %zu\ntype = Station\n"
        "sit = ORBITING\nrot = 0,0,0,1\nORBIT\n{\nSMA = %zu\nECC = 0.01\nINC = 20\n"
        "LPE = 0\nLAN = 0\nMNA = 1\nEPH = 0\nREF = 1\n}\n",
        index, index, 800000 + 100 * index);
    for (int i = 0; i < PARTS; i++) {
        write_part(text, i);
    }
    buffer_append_text(text, "}\n");
}

static status locate(const trial *now, char path[PATH_MAX], error *err) {
    return path_format(path, err, "%s/persistent.sfs", now->folder);
}

static status write_game(trial *now, error *err) {
    buffer_append_text(&now->text, "GAME\n{\nversion = 1.12.5\nFLIGHTSTATE\n{\nUT = 0\n");
    for (size_t i = 0; i < now->size; i++) {
        write_vessel(&now->text, i);
    }
    buffer_append_text(&now->text, "}\n}\n");
    TRY(buffer_check(&now->text, err));
    char path[PATH_MAX];
    TRY(locate(now, path, err));
    return file_create(path, &now->text, err);
}

/* Runs `task` on the parsed file. */
static status with_game(trial *now, status (*task)(trial *, game_file *, error *), error *err) {
    char path[PATH_MAX];
    TRY(locate(now, path, err));
    TRY(file_read(path, BUFFER_MOST_BYTES, &now->text, err));
    game_file game = {0};
    status result = config_parse(now->text.bytes, now->text.length, &game.root, &game.memory, err);
    if (result == STATUS_OK) {
        result = task(now, &game, err);
    }
    buffer_release(&game.patched);
    arena_release(&game.memory);
    return result;
}

static status store_game(trial *now, game_file *game, error *err) {
    archive_record archive;
    text_list notes;
    TRY(ksp_import_document(&game->root, &(ksp_options){0}, &archive, &notes, &game->memory, err));
    return host_import(now->saves, "s", &archive, false, &game->memory, err);
}

static status patch_from(world *live, void *context, error *err) {
    game_file *game = context;
    archive_record archive;
    TRY(archive_of_world(live, &archive, &game->memory, err));
    return ksp_write(&game->root, &archive, false, &game->patched, &(ksp_changes){0}, &game->memory,
                     err);
}

static status patch_game(trial *now, game_file *game, error *err) {
    return host_read(now->saves, "s", patch_from, game, err);
}

static status import(trial *now, error *err) {
    return with_game(now, store_game, err);
}

static status write_back(trial *now, error *err) {
    TRY(trial_advance(now, "1d", err));
    return with_game(now, patch_game, err);
}

const series FILE_SERIES = {
    "file", 150, {{NULL, write_game}, {"import", import}, {"write", write_back}}};
