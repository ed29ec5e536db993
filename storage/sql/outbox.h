/* How far along the log each webhook has got. The log itself is the queue, so an event is waiting
 * from the commit that stores it, and costs that commit nothing more. */
#ifndef STORAGE_SQL_OUTBOX_H
#define STORAGE_SQL_OUTBOX_H

#include "schema/records/event.h"
#include "storage/sql/store.h"

typedef struct outbox_cursor {
    const char *webhook; /* Its key, never its URL. */
    int64_t delivered;   /* The `seq` of the last event that it is not owed. */
    int64_t attempts;    /* That have failed since then. */
    double retry_at;     /* [s] Unix time, or NaN. */
    const char *failure; /* Of the last attempt, or null. */
} outbox_cursor;

/* Gives the webhook a cursor at the end of the log, unless it has one. */
status store_enrol_webhook(store *save, const char *webhook, error *err);

status store_find_cursor(store *save, const char *webhook, outbox_cursor **cursor, arena *memory,
                         error *err);

/* Stores `cursor`, provided that it is no step back and the log still holds `witness`. Otherwise
 * the save has been replaced, and the cursor is a place in another log. */
status store_move_cursor(store *save, const outbox_cursor *cursor, const event_record *witness,
                         error *err);

#endif
