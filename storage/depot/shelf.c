#include "storage/depot/shelf.h"

#include "storage/files.h"

status shelf_open(const depot *saves, const char *id, arena *memory, shelf *opened, error *err) {
    *opened = (shelf){saves->shared ? &SHARED_SHELF : &FILE_SHELF, saves, id, .memory = memory};
    return saves->shared ? STATUS_OK : depot_path(saves, id, opened->file, err);
}

void shelf_close(shelf *backups) {
    if (backups->temporary[0]) {
        folder_remove(backups->temporary, &(error){0});
        backups->temporary[0] = '\0';
    }
}
