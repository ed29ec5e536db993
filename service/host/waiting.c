#include "service/host/waiting.h"

#include <math.h>
#include <time.h>

void waiting_init(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void waiting_until(pthread_cond_t *condition, pthread_mutex_t *mutex, double deadline) {
    if (deadline == INFINITY) {
        pthread_cond_wait(condition, mutex);
        return;
    }
    double until = fmax(deadline, 0);
    struct timespec limit = {(time_t)until, (long)(1e9 * (until - floor(until)))};
    pthread_cond_timedwait(condition, mutex, &limit);
}
