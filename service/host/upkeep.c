#include "service/host/upkeep.h"

#include <inttypes.h>

#include "service/check/check.h"
#include "service/host/jobs.h"
#include "service/host/open_save.h"
#include "storage/sql/sqlite/backups.h"
#include "storage/sql/sqlite/files.h"

/* One piece of work on one save. */
typedef struct chore {
    const host *saves;
    const char *id;
    arena *memory;
    char path[PATH_MAX];
} chore;

status host_check(host *saves, const char *id, check_record *found, arena *memory, error *err) {
    TRY(host_check_id(id, err));
    return check_save_in(&saves->kept, id, saves->def, found, memory, err);
}

/* Refuses the database at `path` if its file is not whole, or unless `lenient` for any problem. */
static status verify(const chore *job, const char *path, const char *what, bool lenient,
                     check_record **found, error *err) {
    TRY(ARENA_NEW(job->memory, *found, 1, err));
    TRY(check_database(path, job->id, job->saves->def, *found, job->memory, err));
    finding_list problems = (*found)->problems;
    if (problems.count == 0 || (lenient && (*found)->file_is_whole)) {
        return STATUS_OK;
    }
    return FAIL(err, STATUS_CONFLICT, "%s is damaged, so nothing was changed%s: %s: %.400s", what,
                (*found)->file_is_whole ? " (`force` takes it as it is)" : "",
                problems.items->place, problems.items->message);
}

/* With no `destination`, the copy joins the save's backups. */
static status copy_checked(const chore *job, const char *source, const char *destination,
                           bool lenient, backup_record *backup, error *err) {
    char draft[PATH_MAX];
    char kept[PATH_MAX];
    bool is_own = source == job->path;
    check_record *found = NULL;
    TRY(sqlite_backups_draft(job->path, destination, draft, err));
    TRY(sqlite_copy(source, draft, err));
    status result = verify(job, draft, is_own ? "the save" : "the backup", lenient, &found, err);
    if (result == STATUS_OK) {
        result = destination ? sqlite_move(draft, destination, err)
                             : sqlite_backups_keep(job->path, draft, is_own ? "backup" : "brought",
                                                   kept, err);
    }
    sqlite_remove(draft, &(error){0});
    TRY(result);
    TRY(sqlite_backups_describe(destination ? destination : kept, backup, job->memory, err));
    backup->check = found;
    return STATUS_OK;
}

status host_backup(host *saves, const char *id, const char *destination, backup_record *backup,
                   arena *memory, error *err) {
    chore job = {saves, id, .memory = memory};
    TRY(host_path(saves, id, job.path, err));
    if (!path_exists(job.path)) {
        return FAIL(err, STATUS_NOT_FOUND, "there is no save \"%s\"", id);
    }
    TRY(copy_checked(&job, job.path, destination, true, backup, err));
    backup->number = destination ? NO_INTEGER : backup->number;
    return STATUS_OK;
}

status host_list_backups(host *saves, const char *id, backup_records *backups, arena *memory,
                         error *err) {
    char path[PATH_MAX];
    TRY(host_path(saves, id, path, err));
    TRY(sqlite_backups_list(path, backups, memory, err));
    return backups->count > 0 || path_exists(path)
               ? STATUS_OK
               : FAIL(err, STATUS_NOT_FOUND, "there is no save \"%s\"", id);
}

status host_adopt_backup(host *saves, const char *id, const char *source, bool force,
                         backup_record *backup, arena *memory, error *err) {
    chore job = {saves, id, .memory = memory};
    TRY(host_path(saves, id, job.path, err));
    return copy_checked(&job, source, NULL, force, backup, err);
}

typedef struct restoration {
    char source[PATH_MAX];
    char kept[PATH_MAX]; /* Empty if there was no save. */
} restoration;

/* For a save that is missing, or that SQLite cannot open, and so that nobody is reading. */
static status put_in_place(const char *path, restoration *job, error *err) {
    char draft[PATH_MAX];
    TRY(path_format(draft, err, "%s.new", path));
    TRY(sqlite_copy(job->source, draft, err));
    TRY(path_exists(path) ? sqlite_backups_keep(path, path, "damaged", job->kept, err) : STATUS_OK);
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
static status replace(const host *saves, open_save *save, void *context, error *err) {
    restoration *job = context;
    char path[PATH_MAX];
    TRY(host_path(saves, save->id, path, err));
    TRY(open_save_own(saves, save, OWNER_PATIENCE, err));
    open_save_disconnect(save);
    status opened = path_exists(path) ? try_to_open(path, err) : STATUS_STORAGE;
    if (opened != STATUS_OK) {
        return opened == STATUS_STORAGE ? put_in_place(path, job, err) : opened;
    }
    TRY(sqlite_backups_add(path, path, "replaced", job->kept, err));
    return sqlite_overwrite(path, job->source, err);
}

static status choose(backup_records backups, int64_t number, backup_record *chosen, error *err) {
    for (size_t i = 0; i < backups.count; i++) {
        if (number == NO_INTEGER || backups.items[i].number == number) {
            *chosen = backups.items[i];
            return STATUS_OK;
        }
    }
    return number == NO_INTEGER
               ? FAIL(err, STATUS_NOT_FOUND, "the save has no backup")
               : FAIL(err, STATUS_NOT_FOUND, "the save has no backup %" PRId64, number);
}

status host_restore(host *saves, const char *id, const restore_request *request,
                    restore_reply *reply, arena *memory, error *err) {
    chore job = {saves, id, .memory = memory};
    restoration files = {0};
    backup_records backups;
    *reply = (restore_reply){0};
    TRY(host_path(saves, id, job.path, err));
    TRY(host_list_backups(saves, id, &backups, memory, err));
    TRY(choose(backups, request->backup, &reply->restored, err));
    TRY(sqlite_backups_path(job.path, reply->restored.name, files.source, err));
    TRY(verify(&job, files.source, "the backup", request->force, &reply->restored.check, err));
    TRY(host_alone(saves, id, replace, &files, err));
    jobs_drop_keys(saves, id);
    TRY(files.kept[0] ? ARENA_NEW(memory, reply->kept, 1, err) : STATUS_OK);
    return reply->kept ? sqlite_backups_describe(files.kept, reply->kept, memory, err) : STATUS_OK;
}
