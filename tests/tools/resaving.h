/* The ways in which editors save the same text. iconv does the encoding, as an outside judge. */
#ifndef TESTS_TOOLS_RESAVING_H
#define TESTS_TOOLS_RESAVING_H

#include <iconv.h>

#include "schema/base/buffer.h"
#include "tests/support/json.h"
#include "tests/tools/saves.h"

typedef struct saving {
    const char *encoding, *start, *line_end;
} saving;

#define MARK "\ufeff"

static const saving SAVINGS[] = {
    {"UTF-8", MARK, "\n"},      {"UTF-8", "\n ", " \t\r\n"}, {"UTF-16LE", MARK, "\r\n"},
    {"UTF-16BE", MARK, "\r\n"}, {"UTF-16LE", "", "\n"},      {"UTF-16BE", "", "\n"},
};

static inline void write_saved(workspace *space, const char *path, const char *clean, saving way) {
    buffer text = {0};
    buffer_append_text(&text, way.start);
    for (; *clean; clean++) {
        buffer_append_text(&text, *clean == '\n' ? way.line_end : (char[]){*clean, '\0'});
    }
    size_t left = text.length, size = 4 * left, room = size;
    char *encoded = arena_allocate(&space->memory, size, 1), *in = text.bytes, *out = encoded;
    iconv_t converter = iconv_open(way.encoding, "UTF-8");
    size_t altered = iconv(converter, &in, &left, &out, &room);
    iconv_close(converter);
    buffer_release(&text);
    assert_int_equal(altered, 0);
    workspace_write_bytes(path, encoded, size - room);
}

/* Returns `text` with its first `old` replaced. */
static inline const char *retyped(workspace *space, const char *text, const char *old,
                                  const char *new) {
    const char *found = strstr(text, old);
    assert_non_null(found);
    return workspace_format(space, "%.*s%s%s", (int)(found - text), text, new, found + strlen(old));
}

/* One edit of a file, and what the message must then say. */
typedef struct mistake {
    const char *old, *new, *place, *cause;
} mistake;

#endif
