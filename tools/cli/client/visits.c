#include "tools/cli/client/visits.h"

#include <stdlib.h>
#include <string.h>

#include "api/webhooks/delivery.h"
#include "schema/base/name_map.h"
#include "schema/base/text.h"
#include "service/host/listeners.h"

#define SAVES_PATH "/v1/saves/"

struct visits {
    host *saves;
    commit_listener listener;
    pthread_mutex_t mutex;
    text_list ids;
    name_map known;
    arena memory;
};

static status add(visits *list, const char *id, error *err) {
    char *kept = arena_text(&list->memory, id, strlen(id));
    text_list grown = list->ids;
    TRY(ALLOCATED(kept, err));
    TRY(ARENA_GROW(&list->memory, grown, err));
    grown.items[grown.count++] = kept;
    list->ids = grown;
    return name_map_put(&list->known, kept, kept, err);
}

/* If memory has run out, the save's events wait for the next run. */
static void note(visits *list, const char *id) {
    pthread_mutex_lock(&list->mutex);
    if (text_is_id(id) && !name_map_get(&list->known, id)) {
        add(list, id, &(error){0});
    }
    pthread_mutex_unlock(&list->mutex);
}

static void hear(void *list, const commit_news *news) {
    note(list, news->id);
}

status visits_open(host *saves, visits **opened, error *err) {
    *opened = NULL;
    if (host_webhooks(saves)->count == 0) {
        return STATUS_OK;
    }
    visits *list = calloc(1, sizeof *list);
    TRY(ALLOCATED(list, err));
    list->saves = saves;
    list->listener = (commit_listener){.hear = hear, .context = list};
    pthread_mutex_init(&list->mutex, NULL);
    host_listen(saves, &list->listener);
    *opened = list;
    return STATUS_OK;
}

void visits_note(visits *list, const char *target) {
    if (!list || strncmp(target, SAVES_PATH, strlen(SAVES_PATH)) != 0) {
        return;
    }
    const char *start = target + strlen(SAVES_PATH);
    size_t length = strcspn(start, "/?");
    char id[ID_SIZE] = "";
    memcpy(id, start, length < sizeof id ? length : 0);
    note(list, id);
}

void visits_close(visits *list) {
    if (!list) {
        return;
    }
    host_unlisten(list->saves, &list->listener);
    if (!host_is_interrupted(list->saves)) {
        host_let_go(list->saves);
        delivery_once(list->saves, list->ids);
    }
    name_map_release(&list->known);
    arena_release(&list->memory);
    pthread_mutex_destroy(&list->mutex);
    free(list);
}
