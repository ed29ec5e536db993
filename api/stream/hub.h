/* A service's open streams: it counts them, gives those of one save one feed, and wakes them at
 * each commit. A writer only ever counts and signals here, so no reader can hold it up. */
#ifndef API_STREAM_HUB_H
#define API_STREAM_HUB_H

#include "api/stream/feed.h"

enum { MOST_STREAMS = 256 };

typedef struct stream_hub stream_hub;

/* The streams of one save. */
typedef struct channel channel;

typedef struct channel_state {
    uint64_t commits;
    stream_ending ending;
} channel_state;

status hub_open(host *saves, stream_hub **opened, error *err);

/* Ends every stream, waits until all have left, and frees the hub. Takes null. */
void hub_close(stream_hub *hub);

/* Returns how many streams are open. */
size_t hub_count(stream_hub *hub);

/* Takes a place among the streams of the save `id`, or gives STATUS_BUSY if none is left. A stream
 * wants `rate` frames a second, or 0, and says the same when it leaves. */
status hub_join(stream_hub *hub, const char *id, double rate, channel **joined, error *err);
void channel_leave(channel *own, double rate);

feed *channel_feed(const channel *own);

/* Returns once there have been more than `commits`, the channel has ended, or wall_clock is past
 * `deadline`. */
channel_state channel_wait(channel *own, uint64_t commits, double deadline);

/* Ends the channel's streams, unless it has ended. Later ones get a new channel. */
void channel_end(channel *own, stream_ending ending);

#endif
