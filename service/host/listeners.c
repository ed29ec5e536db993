#include "service/host/listeners.h"

#include "service/host/open_save.h"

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
