/* The generated files in schema/ are what the tables say today. The CMake target `schemas` runs
 * this program with --write to bring them up to date. */
#include <stdio.h>
#include <string.h>

#include "api/openapi/openapi.h"
#include "api/route.h"
#include "schema/codec/describe.h"
#include "schema/codec/document.h"
#include "schema/records/launch.h"
#include "storage/files.h"
#include "tests/support/check.h"

#define SCHEMA(name) SOURCE_DIR "/schema/json/" name ".schema.json"

static const struct {
    const char *path;
    const value_type *type; /* Null for the OpenAPI description. */
} FILES[] = {
    {SOURCE_DIR "/schema/openapi.json", NULL}, {SCHEMA("design"), &DESIGN_RECORD},
    {SCHEMA("launch"), &LAUNCH_RECORD},        {SCHEMA("part"), &CATALOG_PART},
    {SCHEMA("system"), &SYSTEM_RECORD},        {SCHEMA("save"), &STORED_SAVE},
    {SCHEMA("vessel"), &VESSEL_FILE},          {SCHEMA("archive"), &ARCHIVE_RECORD},
};

static status generate(size_t index, buffer *out) {
    error err;
    return FILES[index].type ? describe_document(out, FILES[index].type, &err)
                             : openapi_write(out, &err);
}

static void the_files_are_current(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        buffer wanted = {0};
        buffer found = {0};
        assert_int_equal(generate(i, &wanted), STATUS_OK);
        file_read(FILES[i].path, BUFFER_MOST_BYTES, &found, &(error){0});
        if (strcmp(buffer_text(&wanted), buffer_text(&found)) != 0) {
            fail_msg("%s is stale: run `cmake --build build --target schemas`", FILES[i].path);
        }
        buffer_release(&wanted);
        buffer_release(&found);
    }
}

/* Parsing refuses a repeated key, so no two records share a name and no path stands twice. */
static void the_description_is_json_and_has_every_route(void **state) {
    (void)state;
    buffer text = {0};
    json_t *tree = NULL;
    assert_int_equal(generate(0, &text), STATUS_OK);
    assert_int_equal(document_parse(text.bytes, text.length, &tree, &(error){0}), STATUS_OK);
    for (const route *const *resource = RESOURCES; *resource; resource++) {
        for (const route *row = *resource; row->method; row++) {
            assert_non_null(json_object_get(json_object_get(tree, "paths"), row->path));
            assert_contains(text.bytes, row->operation);
        }
    }
    json_decref(tree);
    buffer_release(&text);
}

static int write_files(void) {
    bool written = true;
    for (size_t i = 0; written && i < COUNT_OF(FILES); i++) {
        buffer text = {0};
        FILE *file = generate(i, &text) == STATUS_OK ? fopen(FILES[i].path, "w") : NULL;
        written = file && fputs(text.bytes, file) >= 0;
        written = file && fclose(file) == 0 && written;
        buffer_release(&text);
    }
    return !written;
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "--write") == 0) {
        return write_files();
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_files_are_current),
        cmocka_unit_test(the_description_is_json_and_has_every_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
