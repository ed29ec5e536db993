#include "service/career/career.h"

#include "service/career/alarms.h"
#include "service/career/contracts.h"
#include "service/career/funds.h"

double career_next_time(const world *live) {
    const agenda *open = live->agenda;
    if (!live->records) {
        return INFINITY;
    }
    return !open || open->touched.count > 0 ? live->now : fmax(live->now, open->due);
}

/* What a packed vessel does in a run was foreseen. What physics or a client does was not. */
static status see_touched(world *live, agenda *open, bool by_client, error *err) {
    while (open->touched.count > 0) {
        vessel *craft = open->touched.items[--open->touched.count];
        const vessel_record *record = &craft->record;
        craft->touched = false;
        open->due = live->now;
        TRY(contracts_see_vessel(live, open, craft, err));
        if (by_client ||
            (record->simulation == SIMULATION_PHYSICAL && record->anchor.start == live->now)) {
            alarms_doubt(live, open, craft->id);
        }
    }
    return STATUS_OK;
}

status career_arrive(world *live, error *err) {
    agenda *open = NULL;
    if (!live->records) {
        return STATUS_OK;
    }
    TRY(agenda_of(live, &open, err));
    TRY(see_touched(live, open, false, err));
    TRY(funds_arrive(live, open, err));
    TRY(contracts_arrive(live, open, err));
    TRY(alarms_arrive(live, open, err));
    open->due =
        fmin(funds_next_time(open), fmin(contracts_next_time(open), alarms_next_time(open)));
    return STATUS_OK;
}

status career_settle(world *live, error *err) {
    agenda *open = live->agenda;
    TRY(open ? see_touched(live, open, true, err) : STATUS_OK);
    return open && open->due <= live->now ? career_arrive(live, err) : STATUS_OK;
}

status career_note_vessel(world *live, vessel *craft, error *err) {
    agenda *open = NULL;
    if (!live->records || craft->touched) {
        return STATUS_OK;
    }
    TRY(agenda_of(live, &open, err));
    TRY(open->watches_vessels ? vessel_array_add(&open->touched, craft, err) : STATUS_OK);
    craft->touched = open->watches_vessels;
    return STATUS_OK;
}

void career_forget_vessel(world *live, vessel *craft) {
    for (size_t i = 0; craft->touched; i++) {
        vessel_array *touched = &live->agenda->touched;
        if (touched->items[i] == craft) {
            touched->items[i] = touched->items[--touched->count];
            craft->touched = false;
        }
    }
}

status career_note_event(world *live, const event_record *event, error *err) {
    agenda *open = NULL;
    if (live->records) {
        TRY(agenda_of(live, &open, err));
        alarms_see_event(live, open, event);
    }
    return STATUS_OK;
}

status career_flush(world *live, error *err) {
    TRY(live->agenda ? see_touched(live, live->agenda, true, err) : STATUS_OK);
    return agenda_write(live, err);
}
