#include "storage/sql/row.h"

#include <string.h>

#include "schema/base/text.h"
#include "schema/codec/decode.h"
#include "schema/codec/document.h"
#include "schema/codec/encode.h"

/* A walk along the columns of one row. */
typedef struct cursor {
    sql_statement *statement;
    int index;
    arena *memory;
    error *err;
    bool damaged;
} cursor;

static bool is_nested(const field *entry) {
    return entry->type->kind == VALUE_RECORD &&
           (entry->form == FORM_SINGLE || entry->form == FORM_EMBEDDED);
}

static bool is_json(const field *entry) {
    return entry->form != FORM_SINGLE || entry->type->kind == VALUE_TENSOR;
}

static size_t column_count(const field *entry) {
    bool spread = entry->form == FORM_SINGLE &&
                  (entry->type->kind == VALUE_VECTOR || entry->type->kind == VALUE_ROTATION);
    return spread ? entry->type->size / sizeof(double) : 1;
}

/* Each save that is opened names its columns anew, which with printf shows in a quiet tick. */
static const char *join(const char *prefix, const char *name, const char *suffix, arena *memory) {
    char *joined = arena_allocate(memory, strlen(prefix) + strlen(name) + strlen(suffix) + 1, 1);
    if (joined) {
        stpcpy(stpcpy(stpcpy(joined, prefix), name), suffix);
    }
    return joined;
}

static status name_columns(const value_type *type, const char *prefix, text_list *names,
                           arena *memory, error *err) {
    static const char *const axes[] = {"_x", "_y", "_z", "_w"};
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        if (is_nested(entry)) {
            const char *inner =
                entry->form == FORM_EMBEDDED ? prefix : join(prefix, entry->name, "_", memory);
            TRY(ALLOCATED(inner, err));
            TRY(name_columns(entry->type, inner, names, memory, err));
            continue;
        }
        size_t count = column_count(entry);
        for (size_t i = 0; i < count && i < COUNT_OF(axes); i++) {
            const char *name = join(prefix, entry->name, count > 1 ? axes[i] : "", memory);
            TRY(ALLOCATED(name, err));
            TRY(ARENA_GROW(memory, *names, err));
            names->items[names->count++] = name;
        }
    }
    return STATUS_OK;
}

status row_columns(const value_type *type, text_list *names, arena *memory, error *err) {
    *names = (text_list){0};
    return name_columns(type, "", names, memory, err);
}

static sql_value value_of(const value_type *type, const void *place, size_t component) {
    switch (type->kind) {
    case VALUE_INTEGER:
        return sql_integer(*(const int64_t *)place);
    case VALUE_BOOLEAN:
        return sql_integer(*(const bool *)place);
    case VALUE_CHOICE:
        return sql_text(type->choices[*(const int *)place]);
    case VALUE_TEXT:
    case VALUE_ID:
    case VALUE_OBJECT:
        return sql_text(*(const char *const *)place);
    default:
        return sql_real(((const double *)place)[component]);
    }
}

static status bind_json(cursor *at, const field *entry, const void *record) {
    buffer text = {0};
    encode_field(&(json_writer){.out = &text}, entry, record);
    status result = buffer_check(&text, at->err);
    if (result == STATUS_OK) {
        result = sql_bind(at->statement, at->index++, sql_text(text.bytes), at->err);
    }
    buffer_release(&text);
    return result;
}

static status bind_fields(cursor *at, const value_type *type, const char *record) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        const char *place = record + entry->offset;
        bool absent = !field_applies(entry, type, record) || field_is_absent(entry, record);
        if (is_nested(entry)) {
            TRY(bind_fields(at, entry->type, place));
        } else if (is_json(entry) && !absent) {
            TRY(bind_json(at, entry, record));
        } else {
            for (size_t i = 0; i < column_count(entry); i++) {
                sql_value value = absent ? sql_text(NULL) : value_of(entry->type, place, i);
                TRY(sql_bind(at->statement, at->index++, value, at->err));
            }
        }
    }
    return STATUS_OK;
}

status row_bind(sql_statement *statement, int first, const value_type *type, const void *record,
                error *err) {
    return bind_fields(&(cursor){statement, first, .err = err}, type, record);
}

static status damaged(const field *entry, const char *cause, error *err) {
    return DAMAGED(err, "a stored `%s` %s", entry->name, cause);
}

const char *row_damage(const error *err) {
    size_t length = strlen(DAMAGE_PREFIX);
    bool is_damage =
        err->status == STATUS_STORAGE && strncmp(err->detail, DAMAGE_PREFIX, length) == 0;
    return is_damage ? err->detail + length : NULL;
}

static status damaged_json(const field *entry, error *err) {
    char cause[ERROR_TEXT_SIZE];
    return DAMAGED(err, "a stored `%s` cannot be read: %.500s", entry->name,
                   error_describe(err, cause));
}

static status read_text(cursor *at, const field *entry, const char *text, char *record) {
    void *place = record + entry->offset;
    value_kind kind = entry->type->kind;
    if (is_json(entry)) {
        status result = decode_field_text(entry, text, strlen(text), record, at->memory, at->err);
        return result == STATUS_OK || result == STATUS_NO_MEMORY ? result
                                                                 : damaged_json(entry, at->err);
    }
    if (kind == VALUE_CHOICE && choice_find(entry->type, text) >= 0) {
        *(int *)place = choice_find(entry->type, text);
        return STATUS_OK;
    }
    if (kind == VALUE_TEXT || kind == VALUE_ID || kind == VALUE_OBJECT) {
        return ALLOCATED(*(const char **)place = arena_text(at->memory, text, strlen(text)),
                         at->err);
    }
    return damaged(entry, "holds text that means nothing there", at->err);
}

/* NULL leaves the field as record_init made it. */
static status read_column(cursor *at, const field *entry, size_t component, char *record) {
    sql_value value = sql_column(at->statement, at->index++);
    void *place = record + entry->offset;
    if (value.kind == SQL_NULL || value.kind == SQL_TEXT) {
        return value.text ? read_text(at, entry, value.text, record) : STATUS_OK;
    }
    value_kind kind = entry->form == FORM_SINGLE ? entry->type->kind : VALUE_RECORD;
    if (kind == VALUE_INTEGER && value.kind == SQL_INTEGER) {
        *(int64_t *)place = value.integer;
    } else if (kind == VALUE_BOOLEAN && value.kind == SQL_INTEGER) {
        *(bool *)place = value.integer != 0;
    } else if (value.kind == SQL_REAL && (kind <= VALUE_MOMENT || column_count(entry) > 1)) {
        ((double *)place)[component] = value.real;
    } else {
        return damaged(entry, "holds a number that means nothing there", at->err);
    }
    return STATUS_OK;
}

static status read_fields(cursor *at, const value_type *type, char *record) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        if (is_nested(entry)) {
            TRY(read_fields(at, entry->type, record + entry->offset));
            continue;
        }
        for (size_t i = 0; i < column_count(entry); i++) {
            status result = read_column(at, entry, i, record);
            at->damaged |= result == STATUS_STORAGE;
            TRY(result == STATUS_STORAGE ? STATUS_OK : result);
        }
    }
    return STATUS_OK;
}

status row_read(sql_statement *statement, const value_type *type, void *record, arena *memory,
                error *err) {
    record_init(type, record);
    cursor at = {statement, 0, memory, .err = err};
    TRY(read_fields(&at, type, record));
    return at.damaged ? STATUS_STORAGE : STATUS_OK;
}

static bool is_within(range bounds, double value) {
    return value <= bounds.most &&
           (bounds.above_least ? value > bounds.least : value >= bounds.least);
}

/* A number that is left out is NaN, or an infinite default. One with neither unit nor range is the
 * store's own, such as `due`, and may be anything. */
static bool is_in_range(const field *entry, const double *values) {
    size_t count = column_count(entry);
    bool is_default = count == 1 && entry->fallback && *values == *(const double *)entry->fallback;
    if (isnan(values[0]) || is_default || (count == 1 && !entry->range && !entry->unit)) {
        return true;
    }
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_within(field_range(entry), values[i])) {
            return false;
        }
        squares += values[i] * values[i];
    }
    return entry->type->kind != VALUE_ROTATION || fabs(sqrt(squares) - 1) <= ROTATION_TOLERANCE;
}

/* Replies take such text as it is, so a bad one would spoil the whole of a list. */
static status check_object(const char *text, bool *valid, error *err) {
    json_t *tree = NULL;
    status result = document_parse(text, strlen(text), &tree, err);
    *valid = result == STATUS_OK && json_is_object(tree);
    json_decref(result == STATUS_OK ? tree : NULL);
    return result == STATUS_NO_MEMORY ? result : STATUS_OK;
}

static status check_column(const field *entry, const void *place, bool *valid, error *err) {
    value_kind kind = entry->type->kind;
    if (kind <= VALUE_DURATION || kind == VALUE_VECTOR || kind == VALUE_ROTATION) {
        *valid = is_in_range(entry, place);
    } else if (kind == VALUE_ID || kind == VALUE_OBJECT) {
        const char *text = *(const char *const *)place;
        *valid = !text || (kind == VALUE_ID && text_is_id(text));
        TRY(text && kind == VALUE_OBJECT ? check_object(text, valid, err) : STATUS_OK);
    }
    return STATUS_OK;
}

status row_check_values(const value_type *type, const void *record, error *err) {
    for (const field *entry = type->fields; entry < type->fields + type->count; entry++) {
        const void *place = (const char *)record + entry->offset;
        bool valid = true;
        if (is_nested(entry)) {
            TRY(row_check_values(entry->type, place, err));
        } else if (!is_json(entry)) {
            TRY(check_column(entry, place, &valid, err));
        }
        if (!valid) {
            return DAMAGED(err, "the stored `%s` of a %s is not a possible value", entry->name,
                           type->name);
        }
    }
    return STATUS_OK;
}
