#include "service/career/agenda.h"

#include <stdlib.h>
#include <string.h>

#include "storage/sql/career.h"

static status read_standing(store *records, agenda *open, error *err) {
    career_record *career = NULL;
    entry_record *last = NULL;
    record_init(&STORED_CAREER, &open->career);
    TRY(store_find_career(records, &career, &open->memory, err));
    if (career) {
        open->career = *career;
        TRY(store_find_last_entry(records, &last, &open->memory, err));
    }
    open->last_seq = last ? last->seq : 0;
    return STATUS_OK;
}

static status read_contracts(store *records, agenda *open, error *err) {
    contract_list active;
    TRY(store_list_active_contracts(records, &active, &open->memory, err));
    TRY(ARENA_NEW(&open->memory, open->contracts.items, active.count, err));
    for (size_t i = 0; i < active.count; i++) {
        open->contracts.items[open->contracts.count++].record = active.items[i];
        open->watches_vessels |= active.items[i].conditions.count > 0;
    }
    return STATUS_OK;
}

static status read_alarms(store *records, agenda *open, error *err) {
    alarm_list pending;
    TRY(store_list_pending_alarms(records, &pending, &open->memory, err));
    TRY(ARENA_NEW(&open->memory, open->alarms.items, pending.count, err));
    for (size_t i = 0; i < pending.count; i++) {
        open->alarms.items[open->alarms.count++].record = pending.items[i];
        open->watches_vessels |= pending.items[i].event != AWAITED_TIME;
    }
    return STATUS_OK;
}

static status read_agenda(store *records, agenda *open, error *err) {
    open->due = -INFINITY; /* Until the first arrival has worked it out. */
    TRY(read_standing(records, open, err));
    TRY(read_contracts(records, open, err));
    return read_alarms(records, open, err);
}

status agenda_of(world *live, agenda **open, error *err) {
    if (!live->agenda) {
        TRY(ALLOCATED(live->agenda = calloc(1, sizeof *live->agenda), err));
        status result = read_agenda(live->records, live->agenda, err);
        if (result != STATUS_OK) {
            agenda_drop(live);
            return result;
        }
    }
    *open = live->agenda;
    return STATUS_OK;
}

static status write_items(store *records, agenda *open, error *err) {
    for (size_t i = 0; i < open->contracts.count; i++) {
        open_contract *each = &open->contracts.items[i];
        TRY(each->changed ? store_write_item(records, TABLE_CONTRACTS, &each->record, err)
                          : STATUS_OK);
        each->changed = false;
    }
    for (size_t i = 0; i < open->alarms.count; i++) {
        open_alarm *each = &open->alarms.items[i];
        TRY(each->changed ? store_write_item(records, TABLE_ALARMS, &each->record, err)
                          : STATUS_OK);
        each->changed = false;
    }
    return STATUS_OK;
}

status agenda_write(world *live, error *err) {
    agenda *open = live->agenda;
    if (!open) {
        return STATUS_OK;
    }
    TRY(open->career_changed ? store_write_career(live->records, &open->career, err) : STATUS_OK);
    open->career_changed = false;
    for (size_t i = 0; i < open->entries.count; i++) {
        TRY(store_add_entry(live->records, &open->entries.items[i], err));
    }
    open->entries = (entry_list){0};
    return write_items(live->records, open, err);
}

void agenda_drop(world *live) {
    agenda *open = live->agenda;
    if (!open) {
        return;
    }
    for (size_t i = 0; i < open->touched.count; i++) {
        open->touched.items[i]->touched = false;
    }
    vessel_array_release(&open->touched);
    arena_release(&open->memory);
    free(open);
    live->agenda = NULL;
}

status agenda_keep_id(agenda *open, const char **kept, const char *id, error *err) {
    if (text_equal(*kept, id)) {
        return STATUS_OK;
    }
    *kept = id ? arena_text(&open->memory, id, strlen(id)) : NULL;
    return ALLOCATED(*kept || !id, err);
}

status agenda_find_holder(world *live, const char *id, vessel **holder, error *err) {
    vessel *craft = NULL;
    *holder = NULL;
    status result = residents_find(live, id, &craft, err);
    if (result == STATUS_OK && craft->record.docked_to) {
        result = residents_find(live, craft->record.docked_to, &craft, err);
    }
    if (result == STATUS_OK && craft->record.anchor.path.type != PATH_WRECK) {
        *holder = craft;
    }
    return result == STATUS_NOT_FOUND ? STATUS_OK : result;
}
