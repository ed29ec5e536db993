/* Observers that lapse, so that a client that goes away does not leave its bubble behind. A lease
 * runs in save time, and so the story does not depend on the wall clock. */
#ifndef SERVICE_WORLD_LEASES_H
#define SERVICE_WORLD_LEASES_H

#include "service/world/world.h"

/* Has the observer `id` lapse after `duration` [s], or with NaN never. */
status leases_set(world *live, const char *id, double duration, error *err);

/* Drops the leases of vessels that are not observers. */
void leases_prune(world *live);

/* Returns when the first lease ends, or INFINITY. A prediction takes each to be renewed. */
double leases_next_time(const world *live);

/* Ends that lease, with the world at that time. */
status leases_expire(world *live, error *err);

#endif
