/* What every scene needs: a stopwatch, and inputs that are the same on every run. */
#ifndef TOOLS_BENCH_MEASURE_H
#define TOOLS_BENCH_MEASURE_H

#include <stdint.h>

/* Runs `work` several times and returns its shortest time [s], the one least disturbed. */
double measure_seconds(void (*work)(void *context), void *context);

/* Returns the next number from `low` up to `high` of the sequence that `seed` stands at. */
double measure_uniform(uint64_t *seed, double low, double high);

#endif
