/* The whole service, as `vesseld serve` runs it, with one save of a crowd and some ships. */
#ifndef TOOLS_BENCH_SERVING_VENUE_H
#define TOOLS_BENCH_SERVING_VENUE_H

#include "tools/bench/report.h"
#include "tools/bench/saves/crowd.h"
#include "tools/bench/saves/scratch.h"

#define VENUE_SAVE "venue"
#define VENUE_PATH "/v1/saves/" VENUE_SAVE

typedef struct venue {
    host *saves;
    int port;
} venue;

typedef struct venue_def {
    crowd_def crowd;
    size_t ships;
    status (*play)(const venue *place, report *out, error *err);
} venue_def;

/* Sets it up, plays, and clears it away. A failure is named on standard error. */
bool venue_run(const venue_def *def, report *out);

#endif
