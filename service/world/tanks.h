/* A vessel's tanks hold what they did when its anchor began. This brings them up to now, and the
 * vessel's masses with them. All of it is for a vessel that has its detail. */
#ifndef SERVICE_WORLD_TANKS_H
#define SERVICE_WORLD_TANKS_H

#include "service/resources/network.h"
#include "service/world/propagators.h"

/* Gives the detail its network, unless it has one, and measures it. */
status tanks_connect(const world *live, vessel *craft, error *err);

/* Gives a copy of that network's pools, as an economy holds them. */
status tanks_list_pools(const vessel *craft, pool_list *pools, arena *memory, error *err);

/* Returns whether the vessel has an economy, and anything may have flowed in it. */
bool tanks_are_behind(const world *live, const vessel *craft);

/* Pours in what has flowed. A pool that was edited by hand is left as it is. */
status tanks_catch_up(world *live, vessel *craft, error *err);

/* Brings the measured pools to `states`, and logs each resource that has run out. */
status tanks_pour(world *live, vessel *craft, const pool_state *states, error *err);

/* If the tanks have changed, sums the masses again and gives the draft the pose that follows. */
void tanks_weigh(vessel *craft, draft *next);

#endif
