/* Condition variables whose time-outs go by a clock that never jumps. */
#ifndef SERVICE_HOST_WAITING_H
#define SERVICE_HOST_WAITING_H

#include <pthread.h>

void waiting_init(pthread_cond_t *condition);

/* Waits for a signal, but not past `deadline` by wall_clock. It may return early. */
void waiting_until(pthread_cond_t *condition, pthread_mutex_t *mutex, double deadline);

#endif
