/* Adding and removing vessels. Each takes effect at the save's present time. */
#ifndef SERVICE_SAVE_FLEET_H
#define SERVICE_SAVE_FLEET_H

#include "schema/records/launch.h"
#include "schema/records/view.h"
#include "service/world/world.h"

/* Launches in order, so that one may be placed near an earlier one, and describes each in `views`.
 * On failure `*failed` is the index at fault, and the error points into that launch. */
status fleet_launch(world *live, const launch_record *launches, size_t count, vessel_view *views,
                    size_t *failed, arena *memory, error *err);

/* Deletes the vessel and its history, and those docked to it. Its events stay in the log. If it is
 * docked itself, its parts stay where they are, as its carrier's own. */
status fleet_remove(world *live, const char *id, arena *memory, error *err);

/* Describes the vessel as it is now, changes in this transaction included. */
status fleet_describe(world *live, const char *id, vessel_view *view, arena *memory, error *err);

#endif
