/* Workers, each a process that does what `vesseld worker --threads 1` does. */
#ifndef TOOLS_BENCH_CLUSTER_GANG_H
#define TOOLS_BENCH_CLUSTER_GANG_H

#include <sys/types.h>

#include "service/host/host.h"

enum { MOST_WORKERS = 2 };

/* All zeros is empty. */
typedef struct gang {
    pid_t ids[MOST_WORKERS];
    size_t count;
    struct gang_counts *counts; /* In memory that they all share. */
} gang;

/* What they have done between them. */
typedef struct gang_work {
    double ticks, round_trips;
    double processor; /* [s] */
} gang_work;

/* It forks, so this process must have no host open. Stop them whether or not it succeeds. */
status gang_start(gang *workers, size_t count, host_def def, error *err);
void gang_stop(gang *workers);

gang_work gang_measure(const gang *workers);

#endif
