/* The little that the store needs of a database. sqlite.c is the one file that knows which. */
#ifndef STORAGE_SQL_DRIVER_H
#define STORAGE_SQL_DRIVER_H

#include <stdbool.h>
#include <stdint.h>

#include "schema/base/status.h"

typedef struct sql_connection sql_connection;
typedef struct sql_statement sql_statement;

typedef enum sql_access {
    SQL_READ,
    SQL_WRITE, /* Also brings an older format up to date. */
    SQL_CREATE
} sql_access;

typedef enum sql_kind { SQL_NULL, SQL_INTEGER, SQL_REAL, SQL_TEXT } sql_kind;

typedef struct sql_value {
    sql_kind kind;
    union {
        int64_t integer;
        double real;
        const char *text;
    };
} sql_value;

static inline sql_value sql_integer(int64_t value) {
    return (sql_value){SQL_INTEGER, .integer = value};
}

static inline sql_value sql_real(double value) {
    return (sql_value){SQL_REAL, .real = value};
}

static inline sql_value sql_text(const char *value) {
    return (sql_value){value ? SQL_TEXT : SQL_NULL, .text = value};
}

/* Opens a save's database, and refuses one that is not a save or is of a later format. */
status sql_open(const char *path, sql_access access, sql_connection **opened, error *err);

/* Rolls back what is not committed, and frees every statement. Takes null. */
void sql_close(sql_connection *connection);

/* A transaction of a reading connection sees one commit throughout, and blocks nobody. */
status sql_begin(sql_connection *connection, error *err);

/* Gives, in a transaction, a number that is the same as in the connection's last only if no other
 * connection, of any process, has committed in between. */
status sql_version(sql_connection *connection, int64_t *version, error *err);

/* On success the transaction is on disk. */
status sql_commit(sql_connection *connection, error *err);
void sql_rollback(sql_connection *connection);

/* Leaves all that is committed in the database's main file, which can then be closed and moved. */
status sql_checkpoint(sql_connection *connection, error *err);

/* Compiles a statement with parameters ?1, ?2 and so on. The connection owns it. */
status sql_prepare(sql_connection *connection, const char *text, sql_statement **statement,
                   error *err);

/* Sets a parameter, counted from 1. Text is copied. */
status sql_bind(sql_statement *statement, int index, sql_value value, error *err);

/* Runs the statement to its next row, or to its end. */
status sql_step(sql_statement *statement, bool *has_row, error *err);

/* Returns a column of the row, counted from 0. Text lasts until the next step. */
sql_value sql_column(sql_statement *statement, int index);

/* Readies the statement to be run again. */
void sql_reset(sql_statement *statement);

/* Removes the files of a database that this process does not have open. */
status sql_remove(const char *path, error *err);

#endif
