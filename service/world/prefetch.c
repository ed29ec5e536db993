#include "service/world/prefetch.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "schema/base/text.h"
#include "schema/base/waiting.h"
#include "storage/sql/vessels.h"

typedef enum prefetch_stage { PREFETCH_WAITING, PREFETCH_READING, PREFETCH_DONE } prefetch_stage;

/* Until it is done, it belongs to the lane, which frees one that is no longer wanted. */
struct prefetch {
    prefetcher *lane;
    char id[ID_SIZE];
    prefetch_stage stage;
    bool unwanted;
    vessel_detail *detail;
    prefetch *next;
};

struct prefetcher {
    const store *origin;
    store *records; /* The thread's own. */
    pthread_t thread;
    pthread_mutex_t mutex; /* Guards the rest, and every request. */
    pthread_cond_t changed;
    prefetch *first, *last;
    bool closing;
};

static status read_vessel(store *records, const char *id, vessel_detail **detail, arena *scratch,
                          error *err) {
    save_record save;
    vessel_record *stub = NULL;
    TRY(store_begin(records, err));
    TRY(store_read_save(records, &save, scratch, err));
    TRY(store_find_vessel(records, id, &stub, scratch, err));
    TRY(stub ? detail_read((part_source){records, &save}, stub, detail, err) : STATUS_NOT_FOUND);
    return detail_rig(*detail, err);
}

/* A fault is not reported from here: reading on the spot meets it again. */
static vessel_detail *fetch(prefetcher *lane, const char *id) {
    error ignored;
    if (!lane->records && store_open_reader(lane->origin, &lane->records, &ignored) != STATUS_OK) {
        return NULL;
    }
    arena scratch = {0};
    vessel_detail *detail = NULL;
    if (read_vessel(lane->records, id, &detail, &scratch, &ignored) != STATUS_OK) {
        detail_destroy(detail);
        detail = NULL;
    }
    store_rollback(lane->records);
    arena_release(&scratch);
    return detail;
}

static void discard(prefetch *request) {
    detail_destroy(request->detail);
    free(request);
}

static void serve_first(prefetcher *lane) {
    prefetch *request = lane->first;
    lane->first = request->next;
    if (!request->unwanted) {
        request->stage = PREFETCH_READING;
        pthread_mutex_unlock(&lane->mutex);
        vessel_detail *detail = fetch(lane, request->id);
        pthread_mutex_lock(&lane->mutex);
        request->detail = detail;
        request->stage = PREFETCH_DONE;
        pthread_cond_broadcast(&lane->changed);
    }
    if (request->unwanted) {
        discard(request);
    }
}

static void *serve(void *context) {
    prefetcher *lane = context;
    pthread_mutex_lock(&lane->mutex);
    while (lane->first || !lane->closing) {
        if (lane->first) {
            serve_first(lane);
        } else {
            pthread_cond_wait(&lane->changed, &lane->mutex);
        }
    }
    pthread_mutex_unlock(&lane->mutex);
    store_close(lane->records);
    return NULL;
}

static void release(prefetcher *lane) {
    pthread_cond_destroy(&lane->changed);
    pthread_mutex_destroy(&lane->mutex);
    free(lane);
}

prefetcher *prefetcher_open(const store *records) {
    prefetcher *lane = calloc(1, sizeof *lane);
    if (!lane) {
        return NULL;
    }
    lane->origin = records;
    pthread_mutex_init(&lane->mutex, NULL);
    pthread_cond_init(&lane->changed, NULL);
    if (thread_start_deaf(&lane->thread, serve, lane, &(error){0}) != STATUS_OK) {
        release(lane);
        return NULL;
    }
    return lane;
}

void prefetcher_close(prefetcher *lane) {
    if (lane) {
        pthread_mutex_lock(&lane->mutex);
        lane->closing = true;
        pthread_cond_broadcast(&lane->changed);
        pthread_mutex_unlock(&lane->mutex);
        pthread_join(lane->thread, NULL);
        release(lane);
    }
}

prefetch *prefetch_request(prefetcher *lane, const char *id) {
    prefetch *request = calloc(1, sizeof *request);
    if (request) {
        request->lane = lane;
        snprintf(request->id, sizeof request->id, "%s", id);
        pthread_mutex_lock(&lane->mutex);
        *(lane->first ? &lane->last->next : &lane->first) = request;
        lane->last = request;
        pthread_cond_broadcast(&lane->changed);
        pthread_mutex_unlock(&lane->mutex);
    }
    return request;
}

static vessel_detail *end_request(prefetch *request, bool waits) {
    prefetcher *lane = request->lane;
    vessel_detail *detail = NULL;
    pthread_mutex_lock(&lane->mutex);
    while (waits && request->stage == PREFETCH_READING) {
        pthread_cond_wait(&lane->changed, &lane->mutex);
    }
    if (request->stage == PREFETCH_DONE) {
        detail = request->detail;
        free(request);
    } else {
        request->unwanted = true;
    }
    pthread_mutex_unlock(&lane->mutex);
    return detail;
}

vessel_detail *prefetch_take(prefetch *request) {
    return end_request(request, true);
}

void prefetch_cancel(prefetch *request) {
    detail_destroy(request ? end_request(request, false) : NULL);
}
