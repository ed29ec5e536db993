#include "tools/cli/client/client.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "tools/cli/client/remote.h"
#include "tools/cli/client/signals.h"
#include "tools/cli/client/url.h"
#include "tools/cli/client/visits.h"

/* A service that is stopping closes its port a moment before it lets go of its saves. */
enum { MOST_ATTEMPTS = 3, RETRY_MICROSECONDS = 200000 };

status client_open(const client_def *def, client *link, error *err) {
    *link = (client){.server = def->server, .token = def->token};
    if (def->server) {
        return STATUS_OK;
    }
    if (!def->host.data) {
        return INVALID(err, "", "HOME is not set: give --data, or set VESSELD_DATA");
    }
    TRY(host_open(&def->host, &link->saves, err));
    return visits_open(link->saves, &link->visited, err);
}

static void forget_reply(client *link) {
    buffer_release(&link->reply.body);
    json_decref(link->tree);
    link->reply = (api_reply){0};
    link->tree = NULL;
}

void client_close(client *link) {
    forget_reply(link);
    visits_close(link->visited);
    host_close(link->saves);
    link->visited = NULL;
    link->saves = NULL;
}

status client_tree(client *link, json_t **tree, error *err) {
    const buffer *body = &link->reply.body;
    json_error_t cause = {0};
    if (!link->tree) {
        link->tree = json_loadb(buffer_text(body), body->length, 0, &cause);
    }
    *tree = link->tree;
    return *tree ? STATUS_OK : FAIL(err, STATUS_STORAGE, "the reply is not JSON: %s", cause.text);
}

static bool is_write(const api_request *request) {
    return strcmp(request->method, "GET") != 0 && strcmp(request->method, "HEAD") != 0;
}

static status status_of(int code) {
    switch (code) {
    case 400:
        return STATUS_UNREADABLE;
    case 401:
        return STATUS_UNAUTHORIZED;
    case 403:
        return STATUS_FORBIDDEN;
    case 404:
        return STATUS_NOT_FOUND;
    case 409:
        return STATUS_CONFLICT;
    case 413:
        return STATUS_TOO_LARGE;
    case 422:
        return STATUS_INVALID;
    case 503:
        return STATUS_BUSY;
    default:
        return STATUS_STORAGE;
    }
}

/* A problem's detail starts with its place. The two are parted again, so that a subcommand can
 * put the place in the user's terms. */
static status read_problem(client *link, error *err) {
    status code = status_of(link->reply.status);
    if (code == STATUS_UNAUTHORIZED && !link->token) {
        return FAIL(err, code,
                    "the service needs a token: set VESSELD_TOKEN, or give --client-token-file");
    }
    json_t *problem = NULL;
    const char *detail = NULL;
    const char *pointer = "";
    int line = 0;
    int column = 0;
    if (client_tree(link, &problem, err) != STATUS_OK ||
        json_unpack(problem, "{s:s, s?s, s?i, s?i}", "detail", &detail, "pointer", &pointer, "line",
                    &line, "column", &column) != 0) {
        return FAIL(err, code, "the service answered with HTTP status %d", link->reply.status);
    }
    char place[ERROR_TEXT_SIZE];
    error_set(err, code, pointer, "%s", "");
    err->line = line;
    err->column = column;
    size_t length = strlen(error_describe(err, place));
    if (strncmp(detail, place, length) != 0) {
        return FAIL(err, code, "%s", detail);
    }
    snprintf(err->detail, sizeof err->detail, "%s", detail + length);
    return code;
}

static status send_remote(client *link, const char *url, const api_request *request, bool *sent,
                          error *err) {
    size_t limit = api_body_limit(request->method, request->target);
    if (request->body_length > limit) {
        *sent = true; /* Trying again would not help. */
        return FAIL(err, STATUS_TOO_LARGE, "the request is over the limit of %zu MiB for HTTP",
                    limit >> 20);
    }
    forget_reply(link);
    status result = remote_send(url, link->token, request, &link->reply, sent, err);
    if (result != STATUS_OK && *sent && is_write(request)) {
        return FAIL(err, result, "%s; the change may or may not have been made", err->detail);
    }
    return result;
}

static status send_local(client *link, const api_request *request, bool *signalled, error *err) {
    signal_watch watch;
    forget_reply(link);
    if (!link->interruptible) {
        api_handle(link->saves, request, &link->reply);
        return STATUS_OK;
    }
    TRY(signals_begin_watch(&watch, link->saves, err));
    api_handle(link->saves, request, &link->reply);
    *signalled = signals_end_watch(&watch);
    return STATUS_OK;
}

/* The owner's URL comes from a file that others may be able to write, so it is followed only to
 * this machine. */
static status send_to_owner(client *link, const api_request *request, error *err) {
    for (int attempt = 1;; attempt++) {
        char owner[API_HEADER_SIZE];
        bool signalled = false;
        bool sent = false;
        TRY(send_local(link, request, &signalled, err));
        memcpy(owner, link->reply.owner, sizeof owner);
        if (status_of(link->reply.status) != STATUS_BUSY || signalled || attempt == MOST_ATTEMPTS ||
            url_classify(owner) != URL_LOOPBACK_HTTP) {
            return STATUS_OK;
        }
        status result = send_remote(link, owner, request, &sent, err);
        if (sent) {
            return result;
        }
        usleep(RETRY_MICROSECONDS);
    }
}

static status send_request(client *link, const char *method, const char *target, const buffer *body,
                           error *err) {
    api_request request = {.method = method, .target = target};
    bool sent = false;
    if (body) {
        TRY(buffer_check(body, err));
        request.body = buffer_text(body);
        request.body_length = body->length;
    }

    visits_note(link->visited, target);
    TRY(link->server ? send_remote(link, link->server, &request, &sent, err)
                     : send_to_owner(link, &request, err));
    if (link->reply.status / 100 != 2) {
        return read_problem(link, err);
    }
    link->wrote = link->wrote || is_write(&request);
    return STATUS_OK;
}

/* A reply is kept whole, so a service is asked to end a stream with what it has. */
status client_send(client *link, const char *method, const char *target, const buffer *body,
                   error *err) {
    buffer bounded = {0};
    buffer_append_text(&bounded, target);
    if (link->server && api_streams(method, target) && !strstr(target, "follow=false")) {
        url_add_parameter(&bounded, "follow", "false");
    }
    status result = buffer_check(&bounded, err);
    if (result == STATUS_OK) {
        result = send_request(link, method, bounded.bytes, body, err);
    }
    buffer_release(&bounded);
    return result;
}
