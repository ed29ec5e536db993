/* A streaming JSON writer. Replies are written straight from records, with no tree between, and
 * with numbers in their shortest exact form, which jansson cannot print. */
#ifndef SCHEMA_CODEC_WRITER_H
#define SCHEMA_CODEC_WRITER_H

#include <stdbool.h>

#include "schema/base/buffer.h"

struct json_t;

/* Start one as (json_writer){.out = &buffer, .indented = ...}. Failures collect in the buffer. */
typedef struct json_writer {
    buffer *out;
    bool indented;
    int depth;
    int inline_depth; /* Containers this deep or deeper stay on one line; 0: none. */
    bool has_items, after_key;
} json_writer;

void writer_begin_object(json_writer *writer);
void writer_end_object(json_writer *writer);
void writer_begin_array(json_writer *writer);

/* Each begins one that stays on one line even when indenting. */
void writer_begin_short_object(json_writer *writer);
void writer_begin_short_array(json_writer *writer);
void writer_end_array(json_writer *writer);
void writer_key(json_writer *writer, const char *key);

/* The same, for a key that is known to need no escape. */
void writer_plain_key(json_writer *writer, const char *key);

/* Null text is written as null, and bytes that are not UTF-8 as U+FFFD. */
void writer_text(json_writer *writer, const char *text);

/* What is not finite is written as null. */
void writer_number(json_writer *writer, double value);
void writer_boolean(json_writer *writer, bool value);

/* Writes `json`, which must be one well-formed value, as it is. */
void writer_raw(json_writer *writer, const char *json);

/* Writes a parsed tree. */
void writer_tree(json_writer *writer, struct json_t *tree);

/* Writes `key` and its text. */
void writer_member(json_writer *writer, const char *key, const char *text);

#endif
