/* Opening a save's SQLite file: what it is, which format it has, and bringing that up to date. */
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "storage/sql/sqlite/backups.h"
#include "storage/sql/sqlite/native.h"

/* "VSLD", in the file's header. */
enum { APPLICATION_ID = 0x56534c44, BUSY_MILLISECONDS = 5000, SCRIPT_SIZE = 96 };

extern const embedded_file SQLITE_MIGRATIONS[];

/* synchronous=NORMAL would lose acknowledged commits in a power cut. The cache is small, since many
 * saves may be open, but a large transaction may swell it before it spills. */
static const char WRITER_SETTINGS[] = "PRAGMA journal_mode = WAL;"
                                      "PRAGMA synchronous = FULL;"
                                      "PRAGMA journal_size_limit = 16777216;"
                                      "PRAGMA cache_size = -2048;"
                                      "PRAGMA cache_spill = 4096;";

/* Any commit empties a reader's cache, so a large one would hold little of use. */
static const char READER_SETTINGS[] = "PRAGMA query_only = ON; PRAGMA cache_size = -512;";

/* To count its memory, SQLite would take one lock for the whole process at every allocation. */
static void configure_library(void) {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

/* A reader opens the file for writing too, where it may, so that the last to leave can clear the
 * write-ahead log away. */
static status connect_to(const char *path, const char *save, bool creates,
                         sqlite_connection **opened, error *err) {
    static pthread_once_t configured = PTHREAD_ONCE_INIT;
    pthread_once(&configured, configure_library);
    sqlite_connection *connection = *opened = calloc(1, sizeof *connection + strlen(save) + 1);
    TRY(ALLOCATED(connection, err));
    connection->base.driver = &SQLITE_DRIVER;
    memcpy(connection->path, save, strlen(save) + 1);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (creates ? SQLITE_OPEN_CREATE : 0);
    errno = 0;
    int code = sqlite3_open_v2(path, &connection->database, flags, NULL);
    code = code == SQLITE_CANTOPEN && path_lacks_room(path) ? SQLITE_FULL : code;
    TRY(sqlite_check(connection->database, code, err));
    sqlite3_busy_timeout(connection->database, BUSY_MILLISECONDS);
    sqlite3_db_config(connection->database, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_db_config(connection->database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    return STATUS_OK;
}

status sqlite_connect(const char *path, bool creates, sqlite_connection **opened, error *err) {
    return connect_to(path, path, creates, opened, err);
}

static status read_number(sqlite_connection *connection, const char *text, int *value, error *err) {
    sql_statement *statement = NULL;
    bool has_row = false;
    TRY(sql_prepare(&connection->base, text, &statement, err));
    status result = sql_step(statement, &has_row, err);
    *value = has_row ? (int)sql_column(statement, 0).integer : 0;
    sql_reset(statement);
    return result;
}

static int newest_format(const embedded_file *migrations) {
    int count = 0;
    while (migrations[count].name) {
        count++;
    }
    return count;
}

static status read_format(sqlite_connection *connection, int newest, int *format, error *err) {
    int application = 0;
    TRY(read_number(connection, "PRAGMA application_id", &application, err));
    TRY(read_number(connection, "PRAGMA user_version", format, err));
    if (application != APPLICATION_ID || *format < 1) {
        return FAIL(err, STATUS_STORAGE, "the database is not a vesseld save");
    }
    if (*format > newest) {
        return FAIL(err, STATUS_CONFLICT,
                    "the save is in format %d, from a later vesseld; this one reads format %d",
                    *format, newest);
    }
    return STATUS_OK;
}

status sqlite_require_save(sqlite_connection *connection, error *err) {
    return read_format(connection, newest_format(SQLITE_MIGRATIONS), &(int){0}, err);
}

/* Foreign keys are not enforced meanwhile, so that a script may rebuild a table. It must leave no
 * more of them broken than it found. */
static status run_scripts(sqlite_connection *connection, const embedded_file *migrations,
                          int format, error *err) {
    static const char BROKEN[] = "SELECT count(*) FROM pragma_foreign_key_check";
    char stamp[SCRIPT_SIZE];
    int before = 0;
    int after = 0;
    TRY(sqlite_execute(connection, "BEGIN IMMEDIATE", err));
    TRY(read_number(connection, BROKEN, &before, err));
    for (; migrations[format].name; format++) {
        TRY(sqlite_execute(connection, migrations[format].text, err));
    }
    TRY(read_number(connection, BROKEN, &after, err));
    if (after > before) {
        return FAIL(err, STATUS_STORAGE, "it would break %d references", after - before);
    }
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, format);
    TRY(sqlite_execute(connection, stamp, err));
    return sqlite_execute(connection, "COMMIT", err);
}

/* After a failure the connection is closed, which rolls back. */
static status migrate(sqlite_connection *connection, const embedded_file *migrations, int format,
                      error *err) {
    status result = run_scripts(connection, migrations, format, err);
    return result == STATUS_OK || format == 0
               ? result
               : FAIL(err, result, "the save stays in format %d, as the move to %d failed: %.500s",
                      format, newest_format(migrations), err->detail);
}

/* A reader takes no lock, and so may not change the save. SQLite keeps a database with no name in
 * a temporary file, and removes that on closing. */
static status switch_to_copy(sqlite_connection **reader, const embedded_file *migrations,
                             error *err) {
    sqlite_connection *original = *reader;
    int format = 0;
    status result = connect_to("", original->path, true, reader, err);
    if (result == STATUS_OK) {
        (*reader)->base.is_copy = true;
        result = sqlite_transfer(original, *reader, err);
    }
    sqlite_close(original);
    TRY(result);
    TRY(read_format(*reader, newest_format(migrations), &format, err));
    return migrate(*reader, migrations, format, err);
}

static status ready_writer(sqlite_connection *writer, const char *path,
                           const embedded_file *migrations, int format, error *err) {
    bool is_old = format < newest_format(migrations);
    char reason[SCRIPT_SIZE];
    char kept[PATH_MAX];
    snprintf(reason, sizeof reason, "format-%d", format);
    TRY(is_old && format > 0 ? sqlite_backups_add(path, path, reason, kept, err) : STATUS_OK);
    writer->writes = true;
    TRY(sqlite_execute(writer, WRITER_SETTINGS, err));
    TRY(is_old ? migrate(writer, migrations, format, err) : STATUS_OK);
    return sqlite_execute(writer, "PRAGMA foreign_keys = ON", err);
}

/* The format is read before any setting is written, so that a stranger's file stays untouched. */
static status open_save(const char *path, sql_access access, const embedded_file *migrations,
                        sqlite_connection **opened, error *err) {
    int newest = newest_format(migrations);
    int format = 0;
    TRY(sqlite_connect(path, access == SQL_CREATE, opened, err));
    TRY(access == SQL_CREATE ? STATUS_OK : read_format(*opened, newest, &format, err));
    if (access != SQL_READ) {
        return ready_writer(*opened, path, migrations, format, err);
    }
    TRY(format < newest ? switch_to_copy(opened, migrations, err) : STATUS_OK);
    return sqlite_execute(*opened, READER_SETTINGS, err);
}

status sqlite_open_with(const char *path, sql_access access, const embedded_file *migrations,
                        sql_connection **opened, error *err) {
    sqlite_connection *connection = NULL;
    status result = open_save(path, access, migrations, &connection, err);
    if (result != STATUS_OK) {
        sqlite_close(connection);
        return result;
    }
    *opened = &connection->base;
    return STATUS_OK;
}

status sqlite_open(const char *path, sql_access access, sql_connection **opened, error *err) {
    return sqlite_open_with(path, access, SQLITE_MIGRATIONS, opened, err);
}
