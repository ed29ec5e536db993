#include "api/webhooks/delivery.h"

#include <stdlib.h>

#include "api/webhooks/courier.h"
#include "schema/base/waiting.h"
#include "schema/records/clock.h"
#include "service/host/access.h"
#include "service/host/listeners.h"
#include "service/world/run.h"

/* [s] Between looks for what other processes have committed. PostgreSQL tells of nearly all that.
 */
static const double SWEEP_PERIOD = 1, SHARED_SWEEP_PERIOD = 10;

/* In PostgreSQL one sweep in this many looks at every save, in case a commit was long delayed. */
enum { SWEEPS_A_FULL_ONE = 360 };

struct delivery {
    host *saves;
    courier *post;
    commit_listener listener;
    pthread_t sweeper;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    bool stopping;
};

/* The work may have gone to a service without this webhook, and no wait would mend that. */
static status check_unheld(host *saves, const char *id, error *err) {
    status result = outbox_check_free(saves, id, err);
    if (result == STATUS_BUSY) {
        result = err->status = STATUS_CONFLICT;
    }
    return result;
}

static status look(host *saves, const char *id, const char *key, bool enrols, bool *owes,
                   tenure *right, error *err) {
    arena memory = {0};
    outbox_batch batch;
    status result = outbox_read(saves, id, key, 0, &batch, &memory, err);
    arena_release(&memory);
    TRY(result);
    *owes = batch.last > batch.cursor.delivered;
    if (!batch.enrolled) {
        return enrols ? outbox_enrol(saves, id, key, err) : check_unheld(saves, id, err);
    }
    TRY(*owes ? outbox_check_free(saves, id, err) : STATUS_OK);
    return *owes ? mailbox_claimed(host_claim(saves, id, key, right, err), err) : STATUS_OK;
}

/* A service enrols every save that it can see, so that it posts other processes' events too. */
static status look_as_service(void *saves, const char *id, const char *key, bool *owes,
                              tenure *right, error *err) {
    return look(saves, id, key, true, owes, right, err);
}

static status look_as_command(void *saves, const char *id, const char *key, bool *owes,
                              tenure *right, error *err) {
    return look(saves, id, key, false, owes, right, err);
}

static status read_batch(void *saves, const char *id, const char *key, int64_t limit,
                         outbox_batch *batch, arena *memory, error *err) {
    return outbox_read(saves, id, key, limit, batch, memory, err);
}

static status record(void *saves, const char *id, const outbox_cursor *cursor,
                     const event_record *witness, error *err) {
    return outbox_record(saves, id, cursor, witness, err);
}

void delivery_once(host *saves, text_list ids) {
    const webhook_set *hooks = host_webhooks(saves);
    const mailbox box = {look_as_command, read_batch, record, saves};
    courier *post = NULL;
    error err;
    if (courier_start(hooks, box, COMMAND_MANNER, &post, &err) != STATUS_OK) {
        hooks->warn(err.detail);
        return;
    }
    for (size_t i = 0; i < ids.count; i++) {
        courier_notice(post, ids.items[i]);
    }
    courier_finish(post);
}

static void hear(void *post, const commit_news *news) {
    courier_notice(post, news->id);
}

/* Returns the Unix time up to which changes have now been noticed. */
static double sweep(delivery *running, double since) {
    double began = calendar_clock();
    arena memory = {0};
    const webhook_set *hooks = host_webhooks(running->saves);
    bool listed = true;
    for (size_t hook = 0; listed && hook < hooks->count; hook++) {
        depot_filter filter = {.owing = hooks->items[hook].key,
                               .changed_since = fmin(since, began)};
        text_list ids;
        listed = host_list(running->saves, filter, &ids, &memory, &(error){0}) == STATUS_OK;
        for (size_t i = 0; listed && i < ids.count; i++) {
            courier_notice(running->post, ids.items[i]);
        }
    }
    arena_release(&memory);
    return listed ? began : since;
}

static void *keep_sweeping(void *context) {
    delivery *running = context;
    double since = -INFINITY;
    bool is_shared = host_is_shared(running->saves);
    double period = is_shared ? SHARED_SWEEP_PERIOD : SWEEP_PERIOD;
    size_t count = 0;
    for (bool stopping = false; !stopping; count++) {
        since = sweep(running, is_shared && count % SWEEPS_A_FULL_ONE == 0 ? -INFINITY : since);
        pthread_mutex_lock(&running->mutex);
        if (!running->stopping) {
            waiting_until(&running->changed, &running->mutex, wall_clock() + period);
        }
        stopping = running->stopping;
        pthread_mutex_unlock(&running->mutex);
    }
    return NULL;
}

static void discard(delivery *running) {
    courier_stop(running->post);
    pthread_cond_destroy(&running->changed);
    pthread_mutex_destroy(&running->mutex);
    free(running);
}

static status start_threads(delivery *running, error *err) {
    const mailbox box = {look_as_service, read_batch, record, running->saves};
    TRY(courier_start(host_webhooks(running->saves), box, SERVICE_MANNER, &running->post, err));
    return thread_start_deaf(&running->sweeper, keep_sweeping, running, err);
}

status delivery_start(host *saves, delivery **started, error *err) {
    *started = NULL;
    if (host_webhooks(saves)->count == 0) {
        return STATUS_OK;
    }
    delivery *running = calloc(1, sizeof *running);
    TRY(ALLOCATED(running, err));
    running->saves = saves;
    pthread_mutex_init(&running->mutex, NULL);
    waiting_init(&running->changed);
    status result = start_threads(running, err);
    if (result != STATUS_OK) {
        discard(running);
        return result;
    }
    running->listener = (commit_listener){.hear = hear, .context = running->post};
    host_listen(saves, &running->listener);
    *started = running;
    return STATUS_OK;
}

void delivery_stop(delivery *running) {
    if (!running) {
        return;
    }
    host_unlisten(running->saves, &running->listener);
    pthread_mutex_lock(&running->mutex);
    running->stopping = true;
    pthread_cond_signal(&running->changed);
    pthread_mutex_unlock(&running->mutex);
    pthread_join(running->sweeper, NULL);
    discard(running);
}
