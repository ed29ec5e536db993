#include "api/stream/stream.h"

#include <inttypes.h>
#include <stdlib.h>

#include "service/world/run.h"

enum { MOST_BYTES_AT_ONCE = 1 << 20 };

struct stream {
    channel *joined;
    feed_reader reader;
    arena memory;
    uint64_t commits;
    bool behind;     /* Events are waiting, or have not been looked for. */
    bool frame_owed; /* There has been a commit since the last frame was looked for. */
    double keep_alive;
    double frame_due, comment_due; /* By wall_clock. */
};

/* A message with only an id is not dispatched, but a client that loses the connection before its
 * first event then resumes with no gap. */
static status begin(feed *source, feed_reader *reader, const stream_def *def, buffer *out,
                    error *err) {
    int64_t last = 0;
    TRY(feed_join(source, reader, &last, err));
    if (def->resumes && def->query.after > last) {
        return FAIL(err, STATUS_CONFLICT,
                    "Last-Event-ID is %" PRId64 ", but the log ends at %" PRId64
                    ": the save has been replaced",
                    def->query.after, last);
    }
    if (def->query.after == NO_INTEGER) {
        buffer_append_format(out, "id: %" PRId64 "\n\n", last);
    }
    return buffer_check(out, err);
}

static status attach(stream *own, stream_hub *hub, const stream_def *def, buffer *out, error *err) {
    TRY(record_adopt(&STREAM_QUERY, &own->reader.query, &own->memory, err));
    TRY(hub_join(hub, def->save, def->query.rate, &own->joined, err));
    return begin(channel_feed(own->joined), &own->reader, def, out, err);
}

status stream_open(stream_hub *hub, const stream_def *def, stream **opened, buffer *out,
                   error *err) {
    stream *own = calloc(1, sizeof *own);
    TRY(ALLOCATED(own, err));
    *own = (stream){.reader.query = def->query,
                    .behind = true,
                    .keep_alive = def->keep_alive,
                    .comment_due = wall_clock() + def->keep_alive};
    status result = attach(own, hub, def, out, err);
    if (result != STATUS_OK) {
        stream_close(own);
        return result;
    }
    *opened = own;
    return STATUS_OK;
}

void stream_close(stream *own) {
    if (!own) {
        return;
    }
    if (own->joined) {
        feed_leave(channel_feed(own->joined), &own->reader);
        channel_leave(own->joined, own->reader.query.rate);
    }
    arena_release(&own->memory);
    free(own);
}

/* Frames keep to a grid of their period, so that commits that come at that rate are not halved. */
static status read_frame(stream *own, buffer *out, error *err) {
    uint64_t shown = own->reader.frame_shown;
    double now = wall_clock();
    own->frame_owed = now < own->frame_due;
    if (own->frame_owed) {
        return STATUS_OK;
    }
    TRY(feed_read_frame(channel_feed(own->joined), &own->reader, own->commits, out, err));
    if (own->reader.frame_shown != shown) {
        double period = 1 / own->reader.query.rate;
        own->frame_due = (now - own->frame_due < period ? own->frame_due : now) + period;
    }
    return STATUS_OK;
}

static status read_news(stream *own, buffer *out, error *err) {
    TRY(feed_read_events(channel_feed(own->joined), &own->reader, own->commits, out, &own->behind,
                         err));
    return own->reader.view && !own->behind ? read_frame(own, out, err) : STATUS_OK;
}

static double next_wake(const stream *own) {
    double poll = fmin(wall_clock() + FEED_POLL_PERIOD, own->comment_due);
    return own->behind ? 0 : fmin(poll, own->frame_owed ? own->frame_due : INFINITY);
}

static bool finish(buffer *out, stream_ending reason, const char *detail) {
    feed_write_message(out, "end", &STREAM_END, &(stream_end){reason, detail});
    return false;
}

/* A database that is busy is tried again at the next poll. */
static bool go_on_after(stream *own, const error *cause, buffer *out) {
    stream_ending ending = feed_ending(channel_feed(own->joined));
    char detail[ERROR_TEXT_SIZE];
    if (ending) {
        channel_end(own->joined, ending);
        return finish(out, ending, NULL);
    }
    own->behind = own->frame_owed = false;
    return cause->status == STATUS_BUSY ||
           finish(out, ENDING_FAILED, error_describe(cause, detail));
}

bool stream_next(stream *own, buffer *out) {
    size_t before = out->length;
    error err;
    channel_state state = channel_wait(own->joined, own->commits, next_wake(own));
    own->commits = state.commits;
    if (state.ending) {
        return finish(out, state.ending, NULL);
    }
    if (read_news(own, out, &err) != STATUS_OK && !go_on_after(own, &err, out)) {
        return false;
    }
    if (out->length == before && wall_clock() >= own->comment_due) {
        buffer_append_text(out, ": keep-alive\n\n");
    }
    if (out->length > before) {
        own->comment_due = wall_clock() + own->keep_alive;
    }
    return true;
}

bool stream_is_cut_off(stream *own) {
    return channel_wait(own->joined, 0, 0).ending == ENDING_SHUTDOWN;
}

static status read_once(feed *source, feed_reader *reader, const stream_def *def, buffer *out,
                        error *err) {
    TRY(begin(source, reader, def, out, err));
    bool behind = true;
    while (behind && out->length < MOST_BYTES_AT_ONCE) {
        TRY(feed_read_events(source, reader, 0, out, &behind, err));
    }
    return reader->view && !behind ? feed_read_frame(source, reader, 0, out, err) : STATUS_OK;
}

status stream_read_once(host *saves, const stream_def *def, buffer *out, error *err) {
    feed *source = feed_create(saves, def->save);
    feed_reader reader = {.query = def->query};
    TRY(ALLOCATED(source, err));
    status result = read_once(source, &reader, def, out, err);
    feed_leave(source, &reader);
    feed_destroy(source);
    return result;
}
