#include "schema/base/waiting.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <time.h>

double waiting_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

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

status thread_start_deaf(pthread_t *thread, void *(*run)(void *), void *context, error *err) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int cause = pthread_create(thread, NULL, run, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return cause == 0 ? STATUS_OK : error_from_system(err, "start", "a thread");
}
