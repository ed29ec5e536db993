#include "api/exchange.h"

#include <string.h>
#include <strings.h>

#include "api/head.h"
#include "api/stream/peer.h"
#include "api/watch/request_log.h"
#include "service/world/run.h"

#define GO_AHEAD "HTTP/1.1 100 Continue\r\n\r\n"

enum { READ_SIZE = 1 << 13, WRITE_SIZE = 1 << 16 };

typedef struct exchange {
    venue *site;
    const wire *line;
    const char *scope;
    buffer target, body;
    byte_claim body_claim, reply_claim;
    head_def head;
    api_reply reply;
} exchange;

static const char *header(const exchange *talk, const char *name) {
    return talk->line->kind->header(talk->line->connection, name);
}

static bool send_bytes(const exchange *talk, const char *bytes, size_t length) {
    return talk->line->kind->write(talk->line->connection, bytes, length);
}

static bool has_body(const exchange *talk) {
    return talk->line->content_length > 0 || header(talk, "Transfer-Encoding");
}

static status refuse_size(size_t limit, error *err) {
    return FAIL(err, STATUS_TOO_LARGE, "the body is past the limit of %zu MiB", limit >> 20);
}

static status check_framing(const exchange *talk, size_t limit, error *err) {
    if (header(talk, "Content-Length") && header(talk, "Transfer-Encoding")) {
        return FAIL(err, STATUS_UNREADABLE, "Content-Length and Transfer-Encoding are both given");
    }
    return talk->line->content_length > (long long)limit ? refuse_size(limit, err) : STATUS_OK;
}

/* Memory is claimed as bytes come, so that a length which is only announced takes nothing. */
static status receive(exchange *talk, size_t limit, error *err) {
    buffer *body = &talk->body;
    char chunk[READ_SIZE];
    int length = 0;
    while ((length = talk->line->kind->read(talk->line->connection, chunk, sizeof chunk)) > 0) {
        seat_progress(talk->line->place, (size_t)length);
        buffer_append(body, chunk, (size_t)length);
        TRY(body->length > limit ? refuse_size(limit, err) : buffer_check(body, err));
        TRY(queues_claim(&talk->site->waiting, &talk->body_claim, body->length, err));
    }
    if (seat_is_dropped(talk->line->place)) {
        return FAIL(err, STATUS_TOO_SLOW, "the body stalled, or came at under %d KiB/s",
                    LEAST_CLIENT_RATE >> 10);
    }
    if (length < 0 || (long long)body->length < talk->line->content_length) {
        return FAIL(err, STATUS_UNREADABLE, "the body was cut short after %zu bytes", body->length);
    }
    return STATUS_OK;
}

static status read_body(exchange *talk, error *err) {
    const route *row = talk->reply.route;
    const char *expect = header(talk, "Expect");
    TRY(check_framing(talk, route_body_limit(row), err));
    seat_await(talk->line->place, WAIT_BODY);
    if (expect && strcasecmp(expect, "100-continue") == 0) {
        send_bytes(talk, GO_AHEAD, strlen(GO_AHEAD));
    }
    talk->body_claim.pool = route_imports(row) ? POOL_IMPORTS : POOL_BODIES;
    status result = receive(talk, route_body_limit(row), err);
    seat_await(talk->line->place, WAIT_NONE);
    return result;
}

/* Goes by the head alone. A browser sends no token with a preflight. */
static status admit(exchange *talk, error *err) {
    const wire *line = talk->line;
    const venue *site = talk->site;
    buffer_append_text(&talk->target, line->path);
    buffer_append_text(&talk->target, "?");
    buffer_append_text(&talk->target, line->query);
    TRY(buffer_check(&talk->target, err));
    talk->reply.route = route_find(line->method, talk->target.bytes);

    const char *origin = header(talk, "Origin");
    bool shared = false;
    TRY(origin_check(&site->origins, header(talk, "Host"), origin, &shared, err));
    talk->head.origin = shared ? origin : NULL;
    talk->head.is_preflight = shared && strcmp(line->method, "OPTIONS") == 0 &&
                              header(talk, "Access-Control-Request-Method");
    if (site->grants.count == 0 || talk->head.is_preflight) {
        return STATUS_OK;
    }
    return tokens_admit(site->grants, header(talk, "Authorization"), talk->reply.route,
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
    long long length = talk->line->content_length;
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
    venue *site = talk->site;
    const route *row = talk->reply.route;
    if (site->stopping) {
        talk->head.closes = true;
        return FAIL(err, STATUS_BUSY, "the service is stopping");
    }
    if (talk->head.is_preflight) {
        talk->reply.status = HTTP_NO_CONTENT;
        return STATUS_OK;
    }
    const char *preferences = header(talk, "Prefer");
    api_request request = {.method = talk->line->method,
                           .target = talk->target.bytes,
                           .body = buffer_text(&talk->body),
                           .body_length = talk->body.length,
                           .last_event_id = header(talk, "Last-Event-ID"),
                           .idempotency_key = header(talk, "Idempotency-Key"),
                           .if_match = header(talk, "If-Match"),
                           .if_none_match = header(talk, "If-None-Match"),
                           .scope = talk->scope,
                           .gamedata = site->gamedata,
                           .queues = &site->waiting,
                           .traffic = site->counted,
                           .streams = site->streams,
                           .remote = true,
                           .prefers_async =
                               preferences && strcasestr(preferences, "respond-async")};
    route_handle(site->saves, row, &request, &talk->reply);
    /* A write has happened by now, so its reply must go out. */
    bool may_refuse = row && !route_writes(row) && !talk->reply.stream;
    return may_refuse
               ? queues_claim(&site->waiting, &talk->reply_claim, talk->reply.body.length, err)
               : STATUS_OK;
}

static bool wants_body(const exchange *talk) {
    return strcmp(talk->line->method, "HEAD") != 0;
}

/* The head and the start of the body go in one write: in two, a kept connection stalls on delayed
 * acknowledgements. Returns whether all was sent. */
static bool send_reply(exchange *talk) {
    const buffer *body = &talk->reply.body;
    size_t length = wants_body(talk) && !talk->reply.stream ? body->length : 0;
    size_t sent = length < WRITE_SIZE ? length : WRITE_SIZE;
    buffer out = {0};
    talk->head.reason = talk->line->kind->reason(talk->line->connection, talk->reply.status);
    head_write(&out, &talk->reply, talk->head);
    buffer_append(&out, body->bytes, sent);
    seat_await(talk->line->place, WAIT_REPLY);
    bool lives = !out.failure && send_bytes(talk, out.bytes, out.length);
    buffer_release(&out);
    for (; lives && sent < length; sent += WRITE_SIZE) {
        seat_progress(talk->line->place, WRITE_SIZE);
        lives = send_bytes(talk, body->bytes + sent,
                           length - sent < WRITE_SIZE ? length - sent : WRITE_SIZE);
    }
    if (talk->head.closes || !lives) {
        talk->line->kind->close_after_reply(talk->line->connection);
    }
    return lives;
}

static void send_stream(exchange *talk) {
    const wire *line = talk->line;
    int peer = peer_find(line->own_port, line->address, line->port);
    talk->head.closes = true;
    /* If the library can still write, the address has not passed to a newer connection. */
    if (send_reply(talk) && peer >= 0 && wants_body(talk)) {
        seat_await(talk->line->place, WAIT_NONE);
        peer_serve(peer, talk->reply.stream, &talk->reply.body, PEER_PATIENCE);
    }
    stream_close(talk->reply.stream);
}

static void record(const exchange *talk, double seconds) {
    const venue *site = talk->site;
    traffic_count(site->counted, talk->reply.route, talk->reply.status, seconds);
    request_log(host_log(site->saves), &talk->reply, buffer_text(&talk->target),
                talk->line->address, seconds);
}

int exchange_run(venue *site, const wire *line) {
    exchange talk = {site, line, .reply_claim = {.pool = POOL_REPLIES}};
    error err;
    double began = wall_clock();
    seat_await(line->place, WAIT_NONE);
    status result = read_request(&talk, &err);
    pthread_rwlock_rdlock(&site->gate);
    if (result != STATUS_OK || carry_out(&talk, &err) != STATUS_OK) {
        buffer_release(&talk.reply.body);
        api_refuse(&talk.reply, &err);
    }
    buffer_release(&talk.body);
    queues_release(&site->waiting, &talk.body_claim);
    record(&talk, wall_clock() - began);
    if (!talk.reply.stream) {
        send_reply(&talk);
    }
    pthread_rwlock_unlock(&site->gate);
    if (talk.reply.stream) {
        send_stream(&talk);
    }
    seat_await(line->place, WAIT_HEAD);
    buffer_release(&talk.target);
    buffer_release(&talk.reply.body);
    queues_release(&site->waiting, &talk.reply_claim);
    return talk.reply.status;
}
