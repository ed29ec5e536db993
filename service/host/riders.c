#include "service/host/riders.h"

#include "schema/base/waiting.h"
#include "service/world/residents.h"
#include "service/world/run.h"

/* [s] Of wall time: how long after a tick the next is waited for. It is a few ticks' worth, since a
 * commit of their own would only make a late tick later. */
static const double TICK_PATIENCE = 0.15;

void rider_queue_init(rider_queue *queue) {
    *queue = (rider_queue){.last_tick = -INFINITY};
    pthread_mutex_init(&queue->mutex, NULL);
    waiting_init(&queue->released);
}

void rider_queue_destroy(rider_queue *queue) {
    pthread_cond_destroy(&queue->released);
    pthread_mutex_destroy(&queue->mutex);
}

bool riders_join(rider_queue *queue, rider *own) {
    pthread_mutex_lock(&queue->mutex);
    bool is_first = !queue->first;
    *(is_first ? &queue->first : &queue->last->next) = own;
    queue->last = own;
    double deadline = queue->last_tick + TICK_PATIENCE;
    while (is_first && !own->taken && wall_clock() < deadline) {
        waiting_until(&queue->released, &queue->mutex, deadline);
    }
    bool leads = is_first && !own->taken;
    pthread_mutex_unlock(&queue->mutex);
    return leads;
}

status riders_await(rider_queue *queue, const rider *own) {
    pthread_mutex_lock(&queue->mutex);
    while (!own->done) {
        pthread_cond_wait(&queue->released, &queue->mutex);
    }
    pthread_mutex_unlock(&queue->mutex);
    return own->result;
}

rider *riders_take(rider_queue *queue, bool is_tick) {
    pthread_mutex_lock(&queue->mutex);
    rider *first = queue->first;
    queue->first = queue->last = NULL;
    queue->last_tick = is_tick ? wall_clock() : queue->last_tick;
    if (first) {
        first->taken = true;
    }
    pthread_mutex_unlock(&queue->mutex);
    return first;
}

status riders_run(rider *first, world *live, size_t *accepted, error *err) {
    for (rider *each = first; each; each = each->next) {
        bool altered_before = live->altered;
        live->altered = false;
        each->result = each->task(live, each->context, each->err);
        bool spoilt = each->result != STATUS_OK && (live->altered || each->result >= STATUS_BUSY);
        live->altered |= altered_before;
        *accepted += each->result == STATUS_OK;
        if (spoilt) {
            return FAIL(err, STATUS_BUSY, "another write in the same commit failed");
        }
    }
    return STATUS_OK;
}

void riders_release(rider_queue *queue, rider *first) {
    if (!first) {
        return;
    }
    pthread_mutex_lock(&queue->mutex);
    for (rider *each = first; each; each = each->next) {
        each->done = true;
    }
    pthread_mutex_unlock(&queue->mutex);
    pthread_cond_broadcast(&queue->released);
}
