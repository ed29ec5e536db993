/* SIGINT and SIGTERM ask the program to stop. They are blocked and waited for, never handled, so
 * that nothing needs a global. */
#ifndef TOOLS_CLI_CLIENT_SIGNALS_H
#define TOOLS_CLI_CLIENT_SIGNALS_H

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "service/host/host.h"

/* Holds the two signals back from this thread and those that it starts. Returns the mask before. */
sigset_t signals_hold(void);
void signals_restore(const sigset_t *mask);

/* Waits that long at most for one of the two signals, which must be held. Returns whether one came.
 */
bool signals_wait_for(time_t seconds);

/* A thread that turns the two signals into host_interrupt. */
typedef struct signal_watch {
    host *saves;
    pthread_t thread;
    sigset_t mask_before;
    atomic_bool ending;
    bool signalled;
} signal_watch;

status signals_begin_watch(signal_watch *watch, host *saves, error *err);

/* Returns whether a signal came. */
bool signals_end_watch(signal_watch *watch);

#endif
