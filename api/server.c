#include "api/server.h"

#include <civetweb.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/exchange.h"
#include "api/guard/address.h"
#include "api/head.h"

enum { URL_SIZE = 64 };

/* A connection has a thread to itself. There is one for each stream, one for each place in the
 * queues, and some for the quick reads. */
enum { THREADS = MOST_STREAMS + MOST_WRITES + MOST_COSTLY_READS + MOST_WAITING_READS + 32 };

struct server {
    venue site;
    porter *door;
    struct mg_context *context;
    char url[URL_SIZE];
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

static const char *find_header(void *connection, const char *name) {
    return mg_get_header(connection, name);
}

static int read_bytes(void *connection, char *bytes, size_t most) {
    return mg_read(connection, bytes, most);
}

static bool write_bytes(void *connection, const char *bytes, size_t length) {
    return mg_write(connection, bytes, length) == (int)length;
}

static const char *reason_of(void *connection, int code) {
    return mg_get_response_code_text(connection, code);
}

static void close_after_reply(void *connection) {
    mg_disable_connection_keep_alive(connection);
}

static const wire_kind CIVETWEB = {find_header, read_bytes, write_bytes, reason_of,
                                   close_after_reply};

static int handle(struct mg_connection *connection) {
    const struct mg_request_info *info = mg_get_request_info(connection);
    server *running = info->user_data;
    const wire line = {.kind = &CIVETWEB,
                       .connection = connection,
                       .place = info->conn_data,
                       .address = info->remote_addr,
                       .port = info->remote_port,
                       .own_port = info->server_port,
                       .method = info->request_method,
                       .path = info->local_uri_raw ? info->local_uri_raw : "",
                       .query = info->query_string ? info->query_string : "",
                       .content_length = info->content_length};
    return exchange_run(&running->site, &line);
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
    TRY(hub_open(running->site.saves, &running->site.streams, err));
    TRY(porter_start(THREADS, patience, &running->door, err));
    TRY(ALLOCATED(running->site.counted = traffic_create(running->door), err));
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
    host_serve_at(running->site.saves, running->url);
    snprintf(running->url, sizeof running->url, "http://%s:%d", address->name, bound.port);
    return STATUS_OK;
}

static void discard(server *running) {
    hub_close(running->site.streams);
    mg_stop(running->context);
    mg_exit_library();
    porter_stop(running->door);
    free(running->site.counted);
    queues_destroy(&running->site.waiting);
    pthread_rwlock_destroy(&running->site.gate);
    free(running);
}

status server_start(host *saves, const server_def *def, server **started, error *err) {
    listen_address address;
    TRY(address_read(def->address, def->grant_count > 0, &address, err));
    server *running = calloc(1, sizeof *running);
    TRY(ALLOCATED(running, err));
    running->site.saves = saves;
    running->site.grants = (grant_list){def->grants, def->grant_count};
    running->site.gamedata = def->gamedata;
    running->site.origins = (origin_rules){{def->origins, def->origin_count}, def->grant_count > 0};
    queues_init(&running->site.waiting);
    running->site.gate = (pthread_rwlock_t)PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
    mg_init_library(0);
    pthread_rwlock_wrlock(&running->site.gate);
    status result = listen_on(running, &address,
                              def->patience > 0 ? def->patience : DEFAULT_CLIENT_PATIENCE, err);
    pthread_rwlock_unlock(&running->site.gate);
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
    host_interrupt(running->site.saves);
    queues_close(&running->site.waiting);
    porter_hurry(running->door);
    pthread_rwlock_wrlock(&running->site.gate);
    running->site.stopping = true;
    pthread_rwlock_unlock(&running->site.gate);
    discard(running);
}
