#include "api/webhooks/courier.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/webhooks/round.h"
#include "schema/base/name_map.h"
#include "schema/base/text.h"
#include "schema/base/waiting.h"
#include "service/host/log.h"
#include "service/host/tally.h"
#include "service/world/run.h"

const courier_manner SERVICE_MANNER = {
    .timeout = 10, .first_delay = 0.5, .most_delay = 600, .lifetime = INFINITY};
const courier_manner COMMAND_MANNER = {
    .timeout = 10, .first_delay = 0.25, .most_delay = 1, .lifetime = 15, .most_attempts = 4};

/* One save that may owe a webhook something. */
typedef struct errand {
    char id[ID_SIZE];
    double due; /* By wall_clock. */
    int64_t failures;
    int64_t waiting;
    bool noticed; /* Since its round began. */
    char cause[ERROR_DETAIL_SIZE];
    struct errand *next;
} errand;

/* One webhook's thread and its errands. */
typedef struct lane {
    courier *post;
    sender *line;
    pthread_t thread;
    bool started;
    errand *errands, **end; /* A queue of all but the one that is being run. */
    name_map by_id;
} lane;

struct courier {
    const webhook_set *hooks;
    mailbox box;
    courier_manner manner;
    double deadline;
    pthread_mutex_t mutex; /* Guards the errands and the two flags. It is never held for long. */
    pthread_cond_t changed;
    bool finishing, stopping;
    lane lanes[MOST_WEBHOOKS];
};

status mailbox_claimed(status result, error *err) {
    return result == STATUS_BUSY ? FAIL(err, STATUS_BUSY, "another process is sending them")
                                 : result;
}

double courier_delay(const courier_manner *manner, int64_t failures) {
    return fmin(manner->first_delay * exp2((double)(failures - 1)), manner->most_delay);
}

static void warn(const lane *own, const errand *task, const char *sequel) {
    char events[sizeof "9223372036854775807 events"] = "events";
    char text[ERROR_TEXT_SIZE];
    if (task->waiting > 0) {
        snprintf(events, sizeof events, "%" PRId64 " event%s", task->waiting,
                 task->waiting == 1 ? "" : "s");
    }
    snprintf(text, sizeof text, "webhook %td has not had %s of the save \"%s\"%s: %s",
             own - own->post->lanes + 1, events, task->id, sequel, task->cause);
    const webhook_set *hooks = own->post->hooks;
    if (hooks->log) {
        LOG(hooks->log, LOG_WARN, "a webhook failed", {"save", .text = task->id},
            {"detail", .text = text});
    } else {
        hooks->warn(text);
    }
}

static void enqueue(lane *own, errand *task) {
    task->next = NULL;
    *own->end = task;
    own->end = &task->next;
}

static errand *dequeue(lane *own, errand **link) {
    errand *task = *link;
    *link = task->next;
    own->end = task->next ? own->end : link;
    return task;
}

/* Takes the first that is due, so a backlog costs no search. If none is, gives when one will be. */
static errand *take_due(lane *own, double *soonest) {
    double now = wall_clock();
    *soonest = INFINITY;
    for (errand **link = &own->errands; *link; link = &(*link)->next) {
        if ((*link)->due <= now) {
            return dequeue(own, link);
        }
        *soonest = fmin(*soonest, (*link)->due);
    }
    return NULL;
}

static void drop(lane *own, errand *task) {
    name_map_remove(&own->by_id, task->id);
    free(task);
}

/* Returns null once there will be no more. */
static errand *await_errand(lane *own) {
    courier *post = own->post;
    while (!post->stopping && wall_clock() < post->deadline) {
        double due = INFINITY;
        errand *task = take_due(own, &due);
        if (task) {
            return task;
        }
        if (post->finishing && due >= post->deadline) {
            break;
        }
        waiting_until(&post->changed, &post->mutex, fmin(due, post->deadline));
    }
    return NULL;
}

/* Whoever keeps the courier from a save may be posting its events, so that is no failed attempt. */
static void put_off(const courier_manner *manner, errand *task, const error *cause) {
    snprintf(task->cause, sizeof task->cause, "%s", cause->detail);
    if (cause->status == STATUS_BUSY) {
        task->due = wall_clock() + manner->first_delay;
        return;
    }
    task->failures++;
    task->due = task->failures == manner->most_attempts
                    ? INFINITY
                    : wall_clock() + courier_delay(manner, task->failures);
}

static void count_round(tally *counted, status result, round_outcome outcome) {
    if (counted) {
        counter_add(&counted->webhook_events, (uint64_t)outcome.delivered);
        counter_add(&counted->webhook_failures,
                    result != STATUS_OK && result != STATUS_NOT_FOUND && result != STATUS_BUSY);
    }
}

/* The mutex is let go meanwhile. Only this thread changes an errand, but for `noticed`. */
static void run_errand(lane *own, errand *task) {
    courier *post = own->post;
    const round_def def = {
        post->box, &post->manner,  own->line,     post->hooks->items[own - post->lanes].key,
        task->id,  task->failures, post->deadline};
    round_outcome outcome;
    error err;
    task->noticed = false;
    pthread_mutex_unlock(&post->mutex);
    status result = round_run(&def, &outcome, &err);
    count_round(post->hooks->counted, result, outcome);
    pthread_mutex_lock(&post->mutex);

    task->waiting = outcome.waiting;
    task->failures = result == STATUS_OK || outcome.delivered > 0 ? 0 : task->failures;
    if (result != STATUS_OK && result != STATUS_NOT_FOUND) {
        put_off(&post->manner, task, &err);
    } else if (task->noticed || (result == STATUS_OK && outcome.waiting > 0)) {
        task->due = wall_clock();
        snprintf(task->cause, sizeof task->cause, "time ran out");
    } else {
        drop(own, task);
        return;
    }
    enqueue(own, task);
    if (task->failures == 1 && result != STATUS_BUSY && !post->manner.most_attempts &&
        !post->stopping) {
        pthread_mutex_unlock(&post->mutex);
        warn(own, task, ", and will be tried again");
        pthread_mutex_lock(&post->mutex);
    }
}

static void *run_lane(void *context) {
    lane *own = context;
    pthread_mutex_lock(&own->post->mutex);
    for (errand *task = await_errand(own); task; task = await_errand(own)) {
        run_errand(own, task);
    }
    pthread_mutex_unlock(&own->post->mutex);
    return NULL;
}

/* If memory has run out the save is passed over, and what it owes stays in its outbox. */
static void add_errand(lane *own, const char *id) {
    errand *task = calloc(1, sizeof *task);
    if (!task) {
        return;
    }
    *task = (errand){.due = wall_clock(), .cause = "time ran out"};
    snprintf(task->id, sizeof task->id, "%s", id);
    if (name_map_put(&own->by_id, task->id, task, &(error){0}) == STATUS_OK) {
        enqueue(own, task);
        pthread_cond_broadcast(&own->post->changed);
    } else {
        free(task);
    }
}

void courier_notice(courier *post, const char *id) {
    pthread_mutex_lock(&post->mutex);
    for (lane *each = post->lanes; each < post->lanes + post->hooks->count; each++) {
        errand *task = name_map_get(&each->by_id, id);
        if (task) {
            task->noticed = true;
        } else {
            add_errand(each, id);
        }
    }
    pthread_mutex_unlock(&post->mutex);
}

static status start_lane(courier *post, size_t index, error *err) {
    lane *own = &post->lanes[index];
    own->post = post;
    own->end = &own->errands;
    TRY(sender_open(&post->hooks->items[index], post->hooks->secret, &own->line, err));
    TRY(thread_start_deaf(&own->thread, run_lane, own, err));
    own->started = true;
    return STATUS_OK;
}

status courier_start(const webhook_set *hooks, mailbox box, courier_manner manner,
                     courier **started, error *err) {
    courier *post = calloc(1, sizeof *post);
    TRY(ALLOCATED(post, err));
    *post = (courier){hooks, box, manner, .deadline = wall_clock() + manner.lifetime};
    pthread_mutex_init(&post->mutex, NULL);
    waiting_init(&post->changed);
    for (size_t i = 0; i < hooks->count; i++) {
        status result = start_lane(post, i, err);
        if (result != STATUS_OK) {
            courier_stop(post);
            return result;
        }
    }
    *started = post;
    return STATUS_OK;
}

static void raise_flag(courier *post, bool *flag) {
    pthread_mutex_lock(&post->mutex);
    *flag = true;
    pthread_cond_broadcast(&post->changed);
    pthread_mutex_unlock(&post->mutex);
}

static void dismiss(courier *post) {
    for (lane *each = post->lanes; each < post->lanes + post->hooks->count; each++) {
        if (each->started) {
            pthread_join(each->thread, NULL);
        }
        while (each->errands) {
            if (post->finishing) {
                warn(each, each->errands, "");
            }
            drop(each, dequeue(each, &each->errands));
        }
        name_map_release(&each->by_id);
        sender_close(each->line);
    }
    pthread_cond_destroy(&post->changed);
    pthread_mutex_destroy(&post->mutex);
    free(post);
}

void courier_finish(courier *post) {
    raise_flag(post, &post->finishing);
    dismiss(post);
}

void courier_stop(courier *post) {
    if (!post) {
        return;
    }
    raise_flag(post, &post->stopping);
    for (size_t i = 0; i < post->hooks->count && post->lanes[i].line; i++) {
        sender_cancel(post->lanes[i].line);
    }
    dismiss(post);
}
