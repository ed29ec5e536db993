/* The little that the store needs of a database. A connection sees one save, as tables with the
 * same names and columns in sqlite/ and in postgres/. One thread uses it at a time. */
#ifndef STORAGE_SQL_DRIVER_H
#define STORAGE_SQL_DRIVER_H

#include <stdbool.h>

#include "schema/base/status.h"
#include "storage/sql/value.h"

typedef enum sql_access { SQL_READ, SQL_WRITE, SQL_CREATE } sql_access;

/* Each driver's own records start with these two. */
typedef struct sql_connection {
    const struct sql_driver *driver;
    bool is_copy; /* It reads a private copy, and so will see no later commit. */
} sql_connection;

typedef struct sql_statement {
    const struct sql_driver *driver;
} sql_statement;

/* Which commit a reader's transaction sees. Each number is the same as in the connection's last
 * only if no connection, of any process, has done that in between. */
typedef struct sql_edition {
    int64_t commit;
    int64_t generation; /* Replaced the save. It is 0 where ownership rules that out. */
} sql_edition;

/* `table` is null for a fault after which no read can be trusted, as in a file's pages. */
typedef status sql_fault_visitor(void *context, const char *table, const char *fault, error *err);

typedef struct sql_driver {
    /* All that the dialects differ in: what comes before the columns of a unique key, and the
     * column by which vessels are quickest to read in bulk. */
    const char *key_prefix, *row_order;
    /* Selects the names of the columns and indexes of the table ?1, or none if it is missing. */
    const char *names_in_table;

    /* Opens a reader of the same save. Any thread may call it. */
    status (*open_reader)(const sql_connection *connection, sql_connection **opened, error *err);
    /* Rolls back what is not committed, and frees every statement. */
    void (*close)(sql_connection *connection);

    /* A reader's transaction sees one commit throughout, and blocks nobody. A writer's `seen` is
     * left as it is. */
    status (*begin)(sql_connection *connection, sql_edition *seen, error *err);
    /* On success the transaction is on disk. */
    status (*commit)(sql_connection *connection, error *err);
    void (*rollback)(sql_connection *connection);

    /* Compiles a statement with parameters ?1, ?2 and so on. The connection owns it. */
    status (*prepare)(sql_connection *connection, const char *text, sql_statement **statement,
                      error *err);
    /* Sets a parameter, counted from 1, for one run. Text is copied. */
    status (*bind)(sql_statement *statement, int index, sql_value value, error *err);
    /* Runs it to its next row, or to its end. A write's failure may show only at a later statement,
     * or at the commit. */
    status (*step)(sql_statement *statement, bool *has_row, error *err);
    /* Returns a column of the row, counted from 0. Text lasts until the next step. */
    sql_value (*column)(sql_statement *statement, int index);
    /* Readies it to be run again. */
    void (*reset)(sql_statement *statement);

    /* Goes through what is wrong with the database itself, and then the references that lead
     * nowhere, unless a server rules those out. */
    status (*verify)(sql_connection *connection, sql_fault_visitor *visit, void *context,
                     error *err);
} sql_driver;

/* Takes null. */
static inline void sql_close(sql_connection *connection) {
    if (connection) {
        connection->driver->close(connection);
    }
}

static inline status sql_prepare(sql_connection *connection, const char *text,
                                 sql_statement **statement, error *err) {
    return connection->driver->prepare(connection, text, statement, err);
}

static inline status sql_bind(sql_statement *statement, int index, sql_value value, error *err) {
    return statement->driver->bind(statement, index, value, err);
}

static inline status sql_step(sql_statement *statement, bool *has_row, error *err) {
    return statement->driver->step(statement, has_row, err);
}

static inline sql_value sql_column(sql_statement *statement, int index) {
    return statement->driver->column(statement, index);
}

static inline void sql_reset(sql_statement *statement) {
    statement->driver->reset(statement);
}

#endif
