#include "tools/cli/ksp/backups.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "schema/base/text.h"

#define GAME_ENDING "-game.sfs"
#define OWN_ENDING "-vesseld.sfs"

enum { MOST_DIGITS = 15, DATE_SIZE = 32 };

bool file_holds(const char *path, const buffer *content) {
    buffer found = {0};
    bool same = file_read(path, content->length, &found, &(error){0}) == STATUS_OK &&
                found.length == content->length &&
                memcmp(buffer_text(&found), buffer_text(content), found.length) == 0;
    buffer_release(&found);
    return same;
}

static int compare_backups(const void *a, const void *b) {
    int64_t first = ((const backup *)a)->number, second = ((const backup *)b)->number;
    return (first < second) - (first > second);
}

/* Whatever else a player keeps in the folder is not ours to list, or to remove. */
static bool is_backup(const char *name) {
    size_t digits = strspn(name, "0123456789");
    return digits > 0 && digits <= MOST_DIGITS && name[digits] == '-' &&
           (text_ends_with(name, GAME_ENDING) || text_ends_with(name, OWN_ENDING));
}

static status describe(const char *folder, const char *name, backup *entry, arena *memory,
                       error *err) {
    TRY(ALLOCATED(name, err));
    *entry = (backup){name, arena_format(memory, "%s/backups/%s", folder, name),
                      strtoll(name, NULL, 10), text_ends_with(name, GAME_ENDING)};
    return ALLOCATED(entry->path, err);
}

status backups_list(const char *folder, backup_list *backups, arena *memory, error *err) {
    char path[PATH_MAX];
    text_list names;
    *backups = (backup_list){0};
    TRY(path_format(path, err, "%s/backups", folder));
    TRY(folder_list(path, &names, memory, err));
    TRY(ARENA_NEW(memory, backups->items, names.count, err));
    for (size_t i = 0; i < names.count; i++) {
        if (is_backup(names.items[i])) {
            TRY(describe(folder, names.items[i], &backups->items[backups->count++], memory, err));
        }
    }
    qsort(backups->items, backups->count, sizeof(backup), compare_backups);
    return STATUS_OK;
}

status backups_add(const char *folder, const buffer *content, const struct stat *facts,
                   bool by_game, backup *made, arena *memory, error *err) {
    backup_list backups;
    TRY(backups_list(folder, &backups, memory, err));
    const backup *newest = backups.count > 0 ? backups.items : NULL;
    if (newest && (newest->by_game || !by_game) && file_holds(newest->path, content)) {
        *made = *newest;
        return STATUS_OK;
    }
    char date[DATE_SIZE] = "";
    char path[PATH_MAX];
    struct tm fields;
    if (gmtime_r(&facts->st_mtime, &fields)) {
        strftime(date, sizeof date, "%Y%m%dT%H%M%SZ", &fields);
    }
    const char *name = arena_format(memory, "%06" PRId64 "-%s%s", newest ? newest->number + 1 : 1,
                                    date, by_game ? GAME_ENDING : OWN_ENDING);
    TRY(describe(folder, name, made, memory, err));
    TRY(path_format(path, err, "%s/backups", folder));
    TRY(folder_create(path, err));
    TRY(path_format(path, err, "%s/backups/next.new", folder));
    TRY(file_stage(path, content, facts, err));
    TRY(path_move(path, made->path, err));
    return file_sync_entry(made->path, err);
}

status backups_prune(const char *folder, int64_t keep, arena *memory, error *err) {
    backup_list backups;
    bool has_games = false;
    TRY(backups_list(folder, &backups, memory, err));
    for (size_t i = 0; i < backups.count; i++) {
        const backup *each = &backups.items[i];
        if ((int64_t)i >= keep && (has_games || !each->by_game)) {
            TRY(file_remove(each->path, err));
        }
        has_games = has_games || each->by_game;
    }
    return STATUS_OK;
}
