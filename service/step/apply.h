/* The last stage of a step: writes it back to the vessels, and does all that follows from it. */
#ifndef SERVICE_STEP_APPLY_H
#define SERVICE_STEP_APPLY_H

#include "service/step/arrays.h"

status step_apply(world *live, error *err);

#endif
