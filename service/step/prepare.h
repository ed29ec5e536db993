/* The first stage of a step: gathers what is in it into the flat arrays. */
#ifndef SERVICE_STEP_PREPARE_H
#define SERVICE_STEP_PREPARE_H

#include "service/step/arrays.h"

status step_prepare(world *live, error *err);

#endif
