/* Runs one scene in our engine and in its peers, and reports each one's time beside its accuracy.
 */
#ifndef TOOLS_BENCH_RIGID_CONTEST_H
#define TOOLS_BENCH_RIGID_CONTEST_H

#include "tools/bench/report.h"
#include "tools/bench/rigid/engine.h"
#include "tools/bench/rigid/gauges.h"

enum { MOST_CHECKS = 3, MOST_RIVALS = 3 };

/* Here and below, a target is what we aim for, in words, or null. */
typedef struct check {
    const gauge *measure;
    const char *target;
} check;

typedef struct rival {
    const char *name;
    const engine *runner;
    const char *target; /* Of its time divided by ours. */
} rival;

/* Each list ends at its first empty row. */
typedef struct contest {
    void (*lay_out)(layout *plan);
    int steps;
    check checks[MOST_CHECKS];
    rival rivals[MOST_RIVALS];
    const char *scalar_target, *threads_target, *real_time_target;
    bool served; /* It is flown through the whole service too. */
} contest;

/* Returns false if memory has run out, or if the service has failed. */
bool contest_run(report *out, const contest *rules);

#endif
