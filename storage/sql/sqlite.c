/* The SQLite driver: one file a save, in write-ahead mode, synced at every commit. */
#include "storage/sql/driver.h"

#include <errno.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "schema/base/embedded.h"
#include "storage/files.h"

/* "VSLD", in the file's header. */
enum { APPLICATION_ID = 0x56534c44, BUSY_MILLISECONDS = 5000 };

/* The file numbered N takes a database from format N - 1 to format N. */
extern const embedded_file SQLITE_MIGRATIONS[];

/* synchronous=NORMAL would lose acknowledged commits in a power cut. */
static const char WRITER_SETTINGS[] = "PRAGMA journal_mode = WAL;"
                                      "PRAGMA synchronous = FULL;"
                                      "PRAGMA foreign_keys = ON;"
                                      "PRAGMA journal_size_limit = 16777216;"
                                      "PRAGMA cache_size = -16384;";

struct sql_connection {
    sqlite3 *database;
    bool writes;
    sql_statement *begin, *version, *rollback; /* Each is compiled when it is first needed. */
};

static sqlite3_stmt *native(sql_statement *statement) {
    return (sqlite3_stmt *)statement;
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

static status check(sqlite3 *database, int code, error *err) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) {
        return STATUS_OK;
    }
    int cause = errno;
    cause = sqlite3_system_errno(database) ? sqlite3_system_errno(database) : cause;
    status result = classify(code, cause);
    return FAIL(err, result, "the save's database failed: %s",
                result == STATUS_NO_ROOM ? "there is no room on the disk"
                                         : sqlite3_errmsg(database));
}

static status execute(sql_connection *connection, const char *script, error *err) {
    errno = 0;
    return check(connection->database, sqlite3_exec(connection->database, script, NULL, NULL, NULL),
                 err);
}

static status read_pragma(sql_connection *connection, const char *text, int *value, error *err) {
    sql_statement *statement = NULL;
    bool has_row = false;
    TRY(sql_prepare(connection, text, &statement, err));
    status result = sql_step(statement, &has_row, err);
    *value = has_row ? sqlite3_column_int(native(statement), 0) : 0;
    sqlite3_finalize(native(statement));
    return result;
}

static int newest_format(void) {
    int count = 0;
    while (SQLITE_MIGRATIONS[count].name) {
        count++;
    }
    return count;
}

static status read_format(sql_connection *connection, int *format, error *err) {
    int application = 0;
    TRY(read_pragma(connection, "PRAGMA application_id", &application, err));
    TRY(read_pragma(connection, "PRAGMA user_version", format, err));
    if (application != APPLICATION_ID || *format < 1) {
        return FAIL(err, STATUS_STORAGE, "the database is not a vesseld save");
    }
    if (*format > newest_format()) {
        return FAIL(err, STATUS_CONFLICT,
                    "the save is in format %d, from a later vesseld; this one reads format %d",
                    *format, newest_format());
    }
    return STATUS_OK;
}

static status migrate(sql_connection *connection, int format, error *err) {
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, newest_format());
    TRY(sql_begin(connection, err));
    for (; format < newest_format(); format++) {
        TRY(execute(connection, SQLITE_MIGRATIONS[format].text, err));
    }
    TRY(execute(connection, stamp, err));
    return sql_commit(connection, err);
}

/* The format is read before any setting is written, so that a stranger's file stays untouched. */
static status configure(sql_connection *connection, sql_access access, error *err) {
    sqlite3_busy_timeout(connection->database, BUSY_MILLISECONDS);
    sqlite3_db_config(connection->database, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_db_config(connection->database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    int format = 0;
    if (access != SQL_CREATE) {
        TRY(read_format(connection, &format, err));
    }
    if (access == SQL_READ) {
        return execute(connection, "PRAGMA query_only = ON", err);
    }
    TRY(execute(connection, WRITER_SETTINGS, err));
    return format < newest_format() ? migrate(connection, format, err) : STATUS_OK;
}

/* To count its memory, SQLite would take one lock for the whole process at every allocation. */
static void configure_library(void) {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

/* A reader opens the file for writing too, where it may, so that the last to leave can clear the
 * write-ahead log away. */
status sql_open(const char *path, sql_access access, sql_connection **opened, error *err) {
    static pthread_once_t configured = PTHREAD_ONCE_INIT;
    pthread_once(&configured, configure_library);
    sql_connection *connection = calloc(1, sizeof *connection);
    TRY(ALLOCATED(connection, err));
    connection->writes = access != SQL_READ;
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    flags |= access == SQL_CREATE ? SQLITE_OPEN_CREATE : 0;
    errno = 0;
    int code = sqlite3_open_v2(path, &connection->database, flags, NULL);
    status result = check(connection->database, code, err);
    if (result == STATUS_OK) {
        result = configure(connection, access, err);
    }
    if (result != STATUS_OK) {
        sql_close(connection);
        return result;
    }
    *opened = connection;
    return STATUS_OK;
}

void sql_close(sql_connection *connection) {
    if (!connection) {
        return;
    }
    sqlite3_stmt *statement = NULL;
    while (connection->database && (statement = sqlite3_next_stmt(connection->database, NULL))) {
        sqlite3_finalize(statement);
    }
    sqlite3_close(connection->database);
    free(connection);
}

/* Runs `text`, which is kept compiled in `*kept`, and gives its first value, or 0 if it has none.
 */
static status execute_kept(sql_connection *connection, const char *text, sql_statement **kept,
                           int64_t *value, error *err) {
    bool has_row = false;
    TRY(*kept ? STATUS_OK : sql_prepare(connection, text, kept, err));
    status result = sql_step(*kept, &has_row, err);
    *value = has_row ? sqlite3_column_int64(native(*kept), 0) : 0;
    sql_reset(*kept);
    return result;
}

status sql_begin(sql_connection *connection, error *err) {
    return execute_kept(connection, connection->writes ? "BEGIN IMMEDIATE" : "BEGIN",
                        &connection->begin, &(int64_t){0}, err);
}

status sql_version(sql_connection *connection, int64_t *version, error *err) {
    return execute_kept(connection, "PRAGMA data_version", &connection->version, version, err);
}

status sql_commit(sql_connection *connection, error *err) {
    return execute(connection, "COMMIT", err);
}

void sql_rollback(sql_connection *connection) {
    if (!sqlite3_get_autocommit(connection->database)) {
        execute_kept(connection, "ROLLBACK", &connection->rollback, &(int64_t){0}, &(error){0});
    }
}

status sql_checkpoint(sql_connection *connection, error *err) {
    return execute(connection, "PRAGMA wal_checkpoint(TRUNCATE)", err);
}

status sql_prepare(sql_connection *connection, const char *text, sql_statement **statement,
                   error *err) {
    sqlite3_stmt *compiled = NULL;
    int code = sqlite3_prepare_v3(connection->database, text, -1, SQLITE_PREPARE_PERSISTENT,
                                  &compiled, NULL);
    *statement = (sql_statement *)compiled;
    return check(connection->database, code, err);
}

status sql_bind(sql_statement *statement, int index, sql_value value, error *err) {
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
    return check(sqlite3_db_handle(target), code, err);
}

status sql_step(sql_statement *statement, bool *has_row, error *err) {
    errno = 0;
    int code = sqlite3_step(native(statement));
    *has_row = code == SQLITE_ROW;
    return check(sqlite3_db_handle(native(statement)), code, err);
}

sql_value sql_column(sql_statement *statement, int index) {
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

void sql_reset(sql_statement *statement) {
    sqlite3_reset(native(statement));
}

status sql_remove(const char *path, error *err) {
    static const char *const suffixes[] = {"", "-wal", "-shm", "-journal"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        char file[PATH_MAX];
        TRY(path_format(file, err, "%s%s", path, suffixes[i]));
        TRY(file_remove(file, err));
    }
    return STATUS_OK;
}
