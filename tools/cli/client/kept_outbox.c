#include "tools/cli/client/kept_outbox.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "api/webhooks/courier.h"
#include "storage/files.h"

enum { MOST_CURSOR_BYTES = 18 };

typedef struct kept_log {
    const char *prefix;
    event_list events;
} kept_log;

/* A cursor is a `seq` on a line. Gives NO_INTEGER if there is none. */
static status read_cursor(const char *prefix, const char *key, int64_t *delivered, error *err) {
    char path[PATH_MAX];
    TRY(path_format(path, err, "%s%s", prefix, key));
    *delivered = NO_INTEGER;
    if (!path_exists(path)) {
        return STATUS_OK;
    }
    buffer text = {0};
    status result = file_read(path, MOST_CURSOR_BYTES, &text, err);
    const char *line = buffer_text(&text);
    size_t digits = strspn(line, "0123456789");
    if (result == STATUS_OK && (digits == 0 || line[digits + strspn(line + digits, "\r\n")])) {
        result = FAIL(err, STATUS_STORAGE, "%s does not hold the `seq` of an event", path);
    }
    *delivered = strtoll(line, NULL, 10);
    buffer_release(&text);
    return result;
}

static status write_cursor(const char *prefix, const char *key, int64_t delivered, error *err) {
    char path[PATH_MAX];
    TRY(path_format(path, err, "%s%s", prefix, key));
    buffer text = {0};
    buffer_append_format(&text, "%" PRId64 "\n", delivered);
    status result = file_replace(path, &text, NULL, err);
    buffer_release(&text);
    return result;
}

status kept_outbox_enrol(const webhook_set *hooks, const char *prefix, int64_t last, error *err) {
    for (size_t i = 0; i < hooks->count; i++) {
        int64_t delivered = 0;
        TRY(read_cursor(prefix, hooks->items[i].key, &delivered, err));
        if (delivered == NO_INTEGER || delivered > last) {
            TRY(write_cursor(prefix, hooks->items[i].key, last, err));
        }
    }
    return STATUS_OK;
}

static status read_batch(void *context, const char *id, const char *key, int64_t limit,
                         outbox_batch *batch, arena *memory, error *err) {
    (void)id;
    (void)memory;
    const kept_log *log = context;
    int64_t delivered = 0;
    *batch = (outbox_batch){0};
    TRY(read_cursor(log->prefix, key, &delivered, err));
    if (delivered == NO_INTEGER || log->events.count == 0) {
        return STATUS_OK;
    }
    size_t first = log->events.count;
    while (first > 0 && log->events.items[first - 1].seq > delivered) {
        first--;
    }
    size_t owed = log->events.count - first;
    *batch = (outbox_batch){
        .enrolled = true,
        .cursor = {.webhook = key, .delivered = delivered},
        .events = {log->events.items + first, owed < (size_t)limit ? owed : (size_t)limit},
        .last = log->events.items[log->events.count - 1].seq};
    return STATUS_OK;
}

static status look(void *context, const char *id, const char *key, bool *owes, tenure *right,
                   error *err) {
    const kept_log *log = context;
    char path[PATH_MAX];
    outbox_batch batch;
    TRY(read_batch(context, id, key, 1, &batch, NULL, err));
    *owes = batch.events.count > 0;
    TRY(path_format(path, err, "%s%s.sending", log->prefix, key));
    return *owes ? mailbox_claimed(tenure_take_file(path, "", 0, right, err), err) : STATUS_OK;
}

static status record(void *context, const char *id, const outbox_cursor *cursor,
                     const event_record *witness, error *err) {
    (void)id;
    (void)witness;
    const kept_log *log = context;
    return write_cursor(log->prefix, cursor->webhook, cursor->delivered, err);
}

void kept_outbox_deliver(const webhook_set *hooks, const char *prefix, const char *id,
                         event_list log) {
    kept_log kept = {prefix, log};
    const mailbox box = {look, read_batch, record, &kept};
    courier *post = NULL;
    error err;
    if (hooks->count == 0) {
        return;
    }
    if (courier_start(hooks, box, COMMAND_MANNER, &post, &err) != STATUS_OK) {
        hooks->warn(err.detail);
        return;
    }
    courier_notice(post, id);
    courier_finish(post);
}
