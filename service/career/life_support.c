#include "service/career/life_support.h"

#include <stdio.h>

#include "schema/base/units.h"

enum { CAUSE_SIZE = 2 * ID_SIZE };

/* Counts through every supply of everyone aboard. Start it with just `parts`. */
typedef struct supply_scan {
    part_list parts;
    uint32_t part;
    size_t seat, next;
    crew_record *member;
    supply_record *supply;
} supply_scan;

static bool next_supply(supply_scan *scan) {
    for (; scan->part < scan->parts.count; scan->part++, scan->seat = 0) {
        crew_list crew = scan->parts.items[scan->part].crew;
        for (; scan->seat < crew.count; scan->seat++, scan->next = 0) {
            scan->member = &crew.items[scan->seat];
            if (scan->next < scan->member->supplies.count) {
                scan->supply = &scan->member->supplies.items[scan->next++];
                return true;
            }
        }
    }
    return false;
}

static const char *name_of(const crew_record *member) {
    return member->name ? member->name : member->id;
}

/* The journal keeps the member until the next flush. */
static status lose(world *live, const char *id, part_record *part, size_t seat,
                   const char *resource, error *err) {
    char cause[CAUSE_SIZE];
    snprintf(cause, sizeof cause, "%s%s", resource ? "for want of " : "with their part",
             resource ? resource : "");
    journal *log = &live->journal;
    crew_record member = part_occupant(part, seat, id);
    member.status = CREW_LOST;
    member.lost = live->now;
    member.cause = cause;
    TRY(record_adopt(&CREW_RECORD, &member, &log->memory, err));
    TRY(ARENA_GROW(&log->memory, log->lost_crew, err));
    log->lost_crew.items[log->lost_crew.count++] = member;
    part_remove_occupant(part, seat);
    event_record event = event_of(EVENT_CREW_LOST, id, live->now);
    event.crew = member.id;
    event.part = member.part;
    event.resource = resource;
    return journal_log(live, event, err, "lost %s %s", name_of(&member), cause);
}

status life_support_recount(world *live, vessel *craft, error *err) {
    assembly_count_crew(&craft->detail->built, &craft->record);
    craft->detail->pipes = NULL; /* It has a pool for each supply. */
    craft->detail->structure_changed = true;
    return residents_mark_changed(live, craft, err);
}

status life_support_tick(world *live, vessel *craft, error *err) {
    supply_scan scan = {.parts = craft->detail->built.structure.parts};
    bool lost = false;
    while (craft->record.feeds_crew && next_supply(&scan)) {
        if (scan.supply->short_since + scan.supply->grace <= live->now) {
            TRY(lose(live, craft->id, &scan.parts.items[scan.part], scan.seat,
                     scan.supply->resource, err));
            scan.next = 0; /* Another has the seat. */
            lost = true;
        }
    }
    return lost ? life_support_recount(live, craft, err) : STATUS_OK;
}

status life_support_lose_parts(world *live, const char *id, part_list parts, error *err) {
    for (size_t i = 0; i < parts.count; i++) {
        while (parts.items[i].crew.count > 0) {
            TRY(lose(live, id, &parts.items[i], 0, NULL, err));
        }
    }
    return STATUS_OK;
}

status life_support_lose_vessel(world *live, vessel *craft, error *err) {
    if (!craft->record.crewed) {
        return STATUS_OK;
    }
    TRY(residents_load_detail(live, craft, err));
    TRY(life_support_lose_parts(live, craft->id, craft->detail->built.structure.parts, err));
    return life_support_recount(live, craft, err);
}

/* Returns the index of the crew's process on `pool`, or the count of processes if there is none. */
static size_t find_process(const loading *anchor, uint32_t pool) {
    size_t index = anchor->owners.count;
    while (index < anchor->processes.count &&
           anchor->processes.items[index].flows.items->pool != pool) {
        index++;
    }
    return index;
}

static status add_process(loading *anchor, uint32_t pool, error *err) {
    process_record process = {.flows.count = 1, .normal = NO_VECTOR, .share = NAN, NEED_MET};
    TRY(ARENA_NEW(anchor->memory, process.flows.items, 1, err));
    process.flows.items->pool = pool;
    TRY(ARENA_GROW(anchor->memory, anchor->processes, err));
    anchor->processes.items[anchor->processes.count++] = process;
    return STATUS_OK;
}

status life_support_load(loading *anchor, const assembly *built, error *err) {
    for (supply_scan scan = {.parts = built->structure.parts}; next_supply(&scan);) {
        uint32_t pool = network_find(anchor->pipes, scan.part, scan.supply->resource);
        size_t index = find_process(anchor, pool);
        TRY(index < anchor->processes.count ? STATUS_OK : add_process(anchor, pool, err));
        anchor->processes.items[index].flows.items->rate -= scan.supply->per_day / SECONDS_PER_DAY;
    }
    return STATUS_OK;
}

static status log_shortage(world *live, const vessel *craft, const supply_scan *scan, error *err) {
    event_record event = event_of(EVENT_CREW_SHORT, craft->id, live->now);
    event.crew = scan->member->id;
    event.resource = scan->supply->resource;
    return journal_log(live, event, err, "is short of %s for %s, who can last %s", event.resource,
                       name_of(scan->member), units_duration(scan->supply->grace).text);
}

status life_support_start(world *live, vessel *craft, loading *anchor, const double *shares,
                          error *err) {
    for (size_t i = anchor->owners.count; i < anchor->processes.count; i++) {
        anchor->processes.items[i].need = need_at_share(shares[i]);
    }
    const assembly *built = &craft->detail->built;
    for (supply_scan scan = {.parts = built->structure.parts}; next_supply(&scan);) {
        uint32_t pool = network_find(anchor->pipes, scan.part, scan.supply->resource);
        bool is_short = anchor->processes.items[find_process(anchor, pool)].need == NEED_SHORT;
        if (is_short == isnan(scan.supply->short_since)) {
            scan.supply->short_since = is_short ? live->now : NAN;
            craft->detail->structure_changed = true;
            TRY(is_short ? log_shortage(live, craft, &scan, err) : STATUS_OK);
        }
    }
    double deadline = life_support_deadline(built);
    if (deadline <= TIME_LIMIT) {
        craft->record.tick_due = fmin(craft->record.tick_due, deadline);
    }
    return STATUS_OK;
}

double life_support_deadline(const assembly *built) {
    double deadline = INFINITY;
    for (supply_scan scan = {.parts = built->structure.parts}; next_supply(&scan);) {
        deadline = fmin(deadline, scan.supply->short_since + scan.supply->grace);
    }
    return deadline;
}
