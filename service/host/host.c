#include "service/host/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "schema/base/waiting.h"
#include "service/host/open_save.h"
#include "storage/sql/postgres/bulletin.h"

/* Each open save holds a dozen files or so; past this many, the longest unused is given up. */
enum { MOST_OPEN_SAVES = 48 };

status host_open(const host_def *def, host **opened, error *err) {
    host *saves = calloc(1, sizeof *saves);
    TRY(ALLOCATED(saves, err));
    double lease_seconds = def->lease > 0 ? def->lease : DEFAULT_LEASE;
    status result = def->file ? depot_of_file(def->file, &saves->kept, err)
                              : depot_open(def->data, lease_seconds, &saves->kept, err);
    if (result == STATUS_OK) {
        saves->def = (world_def){def->simd, pool_create(def->threads), def->kernels,
                                 &saves->counted.stepping};
        result = ALLOCATED(saves->def.pool, err);
    }
    if (result != STATUS_OK) {
        depot_close(&saves->kept);
        free(saves);
        return result;
    }
    saves->calendar = def->calendar ? def->calendar : calendar_clock;
    saves->webhooks = def->webhooks;
    saves->webhooks.log = saves->log = def->log;
    saves->webhooks.counted = &saves->counted;
    pthread_mutex_init(&saves->founding, NULL);
    job_board_open(&saves->jobs, lease_seconds);
    saves->listeners = LISTENER_LIST_INITIALIZER;
    pthread_mutex_init(&saves->mutex, NULL);
    *opened = saves;
    return STATUS_OK;
}

bool host_is_shared(const host *saves) {
    return saves->kept.shared != NULL;
}

void host_serve_at(host *saves, const char *url) {
    snprintf(saves->url, sizeof saves->url, "%s", url);
}

void host_interrupt(host *saves) {
    atomic_store(&saves->interrupted, true);
}

bool host_is_interrupted(const host *saves) {
    return atomic_load(&saves->interrupted);
}

const webhook_set *host_webhooks(const host *saves) {
    return &saves->webhooks;
}

struct logger *host_log(const host *saves) {
    return saves->log;
}

const tally *host_tally(const host *saves) {
    return &saves->counted;
}

double host_calendar(const host *saves) {
    return saves->calendar();
}

status session_open(const host *saves, open_save *save, sql_access access, session **opened,
                    error *err) {
    session *connection = calloc(1, sizeof *connection);
    TRY(ALLOCATED(connection, err));
    world_def def = saves->def;
    def.meter = access == SQL_READ ? NULL : def.meter;
    connection->edition = 1;
    status result = saves->kept.kind->open(
        &saves->kept, save->id, access == SQL_READ ? NULL : &save->lock, &connection->records, err);
    if (result == STATUS_OK) {
        result = world_open(connection->records, save->id, def, &connection->live, err);
    }
    if (result != STATUS_OK) {
        session_close(connection);
        if (result != STATUS_NOT_FOUND) {
            error_in(err, "save %s", save->id);
        }
        return result;
    }
    *opened = connection;
    return STATUS_OK;
}

void session_close(session *connection) {
    if (connection) {
        world_close(connection->live);
        store_close(connection->records);
        free(connection);
    }
}

/* The writer goes last, so that it is the one to fold the log into the file. */
void open_save_disconnect(open_save *save) {
    while (save->idle_readers) {
        session *next = save->idle_readers->next_idle;
        session_close(save->idle_readers);
        save->idle_readers = next;
    }
    save->idle_count = 0;
    session_close(save->writer);
    save->writer = NULL;
}

void open_save_disown(open_save *save) {
    open_save_disconnect(save);
    atomic_store(&save->owned, false);
    tenure_release(&save->lock);
}

static void close_save(open_save *save) {
    open_save_disown(save);
    pthread_mutex_destroy(&save->advancing);
    rider_queue_destroy(&save->riders);
    pthread_rwlock_destroy(&save->reading);
    pthread_mutex_destroy(&save->idle_mutex);
    pthread_cond_destroy(&save->reader_returned);
    free(save);
}

void host_let_go(host *saves) {
    while (saves->newest) {
        open_save *older = saves->newest->older;
        close_save(saves->newest);
        saves->newest = older;
    }
}

void host_close(host *saves) {
    if (!saves) {
        return;
    }
    host_interrupt(saves);
    bulletin_close(saves->listeners.others);
    job_board_close(&saves->jobs);
    host_let_go(saves);
    depot_close(&saves->kept);
    pool_destroy(saves->def.pool);
    pthread_mutex_destroy(&saves->founding);
    pthread_mutex_destroy(&saves->mutex);
    free(saves);
}

status host_check_id(const char *id, error *err) {
    return text_is_id(id)
               ? STATUS_OK
               : FAIL(err, STATUS_NOT_FOUND, "there is no save \"%.80s\": an id is " ID_RULE, id);
}

static open_save *make_entry(const char *id) {
    open_save *save = calloc(1, sizeof *save);
    if (save) {
        snprintf(save->id, sizeof save->id, "%s", id);
        pthread_mutex_init(&save->advancing, NULL);
        save->writing = TURNSTILE_INITIALIZER;
        rider_queue_init(&save->riders);
        /* By default a steady stream of readers would keep a deletion waiting for ever. */
        save->reading = (pthread_rwlock_t)PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
        pthread_mutex_init(&save->idle_mutex, NULL);
        waiting_init(&save->reader_returned);
    }
    return save;
}

/* Takes the entry for `id` out of the list, if it is there, and closes those that are surplus. */
static open_save *take_entry(host *saves, const char *id) {
    open_save *found = NULL;
    size_t kept = 0;
    for (open_save **link = &saves->newest; *link;) {
        open_save *save = *link;
        bool is_of_use = open_save_is_kept(saves, save);
        if (saves->kept.file[0] || strcmp(save->id, id) == 0) {
            *link = save->older;
            found = save;
        } else if (save->users == 0 && (kept >= MOST_OPEN_SAVES || !is_of_use)) {
            *link = save->older;
            close_save(save);
        } else {
            link = &save->older;
            kept++;
        }
    }
    return found;
}

status host_acquire(host *saves, const char *id, open_save **save, error *err) {
    TRY(host_check_id(id, err));
    pthread_mutex_lock(&saves->mutex);
    open_save *entry = take_entry(saves, id);
    entry = entry ? entry : make_entry(id);
    if (entry) {
        entry->users++;
        entry->older = saves->newest;
        saves->newest = entry;
    }
    pthread_mutex_unlock(&saves->mutex);
    *save = entry;
    return ALLOCATED(entry, err);
}

void host_release(host *saves, open_save *save) {
    pthread_mutex_lock(&saves->mutex);
    save->users--;
    pthread_mutex_unlock(&saves->mutex);
}
