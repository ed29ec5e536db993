/* Motion on patched conics: what comes next on a vessel's path, and what happens when it does. */
#ifndef SERVICE_WORLD_RAILS_H
#define SERVICE_WORLD_RAILS_H

#include "service/world/residents.h"

/* Works out `next`, `wakes`, `due` and the radii from the vessel's anchor and `searched_from`. */
status rails_plan(world *live, vessel *craft, error *err);

/* Works out `wakes` and `due` alone, after the vessel has woken or gone to sleep. */
status rails_schedule(world *live, vessel *craft, error *err);

/* Puts the vessel, whose anchor has been closed, on a new path about `centre` from now on. */
status rails_set_path(world *live, vessel *craft, const body *centre, path_record path, error *err);

/* Handles what is due for the vessel now. */
status rails_arrive(world *live, vessel *craft, error *err);

/* Moves a conic path about `*centre`, forwards or back, to the conic that it is on now. Refuses one
 * that meets the ground on the way. */
status rails_carry(world *live, const body **centre, path_record *path, error *err);

#endif
