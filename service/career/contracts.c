#include "service/career/contracts.h"

#include <stdio.h>
#include <string.h>

#include "service/career/conditions.h"
#include "service/career/funds.h"
#include "storage/sql/vessels.h"

enum { VESSELS_A_BATCH = 256 };

/* The vessel that may meet some conditions soonest; of equals, the first by id. */
typedef struct contest {
    condition_list conditions;
    double time;
    char leader[ID_SIZE];
} contest;

static bool is_active(const open_contract *each) {
    return each->record.status == CONTRACT_ACTIVE;
}

double contracts_next_time(const agenda *open) {
    double next = INFINITY;
    for (size_t i = 0; i < open->contracts.count; i++) {
        const open_contract *each = &open->contracts.items[i];
        double own = fmin(each->record.due, each->record.deadline.seconds);
        next = is_active(each) ? fmin(next, own) : next;
    }
    return next;
}

status contracts_see_vessel(world *live, agenda *open, const vessel *craft, error *err) {
    for (size_t i = 0; i < open->contracts.count; i++) {
        open_contract *each = &open->contracts.items[i];
        contract_record *contract = &each->record;
        double time = INFINITY;
        if (!is_active(each) || contract->conditions.count == 0) {
            continue;
        }
        if (!contract->vessel) {
            TRY(conditions_next_time(live, contract->conditions, &craft->record, &time, err));
        } else if (text_equal(contract->vessel, craft->id) ||
                   text_equal(contract->carrier, craft->id)) {
            time = live->now;
        }
        each->changed |= time < contract->due;
        contract->due = fmin(contract->due, time);
    }
    return STATUS_OK;
}

static status enter(world *live, contest *race, const vessel_record *record, error *err) {
    double time = INFINITY;
    TRY(conditions_next_time(live, race->conditions, record, &time, err));
    if (time < race->time || (time == race->time && strcmp(record->id, race->leader) < 0)) {
        race->time = time;
        snprintf(race->leader, sizeof race->leader, "%s", record->id);
    }
    return STATUS_OK;
}

/* Enters the stored vessels that follow `after`, and moves that on; to nothing, past the last. */
static status enter_batch(world *live, contest *race, char after[ID_SIZE], arena *scratch,
                          error *err) {
    vessel_list batch;
    TRY(store_list_vessels(live->records, after, VESSELS_A_BATCH, &batch, scratch, err));
    for (size_t i = 0; i < batch.count; i++) {
        const vessel_record *record = &batch.items[i];
        TRY(name_map_get(&live->by_id, record->id) ? STATUS_OK : enter(live, race, record, err));
    }
    bool more = batch.count == VESSELS_A_BATCH;
    snprintf(after, ID_SIZE, "%s", more ? batch.items[batch.count - 1].id : "");
    return STATUS_OK;
}

static status enter_all(world *live, contest *race, error *err) {
    char after[ID_SIZE] = "";
    for (size_t i = 0; i < live->residents.count; i++) {
        TRY(enter(live, race, &live->residents.items[i]->record, err));
    }
    do {
        arena scratch = {0};
        status result = enter_batch(live, race, after, &scratch, err);
        arena_release(&scratch);
        TRY(result);
    } while (after[0]);
    return STATUS_OK;
}

/* A docked vessel is judged as the whole that it is part of. */
static status enter_named(world *live, agenda *open, contract_record *contract, contest *race,
                          error *err) {
    vessel *holder = NULL;
    TRY(agenda_find_holder(live, contract->vessel, &holder, err));
    bool docked = holder && !text_equal(holder->id, contract->vessel);
    TRY(agenda_keep_id(open, &contract->carrier, docked ? holder->id : NULL, err));
    TRY(holder ? enter(live, race, &holder->record, err) : STATUS_OK);
    snprintf(race->leader, sizeof race->leader, "%s", contract->vessel);
    return STATUS_OK;
}

/* The event goes first, so that a funds_empty that the penalty brings about follows it. */
static status conclude(world *live, agenda *open, open_contract *each, contract_status ending,
                       const char *how, error *err) {
    contract_record *contract = &each->record;
    bool won = ending == CONTRACT_COMPLETED;
    contract->status = ending;
    contract->closed = live->now;
    contract->due = INFINITY;
    each->changed = true;
    event_record event =
        event_of(won ? EVENT_CONTRACT_COMPLETED : EVENT_CONTRACT_FAILED,
                 contract->completed_by ? contract->completed_by : contract->vessel, live->now);
    event.contract = contract->id;
    event.amount = funds_at_stake(open, contract);
    TRY(journal_log(live, event, err, "%s the contract %s", how,
                    contract->name ? contract->name : contract->id));
    return funds_pay_contract(live, open, contract, err);
}

static status review(world *live, agenda *open, open_contract *each, error *err) {
    contract_record *contract = &each->record;
    contest race = {contract->conditions, .time = INFINITY};
    TRY(contract->vessel ? enter_named(live, open, contract, &race, err)
                         : enter_all(live, &race, err));
    contract->due = race.time;
    each->changed = true;
    if (race.time > live->now) {
        return STATUS_OK;
    }
    TRY(agenda_keep_id(open, &contract->completed_by, race.leader, err));
    return conclude(live, open, each, CONTRACT_COMPLETED, "completed", err);
}

status contracts_arrive(world *live, agenda *open, error *err) {
    for (size_t i = 0; i < open->contracts.count; i++) {
        open_contract *each = &open->contracts.items[i];
        if (is_active(each) && each->record.due <= live->now) {
            TRY(review(live, open, each, err));
        }
        if (is_active(each) && each->record.deadline.seconds <= live->now) {
            TRY(conclude(live, open, each, CONTRACT_FAILED, "missed the deadline of", err));
        }
    }
    return STATUS_OK;
}

status contracts_close(world *live, agenda *open, const char *id, contract_status ending,
                       error *err) {
    const char *how = ending == CONTRACT_COMPLETED ? "completed" : "gave up";
    for (size_t i = 0; i < open->contracts.count; i++) {
        open_contract *each = &open->contracts.items[i];
        if (text_equal(each->record.id, id)) {
            return conclude(live, open, each, ending, how, err);
        }
    }
    return STATUS_OK;
}
