/* A save's reading connections, which are kept from one read to the next with all they remember. */
#include "schema/base/waiting.h"
#include "service/host/open_save.h"
#include "service/world/damage.h"
#include "service/world/run.h"

enum { MOST_IDLE_READERS = 4 };

/* [s] With that many readers out, most have only lost their core in the middle of a short read. So
 * one of them is waited for this long: a new one is slow to open, and remembers nothing. */
static const double READER_PATIENCE = 0.01;

static session *take_idle_reader(open_save *save) {
    pthread_mutex_lock(&save->idle_mutex);
    bool waits =
        !save->idle_readers && save->lent_count >= MOST_IDLE_READERS && atomic_load(&save->owned);
    double deadline = waits ? wall_clock() + READER_PATIENCE : 0;
    while (waits && !save->idle_readers && wall_clock() < deadline) {
        waiting_until(&save->reader_returned, &save->idle_mutex, deadline);
    }
    session *reader = save->idle_readers;
    if (reader) {
        save->idle_readers = reader->next_idle;
        save->idle_count--;
    }
    save->lent_count++;
    pthread_mutex_unlock(&save->idle_mutex);
    return reader;
}

/* Return `*reader` whether or not this succeeds. */
static status take_reader(const host *saves, open_save *save, session **reader, error *err) {
    *reader = take_idle_reader(save);
    return *reader ? STATUS_OK : session_open(saves, save, SQL_READ, reader, err);
}

static void return_reader(open_save *save, session *reader, bool reusable) {
    pthread_mutex_lock(&save->idle_mutex);
    save->lent_count--;
    bool kept = reader && reusable && !store_is_copy(reader->records) &&
                save->idle_count < MOST_IDLE_READERS;
    if (kept) {
        reader->next_idle = save->idle_readers;
        save->idle_readers = reader;
        save->idle_count++;
    }
    pthread_mutex_unlock(&save->idle_mutex);
    pthread_cond_signal(&save->reader_returned);
    session_close(kept ? NULL : reader);
}

static status run_reader(world *live, world_task *task, void *context, error *err) {
    status result = STATUS_OK;
    do {
        result = world_begin(live, err);
        result = result == STATUS_OK ? task(live, context, err) : result;
    } while (result != STATUS_OK && damage_triage(live));
    world_abandon(live);
    damage_forget(live);
    return result;
}

/* Nobody else commits to a save that the host owns. So while its edition stands, what a reader
 * remembers is the last commit, and the database need not be asked. */
static status run_current(open_save *save, session *reader, bool glances, world_task *task,
                          void *context, error *err) {
    uint64_t edition = atomic_load(&save->edition);
    if (glances && edition == reader->edition && edition % 2 == 0) {
        store_defer(reader->records);
        status result = run_reader(reader->live, task, context, err);
        if (!store_end_deferral(reader->records)) {
            return result;
        }
    }
    status result = run_reader(reader->live, task, context, err);
    reader->edition = result == STATUS_OK ? edition : 1;
    return result;
}

status open_save_read(const host *saves, open_save *save, bool glances, world_task *task,
                      void *context, error *err) {
    bool is_kept = open_save_is_kept(saves, save);
    session *reader = NULL;
    status result = take_reader(saves, save, &reader, err);
    if (result == STATUS_OK) {
        result =
            run_current(save, reader, glances && !host_owns_by_turns(saves), task, context, err);
    }
    return_reader(save, reader, is_kept);
    return result;
}
