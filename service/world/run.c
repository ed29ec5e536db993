#include "service/world/run.h"

#include <stdio.h>
#include <string.h>

#include "schema/base/waiting.h"
#include "service/career/career.h"
#include "service/step/flight.h"
#include "service/world/foregone.h"
#include "service/world/grid.h"
#include "service/world/leases.h"
#include "service/world/rails.h"
#include "service/world/watch.h"
#include "service/world/work.h"
#include "storage/sql/vessels.h"

enum { DUE_BATCH = 256, WORK_BETWEEN_CLOCK_READS = 10 * WORK_OF_A_MILESTONE };

/* How far the store's index has been read: every vessel up to here is resident. */
typedef struct frontier {
    double due;
    char id[ID_SIZE];
    bool exhausted;
} frontier;

double wall_clock(void) {
    return waiting_now();
}

static status read_due(world *live, frontier *read, double horizon, arena *scratch, error *err) {
    vessel_list batch;
    TRY(store_list_due(live->records, (due_key){read->due, read->id}, horizon, DUE_BATCH, &batch,
                       scratch, err));
    for (const vessel_record *record = batch.items; record < batch.items + batch.count; record++) {
        vessel *craft = NULL;
        TRY(residents_admit(live, record, &craft, err));
        read->due = record->next.time;
        snprintf(read->id, sizeof read->id, "%s", record->id);
    }
    read->exhausted = batch.count < DUE_BATCH;
    return STATUS_OK;
}

static bool is_within(const frontier *read, const vessel *craft) {
    return craft &&
           (craft->record.next.time < read->due ||
            (craft->record.next.time == read->due && strcmp(craft->record.id, read->id) <= 0));
}

/* Reads from the store until no vessel left there can be due before the first in the queue. */
static status fill_due(world *live, frontier *read, double horizon, error *err) {
    while (!read->exhausted && !is_within(read, queue_first(&live->due))) {
        arena scratch = {0};
        status result = read_due(live, read, horizon, &scratch, err);
        arena_release(&scratch);
        TRY(result);
    }
    return STATUS_OK;
}

/* Moves to an instant that may lie between steps. A step at that same instant is still to come. */
static void reach(world *live, double time) {
    live->now = fmax(live->now, time);
    int64_t following = grid_at_or_after(live->save.settings.step, live->now);
    live->next_step = following > live->next_step ? following : live->next_step;
}

static status take_step(world *live, int64_t index, error *err) {
    live->now = grid_time(live->save.settings.step, index);
    live->next_step = index + 1;
    live->work_left -= WORK_OF_A_GRID_STEP;
    live->stepping = true;
    status result = flight_step(live, index, err);
    live->stepping = false;
    TRY(result);
    return watch_step(live, index, err);
}

/* Does the one next thing, if it is due by `horizon`. At one instant vessels come first, then the
 * step, the career and leases. */
static status run_next(world *live, double horizon, bool *done, error *err) {
    int64_t index = flight_next_step(live);
    index = index < watch_next_step(live) ? index : watch_next_step(live);
    double step_time = index == INT64_MAX ? INFINITY : grid_time(live->save.settings.step, index);
    vessel *craft = queue_first(&live->due);
    double vessel_time = craft ? craft->record.next.time : INFINITY;
    double career_time = career_next_time(live);
    double first = fmin(fmin(vessel_time, step_time), fmin(career_time, leases_next_time(live)));
    *done = first > horizon;
    if (*done) {
        return STATUS_OK;
    }
    if (vessel_time > first && step_time == first) {
        return take_step(live, index, err);
    }
    reach(live, first);
    if (craft && vessel_time == first) {
        return rails_arrive(live, craft, err);
    }
    return career_time == first ? career_arrive(live, err) : leases_expire(live, err);
}

double world_stopping_time(const world *live, double target) {
    double step = live->save.settings.step;
    double reached = grid_time(step, grid_after(step, target) - 1);
    return live->save.observers.count > 0 ? fmax(target, reached) : target;
}

/* Looks through the events from `*seen` on, and returns whether one is newly found. */
static bool find_stop(const world *live, run_plan *plan, size_t *seen) {
    const event_list *log = &live->journal.events;
    for (; !plan->found && *seen < log->count; ++*seen) {
        const event_record *event = &log->items[*seen];
        if (event_set_has(plan->stop_on, event->type) && !event->expendable) {
            plan->found = true;
            plan->event = *event;
            return true;
        }
    }
    return false;
}

/* Each thousand islands take some 15 ms to commit, which should be a small share of a run. */
static bool is_overdue(const world *live, const run_plan *plan) {
    enum { USUAL_ISLANDS = 1000, ISLANDS_A_SECOND = 4000 };
    double grace = ((double)flight_island_count(live) - USUAL_ISLANDS) / ISLANDS_A_SECOND;
    return wall_clock() > fmax(plan->deadline, fmin(plan->deadline + grace, plan->latest));
}

/* A prediction is refused once its work is spent, or if it `looks_ahead`, once that is certain. */
static status check_work(const world *copy, double target, bool looks_ahead, error *err) {
    double spent_by = looks_ahead ? foregone_exhaustion(copy, target) : INFINITY;
    spent_by = copy->work_left < 0 ? copy->now : spent_by;
    return isinf(spent_by)
               ? STATUS_OK
               : FAIL(err, STATUS_TOO_COSTLY,
                      "the prediction passes the limit on work by %g s; ask for a nearer time",
                      spent_by);
}

status world_run_plan(world *live, run_plan *plan, error *err) {
    frontier read = {.due = -INFINITY, .exhausted = !live->records};
    double target = world_stopping_time(live, plan->target);
    double start = live->now;
    size_t seen = live->journal.events.count;
    int64_t next_clock_read = live->work_left - WORK_BETWEEN_CLOCK_READS;
    TRY(watch_start(live, err));
    for (bool done = false; !done;) {
        TRY(fill_due(live, &read, target, err));
        TRY(run_next(live, target, &done, err));
        bool takes_stock = live->work_left < next_clock_read;
        TRY(live->records ? STATUS_OK : check_work(live, target, takes_stock, err));
        bool stops = find_stop(live, plan, &seen) || (plan->bounded && live->work_left < 0);
        if (takes_stock) {
            next_clock_read = live->work_left - WORK_BETWEEN_CLOCK_READS;
            stops = stops || (live->now > start && is_overdue(live, plan));
        }
        target = stops ? fmin(target, world_stopping_time(live, live->now)) : target;
    }
    world_set_time(live, target);
    return STATUS_OK;
}

status world_run(world *live, double target, double deadline, error *err) {
    return world_run_plan(live, &(run_plan){.target = target, .deadline = deadline}, err);
}
