#include "service/host/turnstile.h"

void turnstile_enter(turnstile *gate) {
    pthread_mutex_lock(&gate->mutex);
    uint64_t ticket = gate->tickets++;
    while (gate->serving != ticket) {
        pthread_cond_wait(&gate->turn_ended, &gate->mutex);
    }
    pthread_mutex_unlock(&gate->mutex);
}

bool turnstile_try(turnstile *gate) {
    pthread_mutex_lock(&gate->mutex);
    bool vacant = gate->serving == gate->tickets;
    gate->tickets += vacant;
    pthread_mutex_unlock(&gate->mutex);
    return vacant;
}

void turnstile_leave(turnstile *gate) {
    pthread_mutex_lock(&gate->mutex);
    gate->serving++;
    pthread_cond_broadcast(&gate->turn_ended);
    pthread_mutex_unlock(&gate->mutex);
}
