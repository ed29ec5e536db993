#include "tools/soak/player.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define SAVE "/v1/saves/save-%d"
#define SHIP SAVE "/vessels/ship-%d"
#define PROBE SAVE "/vessels/probe-%d-%d"
#define DESIGN                                                                                     \
    "{'id': 'craft', 'parts': [{'id': 'core', 'mass': 100, 'shape': {'type': 'sphere', "           \
    "'radius': 1}, 'components': [{'type': 'control'}, {'type': 'reaction_wheel', 'torque': "      \
    "10}]}]}"

enum { TEXT_SIZE = 256, STREAM_MILLISECONDS = 100, THROTTLE_STEPS = 1024 };

typedef struct text {
    char bytes[TEXT_SIZE];
} text;

/* The text lasts to the end of the statement. */
#define TEXT(...) (format(__VA_ARGS__).bytes)
#define SEND(own, err, ...) caller_send(&(own)->line, (call_def){__VA_ARGS__, .hang_up = 0}, err)

PRINTF_LIKE(1, 2) static text format(const char *pattern, ...) {
    text made;
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(made.bytes, sizeof made.bytes, pattern, arguments);
    va_end(arguments);
    return made;
}

static int below(player *own, int count) {
    return rand_r(&own->seed) % count;
}

/* One in three is sent again, as if its reply had been lost. */
static status post(player *own, const char *route, int code, const char *body, error *err) {
    text path = format(SAVE "%s", own->save, route);
    text key = format("%d-%d", own->number, ++own->writes);
    TRY(SEND(own, err, "POST", path.bytes, code, body, key.bytes));
    own->keys[own->key_count++ % REMEMBERED_KEYS] = own->writes;
    return below(own, 3) == 0 ? SEND(own, err, "POST", path.bytes, code, body, key.bytes)
                              : STATUS_OK;
}

/* Each has a height of its own, so none meet. */
static status launch(player *own, const char *id, int lane, error *err) {
    return post(own, "/vessels", 201,
                TEXT("{'id': '%s', 'design': 'craft', 'orbit': {'body': 'Kerbin', 'altitude': %d}}",
                     id, 100000 + 5000 * (lane + (PROBES + 2) * own->number)),
                err);
}

static status launch_probe(player *own, error *err) {
    TRY(launch(own, TEXT("probe-%d-%d", own->number, own->launched),
               1 + own->launched % (PROBES + 1), err));
    own->planned[own->launched++ % (PROBES + 1)] = 0;
    return STATUS_OK;
}

static status renew_probe(player *own, error *err) {
    TRY(launch_probe(own, err));
    own->writes++;
    return SEND(own, err, "DELETE", TEXT(PROBE, own->save, own->number, own->deleted++), 204);
}

static status edit(player *own, error *err) {
    own->writes++;
    return SEND(own, err, "PATCH", TEXT(SHIP, own->save, own->number), 200,
                TEXT("{'meta': {'edits': %d}}", ++own->edits));
}

static status command(player *own, error *err) {
    TRY(post(own, TEXT("/vessels/ship-%d/commands", own->number), 200,
             below(own, 2) ? "{'type': 'attitude', 'hold': 'prograde'}"
                           : "{'type': 'attitude', 'hold': 'off'}",
             err));
    own->planned[(own->launched - 1) % (PROBES + 1)]++;
    return post(own, TEXT("/vessels/probe-%d-%d/commands", own->number, own->launched - 1), 201,
                "{'type': 'stage', 'after': '9y'}", err);
}

static double throttle_of(const player *own) {
    return (double)(own->controls % THROTTLE_STEPS) / THROTTLE_STEPS;
}

static status steer(player *own, error *err) {
    own->writes++;
    own->controls++;
    return SEND(own, err, "PUT", TEXT(SHIP "/controls", own->save, own->number), 202,
                TEXT("{'throttle': %.17g, 'rotate': [0.1, 0, 0]}", throttle_of(own)));
}

static status pay(player *own, error *err) {
    own->payments++;
    return post(own, "/career/ledger", 201, "{'amount': 1}", err);
}

static status advance(player *own, error *err) {
    int seconds = 1 + below(own, 10);
    own->advanced += seconds;
    return post(own, "/advance", 200, TEXT("{'by': %d}", seconds), err);
}

static status rehearse(player *own, error *err) {
    return SEND(own, err, "POST", TEXT(SAVE "/advance", own->save), 202,
                "{'by': 5, 'dry_run': true}", .header = "Prefer: respond-async");
}

static status look(player *own, error *err) {
    int probe = own->deleted + below(own, PROBES);
    TRY(SEND(own, err, "GET", TEXT(PROBE "/state", own->save, own->number, probe), 200));
    return SEND(own, err, "GET", TEXT(PROBE "/state?time=now%%2B1d", own->save, own->number, probe),
                200);
}

static status survey(player *own, error *err) {
    static const char *const routes[] = {"/states", "/vessels", "/events",
                                         "/export", "/jobs",    "/report"};
    TRY(SEND(own, err, "GET", TEXT(SAVE "%s", own->save, routes[below(own, COUNT_OF(routes))]),
             200));
    TRY(SEND(own, err, "GET", TEXT(PROBE "/trajectory", own->save, own->number, own->deleted),
             200));
    return SEND(own, err, "GET", "/metrics", 200);
}

static status listen_in(player *own, error *err) {
    text path = format(SAVE "/stream?near=ship-%d", own->save, own->number);
    return caller_send(&own->line,
                       (call_def){"GET", path.bytes, 200, .hang_up = STREAM_MILLISECONDS}, err);
}

static status blunder(player *own, error *err) {
    TRY(SEND(own, err, "POST", TEXT(SAVE "/vessels", own->save), 400, "{'id': "));
    TRY(SEND(own, err, "POST", TEXT(SAVE "/advance", own->save), 422, "{'to': -1}"));
    TRY(SEND(own, err, "DELETE", TEXT(SHIP, own->save, own->number), 412,
             .header = "If-Match: \"stale\""));
    return SEND(own, err, "GET", TEXT("/v1/saves/absent-%d", own->writes), 404);
}

status player_act(player *own, error *err) {
    static status (*const actions[])(player *, error *) = {
        renew_probe, renew_probe, edit, command, steer, steer,  pay,       advance,
        advance,     rehearse,    look, look,    look,  survey, listen_in, blunder};
    return actions[below(own, COUNT_OF(actions))](own, err);
}

status player_found(player *own, error *err) {
    TRY(SEND(own, err, "POST", "/v1/saves", 201, TEXT("{'id': 'save-%d'}", own->save)));
    TRY(SEND(own, err, "PATCH", TEXT(SAVE "/career", own->save), 200, "{'funds': 0}"));
    return post(own, "/designs", 201, DESIGN, err);
}

status player_join(player *own, error *err) {
    TRY(launch(own, TEXT("ship-%d", own->number), 0, err));
    TRY(SEND(own, err, "PUT", TEXT(SAVE "/observers/ship-%d", own->save, own->number), 200));
    while (own->launched < PROBES) {
        TRY(launch_probe(own, err));
    }
    TRY(edit(own, err));
    return steer(own, err);
}

/* `outer` may be null. */
static status expect(player *own, const char *path, const char *outer, const char *key,
                     double wanted, error *err) {
    TRY(SEND(own, err, "GET", path, 200));
    json_t *tree = caller_tree(&own->line);
    json_t *value = json_object_get(outer ? json_object_get(tree, outer) : tree, key);
    if (!json_is_number(value) || fabs(json_number_value(value) - wanted) > 1e-6) {
        return FAIL(err, STATUS_CONFLICT, "%s has the %s %.17g, but %.17g was acknowledged", path,
                    key, json_number_value(value), wanted);
    }
    return STATUS_OK;
}

/* A key that is refused to another request is one whose transaction is on disk. */
static status verify_receipts(player *own, error *err) {
    for (size_t i = 0; i < own->key_count && i < REMEMBERED_KEYS; i++) {
        TRY(SEND(own, err, "POST", TEXT(SAVE "/alarms", own->save), 422, "{'time': 1e9}",
                 TEXT("%d-%d", own->number, own->keys[i])));
    }
    return STATUS_OK;
}

status player_verify(player *own, const player *all, size_t count, error *err) {
    double time = 0;
    double funds = 0;
    for (const player *each = all; each < all + count; each++) {
        time += each->save == own->save ? each->advanced : 0;
        funds += each->save == own->save ? each->payments : 0;
    }
    TRY(expect(own, TEXT(SAVE, own->save), NULL, "time", time, err));
    TRY(expect(own, TEXT(SAVE "/career", own->save), NULL, "funds", funds, err));
    TRY(expect(own, TEXT(SHIP, own->save, own->number), "meta", "edits", own->edits, err));
    TRY(expect(own, TEXT(SHIP, own->save, own->number), "helm", "throttle", throttle_of(own), err));
    for (int i = 0; i < own->launched; i++) {
        TRY(SEND(own, err, "GET", TEXT(PROBE "/plan", own->save, own->number, i),
                 i < own->deleted ? 404 : 200));
        size_t planned = json_array_size(json_object_get(caller_tree(&own->line), "items"));
        if (i >= own->deleted && planned != own->planned[i % (PROBES + 1)]) {
            return FAIL(err, STATUS_CONFLICT, "probe-%d-%d has another plan than was acknowledged",
                        own->number, i);
        }
    }
    return verify_receipts(own, err);
}
