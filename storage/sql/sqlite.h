/* What the files of the SQLite driver share. */
#ifndef STORAGE_SQL_SQLITE_H
#define STORAGE_SQL_SQLITE_H

#include <sqlite3.h>

#include "storage/sql/driver.h"

struct sql_connection {
    sqlite3 *database;
    bool writes, is_copy;
    sql_statement *begin, *version, *rollback; /* Each is compiled when it is first needed. */
};

/* Turns one of SQLite's result codes into a status. Clear errno before the call that gave it. */
status sqlite_check(sqlite3 *database, int code, error *err);
status sqlite_execute(sql_connection *connection, const char *script, error *err);

/* Opens any database, and reads nothing of it. Close `*opened` even if this fails. */
status sqlite_connect(const char *path, bool creates, sql_connection **opened, error *err);

/* Refuses a database that is not a save, or is of a format later than this build's. */
status sqlite_require_save(sql_connection *connection, error *err);

/* Makes `to` the same as the last commit of `from`, in one transaction of each. */
status sqlite_transfer(sql_connection *from, sql_connection *to, error *err);

#endif
