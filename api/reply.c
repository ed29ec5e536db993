/* Writes replies: records, pages and problems. */
#include <stdarg.h>
#include <stdio.h>

#include "api/etag.h"
#include "api/route.h"
#include "schema/codec/encode.h"

static const struct {
    int status;
    const char *code, *title;
} PROBLEMS[STATUS_COUNT] = {
    [STATUS_OK] = {500, "internal", "Internal error"},
    [STATUS_UNREADABLE] = {400, "unreadable", "Unreadable request"},
    [STATUS_INVALID] = {422, "invalid", "Invalid request"},
    [STATUS_TOO_LARGE] = {413, "too_large", "Past a limit on size"},
    [STATUS_TOO_COSTLY] = {422, "too_costly", "Past the limit on work"},
    [STATUS_TOO_SLOW] = {408, "too_slow", "The request came too slowly"},
    [STATUS_UNAUTHORIZED] = {401, "unauthorized", "A token is needed"},
    [STATUS_FORBIDDEN] = {403, "forbidden", "Forbidden"},
    [STATUS_NOT_FOUND] = {404, "not_found", "Not found"},
    [STATUS_WRONG_METHOD] = {405, "method_not_allowed", "Method not allowed"},
    [STATUS_CONFLICT] = {409, "conflict", "Conflict"},
    [STATUS_OCCUPIED] = {409, "occupied", "The site is occupied"},
    [STATUS_CHANGED] = {412, "precondition_failed", "Precondition failed"},
    [STATUS_KEY_REUSED] = {422, "key_reused", "The idempotency key is taken"},
    [STATUS_BUSY] = {503, "busy", "The save is busy"},
    [STATUS_NO_ROOM] = {507, "no_room", "No room on the disk"},
    [STATUS_NO_MEMORY] = {503, "no_memory", "Out of memory"},
    [STATUS_STORAGE] = {500, "storage", "Storage failed"},
};

status reply_record_as(call *request, const value_type *type, const void *record, error *err) {
    request->reply->content_type = JSON_MEDIA_TYPE;
    return encode_document(&request->reply->body, type, record, false, err);
}

status reply_record(call *request, const void *record, error *err) {
    const value_type *editable = request->route->editable;
    TRY(editable ? etag_make(editable, record, request->reply->etag, err) : STATUS_OK);
    return reply_record_as(request, request->route->reply, record, err);
}

status reply_page(call *request, page items, error *err) {
    const value_type *type = request->route->reply;
    json_writer writer = {.out = &request->reply->body};
    request->reply->content_type = JSON_MEDIA_TYPE;
    writer_begin_object(&writer);
    writer_key(&writer, "items");
    writer_begin_array(&writer);
    for (size_t i = 0; i < items.count; i++) {
        encode_value(&writer, type, (const char *)items.items + i * type->size);
    }
    writer_end_array(&writer);
    writer_member(&writer, "next", items.next);
    writer_end_object(&writer);
    buffer_append_text(writer.out, "\n");
    return buffer_check(writer.out, err);
}

void reply_created(call *request, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(request->reply->location, sizeof request->reply->location, pattern, arguments);
    va_end(arguments);
    request->reply->status = HTTP_CREATED;
}

void api_refuse(api_reply *reply, const error *err) {
    char detail[ERROR_TEXT_SIZE];
    problem_record problem = {
        .status = PROBLEMS[err->status].status,
        .title = PROBLEMS[err->status].title,
        .detail = error_describe(err, detail),
        .code = PROBLEMS[err->status].code,
        .pointer = err->pointer[0] ? err->pointer : NULL,
        .line = err->line > 0 ? err->line : NO_INTEGER,
        .column = err->column > 0 ? err->column : NO_INTEGER,
    };
    reply->status = (int)problem.status;
    reply->content_type = "application/problem+json";
    reply->policy = NULL;
    reply->replayed = reply->may_cache = false;
    reply->location[0] = reply->disposition[0] = reply->etag[0] = '\0';
    buffer_clear(&reply->body);
    encode_document(&reply->body, &PROBLEM_RECORD, &problem, false, &(error){0});
}
