#include "service/host/upkeep.h"

#include <inttypes.h>

#include "service/check/check.h"
#include "service/host/jobs.h"
#include "service/host/open_save.h"
#include "storage/depot/shelf.h"
#include "storage/sql/sqlite/backups.h"
#include "storage/sql/sqlite/files.h"

status host_check(host *saves, const char *id, check_record *found, arena *memory, error *err) {
    TRY(host_check_id(id, err));
    const char *parked = NULL;
    TRY(check_save_in(&saves->kept, id, saves->def, found, memory, err));
    TRY(host_parking(saves, id, &parked, memory, err));
    return parked ? check_note_parking(found, parked, memory, err) : STATUS_OK;
}

static status open_shelf(const host *saves, const char *id, arena *memory, shelf *backups,
                         error *err) {
    TRY(host_check_id(id, err));
    return shelf_open(&saves->kept, id, memory, backups, err);
}

static status close_shelf(shelf *backups, status result) {
    shelf_close(backups);
    return result;
}

/* Refuses the database at `path` if its file is not whole, or unless `lenient` for any problem. */
static status verify(const host *saves, const shelf *backups, const char *path, const char *what,
                     bool lenient, check_record **found, error *err) {
    TRY(ARENA_NEW(backups->memory, *found, 1, err));
    TRY(check_database(path, backups->id, saves->def, *found, backups->memory, err));
    finding_list problems = (*found)->problems;
    if (problems.count == 0 || (lenient && (*found)->file_is_whole)) {
        return STATUS_OK;
    }
    return FAIL(err, STATUS_CONFLICT, "%s is damaged, so nothing was changed%s: %s: %.400s", what,
                (*found)->file_is_whole ? " (`force` takes it as it is)" : "",
                problems.items->place, problems.items->message);
}

typedef struct copy_order {
    const char *source;      /* A database, or null for the save. */
    const char *destination; /* A path, or null for the next of the save's backups. */
    bool lenient;
} copy_order;

static status deliver(shelf *backups, const char *draft, copy_order order, backup_record *backup,
                      error *err) {
    if (!order.destination) {
        return backups->kind->keep(backups, draft, order.source ? "brought" : "backup", backup,
                                   err);
    }
    TRY(sqlite_move(draft, order.destination, err));
    TRY(sqlite_backups_describe(order.destination, backup, backups->memory, err));
    backup->number = NO_INTEGER;
    return STATUS_OK;
}

static status copy_checked(const host *saves, shelf *backups, copy_order order,
                           backup_record *backup, error *err) {
    char draft[PATH_MAX];
    check_record *found = NULL;
    TRY(order.destination ? sqlite_backups_draft_beside(order.destination, draft, err)
                          : backups->kind->name_draft(backups, draft, err));
    TRY(order.source ? sqlite_copy(order.source, draft, err)
                     : backups->kind->copy_save(backups, draft, err));
    status result = verify(saves, backups, draft, order.source ? "the backup" : "the save",
                           order.lenient, &found, err);
    if (result == STATUS_OK) {
        result = deliver(backups, draft, order, backup, err);
    }
    sqlite_remove(draft, &(error){0});
    backup->check = found;
    return result;
}

status host_backup(host *saves, const char *id, const char *destination, backup_record *backup,
                   arena *memory, error *err) {
    shelf backups;
    copy_order order = {.destination = destination, .lenient = true};
    TRY(open_shelf(saves, id, memory, &backups, err));
    TRY(depot_require(&saves->kept, id, NULL, err));
    return close_shelf(&backups, copy_checked(saves, &backups, order, backup, err));
}

status host_adopt_backup(host *saves, const char *id, const char *source, bool force,
                         backup_record *backup, arena *memory, error *err) {
    shelf backups;
    copy_order order = {.source = source, .lenient = force};
    TRY(open_shelf(saves, id, memory, &backups, err));
    return close_shelf(&backups, copy_checked(saves, &backups, order, backup, err));
}

static status list(shelf *backups, backup_records *found, error *err) {
    TRY(backups->kind->list(backups, found, err));
    return found->count > 0 ? STATUS_OK : depot_require(backups->saves, backups->id, NULL, err);
}

status host_list_backups(host *saves, const char *id, backup_records *found, arena *memory,
                         error *err) {
    shelf backups;
    TRY(open_shelf(saves, id, memory, &backups, err));
    return close_shelf(&backups, list(&backups, found, err));
}

static status choose(shelf *backups, int64_t number, backup_record *chosen, error *err) {
    backup_records all;
    TRY(list(backups, &all, err));
    for (size_t i = 0; i < all.count; i++) {
        if (number == NO_INTEGER || all.items[i].number == number) {
            *chosen = all.items[i];
            return STATUS_OK;
        }
    }
    return number == NO_INTEGER
               ? FAIL(err, STATUS_NOT_FOUND, "the save has no backup")
               : FAIL(err, STATUS_NOT_FOUND, "the save has no backup %" PRId64, number);
}

typedef struct restoration {
    shelf *backups;
    backup_record **kept;
    char source[PATH_MAX];
} restoration;

static status replace(const host *saves, open_save *save, void *context, error *err) {
    const restoration *job = context;
    TRY(open_save_own(saves, save, OWNER_PATIENCE, err));
    open_save_disconnect(save);
    return job->backups->kind->replace(job->backups, &save->lock, job->source, job->kept, err);
}

static status restore(host *saves, shelf *backups, const restore_request *request,
                      restore_reply *reply, error *err) {
    restoration job = {backups, .kept = &reply->kept};
    TRY(choose(backups, request->backup, &reply->restored, err));
    TRY(backups->kind->fetch(backups, &reply->restored, job.source, err));
    TRY(verify(saves, backups, job.source, "the backup", request->force, &reply->restored.check,
               err));
    TRY(host_alone(saves, backups->id, replace, &job, err));
    jobs_drop_keys(saves, backups->id);
    return STATUS_OK;
}

status host_restore(host *saves, const char *id, const restore_request *request,
                    restore_reply *reply, arena *memory, error *err) {
    shelf backups;
    *reply = (restore_reply){0};
    TRY(open_shelf(saves, id, memory, &backups, err));
    return close_shelf(&backups, restore(saves, &backups, request, reply, err));
}
