/* Values to and from the wire, so that each reads back as it would from SQLite. */
#include <endian.h>
#include <inttypes.h>
#include <math.h>

#include "schema/base/number.h"
#include "schema/base/text.h"
#include "storage/sql/postgres/libpq/native.h"

/* From the catalogue pg_type. The server works out a type that is unknown. */
enum { TYPE_UNKNOWN = 0, TYPE_INT8 = 20, TYPE_TEXT = 25, TYPE_FLOAT8 = 701 };

static const char *real_text(double value, arena *memory) {
    if (isinf(value)) {
        return value > 0 ? "Infinity" : "-Infinity";
    }
    number_text shortest = number_format(value == 0 ? 0 : value); /* SQLite has no negative zero. */
    return arena_text(memory, shortest.text, strlen(shortest.text));
}

static status encode(sql_value value, Oid *type, const char **text, arena *memory, error *err) {
    switch (value.kind) {
    case SQL_INTEGER:
        *type = TYPE_INT8;
        return ALLOCATED(*text = arena_format(memory, "%" PRId64, value.integer), err);
    case SQL_REAL:
        *type = TYPE_FLOAT8;
        return isnan(value.real) ? STATUS_OK
                                 : ALLOCATED(*text = real_text(value.real, memory), err);
    case SQL_TEXT:
        *type = TYPE_TEXT;
        /* A message may have been cut inside a character. Replies mend that in the same way. */
        return ALLOCATED(*text = text_mend(value.text, memory), err);
    default:
        *type = TYPE_UNKNOWN;
        return STATUS_OK;
    }
}

status parameters_make(pg_request request, parameters *made, arena *memory, error *err) {
    TRY(ARENA_NEW(memory, made->types, request.count, err));
    TRY(ARENA_NEW(memory, made->texts, request.count, err));
    for (size_t i = 0; i < request.count; i++) {
        TRY(encode(request.values[i], &made->types[i], &made->texts[i], memory, err));
    }
    return STATUS_OK;
}

static status decode(const PGresult *result, int row, int column, sql_value *value, arena *memory,
                     error *err) {
    const char *bytes = PQgetvalue(result, row, column);
    Oid type = PQftype(result, column);
    if (type != TYPE_INT8 && type != TYPE_FLOAT8) {
        *value = sql_text(arena_text(memory, bytes, (size_t)PQgetlength(result, row, column)));
        return ALLOCATED(value->text, err);
    }
    uint64_t bits = 0;
    memcpy(&bits, bytes, sizeof bits);
    value->kind = type == TYPE_INT8 ? SQL_INTEGER : SQL_REAL;
    value->integer = (int64_t)be64toh(bits); /* A real shares these bits. */
    return STATUS_OK;
}

status rows_read(const PGresult *result, pg_rows *rows, error *err) {
    int count = PQntuples(result);
    int width = PQnfields(result);
    TRY(ARENA_NEW(&rows->memory, rows->cells, (size_t)count * (size_t)width, err));
    sql_value *cell = rows->cells;
    for (int row = 0; row < count; row++) {
        for (int column = 0; column < width; column++, cell++) {
            if (!PQgetisnull(result, row, column)) {
                TRY(decode(result, row, column, cell, &rows->memory, err));
            }
        }
    }
    rows->count = (size_t)count;
    rows->width = (size_t)width;
    return STATUS_OK;
}
