/* What the files of the PostgreSQL driver share. */
#ifndef STORAGE_SQL_POSTGRES_CONNECTION_H
#define STORAGE_SQL_POSTGRES_CONNECTION_H

#include "storage/sql/postgres/driver.h"

typedef struct pg_connection {
    sql_connection base;
    cluster *site;
    char id[ID_SIZE];
    lease *term;       /* Null for a reader. */
    int64_t draft_key; /* Not 0 while it is making a new save. */
    pg_link *line;     /* Null unless the server has a transaction open. */
    bool spoilt;       /* That has been lost, so nothing more of it may be done. */
    struct pg_statement *statements;
} pg_connection;

extern const sql_driver POSTGRES_DRIVER;

/* Runs a statement in the connection's transaction. With no `rows` it is a write. */
status connection_run(pg_connection *connection, pg_request request, pg_rows *rows, error *err);

/* As the members of sql_driver. */
status statement_prepare(sql_connection *base, const char *text, sql_statement **statement,
                         error *err);
status statement_bind(sql_statement *base, int index, sql_value value, error *err);
status statement_step(sql_statement *base, bool *has_row, error *err);
sql_value statement_column(sql_statement *base, int index);
void statement_reset(sql_statement *base);

void statements_free(pg_connection *connection);

#endif
