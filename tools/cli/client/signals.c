#include "tools/cli/client/signals.h"

#include <errno.h>

static sigset_t stop_signals(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGTERM);
    return set;
}

sigset_t signals_hold(void) {
    sigset_t set = stop_signals();
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &set, &before);
    return before;
}

void signals_restore(const sigset_t *mask) {
    pthread_sigmask(SIG_SETMASK, mask, NULL);
}

static void signals_wait(void) {
    sigset_t set = stop_signals();
    int taken = 0;
    sigwait(&set, &taken);
}

bool signals_wait_for(time_t seconds) {
    sigset_t set = stop_signals();
    return sigtimedwait(&set, NULL, &(struct timespec){.tv_sec = seconds}) > 0;
}

static void *keep_watch(void *context) {
    signal_watch *watch = context;
    for (signals_wait(); !atomic_load(&watch->ending); signals_wait()) {
        watch->signalled = true;
        host_interrupt(watch->saves);
    }
    return NULL;
}

status signals_begin_watch(signal_watch *watch, host *saves, error *err) {
    *watch = (signal_watch){.saves = saves, .mask_before = signals_hold()};
    int cause = pthread_create(&watch->thread, NULL, keep_watch, watch);
    if (cause != 0) {
        signals_restore(&watch->mask_before);
        errno = cause;
        return error_from_system(err, "start", "a thread");
    }
    return STATUS_OK;
}

bool signals_end_watch(signal_watch *watch) {
    atomic_store(&watch->ending, true);
    pthread_kill(watch->thread, SIGINT);
    pthread_join(watch->thread, NULL);
    signals_restore(&watch->mask_before);
    return watch->signalled;
}
