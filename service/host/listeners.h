/* Who is told of a host's commits. Events are published in this way, and so only once on disk. */
#ifndef SERVICE_HOST_LISTENERS_H
#define SERVICE_HOST_LISTENERS_H

#include <pthread.h>

#include "schema/records/save.h"
#include "service/host/host.h"
#include "service/host/tableau.h"

/* It lasts as long as the call. */
typedef struct commit_news {
    const char *id;
    const save_record *save; /* Null if it was made, replaced or deleted, or `elsewhere`. */
    tableau *shown; /* Null unless the clock runs and frames are wanted. A share keeps it. */
    bool deleted;
    bool elsewhere; /* Another process did something to it, and no more is known. */
} commit_news;

typedef struct commit_listener {
    /* Runs on the writer's thread, in its turn, unless that is elsewhere: it must be quick, and not
     * call the host. */
    void (*hear)(void *context, const commit_news *news);
    /* May be null. Returns how often [1/s] it could use a commit of the save. The same rules hold.
     */
    double (*appetite)(void *context, const char *id);
    void *context;
    struct commit_listener *next;
} commit_listener;

typedef struct listener_list {
    pthread_mutex_t mutex;
    commit_listener *first;
    struct bulletin *others;
} listener_list;

#define LISTENER_LIST_INITIALIZER ((listener_list){.mutex = PTHREAD_MUTEX_INITIALIZER})

/* `listener` must stay where it is until host_unlisten returns, after which it is not called. */
void host_listen(host *saves, commit_listener *listener);
void host_unlisten(host *saves, commit_listener *listener);

/* Has listeners told of other processes' commits too, if the host is shared. */
status host_listen_to_others(host *saves, error *err);

void host_announce(host *saves, const commit_news *news);

#endif
