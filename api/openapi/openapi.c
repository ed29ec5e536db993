#include "api/openapi/openapi.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "api/guard/tokens.h"
#include "api/openapi/author.h"
#include "schema/base/embedded.h"
#include "schema/codec/document.h"

enum { MOST_TABLES_A_TAG = 3 };

extern const embedded_file OPENAPI_EXAMPLES[];

/* In the order in which a newcomer needs them. */
static const struct {
    const char *name, *description;
    const route *tables[MOST_TABLES_A_TAG];
} TAGS[] = {
    {"Saves", "A save is one world: its planets, vessels, career and log.", {SAVE_ROUTES}},
    {"Designs",
     "What vessels are built from: designs, and the catalogue of parts.",
     {LIBRARY_ROUTES}},
    {"Vessels", "Launching vessels, and what they are made of.", {VESSEL_ROUTES}},
    {"Motion", "Where vessels and bodies are, were and will be.", {MOTION_ROUTES, ANALYSIS_ROUTES}},
    {"Flying", "Commands, flight plans, the stick, and effects from outside.", {STEERING_ROUTES}},
    {"Time", "Moving a save's time on, at once or as a job.", {JOB_ROUTES}},
    {"News",
     "What happened and what comes next, as a report or a stream.",
     {REPORT_ROUTES, STREAM_ROUTES}},
    {"Career", "Funds, contracts, alarms and crew.", {CAREER_ROUTES}},
    {"Fields", "Gravity, air, light, and fields of the save's own.", {FIELD_ROUTES}},
    {"Imports", "Archives, designs and Kerbal Space Program files.", {IMPORT_ROUTES, KSP_ROUTES}},
    {"Upkeep", "Checking a save, backing it up and restoring it.", {UPKEEP_ROUTES}},
    {"Service", "The service itself, and its web map.", {SERVICE_ROUTES, WEB_ROUTES}},
};

static void write_tags(json_writer *writer) {
    writer_key(writer, "tags");
    writer_begin_array(writer);
    for (size_t i = 0; i < COUNT_OF(TAGS); i++) {
        writer_begin_short_object(writer);
        writer_member(writer, "name", TAGS[i].name);
        writer_member(writer, "description", TAGS[i].description);
        writer_end_object(writer);
    }
    writer_end_array(writer);
}

static void write_tags_of(json_writer *writer, const route *table) {
    writer_key(writer, "tags");
    writer_begin_short_array(writer);
    for (size_t i = 0; i < COUNT_OF(TAGS); i++) {
        for (size_t k = 0; k < MOST_TABLES_A_TAG; k++) {
            if (TAGS[i].tables[k] == table) {
                writer_text(writer, TAGS[i].name);
            }
        }
    }
    writer_end_array(writer);
}

/* The empty choice is for a service that has no tokens. */
static void write_security(json_writer *writer, token_role role) {
    char choices[WORD_SIZE] = "[]";
    if (role != ROLE_NOBODY) {
        snprintf(choices, sizeof choices, "[{}, {\"token\": [\"%s\"]}]", TOKEN_ROLE.choices[role]);
    }
    raw_member(writer, "security", choices);
}

static void write_operation(author *doc, const route *table, const route *row) {
    json_writer *writer = doc->writer;
    char method[WORD_SIZE] = "";
    for (size_t i = 0; row->method[i]; i++) {
        method[i] = (char)tolower((unsigned char)row->method[i]);
    }
    begin_member(writer, method);
    writer_member(writer, "operationId", row->operation);
    writer_member(writer, "summary", row->summary);
    write_tags_of(writer, table);
    write_parameters(doc, row);
    write_security(writer, tokens_role_for(row));
    if (row->body || row->body_form == INPUT_FILE) {
        write_request_body(doc, row);
    }
    begin_member(writer, "responses");
    write_successes(doc, row);
    write_refusals(doc, row);
    end_objects(writer, 2);
}

/* The routes of one path stand together in their table. */
static void write_paths(author *doc) {
    begin_member(doc->writer, "paths");
    for (const route *const *resource = RESOURCES; *resource; resource++) {
        for (const route *row = *resource; row->method;) {
            const char *path = row->path;
            begin_member(doc->writer, path);
            for (; row->method && strcmp(row->path, path) == 0; row++) {
                write_operation(doc, *resource, row);
            }
            writer_end_object(doc->writer);
        }
    }
    writer_end_object(doc->writer);
}

static void write_components(author *doc) {
    json_writer *writer = doc->writer;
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
    write_problems(doc);
    writer_end_object(writer);
    writer_key(writer, "schemas");
    describe_definitions(&doc->schemas);
    writer_end_object(writer);
}

static void write_info(json_writer *writer) {
    begin_member(writer, "info");
    writer_member(writer, "title", "vesseld");
    writer_member(writer, "version", VESSELD_VERSION);
    writer_member(writer, "description",
                  "Keeps a space program flying. Units are SI. Ignore fields, event types and "
                  "enumerated values that you do not know. In a request, `null` counts as left "
                  "out. The examples are real requests and their replies; those of one name "
                  "belong together.");
    raw_member(writer, "license", "{\"name\": \"MIT\", \"identifier\": \"MIT\"}");
    writer_end_object(writer);
}

status openapi_write(buffer *out, error *err) {
    json_writer writer = {.out = out, .indented = true};
    author doc = {&writer, .schemas = {.writer = &writer, .prefix = "#/components/schemas/"}};
    TRY(document_parse(OPENAPI_EXAMPLES->text, OPENAPI_EXAMPLES->length, &doc.examples, err));
    writer_begin_object(&writer);
    writer_member(&writer, "openapi", "3.1.0");
    write_info(&writer);
    raw_member(&writer, "servers", "[{\"url\": \"/\"}]");
    raw_member(&writer, "security", "[]");
    write_tags(&writer);
    write_paths(&doc);
    write_components(&doc);
    writer_end_object(&writer);
    json_decref(doc.examples);
    buffer_append_text(out, "\n");
    return buffer_check(out, err);
}
