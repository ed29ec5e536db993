/* Observers, and which simulation state each vessel is in.
 *
 * The rule is applied at every grid step: a vessel's state follows from the one that it had and
 * from its distance to the nearest observer. To make that cheap, only vessels whose heights meet an
 * observer's are considered, and each is looked at again only when it could have crossed a range.
 * Skipped looks would have changed nothing, so their schedule is a cache, and is never stored.
 * Where those vessels are a crowd, radar.h picks out the few that need looks at all. */
#ifndef SERVICE_WORLD_WATCH_H
#define SERVICE_WORLD_WATCH_H

#include "service/world/residents.h"

/* Brings the observers and their neighbours into memory, unless they are, with a look at each due
 * at the next grid step. */
status watch_start(world *live, error *err);

/* Brings just the observers and the vessels in their bubbles into memory. */
status watch_gather_bubbles(world *live, error *err);

/* Applies the rule to one vessel now. */
status watch_look(world *live, vessel *craft, error *err);

/* Applies the rule now to every vessel that it could move, after the save's observers or settings
 * have changed.  */
status watch_refresh(world *live, error *err);

/* Refreshes a save from outside if its observers and its physical vessels plainly disagree, as
 * after a hand edit. Any other is left as it is, to go on exactly as its original. */
status watch_reconcile(world *live, error *err);

/* Voids the looks that counted on the vessel's old path. One that is gone leaves its bubble at
 * once. */
status watch_path_changed(world *live, vessel *craft, error *err);

/* Puts a vessel in the simulation state `to`, and logs that. The caller restarts it. */
status watch_admit(world *live, vessel *craft, simulation_state to, error *err);

/* Moves the vessel's bubble, if it is an observer, after its `docked_to` has changed. */
status watch_docking_changed(world *live, vessel *craft, error *err);

/* Returns the grid step of the first look, or INT64_MAX. */
int64_t watch_next_step(const world *live);

/* Takes the looks that are due at grid step `index`, which is now. */
status watch_step(world *live, int64_t index, error *err);

#endif
