/* The store's statements, which gather their parameters and hand out their rows one at a time. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "storage/sql/postgres/connection.h"

typedef struct pg_statement {
    sql_statement base;
    pg_connection *owner;
    struct pg_statement *older;
    char *text;
    bool has_run;
    pg_rows rows; /* Its memory holds the parameters' text too. */
    size_t next_row;
    size_t count;
    sql_value values[];
} pg_statement;

/* Turns each ?N into $N, and returns the greatest N. The store's statements quote no question mark.
 */
static size_t translate(char *text) {
    size_t count = 0;
    for (char *mark = strchr(text, '?'); mark; mark = strchr(mark, '?')) {
        *mark = '$';
        size_t number = strtoul(mark + 1, NULL, 10);
        count = number > count ? number : count;
    }
    return count;
}

status statement_prepare(sql_connection *base, const char *text, sql_statement **statement,
                         error *err) {
    pg_connection *connection = (pg_connection *)base;
    char *own = strdup(text);
    size_t count = own ? translate(own) : 0;
    pg_statement *made = own ? calloc(1, sizeof *made + count * sizeof(sql_value)) : NULL;
    if (!made) {
        free(own);
    }
    TRY(ALLOCATED(made, err));
    *made =
        (pg_statement){{&POSTGRES_DRIVER}, connection, connection->statements, own, .count = count};
    connection->statements = made;
    *statement = &made->base;
    return STATUS_OK;
}

status statement_bind(sql_statement *base, int index, sql_value value, error *err) {
    pg_statement *statement = (pg_statement *)base;
    assert(index >= 1 && (size_t)index <= statement->count);
    if (value.kind == SQL_TEXT) {
        value.text = arena_text(&statement->rows.memory, value.text, strlen(value.text));
        TRY(ALLOCATED(value.text, err));
    }
    statement->values[index - 1] = value;
    return STATUS_OK;
}

status statement_step(sql_statement *base, bool *has_row, error *err) {
    pg_statement *statement = (pg_statement *)base;
    *has_row = false;
    if (!statement->has_run) {
        bool reads = strncmp(statement->text, "SELECT", strlen("SELECT")) == 0;
        pg_request request = {statement->text, statement->values, statement->count};
        statement->has_run = true;
        TRY(connection_run(statement->owner, request, reads ? &statement->rows : NULL, err));
    }
    *has_row = statement->next_row < statement->rows.count;
    statement->next_row += *has_row;
    return STATUS_OK;
}

sql_value statement_column(sql_statement *base, int index) {
    const pg_statement *statement = (pg_statement *)base;
    return pg_cell(&statement->rows, statement->next_row - 1, (size_t)index);
}

void statement_reset(sql_statement *base) {
    pg_statement *statement = (pg_statement *)base;
    arena_release(&statement->rows.memory);
    statement->rows = (pg_rows){0};
    statement->has_run = false;
    statement->next_row = 0;
}

void statements_free(pg_connection *connection) {
    while (connection->statements) {
        pg_statement *statement = connection->statements;
        connection->statements = statement->older;
        arena_release(&statement->rows.memory);
        free(statement->text);
        free(statement);
    }
}
