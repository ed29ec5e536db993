#include "service/career/funds.h"

#include <inttypes.h>

#include "schema/base/number.h"
#include "schema/records/limits.h"
#include "service/save/paging.h"
#include "service/world/chronology.h"
#include "storage/sql/career.h"

typedef int64_t cents;

enum { CENTS_A_UNIT = 100 };
static const cents MOST_CENTS = (cents)MOST_FUNDS * CENTS_A_UNIT;

/* Funds that are left out count as none. */
static cents to_cents(double sum) {
    return isnan(sum) ? 0 : llround(sum * CENTS_A_UNIT);
}

static double to_sum(cents count) {
    return (double)count / CENTS_A_UNIT;
}

static cents within_limit(cents count) {
    cents least = count < -MOST_CENTS ? -MOST_CENTS : count;
    return least > MOST_CENTS ? MOST_CENTS : least;
}

/* Returns the number of the last day to have ended by `time`. The quotient may round either way. */
static int64_t day_number(const career_record *career, double time) {
    int64_t number = (int64_t)floor(time / career->day);
    number += (double)(number + 1) * career->day <= time;
    return number - ((double)number * career->day > time);
}

static cents daily_net(const career_record *career) {
    return to_cents(career->income) - to_cents(career->upkeep);
}

static entry_record entry_of(entry_kind type, double time, double amount) {
    entry_record entry;
    record_init(&ENTRY_RECORD, &entry);
    entry.type = type;
    entry.time = time;
    entry.amount = amount;
    return entry;
}

/* Gives the entry for the days that are not yet booked, and returns whether there are any. */
static bool find_unbooked(const agenda *open, double now, entry_record *entry) {
    const career_record *career = &open->career;
    if (career->income == 0 && career->upkeep == 0) {
        return false;
    }
    int64_t last = day_number(career, now), days = last - day_number(career, career->booked);
    cents before = to_cents(career->funds), net = daily_net(career);
    /* Days past the limit on funds change nothing, and could overflow. */
    int64_t enough = net == 0 ? 0 : 2 * MOST_CENTS / imaxabs(net) + 1;
    cents after = within_limit(before + net * (days < enough ? days : enough));
    *entry = entry_of(ENTRY_DAILY, (double)last * career->day, to_sum(after - before));
    entry->seq = open->last_seq + 1;
    entry->balance = to_sum(after);
    entry->days = days;
    entry->first_day = (double)(last - days + 1) * career->day;
    return days > 0;
}

/* Completes the entry, and cuts its amount to what keeps the funds within their limit. */
static status append(agenda *open, entry_record *entry, error *err) {
    cents before = to_cents(open->career.funds);
    cents after = within_limit(before + to_cents(entry->amount));
    entry->seq = ++open->last_seq;
    entry->amount = to_sum(after - before);
    entry->balance = open->career.funds = to_sum(after);
    TRY(record_adopt(&ENTRY_RECORD, entry, &open->memory, err));
    TRY(ARENA_GROW(&open->memory, open->entries, err));
    open->entries.items[open->entries.count++] = *entry;
    return STATUS_OK;
}

static status post(world *live, agenda *open, entry_record *entry, error *err) {
    bool had_some = open->career.funds > 0;
    TRY(append(open, entry, err));
    if (!had_some || entry->balance > 0) {
        return STATUS_OK;
    }
    event_record event = event_of(EVENT_FUNDS_EMPTY, NULL, live->now);
    event.amount = entry->balance;
    return journal_log(live, event, err, "the funds ran out, and stand at %.2f", entry->balance);
}

/* Brings the ledger up to now. Every change to the career starts here. */
static status book_days(world *live, agenda *open, error *err) {
    entry_record daily;
    TRY(find_unbooked(open, live->now, &daily) ? post(live, open, &daily, err) : STATUS_OK);
    open->career.booked = live->now;
    open->career_changed = true;
    open->due = live->now;
    return STATUS_OK;
}

double funds_next_time(const agenda *open) {
    const career_record *career = &open->career;
    cents balance = to_cents(career->funds), loss = -daily_net(career);
    if (balance <= 0 || loss <= 0) {
        return INFINITY;
    }
    int64_t days = (balance + loss - 1) / loss;
    return (double)(day_number(career, career->booked) + days) * career->day;
}

status funds_arrive(world *live, agenda *open, error *err) {
    return funds_next_time(open) <= live->now ? book_days(live, open, err) : STATUS_OK;
}

status funds_describe(world *live, career_record *career, error *err) {
    agenda *open = NULL;
    entry_record daily;
    TRY(agenda_of(live, &open, err));
    *career = open->career;
    career->funds = find_unbooked(open, live->now, &daily) ? daily.balance : career->funds;
    return STATUS_OK;
}

/* The days of a daily entry are evenly spaced, and alike. */
static double balance_within(const entry_record *entry, double time) {
    if (time >= entry->time || entry->days < 2) {
        return entry->balance;
    }
    double day = (entry->time - entry->first_day) / (double)(entry->days - 1);
    int64_t unpaid = (int64_t)fmin(ceil((entry->time - time) / day), (double)(entry->days - 1));
    return to_sum(to_cents(entry->balance) - to_cents(entry->amount) / entry->days * unpaid);
}

status funds_at(world *live, double time, double *funds, arena *memory, error *err) {
    agenda *open = NULL;
    entry_record daily, *entry = NULL;
    TRY(agenda_of(live, &open, err));
    if (time >= open->career.booked) {
        *funds = find_unbooked(open, time, &daily) ? daily.balance : open->career.funds;
        return STATUS_OK;
    }
    for (size_t i = 0; i < open->entries.count; i++) {
        entry_record *unstored = &open->entries.items[i];
        entry = fmin(unstored->first_day, unstored->time) <= time ? unstored : entry;
    }
    TRY(entry ? STATUS_OK : store_find_entry_by(live->records, time, &entry, memory, err));
    *funds = entry ? balance_within(entry, time) : NAN;
    return STATUS_OK;
}

/* Takes all of `wanted` but its funds, for which it gives the entry, and returns whether there is
 * a change to enter. */
static bool take_terms(career_record *career, const career_record *wanted, entry_record *entry) {
    double funds = career->funds;
    entry->amount = to_sum(to_cents(wanted->funds) - to_cents(funds));
    *career = *wanted;
    career->funds = isnan(wanted->funds) ? funds : to_sum(to_cents(funds));
    career->income = to_sum(to_cents(wanted->income));
    career->upkeep = to_sum(to_cents(wanted->upkeep));
    return !isnan(wanted->funds) && entry->amount != 0;
}

status funds_edit(world *live, const career_record *wanted, error *err) {
    agenda *open = NULL;
    TRY(agenda_of(live, &open, err));
    if (isnan(wanted->funds) && !isnan(open->career.funds)) {
        return INVALID(err, "/funds", "cannot be removed once it is set");
    }
    TRY(book_days(live, open, err));
    entry_record change = entry_of(ENTRY_ADJUSTMENT, live->now, 0);
    bool differs = take_terms(&open->career, wanted, &change);
    open->career.booked = live->now;
    TRY(record_adopt(&STORED_CAREER, &open->career, &open->memory, err));
    return differs ? post(live, open, &change, err) : STATUS_OK;
}

status funds_page(world *live, page_query query, page *entries, arena *memory, error *err) {
    agenda *open = NULL;
    int64_t after = 0;
    entry_list found;
    entry_record daily;
    TRY(agenda_of(live, &open, err));
    TRY(page_number(query, &after, err));
    TRY(store_list_entries(live->records, after, query.limit + 1, &found, memory, err));
    if (find_unbooked(open, live->now, &daily) && daily.seq > after) {
        found.items = found.count > 0 ? found.items : NULL; /* An empty list cannot be grown. */
        TRY(ARENA_GROW(memory, found, err));
        found.items[found.count++] = daily;
    }
    *entries = (page){found.items, found.count, NULL};
    if (found.count <= (size_t)query.limit) {
        return STATUS_OK;
    }
    entries->count = (size_t)query.limit;
    entries->next = arena_format(memory, "%" PRId64, found.items[entries->count - 1].seq);
    return ALLOCATED(entries->next, err);
}

static status check_covered(const agenda *open, const char *what, double cost, error *err) {
    cents balance = to_cents(open->career.funds);
    if (cost > MOST_FUNDS || to_cents(cost) > balance) {
        return FAIL(err, STATUS_CONFLICT, "%s costs %.2f, and the funds are %.2f", what, cost,
                    to_sum(balance));
    }
    return STATUS_OK;
}

status funds_enter(world *live, entry_record *entry, error *err) {
    agenda *open = NULL;
    cents amount = to_cents(entry->amount);
    TRY(agenda_of(live, &open, err));
    TRY(book_days(live, open, err));
    if (amount == 0) {
        return INVALID(err, "/amount", "must be at least 0.01, in or out");
    }
    if (to_cents(open->career.funds) + amount > MOST_CENTS) {
        return INVALID(err, "/amount", "would take the funds past the limit of %s",
                       number_format(MOST_FUNDS).text);
    }
    TRY_UNDER(amount < 0 ? check_covered(open, "this", -entry->amount, err) : STATUS_OK, err,
              "/amount");
    entry->type = ENTRY_MANUAL;
    entry->time = live->now;
    entry->days = NO_INTEGER;
    entry->first_day = NAN;
    return post(live, open, entry, err);
}

double funds_cost_of(const design_record *design, const assembly *built) {
    cents sum = 0; /* MOST_PARTS of the dearest do not overflow it. */
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        sum += to_cents(built->traits[i].cost);
    }
    return to_sum(isnan(design->cost) ? sum : to_cents(design->cost));
}

status funds_pay_launch(world *live, const char *id, double cost, error *err) {
    agenda *open = NULL;
    TRY(agenda_of(live, &open, err));
    if (isnan(open->career.funds) || cost == 0) {
        return STATUS_OK;
    }
    TRY(book_days(live, open, err));
    TRY(check_covered(open, "the launch", cost, err));
    entry_record entry = entry_of(ENTRY_LAUNCH, live->now, -cost);
    entry.vessel = id;
    return post(live, open, &entry, err);
}

double funds_at_stake(const agenda *open, const contract_record *contract) {
    cents amount = contract->status == CONTRACT_COMPLETED ? to_cents(contract->reward.funds)
                                                          : -to_cents(contract->penalty.funds);
    return isnan(open->career.funds) || amount == 0 ? NAN : to_sum(amount);
}

status funds_pay_contract(world *live, agenda *open, const contract_record *contract, error *err) {
    bool won = contract->status == CONTRACT_COMPLETED;
    stakes_record stakes = won ? contract->reward : contract->penalty;
    double sign = won ? 1 : -1, amount = funds_at_stake(open, contract);
    if (isnan(amount) && stakes.reputation == 0 && stakes.science == 0) {
        return STATUS_OK;
    }
    TRY(book_days(live, open, err));
    open->career.reputation += sign * stakes.reputation;
    open->career.science += sign * stakes.science;
    entry_record entry = entry_of(won ? ENTRY_REWARD : ENTRY_PENALTY, live->now, amount);
    entry.contract = contract->id;
    entry.vessel = contract->completed_by;
    entry.memo = contract->name;
    return isnan(amount) ? STATUS_OK : post(live, open, &entry, err);
}

static status import_entry(const world *live, agenda *open, entry_record entry, double *latest,
                           error *err) {
    cents wanted = to_cents(entry.amount);
    entry.time = isnan(entry.time) ? live->now : entry.time;
    TRY(chronology_check(live->now, entry.time, latest, err));
    TRY(append(open, &entry, err));
    return to_cents(entry.amount) == wanted
               ? STATUS_OK
               : INVALID(err, "/amount", "takes the funds past the limit of %s",
                         number_format(MOST_FUNDS).text);
}

status funds_import(world *live, const career_record *career, entry_list entries, error *err) {
    agenda *open = NULL;
    double latest = -INFINITY;
    TRY(agenda_of(live, &open, err));
    for (size_t i = 0; i < entries.count; i++) {
        status result = import_entry(live, open, entries.items[i], &latest, err);
        if (result != STATUS_OK) {
            error_in(err, "ledger entry %zu", i + 1);
            return result;
        }
    }
    entry_record change = entry_of(ENTRY_ADJUSTMENT, live->now, 0);
    TRY(career && take_terms(&open->career, career, &change) ? append(open, &change, err)
                                                             : STATUS_OK);
    if (open->career.booked > live->now) {
        status result = INVALID(err, "/booked", "is after the save's time");
        error_in(err, "career");
        return result;
    }
    open->career.booked = fmin(open->career.booked, live->now);
    open->career_changed = career || entries.count > 0;
    return STATUS_OK;
}
