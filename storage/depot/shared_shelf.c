/* Backups in a PostgreSQL database. A save is copied to and from their files row by row. */
#include "storage/depot/shelf.h"
#include "storage/files.h"
#include "storage/sql/copy.h"
#include "storage/sql/postgres/backups.h"
#include "storage/sql/sqlite/files.h"

static status list(shelf *backups, backup_records *found, error *err) {
    return postgres_backups_list(backups->saves->shared, backups->id, found, backups->memory, err);
}

static status name_temporary(shelf *backups, const char *name, char path[PATH_MAX], error *err) {
    TRY(backups->temporary[0] ? STATUS_OK : folder_create_temporary(backups->temporary, err));
    return path_format(path, err, "%s/%s", backups->temporary, name);
}

static status name_draft(shelf *backups, char draft[PATH_MAX], error *err) {
    return name_temporary(backups, "draft.db", draft, err);
}

typedef struct copy_ends {
    store *from, *to;
} copy_ends;

static status close_ends(copy_ends *ends, status result) {
    store_close(ends->to);
    store_close(ends->from);
    return result;
}

static status copy_and_commit(const copy_ends *ends, error *err) {
    TRY(store_begin(ends->to, err));
    TRY(store_copy(ends->from, ends->to, err));
    return store_commit(ends->to, err);
}

static status copy_out(const shelf *backups, const char *draft, copy_ends *ends, error *err) {
    sql_connection *file = NULL;
    TRY(backups->saves->kind->open(backups->saves, backups->id, NULL, &ends->from, err));
    TRY(store_begin(ends->from, err));
    TRY(sqlite_remove(draft, err));
    TRY(sqlite_open(draft, SQL_CREATE, &file, err));
    TRY(store_adopt(file, SQL_CREATE, &ends->to, err));
    TRY(sqlite_drop_log(file, err));
    return copy_and_commit(ends, err);
}

static status copy_save(shelf *backups, const char *draft, error *err) {
    copy_ends ends = {0};
    status result = close_ends(&ends, copy_out(backups, draft, &ends, err));
    if (result != STATUS_OK) {
        sqlite_remove(draft, &(error){0});
    }
    return result;
}

static status keep(shelf *backups, const char *draft, const char *reason, backup_record *kept,
                   error *err) {
    return postgres_backups_add(backups->saves->shared, backups->id, draft, reason, kept,
                                backups->memory, err);
}

static status fetch(shelf *backups, const backup_record *backup, char path[PATH_MAX], error *err) {
    TRY(name_temporary(backups, "fetched.db", path, err));
    return postgres_backups_fetch(backups->saves->shared, backups->id, backup, path, err);
}

static status keep_present(shelf *backups, backup_record **kept, error *err) {
    char draft[PATH_MAX];
    TRY(ARENA_NEW(backups->memory, *kept, 1, err));
    TRY(name_draft(backups, draft, err));
    TRY(copy_save(backups, draft, err));
    return keep(backups, draft, "replaced", *kept, err);
}

static status refuse_fault(void *context, const char *table, const char *fault, error *err) {
    (void)context;
    return FAIL(err, STATUS_CONFLICT,
                "PostgreSQL cannot hold the backup as it is, so nothing was changed: %s: %.400s",
                table ? table : "file", fault);
}

static status fill(store *draft, void *source, error *err) {
    return store_copy(source, draft, err);
}

/* Should anyone write after the present save is copied, the fence stops the commit. The new row in
 * `system` has a new generation, by which every reader knows to forget the old save. */
static status copy_in(shelf *backups, tenure *owned, copy_ends *ends, backup_record **kept,
                      error *err) {
    const depot *saves = backups->saves;
    bool exists = false;
    TRY(store_begin(ends->from, err));
    TRY(store_verify(ends->from, refuse_fault, NULL, err));
    TRY(saves->kind->find(saves, backups->id, owned, &exists, err));
    if (!exists) {
        return saves->kind->create(saves, backups->id, owned, fill, ends->from, err);
    }
    TRY(keep_present(backups, kept, err));
    TRY(saves->kind->open(saves, backups->id, owned, &ends->to, err));
    return copy_and_commit(ends, err);
}

static status replace(shelf *backups, tenure *owned, const char *source, backup_record **kept,
                      error *err) {
    copy_ends ends = {0};
    TRY(store_open(source, SQL_READ, &ends.from, err));
    return close_ends(&ends, copy_in(backups, owned, &ends, kept, err));
}

const shelf_kind SHARED_SHELF = {list, name_draft, copy_save, keep, fetch, replace};
