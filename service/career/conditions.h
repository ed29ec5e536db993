/* When a vessel first meets all of a contract's conditions. */
#ifndef SERVICE_CAREER_CONDITIONS_H
#define SERVICE_CAREER_CONDITIONS_H

#include "schema/records/contract.h"
#include "service/world/residents.h"

/* Checks the bodies and resources that they name, and spells the bodies as the system does. */
status conditions_check(const world *live, condition_list conditions, error *err);

/* Gives now if the vessel meets them now. Otherwise it gives a later time before which it will not,
 * unless it changes first: the time at which it does, that at which a long search gave up, or
 * INFINITY. */
status conditions_next_time(world *live, condition_list conditions, const vessel_record *record,
                            double *time, error *err);

#endif
