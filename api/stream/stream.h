/* One client's server-sent events. A stream holds only its place in the log, never a queue: a slow
 * reader gets every event late, and only the latest frame. */
#ifndef API_STREAM_STREAM_H
#define API_STREAM_STREAM_H

#include "api/stream/hub.h"

#define STREAM_MEDIA_TYPE "text/event-stream"

/* [s] Of silence, after which a comment is sent so that proxies keep the connection. */
#define STREAM_KEEP_ALIVE 10.0

typedef struct stream stream;

typedef struct stream_def {
    const char *save;
    stream_query query;
    bool resumes; /* `query.after` is an id that an earlier stream gave. */
    double keep_alive;
} stream_def;

/* Refuses a save or a `near` that is not there, and an id to resume from that is past the log's
 * end. It copies the strings, and appends the stream's first lines to `out`. */
status stream_open(stream_hub *hub, const stream_def *def, stream **opened, buffer *out,
                   error *err);

/* Takes null. */
void stream_close(stream *own);

/* Waits for news, FEED_POLL_PERIOD at most, and appends whatever there is to send. Returns false
 * when that was the end. */
bool stream_next(stream *own, buffer *out);

/* Returns whether the service is stopping, so that a client is not waited for. */
bool stream_is_cut_off(stream *own);

/* Appends what a stream would start with, without waiting: one frame, after the events that are in
 * the log, or about a mebibyte of them. */
status stream_read_once(host *saves, const stream_def *def, buffer *out, error *err);

#endif
