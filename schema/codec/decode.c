#include "schema/codec/decode.h"

#include <string.h>

#include "schema/base/text.h"
#include "schema/codec/document.h"
#include "schema/codec/encode.h"
#include "schema/codec/scalar.h"

static status decode_value(const field *entry, json_t *json, void *value, arena *memory,
                           error *err) {
    if (entry->type->kind == VALUE_RECORD) {
        return decode_record(entry->type, json, value, memory, err);
    }
    return scalar_decode(entry, json, value, memory, err);
}

static status allocate_items(const field *entry, size_t count, any_list *list, arena *memory,
                             error *err) {
    if (entry->most_items > 0 && count > entry->most_items) {
        return INVALID(err, "", "has %zu items, past the limit of %zu", count, entry->most_items);
    }
    /* Room is taken before any item is read, so `[0,0,...]` must not ask for gigabytes of it. */
    if (count > BUFFER_MOST_BYTES / entry->type->size) {
        return FAIL(err, STATUS_TOO_LARGE, "has %zu items, past the limit on memory", count);
    }
    return ALLOCATED(list->items = arena_allocate(memory, count, entry->type->size), err);
}

static status decode_list(const field *entry, json_t *json, void *place, arena *memory,
                          error *err) {
    if (!json_is_array(json)) {
        return scalar_mismatch("an array", json, err);
    }
    any_list list = {.count = json_array_size(json)};
    TRY(allocate_items(entry, list.count, &list, memory, err));
    for (size_t i = 0; i < list.count; i++) {
        void *item = (char *)list.items + i * entry->type->size;
        TRY_UNDER(decode_value(entry, json_array_get(json, i), item, memory, err), err, "/%zu", i);
    }
    memcpy(place, &list, sizeof list);
    return STATUS_OK;
}

static status decode_entry(const value_type *type, const char *key, json_t *json, void *item,
                           arena *memory, error *err) {
    if (!text_is_id(key)) {
        return INVALID(err, "", "the key must be " ID_RULE ", with no stray spaces");
    }
    TRY(decode_record(type, json, item, memory, err));
    return ALLOCATED(*(const char **)item = arena_text(memory, key, strlen(key)), err);
}

static status decode_map(const field *entry, json_t *json, void *place, arena *memory, error *err) {
    if (!json_is_object(json)) {
        return scalar_mismatch("an object", json, err);
    }
    any_list list = {0};
    TRY(allocate_items(entry, json_object_size(json), &list, memory, err));
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json, key, value) {
        if (json_is_null(value)) {
            continue;
        }
        void *item = (char *)list.items + list.count++ * entry->type->size;
        status result = decode_entry(entry->type, key, value, item, memory, err);
        if (result != STATUS_OK) {
            error_under_key(err, key);
            return result;
        }
    }
    memcpy(place, &list, sizeof list);
    return STATUS_OK;
}

static status decode_optional(const field *entry, json_t *json, void *place, arena *memory,
                              error *err) {
    void *record = arena_allocate(memory, 1, entry->type->size);
    TRY(ALLOCATED(record, err));
    memcpy(place, &record, sizeof record);
    return decode_value(entry, json, record, memory, err);
}

static status decode_named(const field *entry, json_t *json, char *place, arena *memory,
                           error *err) {
    if (json_is_string(json)) {
        return scalar_decode(&(field){.type = &ID_TYPE}, json, place, memory, err);
    }
    if (!json_is_object(json)) {
        return scalar_mismatch("a name or an object", json, err);
    }
    return decode_optional(entry, json, place + offsetof(any_named, record), memory, err);
}

static status decode_field(const field *entry, json_t *json, void *record, arena *memory,
                           error *err) {
    char *place = (char *)record + entry->offset;
    if (!json || json_is_null(json)) {
        /* Defaults that depend on the variant could not be set before its tag was read. */
        if (entry->variants && entry->fallback) {
            memcpy(place, entry->fallback, entry->type->size);
        }
        return entry->required ? INVALID(err, "", "is required") : STATUS_OK;
    }
    switch (entry->form) {
    case FORM_OPTIONAL:
        return decode_optional(entry, json, place, memory, err);
    case FORM_NAMED:
        return decode_named(entry, json, place, memory, err);
    case FORM_LIST:
        return decode_list(entry, json, place, memory, err);
    case FORM_MAP:
        return decode_map(entry, json, place, memory, err);
    default:
        return decode_value(entry, json, place, memory, err);
    }
}

/* Returns whether `key` is a field of `record`. If `best` is given, offers it each that is not. */
static bool knows_key(const value_type *type, const char *record, const char *key,
                      suggestion *best) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        if (entry->form == FORM_EMBEDDED) {
            if (knows_key(entry->type, record + entry->offset, key, best)) {
                return true;
            }
        } else if (field_applies(entry, type, record)) {
            if (strcmp(entry->name, key) == 0) {
                return true;
            }
            if (best) {
                suggestion_offer(best, entry->name);
            }
        }
    }
    return false;
}

static status check_keys(const value_type *type, json_t *json, const void *record, error *err) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json, key, value) {
        if (!knows_key(type, record, key, NULL)) {
            suggestion best = {.word = key};
            knows_key(type, record, key, &best);
            bool alike = best.nearest && text_matches(key, best.nearest);
            error_set(err, STATUS_INVALID, "",
                      "\"%.80s\" is not known in this %s; the nearest known key is \"%s\"%s", key,
                      type->name, best.nearest,
                      alike ? ", as letter case and stray spaces count in a key" : "");
            error_under_key(err, key);
            return STATUS_INVALID;
        }
    }
    return STATUS_OK;
}

static status decode_member(const field *entry, json_t *object, void *record, arena *memory,
                            error *err) {
    TRY_UNDER(decode_field(entry, json_object_get(object, entry->name), record, memory, err), err,
              "/%s", entry->name);
    return STATUS_OK;
}

static status decode_members(const value_type *type, json_t *object, char *record, arena *memory,
                             error *err) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        if (entry->form == FORM_EMBEDDED) {
            TRY(decode_members(entry->type, object, record + entry->offset, memory, err));
        } else if (field_applies(entry, type, record)) {
            TRY(decode_member(entry, object, record, memory, err));
        }
    }
    return type->check ? type->check(record, err) : STATUS_OK;
}

/* Keys are checked before values, so that a misspelt key is not reported as a missing one. */
status decode_record(const value_type *type, json_t *json, void *record, arena *memory,
                     error *err) {
    record_init(type, record);
    if (type->bare) {
        return decode_field(type->fields, json, record, memory, err);
    }
    if (!json_is_object(json)) {
        return scalar_mismatch("an object", json, err);
    }
    if (type->tagged) {
        TRY(decode_member(&type->fields[0], json, record, memory, err));
    }
    TRY(check_keys(type, json, record, err));
    return decode_members(type, json, record, memory, err);
}

status decode_document(const value_type *type, const char *bytes, size_t length, void *record,
                       arena *memory, error *err) {
    json_t *tree = NULL;
    TRY(document_parse(bytes, length, &tree, err));
    status result = decode_record(type, tree, record, memory, err);
    json_decref(tree);
    return result;
}

status decode_field_text(const field *entry, const char *bytes, size_t length, void *record,
                         arena *memory, error *err) {
    json_t *tree = NULL;
    TRY(document_parse(bytes, length, &tree, err));
    status result = decode_field(entry, tree, record, memory, err);
    json_decref(tree);
    return result;
}

status decode_patch(const value_type *type, json_t *patch, void *record, arena *memory,
                    error *err) {
    buffer text = {0};
    json_t *tree = NULL;
    status result = encode_document(&text, type, record, false, err);
    if (result == STATUS_OK) {
        result = document_parse(text.bytes, text.length, &tree, err);
    }
    if (result == STATUS_OK) {
        result = document_merge(tree, patch, err);
    }
    if (result == STATUS_OK) {
        result = decode_record(type, tree, record, memory, err);
    }
    json_decref(tree);
    buffer_release(&text);
    return result;
}
