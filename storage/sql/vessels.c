#include "storage/sql/vessels.h"

#include "storage/sql/query.h"
#include "storage/sql/structures.h"

status store_find_vessel(store *save, const char *id, vessel_record **vessel, arena *memory,
                         error *err) {
    const query select = {"SELECT {columns} FROM vessels WHERE id = ?1", &VESSEL_STUB,
                          WITH(sql_text(id))};
    return query_recall(save, &save->stubs, id, &select, vessel, memory, err);
}

status store_list_vessels(store *save, const char *after, int64_t limit, vessel_list *vessels,
                          arena *memory, error *err) {
    const query select = {"SELECT {columns} FROM vessels WHERE id > ?1 ORDER BY id LIMIT ?2",
                          &VESSEL_STUB, WITH(sql_text(after ? after : ""), sql_integer(limit))};
    return query_list(save, &select, vessels, memory, err);
}

status store_list_due(store *save, due_key after, double until, int64_t limit, vessel_list *vessels,
                      arena *memory, error *err) {
    const query select = {
        "SELECT {columns} FROM vessels WHERE (due, id) > (?1, ?2) AND due <= ?3 AND damage IS NULL "
        "ORDER BY due, id LIMIT ?4",
        &VESSEL_STUB,
        WITH(sql_real(after.due), sql_text(after.id), sql_real(until), sql_integer(limit))};
    return query_list(save, &select, vessels, memory, err);
}

status store_list_in_bubbles(store *save, vessel_list *vessels, arena *memory, error *err) {
    const query select = {
        .text = "SELECT {columns} FROM vessels "
                "WHERE simulation <> 'background' OR path_type = 'kernel' ORDER BY id",
        &VESSEL_STUB};
    return query_list(save, &select, vessels, memory, err);
}

typedef struct first_due {
    double due;
} first_due;

static const field FIRST_DUE_FIELDS[] = {{FIELD(first_due, due, NUMBER_TYPE, "")}};
static const value_type FIRST_DUE_ROW = {RECORD(first_due, "due", FIRST_DUE_FIELDS, "")};

/* Every predicted state asks this, so a reader remembers that there are none. */
status store_list_docked(store *save, const char *carrier, double until, vessel_list *vessels,
                         arena *memory, error *err) {
    const query earliest = {"SELECT min(+due) FROM vessels WHERE docked_to = ?1", &FIRST_DUE_ROW,
                            WITH(sql_text(carrier))};
    first_due *first = NULL;
    *vessels = (vessel_list){0};
    TRY(query_recall(save, &save->passengers, carrier, &earliest, &first, memory, err));
    if (isnan(first->due) || first->due > until) {
        return STATUS_OK;
    }
    const query select = {
        "SELECT {columns} FROM vessels WHERE docked_to = ?1 AND +due <= ?2 ORDER BY id",
        &VESSEL_STUB, WITH(sql_text(carrier), sql_real(until))};
    return query_list(save, &select, vessels, memory, err);
}

/* Half the thickness of the slab across x in which a neighbour must stand, for the index to use. */
#define SLAB "(?5 + (SELECT max(reach) FROM vessels WHERE path_type = 'pinned' AND path_body = ?1))"

typedef struct standing {
    const char *id;
    vec3 position;
    double reach;
} standing;

static const field STANDING_FIELDS[] = {
    {FIELD(standing, id, ID_TYPE, "")},
    {FIELD_AT(standing, position, "path_position", VECTOR_TYPE, "")},
    {FIELD(standing, reach, NUMBER_TYPE, "")},
};
static const value_type STANDING_ROW = {RECORD(standing, "vessel", STANDING_FIELDS, "")};

/* The distance is left to C, since PostgreSQL refuses a square that underflows. */
status store_find_standing(store *save, const char *body, vec3 centre, double radius,
                           const char **id, arena *memory, error *err) {
    const query select = {"SELECT {columns} FROM vessels "
                          "WHERE path_type = 'pinned' AND path_body = ?1 AND "
                          "path_position_x BETWEEN ?2 - " SLAB " AND ?2 + " SLAB " AND "
                          "abs(path_position_y - ?3) < reach + ?5 AND "
                          "abs(path_position_z - ?4) < reach + ?5 ORDER BY path_position_x, id",
                          &STANDING_ROW,
                          WITH(sql_text(body), sql_real(centre.x), sql_real(centre.y),
                               sql_real(centre.z), sql_real(radius))};
    LIST_OF(standing) near;
    TRY(query_list(save, &select, &near, memory, err));
    *id = NULL;
    for (const standing *each = near.items; !*id && each < near.items + near.count; each++) {
        vec3 gap = vec3_subtract(each->position, centre);
        double touching = each->reach + radius;
        *id = vec3_dot(gap, gap) < touching * touching ? each->id : NULL;
    }
    return STATUS_OK;
}

status store_write_vessel(store *save, const vessel_record *vessel, error *err) {
    const query upsert = {.text = "INSERT INTO vessels ({columns}) VALUES ({values}) "
                                  "ON CONFLICT ({key_prefix}id) DO UPDATE SET {updates}",
                          &VESSEL_STUB};
    return query_run(save, &upsert, vessel, err);
}

status store_delete_vessel(store *save, const char *id, error *err) {
    const query segments = {"DELETE FROM segments WHERE vessel = ?1", WITH(sql_text(id))};
    const query stub = {"DELETE FROM vessels WHERE id = ?1", WITH(sql_text(id))};
    TRY(store_delete_structure(save, id, err));
    TRY(query_run(save, &segments, NULL, err));
    return query_run(save, &stub, NULL, err);
}
