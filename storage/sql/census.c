#include "storage/sql/census.h"

#include <string.h>

#include "storage/sql/query.h"

/* Copies out the one row that a query of aggregates always gives. */
static status read_totals(store *save, const char *text, const value_type *row, void *totals,
                          arena *memory, error *err) {
    void *found = NULL;
    TRY(query_first(save, &(query){.text = text, row}, &found, memory, err));
    memcpy(totals, found, row->size);
    return STATUS_OK;
}

status store_count_fleet(store *save, fleet_census *fleet, arena *memory, error *err) {
    const char *totals = "SELECT count(*) FILTER (WHERE path_type <> 'wreck' AND expendable = 0), "
                         "count(*) FILTER (WHERE path_type <> 'wreck' AND expendable = 1), "
                         "count(*) FILTER (WHERE path_type = 'wreck') "
                         "FROM vessels WHERE docked_to IS NULL AND damage IS NULL";
    const query bodies = {
        .text = "SELECT path_body, count(*) AS total, "
                "count(*) FILTER (WHERE path_type = 'pinned' AND coalesce(path_aloft, 0) = 0) "
                "FROM vessels WHERE path_type NOT IN ('wreck', 'nowhere') AND expendable = 0 "
                "AND docked_to IS NULL AND damage IS NULL "
                "GROUP BY path_body ORDER BY total DESC, path_body",
        &BODY_CENSUS};
    TRY(read_totals(save, totals, &FLEET_TOTALS, fleet, memory, err));
    return query_list(save, &bodies, &fleet->bodies, memory, err);
}

status store_count_contracts(store *save, contract_census *contracts, arena *memory, error *err) {
    const char *totals = "SELECT count(*) FILTER (WHERE status = 'active'), "
                         "count(*) FILTER (WHERE status = 'offered'), "
                         "count(*) FILTER (WHERE status = 'completed'), "
                         "count(*) FILTER (WHERE status = 'failed') FROM contracts";
    return read_totals(save, totals, &CONTRACT_CENSUS, contracts, memory, err);
}

status store_count_crew(store *save, crew_census *crew, arena *memory, error *err) {
    const char *totals = "SELECT count(*) FILTER (WHERE status = 'aboard'), "
                         "count(*) FILTER (WHERE status = 'available'), "
                         "count(*) FILTER (WHERE status = 'lost') FROM crew";
    return read_totals(save, totals, &CREW_CENSUS, crew, memory, err);
}

status store_list_events_back(store *save, int64_t seq, double since, int64_t limit,
                              event_list *events, arena *memory, error *err) {
    const query select = {
        "SELECT {columns} FROM events WHERE seq <= ?1 AND time >= ?2 ORDER BY seq DESC LIMIT ?3",
        &EVENT_RECORD, WITH(sql_integer(seq), sql_real(since), sql_integer(limit))};
    return query_list(save, &select, events, memory, err);
}
