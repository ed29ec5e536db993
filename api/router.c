/* Finds a request's route, decodes what the route says it takes, and runs its handler inside the
 * transaction that it asks for. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "api/etag.h"
#include "api/guard/queues.h"
#include "api/idempotency.h"
#include "api/route.h"
#include "api/target.h"
#include "schema/base/text.h"
#include "schema/codec/decode.h"
#include "schema/codec/document.h"
#include "schema/records/limits.h"

/* Of the usual limit on work: what a read may do before it joins the queue of costly ones. */
static const double GLANCE_SHARE = 0.01;

const route *const RESOURCES[] = {
    SERVICE_ROUTES,  SAVE_ROUTES,  LIBRARY_ROUTES, VESSEL_ROUTES, MOTION_ROUTES, ANALYSIS_ROUTES,
    STEERING_ROUTES, FIELD_ROUTES, JOB_ROUTES,     CAREER_ROUTES, REPORT_ROUTES, STREAM_ROUTES,
    IMPORT_ROUTES,   KSP_ROUTES,   UPKEEP_ROUTES,  WEB_ROUTES,    NULL};

const route *route_find(const char *method, const char *target) {
    span parameters[TARGET_MOST_PARAMETERS];
    const char *wanted = strcmp(method, "HEAD") == 0 ? "GET" : method;
    char last = target_last_byte(target);
    for (const route *const *resource = RESOURCES; *resource; resource++) {
        for (const route *row = *resource; row->method; row++) {
            char ending = row->path[strlen(row->path) - 1]; /* Most patterns start alike. */
            if ((ending == last || ending == '}') && strcmp(row->method, wanted) == 0 &&
                target_matches(target, row->path, parameters)) {
                return row;
            }
        }
    }
    return NULL;
}

static void list_methods(const char *target, char allow[API_HEADER_SIZE]) {
    span parameters[TARGET_MOST_PARAMETERS];
    for (const route *const *resource = RESOURCES; *resource; resource++) {
        for (const route *row = *resource; row->method; row++) {
            size_t length = strlen(allow);
            if (target_matches(target, row->path, parameters)) {
                snprintf(allow + length, API_HEADER_SIZE - length, "%s%s", length ? ", " : "",
                         strcmp(row->method, "GET") == 0 ? "GET, HEAD" : row->method);
            }
        }
    }
}

bool route_writes(const route *row) {
    return strcmp(row->method, "GET") != 0;
}

bool route_is_of_save(const route *row) {
    return strncmp(row->path, SAVE_PATH, strlen(SAVE_PATH)) == 0;
}

bool route_has_content(const route *row) {
    return row->reply || strcmp(row->method, "GET") == 0;
}

status route_take_id(const char *from_path, const char **id, const char *pointer, error *err) {
    if (!text_is_id(from_path)) {
        return INVALID(err, "", "\"%.80s\" is not an id: " ID_RULE, from_path);
    }
    if (*id && !text_equal(*id, from_path)) {
        return INVALID(err, pointer, "is \"%s\", but the path says \"%s\"", *id, from_path);
    }
    *id = from_path;
    return STATUS_OK;
}

bool route_imports(const route *row) {
    return row && (row->body_form == INPUT_ARCHIVE || row->body_form == INPUT_FILE);
}

size_t route_body_limit(const route *row) {
    return route_imports(row) ? MOST_IMPORT_BYTES : MOST_BODY_BYTES;
}

size_t api_body_limit(const char *method, const char *target) {
    return route_body_limit(route_find(method, target));
}

bool api_streams(const char *method, const char *target) {
    const route *row = route_find(method, target);
    return row && row->streams;
}

static bool is_blank(const char *text, size_t length) {
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    return length == 0;
}

static status read_body(call *request, error *err) {
    const route *row = request->route;
    const api_request *raw = request->request;
    if (!row->body) {
        return STATUS_OK;
    }
    /* A save too large to send can still be moved by the command line, in process. */
    if (raw->body_length > route_body_limit(row) &&
        (raw->remote || row->body_form != INPUT_ARCHIVE)) {
        return FAIL(err, STATUS_TOO_LARGE, "the body is past the limit of %zu MiB",
                    route_body_limit(row) >> 20);
    }
    if (row->body_form == INPUT_OPTIONAL && is_blank(raw->body, raw->body_length)) {
        TRY(ALLOCATED(request->document = json_object(), err));
    } else {
        TRY((raw->remote ? document_parse_sparingly : document_parse)(raw->body, raw->body_length,
                                                                      &request->document, err));
    }
    if (row->body_form == INPUT_PATCH || row->body_form == INPUT_BATCH) {
        return STATUS_OK;
    }
    TRY(ALLOCATED(request->body = arena_allocate(&request->memory, 1, row->body->size), err));
    return decode_record(row->body, request->document, request->body, &request->memory, err);
}

/* The reply is written before the commit, while the records that it is made from still live. */
static status run_handler(world *live, void *context, error *err) {
    call *request = context;
    request->live = live;
    buffer_clear(&request->reply->body); /* A task may be run again. */
    TRY(request->route->records_only ? STATUS_OK : world_check_ready(live, err));
    return request->route->handle(request, err);
}

/* The key is looked for again in the writer's turn, since a twin may have got there first. */
static status run_write(world *live, void *context, error *err) {
    call *request = context;
    TRY(idempotency_replay(request, world_store(live), err));
    if (request->reply->replayed) {
        return STATUS_OK;
    }
    TRY(route_check_conditions(live, request, err));
    TRY(run_handler(live, request, err));
    return idempotency_keep(request, world_store(live), err);
}

static status make_write(call *request, error *err) {
    const route *row = request->route;
    if (row->access == ACCESS_HOST) {
        /* A handler whose record has an ETag checks that itself, in its own turn. */
        TRY(route_takes_conditions(row) ? STATUS_OK : route_check_conditions(NULL, request, err));
        return row->handle(request, err);
    }
    TRY(idempotency_replay_from(request, request->save, err));
    return request->reply->replayed
               ? STATUS_OK
               : (row->access == ACCESS_SHARED ? host_write_shared : host_write)(
                     request->saves, request->save, run_write, request, err);
}

static status queue_write(call *request, error *err) {
    write_ticket ticket = {.save = request->save};
    TRY(queues_enter_write(request->request->queues, &ticket, err));
    status result = read_body(request, err);
    if (result == STATUS_OK) {
        result = make_write(request, err);
    }
    queues_leave_write(request->request->queues, &ticket);
    return result;
}

static status run_glance(world *live, void *context, error *err) {
    call *request = context;
    if (request->request->queues) {
        world_ration(live, GLANCE_SHARE);
    }
    return run_handler(live, request, err);
}

static status make_read(call *request, error *err) {
    const route *row = request->route;
    queues *waiting = request->request->queues;
    if (row->access == ACCESS_GLANCE) {
        status result = host_glance(request->saves, request->save, run_glance, request, err);
        if (result != STATUS_TOO_COSTLY || !waiting) {
            return result;
        }
    } else if (!row->costly) {
        waiting = NULL;
    }
    TRY(queues_enter_costly(waiting, err));
    status result = row->access == ACCESS_HOST
                        ? row->handle(request, err)
                        : host_read(request->saves, request->save, run_handler, request, err);
    queues_leave_costly(waiting);
    return result;
}

/* What has no ETag is always given. */
static status answer_read(call *request, error *err) {
    api_reply *reply = request->reply;
    TRY(make_read(request, err));
    if (!reply->etag[0]) {
        return STATUS_OK;
    }
    TRY(etag_require_match(request->request, reply->etag, err));
    if (etag_is_known(request->request, reply->etag)) {
        reply->status = HTTP_NOT_MODIFIED;
        reply->content_type = NULL;
        buffer_clear(&reply->body);
    }
    return STATUS_OK;
}

static status refuse_target(const call *request, error *err) {
    const api_request *raw = request->request;
    int length = (int)strcspn(raw->target, "?");
    list_methods(raw->target, request->reply->allow);
    if (request->reply->allow[0]) {
        return FAIL(err, STATUS_WRONG_METHOD, "%.*s takes %s, not %.20s", length, raw->target,
                    request->reply->allow, raw->method);
    }
    return FAIL(err, STATUS_NOT_FOUND, "there is no route %.*s; /v1/openapi.json lists them",
                length, raw->target);
}

static status dispatch(call *request, error *err) {
    const api_request *raw = request->request;
    span parameters[TARGET_MOST_PARAMETERS];
    const route *row = request->route;
    if (!row || !target_matches(raw->target, row->path, parameters)) {
        return refuse_target(request, err);
    }
    request->reply->status = row->accepts             ? HTTP_ACCEPTED
                             : route_has_content(row) ? HTTP_OK
                                                      : HTTP_NO_CONTENT;
    TRY(target_decode(parameters[0], &request->save, &request->memory, err));
    TRY(target_decode(parameters[1], &request->item, &request->memory, err));
    TRY(target_decode(parameters[2], &request->member, &request->memory, err));
    TRY(target_read_query(raw->target, row->query, &request->query, &request->memory, err));
    TRY(idempotency_read_key(request, err));
    return route_writes(row) ? queue_write(request, err) : answer_read(request, err);
}

void api_handle(host *saves, const api_request *request, api_reply *reply) {
    route_handle(saves, route_find(request->method, request->target), request, reply);
}

void route_handle(host *saves, const route *row, const api_request *request, api_reply *reply) {
    *reply = (api_reply){.route = row};
    call handling = {.route = row, .request = request, .reply = reply, .saves = saves};
    error err = {0};
    status result = dispatch(&handling, &err);
    if (result != STATUS_OK) {
        api_refuse(reply, &err);
    }
    reply->started_job =
        result == STATUS_OK && row && row->may_start_job && reply->status == HTTP_ACCEPTED;
    if (result == STATUS_BUSY && handling.save) {
        host_owner(saves, handling.save, reply->owner);
    }
    json_decref(handling.document);
    arena_release(&handling.memory);
}
