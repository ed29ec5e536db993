#include "storage/sql/loads.h"

#include "schema/records/limits.h"
#include "storage/sql/query.h"
#include "storage/sql/row.h"

/* Stands for a load that no step has yet measured. */
enum { NO_LOAD = -1 };

typedef struct load_row {
    LIST_OF(double) forces, torques;
} load_row;

#define SIZES(member)                                                                              \
    FIELD(load_row, member, NUMBER_TYPE, ""), .form = FORM_LIST, .most_items = MOST_EDGES,         \
                                              BETWEEN(NO_LOAD, INFINITY)

static const field LOAD_FIELDS[] = {{SIZES(forces)}, {SIZES(torques)}};
static const value_type LOAD_ROW = {RECORD(load_row, "loads", LOAD_FIELDS, "")};

static double to_stored(double size) {
    return isfinite(size) ? size : NO_LOAD;
}

static double from_stored(double size) {
    return size == NO_LOAD ? NAN : size;
}

status store_read_loads(store *save, const char *vessel, edge_list edges, arena *memory,
                        error *err) {
    const query select = {"SELECT {columns} FROM loads WHERE vessel = ?1", &LOAD_ROW,
                          WITH(sql_text(vessel))};
    load_row *row = NULL;
    TRY(edges.count > 0 ? query_first(save, &select, &row, memory, err) : STATUS_OK);
    if (row && (row->forces.count != edges.count || row->torques.count != edges.count)) {
        return DAMAGED(err, "the `loads` of \"%s\" do not match its edges", vessel);
    }
    for (size_t i = 0; i < edges.count; i++) {
        edges.items[i].load =
            row ? (edge_load){from_stored(row->forces.items[i]), from_stored(row->torques.items[i])}
                : (edge_load){NAN, NAN};
    }
    return STATUS_OK;
}

static status write_row(store *save, const char *vessel, edge_list edges, arena *scratch,
                        error *err) {
    const query upsert = {
        "INSERT INTO loads (vessel, {columns}) VALUES (?1, {values}) "
        "ON CONFLICT ({key_prefix}vessel) DO UPDATE SET forces = excluded.forces, {updates}",
        &LOAD_ROW, WITH(sql_text(vessel))};
    load_row row = {.forces.count = edges.count, .torques.count = edges.count};
    TRY(ARENA_NEW(scratch, row.forces.items, edges.count, err));
    TRY(ARENA_NEW(scratch, row.torques.items, edges.count, err));
    for (size_t i = 0; i < edges.count; i++) {
        row.forces.items[i] = to_stored(edges.items[i].load.force);
        row.torques.items[i] = to_stored(edges.items[i].load.torque);
    }
    return query_run(save, &upsert, &row, err);
}

status store_write_loads(store *save, const char *vessel, edge_list edges, error *err) {
    bool loaded = false;
    for (size_t i = 0; !loaded && i < edges.count; i++) {
        loaded = !isnan(edges.items[i].load.force) || !isnan(edges.items[i].load.torque);
    }
    arena scratch = {0};
    status result = loaded ? write_row(save, vessel, edges, &scratch, err) : STATUS_OK;
    arena_release(&scratch);
    return result;
}

status store_delete_loads(store *save, const char *vessel, error *err) {
    const query removal = {"DELETE FROM loads WHERE vessel = ?1", WITH(sql_text(vessel))};
    return query_run(save, &removal, NULL, err);
}
