/* A SQLite database as a whole: verifying, copying, replacing, moving and removing it. */
#include <errno.h>

#include "schema/base/text.h"
#include "storage/files.h"
#include "storage/sql/sqlite/native.h"

/* What SQLite may keep beside a database. One left by another of that name would be replayed. */
static const char *const COMPANIONS[] = {"-wal", "-shm", "-journal"};

static status visit_faults(sql_connection *connection, const char *text, sql_fault_visitor *visit,
                           void *context, error *err) {
    sql_statement *statement = NULL;
    status result = sql_prepare(connection, text, &statement, err);
    for (bool more = true; more && result == STATUS_OK;) {
        result = sql_step(statement, &more, err);
        if (more) {
            result =
                visit(context, sql_column(statement, 0).text, sql_column(statement, 1).text, err);
        }
    }
    if (statement) {
        sql_reset(statement);
    }
    return result;
}

status sqlite_verify(sql_connection *connection, sql_fault_visitor *visit, void *context,
                     error *err) {
    TRY(visit_faults(connection,
                     "SELECT NULL, replace(integrity_check, char(10), ' ') "
                     "FROM pragma_integrity_check WHERE integrity_check <> 'ok'",
                     visit, context, err));
    return visit_faults(connection,
                        "SELECT \"table\", count(*) || ' of its references to `' || parent || "
                        "'` lead nowhere' FROM pragma_foreign_key_check GROUP BY \"table\", parent",
                        visit, context, err);
}

status sqlite_checkpoint(sql_connection *connection, error *err) {
    return sqlite_execute((sqlite_connection *)connection, "PRAGMA wal_checkpoint(TRUNCATE)", err);
}

status sqlite_drop_log(sql_connection *connection, error *err) {
    return sqlite_execute((sqlite_connection *)connection, "PRAGMA journal_mode = DELETE", err);
}

/* All pages go in one step. Between two, a commit to the source would start the copy again. */
status sqlite_transfer(sqlite_connection *from, sqlite_connection *to, error *err) {
    errno = 0;
    sqlite3_backup *transfer = sqlite3_backup_init(to->database, "main", from->database, "main");
    if (!transfer) {
        return sqlite_check(to->database, sqlite3_errcode(to->database), err);
    }
    int code = sqlite3_backup_step(transfer, -1);
    int cause = errno;
    sqlite3_backup_finish(transfer);
    errno = cause;
    return sqlite_check(to->database, code, err);
}

typedef struct transfer_ends {
    sqlite_connection *from, *to;
} transfer_ends;

static status transfer_save(transfer_ends *ends, const char *from, const char *to, bool is_new,
                            error *err) {
    TRY(sqlite_connect(from, false, &ends->from, err));
    TRY(sqlite_require_save(ends->from, err));
    TRY(sqlite_connect(to, is_new, &ends->to, err));
    TRY(sqlite_execute(ends->to, "PRAGMA synchronous = FULL", err));
    TRY(sqlite_transfer(ends->from, ends->to, err));
    /* The copy has its source's journal mode, which SQLite learns only by reading it. */
    return is_new
               ? sqlite_execute(ends->to, "PRAGMA user_version; PRAGMA journal_mode = DELETE", err)
               : STATUS_OK;
}

static status transfer_file(const char *from, const char *to, bool is_new, error *err) {
    transfer_ends ends = {0};
    status result = transfer_save(&ends, from, to, is_new, err);
    sqlite_close(ends.to);
    sqlite_close(ends.from);
    return result;
}

status sqlite_copy(const char *from, const char *to, error *err) {
    TRY(sqlite_remove(to, err));
    status result = transfer_file(from, to, true, err);
    if (result != STATUS_OK) {
        sqlite_remove(to, &(error){0});
    }
    return result;
}

status sqlite_overwrite(const char *path, const char *source, error *err) {
    return transfer_file(source, path, false, err);
}

status sqlite_move(const char *from, const char *to, error *err) {
    for (size_t i = 0; i < COUNT_OF(COMPANIONS); i++) {
        char old[PATH_MAX];
        char new[PATH_MAX];
        TRY(path_format(old, err, "%s%s", from, COMPANIONS[i]));
        TRY(path_format(new, err, "%s%s", to, COMPANIONS[i]));
        TRY(file_remove(new, err));
        TRY(path_move(old, new, err));
    }
    TRY(path_move(from, to, err));
    return file_sync_entry(to, err);
}

bool sqlite_is_companion(const char *path) {
    bool is_one = false;
    for (size_t i = 0; i < COUNT_OF(COMPANIONS); i++) {
        is_one = is_one || text_ends_with(path, COMPANIONS[i]);
    }
    return is_one;
}

status sqlite_remove(const char *path, error *err) {
    TRY(file_remove(path, err));
    for (size_t i = 0; i < COUNT_OF(COMPANIONS); i++) {
        char file[PATH_MAX];
        TRY(path_format(file, err, "%s%s", path, COMPANIONS[i]));
        TRY(file_remove(file, err));
    }
    return STATUS_OK;
}
