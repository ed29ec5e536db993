/* Takes what saves owe to webhooks, and posts it: at least once, and for each save in order.
 *
 * Each webhook has a thread, so one that hangs delays no other. It serves its saves in turn, a
 * batch at a time, and each save backs off by itself. A cursor moves only after the receiver has
 * answered, so a crash repeats a batch at most, and loses nothing. */
#ifndef API_WEBHOOKS_COURIER_H
#define API_WEBHOOKS_COURIER_H

#include "service/host/outbox.h"
#include "storage/depot/depot.h"

typedef struct courier courier;

/* Where logs and cursors are kept. Each webhook's thread calls these. */
typedef struct mailbox {
    /* Fails if the save cannot be served for now: with STATUS_BUSY if that is worth waiting out.
     * Otherwise tells whether it owes anything, and if so takes the right to send that. */
    status (*look)(void *context, const char *id, const char *key, bool *owes, tenure *right,
                   error *err);
    /* As outbox_read and outbox_record. */
    status (*read)(void *context, const char *id, const char *key, int64_t limit,
                   outbox_batch *batch, arena *memory, error *err);
    status (*record)(void *context, const char *id, const outbox_cursor *cursor,
                     const event_record *witness, error *err);
    void *context;
} mailbox;

/* Words the outcome of taking that right. */
status mailbox_claimed(status result, error *err);

/* All in seconds of wall time. */
typedef struct courier_manner {
    double timeout;                 /* Of one post. */
    double first_delay, most_delay; /* After a failure. It doubles with each further one. */
    double lifetime;                /* After which it gives up, or INFINITY. */
    int64_t most_attempts;          /* In a row, for one save; 0: no limit. */
} courier_manner;

/* A service never gives up. A command soon does, since its next run tries again. */
extern const courier_manner SERVICE_MANNER, COMMAND_MANNER;

/* Returns the wait [s] after that many failures in a row, which is at least one. */
double courier_delay(const courier_manner *manner, int64_t failures);

/* `hooks` and the mailbox's context must outlive the courier. Its threads take no signal. */
status courier_start(const webhook_set *hooks, mailbox box, courier_manner manner,
                     courier **started, error *err);

/* Has the save looked at, though no sooner than its back-off allows. It is quick, and any thread
 * may call it. */
void courier_notice(courier *post, const char *id);

/* Waits until all that was noticed is delivered or given up, warns of the latter, and frees the
 * courier. Its manner must be one that gives up. */
void courier_finish(courier *post);

/* Gives up the posts in hand, and frees the courier. Takes null. */
void courier_stop(courier *post);

#endif
