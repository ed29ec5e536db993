#include "tools/cli/client/folder_claim.h"

#include "storage/folder/layout.h"
#include "storage/folder/swap.h"

/* The second look is for a swap that ended just after the first. */
bool folder_holds_save(const char *folder) {
    char path[PATH_MAX];
    error ignored;
    return path_format(path, &ignored, "%s/" SAVE_FILE_NAME, folder) == STATUS_OK &&
           (path_exists(path) || swap_is_pending(folder) || path_exists(path));
}

status folder_claim_take(folder_claim *claim, const char *folder, error *err) {
    TRY(path_format(claim->path, err, "%s/.vesseld", folder));
    return ownership_take(claim->path, "", OWNER_PATIENCE, &claim->lock, err);
}

void folder_claim_release(folder_claim *claim) {
    ownership_release(claim->path, &claim->lock);
}
