#include "tools/cli/flags.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "schema/base/number.h"
#include "schema/base/text.h"
#include "schema/codec/decode.h"
#include "schema/codec/document.h"
#include "schema/codec/writer.h"
#include "tools/cli/client/url.h"

/* A field has `_` where its flag has `-`. */
static bool names_field(const char *name, const char *key, size_t length) {
    size_t i = 0;
    while (i < length && (name[i] == key[i] || (name[i] == '-' && key[i] == '_'))) {
        i++;
    }
    return i == length && !name[i];
}

void flags_blame(const invocation *call, error *err) {
    for (size_t i = 0; i < call->flag_count && !err->source[0] && err->pointer[0]; i++) {
        const char *name = call->flags[i]->name;
        size_t length = strcspn(err->pointer + 1, "/");
        if (call->values[i] && names_field(name, err->pointer + 1, length)) {
            const char *rest = err->pointer + 1 + length;
            error_in(err, "--%s%s%s", name, *rest ? ": " : "", *rest ? rest + 1 : "");
            err->pointer[0] = '\0';
        }
    }
}

/* Returns the field of `type` that the flag is named after, or null. */
static const field *field_of_flag(const value_type *type, const flag *named) {
    char key[ID_SIZE];
    snprintf(key, sizeof key, "%s", named->name);
    for (char *dash = strchr(key, '-'); dash; dash = strchr(dash, '-')) {
        *dash = '_';
    }
    return field_find(type, key);
}

static void write_words(json_writer *writer, const char *list) {
    static const char SEPARATORS[] = ", ";
    writer_begin_array(writer);
    list += strcasecmp(list, "none") == 0 ? strlen(list) : strspn(list, SEPARATORS);
    while (*list) {
        char word[ID_SIZE];
        size_t length = strcspn(list, SEPARATORS);
        snprintf(word, sizeof word, "%.*s", (int)length, list);
        writer_text(writer, word);
        list += length + strspn(list + length, SEPARATORS);
    }
    writer_end_array(writer);
}

static void write_flag(json_writer *writer, const field *entry, const char *text) {
    value_kind kind = entry->type->kind;
    double number = 0;
    writer_key(writer, entry->name);
    if (entry->form == FORM_LIST) {
        write_words(writer, text);
    } else if (kind == VALUE_BOOLEAN) {
        writer_tree(writer, json_true());
    } else if ((kind == VALUE_INTEGER || kind == VALUE_NUMBER) &&
               number_parse(text, &number) == strlen(text) && isfinite(number)) {
        writer_number(writer, number);
    } else {
        writer_text(writer, text);
    }
}

static status read_flags(invocation *call, const value_type *type, json_t **tree, void *record,
                         error *err) {
    buffer text = {0};
    json_writer writer = {.out = &text};
    writer_begin_object(&writer);
    for (size_t i = 0; i < call->flag_count; i++) {
        const field *entry = field_of_flag(type, call->flags[i]);
        if (entry && call->values[i]) {
            write_flag(&writer, entry, call->values[i]);
        }
    }
    writer_end_object(&writer);
    status result = buffer_check(&text, err);
    if (result == STATUS_OK) {
        result = document_parse(text.bytes, text.length, tree, err);
    }
    if (result == STATUS_OK) {
        result = decode_record(type, *tree, record, &call->memory, err);
    }
    if (result == STATUS_INVALID) {
        call->misused = true;
        flags_blame(call, err);
    }
    buffer_release(&text);
    return result;
}

status flags_decode(invocation *call, const value_type *type, void *record, error *err) {
    json_t *tree = NULL;
    status result = read_flags(call, type, &tree, record, err);
    json_decref(tree);
    return result;
}

status flags_tree(invocation *call, const value_type *type, json_t **tree, error *err) {
    void *record = arena_allocate(&call->memory, 1, type->size);
    *tree = NULL;
    TRY(ALLOCATED(record, err));
    return read_flags(call, type, tree, record, err);
}

status flags_route(invocation *call, const value_type *type, const char *route, const char **result,
                   error *err) {
    buffer text = {0};
    buffer_append_text(&text, route);
    for (size_t i = 0; i < call->flag_count; i++) {
        if (call->values[i] && field_find(type, call->flags[i]->name)) {
            url_add_parameter(&text, call->flags[i]->name, call->values[i]);
        }
    }
    *result = text.failure ? NULL : arena_text(&call->memory, buffer_text(&text), text.length);
    buffer_release(&text);
    return ALLOCATED(*result, err);
}
