/* A POST that is repeated with the same Idempotency-Key acts once. Its reply is kept as a receipt,
 * in the transaction that carries it out. One that is refused changes nothing, and leaves none. */
#ifndef API_IDEMPOTENCY_H
#define API_IDEMPOTENCY_H

#include "api/route.h"

enum { MOST_KEY_BYTES = 255 };

/* Sets `request->key`, if it is a POST with the header. */
status idempotency_read_key(call *request, error *err);

/* If the save has a receipt for the request, makes that the reply and sets `replayed`. */
status idempotency_replay(call *request, store *records, error *err);

/* The same, from the last commit of the save `id`. One that is not there has no receipt. */
status idempotency_replay_from(call *request, const char *id, error *err);

/* Stores the reply, if the request has a key. */
status idempotency_keep(const call *request, store *records, error *err);

/* Runs a handler that works on the save's file, and so has no transaction for the receipt to join.
 * That is stored just afterwards, and a crash in between leaves the key free. */
status idempotency_run_apart(call *request, status (*handle)(call *, error *), error *err);

#endif
