#include "api/server.h"

#include <civetweb.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "api/api.h"
#include "api/origin.h"
#include "api/stream/peer.h"
#include "schema/base/number.h"
#include "schema/records/limits.h"

enum { ADDRESS_SIZE = 64, CHUNK_SIZE = 1 << 13, MOST_PORT = 65535, HTTP_NO_CONTENT = 204 };

/* A connection has a thread to itself, so there are enough for every stream and this many more. */
enum { REQUEST_THREADS = 128 };

struct server {
    host *saves;
    stream_hub *streams;
    struct mg_context *context;
    char url[2 * ADDRESS_SIZE];
    /* Each request holds it shared, and no stream does; starting and stopping hold it alone. */
    pthread_rwlock_t gate;
    bool stopping;
};

/* civetweb is compiled to give its threads 100 KiB of stack and has no option for more, but
 * requests run the whole simulation on them. So this stands in front of the C library's function.
 */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): its names are reserved. */
int pthread_attr_setstacksize(pthread_attr_t *attributes, size_t size) {
    const size_t least = (size_t)1 << 20;
    int (*original)(pthread_attr_t *, size_t) = NULL;
    void *found = dlsym(RTLD_NEXT, "pthread_attr_setstacksize");
    memcpy(&original, &found, sizeof original);
    return original(attributes, size > least ? size : least);
}

static status refuse_size(size_t limit, error *err) {
    return FAIL(err, STATUS_TOO_LARGE, "the body is past the limit of %zu MiB", limit >> 20);
}

static status check_framing(struct mg_connection *connection, size_t limit, error *err) {
    long long length = mg_get_request_info(connection)->content_length;
    if (mg_get_header(connection, "Content-Length") &&
        mg_get_header(connection, "Transfer-Encoding")) {
        return FAIL(err, STATUS_UNREADABLE, "Content-Length and Transfer-Encoding are both given");
    }
    return length > (long long)limit ? refuse_size(limit, err) : STATUS_OK;
}

static status read_body(struct mg_connection *connection, size_t limit, buffer *body, error *err) {
    TRY(check_framing(connection, limit, err));
    const char *expect = mg_get_header(connection, "Expect");
    if (expect && strcasecmp(expect, "100-continue") == 0) {
        mg_printf(connection, "HTTP/1.1 100 Continue\r\n\r\n");
    }
    char chunk[CHUNK_SIZE];
    int length = 0;
    while ((length = mg_read(connection, chunk, sizeof chunk)) > 0) {
        buffer_append(body, chunk, (size_t)length);
        TRY(body->length > limit ? refuse_size(limit, err) : buffer_check(body, err));
    }
    if (length < 0 || (long long)body->length < mg_get_request_info(connection)->content_length) {
        return FAIL(err, STATUS_UNREADABLE, "the body was cut short after %zu bytes", body->length);
    }
    return STATUS_OK;
}

static status read_request(struct mg_connection *connection, buffer *target, buffer *body,
                           error *err) {
    const struct mg_request_info *info = mg_get_request_info(connection);
    TRY(origin_check(mg_get_header(connection, "Host"), mg_get_header(connection, "Origin"), err));
    buffer_append_text(target, info->local_uri_raw ? info->local_uri_raw : "");
    buffer_append_text(target, "?");
    buffer_append_text(target, info->query_string ? info->query_string : "");
    TRY(buffer_check(target, err));
    bool bodiless = info->content_length <= 0 && !mg_get_header(connection, "Transfer-Encoding");
    size_t limit = bodiless ? MOST_BODY_BYTES : api_body_limit(info->request_method, target->bytes);
    return read_body(connection, limit, body, err);
}

static bool prefers_async(const struct mg_connection *connection) {
    const char *preferences = mg_get_header(connection, "Prefer");
    return preferences && strcasestr(preferences, "respond-async");
}

static void append_header(buffer *out, const char *name, const char *value) {
    if (value && value[0]) {
        buffer_append_text(out, name);
        buffer_append_text(out, ": ");
        buffer_append_text(out, value);
        buffer_append_text(out, "\r\n");
    }
}

#define COMMON_HEADERS "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\r\n"

static bool wants_body(const struct mg_connection *connection) {
    return strcmp(mg_get_request_info(connection)->request_method, "HEAD") != 0;
}

/* Headers and body go in one write: in two, a kept connection stalls on delayed acknowledgements.
 */
static void send_reply(struct mg_connection *connection, const api_reply *reply, bool closes) {
    enum { HTTP_UNAVAILABLE = 503 };
    buffer out = {0};
    buffer_append_format(&out, "HTTP/1.1 %d %s\r\n", reply->status,
                         mg_get_response_code_text(connection, reply->status));
    if (reply->status != HTTP_NO_CONTENT) {
        append_header(&out, "Content-Length", number_format((double)reply->body.length).text);
    }
    append_header(&out, "Content-Type", reply->content_type);
    append_header(&out, "Location", reply->location);
    append_header(&out, "Content-Security-Policy", reply->policy);
    append_header(&out, "Preference-Applied", reply->started_job ? "respond-async" : NULL);
    append_header(&out, "Allow", reply->allow);
    append_header(&out, "Retry-After", reply->status == HTTP_UNAVAILABLE ? "1" : NULL);
    append_header(&out, "Connection", closes ? "close" : NULL);
    buffer_append_text(&out, COMMON_HEADERS);
    if (wants_body(connection)) {
        buffer_append(&out, reply->body.bytes, reply->body.length);
    }
    if (closes || out.failure != STATUS_OK) {
        mg_disable_connection_keep_alive(connection);
    }
    mg_write(connection, out.bytes, out.length);
    buffer_release(&out);
}

/* The body ends when the connection does. X-Accel-Buffering has nginx pass each message on. */
static void send_stream(struct mg_connection *connection, const api_reply *reply) {
    const struct mg_request_info *info = mg_get_request_info(connection);
    buffer out = {0};
    mg_disable_connection_keep_alive(connection);
    buffer_append_text(&out, "HTTP/1.1 200 OK\r\nContent-Type: " STREAM_MEDIA_TYPE "\r\n"
                             "Connection: close\r\nX-Accel-Buffering: no\r\n" COMMON_HEADERS);
    int peer = peer_find(info->server_port, info->remote_addr, info->remote_port);
    /* If the library can still write, the address has not passed to a newer connection. */
    bool lives = !out.failure && mg_write(connection, out.bytes, out.length) == (int)out.length;
    if (lives && peer >= 0 && wants_body(connection)) {
        buffer_clear(&out);
        buffer_append(&out, buffer_text(&reply->body), reply->body.length);
        peer_serve(peer, reply->stream, &out, PEER_PATIENCE);
    }
    stream_close(reply->stream);
    buffer_release(&out);
}

static int handle(struct mg_connection *connection) {
    const struct mg_request_info *info = mg_get_request_info(connection);
    server *running = info->user_data;
    buffer target = {0};
    buffer body = {0};
    api_reply reply = {0};
    error err;
    status result = read_request(connection, &target, &body, &err);
    pthread_rwlock_rdlock(&running->gate);
    if (result == STATUS_OK && running->stopping) {
        result = FAIL(&err, STATUS_BUSY, "the service is stopping");
    }
    if (result == STATUS_OK) {
        api_request request = {.method = info->request_method,
                               .target = target.bytes,
                               .body = buffer_text(&body),
                               .body_length = body.length,
                               .last_event_id = mg_get_header(connection, "Last-Event-ID"),
                               .streams = running->streams,
                               .remote = true,
                               .prefers_async = prefers_async(connection)};
        api_handle(running->saves, &request, &reply);
    } else {
        api_refuse(&reply, &err);
    }
    /* After a refusal here the rest of the body is still on the wire, and is no next request. */
    if (!reply.stream) {
        send_reply(connection, &reply, result != STATUS_OK);
    }
    pthread_rwlock_unlock(&running->gate);
    if (reply.stream) {
        send_stream(connection, &reply);
    }
    buffer_release(&target);
    buffer_release(&body);
    buffer_release(&reply.body);
    return reply.status;
}

/* Answers what civetweb itself could not read as a request. */
static int refuse(struct mg_connection *connection, int code, const char *message) {
    api_reply reply = {0};
    error err;
    error_set(&err, code == 413 ? STATUS_TOO_LARGE : STATUS_UNREADABLE, "", "not HTTP: %s",
              message);
    api_refuse(&reply, &err);
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n"
              "Connection: close\r\n\r\n%s",
              reply.status, mg_get_response_code_text(connection, reply.status), reply.content_type,
              reply.body.length, buffer_text(&reply.body));
    buffer_release(&reply.body);
    return 0;
}

static status parse_address(const char *address, char name[ADDRESS_SIZE], long *port, error *err) {
    size_t length = strcspn(address, ":");
    const char *digits = address + length + (address[length] == ':');
    *port = strtol(digits, NULL, 10);
    if (!digits[0] || digits[strspn(digits, "0123456789")] != '\0' || *port > MOST_PORT) {
        return INVALID(err, "", "\"%.80s\" is not HOST:PORT, such as " DEFAULT_LISTEN_ADDRESS,
                       address);
    }
    if (!origin_is_loopback(address, length)) {
        return INVALID(err, "",
                       "\"%.80s\" is not a loopback address; the service has no "
                       "authentication, so it listens on no other",
                       address);
    }
    bool named = strncasecmp(address, "localhost", length) == 0;
    snprintf(name, ADDRESS_SIZE, "%.*s", (int)length, named ? "127.0.0.1" : address);
    return STATUS_OK;
}

static status listen_on(server *running, const char *name, long port, error *err) {
    char ports[2 * ADDRESS_SIZE];
    char threads[ADDRESS_SIZE];
    TRY(hub_open(running->saves, &running->streams, err));
    snprintf(threads, sizeof threads, "%d", MOST_STREAMS + REQUEST_THREADS);
    snprintf(ports, sizeof ports, "%s:%ld", name, port);
    /* No document_root, so no file is served. Empty CORS options stop civetweb approving every
     * preflight by itself. */
    const char *options[] = {"listening_ports",
                             ports,
                             "num_threads",
                             threads,
                             "enable_keep_alive",
                             "yes",
                             "keep_alive_timeout_ms",
                             "5000",
                             "request_timeout_ms",
                             "15000",
                             "tcp_nodelay",
                             "1",
                             "decode_url",
                             "no",
                             "access_control_allow_origin",
                             "",
                             "access_control_allow_methods",
                             "",
                             "access_control_allow_headers",
                             "",
                             NULL};
    struct mg_callbacks callbacks = {.begin_request = handle, .http_error = refuse};
    struct mg_server_port bound;
    running->context = mg_start(&callbacks, running, options);
    if (!running->context || mg_get_server_ports(running->context, 1, &bound) != 1) {
        return FAIL(err, STATUS_CONFLICT, "cannot listen on %s: is the port in use?", ports);
    }
    snprintf(running->url, sizeof running->url, "http://%s:%d", name, bound.port);
    host_serve_at(running->saves, running->url);
    return STATUS_OK;
}

static void discard(server *running) {
    hub_close(running->streams);
    mg_stop(running->context);
    mg_exit_library();
    pthread_rwlock_destroy(&running->gate);
    free(running);
}

status server_start(host *saves, const char *address, server **started, error *err) {
    char name[ADDRESS_SIZE];
    long port = 0;
    TRY(parse_address(address, name, &port, err));
    server *running = calloc(1, sizeof *running);
    TRY(ALLOCATED(running, err));
    running->saves = saves;
    running->gate = (pthread_rwlock_t)PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
    mg_init_library(0);
    pthread_rwlock_wrlock(&running->gate);
    status result = listen_on(running, name, port, err);
    pthread_rwlock_unlock(&running->gate);
    if (result != STATUS_OK) {
        discard(running);
        return result;
    }
    *started = running;
    return STATUS_OK;
}

const char *server_url(const server *running) {
    return running->url;
}

/* civetweb drops the replies of requests that are running when it stops, so they finish first. */
void server_stop(server *running) {
    host_interrupt(running->saves);
    pthread_rwlock_wrlock(&running->gate);
    running->stopping = true;
    pthread_rwlock_unlock(&running->gate);
    discard(running);
}
