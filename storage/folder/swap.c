#include "storage/folder/swap.h"

#include <unistd.h>

#include "storage/folder/layout.h"

#define WRITING ".vesseld-writing"
#define CLEARING ".vesseld-clearing"
#define PLACING ".vesseld-placing"
#define DONE ".vesseld-done"

static const char *const OWNED[] = {SAVE_FILE_NAME, FIELD_FILE_NAMES, EVENTS_FILE_NAME,
                                    DESIGNS_FOLDER_NAME, VESSELS_FOLDER_NAME};

static bool has_marker(const char *folder, const char *marker) {
    char path[PATH_MAX];
    error ignored;
    return path_format(path, &ignored, "%s/%s", folder, marker) == STATUS_OK &&
           path_is_folder(path);
}

bool swap_is_pending(const char *folder) {
    return has_marker(folder, CLEARING) || has_marker(folder, PLACING);
}

/* The first sync keeps the marker from reaching the disk ahead of the moves that it vouches for. */
static status rename_marker(const char *folder, const char *from, const char *to, error *err) {
    char before[PATH_MAX];
    char after[PATH_MAX];
    TRY(path_format(before, err, "%s/%s", folder, from));
    TRY(path_format(after, err, "%s/%s", folder, to));
    TRY(file_sync_entry(before, err));
    TRY(path_move(before, after, err));
    return file_sync_entry(after, err);
}

static status remove_marker(const char *folder, const char *marker, error *err) {
    char path[PATH_MAX];
    TRY(path_format(path, err, "%s/%s", folder, marker));
    return folder_remove(path, err);
}

typedef status mover(const char *from, const char *to, error *err);

/* A user's file must be out of the marker on the disk too, before the marker is removed. */
static status move_lastingly(const char *from, const char *to, error *err) {
    TRY(path_move(from, to, err));
    return file_sync_entry(to, err);
}

static status move_entry(mover *move, const char *from, const char *to, const char *name,
                         error *err) {
    char source[PATH_MAX];
    char target[PATH_MAX];
    TRY(path_format(source, err, "%s/%s", from, name));
    TRY(path_format(target, err, "%s/%s", to, name));
    return move(source, target, err);
}

static status move_owned(const char *from, const char *to, error *err) {
    for (size_t i = 0; i < COUNT_OF(OWNED); i++) {
        TRY(move_entry(path_move, from, to, OWNED[i], err));
    }
    return STATUS_OK;
}

static status clear_old(const char *folder, error *err) {
    char old[PATH_MAX];
    TRY(path_format(old, err, "%s/" CLEARING "/old", folder));
    TRY(folder_create(old, err));
    TRY(move_owned(folder, old, err));
    return rename_marker(folder, CLEARING, PLACING, err);
}

/* Moves back what `is_owned` does not claim in the old copy of `inner`, and lists all it held. */
static status return_strays(const char *folder, const char *inner, bool (*is_owned)(const char *),
                            text_list *names, arena *memory, error *err) {
    char from[PATH_MAX];
    char to[PATH_MAX];
    *names = (text_list){0};
    TRY(path_format(from, err, "%s/" PLACING "/old/%s", folder, inner));
    TRY(path_format(to, err, "%s/%s", folder, inner));
    if (!path_is_folder(from)) {
        return STATUS_OK;
    }
    TRY(folder_list(from, names, memory, err));
    for (size_t i = 0; i < names->count; i++) {
        if (!is_owned(names->items[i])) {
            TRY(folder_create(to, err));
            TRY(move_entry(move_lastingly, from, to, names->items[i], err));
        }
    }
    return STATUS_OK;
}

static bool is_design_file(const char *name) {
    char id[ID_SIZE];
    return layout_design_id(name, id);
}

/* Under vessels/, a file such as README.md has the form of an id, but only a folder is a vessel. */
static status return_vessel_strays(const char *folder, const char *name, arena *memory,
                                   error *err) {
    char inner[PATH_MAX];
    char old[PATH_MAX];
    char place[PATH_MAX];
    text_list files;
    TRY(path_format(inner, err, VESSELS_FOLDER_NAME "/%s", name));
    TRY(path_format(old, err, "%s/" PLACING "/old/%s", folder, inner));
    TRY(path_format(place, err, "%s/%s", folder, inner));
    if (path_is_folder(old)) {
        return return_strays(folder, inner, layout_is_vessel_file, &files, memory, err);
    }
    return path_exists(place) ? STATUS_OK : move_lastingly(old, place, err);
}

static status return_all_strays(const char *folder, arena *memory, error *err) {
    text_list names;
    TRY(return_strays(folder, DESIGNS_FOLDER_NAME, is_design_file, &names, memory, err));
    TRY(return_strays(folder, VESSELS_FOLDER_NAME, text_is_id, &names, memory, err));
    for (size_t i = 0; i < names.count; i++) {
        TRY(return_vessel_strays(folder, names.items[i], memory, err));
    }
    return STATUS_OK;
}

static status place_new(const char *folder, error *err) {
    char staged[PATH_MAX];
    TRY(path_format(staged, err, "%s/" PLACING "/new", folder));
    TRY(move_owned(staged, folder, err));
    arena names = {0};
    status result = return_all_strays(folder, &names, err);
    arena_release(&names);
    TRY(result);
    return rename_marker(folder, PLACING, DONE, err);
}

status swap_settle(const char *folder, error *err) {
    if (has_marker(folder, CLEARING)) {
        TRY(clear_old(folder, err));
    }
    if (has_marker(folder, PLACING)) {
        TRY(place_new(folder, err));
    }
    TRY(remove_marker(folder, DONE, err));
    return remove_marker(folder, WRITING, err);
}

status swap_begin(const char *folder, char staging[PATH_MAX], error *err) {
    TRY(path_format(staging, err, "%s/" WRITING "/new", folder));
    return folder_create(staging, err);
}

/* One sync of the file system stands for four of files and one of a folder for each vessel. */
status swap_commit(const char *folder, int descriptor, error *err) {
    if (syncfs(descriptor) != 0) {
        return error_from_system(err, "sync", folder);
    }
    return rename_marker(folder, WRITING, CLEARING, err);
}
