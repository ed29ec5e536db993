/* What the files over libpq share. */
#ifndef STORAGE_SQL_POSTGRES_LIBPQ_NATIVE_H
#define STORAGE_SQL_POSTGRES_LIBPQ_NATIVE_H

#include <libpq-fe.h>

#include "schema/base/buffer.h"
#include "storage/sql/postgres/link.h"

/* A request's values, as libpq takes them. */
typedef struct parameters {
    Oid *types;
    const char **texts;
} parameters;

status parameters_make(pg_request request, parameters *made, arena *memory, error *err);

/* Copies a result that came in binary form. */
status rows_read(const PGresult *result, pg_rows *rows, error *err);

status native_connect(const char *url, PGconn **opened, error *err);

/* Fails for a result that is an error, or for the connection if that is null. */
status native_failure(const PGconn *connection, const PGresult *result, error *err);

#endif
