#include "storage/sql/structures.h"

#include <string.h>

#include "storage/sql/career.h"
#include "storage/sql/loads.h"
#include "storage/sql/query.h"
#include "storage/sql/row.h"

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
status store_delete_structure(store *save, const char *id, error *err) {
    for (size_t i = COUNT_OF(TABLES); i-- > 0;) {
        TRY(query_run(save, &(query){TABLES[i].removal, WITH(sql_text(id))}, NULL, err));
    }
    return store_delete_loads(save, id, err);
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
    TRY(store_delete_structure(save, id, err));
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
