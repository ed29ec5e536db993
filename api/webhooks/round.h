/* One visit to one save on behalf of one webhook: a batch is read, posted and recorded. */
#ifndef API_WEBHOOKS_ROUND_H
#define API_WEBHOOKS_ROUND_H

#include "api/webhooks/courier.h"
#include "api/webhooks/sender.h"

typedef struct round_def {
    mailbox box;
    const courier_manner *manner;
    sender *line;
    const char *key, *id;
    int64_t failures; /* In a row, before this round. */
    double deadline;  /* By wall_clock. */
} round_def;

typedef struct round_outcome {
    int64_t delivered;
    int64_t waiting; /* Events that are known to be owed still. */
} round_outcome;

/* Stops at the first event that is not taken, and fails with the cause. STATUS_BUSY means that
 * another process has the save, or is sending its events. `outcome` is filled either way. */
status round_run(const round_def *def, round_outcome *outcome, error *err);

#endif
