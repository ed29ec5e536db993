/* The inside of a host: each save that it has open, with its connections and its locks. */
#ifndef SERVICE_HOST_OPEN_SAVE_H
#define SERVICE_HOST_OPEN_SAVE_H

#include <stdatomic.h>

#include "schema/base/text.h"
#include "service/host/access.h"
#include "service/host/host.h"
#include "service/host/job_board.h"
#include "service/host/listeners.h"
#include "service/host/riders.h"
#include "service/host/tally.h"
#include "service/host/turnstile.h"
#include "service/world/world.h"
#include "storage/depot/depot.h"
#include "storage/files.h"

/* A connection, and the world over it. */
typedef struct session {
    store *records;
    world *live;
    uint64_t edition; /* The save's, before a reader last asked the database; 1 if unknown. */
    struct session *next_idle;
} session;

/* Locks are taken in the order in which they stand here. */
typedef struct open_save {
    char id[ID_SIZE];

    pthread_mutex_t advancing; /* Held for a whole advance, so that two add up. */
    turnstile writing;         /* Held for one transaction. Guards `lock` and `writer`. */
    tenure lock;
    session *writer;
    rider_queue riders;

    pthread_rwlock_t reading; /* Held alone by whoever replaces or deletes the file. */
    pthread_mutex_t idle_mutex;
    session *idle_readers; /* Of a file, kept only while it is owned, and so is not replaced. */
    size_t idle_count, lent_count;
    pthread_cond_t reader_returned;
    atomic_bool owned;
    atomic_uint_fast64_t edition; /* Rises as a commit starts and as it ends: odd meanwhile. */

    /* Guarded by the host's mutex: */
    size_t users;
    struct open_save *older;
} open_save;

struct host {
    depot kept;
    char url[OWNER_URL_SIZE];
    world_def def;
    double (*calendar)(void);
    webhook_set webhooks;
    struct logger *log;
    tally counted;
    pthread_mutex_t founding; /* Held by host_found, before any lock of a save. */
    job_board jobs;
    listener_list listeners;
    atomic_bool interrupted;
    pthread_mutex_t mutex;
    open_save *newest; /* In order of last use. */
};

static inline bool host_owns_by_turns(const host *saves) {
    return saves->kept.kind->is_owned_by_turns;
}

/* Returns whether the save's connections may stay open for the next request. */
static inline bool open_save_is_kept(const host *saves, const open_save *save) {
    return atomic_load(&save->owned) || host_owns_by_turns(saves);
}

/* Gives the entry for `id`, whether or not such a save exists, until it is released. */
status host_acquire(host *saves, const char *id, open_save **save, error *err);
void host_release(host *saves, open_save *save);

status session_open(const host *saves, open_save *save, sql_access access, session **opened,
                    error *err);

/* Takes null. */
void session_close(session *connection);

/* The caller holds `writing`. */
status open_save_find(const host *saves, const open_save *save, bool *exists, error *err);

/* Runs `task` on a reader. The caller holds `reading`. host_glance says what `glances` means. */
status open_save_read(const host *saves, open_save *save, bool glances, world_task *task,
                      void *context, error *err);

/* Takes the save, whether or not it exists. The caller holds `writing`. */
status open_save_own(const host *saves, open_save *save, double patience, error *err);

/* The same, but only if it exists. */
status open_save_own_existing(const host *saves, open_save *save, double patience, error *err);

/* Does that, and opens its writer. */
status open_save_ready(const host *saves, open_save *save, double patience, error *err);

/* Leaves `writing`. A save owned by turns is given up, though its connections stay for the next. */
void open_save_end_turn(const host *saves, open_save *save);

/* Runs `action` with no reader or writer in the save, which it may replace or delete. */
status host_alone(host *saves, const char *id,
                  status (*action)(const host *, open_save *, void *, error *), void *context,
                  error *err);

/* Closes every connection of a save that nobody else is using. */
void open_save_disconnect(open_save *save);

/* Does that, and gives the save up. */
void open_save_disown(open_save *save);

#endif
