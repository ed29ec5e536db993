#include "storage/sql/outbox.h"

#include "storage/sql/query.h"

static const field CURSOR_FIELDS[] = {
    {FIELD(outbox_cursor, webhook, TEXT_TYPE, "")},
    {FIELD(outbox_cursor, delivered, INTEGER_TYPE, "")},
    {FIELD(outbox_cursor, attempts, INTEGER_TYPE, "")},
    {FIELD(outbox_cursor, retry_at, NUMBER_TYPE, "")},
    {FIELD(outbox_cursor, failure, TEXT_TYPE, "")},
};
static const value_type CURSOR_ROW = {RECORD(outbox_cursor, "cursor", CURSOR_FIELDS, "")};

/* It looks first, because a write would open a transaction for as long as the task runs. */
status store_enrol_webhook(store *save, const char *webhook, error *err) {
    arena scratch = {0};
    outbox_cursor *cursor = NULL;
    status found = store_find_cursor(save, webhook, &cursor, &scratch, err);
    bool enrolled = cursor != NULL;
    arena_release(&scratch);
    TRY(found);
    const query insert = {"INSERT INTO outbox (webhook, delivered, attempts) "
                          "VALUES (?1, (SELECT coalesce(max(seq), 0) FROM events), 0)",
                          WITH(sql_text(webhook))};
    return enrolled ? STATUS_OK : query_run(save, &insert, NULL, err);
}

status store_find_cursor(store *save, const char *webhook, outbox_cursor **cursor, arena *memory,
                         error *err) {
    const query select = {"SELECT {columns} FROM outbox WHERE webhook = ?1", &CURSOR_ROW,
                          WITH(sql_text(webhook))};
    return query_first(save, &select, cursor, memory, err);
}

status store_move_cursor(store *save, const outbox_cursor *cursor, const event_record *witness,
                         error *err) {
    const query update = {
        "UPDATE outbox SET ({columns}) = ({values}) WHERE webhook = ?1 AND delivered <= ?2 AND "
        "EXISTS (SELECT 1 FROM events WHERE seq = ?3 AND time = ?4 AND coalesce(vessel, '') = ?5 "
        "AND message = ?6)",
        &CURSOR_ROW,
        WITH(sql_text(cursor->webhook), sql_integer(cursor->delivered), sql_integer(witness->seq),
             sql_real(witness->time), sql_text(witness->vessel ? witness->vessel : ""),
             sql_text(witness->message))};
    return query_run(save, &update, cursor, err);
}
