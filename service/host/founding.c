/* Saves as wholes: listing, making, replacing and deleting them. */
#include "service/host/access.h"

#include "service/host/clock.h"
#include "service/host/jobs.h"
#include "service/host/open_save.h"
#include "service/save/archive.h"

/* [s] How long a request waits for its twin in another process. */
static const double FOUNDING_PATIENCE = 30;

status host_list(host *saves, depot_filter filter, text_list *ids, arena *memory, error *err) {
    return saves->kept.kind->list(&saves->kept, filter, ids, memory, err);
}

/* Runs `check`, if there is one, on the save's last commit. */
static status check_first(const host *saves, open_save *save, bool exists,
                          const replacement_terms *terms, error *err) {
    if (!terms->check) {
        return STATUS_OK;
    }
    if (!exists) {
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
    bool exists = false;
    /* A save that will only be refused need not be waited for. */
    TRY(job->terms->replace ? STATUS_OK : open_save_find(saves, save, &exists, err));
    if (!exists) {
        TRY(open_save_own(saves, save, OWNER_PATIENCE, err));
        TRY(open_save_find(saves, save, &exists, err));
    }
    TRY(check_first(saves, save, exists, job->terms, err));
    if (!exists) {
        return saves->kept.kind->create(&saves->kept, save->id, &save->lock, fill, job, err);
    }
    if (!job->terms->replace) {
        return FAIL(err, STATUS_CONFLICT, "there is already a save \"%s\"", save->id);
    }
    TRY(open_save_ready(saves, save, OWNER_PATIENCE, err));
    status result = refill(save->writer->records, job, err);
    open_save_disconnect(save);
    return result;
}

static status delete_from(const host *saves, open_save *save, void *context, error *err) {
    TRY(open_save_own_existing(saves, save, OWNER_PATIENCE, err));
    TRY(check_first(saves, save, true, context, err));
    open_save_disconnect(save);
    return saves->kept.kind->remove(&saves->kept, save->id, &save->lock, err);
}

status host_alone(host *saves, const char *id,
                  status (*action)(const host *, open_save *, void *, error *), void *context,
                  error *err) {
    open_save *save = NULL;
    TRY(host_acquire(saves, id, &save, err));
    turnstile_enter(&save->writing);
    pthread_rwlock_wrlock(&save->reading);
    status result = action(saves, save, context, err);
    bool exists = false;
    save->lock.term.changed = save->lock.term.newsworthy = result == STATUS_OK;
    if (tenure_is_held(&save->lock) &&
        open_save_find(saves, save, &exists, &(error){0}) == STATUS_OK && exists) {
        atomic_store(&save->owned, true);
    } else {
        open_save_disown(save);
    }
    pthread_rwlock_unlock(&save->reading);
    if (result == STATUS_OK) {
        host_announce(saves, &(commit_news){.id = id, .deleted = !exists});
    }
    open_save_end_turn(saves, save);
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

static status found_shared(host *saves, const receipt_key *key, founding_work *work, void *context,
                           error *err) {
    tenure claimed = {0};
    TRY(tenure_take_lease(saves->kept.shared, "", key->key, FOUNDING_PATIENCE, &claimed, err));
    status result = work(context, err);
    tenure_release(&claimed);
    return result;
}

status host_found(host *saves, const receipt_key *key, founding_work *work, void *context,
                  error *err) {
    if (host_is_shared(saves)) {
        return found_shared(saves, key, work, context, err);
    }
    pthread_mutex_lock(&saves->founding);
    status result = work(context, err);
    pthread_mutex_unlock(&saves->founding);
    return result;
}
