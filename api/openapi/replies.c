/* What an operation answers when it succeeds. */
#include <string.h>

#include "api/openapi/author.h"
#include "api/stream/stream.h"
#include "schema/base/number.h"
#include "schema/records/job.h"

static void write_page_of(author *doc, const value_type *type) {
    json_writer *writer = doc->writer;
    writer_begin_short_object(writer);
    writer_member(writer, "type", "object");
    raw_member(writer, "required", "[\"items\", \"next\"]");
    begin_member(writer, "properties");
    writer_key(writer, "items");
    write_array_of(doc, type);
    raw_member(
        writer, "next",
        "{\"description\": \"The next page's `cursor`.\", \"type\": [\"string\", \"null\"]}");
    end_objects(writer, 2);
}

static bool has_other_type(const route *row, const char *media_type) {
    const char *const *type = row->other_types;
    while (type && *type && strcmp(*type, media_type) != 0) {
        type++;
    }
    return type && *type;
}

/* JSON among a route's other types is in a format of someone else's, which CZML is. */
static void write_record_schema(author *doc, const route *row) {
    json_writer *writer = doc->writer;
    bool is_batch = row->body_form == INPUT_BATCH;
    writer_key(writer, "schema");
    if (row->lists) {
        write_page_of(doc, row->reply);
    } else if (is_batch || has_other_type(row, JSON_MEDIA_TYPE)) {
        writer_begin_short_object(writer);
        writer_key(writer, "oneOf");
        writer_begin_array(writer);
        describe_reference(&doc->schemas, row->reply);
        if (is_batch) {
            write_page_of(doc, row->reply);
        } else {
            writer_raw(writer, "{\"type\": \"array\", \"items\": {\"type\": \"object\"}}");
        }
        writer_end_array(writer);
        writer_end_object(writer);
    } else {
        describe_reference(&doc->schemas, row->reply);
    }
}

/* OpenAPI 3.1 has no words for a stream's messages, but JSON Schema can say what text holds. */
static void write_stream_schema(author *doc) {
    json_writer *writer = doc->writer;
    begin_member(writer, "schema");
    writer_member(writer, "description",
                  "Server-sent events. A message's `event` is an event's type, `frame` or `end`, "
                  "and its `data` is one item of `contentSchema`.");
    writer_member(writer, "type", "string");
    writer_member(writer, "contentMediaType", STREAM_MEDIA_TYPE);
    begin_short_member(writer, "contentSchema");
    writer_member(writer, "type", "array");
    begin_member(writer, "items");
    writer_key(writer, "anyOf");
    writer_begin_array(writer);
    describe_reference(&doc->schemas, &EVENT_VIEW);
    describe_reference(&doc->schemas, &FRAME_VIEW);
    describe_reference(&doc->schemas, &STREAM_END);
    writer_end_array(writer);
    end_objects(writer, 3);
}

static void write_media(author *doc, const route *row, const char *code, const char *media_type) {
    bool is_json = strcmp(media_type, JSON_MEDIA_TYPE) == 0;
    begin_member(doc->writer, media_type);
    if (row->streams) {
        write_stream_schema(doc);
    } else if (is_json && row->reply) {
        write_record_schema(doc, row);
    } else {
        raw_member(doc->writer, "schema",
                   is_json ? "{\"type\": \"object\"}" : "{\"type\": \"string\"}");
    }
    write_examples(doc->writer, json_object_get(examples_of(doc, row, code), media_type));
    writer_end_object(doc->writer);
}

static void write_content(author *doc, const route *row, const char *code) {
    begin_member(doc->writer, "content");
    if (row->reply || row->streams) {
        write_media(doc, row, code, row->streams ? STREAM_MEDIA_TYPE : JSON_MEDIA_TYPE);
    }
    for (const char *const *type = row->other_types; type && *type; type++) {
        if (!row->reply || strcmp(*type, JSON_MEDIA_TYPE) != 0) {
            write_media(doc, row, code, *type);
        }
    }
    writer_end_object(doc->writer);
}

static void write_headers(json_writer *writer, const route *row, int code) {
    bool is_job = row->may_start_job && code == HTTP_ACCEPTED;
    begin_member(writer, "headers");
    if (gives_etag(row)) {
        write_reply_header(writer, "ETag",
                           row->editable ? "Of what a client can edit in the record."
                                         : "Of the file.");
    }
    if (row->names_file) {
        write_reply_header(writer, "Content-Disposition", "A name for the file, with `format`.");
    }
    if (code == HTTP_CREATED || is_job) {
        write_reply_header(writer, "Location", "Of what was made, if it has a path of its own.");
    }
    if (is_job) {
        write_reply_header(writer, "Preference-Applied", "`respond-async`.");
    }
    if (takes_key(row)) {
        write_reply_header(writer, "Idempotent-Replayed", "`true` if it is an earlier reply.");
    }
    writer_end_object(writer);
}

static void write_success(author *doc, const route *row, int code, const char *description) {
    const number_text key = number_format(code);
    begin_member(doc->writer, key.text);
    writer_member(doc->writer, "description", description);
    write_headers(doc->writer, row, code);
    if (route_has_content(row) && code != HTTP_NOT_MODIFIED) {
        write_content(doc, row, key.text);
    }
    writer_end_object(doc->writer);
}

void write_successes(author *doc, const route *row) {
    if (row->accepts) {
        write_success(doc, row, HTTP_ACCEPTED, "Taken.");
    } else if (!row->creates || row->may_not_create || strcmp(row->method, "POST") != 0) {
        write_success(doc, row, route_has_content(row) ? HTTP_OK : HTTP_NO_CONTENT, "Done.");
    }
    if (row->creates) {
        write_success(doc, row, HTTP_CREATED, "Made.");
    }
    if (row->may_start_job) {
        route as_job = *row;
        as_job.reply = &JOB_RECORD;
        write_success(doc, &as_job, HTTP_ACCEPTED, "Started as a job.");
    }
    if (gives_etag(row) && !route_writes(row)) {
        write_success(doc, row, HTTP_NOT_MODIFIED, "Its ETag is the one in If-None-Match.");
    }
}
