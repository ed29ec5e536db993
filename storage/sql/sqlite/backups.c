#include "storage/sql/sqlite/backups.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "schema/base/text.h"
#include "storage/sql/sqlite/files.h"

enum { MOST_DIGITS = 15, STAMP_SIZE = 32 };

/* Returns NO_INTEGER for a name that is not a backup's. */
static int64_t number_of(const char *name) {
    size_t digits = strspn(name, "0123456789");
    bool fits = digits > 0 && digits <= MOST_DIGITS && name[digits] == '-' &&
                isdigit((unsigned char)name[digits + 1]) && text_ends_with(name, ".db");
    return fits ? strtoll(name, NULL, 10) : NO_INTEGER;
}

static int newest_first(const void *first, const void *second) {
    const backup_record *a = first, *b = second;
    return a->number != b->number ? (a->number < b->number ? 1 : -1) : strcmp(b->name, a->name);
}

status sqlite_backups_name(int64_t number, time_t made, const char *reason, char name[PATH_MAX],
                           error *err) {
    char stamp[STAMP_SIZE];
    struct tm date = {0};
    gmtime_r(&made, &date);
    strftime(stamp, sizeof stamp, "%Y%m%dT%H%M%SZ", &date);
    return path_format(name, err, "%04" PRId64 "-%s-%s.db", number, stamp, reason);
}

status sqlite_backups_path(const char *save, const char *name, char path[PATH_MAX], error *err) {
    return path_format(path, err, "%s.backups%s%s", save, name[0] ? "/" : "", name);
}

status sqlite_backups_describe(const char *path, backup_record *backup, arena *memory, error *err) {
    struct stat facts;
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    if (stat(path, &facts) != 0) {
        return error_from_system(err, "read", path);
    }
    *backup =
        (backup_record){number_of(name), arena_format(memory, "%s", name), .bytes = facts.st_size};
    return ALLOCATED(backup->name, err);
}

status sqlite_backups_list(const char *save, backup_records *backups, arena *memory, error *err) {
    char path[PATH_MAX];
    text_list names = {0};
    TRY(sqlite_backups_path(save, "", path, err));
    TRY(folder_list(path, &names, memory, err));
    *backups = (backup_records){0};
    TRY(ARENA_NEW(memory, backups->items, names.count, err));
    for (size_t i = 0; i < names.count; i++) {
        if (number_of(names.items[i]) != NO_INTEGER) {
            TRY(sqlite_backups_path(save, names.items[i], path, err));
            TRY(sqlite_backups_describe(path, &backups->items[backups->count++], memory, err));
        }
    }
    qsort(backups->items, backups->count, sizeof *backups->items, newest_first);
    return STATUS_OK;
}

static status name_next(const char *save, const char *reason, char path[PATH_MAX], error *err) {
    arena scratch = {0};
    backup_records backups = {0};
    status result = sqlite_backups_list(save, &backups, &scratch, err);
    int64_t number = result == STATUS_OK && backups.count > 0 ? backups.items->number + 1 : 1;
    arena_release(&scratch);
    TRY(result);
    char name[PATH_MAX];
    TRY(sqlite_backups_name(number, time(NULL), reason, name, err));
    return sqlite_backups_path(save, name, path, err);
}

static status make_folder(const char *save, char folder[PATH_MAX], error *err) {
    TRY(sqlite_backups_path(save, "", folder, err));
    return folder_create(folder, err);
}

status sqlite_backups_draft_beside(const char *destination, char draft[PATH_MAX], error *err) {
    return path_format(draft, err, "%s.%d.new", destination, (int)gettid());
}

status sqlite_backups_draft(const char *save, char draft[PATH_MAX], error *err) {
    char folder[PATH_MAX];
    TRY(make_folder(save, folder, err));
    return path_format(draft, err, "%s/draft.%d.new", folder, (int)gettid());
}

/* The lock keeps two that finish together from taking one number. */
status sqlite_backups_keep(const char *save, const char *file, const char *reason,
                           char path[PATH_MAX], error *err) {
    char folder[PATH_MAX];
    int lock = -1;
    TRY(make_folder(save, folder, err));
    TRY(folder_lock(folder, true, &lock, err));
    status result = name_next(save, reason, path, err);
    if (result == STATUS_OK) {
        result = sqlite_move(file, path, err);
    }
    close(lock);
    return result;
}

status sqlite_backups_add(const char *save, const char *source, const char *reason,
                          char path[PATH_MAX], error *err) {
    char draft[PATH_MAX];
    TRY(sqlite_backups_draft(save, draft, err));
    TRY(sqlite_copy(source, draft, err));
    status result = sqlite_backups_keep(save, draft, reason, path, err);
    sqlite_remove(draft, &(error){0});
    return result;
}
