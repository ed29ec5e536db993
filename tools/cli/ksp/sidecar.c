#include "tools/cli/ksp/sidecar.h"

#include <stdio.h>
#include <string.h>

#include "schema/base/text.h"
#include "schema/codec/decode.h"
#include "schema/codec/encode.h"
#include "schema/records/limits.h"
#include "schema/records/save.h"
#include "storage/files.h"

#define STATE_NAME "state.json"
#define LOG_NAME "events.jsonl"

/* The oldest give way, so that reading the log stays quick. */
enum { MOST_EVENTS = 100000 };

static const field RUN_FIELDS[] = {
    {FIELD(run_record, sha256, TEXT_TYPE, "")},
    {FIELD(run_record, counted_until, NUMBER_TYPE, ""), .unit = "s",
     BETWEEN(-TIME_LIMIT, TIME_LIMIT)},
    {FIELD(run_record, from, NUMBER_TYPE, ""), .unit = "s", BETWEEN(-TIME_LIMIT, TIME_LIMIT)},
    {FIELD(run_record, to, NUMBER_TYPE, ""), .unit = "s", BETWEEN(-TIME_LIMIT, TIME_LIMIT)},
    {FIELD(run_record, origin, TEXT_TYPE, "")},
    {FIELD(run_record, save, TEXT_TYPE, "")},
};
static const value_type RUN = {RECORD(run_record, "run", RUN_FIELDS, "")};

static status check_state(void *record, error *err) {
    return format_check(((const sidecar_state *)record)->format, err);
}

static const field STATE_FIELDS[] = {
    {FORMAT_FIELD(sidecar_state)},
    {FIELD(sidecar_state, keep, INTEGER_TYPE, ""), BETWEEN(1, MOST_KEEP),
     DEFAULT(int64_t, DEFAULT_KEEP)},
    {FIELD(sidecar_state, last, RUN, "")},
    {FIELD(sidecar_state, pending, RUN, ""), .form = FORM_OPTIONAL},
};
static const value_type STATE = {RECORD(sidecar_state, "state", STATE_FIELDS, ""),
                                 .check = check_state};

static status read_if_there(const char *path, buffer *text, error *err) {
    return path_exists(path) ? file_read(path, MOST_IMPORT_BYTES, text, err) : STATUS_OK;
}

/* Nothing in either file is needed to play, so the way out is worth saying. */
static status blame(status result, const char *path, error *err) {
    if (result != STATUS_OK) {
        size_t length = strlen(err->detail);
        snprintf(err->detail + length, sizeof err->detail - length,
                 " (mend this file, or remove it to begin it afresh)");
        error_in(err, "%s", path);
    }
    return result;
}

status sidecar_read_state(const char *folder, const char *hash, sidecar_state *state, arena *memory,
                          error *err) {
    char path[PATH_MAX];
    buffer text = {0};
    record_init(&STATE, state);
    TRY(path_format(path, err, "%s/" STATE_NAME, folder));
    status result = read_if_there(path, &text, err);
    if (result == STATUS_OK && text.length > 0) {
        result =
            blame(decode_document(&STATE, text.bytes, text.length, state, memory, err), path, err);
    }
    buffer_release(&text);
    if (result != STATUS_OK) {
        record_init(&STATE, state);
    } else if (state->pending && text_equal(state->pending->sha256, hash)) {
        state->last = *state->pending;
    }
    state->pending = NULL;
    return result;
}

static status write_records(const char *folder, const char *name, const value_type *type,
                            const void *records, size_t count, error *err) {
    char path[PATH_MAX];
    buffer text = {0};
    status result = path_format(path, err, "%s/%s", folder, name);
    for (size_t i = 0; i < count && result == STATUS_OK; i++) {
        result = encode_document(&text, type, (const char *)records + i * type->size,
                                 type == &STATE, err);
    }
    result = result == STATUS_OK ? file_replace(path, &text, NULL, err) : result;
    buffer_release(&text);
    return result;
}

status sidecar_write_state(const char *folder, const sidecar_state *state, error *err) {
    return write_records(folder, STATE_NAME, &STATE, state, 1, err);
}

status sidecar_write_log(const char *folder, event_list log, error *err) {
    size_t dropped = log.count > MOST_EVENTS ? log.count - MOST_EVENTS : 0;
    return write_records(folder, LOG_NAME, &EVENT_RECORD, dropped ? log.items + dropped : log.items,
                         log.count - dropped, err);
}

static status append_event(event_list *log, event_record event, arena *memory, error *err) {
    int64_t next = log->count > 0 ? log->items[log->count - 1].seq + 1 : 1;
    event.seq = event.seq > next ? event.seq : next;
    TRY(ARENA_GROW(memory, *log, err));
    log->items[log->count++] = event;
    return STATUS_OK;
}

static status decode_log(const buffer *text, double until, event_list *log, arena *memory,
                         error *err) {
    int line = 1;
    for (size_t offset = 0; offset < text->length; line++) {
        const char *start = text->bytes + offset;
        const char *end = memchr(start, '\n', text->length - offset);
        size_t length = end ? (size_t)(end - start) : text->length - offset;
        event_record event;
        offset += length + 1;
        if (strspn(start, " \t\r") == length) {
            continue;
        }
        status result = decode_document(&EVENT_RECORD, start, length, &event, memory, err);
        if (result != STATUS_OK) {
            err->line = line;
            return result;
        }
        TRY(event.time <= until ? append_event(log, event, memory, err) : STATUS_OK);
    }
    return STATUS_OK;
}

status sidecar_read_log(const char *folder, double until, event_list *log, arena *memory,
                        error *err) {
    char path[PATH_MAX];
    buffer text = {0};
    *log = (event_list){0};
    TRY(path_format(path, err, "%s/" LOG_NAME, folder));
    status result = read_if_there(path, &text, err);
    if (result == STATUS_OK) {
        result = blame(decode_log(&text, until, log, memory, err), path, err);
    }
    buffer_release(&text);
    return result;
}

static bool is_among(const event_record *event, const event_record *known, size_t count) {
    for (; count > 0 && known[count - 1].time == event->time; count--) {
        const event_record *other = &known[count - 1];
        if (other->type == event->type && text_equal(other->vessel, event->vessel) &&
            text_equal(other->message, event->message)) {
            return true;
        }
    }
    return false;
}

status log_extend(event_list *log, event_list fresh, arena *memory, error *err) {
    size_t known = log->count;
    for (size_t i = 0; i < fresh.count; i++) {
        event_record event = fresh.items[i];
        event.seq = NO_INTEGER;
        TRY(is_among(&event, log->items, known) ? STATUS_OK
                                                : append_event(log, event, memory, err));
    }
    return STATUS_OK;
}
