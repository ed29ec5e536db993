#include "service/report/standing.h"

#include <stdlib.h>
#include <string.h>

#include "service/career/funds.h"
#include "service/report/digest.h"
#include "service/world/residents.h"
#include "storage/sql/career.h"
#include "storage/sql/census.h"

/* Returns how many of the career's days end after `from`, and by `to`. */
static double days_between(const career_record *career, double from, double to) {
    return fmax(0, floor(to / career->day) - floor(from / career->day));
}

/* Returns the balance at `since`, given the first stored entry after it, or null. One entry may
 * hold many days, and the latest days are in none. */
static double balance_at(const career_record *career, const entry_record *next, double since,
                         double now) {
    if (!next) {
        double days = days_between(career, fmax(since, career->booked), now);
        return career->funds - days * (career->income - career->upkeep);
    }
    if (next->type == ENTRY_DAILY && next->days > 0) {
        double share = fmin(1, days_between(career, since, next->time) / (double)next->days);
        return next->balance - share * next->amount;
    }
    bool opens_ledger = next->seq == 1 && next->type == ENTRY_ADJUSTMENT;
    return opens_ledger ? next->balance : next->balance - next->amount;
}

static status take_funds(world *live, report_record *report, arena *memory, error *err) {
    career_record career;
    TRY(funds_describe(live, &career, err));
    if (isnan(career.funds)) {
        return STATUS_OK;
    }
    double since = isnan(report->since) ? -INFINITY : report->since;
    entry_record *next = NULL;
    TRY(store_find_entry_after(live->records, since, &next, memory, err));
    TRY(ARENA_NEW(memory, report->funds, 1, err));
    double then = balance_at(&career, next, since, report->time);
    *report->funds = (report_funds){round(100 * then) / 100, career.funds};
    return STATUS_OK;
}

status standing_take(world *live, report_record *report, arena *memory, error *err) {
    TRY(store_count_fleet(live->records, &report->fleet, memory, err));
    TRY(store_count_contracts(live->records, &report->contracts, memory, err));
    TRY(store_count_crew(live->records, &report->crew, memory, err));
    return take_funds(live, report, memory, err);
}

static int by_deadline(const void *first, const void *second) {
    const contract_record *a = first, *b = second;
    if (a->deadline.seconds != b->deadline.seconds) {
        return a->deadline.seconds < b->deadline.seconds ? -1 : 1;
    }
    return strcmp(a->id, b->id);
}

/* Gives the contracts that have a deadline, and that the world's run has not ended. */
static status list_open(world *live, contract_list *open, arena *memory, error *err) {
    event_list foreseen = world_events(live);
    name_map ended = {0};
    TRY(store_list_active_contracts(live->records, open, memory, err));
    status result = STATUS_OK;
    for (size_t i = 0; i < foreseen.count && result == STATUS_OK; i++) {
        event_record *event = &foreseen.items[i];
        result = event->contract ? name_map_put(&ended, event->contract, event, err) : STATUS_OK;
    }
    size_t kept = 0;
    for (size_t i = 0; i < open->count; i++) {
        if (isfinite(open->items[i].deadline.seconds) && !name_map_get(&ended, open->items[i].id)) {
            open->items[kept++] = open->items[i];
        }
    }
    open->count = kept;
    name_map_release(&ended);
    return result;
}

status standing_list_deadlines(world *live, report_record *report, arena *memory, error *err) {
    contract_list open;
    TRY(list_open(live, &open, memory, err));
    qsort(open.items, open.count, sizeof *open.items, by_deadline);
    report->deadlines.count = open.count < MOST_OTHER_ITEMS ? open.count : MOST_OTHER_ITEMS;
    report->more_deadlines = (int64_t)(open.count - report->deadlines.count);
    TRY(ARENA_NEW(memory, report->deadlines.items, report->deadlines.count, err));
    for (size_t i = 0; i < report->deadlines.count; i++) {
        const contract_record *contract = &open.items[i];
        report_item *item = &report->deadlines.items[i];
        *item = item_of(event_of(EVENT_CONTRACT_FAILED, NULL, contract->deadline.seconds));
        item->severity = SEVERITY_NOTICE;
        item->event.contract = contract->id;
        item->event.message = "is due";
        item->summary = arena_format(memory, "Contract due: %s",
                                     contract->name ? contract->name : contract->id);
        TRY(ALLOCATED(item->summary, err));
    }
    return STATUS_OK;
}
