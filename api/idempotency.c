#include "api/idempotency.h"

#include <stdio.h>

#include "api/digest.h"

/* The header's draft standard puts the key in quotes, and most clients do not. */
static status unquote(const char *header, span *key, error *err) {
    size_t length = strlen(header);
    bool quoted = length >= 2 && header[0] == '"' && header[length - 1] == '"';
    *key = quoted ? (span){header + 1, length - 2} : (span){header, length};
    if (key->length == 0 || key->length > MOST_KEY_BYTES) {
        return FAIL(err, STATUS_UNREADABLE, "an Idempotency-Key has 1 to %d bytes", MOST_KEY_BYTES);
    }
    return STATUS_OK;
}

status idempotency_read_key(call *request, error *err) {
    const api_request *raw = request->request;
    span key;
    if (!raw->idempotency_key || strcmp(raw->method, "POST") != 0) {
        return STATUS_OK;
    }
    TRY(unquote(raw->idempotency_key, &key, err));
    TRY(ARENA_NEW(&request->memory, request->key, 1, err));
    const span pieces[] = {{raw->target, strlen(raw->target) + 1},
                           {raw->body ? raw->body : "", raw->body_length}};
    digest_of(&key, 1, request->key->key);
    digest_of(pieces, COUNT_OF(pieces), request->key->request);
    return STATUS_OK;
}

status idempotency_replay(call *request, store *records, error *err) {
    api_reply *reply = request->reply;
    receipt *earlier = NULL;
    TRY(request->key ? store_find_receipt(records, request->key, &earlier, &request->memory, err)
                     : STATUS_OK);
    if (!earlier) {
        return STATUS_OK;
    }
    reply->replayed = true;
    reply->status = (int)earlier->status;
    reply->content_type = JSON_MEDIA_TYPE;
    snprintf(reply->location, sizeof reply->location, "%s",
             earlier->location ? earlier->location : "");
    snprintf(reply->etag, sizeof reply->etag, "%s", earlier->etag ? earlier->etag : "");
    buffer_append_text(&reply->body, earlier->body);
    return buffer_check(&reply->body, err);
}

static status replay_task(world *live, void *context, error *err) {
    return idempotency_replay(context, world_store(live), err);
}

status idempotency_replay_from(call *request, const char *id, error *err) {
    status result =
        request->key ? host_peek(request->saves, id, replay_task, request, err) : STATUS_OK;
    return result == STATUS_NOT_FOUND ? STATUS_OK : result;
}

status idempotency_keep(const call *request, store *records, error *err) {
    const api_reply *reply = request->reply;
    receipt answer = {.settled = true,
                      .status = reply->status,
                      .location = reply->location[0] ? reply->location : NULL,
                      .etag = reply->etag[0] ? reply->etag : NULL,
                      .body = buffer_text(&reply->body)};
    return request->key ? store_keep_receipt(records, request->key, answer, err) : STATUS_OK;
}

typedef struct file_work {
    call *request;
    status (*handle)(call *, error *);
} file_work;

static status keep_task(store *records, const void *context, error *err) {
    return idempotency_keep(context, records, err);
}

/* A save that is too damaged to read can still be restored. Work that is done is never refused. */
static status run_once(void *context, error *err) {
    const file_work *work = context;
    call *request = work->request;
    status result = idempotency_replay_from(request, request->save, err);
    TRY(result == STATUS_STORAGE ? STATUS_OK : result);
    if (!request->reply->replayed) {
        TRY(work->handle(request, err));
        host_amend(request->saves, request->save, OWNER_PATIENCE, keep_task, request, &(error){0});
    }
    return STATUS_OK;
}

status idempotency_run_apart(call *request, status (*handle)(call *, error *), error *err) {
    return request->key ? host_found(request->saves, request->key, run_once,
                                     &(file_work){request, handle}, err)
                        : handle(request, err);
}
