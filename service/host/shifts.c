/* Keeping time in PostgreSQL: every service and worker claims whichever save has been due the
 * longest, ticks it once, and gives it back.
 *
 * A save that is played or watched ticks too often for that, and is slow to take up. So whoever
 * last wrote it follows it from its own timetable. Each tick puts its due time off, and the others
 * claim it only if those ticks stop. */
#include "service/host/keeper.h"
#include "service/host/log.h"
#include "service/world/run.h"
#include "storage/sql/postgres/parking.h"

/* [s] Of wall time. The last doubles with each failure. */
static const double IDLE_PAUSE = 0.1, CUT_OFF_PAUSE = 0.5, NO_ROOM_PAUSE = 10, FAILURE_PAUSE = 0.5;

#define CANNOT_RUN "the clock cannot run"

static void give_back(const timekeeper *keeper, lease *turn, const char *failure) {
    bool parked = lease_end_tick(turn, failure ? FAILURE_PAUSE : QUIET_TICK, failure);
    if (failure) {
        LOG(host_log(keeper->saves), parked ? LOG_ERROR : LOG_WARN,
            parked ? "the save is parked" : CANNOT_RUN, {"save", .text = turn->save},
            {"detail", .text = failure});
    }
}

static void settle(timetable_entry *entry, const tick_outcome *outcome) {
    bool is_demanding = entry->observed || outcome->frame_rate > 0 || outcome->behind;
    entry->ticking = false;
    entry->running =
        entry->running && is_demanding && !outcome->fails && outcome->result != STATUS_NOT_FOUND;
    entry->due = keeper_next_tick(entry, outcome);
}

/* A full disk is not held against a save, or it would park them all. */
static void work(timekeeper *keeper, lease *turn, tick_outcome *outcome) {
    keeper_catch_up(keeper, turn->save, outcome);
    if (outcome->result == STATUS_NO_ROOM) {
        lease_end_tick(turn, NO_ROOM_PAUSE, NULL);
        LOG(host_log(keeper->saves), LOG_ERROR, CANNOT_RUN, {"save", .text = turn->save},
            {"detail", .text = outcome->cause});
    } else {
        give_back(keeper, turn, outcome->fails ? outcome->cause : NULL);
    }
}

static void follow(timekeeper *keeper, timetable_entry *entry) {
    lease turn = {0};
    tick_outcome outcome = {wall_clock(), .result = STATUS_BUSY};
    entry->ticking = true;
    pthread_mutex_unlock(&keeper->mutex);
    lease_take(keeper->saves->kept.shared, entry->id, PURPOSE_ADVANCE, 0, &turn, &(error){0});
    if (turn.site) {
        work(keeper, &turn, &outcome);
    }
    pthread_mutex_lock(&keeper->mutex);
    settle(entry, &outcome);
}

static void work_claimed(timekeeper *keeper, lease *turn, int64_t failures) {
    tick_outcome outcome = {wall_clock(), .result = STATUS_BUSY};
    timetable_entry *entry = timetable_enter(&keeper->table, turn->save);
    bool is_free = entry && !entry->ticking;
    if (is_free) {
        entry->ticking = true;
    }
    pthread_mutex_unlock(&keeper->mutex);
    if (failures >= MOST_TICK_FAILURES) {
        give_back(keeper, turn, "each worker that takes it dies or stalls");
    } else if (is_free) {
        work(keeper, turn, &outcome);
    } else {
        give_back(keeper, turn, NULL);
    }
    pthread_mutex_lock(&keeper->mutex);
    if (is_free) {
        settle(entry, &outcome);
    }
}

static void note_contact(timekeeper *keeper, status result, const error *err) {
    bool cut_off = result != STATUS_OK;
    if (cut_off != keeper->cut_off) {
        LOG(host_log(keeper->saves), cut_off ? LOG_ERROR : LOG_INFO,
            cut_off ? "no save can be claimed" : "the database is back",
            {"detail", .text = cut_off ? err->detail : NULL});
    }
    keeper->cut_off = cut_off;
}

/* Metrics are wanted most when the database is away, so they never ask it themselves. */
static void count_parked(timekeeper *keeper) {
    static const double COUNTING_PAUSE = 1;
    if (keeper->cut_off || wall_clock() < keeper->count_due) {
        return;
    }
    int64_t count = 0;
    keeper->count_due = wall_clock() + COUNTING_PAUSE;
    pthread_mutex_unlock(&keeper->mutex);
    if (parking_count(keeper->saves->kept.shared, &count, &(error){0}) == STATUS_OK) {
        atomic_store(&keeper->saves->counted.parked, (uint64_t)count);
    }
    pthread_mutex_lock(&keeper->mutex);
}

/* While nothing is due one thread looks; each that finds a save wakes the next. */
static void claim(timekeeper *keeper) {
    lease turn;
    int64_t failures = 0;
    error err = {0};
    keeper->search_due = wall_clock() + (keeper->cut_off ? CUT_OFF_PAUSE : IDLE_PAUSE);
    timetable_sweep(&keeper->table);
    pthread_mutex_unlock(&keeper->mutex);
    status result = lease_claim_due(keeper->saves->kept.shared, &turn, &failures, &err);
    pthread_mutex_lock(&keeper->mutex);
    note_contact(keeper, result, &err);
    if (turn.site) {
        keeper->search_due = wall_clock();
        pthread_cond_signal(&keeper->changed);
        work_claimed(keeper, &turn, failures);
        keeper->search_due = fmin(keeper->search_due, wall_clock());
    }
    count_parked(keeper);
}

const keeper_manner IN_SHIFTS = {claim, follow, .follows_all = false};
