#include "tools/bench/measure.h"

#include <math.h>
#include <time.h>

enum { REPEATS = 9 };

static double read_clock(clockid_t which) {
    struct timespec now;
    clock_gettime(which, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double measure_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double measure_processor(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double measure_seconds(void (*work)(void *context), void *context) {
    double shortest = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        double start = measure_now();
        work(context);
        shortest = fmin(shortest, measure_now() - start);
    }
    return shortest;
}

double measure_uniform(uint64_t *seed, double low, double high) {
    /* The top 53 bits of Knuth's 64-bit linear congruential generator. */
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return low + (high - low) * (double)(*seed >> 11) * 0x1p-53;
}

uint32_t measure_below(uint64_t *seed, uint32_t count) {
    return (uint32_t)measure_uniform(seed, 0, count);
}
