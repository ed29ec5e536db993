#include "storage/sql/copy.h"

#include <math.h>

#include "schema/base/buffer.h"
#include "storage/sql/query.h"
#include "storage/sql/sqlite/layout.h"

enum { PAGE_ROWS = 256 };

/* One table on its way. Its rows are read in pages, in the order of its key. */
typedef struct passage {
    const table_layout *table;
    sql_statement *first_page, *next_page, *insert;
    sql_value *last_key;
    arena key_memory;
} passage;

static void append_names(buffer *out, const table_layout *table, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_append_format(out, "%s\"%s\"", i > 0 ? ", " : "", table->columns.items[i]);
    }
}

static void append_parameters(buffer *out, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_append_format(out, "%s?%zu", i > 0 ? ", " : "(", i + 1);
    }
    buffer_append_text(out, ")");
}

/* Releases `text`. */
static status prepare(store *save, buffer *text, sql_statement **statement, error *err) {
    status result = buffer_check(text, err);
    if (result == STATUS_OK) {
        result = sql_prepare(save->connection, text->bytes, statement, err);
    }
    buffer_release(text);
    return result;
}

static status prepare_page(store *save, const table_layout *table, bool is_first,
                           sql_statement **statement, error *err) {
    buffer text = {0};
    buffer_append_text(&text, "SELECT ");
    append_names(&text, table, table->columns.count);
    buffer_append_format(&text, " FROM %s", table->name);
    if (!is_first) {
        buffer_append_text(&text, " WHERE (");
        append_names(&text, table, table->key_count);
        buffer_append_text(&text, ") > ");
        append_parameters(&text, table->key_count);
    }
    buffer_append_text(&text, " ORDER BY ");
    append_names(&text, table, table->key_count);
    buffer_append_format(&text, " LIMIT %d", PAGE_ROWS);
    return prepare(save, &text, statement, err);
}

static status prepare_insert(store *save, const table_layout *table, sql_statement **statement,
                             error *err) {
    buffer text = {0};
    buffer_append_format(&text, "INSERT INTO %s (", table->name);
    append_names(&text, table, table->columns.count);
    buffer_append_text(&text, ") VALUES ");
    append_parameters(&text, table->columns.count);
    return prepare(save, &text, statement, err);
}

static status run(sql_statement *statement, error *err) {
    status result = sql_step(statement, &(bool){false}, err);
    sql_reset(statement);
    return result;
}

/* Only damage is not a number. SQLite would store that as NULL, which would hide it or fail. */
static status copy_row(const passage *way, sql_statement *page, error *err) {
    for (int i = 0; i < (int)way->table->columns.count; i++) {
        sql_value value = sql_column(page, i);
        bool is_nan = value.kind == SQL_REAL && isnan(value.real);
        TRY(sql_bind(way->insert, i + 1, is_nan ? sql_real(INFINITY) : value, err));
    }
    return run(way->insert, err);
}

static status note_key(passage *way, sql_statement *page, error *err) {
    arena_release(&way->key_memory);
    TRY(ARENA_NEW(&way->key_memory, way->last_key, way->table->key_count, err));
    for (size_t i = 0; i < way->table->key_count; i++) {
        sql_value *key = &way->last_key[i];
        *key = sql_column(page, (int)i);
        if (key->kind == SQL_TEXT) {
            TRY(ALLOCATED(key->text = arena_format(&way->key_memory, "%s", key->text), err));
        }
    }
    return STATUS_OK;
}

static status copy_page(passage *way, sql_statement *page, bool *was_full, error *err) {
    for (size_t i = 0; way->last_key && i < way->table->key_count; i++) {
        TRY(sql_bind(page, (int)i + 1, way->last_key[i], err));
    }
    for (int row = 0; row < PAGE_ROWS; row++) {
        TRY(sql_step(page, was_full, err));
        if (!*was_full) {
            return STATUS_OK;
        }
        TRY(copy_row(way, page, err));
    }
    return note_key(way, page, err);
}

static status copy_table(store *from, store *to, const table_layout *table, error *err) {
    passage way = {.table = table};
    TRY(prepare_page(from, table, true, &way.first_page, err));
    TRY(prepare_page(from, table, false, &way.next_page, err));
    TRY(prepare_insert(to, table, &way.insert, err));
    status result = STATUS_OK;
    for (bool more = true; more && result == STATUS_OK;) {
        sql_statement *page = way.last_key ? way.next_page : way.first_page;
        result = copy_page(&way, page, &more, err);
        sql_reset(page);
    }
    arena_release(&way.key_memory);
    return result;
}

static status clear_table(store *save, const table_layout *table, error *err) {
    buffer text = {0};
    sql_statement *removal = NULL;
    buffer_append_format(&text, "DELETE FROM %s", table->name);
    TRY(prepare(save, &text, &removal, err));
    return run(removal, err);
}

status store_copy(store *from, store *to, error *err) {
    table_layouts tables;
    TRY(sqlite_layout(&tables, err));
    for (size_t i = tables.count; i-- > 0;) {
        TRY(clear_table(to, &tables.items[i], err));
    }
    for (size_t i = 0; i < tables.count; i++) {
        TRY(copy_table(from, to, &tables.items[i], err));
    }
    return STATUS_OK;
}
