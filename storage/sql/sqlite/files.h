/* A save's SQLite file as a whole. */
#ifndef STORAGE_SQL_SQLITE_FILES_H
#define STORAGE_SQL_SQLITE_FILES_H

#include "schema/base/embedded.h"
#include "storage/sql/driver.h"

/* Opens a save's database, and refuses one that is not a save or is of a later format. Of an older
 * format, a reader reads a private copy that is brought up to date, and a writer brings the file up
 * to date, in one transaction, after a backup. */
status sqlite_open(const char *path, sql_access access, sql_connection **opened, error *err);

/* The same, where script N of `migrations`, from 1, takes format N - 1 to format N. */
status sqlite_open_with(const char *path, sql_access access, const embedded_file *migrations,
                        sql_connection **opened, error *err);

/* Leaves all that is committed in the database's main file, which can then be closed and moved. */
status sqlite_checkpoint(sql_connection *connection, error *err);

/* Has a writer that is in no transaction commit straight to the main file from now on. */
status sqlite_drop_log(sql_connection *connection, error *err);

/* Writes the last commit of the save at `from`, as it is and whoever is writing it, to a new file
 * that needs no log beside it. The file is synced, but not its folder. A failure leaves none. */
status sqlite_copy(const char *from, const char *to, error *err);

/* Replaces all of the database at `path` by the one at `source`, in one transaction. */
status sqlite_overwrite(const char *path, const char *source, error *err);

/* Returns whether `path` is named like a file that is kept beside a database, and removed with it.
 */
bool sqlite_is_companion(const char *path);

/* Renames the files of a database that this process does not have open. */
status sqlite_move(const char *from, const char *to, error *err);

/* Removes the files of a database that this process does not have open. */
status sqlite_remove(const char *path, error *err);

#endif
