#include "storage/sql/inventory.h"

#include "storage/sql/query.h"
#include "storage/sql/sqlite/layout.h"

typedef struct inventory {
    sql_fault_visitor *visit;
    void *context;
    sql_statement *names_in_table;
    bool is_readable;
    arena memory;
} inventory;

static status read_names(inventory *work, const char *table, text_list *names, error *err) {
    TRY(sql_bind(work->names_in_table, 1, sql_text(table), err));
    for (bool more = true;;) {
        TRY(sql_step(work->names_in_table, &more, err));
        if (!more) {
            text_sort(names->items, names->count);
            return STATUS_OK;
        }
        const char *name = sql_column(work->names_in_table, 0).text;
        TRY(ALLOCATED(name = name ? arena_format(&work->memory, "%s", name) : NULL, err));
        TRY(ARENA_GROW(&work->memory, *names, err));
        names->items[names->count++] = name;
    }
}

static status report(inventory *work, const char *table, const char *noun, const char *name,
                     error *err) {
    const char *fault = arena_format(&work->memory, "its %s `%s` is missing", noun, name);
    TRY(ALLOCATED(fault, err));
    return work->visit(work->context, table, fault, err);
}

static status compare(inventory *work, const table_layout *table, text_list found, error *err) {
    if (found.count == 0) {
        work->is_readable = false;
        return work->visit(work->context, table->name, "is missing", err);
    }
    for (size_t i = 0; i < table->columns.count; i++) {
        if (!text_is_among(table->columns.items[i], found)) {
            work->is_readable = false;
            TRY(report(work, table->name, "column", table->columns.items[i], err));
        }
    }
    for (size_t i = 0; i < table->indexes.count; i++) {
        if (!text_is_among(table->indexes.items[i], found)) {
            TRY(report(work, table->name, "index", table->indexes.items[i], err));
        }
    }
    return STATUS_OK;
}

/* PostgreSQL has all that SQLite has, under the same names. */
static status compare_tables(inventory *work, sql_connection *connection, error *err) {
    table_layouts tables;
    TRY(sqlite_layout(&tables, err));
    TRY(sql_prepare(connection, connection->driver->names_in_table, &work->names_in_table, err));
    for (size_t i = 0; i < tables.count; i++) {
        text_list found = {0};
        status result = read_names(work, tables.items[i].name, &found, err);
        sql_reset(work->names_in_table);
        TRY(result);
        TRY(compare(work, &tables.items[i], found, err));
    }
    return STATUS_OK;
}

status store_take_inventory(store *save, sql_fault_visitor *visit, void *context, bool *is_readable,
                            error *err) {
    inventory work = {visit, context, .is_readable = true};
    status result = compare_tables(&work, save->connection, err);
    *is_readable = work.is_readable;
    arena_release(&work.memory);
    return result;
}
