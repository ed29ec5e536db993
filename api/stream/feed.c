#include "api/stream/feed.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "schema/base/text.h"
#include "schema/codec/encode.h"
#include "service/host/access.h"
#include "service/save/frame.h"
#include "service/save/inspect.h"
#include "service/save/log_mark.h"
#include "service/world/residents.h"
#include "service/world/run.h"

enum { BATCH_EVENTS = 500 };

/* When something was read. */
typedef struct reading {
    uint64_t commits;
    double wall_time;
} reading;

/* The events that were last read: the log past `after`, with the message of each. */
typedef struct event_batch {
    int64_t after;
    event_list events;
    size_t ends[BATCH_EVENTS]; /* Of each one's message in `text`. */
    buffer text;
    arena memory;
} event_batch;

/* The frames of all the streams that ask for the same vessel and range. */
typedef struct scene_view {
    char near[ID_SIZE];
    double range;
    size_t readers;
    reading read;
    double time;     /* Of the frame. */
    int64_t last;    /* Where the log ended at that frame. */
    uint64_t serial; /* It rises when `text` changes. */
    buffer text;
    struct scene_view *next;
} scene_view;

/* What the writer last published. */
typedef struct posting {
    tableau *shown;
    reading made;
} posting;

struct feed {
    host *saves;
    char id[ID_SIZE];
    pthread_mutex_t mutex; /* Held while reading, so a save's streams use one connection. */
    stream_ending ending;
    log_mark mark;
    reading marked;
    double usual_range;
    event_batch batch;
    scene_view *views;
    pthread_mutex_t post_mutex; /* Guards only `posted`. */
    posting posted;
};

feed *feed_create(host *saves, const char *id) {
    feed *source = calloc(1, sizeof *source);
    if (source) {
        source->saves = saves;
        source->mark = NO_LOG_MARK;
        snprintf(source->id, sizeof source->id, "%s", id);
        pthread_mutex_init(&source->mutex, NULL);
        pthread_mutex_init(&source->post_mutex, NULL);
    }
    return source;
}

void feed_destroy(feed *source) {
    if (source) {
        buffer_release(&source->batch.text);
        arena_release(&source->batch.memory);
        tableau_drop(source->posted.shown);
        pthread_mutex_destroy(&source->post_mutex);
        pthread_mutex_destroy(&source->mutex);
        free(source);
    }
}

void feed_post(feed *source, tableau *shown, uint64_t commits) {
    pthread_mutex_lock(&source->post_mutex);
    tableau *older = source->posted.shown;
    source->posted = (posting){tableau_share(shown), {commits, wall_clock()}};
    pthread_mutex_unlock(&source->post_mutex);
    tableau_drop(older);
}

/* The caller drops the tableau. */
static posting take_posting(feed *source) {
    pthread_mutex_lock(&source->post_mutex);
    posting latest = {tableau_share(source->posted.shown), source->posted.made};
    pthread_mutex_unlock(&source->post_mutex);
    return latest;
}

/* JSON escapes every line break, so a user's text cannot start a field or a message. */
void feed_write_message(buffer *out, const char *name, const value_type *type, const void *record) {
    buffer_append_format(out, "event: %s\ndata: ", name);
    encode_value(&(json_writer){.out = out}, type, record);
    buffer_append_text(out, "\n\n");
}

static bool is_stale(reading read, uint64_t commits) {
    return read.commits < commits || wall_clock() - read.wall_time >= FEED_POLL_PERIOD;
}

typedef status feed_task(feed *source, world *live, void *context, error *err);

typedef struct visit {
    feed *source;
    feed_task *task;
    void *context;
    bool began;
} visit;

static status run_visit(world *live, void *context, error *err) {
    visit *turn = context;
    feed *source = turn->source;
    bool follows = false;
    turn->began = true;
    TRY(log_mark_renew(live, &source->mark, &follows, err));
    if (!follows) {
        source->ending = ENDING_REPLACED;
        return FAIL(err, STATUS_BUSY, "the save has just been replaced");
    }
    source->usual_range = world_save(live)->settings.physics_range.unload;
    return turn->task ? turn->task(source, live, turn->context, err) : STATUS_OK;
}

/* Renews the mark and runs `task`, which may be null, on one commit. */
static status read_save(feed *source, uint64_t commits, feed_task *task, void *context,
                        error *err) {
    if (source->ending) {
        return FAIL(err, STATUS_BUSY, "the save has just been deleted or replaced");
    }
    visit turn = {source, task, context, false};
    reading now = {commits > source->marked.commits ? commits : source->marked.commits,
                   wall_clock()};
    status result = host_peek(source->saves, source->id, run_visit, &turn, err);
    source->marked = result == STATUS_OK ? now : (reading){.wall_time = -INFINITY};
    if (result == STATUS_NOT_FOUND && !turn.began && source->mark.now > -INFINITY) {
        source->ending = ENDING_DELETED;
    }
    return result;
}

static status read_batch(feed *source, world *live, void *after, error *err) {
    event_batch *batch = &source->batch;
    const events_query wanted = {.after = *(int64_t *)after, .page.limit = BATCH_EVENTS};
    page found;
    batch->events = (event_list){0};
    buffer_clear(&batch->text);
    arena_release(&batch->memory);
    TRY(inspect_events(live, &wanted, &found, &batch->memory, err));
    const event_list events = {found.items, found.count};
    for (size_t i = 0; i < events.count; i++) {
        const event_record *event = &events.items[i];
        buffer_append_format(&batch->text, "id: %" PRId64 "\n", event->seq);
        feed_write_message(&batch->text, EVENT_CHOICE.choices[event->type], &EVENT_VIEW, event);
        batch->ends[i] = batch->text.length;
    }
    TRY(buffer_check(&batch->text, err));
    batch->after = wanted.after;
    batch->events = events;
    return STATUS_OK;
}

static bool batch_serves(const event_batch *batch, int64_t after) {
    const event_list events = batch->events;
    return events.count > 0 && batch->after <= after && after < events.items[events.count - 1].seq;
}

static bool is_wanted(const stream_query *query, const event_record *event) {
    return (!query->vessel || text_equal(query->vessel, event->vessel)) &&
           (query->type == EVENT_ANY || query->type == event->type);
}

static status read_events(feed *source, stream_query *query, uint64_t commits, buffer *out,
                          error *err) {
    const event_batch *batch = &source->batch;
    bool unread = query->after < source->mark.last || is_stale(source->marked, commits);
    if (source->ending || (unread && !batch_serves(batch, query->after))) {
        TRY(read_save(source, commits, read_batch, &query->after, err));
    }
    for (size_t i = 0; batch->after <= query->after && i < batch->events.count; i++) {
        const event_record *event = &batch->events.items[i];
        size_t start = i > 0 ? batch->ends[i - 1] : 0;
        if (event->seq > query->after && is_wanted(query, event)) {
            buffer_append(out, batch->text.bytes + start, batch->ends[i] - start);
        }
        query->after = event->seq > query->after ? event->seq : query->after;
    }
    return buffer_check(out, err);
}

status feed_read_events(feed *source, feed_reader *reader, uint64_t commits, buffer *out,
                        bool *behind, error *err) {
    pthread_mutex_lock(&source->mutex);
    status result = read_events(source, &reader->query, commits, out, err);
    *behind = reader->query.after < source->mark.last || source->marked.commits < commits;
    pthread_mutex_unlock(&source->mutex);
    return result;
}

/* The mark must be from the frame's commit, or a later one. */
static status show(const feed *source, scene_view *view, const frame_view *frame, error *err) {
    buffer text = {0};
    feed_write_message(&text, "frame", &FRAME_VIEW, frame);
    status result = buffer_check(&text, err);
    if (result == STATUS_OK && strcmp(text.bytes, buffer_text(&view->text)) != 0) {
        buffer older = view->text;
        view->text = text;
        view->time = frame->time;
        view->last = source->mark.last;
        view->serial++;
        text = older;
    }
    buffer_release(&text);
    return result;
}

/* A vessel that has been removed has nothing near it, and the events go on. */
static status draw(feed *source, world *live, void *context, error *err) {
    scene_view *view = context;
    arena memory = {0};
    frame_view frame;
    status result = frame_describe(live, view->near, view->range, &frame, &memory, err);
    if (result == STATUS_OK || result == STATUS_NOT_FOUND) {
        result = show(source, view, &frame, err);
    }
    arena_release(&memory);
    return result;
}

/* The store can be a commit ahead of what is posted, and frames must not go back. An old tableau
 * still serves if the save's time stands where it did: the next tick is merely slow. */
static status renew_view(feed *source, scene_view *view, posting latest, uint64_t commits,
                         error *err) {
    frame_view frame;
    bool posted =
        tableau_frame(latest.shown, view->near, view->range, &frame) && frame.time >= view->time;
    if (posted && (source->ending || is_stale(source->marked, latest.made.commits))) {
        TRY(read_save(source, latest.made.commits, NULL, NULL, err));
    }
    if (posted && (frame.time == source->mark.now || !is_stale(latest.made, 0))) {
        TRY(show(source, view, &frame, err));
        view->read = (reading){latest.made.commits, source->marked.wall_time};
        return STATUS_OK;
    }
    TRY(read_save(source, commits, draw, view, err));
    view->read = source->marked;
    return STATUS_OK;
}

static status read_frame(feed *source, feed_reader *reader, uint64_t commits, buffer *out,
                         error *err) {
    scene_view *view = reader->view;
    if (is_stale(view->read, commits)) {
        posting latest = take_posting(source);
        status result = renew_view(source, view, latest, commits, err);
        tableau_drop(latest.shown);
        TRY(result);
    }
    /* The events that led to a frame come before it. */
    if (reader->query.after < view->last) {
        TRY(read_events(source, &reader->query, commits, out, err));
    }
    if (reader->frame_shown != view->serial && reader->query.after >= view->last) {
        buffer_append(out, view->text.bytes, view->text.length);
        reader->frame_shown = view->serial;
    }
    return buffer_check(out, err);
}

status feed_read_frame(feed *source, feed_reader *reader, uint64_t commits, buffer *out,
                       error *err) {
    pthread_mutex_lock(&source->mutex);
    status result = read_frame(source, reader, commits, out, err);
    pthread_mutex_unlock(&source->mutex);
    return result;
}

static status check_near(feed *source, world *live, void *context, error *err) {
    (void)source;
    const stream_query *query = context;
    arena memory = {0};
    vessel_record *record = NULL;
    TRY(world_check_ready(live, err));
    status result = world_read_stub(live, query->near, &record, &memory, err);
    arena_release(&memory);
    return result;
}

static status join_view(feed *source, feed_reader *reader, error *err) {
    const stream_query *query = &reader->query;
    double within = isnan(query->range) ? source->usual_range : query->range;
    scene_view *view = source->views;
    while (view && !(view->range == within && text_equal(view->near, query->near))) {
        view = view->next;
    }
    if (!view) {
        TRY(ALLOCATED(view = calloc(1, sizeof *view), err));
        *view = (scene_view){.range = within, .time = -INFINITY, .next = source->views};
        snprintf(view->near, sizeof view->near, "%s", query->near);
        source->views = view;
    }
    view->read.wall_time = -INFINITY;
    view->readers++;
    reader->view = view;
    return STATUS_OK;
}

status feed_join(feed *source, feed_reader *reader, int64_t *last, error *err) {
    stream_query *query = &reader->query;
    pthread_mutex_lock(&source->mutex);
    status result = read_save(source, 0, query->near ? check_near : NULL, query, err);
    if (result == STATUS_OK && query->near) {
        result = join_view(source, reader, err);
    }
    *last = source->mark.last;
    query->after = query->after == NO_INTEGER ? *last : query->after;
    pthread_mutex_unlock(&source->mutex);
    return result;
}

void feed_leave(feed *source, feed_reader *reader) {
    scene_view *view = reader->view;
    pthread_mutex_lock(&source->mutex);
    if (view && --view->readers == 0) {
        scene_view **link = &source->views;
        while (*link != view) {
            link = &(*link)->next;
        }
        *link = view->next;
        buffer_release(&view->text);
        free(view);
    }
    reader->view = NULL;
    pthread_mutex_unlock(&source->mutex);
}

stream_ending feed_ending(feed *source) {
    pthread_mutex_lock(&source->mutex);
    stream_ending ending = source->ending;
    pthread_mutex_unlock(&source->mutex);
    return ending;
}
