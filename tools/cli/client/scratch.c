#include "tools/cli/client/scratch.h"

#include <stdlib.h>
#include <string.h>

#include "storage/files.h"
#include "tools/cli/client/signals.h"

status scratch_store_open(scratch_store *store, host_def def, client *link, error *err) {
    const char *chosen = getenv("TMPDIR");
    const char *parent = chosen && chosen[0] ? chosen : "/tmp";
    char folder[PATH_MAX];
    TRY(path_format(folder, err, "%s/vesseld-XXXXXX", parent));
    store->mask_before = signals_hold();
    if (!mkdtemp(folder)) {
        status result = error_from_system(err, "create a temporary folder in", parent);
        signals_restore(&store->mask_before);
        return result;
    }
    memcpy(store->folder, folder, sizeof folder);
    def.data = folder;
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
