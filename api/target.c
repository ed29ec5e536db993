#include "api/target.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "schema/base/number.h"
#include "schema/base/text.h"
#include "schema/codec/decode.h"

/* For text this short, strcspn costs more to set up than to run. */
static size_t segment_length(const char *text) {
    size_t length = 0;
    while (text[length] && text[length] != '/' && text[length] != '?') {
        length++;
    }
    return length;
}

bool target_matches(const char *target, const char *pattern,
                    span parameters[TARGET_MOST_PARAMETERS]) {
    size_t count = 0;
    while (*pattern) {
        if (*pattern != '{') {
            if (*pattern++ != *target++) {
                return false;
            }
            continue;
        }
        size_t length = segment_length(target);
        if (length == 0 || count == TARGET_MOST_PARAMETERS) {
            return false;
        }
        parameters[count++] = (span){target, length};
        target += length;
        pattern += segment_length(pattern);
    }
    for (; count < TARGET_MOST_PARAMETERS; count++) {
        parameters[count] = (span){"", 0};
    }
    target += *target == '/';
    return *target == '\0' || *target == '?';
}

char target_last_byte(const char *target) {
    size_t length = strcspn(target, "?");
    length -= length > 1 && target[length - 1] == '/';
    return target[length > 0 ? length - 1 : 0];
}

static status unescape(char *text, error *err) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in != '%') {
            *out++ = *in;
            continue;
        }
        bool whole = isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2]);
        long byte = whole ? strtol((char[]){in[1], in[2], '\0'}, NULL, 16) : 0;
        if (byte == 0) {
            return FAIL(err, STATUS_UNREADABLE, "the URL has a bad escape, \"%.3s\"", in);
        }
        *out++ = (char)byte;
        in += 2;
    }
    *out = '\0';
    for (size_t length = 0; *text; text += length) {
        length = text_utf8_length(text);
        if (length == 0) {
            return FAIL(err, STATUS_UNREADABLE, "the URL has text that is not UTF-8");
        }
    }
    return STATUS_OK;
}

/* A '+' is a space only in free text: in a time such as now+30d or 1e+9 it means itself. */
static status decode(span encoded, bool plus_is_space, const char **text, arena *memory,
                     error *err) {
    char *copy = arena_text(memory, encoded.start, encoded.length);
    TRY(ALLOCATED(copy, err));
    for (char *plus = strchr(copy, '+'); plus && plus_is_space; plus = strchr(plus, '+')) {
        *plus = ' ';
    }
    *text = copy;
    return unescape(copy, err);
}

status target_decode(span encoded, const char **text, arena *memory, error *err) {
    return decode(encoded, false, text, memory, err);
}

/* Returns what follows a finite number and the spaces round it, or null if there is none. */
static const char *read_number(const char *text, double *number) {
    text += strspn(text, " ");
    size_t length = number_parse(text, number);
    return length > 0 && isfinite(*number) ? text + length + strspn(text + length, " ") : NULL;
}

/* Returns null if memory has run out. */
static json_t *vector_value(const char *text) {
    double parts[3];
    const char *rest = text;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        rest = read_number(rest, &parts[i]);
        if (!rest || *rest++ != (i + 1 < COUNT_OF(parts) ? ',' : '\0')) {
            return json_string(text);
        }
    }
    return json_pack("[fff]", parts[0], parts[1], parts[2]);
}

/* Text that is not of the field's kind stays text, for the decoder to refuse. */
static json_t *typed_value(value_kind kind, const char *text) {
    double number = 0;
    bool numeric = kind == VALUE_NUMBER || kind == VALUE_INTEGER;
    if (numeric && text_equal(read_number(text, &number), "")) {
        return json_real(number);
    }
    if (kind == VALUE_VECTOR && *text) {
        return vector_value(text);
    }
    bool is_true = text_matches(text, "true");
    if (kind == VALUE_BOOLEAN && (is_true || text_matches(text, "false"))) {
        return json_boolean(is_true);
    }
    return *text ? json_string(text) : json_null();
}

static status read_pair(span pair, const value_type *type, json_t *object, arena *memory,
                        error *err) {
    const char *equals = memchr(pair.start, '=', pair.length);
    size_t name_length = equals ? (size_t)(equals - pair.start) : pair.length;
    span encoded = equals ? (span){equals + 1, pair.length - name_length - 1} : (span){"true", 4};
    const char *name = NULL;
    const char *value = NULL;
    TRY(target_decode((span){pair.start, name_length}, &name, memory, err));
    if (!type || json_object_get(object, name)) {
        error_set(err, STATUS_INVALID, "", type ? "is given twice" : "this route takes no query");
        error_under_key(err, name);
        return STATUS_INVALID;
    }
    const field *entry = field_find(type, name);
    value_kind kind = entry ? entry->type->kind : VALUE_TEXT;
    TRY(decode(encoded, kind == VALUE_TEXT, &value, memory, err));
    return ALLOCATED(json_object_set_new(object, name, typed_value(kind, value)) == 0, err);
}

static status read_pairs(const char *target, const value_type *type, json_t *object, arena *memory,
                         error *err) {
    for (const char *rest = target + strcspn(target, "?"); *rest;) {
        span pair = {rest + 1, strcspn(rest + 1, "&")};
        TRY(pair.length > 0 ? read_pair(pair, type, object, memory, err) : STATUS_OK);
        rest = pair.start + pair.length;
    }
    return STATUS_OK;
}

status target_read_query(const char *target, const value_type *type, void **record, arena *memory,
                         error *err) {
    *record = arena_allocate(memory, 1, type ? type->size : 0);
    json_t *object = json_object();
    status result = ALLOCATED(*record && object, err);
    if (result == STATUS_OK) {
        result = read_pairs(target, type, object, memory, err);
    }
    if (result == STATUS_OK && type) {
        result = decode_record(type, object, *record, memory, err);
    }
    json_decref(object);
    return result;
}
