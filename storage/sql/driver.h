/* The little that the store needs of a database. Only the sqlite* files know which. */
#ifndef STORAGE_SQL_DRIVER_H
#define STORAGE_SQL_DRIVER_H

#include <stdbool.h>
#include <stdint.h>

#include "schema/base/embedded.h"
#include "schema/base/status.h"

typedef struct sql_connection sql_connection;
typedef struct sql_statement sql_statement;

typedef enum sql_access {
    SQL_READ,  /* Of an older format, it reads a private copy that is brought up to date. */
    SQL_WRITE, /* Brings an older format up to date, in one transaction, after a backup. */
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

/* The same, where script N of `migrations`, from 1, takes format N - 1 to format N. */
status sql_open_with(const char *path, sql_access access, const embedded_file *migrations,
                     sql_connection **opened, error *err);

/* Returns whether the connection reads a private copy, and so will see no later commit. */
bool sql_is_copy(const sql_connection *connection);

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

/* `table` is null for a fault in the file's pages or indexes. */
typedef status sql_fault_visitor(void *context, const char *table, const char *fault, error *err);

/* Goes through what is wrong with the file, and then the references that lead nowhere. */
status sql_verify(sql_connection *connection, sql_fault_visitor *visit, void *context, error *err);

/* Writes the last commit of the save at `from`, as it is and whoever is writing it, to a new file
 * that needs no log beside it. The file is synced, but not its folder. A failure leaves none. */
status sql_copy(const char *from, const char *to, error *err);

/* Replaces all of the database at `path` by the one at `source`, in one transaction. */
status sql_overwrite(const char *path, const char *source, error *err);

/* Returns whether `path` is named like a file that is kept beside a database, and removed with it.
 */
bool sql_is_companion(const char *path);

/* Renames the files of a database that this process does not have open. */
status sql_move(const char *from, const char *to, error *err);

/* Removes the files of a database that this process does not have open. */
status sql_remove(const char *path, error *err);

#endif
