#include "service/host/access.h"

#include "service/host/open_save.h"
#include "service/world/damage.h"
#include "service/world/run.h"
#include "storage/sql/outbox.h"

typedef enum read_manner { READ_PEEKING, READ_TAKING, READ_GLANCING } read_manner;

/* A service takes a free save, so that it can keep its connections. It reads either way. */
static status read_by_id(host *saves, const char *id, read_manner manner, world_task *task,
                         void *context, error *err) {
    open_save *save = NULL;
    TRY(host_acquire(saves, id, &save, err));
    bool takes = manner != READ_PEEKING && saves->url[0] && !host_owns_by_turns(saves);
    if (takes && !atomic_load(&save->owned) && turnstile_try(&save->writing)) {
        open_save_own_existing(saves, save, 0, &(error){0});
        turnstile_leave(&save->writing);
    }
    pthread_rwlock_rdlock(&save->reading);
    status result = open_save_read(saves, save, manner == READ_GLANCING, task, context, err);
    pthread_rwlock_unlock(&save->reading);
    host_release(saves, save);
    return result;
}

status host_glance(host *saves, const char *id, world_task *task, void *context, error *err) {
    return read_by_id(saves, id, READ_GLANCING, task, context, err);
}

status host_read(host *saves, const char *id, world_task *task, void *context, error *err) {
    return read_by_id(saves, id, READ_TAKING, task, context, err);
}

status host_peek(host *saves, const char *id, world_task *task, void *context, error *err) {
    return read_by_id(saves, id, READ_PEEKING, task, context, err);
}

/* What goes into one commit. */
typedef struct cargo {
    world_task *task; /* May be null. */
    void *context;
    bool is_tick;
    rider *riders;
} cargo;

/* Ticks come often only if there are observers. With `stop_before` they go by what is scouted from
 * the last commit, which would know nothing of the riders. */
static bool tick_takes_riders(const save_record *save) {
    return save->clock.running && save->observers.count > 0 &&
           save->clock.stops.stop_before.count == 0;
}

static status commit(tally *counted, open_save *save, error *err) {
    world *live = save->writer->live;
    double began = wall_clock();
    atomic_fetch_add(&save->edition, 1);
    status result = world_commit(live, err);
    atomic_fetch_add(&save->edition, 1);
    counter_add(result == STATUS_OK ? &counted->commits : &counted->failed_commits, 1);
    if (result == STATUS_OK) {
        counter_add_seconds(&counted->commit_nanoseconds, wall_clock() - began);
        counter_add(&counted->events, store_events_added(save->writer->records));
    }
    return result;
}

/* A webhook's cursor is made ahead of the task's events, and commits with them. */
static status transact(host *saves, open_save *save, cargo *load, error *err) {
    const session *writer = save->writer;
    size_t accepted = 0;
    TRY(world_begin(writer->live, err));
    for (size_t i = 0; i < saves->webhooks.count; i++) {
        TRY(store_enrol_webhook(writer->records, saves->webhooks.items[i].key, err));
    }
    if (load->is_tick && !load->riders && tick_takes_riders(world_save(writer->live))) {
        load->riders = riders_take(&save->riders, true);
    }
    TRY(riders_run(load->riders, writer->live, &accepted, err));
    if (!load->task && accepted == 0) {
        return FAIL(err, STATUS_INVALID, "every write was refused");
    }
    TRY(load->task ? load->task(writer->live, load->context, err) : STATUS_OK);
    return commit(&saves->counted, save, err);
}

/* Without a tableau, streams read their frames from the store. Other processes are not told of a
 * tick in which nothing happened that anyone could be watching. */
static void announce_commit(host *saves, open_save *save, bool is_tick) {
    world *live = save->writer->live;
    commit_news news = {.id = save->id, .save = world_save(live)};
    save->lock.term.changed = true;
    save->lock.term.newsworthy |=
        !is_tick || news.save->observers.count > 0 || store_events_added(save->writer->records) > 0;
    bool watched = news.save->clock.running && news.save->observers.count > 0 &&
                   host_frame_rate(saves, save->id) > 0;
    if (watched && tableau_make(live, &news.shown, &(error){0}) != STATUS_OK) {
        world_abandon(live);
    }
    host_announce(saves, &news);
    tableau_drop(news.shown);
}

static status write_in_turn(host *saves, open_save *save, cargo *load, error *err) {
    status result = open_save_ready(saves, save, OWNER_PATIENCE, err);
    if (result == STATUS_OK) {
        do {
            result = transact(saves, save, load, err);
        } while (result != STATUS_OK && damage_triage(save->writer->live));
    }
    if (result == STATUS_OK) {
        announce_commit(saves, save, load->is_tick);
    } else if (save->writer) {
        world_refuse(save->writer->live, result);
    }
    return result;
}

/* If a shared commit fails, each rider is tried alone, so that none answers for another's fault. */
static status write_with_riders(host *saves, open_save *save, cargo load, error *err) {
    turnstile_enter(&save->writing);
    load.riders = load.task ? NULL : riders_take(&save->riders, false);
    status result = load.task || load.riders ? write_in_turn(saves, save, &load, err) : STATUS_OK;
    for (rider *each = load.riders; result != STATUS_OK && each; each = each->next) {
        if (each->result == STATUS_OK) {
            cargo alone = {each->task, .context = each->context};
            each->result = write_in_turn(saves, save, &alone, each->err);
        }
    }
    open_save_end_turn(saves, save);
    riders_release(&save->riders, load.riders);
    return result;
}

static status write_by_id(host *saves, const char *id, cargo load, error *err) {
    open_save *save = NULL;
    TRY(host_acquire(saves, id, &save, err));
    status result = write_with_riders(saves, save, load, err);
    host_release(saves, save);
    return result;
}

status host_write(host *saves, const char *id, world_task *task, void *context, error *err) {
    return write_by_id(saves, id, (cargo){task, .context = context}, err);
}

status host_tick(host *saves, const char *id, world_task *task, void *context, error *err) {
    return write_by_id(saves, id, (cargo){task, context, .is_tick = true}, err);
}

status host_write_shared(host *saves, const char *id, world_task *task, void *context, error *err) {
    open_save *save = NULL;
    rider own = {task, context, .err = err};
    TRY(host_acquire(saves, id, &save, err));
    if (riders_join(&save->riders, &own)) {
        write_with_riders(saves, save, (cargo){0}, &(error){0});
    }
    status result = riders_await(&save->riders, &own);
    host_release(saves, save);
    return result;
}

static status amend(store *records, store_task *task, const void *context, error *err) {
    TRY(store_begin(records, err));
    status result = task(records, context, err);
    if (result == STATUS_OK) {
        result = store_commit(records, err);
    }
    store_rollback(records);
    return result;
}

/* It names no URL, so a command that comes meanwhile waits, and is not sent to this service. */
static status amend_borrowed(const depot *kept, const char *id, double patience, store_task *task,
                             const void *context, error *err) {
    tenure lock = {0};
    store *records = NULL;
    TRY(depot_require(kept, id, NULL, err));
    TRY(kept->kind->own(kept, id, "", patience, &lock, err));
    status result = task ? kept->kind->open(kept, id, &lock, &records, err) : STATUS_OK;
    if (records) {
        result = amend(records, task, context, err);
    }
    store_close(records);
    tenure_release(&lock);
    return result;
}

static status amend_in_turn(const host *saves, open_save *save, double patience, store_task *task,
                            const void *context, error *err) {
    if (!tenure_is_held(&save->lock) && !host_owns_by_turns(saves)) {
        return amend_borrowed(&saves->kept, save->id, patience, task, context, err);
    }
    TRY(open_save_ready(saves, save, patience, err));
    return task ? amend(save->writer->records, task, context, err) : STATUS_OK;
}

status host_amend(host *saves, const char *id, double patience, store_task *task,
                  const void *context, error *err) {
    open_save *save = NULL;
    status result = STATUS_OK;
    TRY(host_acquire(saves, id, &save, err));
    if (task || !open_save_is_kept(saves, save)) {
        turnstile_enter(&save->writing);
        result = amend_in_turn(saves, save, patience, task, context, err);
        open_save_end_turn(saves, save);
    }
    host_release(saves, save);
    return result;
}
