/* The SQLite driver: one file a save, in write-ahead mode, synced at every commit. */
#include <errno.h>
#include <stdlib.h>

#include "storage/files.h"
#include "storage/sql/sqlite/native.h"

typedef struct sqlite_statement {
    sql_statement base;
    sqlite3_stmt *compiled;
    struct sqlite_statement *older;
} sqlite_statement;

static sqlite3_stmt *native(sql_statement *statement) {
    return ((sqlite_statement *)statement)->compiled;
}

/* SQLite calls a full quota or a file-size limit an I/O error, and may have lost the errno. */
static status classify(int code, int cause) {
    bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    switch (code & 0xff) {
    case SQLITE_FULL:
        return STATUS_NO_ROOM;
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return full ? STATUS_NO_ROOM : STATUS_STORAGE;
    case SQLITE_BUSY:
        return STATUS_BUSY;
    case SQLITE_NOMEM:
        return STATUS_NO_MEMORY;
    default:
        return STATUS_STORAGE;
    }
}

status sqlite_check(sqlite3 *database, int code, error *err) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) {
        return STATUS_OK;
    }
    int cause = errno;
    cause = sqlite3_system_errno(database) ? sqlite3_system_errno(database) : cause;
    /* Where it has no room to create a file, SQLite tries to read it, and reports that failure. */
    const char *path =
        (code & 0xff) == SQLITE_CANTOPEN ? sqlite3_db_filename(database, NULL) : NULL;
    status result = classify(code, path && path[0] && path_lacks_room(path) ? ENOSPC : cause);
    return FAIL(err, result, "the save's database failed: %s",
                result == STATUS_NO_ROOM ? "there is no room on the disk"
                                         : sqlite3_errmsg(database));
}

status sqlite_execute(sqlite_connection *connection, const char *script, error *err) {
    errno = 0;
    return sqlite_check(connection->database,
                        sqlite3_exec(connection->database, script, NULL, NULL, NULL), err);
}

void sqlite_close(sqlite_connection *connection) {
    if (!connection) {
        return;
    }
    while (connection->statements) {
        sqlite_statement *older = connection->statements->older;
        sqlite3_finalize(connection->statements->compiled);
        free(connection->statements);
        connection->statements = older;
    }
    sqlite3_close(connection->database);
    free(connection);
}

static status open_reader(const sql_connection *base, sql_connection **opened, error *err) {
    return sqlite_open(((const sqlite_connection *)base)->path, SQL_READ, opened, err);
}

static void close_connection(sql_connection *base) {
    sqlite_close((sqlite_connection *)base);
}

static status prepare(sql_connection *base, const char *text, sql_statement **statement,
                      error *err) {
    sqlite_connection *connection = (sqlite_connection *)base;
    sqlite_statement *made = malloc(sizeof *made);
    TRY(ALLOCATED(made, err));
    *made = (sqlite_statement){{&SQLITE_DRIVER}, .older = connection->statements};
    int code = sqlite3_prepare_v3(connection->database, text, -1, SQLITE_PREPARE_PERSISTENT,
                                  &made->compiled, NULL);
    status result = sqlite_check(connection->database, code, err);
    if (result != STATUS_OK) {
        free(made);
        return result;
    }
    connection->statements = made;
    *statement = &made->base;
    return STATUS_OK;
}

static status bind(sql_statement *statement, int index, sql_value value, error *err) {
    sqlite3_stmt *target = native(statement);
    int code = SQLITE_OK;
    switch (value.kind) {
    case SQL_NULL:
        code = sqlite3_bind_null(target, index);
        break;
    case SQL_INTEGER:
        code = sqlite3_bind_int64(target, index, value.integer);
        break;
    case SQL_REAL:
        code = sqlite3_bind_double(target, index, value.real);
        break;
    case SQL_TEXT:
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): that is how SQLite spells the constant. */
        code = sqlite3_bind_text(target, index, value.text, -1, SQLITE_TRANSIENT);
        break;
    }
    return sqlite_check(sqlite3_db_handle(target), code, err);
}

static status step(sql_statement *statement, bool *has_row, error *err) {
    errno = 0;
    int code = sqlite3_step(native(statement));
    *has_row = code == SQLITE_ROW;
    return sqlite_check(sqlite3_db_handle(native(statement)), code, err);
}

static sql_value column(sql_statement *statement, int index) {
    sqlite3_value *value = sqlite3_column_value(native(statement), index);
    switch (sqlite3_value_type(value)) {
    case SQLITE_INTEGER:
        return sql_integer(sqlite3_value_int64(value));
    case SQLITE_FLOAT:
        return sql_real(sqlite3_value_double(value));
    default:
        return sql_text((const char *)sqlite3_value_text(value));
    }
}

static void reset(sql_statement *statement) {
    sqlite3_reset(native(statement));
}

/* Runs `text`, which is kept compiled in `*kept`, and gives its first value, or 0 if it has none.
 */
static status execute_kept(sql_connection *connection, const char *text, sql_statement **kept,
                           int64_t *value, error *err) {
    bool has_row = false;
    TRY(*kept ? STATUS_OK : prepare(connection, text, kept, err));
    status result = step(*kept, &has_row, err);
    *value = has_row ? sqlite3_column_int64(native(*kept), 0) : 0;
    reset(*kept);
    return result;
}

static status begin(sql_connection *base, sql_edition *seen, error *err) {
    sqlite_connection *connection = (sqlite_connection *)base;
    TRY(execute_kept(base, connection->writes ? "BEGIN IMMEDIATE" : "BEGIN", &connection->begin,
                     &(int64_t){0}, err));
    return connection->writes ? STATUS_OK
                              : execute_kept(base, "PRAGMA data_version", &connection->version,
                                             &seen->commit, err);
}

static status commit(sql_connection *base, error *err) {
    return sqlite_execute((sqlite_connection *)base, "COMMIT", err);
}

static void rollback(sql_connection *base) {
    sqlite_connection *connection = (sqlite_connection *)base;
    if (!sqlite3_get_autocommit(connection->database)) {
        execute_kept(base, "ROLLBACK", &connection->rollback, &(int64_t){0}, &(error){0});
    }
}

const sql_driver SQLITE_DRIVER = {
    .key_prefix = "",
    .row_order = "rowid",
    .names_in_table = "SELECT name FROM pragma_table_info(?1) "
                      "UNION ALL SELECT name FROM pragma_index_list(?1)",
    .open_reader = open_reader,
    .close = close_connection,
    .begin = begin,
    .commit = commit,
    .rollback = rollback,
    .prepare = prepare,
    .bind = bind,
    .step = step,
    .column = column,
    .reset = reset,
    .verify = sqlite_verify,
};
