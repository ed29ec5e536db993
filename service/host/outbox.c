#include "service/host/outbox.h"

#include "service/host/access.h"
#include "service/world/residents.h"
#include "storage/sql/history.h"

typedef struct batch_request {
    const char *key;
    int64_t limit;
    outbox_batch *batch;
    arena *memory;
} batch_request;

static status read_batch(world *live, void *context, error *err) {
    const batch_request *wanted = context;
    outbox_cursor *cursor = NULL;
    event_record *last = NULL;
    TRY(store_find_cursor(live->records, wanted->key, &cursor, wanted->memory, err));
    if (!cursor) {
        return STATUS_OK;
    }
    TRY(store_find_latest_event(live->records, &last, wanted->memory, err));
    outbox_batch *batch = wanted->batch;
    *batch = (outbox_batch){.enrolled = true, .cursor = *cursor, .last = last ? last->seq : 0};
    event_filter owed = {.after = cursor->delivered, .from = -INFINITY, .to = INFINITY};
    TRY(store_list_events(live->records, owed, wanted->limit, &batch->events, wanted->memory, err));
    return events_date(batch->events, world_timeline(live), wanted->memory, err);
}

status outbox_read(host *saves, const char *id, const char *key, int64_t limit, outbox_batch *batch,
                   arena *memory, error *err) {
    *batch = (outbox_batch){0};
    return host_peek(saves, id, read_batch, &(batch_request){key, limit, batch, memory}, err);
}

static status enrol(store *records, const void *key, error *err) {
    return store_enrol_webhook(records, key, err);
}

status outbox_enrol(host *saves, const char *id, const char *key, error *err) {
    return host_amend(saves, id, 0, enrol, key, err);
}

status outbox_check_free(host *saves, const char *id, error *err) {
    return host_amend(saves, id, 0, NULL, NULL, err);
}

typedef struct cursor_move {
    const outbox_cursor *cursor;
    const event_record *witness;
} cursor_move;

static status move_cursor(store *records, const void *context, error *err) {
    const cursor_move *move = context;
    return store_move_cursor(records, move->cursor, move->witness, err);
}

status outbox_record(host *saves, const char *id, const outbox_cursor *cursor,
                     const event_record *witness, error *err) {
    return host_amend(saves, id, OWNER_PATIENCE, move_cursor, &(cursor_move){cursor, witness}, err);
}
