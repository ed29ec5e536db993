/* Bounds on what requests may hold at once. Each has a thread to itself, so a kind of request that
 * can wait or run for long gets only some of the threads, and the rest stay free for the others.
 * Past a bound, each function gives STATUS_BUSY. Those that routes call take null, for no bounds.
 */
#ifndef API_GUARD_QUEUES_H
#define API_GUARD_QUEUES_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "schema/base/status.h"

enum {
    MOST_WRITES = 176,
    MOST_WRITES_A_SAVE = 128,
    RESERVED_WRITES = 24,  /* Of all the places, for saves that hold none. */
    MOST_COSTLY_READS = 8, /* That run. */
    MOST_WAITING_READS = 40,
    UNCOUNTED_BYTES = 1 << 16 /* Of each body or reply. */
};

typedef enum byte_pool { POOL_BODIES, POOL_IMPORTS, POOL_REPLIES, POOL_COUNT } byte_pool;

/* A write's place, which belongs to its thread. */
typedef struct write_ticket {
    const char *save;
    struct write_ticket *next;
} write_ticket;

typedef struct queues {
    pthread_mutex_t mutex;
    pthread_cond_t read_ended;
    write_ticket *writes;
    size_t costly_reads, waiting_reads;
    double read_patience; /* [s] */
    atomic_size_t bytes[POOL_COUNT];
    bool closed;
} queues;

void queues_init(queues *all);
void queues_destroy(queues *all);

/* Turns away the reads that wait, and all that come later. */
void queues_close(queues *all);

status queues_enter_write(queues *all, write_ticket *ticket, error *err);
void queues_leave_write(queues *all, const write_ticket *ticket);

/* Waits a few seconds at most. */
status queues_enter_costly(queues *all, error *err);
void queues_leave_costly(queues *all);

/* One request's share of a pool. */
typedef struct byte_claim {
    byte_pool pool;
    size_t bytes;
} byte_claim;

/* Makes the claim cover something of `length` bytes. A pool never refuses its only user. */
status queues_claim(queues *all, byte_claim *claim, size_t length, error *err);
void queues_release(queues *all, byte_claim *claim);

#endif
