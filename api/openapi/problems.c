/* What an operation answers when it is refused or fails. */
#include <stdio.h>
#include <string.h>

#include "api/openapi/author.h"
#include "schema/records/request.h"

static bool always(const route *row) {
    (void)row;
    return true;
}

static bool needs_token(const route *row) {
    return !row->is_public;
}

static bool names_something(const route *row) {
    return strchr(row->path, '{') != NULL;
}

static bool opens_saves(const route *row) {
    return strncmp(row->path, "/v1/saves", strlen("/v1/saves")) == 0;
}

static bool may_conflict(const route *row) {
    return route_writes(row) || (route_is_of_save(row) && !row->records_only);
}

static bool has_conditions(const route *row) {
    return route_writes(row) || gives_etag(row);
}

static const struct problem_kind {
    const char *code, *name;
    bool (*applies)(const route *row);
    const char *description;
    const char *header, *about_header;
} KINDS[] = {
    {"400", "unreadable", always, .description = "`unreadable`: a bad URL, header or body."},
    {"401", "unauthorized", needs_token, "`unauthorized`: there is no known token.",
     "WWW-Authenticate", "The scheme, `Bearer`."},
    {"403", "forbidden", always,
     .description = "`forbidden`: outside the token's role or save, or a foreign Origin or Host."},
    {"404", "not_found", names_something, .description = "`not_found`: there is no such thing."},
    {"408", "too_slow", route_writes, .description = "`too_slow`: the body stalled."},
    {"409", "conflict", may_conflict,
     .description = "`conflict` with the state of the save, or a launch site that is `occupied`."},
    {"412", "precondition_failed", has_conditions,
     .description = "`precondition_failed`: If-Match or If-None-Match does not hold."},
    {"413", "too_large", opens_saves, .description = "`too_large`: past a limit on size."},
    {"422", "invalid", always,
     .description =
         "Readable, but `invalid` or `too_costly`, or `key_reused` for another request."},
    {"500", "storage", opens_saves,
     .description = "`storage`: the disk or database failed, or the save is damaged."},
    {"503", "unavailable", always,
     "`busy` or `no_memory`. A write whose link to the database was lost says if its outcome is "
     "unknown.",
     "Retry-After", "In seconds."},
    {"507", "no_room", route_writes, .description = "`no_room`: the disk is full."},
};

static void write_reference(json_writer *writer, const struct problem_kind *kind) {
    char reference[WORD_SIZE];
    snprintf(reference, sizeof reference, "#/components/responses/%s", kind->name);
    begin_short_member(writer, kind->code);
    writer_member(writer, "$ref", reference);
    writer_end_object(writer);
}

void write_refusals(author *doc, const route *row) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (KINDS[i].applies(row)) {
            write_reference(doc->writer, &KINDS[i]);
        }
    }
}

static void write_problem(author *doc, const struct problem_kind *kind) {
    json_writer *writer = doc->writer;
    begin_member(writer, kind->name);
    writer_member(writer, "description", kind->description);
    if (kind->header) {
        begin_member(writer, "headers");
        write_reply_header(writer, kind->header, kind->about_header);
        writer_end_object(writer);
    }
    begin_member(writer, "content");
    begin_member(writer, "application/problem+json");
    writer_key(writer, "schema");
    describe_reference(&doc->schemas, &PROBLEM_RECORD);
    write_examples(writer, json_object_get(json_object_get(doc->examples, "problems"), kind->code));
    end_objects(writer, 3);
}

void write_problems(author *doc) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        write_problem(doc, &KINDS[i]);
    }
}
