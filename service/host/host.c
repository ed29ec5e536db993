#include "service/host/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "service/host/open_save.h"
#include "service/host/waiting.h"

/* Each open save holds a dozen files or so; past this many, the longest unused is given up. */
enum { MOST_OPEN_SAVES = 48 };

status host_open(const host_def *def, host **opened, error *err) {
    host *saves = calloc(1, sizeof *saves);
    TRY(ALLOCATED(saves, err));
    status result = def->file ? path_format(saves->file, err, "%s", def->file)
                              : path_format(saves->folder, err, "%s", def->folder);
    if (result == STATUS_OK) {
        saves->def = (world_def){def->simd, pool_create(def->threads), def->kernels,
                                 &saves->counted.stepping};
        result = ALLOCATED(saves->def.pool, err);
    }
    if (result != STATUS_OK) {
        free(saves);
        return result;
    }
    saves->calendar = def->calendar ? def->calendar : calendar_clock;
    saves->webhooks = def->webhooks;
    saves->webhooks.log = saves->log = def->log;
    saves->webhooks.counted = &saves->counted;
    pthread_mutex_init(&saves->founding, NULL);
    saves->jobs = JOB_BOARD_INITIALIZER;
    saves->listeners = LISTENER_LIST_INITIALIZER;
    pthread_mutex_init(&saves->mutex, NULL);
    *opened = saves;
    return STATUS_OK;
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

status session_open(const host *saves, const open_save *save, sql_access access, session **opened,
                    error *err) {
    session *connection = calloc(1, sizeof *connection);
    TRY(ALLOCATED(connection, err));
    world_def def = saves->def;
    def.meter = access == SQL_READ ? NULL : def.meter;
    connection->edition = 1;
    status result = store_open(save->path, access, &connection->records, err);
    if (result == STATUS_OK) {
        result = world_open(connection->records, save->id, def, &connection->live, err);
    }
    if (result != STATUS_OK) {
        session_close(connection);
        error_in(err, "save %s", save->id);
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

bool open_save_exists(const open_save *save) {
    return access(save->path, F_OK) == 0;
}

status open_save_require(const open_save *save, error *err) {
    return open_save_exists(save)
               ? STATUS_OK
               : FAIL(err, STATUS_NOT_FOUND, "there is no save \"%s\"", save->id);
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
    ownership_release(save->path, &save->lock);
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
    job_board_close(&saves->jobs);
    host_let_go(saves);
    pool_destroy(saves->def.pool);
    pthread_mutex_destroy(&saves->founding);
    pthread_mutex_destroy(&saves->mutex);
    free(saves);
}

status host_path(const host *saves, const char *id, char path[PATH_MAX], error *err) {
    if (!text_is_id(id)) {
        return FAIL(err, STATUS_NOT_FOUND, "there is no save \"%.80s\": an id is " ID_RULE, id);
    }
    return saves->file[0] ? path_format(path, err, "%s", saves->file)
                          : path_format(path, err, "%s/%s.db", saves->folder, id);
}

static open_save *make_entry(const char *id, const char *path) {
    open_save *save = calloc(1, sizeof *save);
    if (save) {
        snprintf(save->id, sizeof save->id, "%s", id);
        snprintf(save->path, sizeof save->path, "%s", path);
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

/* Takes the entry for `path` out of the list, if it is there, and closes those that are surplus. */
static open_save *take_entry(host *saves, const char *path) {
    open_save *found = NULL;
    size_t kept = 0;
    for (open_save **link = &saves->newest; *link;) {
        open_save *save = *link;
        if (strcmp(save->path, path) == 0) {
            *link = save->older;
            found = save;
        } else if (save->users == 0 && (kept >= MOST_OPEN_SAVES || !atomic_load(&save->owned))) {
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
    char path[PATH_MAX];
    TRY(host_path(saves, id, path, err));
    pthread_mutex_lock(&saves->mutex);
    open_save *entry = take_entry(saves, path);
    entry = entry ? entry : make_entry(id, path);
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
