/* What a vessel's own components push it with in a step: its engines, and the gimbals, wheels and
 * jets that steer it. */
#ifndef SERVICE_STEP_PILOT_H
#define SERVICE_STEP_PILOT_H

#include "service/step/arrays.h"

/* Lists the flyer's efforts, sets its flight's trim to suit, and spends what they use. */
status pilot_fly(world *live, flyer *moved, error *err);

#endif
