/* Junctions whose levels depend on each other in a circle. Sweeps approach such levels only as fast
 * as the circle loses, and never lift one that loses nothing, so they are solved for. */
#ifndef SERVICE_RESOURCES_BALANCE_LOOPS_H
#define SERVICE_RESOURCES_BALANCE_LOOPS_H

#include "service/resources/balance_model.h"

/* After balance_lay_out. */
status balance_loops_open(balance *scales, arena *memory, error *err);

/* Moves the levels of each loop to where they would settle if every mover stayed under the junction
 * that governs it now. Returns whether any moved; those are left stale. */
bool balance_loops_solve(balance *scales);

#endif
