/* What a step's contacts and loads lead to: events, broken edges and destroyed parts. */
#ifndef SERVICE_STEP_DAMAGE_H
#define SERVICE_STEP_DAMAGE_H

#include "service/step/arrays.h"

/* Logs collisions, impacts and landings. The vessels must still have the footing that they had. */
status damage_log_meetings(world *live, error *err);

/* Breaks every edge that is past a limit, and destroys every part that was hit too hard. */
status damage_inflict(world *live, error *err);

#endif
