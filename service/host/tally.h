/* What a host has done since it opened, for its metrics. Any thread may add to it or read it. */
#ifndef SERVICE_HOST_TALLY_H
#define SERVICE_HOST_TALLY_H

#include <stdint.h>

#include "service/step/meter.h"

typedef atomic_uint_fast64_t counter;

typedef struct tally {
    counter commits, commit_nanoseconds, failed_commits, events;
    counter jobs_started, jobs_ended;
    counter webhook_events, webhook_failures;
    counter parked; /* Of all shared saves, when they were last counted. */
    step_meter stepping;
} tally;

static inline void counter_add(counter *total, uint64_t amount) {
    atomic_fetch_add_explicit(total, amount, memory_order_relaxed);
}

static inline void counter_add_seconds(counter *nanoseconds, double seconds) {
    counter_add(nanoseconds, (uint64_t)(1e9 * seconds));
}

#endif
