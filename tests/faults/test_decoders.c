/* Each reader of outside input, with each of its allocations failing in turn. */
#include "api/target.h"
#include "schema/codec/document.h"
#include "schema/records/request.h"
#include "storage/folder/folder.h"
#include "storage/ksp/craft.h"
#include "tests/faults/memory.h"
#include "tests/service/couplings.h"
#include "tests/storage/ksp/game.h"
#include "tests/storage/spk/kernels.h"
#include "tests/support/process.h"

typedef struct input input;
struct input {
    status (*read)(const input *given, void *record, text_list *notes, arena *memory, error *err);
    const value_type *type;
    const char *text;
    size_t length; /* 0 if the text ends at its first NUL. */
    const char *more;
};

static status read_and_describe(const void *context, buffer *described, error *err) {
    const input *given = context;
    arena memory = {0};
    text_list notes = {0};
    void *record = arena_allocate(&memory, 1, given->type->size);
    status result = ALLOCATED(record, err);
    result = result == STATUS_OK ? given->read(given, record, &notes, &memory, err) : result;
    if (result == STATUS_OK) {
        result = encode_document(described, given->type, record, false, err);
    }
    for (size_t i = 0; result == STATUS_OK && i < notes.count; i++) {
        buffer_append_text(described, notes.items[i]);
    }
    arena_release(&memory);
    return result;
}

static void starve(input given) {
    given.length = given.length ? given.length : strlen(given.text);
    memory_starve(read_and_describe, &given);
}

static status read_json(const input *given, void *record, text_list *notes, arena *memory,
                        error *err) {
    json_t *patch = NULL;
    (void)notes;
    TRY(decode_document(given->type, given->text, given->length, record, memory, err));
    if (!given->more) {
        return STATUS_OK;
    }
    TRY(document_parse(given->more, strlen(given->more), &patch, err));
    status result = decode_patch(given->type, patch, record, memory, err);
    json_decref(patch);
    return result;
}

static void records(void **state) {
    workspace *space = *state;
    starve(
        (input){read_json, &STORED_DESIGN, .text = workspace_read(space, EXAMPLE("rocket.json"))});
    starve((input){read_json, &SAVE_RECORD, json_text(space, "{'system': %s}", PLANET_AND_MOON),
                   .more = json_text(space, "{'settings': {'step': 0.1}, 'meta': {'a': [1]}}")});
}

/* Each makes jansson grow its token buffer, at the closing quote or the last digit among others. */
static void long_tokens(void **state) {
    for (int length = 13; length <= 16; length++) {
        starve((input){read_json, &SAVE_RECORD,
                       .text = json_text(*state, "{'time': 1.%0*d, 'name': '%0*d'}", length - 2, 7,
                                         length + 16, 7)});
    }
    starve((input){read_json, &SAVE_RECORD,
                   .text = json_text(*state, "{'meta': {'long': '%032766d'}}", 7)});
    static const char UTF16[] = "\xff\xfe{\0\"\0t\0i\0m\0e\0\"\0:\0 \0\x35\0}\0";
    starve((input){read_json, &SAVE_RECORD, UTF16, .length = sizeof UTF16 - 1});
}

static status read_folder(const input *given, void *record, text_list *notes, arena *memory,
                          error *err) {
    (void)notes;
    return folder_read(given->text, record, memory, err);
}

static void a_save_folder(void **state) {
    game *save = game_new(state, VOID);
    game_send(save, 201, "PUT", "/designs/probe", PROBE);
    game_launch(save, "v", LOPSIDED, ADRIFT, AT_REST, AT_REST);
    run_ok(save->space, "export", save->database, "./folder");
    workspace_write("folder/catalog.json", "[]");
    starve((input){read_folder, &ARCHIVE_RECORD, .text = "folder"});
}

static status read_ksp_save(const input *given, void *record, text_list *notes, arena *memory,
                            error *err) {
    ksp_options options = {given->more, .check = structure_check, .fly_nodes = true};
    return ksp_import((config_span){given->text, given->length}, &options, record, notes, memory,
                      err);
}

static void a_ksp_save(void **state) {
    starve((input){read_ksp_save, &ARCHIVE_RECORD, workspace_read(*state, GAME_SAVE),
                   .more = GAME_DATA});
}

static status read_craft(const input *given, void *record, text_list *notes, arena *memory,
                         error *err) {
    ksp_craft craft = {0};
    save_record target;
    record_init(&SAVE_RECORD, &target);
    TRY(ksp_import_craft((config_span){given->text, given->length},
                         &(ksp_options){GAME_DATA, .check = structure_check}, &target, &craft,
                         memory, err));
    *(design_record *)record = craft.design;
    *notes = craft.notes;
    return STATUS_OK;
}

static void a_craft(void **state) {
    starve((input){read_craft, &STORED_DESIGN, .text = workspace_read(*state, GAME_CRAFT)});
}

static status read_query(const input *given, void *record, text_list *notes, arena *memory,
                         error *err) {
    void *query = NULL;
    (void)notes;
    TRY(target_read_query(given->text, given->type, &query, memory, err));
    memcpy(record, query, given->type->size);
    return STATUS_OK;
}

static void queries(void **state) {
    (void)state;
    starve((input){read_query, &EVENTS_QUERY, .text = "/events?vessel=%61&type=docked&limit=5"});
    starve((input){read_query, &STATE_QUERY, .text = "/state?time=1d%206h"});
}

static status load_and_ask(const void *path, buffer *described, error *err) {
    enum { EARTH = 399, SUN = 10 };
    kernel *loaded = NULL;
    TRY(kernel_load(path, &loaded, err));
    kernel_set set = set_of(&loaded, 1);
    buffer_append_format(described, "%s %s %d %d %.17g", kernel_name(loaded), kernel_hash(loaded),
                         kernel_has(set, EARTH), kernel_has(set, SUN),
                         kernel_next_boundary(set, -INFINITY));
    kernel_free(loaded);
    return STATUS_OK;
}

static void kernels(void **state) {
    (void)state;
    memory_starve(load_and_ask, SPK_DATA("planets_excerpt.bsp"));
    memory_starve(load_and_ask, SPK_DATA("types_big_endian.bsp"));
}

int main(void) {
    memory_include_libraries();
    const struct CMUnitTest tests[] = {
        workspace_test(records),    workspace_test(long_tokens), game_test(a_save_folder),
        workspace_test(a_ksp_save), workspace_test(a_craft),     workspace_test(queries),
        workspace_test(kernels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
