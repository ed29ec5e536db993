#include "storage/sql/query.h"

#include <inttypes.h>
#include <string.h>

#include "schema/base/text.h"
#include "storage/sql/row.h"

/* A placeholder is known by its first letter. */
enum { COLUMNS = 'c', VALUES = 'v', UPDATES = 'u', KEY_PREFIX = 'k', ROW_ORDER = 'r' };

static void append_name(buffer *out, const char *name) {
    buffer_append_text(out, "\"");
    buffer_append_text(out, name);
    buffer_append_text(out, "\"");
}

static void append_columns(buffer *out, char placeholder, text_list columns,
                           size_t first_parameter) {
    size_t first = placeholder == UPDATES ? 1 : 0;
    for (size_t i = first; i < columns.count; i++) {
        const char *name = columns.items[i];
        buffer_append_text(out, i > first ? ", " : "");
        if (placeholder == COLUMNS) {
            append_name(out, name);
        } else if (placeholder == VALUES) {
            buffer_append_format(out, "?%zu", first_parameter + i);
        } else {
            append_name(out, name);
            buffer_append_text(out, " = excluded.");
            append_name(out, name);
        }
    }
}

static status expand(const sql_driver *driver, const query *request, buffer *out, arena *scratch,
                     error *err) {
    text_list columns = {0};
    if (request->row) {
        TRY(row_columns(request->row, &columns, scratch, err));
    }
    const char *rest = request->text;
    for (const char *open = strchr(rest, '{'); open; open = strchr(rest, '{')) {
        buffer_append(out, rest, (size_t)(open - rest));
        char placeholder = open[1];
        if (placeholder == KEY_PREFIX || placeholder == ROW_ORDER) {
            buffer_append_text(out,
                               placeholder == KEY_PREFIX ? driver->key_prefix : driver->row_order);
        } else {
            append_columns(out, placeholder, columns, request->parameter_count + 1);
        }
        rest = open + strcspn(open, "}") + 1;
    }
    buffer_append_text(out, rest);
    return buffer_check(out, err);
}

static status compile(struct store *save, const query *request, sql_statement **statement,
                      error *err) {
    buffer text = {0};
    arena scratch = {0};
    status result = expand(save->connection->driver, request, &text, &scratch, err);
    if (result == STATUS_OK) {
        result = sql_prepare(save->connection, text.bytes, statement, err);
    }
    buffer_release(&text);
    arena_release(&scratch);
    TRY(result);
    return name_map_put(&save->statements, request->text, *statement, err);
}

static status begin_late(struct store *save, error *err) {
    sql_edition seen = {0};
    bool agrees = save->deferred == DEFERRAL_PENDING &&
                  save->connection->driver->begin(save->connection, &seen, err) == STATUS_OK &&
                  seen.commit == save->saves.version;
    save->deferred = agrees ? DEFERRAL_NONE : DEFERRAL_OVERTAKEN;
    return agrees ? STATUS_OK : FAIL(err, STATUS_BUSY, "a commit overtook the read");
}

static status start(struct store *save, const query *request, sql_statement **statement,
                    error *err) {
    TRY(save->deferred ? begin_late(save, err) : STATUS_OK);
    *statement = name_map_get(&save->statements, request->text);
    if (!*statement) {
        TRY(compile(save, request, statement, err));
    }
    for (size_t i = 0; i < request->parameter_count; i++) {
        TRY(sql_bind(*statement, (int)i + 1, request->parameters[i], err));
    }
    return STATUS_OK;
}

status query_run(struct store *save, const query *request, const void *record, error *err) {
    sql_statement *statement = NULL;
    TRY(start(save, request, &statement, err));
    if (record) {
        TRY(row_bind(statement, (int)request->parameter_count + 1, request->row, record, err));
    }
    bool has_row = false;
    status result = sql_step(statement, &has_row, err);
    sql_reset(statement);
    return result;
}

/* The first column of most tables is the key. */
static void name_row(sql_statement *statement, const value_type *type, error *err) {
    sql_value key = sql_column(statement, 0);
    if (key.kind == SQL_INTEGER) {
        error_in(err, "%s %" PRId64, type->name, key.integer);
    } else if (key.kind == SQL_TEXT && key.text && text_is_id(key.text)) {
        error_in(err, "%s %s", type->name, key.text);
    }
}

static status read_row(struct store *save, sql_statement *statement, const value_type *type,
                       void *record, arena *memory, error *err) {
    status result = row_read(statement, type, record, memory, err);
    if (type == &VESSEL_STUB) {
        result = damage_screen_stub(save, record, result, memory, err);
    }
    if (result == STATUS_STORAGE) {
        name_row(statement, type, err);
    }
    return result;
}

static status read_rows(struct store *save, sql_statement *statement, const value_type *type,
                        size_t most, any_list *rows, arena *memory, error *err) {
    bool has_row = true;
    while (rows->count < most) {
        TRY(sql_step(statement, &has_row, err));
        if (!has_row) {
            break;
        }
        rows->items = most == 1 ? arena_allocate(memory, 1, type->size)
                                : arena_grow(memory, rows->items, rows->count, type->size);
        TRY(ALLOCATED(rows->items, err));
        void *record = (char *)rows->items + rows->count++ * type->size;
        TRY(read_row(save, statement, type, record, memory, err));
    }
    return STATUS_OK;
}

static status fetch(struct store *save, const query *request, size_t most, any_list *rows,
                    arena *memory, error *err) {
    sql_statement *statement = NULL;
    TRY(start(save, request, &statement, err));
    status result = read_rows(save, statement, request->row, most, rows, memory, err);
    sql_reset(statement);
    return result;
}

status query_list(struct store *save, const query *request, void *list, arena *memory, error *err) {
    any_list rows = {0};
    TRY(fetch(save, request, SIZE_MAX, &rows, memory, err));
    if (!rows.items) {
        TRY(ALLOCATED(rows.items = arena_allocate(memory, 0, 1), err));
    }
    memcpy(list, &rows, sizeof rows);
    return STATUS_OK;
}

status query_each(struct store *save, const query *request, row_visitor *visit, void *context,
                  error *err) {
    sql_statement *statement = NULL;
    TRY(start(save, request, &statement, err));
    status result = STATUS_OK;
    for (bool more = true; more && result == STATUS_OK;) {
        arena scratch = {0};
        any_list row = {0};
        result = read_rows(save, statement, request->row, 1, &row, &scratch, err);
        more = result == STATUS_OK && row.count > 0;
        result = more ? visit(context, row.items, err) : result;
        arena_release(&scratch);
    }
    sql_reset(statement);
    return result;
}

status query_first(struct store *save, const query *request, void *record, arena *memory,
                   error *err) {
    any_list rows = {0};
    TRY(fetch(save, request, 1, &rows, memory, err));
    memcpy(record, &rows.items, sizeof rows.items);
    return STATUS_OK;
}

status query_recall(struct store *save, memo *kept, const char *key, const query *request,
                    void *record, arena *memory, error *err) {
    void *row = NULL;
    TRY(memo_recall(kept, key, request->row, &row, memory, err));
    if (!row) {
        TRY(query_first(save, request, &row, memory, err));
        bool keeps = save->reads_only || kept == &save->parts;
        TRY(row && keeps ? memo_keep(kept, key, request->row, row, err) : STATUS_OK);
    }
    memcpy(record, &row, sizeof row);
    return STATUS_OK;
}
