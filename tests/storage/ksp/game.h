/* A small invented installation of the game, and imports of its files with one edit or none. */
#ifndef TESTS_STORAGE_KSP_GAME_H
#define TESTS_STORAGE_KSP_GAME_H

#include <string.h>

#include "schema/codec/decode.h"
#include "schema/codec/encode.h"
#include "service/save/structure_check.h"
#include "storage/ksp/import.h"
#include "tests/support/workspace.h"

#define GAME SOURCE_DIR "/tests/data/ksp/game"
#define GAME_DATA (GAME "/GameData")
#define GAME_PARTS (GAME "/GameData/Acme/Parts/parts.cfg")
#define GAME_SAVE (GAME "/saves/career/persistent.sfs")
#define GAME_CRAFT (GAME "/Ships/VAB/Kite.craft")

/* The save's vessels. */
enum { HERON, PAIR, ROCK, HULK };

/* Returns the file with its first `old` replaced. */
static inline const char *edited(workspace *space, const char *path, const char *old,
                                 const char *new) {
    const char *source = workspace_read(space, path);
    const char *found = strstr(source, old);
    assert_non_null(found);
    return workspace_format(space, "%.*s%s%s", (int)(found - source), source, new,
                            found + strlen(old));
}

/* Whatever imports must also pass the decoder, which it meets on its way to the service. Returns
 * the archive as JSON. */
static inline json_t *import_text(workspace *space, const char *text, ksp_options options) {
    archive_record archive, copy;
    text_list notes;
    error err = {0};
    buffer json = {0};
    options.check = structure_check;
    status result = ksp_import((config_span){text, strlen(text)}, &options, &archive, &notes,
                               &space->memory, &err);
    if (result == STATUS_OK) {
        result = encode_document(&json, &ARCHIVE_RECORD, &archive, false, &err);
    }
    if (result == STATUS_OK) {
        result =
            decode_document(&ARCHIVE_RECORD, json.bytes, json.length, &copy, &space->memory, &err);
    }
    json_t *tree = workspace_parse(space, buffer_text(&json));
    buffer_release(&json);
    assert_string_equal(result == STATUS_OK ? "" : err.detail, "");
    return tree;
}

static inline json_t *import_game(workspace *space, const char *gamedata) {
    return import_text(space, workspace_read(space, GAME_SAVE),
                       (ksp_options){.gamedata = gamedata});
}

static inline json_t *import_edited(workspace *space, const char *old, const char *new) {
    return import_text(space, edited(space, GAME_SAVE, old, new),
                       (ksp_options){.gamedata = GAME_DATA});
}

/* Imports the save with one edit to the parts' configs. */
static inline json_t *import_rerated(workspace *space, const char *old, const char *new) {
    workspace_write("parts.cfg", edited(space, GAME_PARTS, old, new));
    return import_game(space, "parts.cfg");
}

/* Returns the item of `list` whose `key` is `text`, or null. */
static inline json_t *item_with(const json_t *list, const char *key, const char *text) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *own = json_string_value(json_object_get(json_array_get(list, i), key));
        if (own && strcmp(own, text) == 0) {
            return json_array_get(list, i);
        }
    }
    return NULL;
}

static inline json_t *finding_in(const json_t *archive, const char *kind) {
    return item_with(tree_at(archive, "save/meta/ksp/report"), "kind", kind);
}

static inline bool is_true_at(const json_t *tree, const char *path) {
    assert_non_null(tree);
    return json_is_true(tree_at(tree, path));
}

#endif
