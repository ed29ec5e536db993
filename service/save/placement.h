/* Turns a launch's placement into the anchor that a new vessel starts from. */
#ifndef SERVICE_SAVE_PLACEMENT_H
#define SERVICE_SAVE_PLACEMENT_H

#include "schema/records/launch.h"
#include "service/world/residents.h"

/* Sets the start, path and spin of `stub`, which has its summary of `built`. An error points into
 * the launch. */
status placement_apply(world *live, const launch_record *launch, const assembly *built,
                       vessel_record *stub, arena *memory, error *err);

#endif
