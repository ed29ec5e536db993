#include "service/host/timekeeper.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "service/host/journey.h"
#include "service/host/log.h"
#include "service/host/open_save.h"
#include "service/host/timetable.h"
#include "service/host/waiting.h"

/* So that a few slow or locked saves do not hold up the rest. */
enum { KEEPER_THREADS = 4 };

/* [s] Of wall time. A save with observers is being played, so its states should be fresh. */
static const double OBSERVED_TICK = 0.04, QUIET_TICK = 0.5, RETRY_PAUSE = 10, SURVEY_PERIOD = 2;

struct timekeeper {
    host *saves;
    commit_listener listener;
    pthread_t threads[KEEPER_THREADS];
    size_t thread_count;
    atomic_bool stopping;
    pthread_mutex_t mutex; /* Guards the rest. It is never held across a call of the host. */
    pthread_cond_t changed;
    timetable table;
    double survey_due;
    bool surveying;
};

static void note_clock(timekeeper *keeper, const char *id, const save_record *save) {
    pthread_mutex_lock(&keeper->mutex);
    timetable_entry *entry = timetable_enter(&keeper->table, id);
    if (entry) {
        bool running = save->clock.running;
        bool observed = save->observers.count > 0;
        if ((running && !entry->running) || (observed && !entry->observed)) {
            entry->due = 0;
            pthread_cond_signal(&keeper->changed);
        }
        entry->running = running;
        entry->observed = observed;
    }
    pthread_mutex_unlock(&keeper->mutex);
}

static void hear(void *context, const commit_news *news) {
    timekeeper *keeper = context;
    if (news->save) {
        note_clock(keeper, news->id, news->save);
        return;
    }
    pthread_mutex_lock(&keeper->mutex);
    keeper->survey_due = 0;
    pthread_cond_signal(&keeper->changed);
    pthread_mutex_unlock(&keeper->mutex);
}

/* A reader's snapshot may be older than what was last heard, so it only ever starts a clock. */
static status read_clock(world *live, void *context, error *err) {
    (void)err;
    const save_record *save = world_save(live);
    if (save->clock.running) {
        note_clock(context, save->id, save);
    }
    return STATUS_OK;
}

static uint64_t stamp_of_file(const char *path) {
    enum { MIXER = 1000000007 };
    struct stat facts;
    if (stat(path, &facts) != 0 || facts.st_size == 0) {
        return 0;
    }
    return (((uint64_t)facts.st_ino * MIXER + (uint64_t)facts.st_size) * MIXER +
            (uint64_t)facts.st_mtim.tv_sec) *
               MIXER +
           (uint64_t)facts.st_mtim.tv_nsec;
}

/* Returns a number that changes with any commit to the save. */
static uint64_t stamp_of_save(const host *saves, const char *id) {
    char path[PATH_MAX];
    char log[PATH_MAX];
    error ignored;
    if (host_path(saves, id, path, &ignored) != STATUS_OK ||
        path_format(log, &ignored, "%s-wal", path) != STATUS_OK) {
        return 0;
    }
    return stamp_of_file(path) ^ stamp_of_file(log);
}

static void survey_save(timekeeper *keeper, const char *id) {
    uint64_t stamp = stamp_of_save(keeper->saves, id);
    pthread_mutex_lock(&keeper->mutex);
    timetable_entry *entry = timetable_enter(&keeper->table, id);
    bool unread = entry && !entry->running && entry->stamp != stamp;
    if (entry) {
        entry->listed = true;
        entry->stamp = stamp;
    }
    pthread_mutex_unlock(&keeper->mutex);
    error err;
    status result = unread ? host_peek(keeper->saves, id, read_clock, keeper, &err) : STATUS_OK;
    if (result == STATUS_BUSY) {
        pthread_mutex_lock(&keeper->mutex);
        entry->stamp = 0;
        pthread_mutex_unlock(&keeper->mutex);
    } else if (result != STATUS_OK && result != STATUS_NOT_FOUND) {
        LOG(host_log(keeper->saves), LOG_ERROR, "the save cannot be read", {"save", .text = id},
            {"detail", .text = err.detail});
    }
}

/* Finds the clocks that were running at the start, and those that other processes start. */
static void survey(timekeeper *keeper) {
    keeper->surveying = true;
    keeper->survey_due = wall_clock() + SURVEY_PERIOD;
    pthread_mutex_unlock(&keeper->mutex);
    arena memory = {0};
    text_list ids = {0};
    host_list(keeper->saves, &ids, &memory, &(error){0});
    for (size_t i = 0; i < ids.count && !atomic_load(&keeper->stopping); i++) {
        survey_save(keeper, ids.items[i]);
    }
    arena_release(&memory);
    pthread_mutex_lock(&keeper->mutex);
    timetable_sweep(&keeper->table);
    keeper->surveying = false;
}

static status catch_up(timekeeper *keeper, const char *id, bool *behind, error *err) {
    advance_request request;
    advance_reply reply;
    arena memory = {0};
    record_init(&ADVANCE_REQUEST, &request);
    request.catch_up = true;
    advance_controls controls = {.cancelled = &keeper->stopping, .follows = true};
    status result = host_advance(keeper->saves, id, &request, controls, &reply, &memory, err);
    *behind = result == STATUS_OK && !reply.stopped_by && reply.to < reply.target;
    arena_release(&memory);
    return result;
}

static void tick(timekeeper *keeper, timetable_entry *entry) {
    entry->ticking = true;
    pthread_mutex_unlock(&keeper->mutex);
    double began = wall_clock();
    bool behind = false;
    error err = {0};
    status result = catch_up(keeper, entry->id, &behind, &err);
    bool fails = result != STATUS_OK && result != STATUS_BUSY && result != STATUS_NOT_FOUND;
    if (fails && !entry->failing) {
        char text[ERROR_TEXT_SIZE];
        LOG(host_log(keeper->saves), LOG_ERROR, "the clock cannot run", {"save", .text = entry->id},
            {"detail", .text = error_describe(&err, text)});
    }
    double frame_period = 1 / fmax(host_frame_rate(keeper->saves, entry->id), 1 / QUIET_TICK);
    pthread_mutex_lock(&keeper->mutex);
    entry->ticking = false;
    entry->failing = fails;
    if (result == STATUS_NOT_FOUND) {
        entry->running = false;
        entry->stamp = 0;
    }
    double period = entry->observed ? fmin(OBSERVED_TICK, frame_period) : frame_period;
    entry->due = began + (fails ? RETRY_PAUSE : behind ? 0 : period);
}

static void *keep_time(void *context) {
    timekeeper *keeper = context;
    pthread_mutex_lock(&keeper->mutex);
    while (!atomic_load(&keeper->stopping)) {
        timetable_entry *entry = timetable_first_due(&keeper->table);
        double now = wall_clock();
        double survey_due = keeper->surveying ? now + SURVEY_PERIOD : keeper->survey_due;
        if (survey_due <= now) {
            survey(keeper);
        } else if (entry && entry->due <= now) {
            tick(keeper, entry);
        } else {
            waiting_until(&keeper->changed, &keeper->mutex,
                          fmin(survey_due, entry ? entry->due : INFINITY));
        }
    }
    pthread_mutex_unlock(&keeper->mutex);
    return NULL;
}

status timekeeper_start(host *saves, timekeeper **started, error *err) {
    timekeeper *keeper = calloc(1, sizeof *keeper);
    TRY(ALLOCATED(keeper, err));
    waiting_init(&keeper->changed);
    pthread_mutex_init(&keeper->mutex, NULL);
    keeper->saves = saves;
    keeper->listener = (commit_listener){.hear = hear, .context = keeper};
    host_listen(saves, &keeper->listener);
    for (; keeper->thread_count < KEEPER_THREADS; keeper->thread_count++) {
        if (pthread_create(&keeper->threads[keeper->thread_count], NULL, keep_time, keeper) != 0) {
            timekeeper_stop(keeper);
            return FAIL(err, STATUS_NO_MEMORY, "no thread can be started for the clocks");
        }
    }
    *started = keeper;
    return STATUS_OK;
}

void timekeeper_stop(timekeeper *keeper) {
    if (!keeper) {
        return;
    }
    pthread_mutex_lock(&keeper->mutex);
    atomic_store(&keeper->stopping, true);
    pthread_cond_broadcast(&keeper->changed);
    pthread_mutex_unlock(&keeper->mutex);
    for (size_t i = 0; i < keeper->thread_count; i++) {
        pthread_join(keeper->threads[i], NULL);
    }
    host_unlisten(keeper->saves, &keeper->listener);
    timetable_release(&keeper->table);
    pthread_cond_destroy(&keeper->changed);
    pthread_mutex_destroy(&keeper->mutex);
    free(keeper);
}
