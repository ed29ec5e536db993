/* Which tanks share with which. A `vessel` resource has one pool, a `part` one has a pool in each
 * part, and a `piped` one has a pool in each set of parts that crossfeed edges join, with pipes as
 * ducts between them. A locked tank is a pool of its own. */
#ifndef SERVICE_RESOURCES_NETWORK_H
#define SERVICE_RESOURCES_NETWORK_H

#include "service/resources/ledger.h"
#include "service/vessel/assembly.h"

typedef struct tank {
    stock_record *stock; /* The assembly's own. */
    uint32_t part, pool;
} tank;

typedef struct network {
    pool_list pools; /* Their amounts are as of the last network_measure. */
    duct_list ducts;
    LIST_OF(tank) tanks;
    size_t part_count;
    uint32_t *feeds;       /* By part: the first of those that it crossfeeds with. */
    uint32_t *first_pools; /* By part, then by feed, then the vessel's: each starts a chain. */
    LIST_OF(uint32_t) next_pools;
} network;

/* Makes a pool for whatever any tank holds or anything aboard could use, so the pools stay the same
 * whatever is switched on. Parts marked in `gone`, which may be null, are left out. */
status network_build(const save_record *save, const assembly *built, const bool *gone,
                     network *made, arena *memory, error *err);

/* Returns the pool on which a component of `part` draws for one of its resources. */
uint32_t network_find(const network *pipes, uint32_t part, const char *resource);

/* Returns whether that pool is the part's alone, by the resource's nature. */
bool network_is_within_part(const network *pipes, uint32_t part, const char *resource);

/* Sums the pools' amounts from the tanks. */
void network_measure(network *pipes);

/* Returns whether two pools are of tanks that hold the same. */
bool pool_equals(const pool_record *a, const pool_record *b);

/* Returns whether `pools` are what network_measure last gave. */
bool network_holds(const network *pipes, pool_list pools);

/* Brings the tanks from the measured amounts to `states`, and returns whether any mass moved. */
bool network_pour(const network *pipes, const pool_state *states);

#endif
