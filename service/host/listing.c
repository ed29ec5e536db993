/* Which saves a host has: the files in its folder that are called ID.db. */
#include "service/host/access.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "service/host/open_save.h"

#define SUFFIX ".db"

static int compare_ids(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static status read_ids(DIR *folder, text_list *ids, arena *memory, error *err) {
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (!text_ends_with(entry->d_name, SUFFIX)) {
            continue;
        }
        const char *id = arena_text(memory, entry->d_name, strlen(entry->d_name) - strlen(SUFFIX));
        TRY(ALLOCATED(id, err));
        if (text_is_id(id)) {
            TRY(ARENA_GROW(memory, *ids, err));
            ids->items[ids->count++] = id;
        }
    }
    if (ids->count > 1) {
        qsort(ids->items, ids->count, sizeof *ids->items, compare_ids);
    }
    return STATUS_OK;
}

status host_list(host *saves, text_list *ids, arena *memory, error *err) {
    *ids = (text_list){0};
    DIR *folder = opendir(saves->folder);
    if (!folder) {
        return errno == ENOENT ? STATUS_OK : error_from_system(err, "list", saves->folder);
    }
    status result = read_ids(folder, ids, memory, err);
    closedir(folder);
    return result;
}
