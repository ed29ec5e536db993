/* Changes to a vessel in flight, which take effect at the save's present time. */
#ifndef SERVICE_SAVE_EDITING_H
#define SERVICE_SAVE_EDITING_H

#include "schema/records/vessel.h"
#include "service/world/world.h"

/* Gives the vessel the fields of VESSEL_EDITS from `edits`. Under a new mass override its parts
 * stay where they are, and keep their velocities. A new propagator starts from its present state.
 */
status editing_apply(world *live, const char *id, const vessel_record *edits, error *err);

#endif
