/* What the tests of files and folders share: a temporary working directory, and two small saves. */
#ifndef TESTS_STORAGE_FOLDER_SCRATCH_H
#define TESTS_STORAGE_FOLDER_SCRATCH_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "schema/codec/decode.h"
#include "schema/codec/encode.h"
#include "storage/files.h"
#include "storage/folder/folder.h"
#include "tests/support/check.h"

#define PARTS_JSON "[{\"id\":\"hull\",\"shape\":{\"type\":\"sphere\",\"radius\":0.1}}]"
#define MOTION_JSON                                                                                \
    "\"start\":0,\"spin\":{\"time\":0},"                                                           \
    "\"path\":{\"type\":\"conic\",\"body\":\"Mun\",\"time\":0,\"position\":[3e5,0.1,0]}"
#define STRUCTURE_JSON "\"islands\":[],\"parts\":" PARTS_JSON
#define VESSEL_JSON(id) "{\"vessel\":{\"id\":\"" id "\"," MOTION_JSON "}," STRUCTURE_JSON "}"
#define DESIGN_JSON(id) "{\"id\":\"" id "\",\"parts\":" PARTS_JSON "}"
#define EVENT_JSON "{\"time\":1,\"type\":\"launched\",\"message\":\"Ёлка\\n月\"}"
#define OLD_DESIGNS "[" DESIGN_JSON("a") "," DESIGN_JSON("a-b") "]"
#define OLD_VESSELS "[" VESSEL_JSON("gone") "," VESSEL_JSON("ship") "]"
#define OLD_JSON                                                                                   \
    "{\"save\":{\"id\":\"old\"},\"catalog\":[],\"designs\":" OLD_DESIGNS                           \
    ",\"vessels\":" OLD_VESSELS ",\"events\":[" EVENT_JSON "," EVENT_JSON "]}"
#define NEW_JSON "{\"save\":{\"id\":\"new\"},\"designs\":[],\"vessels\":[" VESSEL_JSON("ship") "]}"

typedef struct scratch {
    char root[PATH_MAX];
    arena memory;
    archive_record old, new; /* Only the old has a catalogue, and the vessel "gone". */
    error err;
} scratch;

static inline void decode_archive(scratch *s, const char *json, archive_record *archive) {
    assert_int_equal(
        decode_document(&ARCHIVE_RECORD, json, strlen(json), archive, &s->memory, &s->err), 0);
}

static inline int scratch_enter(void **state) {
    scratch *s = *state = test_calloc(1, sizeof *s);
    const char *parent = getenv("TMPDIR");
    snprintf(s->root, sizeof s->root, "%s/vesseld-XXXXXX", parent ? parent : "/tmp");
    decode_archive(s, OLD_JSON, &s->old);
    decode_archive(s, NEW_JSON, &s->new);
    return mkdtemp(s->root) ? chdir(s->root) : -1;
}

static inline int scratch_leave(void **state) {
    scratch *s = *state;
    status result = folder_remove(s->root, &s->err);
    arena_release(&s->memory);
    test_free(s);
    return (int)result;
}

#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)

static inline void put_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

/* Returns whether the folder "save", which must be readable, holds just `expected`. */
static inline bool save_holds(scratch *s, const archive_record *expected) {
    archive_record found;
    buffer got = {0}, want = {0};
    assert_int_equal(folder_read("save", &found, &s->memory, &s->err), STATUS_OK);
    assert_int_equal(encode_document(&got, &ARCHIVE_RECORD, &found, false, &s->err), STATUS_OK);
    assert_int_equal(encode_document(&want, &ARCHIVE_RECORD, expected, false, &s->err), STATUS_OK);
    bool same = strcmp(buffer_text(&got), buffer_text(&want)) == 0;
    buffer_release(&got);
    buffer_release(&want);
    return same;
}

#endif
