#include "schema/base/status.h"

#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Appends as much of `more` as fits. */
static void append(char *text, size_t size, const char *more) {
    strncat(text, more, size - strlen(text) - 1);
}

void error_set(error *err, status code, const char *pointer, const char *pattern, ...) {
    error fresh = {.status = code};
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(fresh.detail, sizeof fresh.detail, pattern, arguments);
    va_end(arguments);
    append(fresh.pointer, sizeof fresh.pointer, pointer);
    *err = fresh;
}

void error_under(error *err, const char *pattern, ...) {
    if (err->status >= STATUS_BUSY || err->source[0]) {
        return;
    }
    char pointer[ERROR_PLACE_SIZE];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(pointer, sizeof pointer, pattern, arguments);
    va_end(arguments);
    append(pointer, sizeof pointer, err->pointer);
    memcpy(err->pointer, pointer, sizeof pointer);
}

void error_under_key(error *err, const char *key) {
    char escaped[ERROR_PLACE_SIZE] = "";
    for (size_t length = 0; *key && length + 2 < sizeof escaped; key++) {
        bool special = *key == '~' || *key == '/';
        escaped[length++] = (char)(special ? '~' : *key);
        if (special) {
            escaped[length++] = *key == '~' ? '0' : '1';
        }
    }
    error_under(err, "/%s", escaped);
}

void error_in(error *err, const char *pattern, ...) {
    if (err->source[0]) {
        return;
    }
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(err->source, sizeof err->source, pattern, arguments);
    va_end(arguments);
}

status error_from_system(error *err, const char *action, const char *path) {
    int cause = errno;
    status code = STATUS_STORAGE;
    if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) {
        code = STATUS_NO_ROOM;
    } else if (cause == ENOENT) {
        code = STATUS_NOT_FOUND;
    }
    return FAIL(err, code, "cannot %s %s: %s", action, path, strerror(cause));
}

const char *error_describe(const error *err, char text[ERROR_TEXT_SIZE]) {
    char position[48] = "";
    if (err->line > 0 && err->column > 0) {
        snprintf(position, sizeof position, "line %d, column %d", err->line, err->column);
    } else if (err->line > 0) {
        snprintf(position, sizeof position, "line %d", err->line);
    }
    const char *places[] = {err->source, position, err->pointer};
    text[0] = '\0';
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        append(text, ERROR_TEXT_SIZE, places[i]);
        append(text, ERROR_TEXT_SIZE, places[i][0] ? ": " : "");
    }
    append(text, ERROR_TEXT_SIZE, err->detail);
    return text;
}
