#include "api/server.h"

#include <civetweb.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "api/guard/address.h"
#include "api/guard/origin.h"
#include "api/guard/porter.h"
#include "api/guard/queues.h"
#include "api/guard/tokens.h"
#include "api/head.h"
#include "api/stream/peer.h"
#include "api/watch/request_log.h"
#include "api/watch/traffic.h"
#include "service/world/run.h"

enum { URL_SIZE = 64, READ_SIZE = 1 << 13, WRITE_SIZE = 1 << 16 };

/* A connection has a thread to itself. There is one for each stream, one for each place in the
 * queues, and some for the quick reads. */
enum { THREADS = MOST_STREAMS + MOST_WRITES + MOST_COSTLY_READS + MOST_WAITING_READS + 32 };

struct server {
    host *saves;
    grant_list grants;
    origin_rules origins;
    const char *gamedata;
    stream_hub *streams;
    porter *door;
    traffic *counted;
    queues waiting;
    struct mg_context *context;
    char url[URL_SIZE];
    /* Each request holds it shared, and no stream does; starting and stopping hold it alone. */
    pthread_rwlock_t gate;
    bool stopping;
};

/* One request and its reply. */
typedef struct exchange {
    server *running;
    struct mg_connection *connection;
    const struct mg_request_info *info;
    seat *place;
    const char *scope;
    buffer target, body;
    byte_claim body_claim, reply_claim;
    head_def head;
    api_reply reply;
} exchange;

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

static const char *header(const exchange *talk, const char *name) {
    return mg_get_header(talk->connection, name);
}

static bool has_body(const exchange *talk) {
    return talk->info->content_length > 0 || header(talk, "Transfer-Encoding");
}

static status refuse_size(size_t limit, error *err) {
    return FAIL(err, STATUS_TOO_LARGE, "the body is past the limit of %zu MiB", limit >> 20);
}

static status check_framing(const exchange *talk, size_t limit, error *err) {
    if (header(talk, "Content-Length") && header(talk, "Transfer-Encoding")) {
        return FAIL(err, STATUS_UNREADABLE, "Content-Length and Transfer-Encoding are both given");
    }
    return talk->info->content_length > (long long)limit ? refuse_size(limit, err) : STATUS_OK;
}

/* Memory is claimed as bytes come, so that a length which is only announced takes nothing. */
static status receive(exchange *talk, size_t limit, error *err) {
    buffer *body = &talk->body;
    char chunk[READ_SIZE];
    int length = 0;
    while ((length = mg_read(talk->connection, chunk, sizeof chunk)) > 0) {
        seat_progress(talk->place, (size_t)length);
        buffer_append(body, chunk, (size_t)length);
        TRY(body->length > limit ? refuse_size(limit, err) : buffer_check(body, err));
        TRY(queues_claim(&talk->running->waiting, &talk->body_claim, body->length, err));
    }
    if (seat_is_dropped(talk->place)) {
        return FAIL(err, STATUS_TOO_SLOW, "the body stalled, or came at under %d KiB/s",
                    LEAST_CLIENT_RATE >> 10);
    }
    if (length < 0 || (long long)body->length < talk->info->content_length) {
        return FAIL(err, STATUS_UNREADABLE, "the body was cut short after %zu bytes", body->length);
    }
    return STATUS_OK;
}

static status read_body(exchange *talk, error *err) {
    const route *row = talk->reply.route;
    const char *expect = header(talk, "Expect");
    TRY(check_framing(talk, route_body_limit(row), err));
    seat_await(talk->place, WAIT_BODY);
    if (expect && strcasecmp(expect, "100-continue") == 0) {
        mg_printf(talk->connection, "HTTP/1.1 100 Continue\r\n\r\n");
    }
    talk->body_claim.pool = route_imports(row) ? POOL_IMPORTS : POOL_BODIES;
    status result = receive(talk, route_body_limit(row), err);
    seat_await(talk->place, WAIT_NONE);
    return result;
}

/* Goes by the head alone. A browser sends no token with a preflight. */
static status admit(exchange *talk, error *err) {
    const struct mg_request_info *info = talk->info;
    const server *running = talk->running;
    buffer_append_text(&talk->target, info->local_uri_raw ? info->local_uri_raw : "");
    buffer_append_text(&talk->target, "?");
    buffer_append_text(&talk->target, info->query_string ? info->query_string : "");
    TRY(buffer_check(&talk->target, err));
    talk->reply.route = route_find(info->request_method, talk->target.bytes);

    const char *origin = header(talk, "Origin");
    bool shared = false;
    TRY(origin_check(&running->origins, header(talk, "Host"), origin, &shared, err));
    talk->head.origin = shared ? origin : NULL;
    talk->head.is_preflight = shared && strcmp(info->request_method, "OPTIONS") == 0 &&
                              header(talk, "Access-Control-Request-Method");
    if (running->grants.count == 0 || talk->head.is_preflight) {
        return STATUS_OK;
    }
    return tokens_admit(running->grants, header(talk, "Authorization"), talk->reply.route,
                        talk->target.bytes, &talk->scope, err);
}

/* Some of these need no token, so their bodies must not take the room that writes share. */
static bool ignores_body(const exchange *talk) {
    return talk->head.is_preflight || (talk->reply.route && !route_writes(talk->reply.route));
}

/* A refused or ignored body is left on the wire, where it is no next request. But a small one is
 * read, as hanging up on a client that is still sending may cost it the reply. */
static status read_request(exchange *talk, error *err) {
    status result = admit(talk, err);
    if (!has_body(talk)) {
        return result;
    }
    long long length = talk->info->content_length;
    bool is_small = length > 0 && length <= UNCOUNTED_BYTES && !header(talk, "Expect");
    talk->head.closes = true;
    if (!is_small && (result != STATUS_OK || ignores_body(talk))) {
        return result;
    }
    TRY(read_body(talk, err));
    talk->head.closes = false;
    return result;
}

static status carry_out(exchange *talk, error *err) {
    server *running = talk->running;
    const route *row = talk->reply.route;
    if (running->stopping) {
        talk->head.closes = true;
        return FAIL(err, STATUS_BUSY, "the service is stopping");
    }
    if (talk->head.is_preflight) {
        talk->reply.status = HTTP_NO_CONTENT;
        return STATUS_OK;
    }
    const char *preferences = header(talk, "Prefer");
    api_request request = {.method = talk->info->request_method,
                           .target = talk->target.bytes,
                           .body = buffer_text(&talk->body),
                           .body_length = talk->body.length,
                           .last_event_id = header(talk, "Last-Event-ID"),
                           .idempotency_key = header(talk, "Idempotency-Key"),
                           .if_match = header(talk, "If-Match"),
                           .if_none_match = header(talk, "If-None-Match"),
                           .scope = talk->scope,
                           .gamedata = running->gamedata,
                           .queues = &running->waiting,
                           .traffic = running->counted,
                           .streams = running->streams,
                           .remote = true,
                           .prefers_async =
                               preferences && strcasestr(preferences, "respond-async")};
    route_handle(running->saves, row, &request, &talk->reply);
    /* A write has happened by now, so its reply must go out. */
    bool may_refuse = row && !route_writes(row) && !talk->reply.stream;
    return may_refuse
               ? queues_claim(&running->waiting, &talk->reply_claim, talk->reply.body.length, err)
               : STATUS_OK;
}

static bool wants_body(const exchange *talk) {
    return strcmp(talk->info->request_method, "HEAD") != 0;
}

static bool send_bytes(const exchange *talk, const char *bytes, size_t length) {
    return mg_write(talk->connection, bytes, length) == (int)length;
}

/* The head and the start of the body go in one write: in two, a kept connection stalls on delayed
 * acknowledgements. Returns whether all was sent. */
static bool send_reply(exchange *talk) {
    const buffer *body = &talk->reply.body;
    size_t length = wants_body(talk) && !talk->reply.stream ? body->length : 0;
    size_t sent = length < WRITE_SIZE ? length : WRITE_SIZE;
    buffer out = {0};
    talk->head.reason = mg_get_response_code_text(talk->connection, talk->reply.status);
    head_write(&out, &talk->reply, talk->head);
    buffer_append(&out, body->bytes, sent);
    seat_await(talk->place, WAIT_REPLY);
    bool lives = !out.failure && send_bytes(talk, out.bytes, out.length);
    buffer_release(&out);
    for (; lives && sent < length; sent += WRITE_SIZE) {
        seat_progress(talk->place, WRITE_SIZE);
        lives = send_bytes(talk, body->bytes + sent,
                           length - sent < WRITE_SIZE ? length - sent : WRITE_SIZE);
    }
    if (talk->head.closes || !lives) {
        mg_disable_connection_keep_alive(talk->connection);
    }
    return lives;
}

static void send_stream(exchange *talk) {
    const struct mg_request_info *info = talk->info;
    int peer = peer_find(info->server_port, info->remote_addr, info->remote_port);
    talk->head.closes = true;
    /* If the library can still write, the address has not passed to a newer connection. */
    if (send_reply(talk) && peer >= 0 && wants_body(talk)) {
        seat_await(talk->place, WAIT_NONE);
        peer_serve(peer, talk->reply.stream, &talk->reply.body, PEER_PATIENCE);
    }
    stream_close(talk->reply.stream);
}

static void record(const exchange *talk, double seconds) {
    const server *running = talk->running;
    traffic_count(running->counted, talk->reply.route, talk->reply.status, seconds);
    request_log(host_log(running->saves), &talk->reply, buffer_text(&talk->target),
                talk->info->remote_addr, seconds);
}

static int handle(struct mg_connection *connection) {
    const struct mg_request_info *info = mg_get_request_info(connection);
    server *running = info->user_data;
    exchange talk = {running, connection, info, info->conn_data,
                     .reply_claim = {.pool = POOL_REPLIES}};
    error err;
    double began = wall_clock();
    seat_await(talk.place, WAIT_NONE);
    status result = read_request(&talk, &err);
    pthread_rwlock_rdlock(&running->gate);
    if (result != STATUS_OK || carry_out(&talk, &err) != STATUS_OK) {
        buffer_release(&talk.reply.body);
        api_refuse(&talk.reply, &err);
    }
    buffer_release(&talk.body);
    queues_release(&running->waiting, &talk.body_claim);
    record(&talk, wall_clock() - began);
    if (!talk.reply.stream) {
        send_reply(&talk);
    }
    pthread_rwlock_unlock(&running->gate);
    if (talk.reply.stream) {
        send_stream(&talk);
    }
    seat_await(talk.place, WAIT_HEAD);
    buffer_release(&talk.target);
    buffer_release(&talk.reply.body);
    queues_release(&running->waiting, &talk.reply_claim);
    return talk.reply.status;
}

/* civetweb knows the client's address from the start, but mg_get_request_info gives null until a
 * request has come, which a silent client never sends. The record lies a few words into the
 * connection, by release, and is known by its `user_data`. Without it only the library's own
 * time-outs would be left, and the tests of slow clients would fail. */
static const struct mg_request_info *find_info(const struct mg_connection *connection,
                                               const server *running) {
    enum { MOST_WORDS_BEFORE = 4 };
    for (size_t words = 1; words <= MOST_WORDS_BEFORE; words++) {
        const struct mg_request_info *info = (const void *)((void *const *)connection + words);
        if (info->user_data == running) {
            return info;
        }
    }
    return NULL;
}

static int greet(const struct mg_connection *connection, void **place) {
    const server *running = mg_get_user_data(mg_get_context(connection));
    const struct mg_request_info *info = find_info(connection, running);
    *place =
        info ? porter_admit(running->door, info->server_port, info->remote_addr, info->remote_port)
             : NULL;
    return 0;
}

static void part(const struct mg_connection *connection) {
    seat_leave(mg_get_user_connection_data(connection));
    mg_set_user_connection_data(connection, NULL);
}

/* Its messages may quote a request. */
static int silence(const struct mg_connection *connection, const char *message) {
    (void)connection;
    (void)message;
    return 1;
}

/* Answers what civetweb itself could not read as a request. */
static int refuse(struct mg_connection *connection, int code, const char *message) {
    api_reply reply = {0};
    error err;
    error_set(&err, code == 413 ? STATUS_TOO_LARGE : STATUS_UNREADABLE, "", "not HTTP: %s",
              message);
    api_refuse(&reply, &err);
    buffer out = {0};
    head_write(&out, &reply,
               (head_def){mg_get_response_code_text(connection, reply.status), .closes = true});
    buffer_append(&out, reply.body.bytes, reply.body.length);
    mg_write(connection, out.bytes, out.length);
    buffer_release(&out);
    buffer_release(&reply.body);
    return 0;
}

static status listen_on(server *running, const listen_address *address, double patience,
                        error *err) {
    TRY(hub_open(running->saves, &running->streams, err));
    TRY(porter_start(THREADS, patience, &running->door, err));
    TRY(ALLOCATED(running->counted = traffic_create(running->door), err));
    char ports[URL_SIZE];
    char threads[URL_SIZE];
    char timeout[URL_SIZE];
    snprintf(ports, sizeof ports, "%s:%d", address->name, address->port);
    snprintf(threads, sizeof threads, "%d", THREADS);
    /* The porter comes first. */
    snprintf(timeout, sizeof timeout, "%.0f", 1e3 * (patience + DEFAULT_CLIENT_PATIENCE));
    /* No document_root, so no file is served. Empty CORS options stop civetweb approving every
     * preflight by itself. */
    const char *options[][2] = {{"listening_ports", ports},
                                {"num_threads", threads},
                                {"listen_backlog", "1024"},
                                {"enable_keep_alive", "yes"},
                                {"keep_alive_timeout_ms", "5000"},
                                {"request_timeout_ms", timeout},
                                {"tcp_nodelay", "1"},
                                {"decode_url", "no"},
                                {"access_control_allow_origin", ""},
                                {"access_control_allow_methods", ""},
                                {"access_control_allow_headers", ""},
                                {NULL, NULL}};
    struct mg_callbacks callbacks = {.begin_request = handle,
                                     .log_message = silence,
                                     .connection_close = part,
                                     .http_error = refuse,
                                     .init_connection = greet};
    struct mg_server_port bound;
    running->context = mg_start(&callbacks, running, (const char **)options);
    if (!running->context || mg_get_server_ports(running->context, 1, &bound) != 1) {
        return FAIL(err, STATUS_CONFLICT, "cannot listen on %s: is the port in use?", ports);
    }
    snprintf(running->url, sizeof running->url, "http://%s:%d", address->local_name, bound.port);
    host_serve_at(running->saves, running->url);
    snprintf(running->url, sizeof running->url, "http://%s:%d", address->name, bound.port);
    return STATUS_OK;
}

static void discard(server *running) {
    hub_close(running->streams);
    mg_stop(running->context);
    mg_exit_library();
    porter_stop(running->door);
    free(running->counted);
    queues_destroy(&running->waiting);
    pthread_rwlock_destroy(&running->gate);
    free(running);
}

status server_start(host *saves, const server_def *def, server **started, error *err) {
    listen_address address;
    TRY(address_read(def->address, def->grant_count > 0, &address, err));
    server *running = calloc(1, sizeof *running);
    TRY(ALLOCATED(running, err));
    running->saves = saves;
    running->grants = (grant_list){def->grants, def->grant_count};
    running->gamedata = def->gamedata;
    running->origins = (origin_rules){{def->origins, def->origin_count}, def->grant_count > 0};
    queues_init(&running->waiting);
    running->gate = (pthread_rwlock_t)PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
    mg_init_library(0);
    pthread_rwlock_wrlock(&running->gate);
    status result = listen_on(running, &address,
                              def->patience > 0 ? def->patience : DEFAULT_CLIENT_PATIENCE, err);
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
    queues_close(&running->waiting);
    porter_hurry(running->door);
    pthread_rwlock_wrlock(&running->gate);
    running->stopping = true;
    pthread_rwlock_unlock(&running->gate);
    discard(running);
}
