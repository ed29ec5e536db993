#include "storage/sql/vessels.h"

#include <string.h>

#include "storage/sql/career.h"
#include "storage/sql/loads.h"
#include "storage/sql/query.h"
#include "storage/sql/row.h"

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

status store_list_docked(store *save, const char *carrier, double until, vessel_list *vessels,
                         arena *memory, error *err) {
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

/* The tables of a structure, each after those that it refers to. */
static const struct structure_table {
    const char *select, *insert, *removal;
    const value_type *row;
    size_t list_offset;
} TABLES[] = {
#define TABLE(name, type, member)                                                                  \
    {                                                                                              \
        "SELECT {columns} FROM " name " WHERE vessel = ?1 ORDER BY ordinal",                       \
            "INSERT INTO " name " (vessel, ordinal, {columns}) VALUES (?1, ?2, {values})",         \
            "DELETE FROM " name " WHERE vessel = ?1", &(type), offsetof(structure_record, member)  \
    }
    TABLE("islands", ISLAND_ROW, islands),
    TABLE("parts", PART_ROW, parts),
    TABLE("edges", EDGE_ROW, graph.edges),
    TABLE("pipes", PIPE_RECORD, graph.pipes),
};

/* Cascading would search all the edges for each part; in this order there are none left. */
static status delete_structure(store *save, const char *id, error *err) {
    for (size_t i = COUNT_OF(TABLES); i-- > 0;) {
        TRY(query_run(save, &(query){TABLES[i].removal, WITH(sql_text(id))}, NULL, err));
    }
    return store_delete_loads(save, id, err);
}

status store_delete_vessel(store *save, const char *id, error *err) {
    const query segments = {"DELETE FROM segments WHERE vessel = ?1", WITH(sql_text(id))};
    const query stub = {"DELETE FROM vessels WHERE id = ?1", WITH(sql_text(id))};
    TRY(delete_structure(save, id, err));
    TRY(query_run(save, &segments, NULL, err));
    return query_run(save, &stub, NULL, err);
}

static status read_table(store *save, const struct structure_table *table, const char *id,
                         structure_record *structure, arena *memory, error *err) {
    const query select = {table->select, table->row, WITH(sql_text(id))};
    any_list rows;
    TRY(query_list(save, &select, &rows, memory, err));
    memcpy((char *)structure + table->list_offset, &rows, sizeof rows);
    for (size_t i = 0; i < rows.count; i++) {
        status result =
            row_check_values(table->row, (char *)rows.items + i * table->row->size, err);
        if (result != STATUS_OK) {
            error_in(err, "%s number %zu", table->row->name, i + 1);
            return result;
        }
    }
    return STATUS_OK;
}

static status read_structure(store *save, const char *id, structure_record *structure,
                             arena *memory, error *err) {
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        TRY(read_table(save, &TABLES[i], id, structure, memory, err));
    }
    for (size_t i = 0; i < structure->parts.count; i++) {
        const part_record *part = &structure->parts.items[i];
        if (!part->ref && !part->traits.shape) {
            return DAMAGED(err, "the part \"%s\" has neither a shape nor a ref", part->id);
        }
    }
    TRY(store_read_loads(save, id, structure->graph.edges, memory, err));
    return store_read_occupants(save, id, structure->parts, memory, err);
}

status store_read_structure(store *save, const char *id, structure_record *structure, arena *memory,
                            error *err) {
    return store_suspect(save, id, read_structure(save, id, structure, memory, err));
}

status store_add_structure(store *save, const char *id, const structure_record *structure,
                           error *err) {
    for (const struct structure_table *table = TABLES; table < TABLES + COUNT_OF(TABLES); table++) {
        any_list rows;
        memcpy(&rows, (const char *)structure + table->list_offset, sizeof rows);
        for (size_t i = 0; i < rows.count; i++) {
            const query insert = {table->insert, table->row,
                                  WITH(sql_text(id), sql_integer((int64_t)i))};
            TRY(query_run(save, &insert, (const char *)rows.items + i * table->row->size, err));
        }
    }
    TRY(store_write_loads(save, id, structure->graph.edges, err));
    return store_write_occupants(save, id, structure->parts, err);
}

status store_write_structure(store *save, const char *id, const structure_record *structure,
                             error *err) {
    TRY(delete_structure(save, id, err));
    return store_add_structure(save, id, structure, err);
}

status store_write_motion(store *save, const char *id, const structure_record *structure,
                          error *err) {
    for (size_t i = 0; structure->islands.count > 1 && i < structure->islands.count; i++) {
        const island_record *island = &structure->islands.items[i];
        const query update = {
            "UPDATE islands SET ({columns}) = ({values}) WHERE vessel = ?1 AND id = ?2",
            &ISLAND_STATE, WITH(sql_text(id), sql_text(island->id))};
        TRY(query_run(save, &update, island, err));
    }
    for (size_t i = 0; i < structure->graph.edges.count; i++) {
        const edge_record *edge = &structure->graph.edges.items[i];
        const query update = {
            "UPDATE edges SET ({columns}) = ({values}) WHERE vessel = ?1 AND id = ?2", &EDGE_STATE,
            WITH(sql_text(id), sql_text(edge->id))};
        bool axial = edge->joint && joint_has_axis(edge->joint->type);
        TRY(axial ? query_run(save, &update, edge, err) : STATUS_OK);
    }
    return store_write_loads(save, id, structure->graph.edges, err);
}

status store_write_tanks(store *save, const char *id, const structure_record *structure,
                         error *err) {
    for (size_t i = 0; i < structure->islands.count; i++) {
        const island_record *island = &structure->islands.items[i];
        /* Statements are kept by their text, so this must not read as the one above does. */
        const query update = {
            "UPDATE islands SET ({columns}) = ({values}) WHERE id = ?2 AND vessel = ?1",
            &ISLAND_WEIGHT, WITH(sql_text(id), sql_text(island->id))};
        TRY(query_run(save, &update, island, err));
    }
    for (size_t i = 0; i < structure->parts.count; i++) {
        const part_record *part = &structure->parts.items[i];
        const query update = {"UPDATE parts SET {columns} = {values} WHERE vessel = ?1 AND id = ?2",
                              &PART_TANKS, WITH(sql_text(id), sql_text(part->id))};
        TRY(part->traits.resources.count > 0 ? query_run(save, &update, &part->traits, err)
                                             : STATUS_OK);
    }
    return STATUS_OK;
}
