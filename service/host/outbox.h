/* What a host's saves owe to webhooks. None of this makes a service keep a save. */
#ifndef SERVICE_HOST_OUTBOX_H
#define SERVICE_HOST_OUTBOX_H

#include "service/host/host.h"
#include "storage/sql/outbox.h"

/* The next events that one save owes to one webhook. */
typedef struct outbox_batch {
    bool enrolled; /* If not, nothing is owed, and the rest is empty. */
    outbox_cursor cursor;
    event_list events;
    int64_t last; /* The `seq` at which the log ends. */
} outbox_batch;

/* Reads up to `limit` events, as replies show them, from the save's last commit. */
status outbox_read(host *saves, const char *id, const char *key, int64_t limit, outbox_batch *batch,
                   arena *memory, error *err);

/* Has the save owe the webhook every later event, unless it does already. */
status outbox_enrol(host *saves, const char *id, const char *key, error *err);

/* Gives STATUS_BUSY if another process holds the save, so that no progress could be stored. */
status outbox_check_free(host *saves, const char *id, error *err);

/* Stores `cursor`, unless the save was replaced since `witness` was read from it. */
status outbox_record(host *saves, const char *id, const outbox_cursor *cursor,
                     const event_record *witness, error *err);

#endif
