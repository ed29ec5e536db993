/* Checks all of a save but its vessels. */
#include <inttypes.h>
#include <stdio.h>

#include "service/check/audit.h"
#include "service/fields/fields.h"
#include "service/world/chronology.h"
#include "storage/sql/career.h"
#include "storage/sql/damage.h"
#include "storage/sql/history.h"
#include "storage/sql/library.h"

/* Sums of money are whole hundredths. */
static const double HALF_A_CENT = 0.005;

static status report_numbered(audit *work, status result, const char *noun, int64_t seq,
                              error *err) {
    char number[ID_SIZE];
    snprintf(number, sizeof number, "%" PRId64, seq);
    return audit_report(work, result, noun, number, err);
}

static status check_save(audit *work, error *err) {
    save_record save = work->live->save;
    save.format = SAVE_FORMAT;
    save.system.name = NULL;
    TRY(audit_validate(work, &STORED_SAVE, &save, err));
    return fields_check(&work->live->planets, &save, err);
}

static status require_vessel(audit *work, const char *id, error *err) {
    vessel_ties *ties = NULL;
    TRY(id ? store_find_ties(work->live->records, id, &ties, &work->scratch, err) : STATUS_OK);
    return ties ? STATUS_OK : INVALID(err, "", "there is no vessel \"%s\"", id ? id : "");
}

static status check_observers(audit *work, error *err) {
    text_list observers = work->live->save.observers;
    for (size_t i = 0; i < observers.count; i++) {
        const char *id = observers.items[i];
        TRY(audit_report(work, require_vessel(work, id, err), "observer", id, err));
    }
    return STATUS_OK;
}

static status check_catalog(audit *work, error *err) {
    catalog_list parts;
    TRY(store_list_part_revisions(work->live->records, &parts, &work->scratch, err));
    for (const catalog_part *part = parts.items; part < parts.items + parts.count; part++) {
        status result = audit_validate(work, &STORED_CATALOG_PART, part, err);
        TRY(audit_report(work, result, "catalogue part", part->ref, err));
    }
    return STATUS_OK;
}

static status check_design(audit *work, const design_record *design, error *err) {
    assembly built;
    TRY(audit_validate(work, &STORED_DESIGN, design, err));
    return assembly_of_design(world_part_source(work->live), design, &built, &work->scratch, err);
}

static status check_designs(audit *work, error *err) {
    for (char after[ID_SIZE] = "";; arena_release(&work->scratch)) {
        design_list one;
        TRY(store_list_designs(work->live->records, after, 1, &one, &work->scratch, err));
        if (one.count == 0) {
            return STATUS_OK;
        }
        TRY(text_is_id(one.items->id) ? STATUS_OK : INVALID(err, "", "an id is not " ID_RULE));
        snprintf(after, sizeof after, "%s", one.items->id);
        TRY(audit_report(work, check_design(work, one.items, err), "design", after, err));
    }
}

static status check_event(audit *work, const event_record *event, double *latest, error *err) {
    TRY(audit_validate(work, &EVENT_RECORD, event, err));
    return chronology_check(work->live->now, event->time, latest, err);
}

static status check_log(audit *work, error *err) {
    event_filter rest = {.from = -INFINITY, .to = INFINITY};
    event_list batch = {.count = AUDIT_BATCH};
    for (double latest = -INFINITY; batch.count == AUDIT_BATCH; arena_release(&work->scratch)) {
        TRY(store_list_events(work->live->records, rest, AUDIT_BATCH, &batch, &work->scratch, err));
        for (size_t i = 0; i < batch.count; i++) {
            rest.after = batch.items[i].seq;
            status result = check_event(work, &batch.items[i], &latest, err);
            TRY(report_numbered(work, result, "event", rest.after, err));
        }
    }
    return STATUS_OK;
}

static status check_entry(audit *work, const entry_record *entry, entry_record *last, error *err) {
    double expected = last->balance + entry->amount;
    last->seq = entry->seq;
    last->balance = entry->balance;
    TRY(audit_validate(work, &ENTRY_RECORD, entry, err));
    if (!(fabs(entry->balance - expected) < HALF_A_CENT)) {
        return INVALID(err, "/balance", "is %.2f, but the one before and the amount make %.2f",
                       entry->balance, expected);
    }
    return chronology_check(work->live->now, entry->time, &last->time, err);
}

static status check_career(audit *work, double balance, error *err) {
    career_record *career = NULL;
    TRY(store_find_career(work->live->records, &career, &work->scratch, err));
    TRY(career ? audit_validate(work, &STORED_CAREER, career, err) : STATUS_OK);
    return career && fabs(career->funds - balance) >= HALF_A_CENT
               ? INVALID(err, "/funds", "are %.2f, but the ledger ends at %.2f", career->funds,
                         balance)
               : STATUS_OK;
}

static status check_ledger(audit *work, error *err) {
    entry_record last = {.time = -INFINITY};
    for (entry_list batch = {.count = AUDIT_BATCH}; batch.count == AUDIT_BATCH;) {
        arena_release(&work->scratch);
        TRY(store_list_entries(work->live->records, last.seq, AUDIT_BATCH, &batch, &work->scratch,
                               err));
        for (size_t i = 0; i < batch.count; i++) {
            status result = check_entry(work, &batch.items[i], &last, err);
            TRY(report_numbered(work, result, "ledger entry", last.seq, err));
        }
    }
    return audit_report(work, check_career(work, last.balance, err), "career", NULL, err);
}

static status check_item(audit *work, const value_type *type, const void *item, error *err) {
    const crew_record *member = item;
    TRY(audit_validate(work, type, item, err));
    bool is_aboard = type == &CREW_RECORD && member->status == CREW_ABOARD;
    return is_aboard ? require_vessel(work, member->vessel, err) : STATUS_OK;
}

/* The records of these tables begin with their ids. */
static status check_items(audit *work, career_table table, const value_type *type, const char *noun,
                          error *err) {
    any_list items;
    TRY(store_list_items(work->live->records, table, NULL, STORE_ALL, &items, &work->scratch, err));
    for (size_t i = 0; i < items.count; i++) {
        const void *item = (const char *)items.items + i * type->size;
        const char *id = *(const char *const *)item;
        TRY(audit_report(work, check_item(work, type, item, err), noun, id, err));
    }
    return STATUS_OK;
}

static status check_contracts(audit *work, error *err) {
    return check_items(work, TABLE_CONTRACTS, &CONTRACT_RECORD, "contract", err);
}

static status check_alarms(audit *work, error *err) {
    return check_items(work, TABLE_ALARMS, &STORED_ALARM, "alarm", err);
}

static status check_crew(audit *work, error *err) {
    return check_items(work, TABLE_CREW, &CREW_RECORD, "crew member", err);
}

status audit_records(audit *work, error *err) {
    static const struct {
        const char *table;
        status (*check)(audit *work, error *err);
    } CHECKS[] = {
        {"save", check_save},           {"save", check_observers}, {"catalog", check_catalog},
        {"designs", check_designs},     {"events", check_log},     {"ledger", check_ledger},
        {"contracts", check_contracts}, {"alarms", check_alarms},  {"crew", check_crew}};
    for (size_t i = 0; i < COUNT_OF(CHECKS); i++) {
        TRY(audit_report(work, CHECKS[i].check(work, err), "table", CHECKS[i].table, err));
        arena_release(&work->scratch);
    }
    return STATUS_OK;
}
