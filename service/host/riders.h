/* Group commit. A rider is a small write that shares a transaction, and so one sync, with whatever
 * others are waiting. While a save is being played, its clock's next tick carries them all; else
 * the first to come leads the rest. None is answered until it is on disk. */
#ifndef SERVICE_HOST_RIDERS_H
#define SERVICE_HOST_RIDERS_H

#include <pthread.h>

#include "service/host/access.h"

/* It belongs to the thread that waits for it. */
typedef struct rider {
    world_task *task;
    void *context;
    error *err;
    status result;
    bool taken, done;
    struct rider *next;
} rider;

typedef struct rider_queue {
    pthread_mutex_t mutex;
    pthread_cond_t released;
    rider *first, *last;
    double last_tick; /* When one last came for riders, by wall_clock. */
} rider_queue;

void rider_queue_init(rider_queue *queue);
void rider_queue_destroy(rider_queue *queue);

/* Queues `own`. Returns true if the caller is to lead: to take its turn at writing, and then
 * whatever riders there are. Either way it must then await `own`. */
bool riders_join(rider_queue *queue, rider *own);

/* Returns the result, once it has been released. */
status riders_await(rider_queue *queue, const rider *own);

/* Returns those that wait, in order, or null. After a tick, the next is expected soon. */
rider *riders_take(rider_queue *queue, bool is_tick);

/* Runs each in the open transaction, and counts those that succeed. One that is refused keeps its
 * own error. If it had changed something by then, the transaction is spoilt, and this fails. */
status riders_run(rider *first, world *live, size_t *accepted, error *err);

/* Lets their threads go on. They must not be touched afterwards. */
void riders_release(rider_queue *queue, rider *first);

#endif
