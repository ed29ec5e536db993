/* How fast every process runs and every duct flows, given which pools are empty or full. All are
 * found together, so their order does not matter, and as fast as the pools allow. */
#ifndef SERVICE_RESOURCES_BALANCE_H
#define SERVICE_RESOURCES_BALANCE_H

#include "schema/records/economy.h"

/* A pool with no capacity is both. */
typedef struct pool_bounds {
    bool empty, full;
} pool_bounds;

/* The caller owns the arrays. */
typedef struct balance_result {
    double *shares; /* By process: what multiplies its rates, its exposure included. */
    double *flows;  /* [1/s] By duct. Those in a ring show none: its pools are as one. */
    double *rates;  /* [1/s] By pool: the net flow, exactly 0 where it is held. */
} balance_result;

typedef struct balance balance;

/* Only this allocates. `economy` must outlive the result. */
status balance_open(const economy_record *economy, balance **opened, arena *memory, error *err);

/* `bounds` are by pool and `exposures` by process; the result depends on them alone. Returns false
 * if the search was cut short: the result then breaks no bound, but may be slower than need be. */
bool balance_solve(balance *scales, const pool_bounds *bounds, const double *exposures,
                   const balance_result *result);

/* Returns what it has cost so far, in the units of service/world/work.h. */
int64_t balance_work(const balance *scales);

#endif
