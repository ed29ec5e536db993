#include "storage/sql/history.h"

#include "storage/sql/query.h"

status store_add_segment(store *save, const char *vessel, const segment_record *segment,
                         error *err) {
    const query insert = {"INSERT INTO segments (vessel, {columns}) VALUES (?1, {values})",
                          &SEGMENT_RECORD, WITH(sql_text(vessel))};
    return query_run(save, &insert, segment, err);
}

status store_list_segments(store *save, const char *vessel, double time, int64_t limit,
                           segment_list *segments, arena *memory, error *err) {
    const query select = {"SELECT {columns} FROM segments WHERE vessel = ?1 AND \"end\" > ?2 "
                          "ORDER BY \"end\" LIMIT ?3",
                          &SEGMENT_RECORD,
                          WITH(sql_text(vessel), sql_real(time), sql_integer(limit))};
    status result = query_list(save, &select, segments, memory, err);
    for (size_t i = 0; result == STATUS_OK && i < segments->count; i++) {
        result = damage_check_segment(save, &segments->items[i], err);
    }
    return store_suspect(save, vessel, result);
}

/* PostgreSQL's index by `end` is only for a statement that has the second condition. */
status store_forget_segments(store *save, double time, error *err) {
    const query removal = {"DELETE FROM segments WHERE \"end\" < ?1 AND start <= \"end\"",
                           WITH(sql_real(time))};
    return query_run(save, &removal, NULL, err);
}

status store_add_event(store *save, const event_record *event, error *err) {
    save->events_added++;
    const query insert = {.text = "INSERT INTO events ({columns}) VALUES ({values})",
                          &EVENT_RECORD};
    return query_run(save, &insert, event, err);
}

#define FILTERED_EVENTS                                                                            \
    "SELECT {columns} FROM events WHERE seq > ?1 AND type = coalesce(?3, type) AND "               \
    "time BETWEEN ?4 AND ?5 "

status store_list_events(store *save, event_filter filter, int64_t limit, event_list *events,
                         arena *memory, error *err) {
    /* Two statements, so that the one with a vessel uses its index. */
    const query select = {filter.vessel ? FILTERED_EVENTS "AND vessel = ?2 ORDER BY seq LIMIT ?6"
                                        : FILTERED_EVENTS "ORDER BY seq LIMIT ?6",
                          &EVENT_RECORD,
                          WITH(sql_integer(filter.after),
                               sql_text(filter.vessel ? filter.vessel : ""),
                               sql_text(EVENT_CHOICE.choices[filter.type]), sql_real(filter.from),
                               sql_real(filter.to), sql_integer(limit))};
    return query_list(save, &select, events, memory, err);
}

status store_find_latest_event(store *save, event_record **event, arena *memory, error *err) {
    const query select = {.text = "SELECT {columns} FROM events ORDER BY seq DESC LIMIT 1",
                          &EVENT_RECORD};
    return query_first(save, &select, event, memory, err);
}

status store_find_last_event(store *save, const char *vessel, event_kind type, double time,
                             event_record **event, arena *memory, error *err) {
    const query select = {
        "SELECT {columns} FROM events WHERE vessel = ?1 AND type = ?2 AND time <= ?3 "
        "ORDER BY seq DESC LIMIT 1",
        &EVENT_RECORD,
        WITH(sql_text(vessel), sql_text(EVENT_CHOICE.choices[type]), sql_real(time))};
    return query_first(save, &select, event, memory, err);
}
