/* One HTTP request and its reply: who may ask, reading the body, the route, and sending. */
#ifndef API_EXCHANGE_H
#define API_EXCHANGE_H

#include <pthread.h>

#include "api/guard/origin.h"
#include "api/guard/porter.h"
#include "api/guard/queues.h"
#include "api/guard/tokens.h"
#include "api/stream/hub.h"
#include "api/watch/traffic.h"

/* What all of a server's requests share. */
typedef struct venue {
    host *saves;
    grant_list grants;
    origin_rules origins;
    const char *gamedata;
    stream_hub *streams;
    traffic *counted;
    queues waiting;
    /* Each request holds it shared, and no stream does; starting and stopping hold it alone. */
    pthread_rwlock_t gate;
    bool stopping;
} venue;

/* What the HTTP library does with a connection. */
typedef struct wire_kind {
    /* Returns null if the request has no such header. */
    const char *(*header)(void *connection, const char *name);
    /* Returns how many bytes of the body came: 0 at its end, and less on a failure. */
    int (*read)(void *connection, char *bytes, size_t most);
    /* Returns whether all was sent. */
    bool (*write)(void *connection, const char *bytes, size_t length);
    /* Returns an HTTP status in words. */
    const char *(*reason)(void *connection, int code);
    void (*close_after_reply)(void *connection);
} wire_kind;

/* A connection, and the head of the request that has come on it. */
typedef struct wire {
    const wire_kind *kind;
    void *connection;
    seat *place;
    const char *address; /* The client's. */
    int port, own_port;
    const char *method, *path, *query; /* As they were sent. */
    long long content_length;          /* Negative if none is given. */
} wire;

/* Reads the rest of the request and answers it, to the end of a stream. Returns the HTTP status. */
int exchange_run(venue *site, const wire *line);

#endif
