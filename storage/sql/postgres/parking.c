#include "storage/sql/postgres/parking.h"

status parking_cause(cluster *site, const char *id, const char **cause, arena *memory, error *err) {
    pg_rows rows = {0};
    pg_request request = PG_REQUEST(
        "SELECT coalesce(failure, 'unknown') FROM saves WHERE id = $1 AND parked", sql_text(id));
    status result = cluster_ask(site, request, &rows, err);
    *cause = NULL;
    if (result == STATUS_OK && rows.count > 0) {
        result = ALLOCATED(*cause = arena_format(memory, "%s", pg_cell(&rows, 0, 0).text), err);
    }
    arena_release(&rows.memory);
    return result;
}

status parking_count(cluster *site, int64_t *count, error *err) {
    pg_request request = {.text = "SELECT count(*) FROM saves WHERE parked"};
    return cluster_ask_numbers(site, request, count, 1, NULL, err);
}
