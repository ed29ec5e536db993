#include "schema/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 1024 };

bool buffer_reserve(buffer *out, size_t more) {
    if (out->failure == STATUS_OK && more > BUFFER_MOST_BYTES - out->length) {
        out->failure = STATUS_TOO_LARGE;
    }
    if (out->failure != STATUS_OK) {
        return false;
    }
    if (out->bytes && out->length + more < out->capacity) {
        return true;
    }
    size_t capacity = out->capacity ? out->capacity : FIRST_CAPACITY;
    while (capacity <= out->length + more) {
        capacity *= 2;
    }
    capacity = capacity <= BUFFER_MOST_BYTES ? capacity : BUFFER_MOST_BYTES + 1;
    char *bytes = realloc(out->bytes, capacity);
    if (!bytes) {
        out->failure = STATUS_NO_MEMORY;
        return false;
    }
    out->bytes = bytes;
    out->capacity = capacity;
    return true;
}

void buffer_append_format(buffer *out, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    int length = vsnprintf(NULL, 0, pattern, arguments);
    va_end(arguments);
    if (length > 0 && buffer_reserve(out, (size_t)length)) {
        va_start(arguments, pattern);
        vsnprintf(out->bytes + out->length, (size_t)length + 1, pattern, arguments);
        va_end(arguments);
        out->length += (size_t)length;
    }
}

const char *buffer_text(const buffer *out) {
    return out->bytes ? out->bytes : "";
}

status buffer_check(const buffer *out, error *err) {
    if (out->failure == STATUS_TOO_LARGE) {
        return FAIL(err, STATUS_TOO_LARGE, "the text is over the limit of %zu MiB",
                    BUFFER_MOST_BYTES >> 20);
    }
    return ALLOCATED(out->failure == STATUS_OK, err);
}

void buffer_clear(buffer *out) {
    out->length = 0;
    out->failure = STATUS_OK;
    if (out->bytes) {
        out->bytes[0] = '\0';
    }
}

void buffer_release(buffer *out) {
    free(out->bytes);
    *out = (buffer){0};
}
