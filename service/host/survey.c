/* Keeping time in a folder: one service follows every running clock there. */
#include "service/host/keeper.h"
#include "service/host/log.h"
#include "service/world/run.h"

/* [s] Of wall time. */
static const double RETRY_PAUSE = 10, SURVEY_PERIOD = 2;

/* A reader's snapshot may be older than what was last heard, so it only ever starts a clock. */
static status read_clock(world *live, void *context, error *err) {
    (void)err;
    const save_record *save = world_save(live);
    if (save->clock.running) {
        keeper_note_clock(context, save);
    }
    return STATUS_OK;
}

static void survey_save(timekeeper *keeper, const char *id) {
    uint64_t stamp = depot_stamp(&keeper->saves->kept, id);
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
    keeper->search_due = wall_clock() + SURVEY_PERIOD;
    keeper->surveying = true;
    pthread_mutex_unlock(&keeper->mutex);
    arena memory = {0};
    text_list ids = {0};
    host_list(keeper->saves, (depot_filter){0}, &ids, &memory, &(error){0});
    for (size_t i = 0; i < ids.count && !atomic_load(&keeper->stopping); i++) {
        survey_save(keeper, ids.items[i]);
    }
    arena_release(&memory);
    pthread_mutex_lock(&keeper->mutex);
    timetable_sweep(&keeper->table);
    keeper->surveying = false;
    pthread_cond_broadcast(&keeper->changed); /* The others may be waiting with no limit. */
}

static void tick(timekeeper *keeper, timetable_entry *entry) {
    tick_outcome outcome;
    entry->ticking = true;
    pthread_mutex_unlock(&keeper->mutex);
    keeper_catch_up(keeper, entry->id, &outcome);
    if (outcome.fails && !entry->failing) {
        LOG(host_log(keeper->saves), LOG_ERROR, "the clock cannot run", {"save", .text = entry->id},
            {"detail", .text = outcome.cause});
    }
    pthread_mutex_lock(&keeper->mutex);
    entry->ticking = false;
    entry->failing = outcome.fails;
    if (outcome.result == STATUS_NOT_FOUND) {
        entry->running = false;
        entry->stamp = 0;
    }
    entry->due = outcome.fails ? outcome.began + RETRY_PAUSE : keeper_next_tick(entry, &outcome);
}

const keeper_manner SURVEYING = {survey, tick, .follows_all = true};
