#include "api/openapi.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "api/guard/tokens.h"
#include "api/route.h"
#include "api/stream/stream.h"
#include "schema/codec/describe.h"
#include "schema/records/job.h"

enum { WORD_SIZE = 32 };

static void begin_member(json_writer *writer, const char *key) {
    writer_key(writer, key);
    writer_begin_object(writer);
}

static void end_objects(json_writer *writer, int count) {
    while (count-- > 0) {
        writer_end_object(writer);
    }
}

static void raw_member(json_writer *writer, const char *key, const char *json) {
    writer_key(writer, key);
    writer_raw(writer, json);
}

static void write_path_parameters(json_writer *writer, const char *path) {
    for (const char *open = strchr(path, '{'); open; open = strchr(open + 1, '{')) {
        char name[WORD_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(open + 1, "}"), open + 1);
        writer_begin_object(writer);
        writer_member(writer, "name", name);
        writer_member(writer, "in", "path");
        raw_member(writer, "required", "true");
        raw_member(writer, "schema", "{\"type\": \"string\"}");
        writer_end_object(writer);
    }
}

static void write_header(json_writer *writer, const char *name, const char *description) {
    writer_begin_object(writer);
    writer_member(writer, "name", name);
    writer_member(writer, "in", "header");
    writer_member(writer, "description", description);
    raw_member(writer, "schema", "{\"type\": \"string\"}");
    writer_end_object(writer);
}

static void write_query_parameters(describer *schemas, const value_type *type) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        if (entry->form == FORM_EMBEDDED) {
            write_query_parameters(schemas, entry->type);
            continue;
        }
        writer_begin_object(schemas->writer);
        writer_member(schemas->writer, "name", entry->name);
        writer_member(schemas->writer, "in", "query");
        writer_key(schemas->writer, "schema");
        describe_field(schemas, entry);
        writer_end_object(schemas->writer);
    }
}

static void write_array_of(describer *schemas, const value_type *type) {
    writer_begin_object(schemas->writer);
    writer_member(schemas->writer, "type", "array");
    writer_key(schemas->writer, "items");
    describe_reference(schemas, type);
    writer_end_object(schemas->writer);
}

static void write_page_of(describer *schemas, const value_type *type) {
    json_writer *writer = schemas->writer;
    writer_begin_object(writer);
    writer_member(writer, "type", "object");
    raw_member(writer, "required", "[\"items\", \"next\"]");
    begin_member(writer, "properties");
    writer_key(writer, "items");
    write_array_of(schemas, type);
    raw_member(writer, "next", "{\"type\": [\"string\", \"null\"]}");
    end_objects(writer, 2);
}

typedef void schema_writer(describer *schemas, const value_type *type);

/* Writes one member of a `content`. With `other`, the schema is either of the two. */
static void write_media(describer *schemas, const char *media_type, const value_type *type,
                        schema_writer *usual, schema_writer *other) {
    json_writer *writer = schemas->writer;
    begin_member(writer, media_type);
    writer_key(writer, "schema");
    if (other) {
        writer_begin_object(writer);
        writer_key(writer, "oneOf");
        writer_begin_array(writer);
        usual(schemas, type);
        other(schemas, type);
        writer_end_array(writer);
        writer_end_object(writer);
    } else {
        usual(schemas, type);
    }
    writer_end_object(writer);
}

static void write_content(describer *schemas, const char *media_type, const value_type *type,
                          schema_writer *usual, schema_writer *other) {
    begin_member(schemas->writer, "content");
    write_media(schemas, media_type, type, usual, other);
    writer_end_object(schemas->writer);
}

static void write_request_body(describer *schemas, const route *row) {
    begin_member(schemas->writer, "requestBody");
    raw_member(schemas->writer, "required", row->body_form == INPUT_OPTIONAL ? "false" : "true");
    write_content(
        schemas,
        row->body_form == INPUT_PATCH ? "application/merge-patch+json" : "application/json",
        row->body, describe_reference, row->body_form == INPUT_BATCH ? write_array_of : NULL);
    writer_end_object(schemas->writer);
}

static void write_reply_header(json_writer *writer, const char *name, const char *description) {
    begin_member(writer, name);
    writer_member(writer, "description", description);
    raw_member(writer, "schema", "{\"type\": \"string\"}");
    writer_end_object(writer);
}

static bool takes_key(const route *row) {
    return row->method && strcmp(row->method, "POST") == 0;
}

static void write_reply_headers(json_writer *writer, const route *row) {
    if (!row->editable && !takes_key(row)) {
        return;
    }
    begin_member(writer, "headers");
    if (row->editable) {
        write_reply_header(writer, "ETag", "Of what a client can edit in the record.");
    }
    if (takes_key(row)) {
        write_reply_header(writer, "Idempotent-Replayed", "`true` if it is an earlier reply.");
    }
    writer_end_object(writer);
}

static void write_success(describer *schemas, const route *row, const char *code,
                          const char *description) {
    begin_member(schemas->writer, code);
    writer_member(schemas->writer, "description", description);
    write_reply_headers(schemas->writer, row);
    if (row->reply || row->other_types) {
        begin_member(schemas->writer, "content");
        if (row->reply) {
            write_media(schemas, JSON_MEDIA_TYPE, row->reply,
                        row->lists ? write_page_of : describe_reference,
                        row->body_form == INPUT_BATCH ? write_page_of : NULL);
        }
        for (const char *const *type = row->other_types; type && *type; type++) {
            raw_member(schemas->writer, *type, "{\"schema\": {\"type\": \"string\"}}");
        }
        writer_end_object(schemas->writer);
    }
    writer_end_object(schemas->writer);
}

/* OpenAPI 3.1 has no words for a stream's messages, so the schema is that of each one's data. */
static void write_stream(describer *schemas) {
    json_writer *writer = schemas->writer;
    begin_member(writer, "200");
    writer_member(writer, "description",
                  "Server-sent events. A message's `event` is an event's type, `frame` or `end`, "
                  "and its `data` is one of these.");
    begin_member(writer, "content");
    begin_member(writer, STREAM_MEDIA_TYPE);
    begin_member(writer, "schema");
    writer_key(writer, "anyOf");
    writer_begin_array(writer);
    describe_reference(schemas, &EVENT_VIEW);
    describe_reference(schemas, &FRAME_VIEW);
    describe_reference(schemas, &STREAM_END);
    writer_end_array(writer);
    end_objects(writer, 4);
}

static void write_responses(describer *schemas, const route *row) {
    json_writer *writer = schemas->writer;
    begin_member(writer, "responses");
    if (row->streams) {
        write_stream(schemas);
    } else if (row->accepts) {
        write_success(schemas, row, "202", "Taken.");
    } else if (!row->creates || row->may_not_create || strcmp(row->method, "POST") != 0) {
        write_success(schemas, row, route_has_content(row) ? "200" : "204", "Done.");
    }
    if (row->creates) {
        write_success(schemas, row, "201", "Made.");
    }
    if (row->may_start_job) {
        write_success(schemas, &(route){.reply = &JOB_RECORD}, "202", "Started as a job.");
    }
    if (row->editable && !route_writes(row)) {
        write_success(schemas, &(route){0}, "304", "Its ETag is the one in If-None-Match.");
    }
    raw_member(writer, "4XX", "{\"$ref\": \"#/components/responses/problem\"}");
    raw_member(writer, "5XX", "{\"$ref\": \"#/components/responses/problem\"}");
    writer_end_object(writer);
}

/* The empty choice is for a service that has no tokens. */
static void write_security(json_writer *writer, token_role role) {
    char choices[2 * WORD_SIZE] = "[]";
    if (role != ROLE_NOBODY) {
        snprintf(choices, sizeof choices, "[{}, {\"token\": [\"%s\"]}]", TOKEN_ROLE.choices[role]);
    }
    raw_member(writer, "security", choices);
}

static void write_operation(describer *schemas, const route *row) {
    json_writer *writer = schemas->writer;
    char method[WORD_SIZE] = "";
    for (size_t i = 0; row->method[i]; i++) {
        method[i] = (char)tolower((unsigned char)row->method[i]);
    }
    begin_member(writer, method);
    writer_member(writer, "operationId", row->operation);
    writer_member(writer, "summary", row->summary);
    writer_key(writer, "parameters");
    writer_begin_array(writer);
    write_path_parameters(writer, row->path);
    if (row->query) {
        write_query_parameters(schemas, row->query);
    }
    if (row->streams) {
        write_header(writer, "Last-Event-ID", "The `seq` after which to resume.");
    }
    if (row->may_start_job) {
        write_header(writer, "Prefer", "With `respond-async`, the reply is a job.");
    }
    if (takes_key(row)) {
        write_header(writer, "Idempotency-Key",
                     "Up to 255 bytes. A request that is repeated with it acts once.");
    }
    if (route_takes_conditions(row)) {
        write_header(writer, "If-Match", "412 unless the record has one of these ETags.");
        write_header(writer, "If-None-Match",
                     "304, or for a write 412, if it has one of these; `*` is any.");
    }
    writer_end_array(writer);
    write_security(writer, tokens_role_for(row));
    if (row->body) {
        write_request_body(schemas, row);
    } else if (row->body_form == INPUT_FILE) {
        raw_member(writer, "requestBody",
                   "{\"required\": true, \"content\": {\"application/octet-stream\": {}}}");
    }
    write_responses(schemas, row);
    writer_end_object(writer);
}

/* The routes of one path stand together in their table. */
static void write_paths(describer *schemas) {
    begin_member(schemas->writer, "paths");
    for (const route *const *resource = RESOURCES; *resource; resource++) {
        for (const route *row = *resource; row->method;) {
            const char *path = row->path;
            begin_member(schemas->writer, path);
            for (; row->method && strcmp(row->path, path) == 0; row++) {
                write_operation(schemas, row);
            }
            writer_end_object(schemas->writer);
        }
    }
    writer_end_object(schemas->writer);
}

static void write_components(describer *schemas) {
    json_writer *writer = schemas->writer;
    begin_member(writer, "components");
    begin_member(writer, "securitySchemes");
    begin_member(writer, "token");
    writer_member(writer, "type", "http");
    writer_member(writer, "scheme", "bearer");
    writer_member(writer, "description",
                  "Needed if the service has a token file. Each operation names the least role: "
                  "read, write or admin. A token may be for one save.");
    end_objects(writer, 2);
    begin_member(writer, "responses");
    begin_member(writer, "problem");
    writer_member(writer, "description", "Refused or failed. Nothing was changed.");
    begin_member(writer, "headers");
    write_reply_header(writer, "WWW-Authenticate", "With a 401.");
    write_reply_header(writer, "Retry-After", "With a 503, in seconds.");
    writer_end_object(writer);
    write_content(schemas, "application/problem+json", &PROBLEM_RECORD, describe_reference, NULL);
    end_objects(writer, 2);
    writer_key(writer, "schemas");
    describe_definitions(schemas);
    writer_end_object(writer);
}

status openapi_write(buffer *out, error *err) {
    json_writer writer = {.out = out, .indented = true};
    describer schemas = {.writer = &writer, .prefix = "#/components/schemas/"};
    writer_begin_object(&writer);
    writer_member(&writer, "openapi", "3.1.0");
    begin_member(&writer, "info");
    writer_member(&writer, "title", "vesseld");
    writer_member(&writer, "version", VESSELD_VERSION);
    writer_member(&writer, "description",
                  "Keeps a space program flying. Units are SI. Ignore fields, event types and "
                  "enumerated values that you do not know.");
    raw_member(&writer, "license", "{\"name\": \"MIT\", \"identifier\": \"MIT\"}");
    writer_end_object(&writer);
    raw_member(&writer, "servers", "[{\"url\": \"/\"}]");
    raw_member(&writer, "security", "[]");
    write_paths(&schemas);
    write_components(&schemas);
    writer_end_object(&writer);
    buffer_append_text(out, "\n");
    return buffer_check(out, err);
}
