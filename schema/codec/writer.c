#include "schema/codec/writer.h"

#include <jansson.h>
#include <math.h>

#include "schema/base/number.h"
#include "schema/base/text.h"

enum { INDENT_WIDTH = 2 };

static bool breaks_lines(const json_writer *writer) {
    return writer->indented && (writer->inline_depth == 0 || writer->depth < writer->inline_depth);
}

static void new_line(json_writer *writer, int depth) {
    buffer_append_format(writer->out, "\n%*s", INDENT_WIDTH * depth, "");
}

static void begin_item(json_writer *writer) {
    if (writer->after_key) {
        writer->after_key = false;
        return;
    }
    if (writer->has_items) {
        buffer_append_text(writer->out, ",");
    }
    if (writer->has_items && writer->indented && !breaks_lines(writer)) {
        buffer_append_text(writer->out, " ");
    }
    if (writer->depth > 0 && breaks_lines(writer)) {
        new_line(writer, writer->depth);
    }
    writer->has_items = true;
}

static void open_container(json_writer *writer, const char *bracket) {
    begin_item(writer);
    buffer_append(writer->out, bracket, 1);
    writer->depth++;
    writer->has_items = false;
}

static void close_container(json_writer *writer, const char *bracket) {
    if (writer->has_items && breaks_lines(writer)) {
        new_line(writer, writer->depth - 1);
    }
    if (writer->inline_depth == writer->depth) {
        writer->inline_depth = 0;
    }
    writer->depth--;
    writer->has_items = true;
    buffer_append(writer->out, bracket, 1);
}

void writer_begin_object(json_writer *writer) {
    open_container(writer, "{");
}

void writer_end_object(json_writer *writer) {
    close_container(writer, "}");
}

void writer_begin_array(json_writer *writer) {
    open_container(writer, "[");
}

static void open_short_container(json_writer *writer, const char *bracket) {
    open_container(writer, bracket);
    if (writer->inline_depth == 0) {
        writer->inline_depth = writer->depth;
    }
}

void writer_begin_short_object(json_writer *writer) {
    open_short_container(writer, "{");
}

void writer_begin_short_array(json_writer *writer) {
    open_short_container(writer, "[");
}

void writer_end_array(json_writer *writer) {
    close_container(writer, "]");
}

/* Returns how many bytes at the start of `text` need no escape. */
static size_t plain_length(const char *text) {
    const char *end = text;
    size_t length = 0;
    while ((unsigned char)*end >= ' ' && *end != '"' && *end != '\\' &&
           (length = text_utf8_length(end)) > 0) {
        end += length;
    }
    return (size_t)(end - text);
}

static void append_escape(buffer *out, unsigned char byte) {
    if (byte == '"' || byte == '\\' || byte == '\n') {
        buffer_append_format(out, "\\%c", byte == '\n' ? 'n' : byte);
    } else if (byte < ' ') {
        buffer_append_format(out, "\\u%04x", byte);
    } else {
        buffer_append_text(out, UTF8_REPLACEMENT);
    }
}

void writer_text(json_writer *writer, const char *text) {
    if (!text) {
        writer_raw(writer, "null");
        return;
    }
    begin_item(writer);
    buffer_append_text(writer->out, "\"");
    while (*text) {
        size_t length = plain_length(text);
        buffer_append(writer->out, text, length);
        text += length;
        if (*text) {
            append_escape(writer->out, (unsigned char)*text++);
        }
    }
    buffer_append(writer->out, "\"", 1);
}

static void end_key(json_writer *writer) {
    buffer_append_text(writer->out, ":");
    if (writer->indented) {
        buffer_append_text(writer->out, " ");
    }
    writer->after_key = true;
}

void writer_key(json_writer *writer, const char *key) {
    writer_text(writer, key);
    end_key(writer);
}

void writer_plain_key(json_writer *writer, const char *key) {
    begin_item(writer);
    buffer_append_text(writer->out, "\"");
    buffer_append_text(writer->out, key);
    buffer_append_text(writer->out, "\"");
    end_key(writer);
}

void writer_number(json_writer *writer, double value) {
    number_text number = number_format(value);
    writer_raw(writer, isfinite(value) ? number.text : "null");
}

void writer_boolean(json_writer *writer, bool value) {
    writer_raw(writer, value ? "true" : "false");
}

void writer_raw(json_writer *writer, const char *json) {
    begin_item(writer);
    buffer_append_text(writer->out, json);
}

void writer_member(json_writer *writer, const char *key, const char *text) {
    writer_key(writer, key);
    writer_text(writer, text);
}

static void write_object(json_writer *writer, json_t *object) {
    const char *key = NULL;
    json_t *value = NULL;
    writer_begin_object(writer);
    json_object_foreach(object, key, value) {
        writer_key(writer, key);
        writer_tree(writer, value);
    }
    writer_end_object(writer);
}

static void write_array(json_writer *writer, json_t *array) {
    if (json_is_number(json_array_get(array, 0))) {
        writer_begin_short_array(writer);
    } else {
        writer_begin_array(writer);
    }
    for (size_t i = 0; i < json_array_size(array); i++) {
        writer_tree(writer, json_array_get(array, i));
    }
    writer_end_array(writer);
}

void writer_tree(json_writer *writer, json_t *tree) {
    if (json_is_object(tree)) {
        write_object(writer, tree);
    } else if (json_is_array(tree)) {
        write_array(writer, tree);
    } else if (json_is_integer(tree)) {
        begin_item(writer);
        buffer_append_format(writer->out, "%" JSON_INTEGER_FORMAT, json_integer_value(tree));
    } else if (json_is_real(tree)) {
        writer_number(writer, json_real_value(tree));
    } else if (json_is_boolean(tree)) {
        writer_boolean(writer, json_is_true(tree));
    } else {
        writer_text(writer, json_string_value(tree));
    }
}
