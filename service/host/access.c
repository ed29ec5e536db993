#include "service/host/access.h"

#include "service/host/clock.h"
#include "service/host/jobs.h"
#include "service/host/open_save.h"
#include "service/save/archive.h"
#include "service/world/damage.h"
#include "service/world/run.h"
#include "storage/sql/outbox.h"
#include "storage/sql/receipts.h"

status open_save_own(const host *saves, open_save *save, double patience, error *err) {
    if (!save->lock.held) {
        TRY(ownership_take(save->path, saves->url, patience, &save->lock, err));
    }
    return STATUS_OK;
}

/* Owning a save that is not there would leave its lock file behind. */
static status own_existing(const host *saves, open_save *save, double patience, error *err) {
    if (atomic_load(&save->owned)) {
        return STATUS_OK;
    }
    TRY(open_save_require(save, err));
    TRY(open_save_own(saves, save, patience, err));
    atomic_store(&save->owned, open_save_exists(save));
    return open_save_require(save, err);
}

typedef enum read_manner { READ_PEEKING, READ_TAKING, READ_GLANCING } read_manner;

/* A service takes a free save, so that it can keep its connections. It reads either way. */
static status read_by_id(host *saves, const char *id, read_manner manner, world_task *task,
                         void *context, error *err) {
    open_save *save = NULL;
    TRY(host_acquire(saves, id, &save, err));
    bool takes = manner != READ_PEEKING && saves->url[0];
    if (takes && !atomic_load(&save->owned) && turnstile_try(&save->writing)) {
        own_existing(saves, save, 0, &(error){0});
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

static status open_writer(const host *saves, open_save *save, error *err) {
    TRY(own_existing(saves, save, OWNER_PATIENCE, err));
    return save->writer ? STATUS_OK : session_open(saves, save, SQL_WRITE, &save->writer, err);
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

/* Without a tableau, streams read their frames from the store. */
static void announce_commit(host *saves, const open_save *save) {
    world *live = save->writer->live;
    commit_news news = {.id = save->id, .save = world_save(live)};
    bool watched = news.save->clock.running && news.save->observers.count > 0 &&
                   host_frame_rate(saves, save->id) > 0;
    if (watched && tableau_make(live, &news.shown, &(error){0}) != STATUS_OK) {
        world_abandon(live);
    }
    host_announce(saves, &news);
    tableau_drop(news.shown);
}

static status write_in_turn(host *saves, open_save *save, cargo *load, error *err) {
    status result = open_writer(saves, save, err);
    if (result == STATUS_OK) {
        do {
            result = transact(saves, save, load, err);
        } while (result != STATUS_OK && damage_triage(save->writer->live));
    }
    if (result == STATUS_OK) {
        announce_commit(saves, save);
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
    turnstile_leave(&save->writing);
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
static status amend_borrowed(const open_save *save, double patience, store_task *task,
                             const void *context, error *err) {
    ownership lock = {0};
    store *records = NULL;
    TRY(open_save_require(save, err));
    TRY(ownership_take(save->path, "", patience, &lock, err));
    status result = task ? store_open(save->path, SQL_WRITE, &records, err) : STATUS_OK;
    if (records) {
        result = amend(records, task, context, err);
    }
    store_close(records);
    ownership_release(save->path, &lock);
    return result;
}

static status amend_in_turn(const host *saves, open_save *save, double patience, store_task *task,
                            const void *context, error *err) {
    if (!save->lock.held) {
        return amend_borrowed(save, patience, task, context, err);
    }
    TRY(open_writer(saves, save, err));
    return task ? amend(save->writer->records, task, context, err) : STATUS_OK;
}

status host_amend(host *saves, const char *id, double patience, store_task *task,
                  const void *context, error *err) {
    open_save *save = NULL;
    status result = STATUS_OK;
    TRY(host_acquire(saves, id, &save, err));
    if (task || !atomic_load(&save->owned)) {
        turnstile_enter(&save->writing);
        result = amend_in_turn(saves, save, patience, task, context, err);
        turnstile_leave(&save->writing);
    }
    host_release(saves, save);
    return result;
}

/* Runs `check`, if there is one, on the save's last commit. */
static status check_first(const host *saves, open_save *save, const replacement_terms *terms,
                          error *err) {
    if (!terms->check) {
        return STATUS_OK;
    }
    if (!open_save_exists(save)) {
        return terms->check(NULL, terms->context, err);
    }
    return open_save_read(saves, save, false, terms->check, terms->context, err);
}

typedef struct import_job {
    const host *saves;
    const char *id;
    archive_record *archive;
    const replacement_terms *terms;
    arena *memory;
} import_job;

/* A new save is still a draft that nobody can see, so it may take a second transaction. */
static status seal_new(store *records, const import_job *job, error *err) {
    world *live = NULL;
    TRY(store_commit(records, err));
    TRY(world_open(records, job->id, job->saves->def, &live, err));
    status result = world_begin(live, err);
    if (result == STATUS_OK) {
        result = job->terms->seal(records, live, job->terms->context, err);
    }
    world_close(live);
    return result;
}

static status fill(store *records, void *context, error *err) {
    const import_job *job = context;
    const replacement_terms *terms = job->terms;
    TRY(archive_to_store(records, job->archive, job->saves->def, job->memory, err));
    if (!terms->seal) {
        return STATUS_OK;
    }
    return job->archive->is_new && !terms->replace
               ? seal_new(records, job, err)
               : terms->seal(records, NULL, terms->context, err);
}

/* Renaming a new file over a database that another process is reading could corrupt both, so a
 * save is replaced in place, in one transaction. */
static status refill(store *records, import_job *job, error *err) {
    TRY(store_begin(records, err));
    TRY(store_clear(records, err));
    TRY(store_settle_receipts(records, err));
    TRY(fill(records, job, err));
    return store_commit(records, err);
}

static status import_into(const host *saves, open_save *save, void *context, error *err) {
    import_job *job = context;
    TRY(saves->file[0] ? STATUS_OK : folder_create(saves->folder, err));
    if (job->terms->replace || !open_save_exists(save)) {
        TRY(open_save_own(saves, save, OWNER_PATIENCE, err));
    }
    TRY(check_first(saves, save, job->terms, err));
    if (!open_save_exists(save)) {
        return store_create(save->path, fill, job, err);
    }
    if (!job->terms->replace) {
        return FAIL(err, STATUS_CONFLICT, "there is already a save \"%s\"", save->id);
    }
    TRY(open_writer(saves, save, err));
    status result = refill(save->writer->records, job, err);
    open_save_disconnect(save);
    return result;
}

static status delete_from(const host *saves, open_save *save, void *context, error *err) {
    TRY(own_existing(saves, save, OWNER_PATIENCE, err));
    TRY(check_first(saves, save, context, err));
    open_save_disconnect(save);
    TRY(sql_remove(save->path, err));
    return file_sync_entry(save->path, err);
}

status host_alone(host *saves, const char *id,
                  status (*action)(const host *, open_save *, void *, error *), void *context,
                  error *err) {
    open_save *save = NULL;
    TRY(host_acquire(saves, id, &save, err));
    turnstile_enter(&save->writing);
    pthread_rwlock_wrlock(&save->reading);
    status result = action(saves, save, context, err);
    if (open_save_exists(save)) {
        atomic_store(&save->owned, save->lock.held);
    } else {
        open_save_disown(save);
    }
    pthread_rwlock_unlock(&save->reading);
    if (result == STATUS_OK) {
        host_announce(saves, &(commit_news){.id = id, .deleted = !open_save_exists(save)});
    }
    turnstile_leave(&save->writing);
    host_release(saves, save);
    return result;
}

status host_import_on(host *saves, const char *id, archive_record *archive, replacement_terms terms,
                      arena *memory, error *err) {
    clock_start(&archive->save.clock, host_calendar(saves));
    return host_alone(saves, id, import_into, &(import_job){saves, id, archive, &terms, memory},
                      err);
}

status host_import(host *saves, const char *id, archive_record *archive, bool replace,
                   arena *memory, error *err) {
    return host_import_on(saves, id, archive, (replacement_terms){.replace = replace}, memory, err);
}

status host_delete(host *saves, const char *id, world_task *check, void *context, error *err) {
    TRY(host_alone(saves, id, delete_from, &(replacement_terms){.check = check, .context = context},
                   err));
    jobs_drop_keys(saves, id);
    return STATUS_OK;
}

status host_found(host *saves, status (*work)(void *context, error *err), void *context,
                  error *err) {
    pthread_mutex_lock(&saves->founding);
    status result = work(context, err);
    pthread_mutex_unlock(&saves->founding);
    return result;
}

double host_frame_rate(host *saves, const char *id) {
    double rate = 0;
    pthread_mutex_lock(&saves->listeners.mutex);
    for (const commit_listener *each = saves->listeners.first; each; each = each->next) {
        rate = fmax(rate, each->appetite ? each->appetite(each->context, id) : 0);
    }
    pthread_mutex_unlock(&saves->listeners.mutex);
    return rate;
}

void host_owner(host *saves, const char *id, char url[OWNER_URL_SIZE]) {
    char path[PATH_MAX];
    url[0] = '\0';
    if (host_path(saves, id, path, &(error){0}) == STATUS_OK) {
        ownership_url(path, url);
    }
}
