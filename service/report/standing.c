#include "service/report/standing.h"

#include <stdlib.h>
#include <string.h>

#include "service/career/funds.h"
#include "service/report/digest.h"
#include "service/world/residents.h"
#include "storage/sql/career.h"
#include "storage/sql/census.h"

/* Funds that were set during the past count from what they were set to. */
static status find_opening_balance(world *live, double *funds, arena *memory, error *err) {
    entry_list first;
    TRY(store_list_entries(live->records, 0, 1, &first, memory, err));
    *funds = first.count > 0 && first.items->type == ENTRY_ADJUSTMENT ? first.items->balance : 0;
    return STATUS_OK;
}

static status take_funds(world *live, report_record *report, arena *memory, error *err) {
    report_funds funds = {NAN, NAN};
    TRY(funds_at(live, report->time, &funds.now, memory, err));
    if (isnan(funds.now)) {
        return STATUS_OK;
    }
    TRY(isnan(report->since) ? STATUS_OK : funds_at(live, report->since, &funds.then, memory, err));
    TRY(isnan(funds.then) ? find_opening_balance(live, &funds.then, memory, err) : STATUS_OK);
    TRY(ARENA_NEW(memory, report->funds, 1, err));
    *report->funds = funds;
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
