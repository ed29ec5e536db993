/* The middle stage of a step, on the pool. It changes only the arrays, and each rig's own scratch
 * and joints. */
#ifndef SERVICE_STEP_PERFORM_H
#define SERVICE_STEP_PERFORM_H

#include "service/step/arrays.h"

status step_perform(world *live, error *err);

#endif
