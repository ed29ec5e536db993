/* Saves as SQLite files: those of a folder that are called ID.db, or one file alone. */
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "schema/base/text.h"
#include "storage/depot/depot.h"
#include "storage/files.h"
#include "storage/sql/sqlite/files.h"

#define SUFFIX ".db"

/* [s] The coarsest that a file system's times are. */
static const double FILE_TIME_GRAIN = 2;

status depot_path(const depot *saves, const char *id, char path[PATH_MAX], error *err) {
    if (saves->shared) {
        return FAIL(err, STATUS_CONFLICT, "a save in PostgreSQL has no file");
    }
    return saves->file[0] ? path_format(path, err, "%s", saves->file)
                          : path_format(path, err, "%s/%s" SUFFIX, saves->folder, id);
}

/* One that is missing has no size. An empty log, which a reader leaves, counts as missing. */
typedef struct save_files {
    struct stat log, database;
} save_files;

static struct stat look_at(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 ? file : (struct stat){0};
}

/* The log is looked at first, since what leaves it goes into the database. */
static save_files look_at_save(const depot *saves, const char *id) {
    char database[PATH_MAX];
    char log[PATH_MAX];
    error ignored;
    save_files files = {0};
    if (depot_path(saves, id, database, &ignored) == STATUS_OK &&
        path_format(log, &ignored, "%s-wal", database) == STATUS_OK) {
        files.log = look_at(log);
        files.database = look_at(database);
    }
    return files;
}

static uint64_t stamp_of(const struct stat *file) {
    enum { MIXER = 1000000007 };
    uint64_t stamp = (uint64_t)file->st_ino * MIXER + (uint64_t)file->st_size;
    stamp = stamp * MIXER + (uint64_t)file->st_mtim.tv_sec;
    return file->st_size > 0 ? stamp * MIXER + (uint64_t)file->st_mtim.tv_nsec : 0;
}

uint64_t depot_stamp(const depot *saves, const char *id) {
    save_files files = look_at_save(saves, id);
    return stamp_of(&files.log) ^ stamp_of(&files.database);
}

static bool has_changed(const struct stat *file, double since) {
    return file->st_size > 0 && (double)file->st_ctime + FILE_TIME_GRAIN >= since;
}

static bool may_have_grown(const depot *saves, const char *id, double since) {
    save_files files = look_at_save(saves, id);
    return has_changed(&files.log, since) || has_changed(&files.database, since);
}

static bool is_wanted(const depot *saves, const char *id, depot_filter filter) {
    return text_is_id(id) && (!filter.after || strcmp(id, filter.after) > 0) &&
           (!filter.owing || may_have_grown(saves, id, filter.changed_since));
}

static status read_ids(const depot *saves, DIR *folder, depot_filter filter, text_list *ids,
                       arena *memory, error *err) {
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (!text_ends_with(entry->d_name, SUFFIX)) {
            continue;
        }
        const char *id = arena_text(memory, entry->d_name, strlen(entry->d_name) - strlen(SUFFIX));
        TRY(ALLOCATED(id, err));
        if (is_wanted(saves, id, filter)) {
            TRY(ARENA_GROW(memory, *ids, err));
            ids->items[ids->count++] = id;
        }
    }
    text_sort(ids->items, ids->count);
    ids->count = filter.limit && ids->count > filter.limit ? filter.limit : ids->count;
    return STATUS_OK;
}

static status list(const depot *saves, depot_filter filter, text_list *ids, arena *memory,
                   error *err) {
    *ids = (text_list){0};
    DIR *folder = opendir(saves->folder);
    if (!folder) {
        return errno == ENOENT ? STATUS_OK : error_from_system(err, "list", saves->folder);
    }
    status result = read_ids(saves, folder, filter, ids, memory, err);
    closedir(folder);
    return result;
}

static status find(const depot *saves, const char *id, const tenure *owned, bool *found,
                   error *err) {
    (void)owned;
    char path[PATH_MAX];
    TRY(depot_path(saves, id, path, err));
    *found = path_exists(path);
    return STATUS_OK;
}

static status own(const depot *saves, const char *id, const char *url, double patience,
                  tenure *owned, error *err) {
    char path[PATH_MAX];
    TRY(depot_path(saves, id, path, err));
    TRY(saves->file[0] || path_exists(path) ? STATUS_OK : folder_create(saves->folder, err));
    return tenure_take_file(path, url, patience, owned, err);
}

static status claim(const depot *saves, const char *id, const char *purpose, tenure *claimed,
                    error *err) {
    char database[PATH_MAX];
    char path[PATH_MAX];
    TRY(depot_path(saves, id, database, err));
    TRY(path_format(path, err, "%s.%s", database, purpose));
    return tenure_take_file(path, "", 0, claimed, err);
}

static status open_save(const depot *saves, const char *id, tenure *owned, store **opened,
                        error *err) {
    char path[PATH_MAX];
    TRY(depot_require(saves, id, owned, err));
    TRY(depot_path(saves, id, path, err));
    return store_open(path, owned ? SQL_WRITE : SQL_READ, opened, err);
}

static status write_draft(const char *path, depot_filler *fill, void *context, store **draft,
                          error *err) {
    sql_connection *connection = NULL;
    TRY(sqlite_open(path, SQL_CREATE, &connection, err));
    TRY(store_adopt(connection, SQL_CREATE, draft, err));
    TRY(store_begin(*draft, err));
    TRY(fill(*draft, context, err));
    TRY(store_commit(*draft, err));
    return sqlite_checkpoint(connection, err);
}

/* A log left by a deleted save of the same name would be replayed into the new one. */
static status move_into_place(const char *draft, const char *path, error *err) {
    TRY(sqlite_remove(path, err));
    if (rename(draft, path) != 0) {
        return error_from_system(err, "create", path);
    }
    return file_sync_entry(path, err);
}

static status create(const depot *saves, const char *id, tenure *owned, depot_filler *fill,
                     void *context, error *err) {
    (void)owned;
    char path[PATH_MAX];
    char draft_path[PATH_MAX];
    TRY(depot_path(saves, id, path, err));
    TRY(path_format(draft_path, err, "%s.new", path));
    TRY(sqlite_remove(draft_path, err));
    store *draft = NULL;
    status result = write_draft(draft_path, fill, context, &draft, err);
    store_close(draft);
    if (result == STATUS_OK) {
        result = move_into_place(draft_path, path, err);
    }
    sqlite_remove(draft_path, &(error){0});
    return result;
}

static status remove_save(const depot *saves, const char *id, tenure *owned, error *err) {
    (void)owned;
    char path[PATH_MAX];
    TRY(depot_path(saves, id, path, err));
    TRY(sqlite_remove(path, err));
    return file_sync_entry(path, err);
}

const depot_kind FILE_DEPOT = {
    .list = list,
    .find = find,
    .own = own,
    .claim = claim,
    .open = open_save,
    .create = create,
    .remove = remove_save,
    .is_owned_by_turns = false,
};
