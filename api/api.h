/* The one way in. The HTTP server and the command line both hand requests to api_handle, so each
 * operation exists once. */
#ifndef API_API_H
#define API_API_H

#include <stdbool.h>

#include "schema/base/buffer.h"
#include "service/host/host.h"

enum { API_HEADER_SIZE = 256, API_ETAG_SIZE = 36 };

typedef struct api_request {
    const char *method;
    const char *target; /* The path and any query, still percent-encoded. */
    const char *body;
    size_t body_length;
    const char *last_event_id, *idempotency_key, *if_match, *if_none_match; /* Headers, or null. */
    const char *scope;          /* The one save that a list of them may show, or null for all. */
    const char *gamedata;       /* The service's folder of KSP's parts, or null. */
    struct queues *queues;      /* If null, no request waits for others or is turned away. */
    struct traffic *traffic;    /* What a server has counted, or null. */
    struct stream_hub *streams; /* If null, a stream ends with what there is now. */
    bool remote;                /* It came over HTTP, so its work is bounded. */
    bool prefers_async;
} api_request;

typedef struct api_reply {
    int status;
    bool started_job;          /* As the request preferred. */
    bool replayed;             /* It is the reply to an earlier request with the same key. */
    bool may_cache;            /* A browser may keep it, and asks by its ETag before each use. */
    const struct route *route; /* That was asked for, or null. */
    const char *content_type;  /* Null if there is no body. */
    const char *policy;        /* A page's Content-Security-Policy, or null. */
    buffer body;
    struct stream *stream;          /* If not null, the body goes on, and the caller closes it. */
    char location[API_HEADER_SIZE]; /* Of what a 201 made, or empty. */
    char disposition[API_HEADER_SIZE]; /* With the name for a file, or empty. */
    char etag[API_ETAG_SIZE];          /* With its quotes, or empty. */
    char allow[API_HEADER_SIZE];       /* The methods, with a 405. */
    char owner[API_HEADER_SIZE];       /* With a 503: the URL of the service that holds the save. */
} api_reply;

/* Carries out `request`, and fills `reply` whatever happens. A 2xx reply to a write means that it
 * is on disk. Any number of threads may call it. The caller releases `reply->body`. */
void api_handle(host *saves, const api_request *request, api_reply *reply);

/* Makes `reply` the problem+json form of `err`. */
void api_refuse(api_reply *reply, const error *err);

/* Returns the most bytes that the body of a request to `target` may have. */
size_t api_body_limit(const char *method, const char *target);

/* Returns whether the reply to a request may have no end. */
bool api_streams(const char *method, const char *target);

#endif
