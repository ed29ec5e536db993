/* A lock that serves its waiters in the order in which they came. A mutex would let a long advance
 * take it straight back after each slice, and starve the writes that wait. */
#ifndef SERVICE_HOST_TURNSTILE_H
#define SERVICE_HOST_TURNSTILE_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct turnstile {
    pthread_mutex_t mutex;
    pthread_cond_t turn_ended;
    uint64_t tickets, serving;
} turnstile;

#define TURNSTILE_INITIALIZER                                                                      \
    ((turnstile){.mutex = PTHREAD_MUTEX_INITIALIZER, .turn_ended = PTHREAD_COND_INITIALIZER})

void turnstile_enter(turnstile *gate);
/* Enters only if nobody is inside or waiting. */
bool turnstile_try(turnstile *gate);
void turnstile_leave(turnstile *gate);

#endif
