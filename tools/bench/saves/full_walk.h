/* The plain way to keep a vessel's amounts: through every edge of every shadow. */
#ifndef TOOLS_BENCH_SAVES_FULL_WALK_H
#define TOOLS_BENCH_SAVES_FULL_WALK_H

#include "service/host/host.h"

/* Sums over the vessels that have been walked. */
typedef struct full_walks {
    double vessels, seconds, pages;
    /* The greatest between the charge that a walk has and the one that the service gives, as a
     * share of the most that the walk's battery has lacked. */
    double difference;
} full_walks;

/* Walks a relay of the save `id` from its anchor to the save's time, and adds it to `sums`. */
status full_walk_relay(host *saves, const char *id, const char *relay, full_walks *sums,
                       error *err);

#endif
