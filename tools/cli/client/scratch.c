#include "tools/cli/client/scratch.h"

#include "storage/files.h"
#include "tools/cli/client/signals.h"

status scratch_store_open(scratch_store *store, host_def def, client *link, error *err) {
    store->mask_before = signals_hold();
    status made = folder_create_temporary(store->folder, err);
    if (made != STATUS_OK) {
        signals_restore(&store->mask_before);
        return made;
    }
    def.data = store->folder;
    def.webhooks = (webhook_set){0};
    return client_open(&(client_def){.host = def}, link, err);
}

void scratch_store_remove(scratch_store *store) {
    if (!store->folder[0]) {
        return;
    }
    error ignored;
    folder_remove(store->folder, &ignored);
    store->folder[0] = '\0';
    signals_restore(&store->mask_before);
}
