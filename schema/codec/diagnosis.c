#include "schema/codec/diagnosis.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "schema/base/slips.h"
#include "schema/base/text.h"

#define COMMENT "a comment: JSON has none, so put notes in \"meta\""
#define WRONG_CASE "the wrong letter case: write true, false or null"

static const struct {
    const char *start, *slip;
} OPENINGS[] = {
    {"//", COMMENT},       {"/*", COMMENT},
    {"#", COMMENT},        {"'", "single quotes: use double ones"},
    {"True", WRONG_CASE},  {"TRUE", WRONG_CASE},
    {"False", WRONG_CASE}, {"FALSE", WRONG_CASE},
    {"Null", WRONG_CASE},  {"NULL", WRONG_CASE},
};

typedef struct scan {
    const char *text;
    size_t length, at;
    uint64_t objects; /* A bit for each open container, the innermost lowest; 1 for an object. */
} scan;

size_t json_string_end(const char *text, size_t length, size_t open) {
    size_t i = open + 1;
    while (i < length && text[i] != '"') {
        i += text[i] == '\\' ? 2 : 1;
    }
    return i;
}

static unsigned char byte_at(const scan *in, size_t index) {
    return index < in->length ? (unsigned char)in->text[index] : '\0';
}

/* In an array "1,5" is two numbers, and only "1,05" can be told from them. */
static const char *slip_of_comma(const scan *in) {
    size_t next = in->at + 1;
    if (isdigit(byte_at(in, in->at - 1)) && isdigit(byte_at(in, next)) &&
        (in->objects & 1 || (byte_at(in, next) == '0' && isdigit(byte_at(in, next + 1))))) {
        return SLIP_DECIMAL_COMMA;
    }
    while (text_is_space((char)byte_at(in, next))) {
        next++;
    }
    bool trails = byte_at(in, next) == '}' || byte_at(in, next) == ']';
    return trails ? "a trailing comma: remove it" : NULL;
}

static const char *slip_outside_strings(const scan *in) {
    const char *here = in->text + in->at;
    size_t left = in->length - in->at;
    for (size_t i = 0; i < COUNT_OF(OPENINGS); i++) {
        const char *start = OPENINGS[i].start;
        if (*here == *start && strlen(start) <= left && memcmp(here, start, strlen(start)) == 0) {
            return OPENINGS[i].slip;
        }
    }
    return *here == ',' ? slip_of_comma(in) : slip_of_character(here, left);
}

/* A string that was closed with a smart quote runs on, to the next plain one or the line's end.
 * Returns where that quote is, or 0. */
static size_t find_false_close(const scan *in, size_t end) {
    size_t next = end + 1;
    while (text_is_space((char)byte_at(in, next))) {
        next++;
    }
    end = end < in->length ? end : in->length;
    bool ends_well = byte_at(in, next) && strchr(":,}]/#", byte_at(in, next));
    if (ends_well && !memchr(in->text + in->at, '\n', end - in->at)) {
        return 0;
    }
    for (size_t i = in->at; i < end && in->text[i] != '\n'; i++) {
        if (text_equal(slip_of_character(in->text + i, end - i), SLIP_SMART_QUOTES)) {
            return i;
        }
    }
    return 0;
}

/* Returns the first slip before `stop`, and leaves the scan at it; or null. */
static const char *find_slip(scan *in, size_t stop) {
    for (; in->at < stop && in->at < in->length; in->at++) {
        char byte = in->text[in->at];
        const char *slip = slip_outside_strings(in);
        if (slip) {
            return slip;
        }
        if (byte == '"') {
            size_t end = json_string_end(in->text, in->length, in->at);
            size_t false_close = find_false_close(in, end);
            in->at = false_close ? false_close : end;
            if (false_close) {
                return SLIP_SMART_QUOTES;
            }
        } else if (byte == '{' || byte == '[') {
            in->objects = in->objects << 1 | (byte == '{');
        } else if (byte == '}' || byte == ']') {
            in->objects >>= 1;
        }
    }
    return NULL;
}

/* Columns count characters, as an editor does. */
static void locate(const scan *in, error *err) {
    err->line = 1;
    err->column = 1;
    for (size_t i = 0; i < in->at; i++) {
        bool continues = (byte_at(in, i) & 0xc0) == 0x80;
        err->line += in->text[i] == '\n';
        err->column = in->text[i] == '\n' ? 1 : err->column + !continues;
    }
}

status diagnose_json(const char *text, size_t length, const json_error_t *failure, error *err) {
    scan in = {.text = text, .length = length};
    const char *slip = find_slip(&in, (size_t)failure->position);
    if (slip) {
        error_set(err, STATUS_UNREADABLE, "", "not JSON: it has %s", slip);
        locate(&in, err);
        return STATUS_UNREADABLE;
    }
    bool undecoded = json_error_code(failure) == json_error_invalid_utf8;
    error_set(err, STATUS_UNREADABLE, "", "not JSON: %s%s", failure->text,
              undecoded ? "; save the file as UTF-8" : "");
    err->line = failure->line;
    err->column = failure->column > 0 ? failure->column : 1;
    return STATUS_UNREADABLE;
}
