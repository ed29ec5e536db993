/* What every scene needs: a stopwatch, and inputs that are the same on every run. */
#ifndef TOOLS_BENCH_MEASURE_H
#define TOOLS_BENCH_MEASURE_H

#include <stdint.h>

/* Returns the time [s] on a clock that only runs forwards. */
double measure_now(void);

/* Returns the processor time [s] that this process has used. */
double measure_processor(void);

/* Runs `work` several times and returns its shortest time [s], the one least disturbed. */
double measure_seconds(void (*work)(void *context), void *context);

/* Returns the next number from `low` up to `high` of the sequence that `seed` stands at. */
double measure_uniform(uint64_t *seed, double low, double high);

/* Likewise, a whole number from 0 to count - 1. */
uint32_t measure_below(uint64_t *seed, uint32_t count);

#endif
