/* Growing text with a hard cap. A failed append is remembered and later ones do nothing, so a
 * writer checks once, at the end. */
#ifndef SCHEMA_BASE_BUFFER_H
#define SCHEMA_BASE_BUFFER_H

#include <stdbool.h>
#include <string.h>

#include "schema/base/status.h"

#define BUFFER_MOST_BYTES ((size_t)1 << 30)

/* All zeros is an empty buffer. `bytes`, once not null, always ends in a NUL after `length`. */
typedef struct buffer {
    char *bytes;
    size_t length, capacity;
    status failure;
} buffer;

/* Makes room for `more` bytes and a NUL, or returns false. */
bool buffer_reserve(buffer *out, size_t more);

/* These two are inline because JSON is written a few bytes at a time, mostly from constants. */
static inline void buffer_append(buffer *out, const void *bytes, size_t length) {
    bool fits = out->bytes && out->failure == STATUS_OK && length < out->capacity - out->length;
    if (length > 0 && (fits || buffer_reserve(out, length))) {
        char *end = out->bytes + out->length;
        out->length += length;
        memcpy(end, bytes, length);
        end[length] = '\0';
    }
}

static inline void buffer_append_text(buffer *out, const char *text) {
    buffer_append(out, text, strlen(text));
}

void buffer_append_format(buffer *out, const char *pattern, ...) PRINTF_LIKE(2, 3);

/* Returns the contents, never null. */
const char *buffer_text(const buffer *out);

/* Reports whether every append went in. */
status buffer_check(const buffer *out, error *err);

/* Empties the buffer and keeps its memory. */
void buffer_clear(buffer *out);
void buffer_release(buffer *out);

#endif
