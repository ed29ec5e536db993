#include "schema/codec/document.h"

#include <stdbool.h>
#include <string.h>

#include "schema/base/encoding.h"
#include "schema/codec/diagnosis.h"
#include "schema/codec/tree_load.h"

/* jansson spends this much on each container and on each item in one. A document may take a fixed
 * allowance and a multiple of its size: real records take about 12 times, `[{},{},...]` 79. */
enum {
    BYTES_PER_OBJECT = 230,
    BYTES_PER_ARRAY = 130,
    BYTES_PER_ITEM = 40,
    TREE_ALLOWANCE = 32 << 20,
    TREE_BYTES_PER_BYTE = 24
};

/* Refuses, before any tree is built, a text whose tree would be too deep or too large. */
static status check_size(const char *text, size_t length, bool sparing, error *err) {
    size_t cost = 0;
    int depth = 0;
    int line = 1;
    for (size_t i = 0; i < length; i++) {
        char byte = text[i];
        if (byte == '"') {
            i = json_string_end(text, length, i);
        } else if (byte == '{' || byte == '[') {
            cost += byte == '{' ? BYTES_PER_OBJECT : BYTES_PER_ARRAY;
            depth++;
        }
        depth -= byte == '}' || byte == ']';
        cost += byte == ',' ? BYTES_PER_ITEM : 0;
        line += byte == '\n';
        if (depth > DOCUMENT_MOST_DEPTH) {
            error_set(err, STATUS_TOO_LARGE, "", "the JSON is nested past the limit of %d levels",
                      DOCUMENT_MOST_DEPTH);
            err->line = line;
            return STATUS_TOO_LARGE;
        }
    }
    if (sparing && cost > TREE_ALLOWANCE + TREE_BYTES_PER_BYTE * length) {
        return FAIL(err, STATUS_TOO_LARGE, "the JSON is past the limit on tiny objects and arrays");
    }
    return STATUS_OK;
}

static status parse_utf8(const char *text, size_t length, bool sparing, json_t **tree, error *err) {
    size_t mark = encoding_mark_length(text, length);
    text += mark;
    length -= mark;
    TRY(check_size(text, length, sparing, err));
    const size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_ANY;
    json_error_t cause = {0};
    TRY(tree_load(text, length, flags, tree, &cause, err));
    if (!*tree && json_error_code(&cause) == json_error_numeric_overflow) {
        /* JavaScript writes the Sun's gm as a whole number of 21 digits. */
        TRY(tree_load(text, length, flags | JSON_DECODE_INT_AS_REAL, tree, &cause, err));
    }
    return *tree ? STATUS_OK : diagnose_json(text, length, &cause, err);
}

static status parse(const char *bytes, size_t length, bool sparing, json_t **tree, error *err) {
    *tree = NULL;
    if (length == 0) {
        return FAIL(err, STATUS_UNREADABLE, "JSON was expected, and there is nothing");
    }
    if (encoding_detect(bytes, length) == ENCODING_UTF8) {
        return parse_utf8(bytes, length, sparing, tree, err);
    }
    buffer utf8 = {0};
    status result = encoding_to_utf8(bytes, length, &utf8, err);
    if (result == STATUS_OK) {
        result = parse_utf8(buffer_text(&utf8), utf8.length, sparing, tree, err);
    }
    buffer_release(&utf8);
    return result;
}

status document_parse(const char *bytes, size_t length, json_t **tree, error *err) {
    return parse(bytes, length, false, tree, err);
}

status document_parse_sparingly(const char *bytes, size_t length, json_t **tree, error *err) {
    return parse(bytes, length, true, tree, err);
}

status document_merge(json_t *target, json_t *patch, error *err) {
    const char *key = NULL;
    json_t *value = NULL;
    if (!json_is_object(patch)) {
        return INVALID(err, "", "a patch must be an object");
    }
    json_object_foreach(patch, key, value) {
        if (json_is_null(value)) {
            json_object_del(target, key);
        } else if (!json_is_object(value)) {
            TRY(ALLOCATED(json_object_set(target, key, value) == 0, err));
        } else {
            if (!json_is_object(json_object_get(target, key))) {
                TRY(ALLOCATED(json_object_set_new(target, key, json_object()) == 0, err));
            }
            TRY(document_merge(json_object_get(target, key), value, err));
        }
    }
    return STATUS_OK;
}
