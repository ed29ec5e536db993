/* Threads in the background, and time-outs that go by a clock that never jumps. */
#ifndef SCHEMA_BASE_WAITING_H
#define SCHEMA_BASE_WAITING_H

#include <pthread.h>

#include "schema/base/status.h"

/* Returns the time [s] by that clock. */
double waiting_now(void);

void waiting_init(pthread_cond_t *condition);

/* Waits for a signal, but not past `deadline`. It may return early. */
void waiting_until(pthread_cond_t *condition, pthread_mutex_t *mutex, double deadline);

/* Starts a thread that takes no signal, not even SIGPIPE. */
status thread_start_deaf(pthread_t *thread, void *(*run)(void *), void *context, error *err);

#endif
