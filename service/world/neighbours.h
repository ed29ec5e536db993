/* Which stored vessels could ever be in an observer's bubble, judged by their heights alone. */
#ifndef SERVICE_WORLD_NEIGHBOURS_H
#define SERVICE_WORLD_NEIGHBOURS_H

#include "service/world/residents.h"

/* Fewer neighbours than this are cheaper to look at one by one than to sweep for. */
enum { FEWEST_IN_A_CROWD = 32 };

bool neighbours_could_meet(const world *live, const vessel *observer, const vessel *craft);

/* Returns whether any observer could meet any vessel about `centre`. */
bool neighbours_are_possible(const world *live, const body *centre);

/* Makes resident whatever is in a bubble. */
status neighbours_gather_bubbles(world *live, error *err);

/* Makes the neighbours of `observer` resident, or leaves them to the radar. If it is null, does so
 * for all observers, and gathers the bubbles. */
status neighbours_gather(world *live, vessel *observer, error *err);

#endif
