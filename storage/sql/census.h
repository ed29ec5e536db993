/* What a report reads: totals that the database counts, so that no vessel is decoded for them. */
#ifndef STORAGE_SQL_CENSUS_H
#define STORAGE_SQL_CENSUS_H

#include "schema/records/report.h"
#include "storage/sql/store.h"

status store_count_fleet(store *save, fleet_census *fleet, arena *memory, error *err);
status store_count_contracts(store *save, contract_census *contracts, arena *memory, error *err);
status store_count_crew(store *save, crew_census *crew, arena *memory, error *err);

/* Lists, newest first, the events up to the `seq` given whose time is `since` or later. */
status store_list_events_back(store *save, int64_t seq, double since, int64_t limit,
                              event_list *events, arena *memory, error *err);

#endif
