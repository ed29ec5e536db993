/* What another process has cost. */
#ifndef TOOLS_BENCH_CLUSTER_PROCESS_CLOCK_H
#define TOOLS_BENCH_CLUSTER_PROCESS_CLOCK_H

#include <math.h>
#include <stdbool.h>
#include <sys/types.h>
#include <time.h>

/* Returns the processor time [s] that it has used, or NaN if it is gone. */
static inline double process_clock(pid_t id) {
    clockid_t clock = 0;
    struct timespec used;
    bool is_known = clock_getcpuclockid(id, &clock) == 0 && clock_gettime(clock, &used) == 0;
    return is_known ? (double)used.tv_sec + 1e-9 * (double)used.tv_nsec : NAN;
}

#endif
