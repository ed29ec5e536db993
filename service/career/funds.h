/* Funds and their ledger. Sums are whole hundredths, so entries add up to the balance exactly.
 *
 * Income and upkeep are not paid day by day. The days since the last entry are one daily entry,
 * which is worked out when it is asked for, and is stored only when another entry must follow. */
#ifndef SERVICE_CAREER_FUNDS_H
#define SERVICE_CAREER_FUNDS_H

#include "schema/records/request.h"
#include "service/career/agenda.h"
#include "service/vessel/assembly.h"

/* Gives the career as it stands now. Its text lasts until the transaction ends. */
status funds_describe(world *live, career_record *career, error *err);

/* Gives the balance at a time up to now, or NaN if the save had no funds then. */
status funds_at(world *live, double time, double *funds, arena *memory, error *err);

/* Makes the career `wanted`. A change of funds is an entry. */
status funds_edit(world *live, const career_record *wanted, error *err);

/* Gives a page of the stored ledger, and after its last entry that of the days since. */
status funds_page(world *live, page_query query, page *entries, arena *memory, error *err);

/* Enters and completes a client's `entry`. Refuses a payment that the funds do not cover. */
status funds_enter(world *live, entry_record *entry, error *err);

/* Returns what it costs to launch `design`, which `built` is of. */
double funds_cost_of(const design_record *design, const assembly *built);

/* Pays for the launch of the vessel `id`, or refuses it. In a save with no funds it is free. */
status funds_pay_launch(world *live, const char *id, double cost, error *err);

/* For a contract that has just been completed or has failed: returns the change in funds that it
 * brings, or NaN if none; and pays its reward or penalty, which may leave a debt. */
double funds_at_stake(const agenda *open, const contract_record *contract);
status funds_pay_contract(world *live, agenda *open, const contract_record *contract, error *err);

/* Stores an archive's career, which may be null, and its ledger. If the two disagree, an entry
 * makes up the difference. */
status funds_import(world *live, const career_record *career, entry_list entries, error *err);

/* Returns when upkeep will have used up the funds, or INFINITY. */
double funds_next_time(const agenda *open);

/* Logs that, if it has. */
status funds_arrive(world *live, agenda *open, error *err);

#endif
