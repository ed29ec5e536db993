/* Completes an effect for the vessel that it is put on, whether by a request or by an import. */
#ifndef SERVICE_SAVE_EFFECT_SETUP_H
#define SERVICE_SAVE_EFFECT_SETUP_H

#include "service/vessel/placing.h"
#include "service/world/residents.h"

/* Makes its start and end save times, and gives one that lasts a step its end. */
status effect_set_times(const world *live, effect_record *effect, error *err);

#endif
