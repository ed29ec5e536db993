#include "api/openapi/author.h"

#include <string.h>

json_t *examples_of(const author *doc, const route *row, const char *key) {
    return json_object_get(json_object_get(doc->examples, row->operation), key);
}

void write_examples(json_writer *writer, json_t *examples) {
    const char *name = NULL;
    json_t *example = NULL;
    if (!examples) {
        return;
    }
    begin_member(writer, "examples");
    json_object_foreach(examples, name, example) {
        const char *key = NULL;
        json_t *value = NULL;
        begin_short_member(writer, name);
        json_object_foreach(example, key, value) {
            writer_key(writer, key);
            writer_tree(writer, value);
        }
        writer_end_object(writer);
    }
    writer_end_object(writer);
}

void write_array_of(author *doc, const value_type *type) {
    writer_begin_object(doc->writer);
    writer_member(doc->writer, "type", "array");
    writer_key(doc->writer, "items");
    describe_reference(&doc->schemas, type);
    writer_end_object(doc->writer);
}

void write_reply_header(json_writer *writer, const char *name, const char *description) {
    begin_short_member(writer, name);
    writer_member(writer, "description", description);
    raw_member(writer, "schema", "{\"type\": \"string\"}");
    writer_end_object(writer);
}

void begin_member(json_writer *writer, const char *key) {
    writer_key(writer, key);
    writer_begin_object(writer);
}

void begin_short_member(json_writer *writer, const char *key) {
    writer_key(writer, key);
    writer_begin_short_object(writer);
}

void end_objects(json_writer *writer, int count) {
    while (count-- > 0) {
        writer_end_object(writer);
    }
}

void raw_member(json_writer *writer, const char *key, const char *json) {
    writer_key(writer, key);
    writer_raw(writer, json);
}

bool takes_key(const route *row) {
    return strcmp(row->method, "POST") == 0;
}

bool gives_etag(const route *row) {
    return row->editable || row->has_etag;
}
