/* A save folder to an archive. People edit these files, so each error names its file, and what can
 * be worked out again may be left out. */
#include "storage/folder/folder.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "schema/base/encoding.h"
#include "schema/codec/decode.h"
#include "schema/codec/document.h"
#include "storage/folder/layout.h"
#include "storage/folder/swap.h"

#define NAMES_ARE_EXACT ": letter case and stray spaces count in the names of files"

typedef struct reader {
    const char *root;
    arena *memory;
    buffer text; /* The file in hand. */
} reader;

static status load(reader *in, const char *path, error *err) {
    buffer_clear(&in->text);
    return file_read(path, BUFFER_MOST_BYTES, &in->text, err);
}

static status blame(status result, const char *path, error *err) {
    if (result != STATUS_OK) {
        error_in(err, "%s", path);
    }
    return result;
}

/* What may be left out must not be passed over because it is there as "Graph.json". */
static status check_absent(reader *in, const char *path, error *err) {
    char folder[PATH_MAX];
    text_list names;
    const char *name = strrchr(path, '/') + 1;
    TRY(path_format(folder, err, "%.*s", (int)(name - path), path));
    TRY(folder_list(folder, &names, in->memory, err));
    for (size_t i = 0; i < names.count; i++) {
        if (text_matches(names.items[i], name)) {
            error_set(err, STATUS_INVALID, "", "rename it to %s" NAMES_ARE_EXACT, name);
            error_in(err, "%s%s", folder, names.items[i]);
            return STATUS_INVALID;
        }
    }
    return STATUS_OK;
}

static status list_folder(reader *in, const char *name, text_list *names, error *err) {
    char path[PATH_MAX];
    TRY(path_format(path, err, "%s/%s", in->root, name));
    TRY(path_exists(path) ? STATUS_OK : check_absent(in, path, err));
    return folder_list(path, names, in->memory, err);
}

/* A later format may have keys that this one lacks, and its number is the better thing to tell. */
static status check_format_first(const value_type *type, const json_t *tree, error *err) {
    const json_t *format = json_object_get(tree, "format");
    if (!field_find(type, "format") || !json_is_integer(format)) {
        return STATUS_OK;
    }
    return format_check(json_integer_value(format), err);
}

static status settle_id(json_t *tree, const char *id, error *err) {
    const json_t *given = json_object_get(tree, "id");
    if (json_is_string(given) && strcmp(json_string_value(given), id) != 0) {
        return INVALID(err, "/id",
                       "is \"%.80s\", but the path says \"%s\"; make them agree, or leave it out",
                       json_string_value(given), id);
    }
    if (json_is_object(tree) && (!given || json_is_null(given))) {
        return ALLOCATED(json_object_set_new(tree, "id", json_string(id)) == 0, err);
    }
    return STATUS_OK;
}

static status decode_tree(json_t *tree, const value_type *type, const char *id, void *record,
                          arena *memory, error *err) {
    TRY(check_format_first(type, tree, err));
    if (id) {
        TRY(settle_id(tree, id, err));
    }
    return decode_record(type, tree, record, memory, err);
}

/* `id`, unless null, is the one that the path gives the record. */
static status read_record(reader *in, const char *path, const value_type *type, const char *id,
                          void *record, error *err) {
    json_t *tree = NULL;
    TRY(load(in, path, err));
    status result = document_parse(in->text.bytes, in->text.length, &tree, err);
    if (result == STATUS_OK) {
        result = decode_tree(tree, type, id, record, in->memory, err);
    }
    json_decref(tree);
    return blame(result, path, err);
}

static status read_field(reader *in, const char *path, const field *entry, void *record,
                         error *err) {
    if (!entry->required && !path_exists(path)) {
        return check_absent(in, path, err);
    }
    TRY(load(in, path, err));
    return blame(decode_field_text(entry, in->text.bytes, in->text.length, record, in->memory, err),
                 path, err);
}

/* A save may be exported under any name, so the folder's is only a default for its id. */
static status read_save(reader *in, save_record *save, error *err) {
    char path[PATH_MAX];
    TRY(path_format(path, err, "%s/" SAVE_FILE_NAME, in->root));
    if (!path_exists(path)) {
        TRY(check_absent(in, path, err));
        return FAIL(err, STATUS_UNREADABLE, "%s is not a save folder: it has no " SAVE_FILE_NAME,
                    in->root);
    }
    TRY(read_record(in, path, &STORED_SAVE, NULL, save, err));
    const char *slash = !save->id && realpath(in->root, path) ? strrchr(path, '/') : NULL;
    if (slash && text_is_id(slash + 1)) {
        return ALLOCATED(save->id = arena_text(in->memory, slash + 1, strlen(slash + 1)), err);
    }
    return STATUS_OK;
}

static status refuse_name(const char *path, error *err) {
    return blame(INVALID(err, "", "its name must be an id (" ID_RULE ")"), path, err);
}

static status read_designs(reader *in, archive_record *archive, error *err) {
    char path[PATH_MAX];
    text_list names;
    TRY(list_folder(in, DESIGNS_FOLDER_NAME, &names, err));
    TRY(ARENA_NEW(in->memory, archive->designs.items, names.count, err));
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        char id[ID_SIZE];
        TRY(path_format(path, err, "%s/" DESIGNS_FOLDER_NAME "/%s", in->root, name));
        if (layout_design_id(name, id)) {
            design_record *design = &archive->designs.items[archive->designs.count++];
            TRY(read_record(in, path, &STORED_DESIGN, id, design, err));
        } else if (name[0] != '.' && text_ends_with(name, JSON_SUFFIX)) {
            return refuse_name(path, err);
        } else if (name[0] != '.' && text_has_ending(name, JSON_SUFFIX)) {
            return blame(INVALID(err, "", "end it in " JSON_SUFFIX NAMES_ARE_EXACT), path, err);
        }
    }
    return STATUS_OK;
}

static int compare_designs(const void *a, const void *b) {
    return strcmp(((const design_record *)a)->id, ((const design_record *)b)->id);
}

/* A folder with none of a vessel's files is what stays when one is removed from among strays. */
static status holds_vessel(const char *folder, bool *holds, error *err) {
    char path[PATH_MAX];
    TRY(path_format(path, err, "%s/" VESSEL_FILE_NAME, folder));
    *holds = path_exists(path);
    for (size_t i = 0; !*holds && i < STRUCTURE_RECORD.count; i++) {
        TRY(path_format(path, err, "%s/%s" JSON_SUFFIX, folder, STRUCTURE_RECORD.fields[i].name));
        *holds = path_exists(path);
    }
    return STATUS_OK;
}

static status read_vessel(reader *in, const char *folder, const char *id, archived_vessel *entry,
                          error *err) {
    if (!text_is_id(id)) {
        return refuse_name(folder, err);
    }
    char path[PATH_MAX];
    record_init(&ARCHIVED_VESSEL, entry);
    TRY(path_format(path, err, "%s/" VESSEL_FILE_NAME, folder));
    TRY(read_record(in, path, &VESSEL_FILE, id, &entry->vessel, err));
    for (size_t i = 0; i < STRUCTURE_RECORD.count; i++) {
        const field *member = &STRUCTURE_RECORD.fields[i];
        TRY(path_format(path, err, "%s/%s" JSON_SUFFIX, folder, member->name));
        TRY(read_field(in, path, member, &entry->structure, err));
    }
    return STATUS_OK;
}

static status read_vessels(reader *in, archive_record *archive, error *err) {
    char path[PATH_MAX];
    text_list names;
    TRY(list_folder(in, VESSELS_FOLDER_NAME, &names, err));
    TRY(ARENA_NEW(in->memory, archive->vessels.items, names.count, err));
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        bool holds = false;
        TRY(path_format(path, err, "%s/" VESSELS_FOLDER_NAME "/%s", in->root, name));
        TRY(holds_vessel(path, &holds, err));
        if (holds && name[0] != '.') {
            archived_vessel *entry = &archive->vessels.items[archive->vessels.count++];
            TRY(read_vessel(in, path, name, entry, err));
        }
    }
    return STATUS_OK;
}

static status decode_events(const buffer *text, event_list *events, arena *memory, error *err) {
    int line = 1;
    for (size_t offset = encoding_mark_length(buffer_text(text), text->length);
         offset < text->length; line++) {
        const char *start = text->bytes + offset;
        const char *end = memchr(start, '\n', text->length - offset);
        size_t length = end ? (size_t)(end - start) : text->length - offset;
        offset += length + 1;
        if (strspn(start, " \t\r") == length) {
            continue;
        }
        TRY(ARENA_GROW(memory, *events, err));
        event_record *event = &events->items[events->count++];
        status result = decode_document(&EVENT_RECORD, start, length, event, memory, err);
        if (result != STATUS_OK) {
            err->line = line;
            return result;
        }
    }
    return STATUS_OK;
}

static status read_events(reader *in, event_list *events, error *err) {
    char path[PATH_MAX];
    TRY(path_format(path, err, "%s/" EVENTS_FILE_NAME, in->root));
    if (!path_exists(path)) {
        return check_absent(in, path, err);
    }
    TRY(load(in, path, err));
    buffer utf8 = {0};
    bool is_utf8 = encoding_detect(in->text.bytes, in->text.length) == ENCODING_UTF8;
    status result =
        is_utf8 ? STATUS_OK : encoding_to_utf8(in->text.bytes, in->text.length, &utf8, err);
    if (result == STATUS_OK) {
        result = decode_events(is_utf8 ? &in->text : &utf8, events, in->memory, err);
    }
    buffer_release(&utf8);
    return blame(result, path, err);
}

static status read_fields(reader *in, archive_record *archive, error *err) {
    static const char *const names[] = {FIELD_FILE_NAMES};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char path[PATH_MAX];
        TRY(path_format(path, err, "%s/%s", in->root, names[i]));
        TRY(read_field(in, path, layout_archive_field(names[i]), archive, err));
    }
    return STATUS_OK;
}

static status read_entries(reader *in, archive_record *archive, error *err) {
    record_init(&ARCHIVE_RECORD, archive);
    TRY(read_save(in, &archive->save, err));
    TRY(read_fields(in, archive, err));
    TRY(read_designs(in, archive, err));
    /* "a-b.json" is listed before "a.json", but "a" is the lesser id. */
    qsort(archive->designs.items, archive->designs.count, sizeof(design_record), compare_designs);
    TRY(read_vessels(in, archive, err));
    return read_events(in, &archive->events, err);
}

/* Readers share the lock, and need no right to write, unless there is a crash to recover from. */
static status lock_settled(const char *path, int *folder, error *err) {
    TRY(folder_lock(path, false, folder, err));
    if (!swap_is_pending(path)) {
        return STATUS_OK;
    }
    close(*folder);
    TRY(folder_lock(path, true, folder, err));
    return swap_settle(path, err);
}

status folder_read(const char *path, archive_record *archive, arena *memory, error *err) {
    reader in = {.root = path, .memory = memory};
    int folder = -1;
    status result = lock_settled(path, &folder, err);
    if (result == STATUS_OK) {
        result = read_entries(&in, archive, err);
    }
    if (folder >= 0) {
        close(folder);
    }
    buffer_release(&in.text);
    return result;
}
