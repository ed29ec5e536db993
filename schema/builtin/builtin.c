#include "schema/builtin/builtin.h"

#include <string.h>
#include <strings.h>

#include "schema/base/buffer.h"
#include "schema/base/embedded.h"
#include "schema/codec/decode.h"

extern const embedded_file BUILTIN_SYSTEMS[], BUILTIN_CATALOG[];

static int stem_length(const embedded_file *file) {
    return (int)strcspn(file->name, ".");
}

static status refuse_system(const char *name, error *err) {
    buffer names = {0};
    for (const embedded_file *file = BUILTIN_SYSTEMS; file->name; file++) {
        buffer_append_format(&names, "%.*s, ", stem_length(file), file->name);
    }
    error_set(err, STATUS_INVALID, "", "there is no system \"%s\": give %sor {\"bodies\": [...]}",
              name, buffer_text(&names));
    buffer_release(&names);
    return STATUS_INVALID;
}

status builtin_system(const char *name, system_record *system, arena *memory, error *err) {
    size_t length = strlen(name);
    for (const embedded_file *file = BUILTIN_SYSTEMS; file->name; file++) {
        if ((size_t)stem_length(file) == length && strncasecmp(file->name, name, length) == 0) {
            return decode_document(&SYSTEM_RECORD, file->text, file->length, system, memory, err);
        }
    }
    return refuse_system(name, err);
}

status builtin_catalog(catalog_list *parts, arena *memory, error *err) {
    static const field list = {.type = &CATALOG_PART, .form = FORM_LIST};
    return decode_field_text(&list, BUILTIN_CATALOG->text, BUILTIN_CATALOG->length, parts, memory,
                             err);
}
