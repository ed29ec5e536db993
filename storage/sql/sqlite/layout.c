#include "storage/sql/sqlite/layout.h"

#include <pthread.h>

#include "schema/base/text.h"
#include "storage/sql/sqlite/files.h"

enum { TABLE, NAME, IS_KEY };

static const char COLUMNS[] = "SELECT made.name, columns.name, pk > 0 "
                              "FROM sqlite_schema AS made, pragma_table_info(made.name) AS columns "
                              "WHERE made.type = 'table' ORDER BY made.rowid, pk = 0, pk, cid";
static const char INDEXES[] = "SELECT tbl_name, name FROM sqlite_schema "
                              "WHERE type = 'index' AND sql IS NOT NULL ORDER BY rowid";

typedef status row_reader(sql_statement *row, table_layouts *tables, arena *memory, error *err);

static status add_column(sql_statement *row, table_layouts *tables, arena *memory, error *err) {
    const char *owner = sql_column(row, TABLE).text;
    if (tables->count == 0 || !text_equal(tables->items[tables->count - 1].name, owner)) {
        TRY(ARENA_GROW(memory, *tables, err));
        tables->items[tables->count++] = (table_layout){.name = arena_format(memory, "%s", owner)};
    }
    table_layout *table = &tables->items[tables->count - 1];
    const char *name = arena_format(memory, "%s", sql_column(row, NAME).text);
    TRY(ALLOCATED(table->name && name, err));
    TRY(ARENA_GROW(memory, table->columns, err));
    table->columns.items[table->columns.count++] = name;
    table->key_count += (size_t)sql_column(row, IS_KEY).integer;
    return STATUS_OK;
}

static status add_index(sql_statement *row, table_layouts *tables, arena *memory, error *err) {
    table_layout *table = tables->items;
    while (!text_equal(table->name, sql_column(row, TABLE).text)) {
        table++;
    }
    const char *name = arena_format(memory, "%s", sql_column(row, NAME).text);
    TRY(ALLOCATED(name, err));
    TRY(ARENA_GROW(memory, table->indexes, err));
    table->indexes.items[table->indexes.count++] = name;
    return STATUS_OK;
}

static status read_rows(sql_connection *blank, const char *text, row_reader *add,
                        table_layouts *tables, arena *memory, error *err) {
    sql_statement *rows = NULL;
    TRY(sql_prepare(blank, text, &rows, err));
    for (bool more = true; more;) {
        TRY(sql_step(rows, &more, err));
        TRY(more ? add(rows, tables, memory, err) : STATUS_OK);
    }
    return STATUS_OK;
}

static status read_layout(table_layouts *tables, arena *memory, error *err) {
    sql_connection *blank = NULL;
    TRY(sqlite_open(":memory:", SQL_CREATE, &blank, err));
    status result = read_rows(blank, COLUMNS, add_column, tables, memory, err);
    if (result == STATUS_OK) {
        result = read_rows(blank, INDEXES, add_index, tables, memory, err);
    }
    sql_close(blank);
    return result;
}

/* Running the migrations takes longer than checking a small save, so it is done once. */
status sqlite_layout(table_layouts *tables, error *err) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static table_layouts known;
    static arena memory;
    pthread_mutex_lock(&mutex);
    status result = known.count > 0 ? STATUS_OK : read_layout(&known, &memory, err);
    if (result != STATUS_OK) {
        known = (table_layouts){0};
        arena_release(&memory);
    }
    *tables = known;
    pthread_mutex_unlock(&mutex);
    return result;
}
