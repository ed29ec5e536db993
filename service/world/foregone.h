/* Tells early that a prediction will run out of work, where that can be proved. */
#ifndef SERVICE_WORLD_FOREGONE_H
#define SERVICE_WORLD_FOREGONE_H

#include "service/world/residents.h"

/* Returns a time before `target` by which the prediction `copy` is sure to have spent more work
 * than it has left, or INFINITY if it may yet get there. */
double foregone_exhaustion(const world *copy, double target);

#endif
