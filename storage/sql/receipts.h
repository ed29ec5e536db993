/* What was answered to requests that had an idempotency key. A receipt is written in its request's
 * own transaction, so there is one if and only if the request acted. */
#ifndef STORAGE_SQL_RECEIPTS_H
#define STORAGE_SQL_RECEIPTS_H

#include "storage/sql/store.h"

/* A save keeps its latest receipts: this many, or fewer if their replies fill these bytes. */
enum { MOST_RECEIPTS = 10000, MOST_RECEIPT_BYTES = 64 << 20, RECEIPT_HASH_SIZE = 33 };

/* Hashes, in hexadecimal, of a key and of the request that it came with. */
typedef struct receipt_key {
    char key[RECEIPT_HASH_SIZE], request[RECEIPT_HASH_SIZE];
} receipt_key;

typedef struct receipt {
    const char *request; /* Its hash; it is filled in by the store. */
    bool settled;        /* If not, it is an advance that a retry takes further. */
    int64_t status;
    const char *location, *etag; /* Either may be null. */
    const char *body;
} receipt;

/* Gives STATUS_KEY_REUSED. */
status receipt_refuse_reuse(error *err);

/* Does that if the key came with another request. */
status store_find_receipt(store *save, const receipt_key *key, receipt **found, arena *memory,
                          error *err);

/* Adds or replaces the key's receipt, and forgets those that are then too old. */
status store_keep_receipt(store *save, const receipt_key *key, receipt answer, error *err);

/* Lets no advance be resumed, as when the history that it was part of has been replaced. */
status store_settle_receipts(store *save, error *err);

#endif
