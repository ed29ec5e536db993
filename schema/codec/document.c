#include "schema/codec/document.h"

#include <stdbool.h>
#include <string.h>

#include "schema/base/buffer.h"

/* jansson spends this much on each container and on each item in one. A document may take a fixed
 * allowance and a multiple of its size: real records take about 12 times, `[{},{},...]` 79. */
enum {
    BYTES_PER_OBJECT = 230,
    BYTES_PER_ARRAY = 130,
    BYTES_PER_ITEM = 40,
    TREE_ALLOWANCE = 32 << 20,
    TREE_BYTES_PER_BYTE = 24
};

typedef enum encoding { UTF8, UTF16_LITTLE, UTF16_BIG } encoding;

/* JSON starts with an ASCII character, so without a mark the place of its zero byte tells. */
static encoding detect_encoding(const unsigned char *bytes, size_t length) {
    if (length < 2) {
        return UTF8;
    }
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] != 0 && bytes[1] == 0)) {
        return UTF16_LITTLE;
    }
    if ((bytes[0] == 0xfe && bytes[1] == 0xff) || (bytes[0] == 0 && bytes[1] != 0)) {
        return UTF16_BIG;
    }
    return UTF8;
}

static void append_code_point(buffer *out, unsigned point) {
    static const unsigned lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length =
        1 + (size_t)(point >= 0x80) + (size_t)(point >= 0x800) + (size_t)(point >= 0x10000);
    unsigned char bytes[4];
    for (size_t i = length - 1; i > 0; i--, point >>= 6) {
        bytes[i] = (unsigned char)(0x80 | (point & 0x3f));
    }
    bytes[0] = (unsigned char)(lead[length] | point);
    buffer_append(out, bytes, length);
}

static unsigned code_unit(const unsigned char *bytes, encoding order) {
    return order == UTF16_BIG ? (unsigned)bytes[0] << 8 | bytes[1]
                              : (unsigned)bytes[1] << 8 | bytes[0];
}

/* A lone surrogate is passed on as bad UTF-8, for the parser to refuse with its line. */
static status transcode(const unsigned char *bytes, size_t length, encoding order, buffer *out,
                        error *err) {
    if (length % 2 != 0) {
        return FAIL(err, STATUS_UNREADABLE, "the UTF-16 text ends in half a character");
    }
    for (size_t i = 0; i < length; i += 2) {
        unsigned point = code_unit(bytes + i, order);
        unsigned next = i + 2 < length ? code_unit(bytes + i + 2, order) : 0;
        if ((point & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            point = 0x10000 + ((point & 0x3ff) << 10 | (next & 0x3ff));
            i += 2;
        }
        append_code_point(out, point);
    }
    return buffer_check(out, err);
}

/* Returns the index of the quote that closes the string opened at `open`, or of the text's end. */
static size_t skip_string(const char *text, size_t length, size_t open) {
    size_t i = open + 1;
    while (i < length && text[i] != '"') {
        i += text[i] == '\\' ? 2 : 1;
    }
    return i;
}

/* Refuses, before any tree is built, a text whose tree would be too deep or too large. */
static status check_size(const char *text, size_t length, bool sparing, error *err) {
    size_t cost = 0;
    int depth = 0;
    int line = 1;
    for (size_t i = 0; i < length; i++) {
        char byte = text[i];
        if (byte == '"') {
            i = skip_string(text, length, i);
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
    if (length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0) {
        text += 3;
        length -= 3;
    }
    TRY(check_size(text, length, sparing, err));
    const size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_ANY;
    json_error_t cause = {0};
    *tree = json_loadb(text, length, flags, &cause);
    if (!*tree && json_error_code(&cause) == json_error_numeric_overflow) {
        /* JavaScript writes the Sun's gm as a whole number of 21 digits. */
        *tree = json_loadb(text, length, flags | JSON_DECODE_INT_AS_REAL, &cause);
    }
    if (*tree) {
        return STATUS_OK;
    }
    TRY(ALLOCATED(cause.text[0] && json_error_code(&cause) != json_error_out_of_memory, err));
    error_set(err, STATUS_UNREADABLE, "", "not JSON: %s", cause.text);
    err->line = cause.line;
    err->column = cause.column > 0 ? cause.column : 1;
    return STATUS_UNREADABLE;
}

static status parse(const char *bytes, size_t length, bool sparing, json_t **tree, error *err) {
    *tree = NULL;
    if (length == 0) {
        return FAIL(err, STATUS_UNREADABLE, "JSON was expected, and there is nothing");
    }
    encoding form = detect_encoding((const unsigned char *)bytes, length);
    if (form == UTF8) {
        return parse_utf8(bytes, length, sparing, tree, err);
    }
    buffer utf8 = {0};
    status result = transcode((const unsigned char *)bytes, length, form, &utf8, err);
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
