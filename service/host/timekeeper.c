#include "service/host/timekeeper.h"

#include <stdlib.h>

#include "schema/base/waiting.h"
#include "service/host/journey.h"
#include "service/host/keeper.h"

/* So that a few slow or locked saves do not hold up the rest. */
enum { USUAL_THREADS = 4 };

/* [s] Of wall time. A save with observers is being played, so its states should be fresh. */
static const double OBSERVED_TICK = 0.04;

void keeper_note_clock(timekeeper *keeper, const save_record *save) {
    pthread_mutex_lock(&keeper->mutex);
    timetable_entry *entry = timetable_enter(&keeper->table, save->id);
    if (entry) {
        bool observed = save->observers.count > 0;
        bool follows = keeper->manner->follows_all || observed || entry->running || entry->ticking;
        bool running = save->clock.running && follows;
        if ((running && !entry->running) || (observed && !entry->observed)) {
            entry->due = 0;
            pthread_cond_signal(&keeper->changed);
        }
        entry->running = running;
        entry->observed = observed;
    }
    pthread_mutex_unlock(&keeper->mutex);
}

/* A save that another process has written is that one's to follow. */
static void hear(void *context, const commit_news *news) {
    timekeeper *keeper = context;
    if (news->save) {
        keeper_note_clock(keeper, news->save);
        return;
    }
    pthread_mutex_lock(&keeper->mutex);
    timetable_entry *entry = name_map_get(&keeper->table.by_id, news->id);
    if (!news->elsewhere) {
        keeper->search_due = 0;
        pthread_cond_signal(&keeper->changed);
    } else if (entry) {
        entry->running = false;
    }
    pthread_mutex_unlock(&keeper->mutex);
}

void keeper_catch_up(timekeeper *keeper, const char *id, tick_outcome *outcome) {
    advance_request request;
    advance_reply reply;
    arena memory = {0};
    error err = {0};
    record_init(&ADVANCE_REQUEST, &request);
    request.catch_up = true;
    advance_controls controls = {.cancelled = &keeper->stopping, .follows = true};
    outcome->began = wall_clock();
    status result = host_advance(keeper->saves, id, &request, controls, &reply, &memory, &err);
    outcome->result = result;
    outcome->fails = result != STATUS_OK && result != STATUS_BUSY && result != STATUS_NOT_FOUND;
    outcome->behind = result == STATUS_OK && !reply.stopped_by && reply.to < reply.target;
    outcome->frame_rate = host_frame_rate(keeper->saves, id);
    error_describe(&err, outcome->cause);
    arena_release(&memory);
}

double keeper_next_tick(const timetable_entry *entry, const tick_outcome *outcome) {
    double frame_period = 1 / fmax(outcome->frame_rate, 1 / QUIET_TICK);
    double period = entry->observed ? fmin(OBSERVED_TICK, frame_period) : frame_period;
    return outcome->behind ? wall_clock() : outcome->began + period;
}

/* Ticks and searches go in the order in which they came due, so that neither starves the other. */
static void *keep_time(void *context) {
    timekeeper *keeper = context;
    pthread_mutex_lock(&keeper->mutex);
    while (!atomic_load(&keeper->stopping)) {
        timetable_entry *entry = timetable_first_due(&keeper->table);
        double search_due = keeper->surveying ? INFINITY : keeper->search_due;
        double due = fmin(search_due, entry ? entry->due : INFINITY);
        if (due > wall_clock()) {
            waiting_until(&keeper->changed, &keeper->mutex, due);
        } else if (entry && due < search_due) {
            keeper->manner->tick(keeper, entry);
        } else {
            keeper->manner->search(keeper);
        }
    }
    pthread_mutex_unlock(&keeper->mutex);
    return NULL;
}

status timekeeper_start(host *saves, size_t threads, timekeeper **started, error *err) {
    TRY(host_listen_to_others(saves, err));
    timekeeper *keeper = calloc(1, sizeof *keeper);
    TRY(ALLOCATED(keeper, err));
    waiting_init(&keeper->changed);
    pthread_mutex_init(&keeper->mutex, NULL);
    keeper->saves = saves;
    keeper->manner = host_is_shared(saves) ? &IN_SHIFTS : &SURVEYING;
    keeper->listener = (commit_listener){.hear = hear, .context = keeper};
    host_listen(saves, &keeper->listener);
    threads = threads == 0 ? USUAL_THREADS : threads;
    for (; keeper->thread_count < threads && keeper->thread_count < MOST_KEEPER_THREADS;
         keeper->thread_count++) {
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
