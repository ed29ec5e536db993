/* Backups as files in a folder beside the save's. */
#include "storage/depot/shelf.h"
#include "storage/sql/sqlite/backups.h"
#include "storage/sql/sqlite/files.h"

static status list(shelf *backups, backup_records *found, error *err) {
    return sqlite_backups_list(backups->file, found, backups->memory, err);
}

static status name_draft(shelf *backups, char draft[PATH_MAX], error *err) {
    return sqlite_backups_draft(backups->file, draft, err);
}

static status copy_save(shelf *backups, const char *draft, error *err) {
    return sqlite_copy(backups->file, draft, err);
}

static status keep(shelf *backups, const char *draft, const char *reason, backup_record *kept,
                   error *err) {
    char path[PATH_MAX];
    TRY(sqlite_backups_keep(backups->file, draft, reason, path, err));
    return sqlite_backups_describe(path, kept, backups->memory, err);
}

static status fetch(shelf *backups, const backup_record *backup, char path[PATH_MAX], error *err) {
    return sqlite_backups_path(backups->file, backup->name, path, err);
}

/* For a save that is missing, or that SQLite cannot open, and so that nobody is reading. */
static status put_in_place(const char *path, const char *source, char kept[PATH_MAX], error *err) {
    char draft[PATH_MAX];
    TRY(path_format(draft, err, "%s.new", path));
    TRY(sqlite_copy(source, draft, err));
    TRY(path_exists(path) ? sqlite_backups_keep(path, path, "damaged", kept, err) : STATUS_OK);
    return sqlite_move(draft, path, err);
}

/* To compile a statement, the database must read its own schema. */
static status try_to_open(const char *path, error *err) {
    sql_connection *reader = NULL;
    sql_statement *statement = NULL;
    TRY(sqlite_open(path, SQL_READ, &reader, err));
    status result = sql_prepare(reader, "SELECT time FROM save", &statement, err);
    sql_close(reader);
    return result;
}

/* Another process may be reading, so a save that opens is replaced in place, in one transaction. */
static status replace_file(const char *path, const char *source, char kept[PATH_MAX], error *err) {
    status opened = path_exists(path) ? try_to_open(path, err) : STATUS_STORAGE;
    if (opened != STATUS_OK) {
        return opened == STATUS_STORAGE ? put_in_place(path, source, kept, err) : opened;
    }
    TRY(sqlite_backups_add(path, path, "replaced", kept, err));
    return sqlite_overwrite(path, source, err);
}

static status replace(shelf *backups, tenure *owned, const char *source, backup_record **kept,
                      error *err) {
    (void)owned;
    char path[PATH_MAX] = "";
    TRY(replace_file(backups->file, source, path, err));
    TRY(path[0] ? ARENA_NEW(backups->memory, *kept, 1, err) : STATUS_OK);
    return path[0] ? sqlite_backups_describe(path, *kept, backups->memory, err) : STATUS_OK;
}

const shelf_kind FILE_SHELF = {list, name_draft, copy_save, keep, fetch, replace};
