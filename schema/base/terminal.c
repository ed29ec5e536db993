#include "schema/base/terminal.h"

#include <wchar.h>

#include "schema/base/text.h"

enum { ESCAPE_COLUMNS = sizeof "\\u0000" - 1 };

static unsigned code_point(const char *text, size_t length) {
    unsigned point = (unsigned char)text[0] & (length == 1 ? 0x7fU : 0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        point = point << 6 | ((unsigned char)text[i] & 0x3fU);
    }
    return point;
}

/* C0, DEL and C1; the separators of lines and paragraphs; embeddings, overrides and isolates. */
static bool is_control(unsigned point) {
    return point < 0x20 || (point >= 0x7f && point <= 0x9f) ||
           (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
}

static size_t columns_of(unsigned point) {
    if (is_control(point)) {
        return ESCAPE_COLUMNS;
    }
    int columns = wcwidth((wchar_t)point);
    return columns < 0 ? 1 : (size_t)columns;
}

size_t terminal_append(buffer *out, const char *text, size_t most_columns) {
    size_t columns = 0;
    while (*text) {
        size_t length = text_utf8_length(text);
        unsigned point = length ? code_point(text, length) : 0xfffd;
        size_t more = columns_of(point);
        if (more > most_columns - columns) {
            buffer_append_text(out, "…");
            return columns + 1;
        }
        if (length == 0) {
            buffer_append_text(out, UTF8_REPLACEMENT);
        } else if (is_control(point)) {
            buffer_append_format(out, "\\u%04x", point);
        } else {
            buffer_append(out, text, length);
        }
        text += length ? length : 1;
        columns += more;
    }
    return columns;
}
