#include "api/webhooks/round.h"

#include "schema/records/clock.h"
#include "service/world/run.h"

/* The most events that a crash repeats, and that share the cost of one write to the disk. */
enum { BATCH_EVENTS = 100 };

/* [s] After this long a round takes no further event, so that other saves get their turn. */
static const double ROUND_SECONDS = 1;

static status post_batch(const round_def *def, outbox_batch *batch, round_outcome *outcome,
                         error *err) {
    double ends = fmin(wall_clock() + ROUND_SECONDS, def->deadline);
    for (size_t i = 0; i < batch->events.count && (i == 0 || wall_clock() < ends); i++) {
        const event_record *event = &batch->events.items[i];
        double patience = fmin(def->manner->timeout, def->deadline - wall_clock());
        TRY(sender_post(def->line, def->id, event, patience, err));
        batch->cursor = (outbox_cursor){def->key, event->seq, 0, NAN, NULL};
        outcome->delivered++;
    }
    return STATUS_OK;
}

static status deliver(const round_def *def, round_outcome *outcome, arena *memory, error *err) {
    const mailbox *box = &def->box;
    outbox_batch batch;
    TRY(box->read(box->context, def->id, def->key, BATCH_EVENTS, &batch, memory, err));
    if (batch.events.count == 0) {
        return STATUS_OK;
    }
    status posted = post_batch(def, &batch, outcome, err);
    outcome->waiting = batch.last - batch.cursor.delivered;
    if (posted != STATUS_OK) {
        int64_t failures = outcome->delivered > 0 ? 1 : def->failures + 1;
        batch.cursor.attempts++;
        batch.cursor.retry_at = calendar_clock() + courier_delay(def->manner, failures);
        batch.cursor.failure = err->detail;
    }
    error unrecorded;
    const event_record *witness = &batch.events.items[batch.events.count - 1];
    if (box->record(box->context, def->id, &batch.cursor, witness, &unrecorded) != STATUS_OK) {
        outcome->waiting += outcome->delivered;
        outcome->delivered = 0;
        *err = unrecorded;
        return err->status;
    }
    return posted;
}

status round_run(const round_def *def, round_outcome *outcome, error *err) {
    bool owes = false;
    tenure right = {0};
    *outcome = (round_outcome){0};
    TRY(def->box.look(def->box.context, def->id, def->key, &owes, &right, err));
    arena memory = {0};
    status result = owes ? deliver(def, outcome, &memory, err) : STATUS_OK;
    arena_release(&memory);
    tenure_release(&right);
    return result;
}
