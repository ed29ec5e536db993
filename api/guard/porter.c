#include "api/guard/porter.h"

#include <arpa/inet.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/stream/peer.h"
#include "schema/base/waiting.h"
#include "service/world/run.h"

/* Threads that are kept free for whoever comes next. */
enum { SPARE_SEATS = 16 };

/* [s] Between two rounds, and for the last replies of a service that is stopping. */
static const double ROUND_PERIOD = 0.25, PARTING_PATIENCE = 1;

struct seat {
    porter *keeper; /* Null while it is free. */
    char address[INET_ADDRSTRLEN];
    int own_port, port;
    _Atomic(seat_wait) wait;
    atomic_bool dropped;
    _Atomic double deadline; /* By wall_clock. */
};

struct porter {
    pthread_mutex_t mutex; /* Guards all but the seats' atomic members. */
    pthread_cond_t woken;
    pthread_t thread;
    double patience, closing_time;
    bool stopping;
    porter_census census;
    size_t count, leaving; /* Of the seats, and of those that are dropped and not yet left. */
    seat seats[];
};

/* The mutex keeps the connection from closing, so its descriptor cannot pass to another. */
static void drop(porter *own, seat *place) {
    int peer = peer_find(place->own_port, place->address, place->port);
    bool again = atomic_exchange(&place->dropped, true);
    own->leaving += !again;
    own->census.dropped += !again;
    if (peer >= 0) {
        shutdown(peer, place->wait == WAIT_BODY && !again ? SHUT_RD : SHUT_RDWR);
    }
}

static bool is_waiting(const seat *place) {
    return place->keeper && place->wait != WAIT_NONE;
}

static void drop_overdue(porter *own) {
    double now = wall_clock();
    for (seat *place = own->seats; place < own->seats + own->count; place++) {
        if (is_waiting(place) && (now >= place->deadline || now >= own->closing_time)) {
            drop(own, place);
        }
    }
}

static void make_room(porter *own, const seat *newcomer) {
    if (own->census.connections - own->leaving + SPARE_SEATS <= own->count) {
        return;
    }
    seat *idlest = NULL;
    for (seat *place = own->seats; place < own->seats + own->count; place++) {
        if (place != newcomer && is_waiting(place) && !place->dropped &&
            (!idlest || place->deadline < idlest->deadline)) {
            idlest = place;
        }
    }
    if (idlest) {
        drop(own, idlest);
    }
}

static void *make_rounds(void *context) {
    porter *own = context;
    pthread_mutex_lock(&own->mutex);
    while (!own->stopping) {
        drop_overdue(own);
        waiting_until(&own->woken, &own->mutex, wall_clock() + ROUND_PERIOD);
    }
    pthread_mutex_unlock(&own->mutex);
    return NULL;
}

static void porter_free(porter *own) {
    pthread_cond_destroy(&own->woken);
    pthread_mutex_destroy(&own->mutex);
    free(own);
}

status porter_start(size_t seats, double patience, porter **started, error *err) {
    porter *own = calloc(1, sizeof *own + seats * sizeof(seat));
    TRY(ALLOCATED(own, err));
    own->count = seats;
    own->patience = patience;
    own->closing_time = INFINITY;
    pthread_mutex_init(&own->mutex, NULL);
    waiting_init(&own->woken);
    status result = thread_start_deaf(&own->thread, make_rounds, own, err);
    if (result != STATUS_OK) {
        porter_free(own);
        return result;
    }
    *started = own;
    return STATUS_OK;
}

void porter_hurry(porter *own) {
    pthread_mutex_lock(&own->mutex);
    own->closing_time = wall_clock() + PARTING_PATIENCE;
    pthread_mutex_unlock(&own->mutex);
}

void porter_stop(porter *own) {
    if (!own) {
        return;
    }
    pthread_mutex_lock(&own->mutex);
    own->stopping = true;
    pthread_cond_signal(&own->woken);
    pthread_mutex_unlock(&own->mutex);
    pthread_join(own->thread, NULL);
    porter_free(own);
}

porter_census porter_count(porter *own) {
    pthread_mutex_lock(&own->mutex);
    porter_census census = own->census;
    pthread_mutex_unlock(&own->mutex);
    return census;
}

seat *porter_admit(porter *own, int own_port, const char *address, int port) {
    pthread_mutex_lock(&own->mutex);
    seat *place = NULL;
    for (size_t i = 0; i < own->count && !place; i++) {
        place = own->seats[i].keeper ? NULL : &own->seats[i];
    }
    if (place) {
        place->keeper = own;
        place->own_port = own_port;
        place->port = port;
        place->dropped = false;
        snprintf(place->address, sizeof place->address, "%s", address);
        seat_await(place, WAIT_HEAD);
        own->census.connections++;
        make_room(own, place);
    }
    pthread_mutex_unlock(&own->mutex);
    return place;
}

void seat_leave(seat *place) {
    if (place) {
        porter *own = place->keeper;
        pthread_mutex_lock(&own->mutex);
        own->census.connections--;
        own->leaving -= place->dropped;
        place->keeper = NULL;
        pthread_mutex_unlock(&own->mutex);
    }
}

void seat_await(seat *place, seat_wait what) {
    if (place && what != WAIT_NONE) {
        atomic_store_explicit(&place->deadline, wall_clock() + place->keeper->patience,
                              memory_order_relaxed);
    }
    if (place) {
        atomic_store_explicit(&place->wait, what, memory_order_release);
    }
}

/* Credit does not build up, or one burst would pay for a long silence. */
void seat_progress(seat *place, size_t bytes) {
    if (place) {
        place->deadline = fmin(place->deadline + (double)bytes / LEAST_CLIENT_RATE,
                               wall_clock() + place->keeper->patience);
    }
}

bool seat_is_dropped(const seat *place) {
    return place && place->dropped;
}
