#include "service/host/listeners.h"

#include "service/host/open_save.h"
#include "storage/sql/postgres/bulletin.h"

void host_listen(host *saves, commit_listener *listener) {
    pthread_mutex_lock(&saves->listeners.mutex);
    listener->next = saves->listeners.first;
    saves->listeners.first = listener;
    pthread_mutex_unlock(&saves->listeners.mutex);
}

void host_unlisten(host *saves, commit_listener *listener) {
    pthread_mutex_lock(&saves->listeners.mutex);
    for (commit_listener **link = &saves->listeners.first; *link; link = &(*link)->next) {
        if (*link == listener) {
            *link = listener->next;
            break;
        }
    }
    pthread_mutex_unlock(&saves->listeners.mutex);
}

void host_announce(host *saves, const commit_news *news) {
    pthread_mutex_lock(&saves->listeners.mutex);
    for (const commit_listener *each = saves->listeners.first; each; each = each->next) {
        each->hear(each->context, news);
    }
    pthread_mutex_unlock(&saves->listeners.mutex);
}

static void hear_other(void *saves, const char *id) {
    host_announce(saves, &(commit_news){.id = id, .elsewhere = true});
}

status host_listen_to_others(host *saves, error *err) {
    return host_is_shared(saves) && !saves->listeners.others
               ? bulletin_open(saves->kept.shared, hear_other, saves, &saves->listeners.others, err)
               : STATUS_OK;
}

double host_frame_rate(host *saves, const char *id) {
    double rate = 0;
    pthread_mutex_lock(&saves->listeners.mutex);
    for (const commit_listener *each = saves->listeners.first; each; each = each->next) {
        rate = fmax(rate, each->appetite ? each->appetite(each->context, id) : 0);
    }
    pthread_mutex_unlock(&saves->listeners.mutex);
    return rate;
}
