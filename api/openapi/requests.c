/* What an operation takes: its parameters and its body. */
#include <stdio.h>
#include <string.h>

#include "api/openapi/author.h"

/* By the segment that goes before it in the path. */
static const struct {
    const char *after, *description;
} PATH_PARAMETERS[] = {
    {"/alarms/", "An alarm's id."},
    {"/assets/", "The name of one of the page's files."},
    {"/bodies/", "A body's name, in any letter case."},
    {"/contracts/", "A contract's id."},
    {"/crew/", "A crew member's id."},
    {"/designs/", "A design's id."},
    {"/effects/", "An effect's name."},
    {"/fields/", "A field's name."},
    {"/jobs/", "A job's id."},
    {"/observers/", "A vessel's id."},
    {"/parts/", "A catalogue part's `ref`."},
    {"/plan/", "A planned command's id."},
    {"/saves/", "A save's id."},
    {"/vessels/", "A vessel's id."},
};

/* The linter fails a parameter that has no row. */
static const char *describe_parameter_at(const char *path, const char *brace) {
    for (size_t i = 0; i < COUNT_OF(PATH_PARAMETERS); i++) {
        const char *found = strstr(path, PATH_PARAMETERS[i].after);
        if (found && found + strlen(PATH_PARAMETERS[i].after) == brace) {
            return PATH_PARAMETERS[i].description;
        }
    }
    return "";
}

/* Leaves the object open for the schema. */
static void begin_parameter(author *doc, const route *row, const char *name, const char *place,
                            const char *description) {
    writer_begin_short_object(doc->writer);
    writer_member(doc->writer, "name", name);
    writer_member(doc->writer, "in", place);
    writer_member(doc->writer, "description", description);
    write_examples(doc->writer, json_object_get(examples_of(doc, row, place), name));
}

static void write_path_parameters(author *doc, const route *row) {
    for (const char *open = strchr(row->path, '{'); open; open = strchr(open + 1, '{')) {
        char name[WORD_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(open + 1, "}"), open + 1);
        begin_parameter(doc, row, name, "path", describe_parameter_at(row->path, open));
        raw_member(doc->writer, "required", "true");
        raw_member(doc->writer, "schema", "{\"type\": \"string\"}");
        writer_end_object(doc->writer);
    }
}

static void write_query_parameters(author *doc, const route *row, const value_type *type) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        if (entry->form == FORM_EMBEDDED) {
            write_query_parameters(doc, row, entry->type);
            continue;
        }
        begin_parameter(doc, row, entry->name, "query", entry->description);
        if (entry->required) {
            raw_member(doc->writer, "required", "true");
        }
        if (entry->form == FORM_LIST || entry->type->kind == VALUE_VECTOR) {
            raw_member(doc->writer, "explode", "false"); /* Commas part its items. */
        }
        writer_key(doc->writer, "schema");
        describe_field(&doc->schemas, entry);
        writer_end_object(doc->writer);
    }
}

static void write_header(author *doc, const route *row, const char *name, const char *description) {
    begin_parameter(doc, row, name, "header", description);
    raw_member(doc->writer, "schema", "{\"type\": \"string\"}");
    writer_end_object(doc->writer);
}

void write_parameters(author *doc, const route *row) {
    writer_key(doc->writer, "parameters");
    writer_begin_array(doc->writer);
    write_path_parameters(doc, row);
    if (row->query) {
        write_query_parameters(doc, row, row->query);
    }
    if (row->streams) {
        write_header(doc, row, "Last-Event-ID", "The `seq` after which to resume.");
    }
    if (row->may_start_job) {
        write_header(doc, row, "Prefer", "With `respond-async`, the reply is a job.");
    }
    if (takes_key(row)) {
        write_header(doc, row, "Idempotency-Key",
                     "Up to 255 bytes. A request that is repeated with it acts once.");
    }
    if (route_takes_conditions(row) || row->has_etag) {
        write_header(doc, row, "If-Match", "412 unless the record has one of these ETags.");
        write_header(doc, row, "If-None-Match",
                     "304, or for a write 412, if it has one of these; `*` is any.");
    }
    writer_end_array(doc->writer);
}

static void write_body_schema(author *doc, const route *row) {
    if (row->body_form == INPUT_FILE) {
        raw_member(doc->writer, "schema", "{\"type\": \"string\"}");
    } else if (row->body_form == INPUT_BATCH) {
        begin_short_member(doc->writer, "schema");
        writer_key(doc->writer, "oneOf");
        writer_begin_array(doc->writer);
        describe_reference(&doc->schemas, row->body);
        write_array_of(doc, row->body);
        writer_end_array(doc->writer);
        writer_end_object(doc->writer);
    } else {
        writer_key(doc->writer, "schema");
        describe_reference(&doc->schemas, row->body);
    }
}

void write_request_body(author *doc, const route *row) {
    static const struct {
        const char *media_type, *description;
    } FORMS[] = {
        [INPUT_RECORD] = {JSON_MEDIA_TYPE, NULL},
        [INPUT_OPTIONAL] = {JSON_MEDIA_TYPE, "No body means `{}`."},
        [INPUT_PATCH] = {"application/merge-patch+json", "What is to change; `null` removes."},
        [INPUT_BATCH] = {JSON_MEDIA_TYPE, "One, or an array, of which all take effect or none."},
        [INPUT_ARCHIVE] = {JSON_MEDIA_TYPE, "Up to 256 MiB."},
        [INPUT_FILE] = {"application/octet-stream", "The file's own bytes, up to 256 MiB."},
    };
    json_writer *writer = doc->writer;
    begin_member(writer, "requestBody");
    if (FORMS[row->body_form].description) {
        writer_member(writer, "description", FORMS[row->body_form].description);
    }
    raw_member(writer, "required", row->body_form == INPUT_OPTIONAL ? "false" : "true");
    begin_member(writer, "content");
    begin_member(writer, FORMS[row->body_form].media_type);
    write_body_schema(doc, row);
    write_examples(writer, examples_of(doc, row, "body"));
    end_objects(writer, 3);
}
