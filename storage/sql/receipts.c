#include "storage/sql/receipts.h"

#include <string.h>

#include "schema/base/text.h"
#include "storage/sql/query.h"

/* Counting each as at least this large makes one bound serve for both number and size. */
enum { LEAST_WEIGHT = MOST_RECEIPT_BYTES / MOST_RECEIPTS };

static const field RECEIPT_FIELDS[] = {
    {FIELD(receipt, request, TEXT_TYPE, "")},   {FIELD(receipt, settled, BOOLEAN_TYPE, "")},
    {FIELD(receipt, status, INTEGER_TYPE, "")}, {FIELD(receipt, location, TEXT_TYPE, "")},
    {FIELD(receipt, etag, TEXT_TYPE, "")},      {FIELD(receipt, body, TEXT_TYPE, "")},
};
static const value_type RECEIPT_ROW = {RECORD(receipt, "receipt", RECEIPT_FIELDS, "")};

status receipt_refuse_reuse(error *err) {
    return FAIL(err, STATUS_KEY_REUSED, "this Idempotency-Key was used for another request");
}

status store_find_receipt(store *save, const receipt_key *key, receipt **found, arena *memory,
                          error *err) {
    const query select = {"SELECT {columns} FROM receipts WHERE key = ?1", &RECEIPT_ROW,
                          WITH(sql_text(key->key))};
    TRY(query_first(save, &select, found, memory, err));
    return !*found || text_equal((*found)->request, key->request) ? STATUS_OK
                                                                  : receipt_refuse_reuse(err);
}

status store_keep_receipt(store *save, const receipt_key *key, receipt answer, error *err) {
    int64_t length = (int64_t)strlen(answer.body);
    const query upsert = {
        "INSERT INTO receipts (key, position, {columns}) "
        "VALUES (?1, (SELECT coalesce(max(position), 0) + ?2 FROM receipts), {values}) "
        "ON CONFLICT ({key_prefix}key) DO UPDATE SET {updates}",
        &RECEIPT_ROW,
        WITH(sql_text(key->key), sql_integer(length > LEAST_WEIGHT ? length : LEAST_WEIGHT))};
    const query forget = {
        "DELETE FROM receipts WHERE position <= (SELECT max(position) FROM receipts) - ?1",
        WITH(sql_integer((int64_t)LEAST_WEIGHT * MOST_RECEIPTS))};
    answer.request = key->request;
    TRY(query_run(save, &upsert, &answer, err));
    return query_run(save, &forget, NULL, err);
}

status store_settle_receipts(store *save, error *err) {
    const query update = {.text = "UPDATE receipts SET settled = 1 WHERE settled = 0"};
    return query_run(save, &update, NULL, err);
}
