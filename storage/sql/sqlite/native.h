/* What the files of the SQLite driver share. */
#ifndef STORAGE_SQL_SQLITE_NATIVE_H
#define STORAGE_SQL_SQLITE_NATIVE_H

#include <sqlite3.h>

#include "storage/sql/sqlite/files.h"

typedef struct sqlite_connection {
    sql_connection base;
    sqlite3 *database;
    bool writes;
    struct sqlite_statement *statements;
    sql_statement *begin, *version, *rollback; /* Each is compiled when it is first needed. */
    char path[];
} sqlite_connection;

extern const sql_driver SQLITE_DRIVER;

/* Turns one of SQLite's result codes into a status. Clear errno before the call that gave it. */
status sqlite_check(sqlite3 *database, int code, error *err);
status sqlite_execute(sqlite_connection *connection, const char *script, error *err);

/* Opens any database, and reads nothing of it. Close `*opened` even if this fails. */
status sqlite_connect(const char *path, bool creates, sqlite_connection **opened, error *err);

/* Refuses a database that is not a save, or is of a format later than this build's. */
status sqlite_require_save(sqlite_connection *connection, error *err);

/* Makes `to` the same as the last commit of `from`, in one transaction of each. */
status sqlite_transfer(sqlite_connection *from, sqlite_connection *to, error *err);

status sqlite_verify(sql_connection *connection, sql_fault_visitor *visit, void *context,
                     error *err);

/* Takes null. */
void sqlite_close(sqlite_connection *connection);

#endif
