/* One save's messages, read and encoded once for all its streams. Whichever stream first needs
 * something reads it, and the others find it here. Any thread may call these.
 *
 * All is read from the last commit, so nothing is published that is not on disk. A `commits` is
 * the caller's count of those: what was read at a lower count is read again, and so is whatever is
 * older than FEED_POLL_PERIOD, since another process's commits are not counted. */
#ifndef API_STREAM_FEED_H
#define API_STREAM_FEED_H

#include "schema/base/buffer.h"
#include "schema/records/stream.h"
#include "service/host/host.h"
#include "service/host/tableau.h"

/* [s] */
#define FEED_POLL_PERIOD 0.5

typedef struct feed feed;

/* Where one stream has got to. */
typedef struct feed_reader {
    stream_query query; /* Its `after` moves on. */
    struct scene_view *view;
    uint64_t frame_shown;
} feed_reader;

/* Gives null if memory has run out. */
feed *feed_create(host *saves, const char *id);

/* Takes null. */
void feed_destroy(feed *source);

/* Takes a share in the tableau of the latest commit, which may be null. It never waits for a read.
 */
void feed_post(feed *source, tableau *shown, uint64_t commits);

/* Reads the save afresh, fills in what the query leaves to it, and gives the `seq` at which the log
 * ends. Whether or not it succeeds, the reader must leave. */
status feed_join(feed *source, feed_reader *reader, int64_t *last, error *err);
void feed_leave(feed *source, feed_reader *reader);

/* Appends the reader's next events, some hundreds at most, and tells whether more are waiting. */
status feed_read_events(feed *source, feed_reader *reader, uint64_t commits, buffer *out,
                        bool *behind, error *err);

/* Appends the latest frame, unless the reader has had it or it is ahead of the reader's events. */
status feed_read_frame(feed *source, feed_reader *reader, uint64_t commits, buffer *out,
                       error *err);

/* After a failure, returns whether the save was found deleted or replaced, which is for good. */
stream_ending feed_ending(feed *source);

/* Appends a message that has no id. */
void feed_write_message(buffer *out, const char *name, const value_type *type, const void *record);

#endif
