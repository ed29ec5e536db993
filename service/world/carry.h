/* Takes a state that holds at some other time, past or future, to the save's present. */
#ifndef SERVICE_WORLD_CARRY_H
#define SERVICE_WORLD_CARRY_H

#include "service/world/residents.h"

/* Replaces `path`, a conic about `centre`, by the conic that it is on now under `gravity` alone.
 * Refuses one that is underground, or meets the ground on the way. */
status carry_to_now(world *live, gravity_kind gravity, const body *centre, path_record *path,
                    error *err);

#endif
