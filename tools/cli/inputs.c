#include "tools/cli/inputs.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "schema/base/text.h"
#include "schema/codec/document.h"
#include "schema/records/limits.h"
#include "storage/files.h"

status input_read(const char *path, size_t most_bytes, buffer *out, error *err) {
    if (!text_equal(path, "-")) {
        return file_read(path, most_bytes, out, err);
    }
    char chunk[BUFSIZ];
    for (size_t length = sizeof chunk; length == sizeof chunk && !out->failure;) {
        length = fread(chunk, 1, sizeof chunk, stdin);
        buffer_append(out, chunk, length);
        if (out->length > most_bytes) {
            return FAIL(err, STATUS_TOO_LARGE, "standard input is over the limit of %zu MiB",
                        most_bytes >> 20);
        }
    }
    return ferror(stdin) ? error_from_system(err, "read", "standard input")
                         : buffer_check(out, err);
}

const char *input_name(const char *path) {
    return text_equal(path, "-") ? "standard input" : path;
}

static bool names_file(const char *argument) {
    struct stat facts;
    return !text_is_id(argument) || text_has_ending(argument, ".json") ||
           (stat(argument, &facts) == 0 && !S_ISDIR(facts.st_mode));
}

/* The file is parsed here, so that an error has the file's own line and not the request's. */
static status write_object(json_writer *writer, const buffer *text, const char *path, error *err) {
    json_t *tree = NULL;
    status result = document_parse(buffer_text(text), text->length, &tree, err);
    if (result == STATUS_OK && !json_is_object(tree)) {
        result = INVALID(err, "", "must hold a JSON object");
    }
    if (result == STATUS_OK) {
        writer_tree(writer, tree);
    } else {
        error_in(err, "%s", input_name(path));
    }
    json_decref(tree);
    return result;
}

status input_write_named(json_writer *writer, const char *key, const char *argument,
                         const char **file, error *err) {
    *file = names_file(argument) ? argument : NULL;
    writer_key(writer, key);
    if (!*file) {
        writer_text(writer, argument);
        return STATUS_OK;
    }
    buffer text = {0};
    status result = input_read(argument, MOST_BODY_BYTES, &text, err);
    if (result == STATUS_OK) {
        result = write_object(writer, &text, argument, err);
    }
    buffer_release(&text);
    return result;
}

void input_blame(const char *file, const char *key, error *err) {
    size_t length = strlen(key);
    if (!file || !err->pointer[0] || strcspn(err->pointer + 1, "/") != length ||
        strncmp(err->pointer + 1, key, length) != 0) {
        return;
    }
    const char *rest = err->pointer + 1 + length;
    memmove(err->pointer, rest, strlen(rest) + 1);
    error_in(err, "%s", input_name(file));
}
