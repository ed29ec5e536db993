/* When a vessel's effects act, and what those that take an instant do. */
#ifndef SERVICE_WORLD_EFFECTS_H
#define SERVICE_WORLD_EFFECTS_H

#include "service/world/residents.h"

/* Returns the first time, not before `now`, at which an effect starts, ends or is applied. */
double effects_next_time(effect_list effects, double now);

/* Returns whether any effect lasts through `now`. */
bool effects_are_pushing(effect_list effects, double now);

/* Gives `dynamics` the pushes of the effects that last through `now`. */
status effects_gather_pushes(effect_list effects, double now, dynamics_record *dynamics,
                             arena *memory, error *err);

/* Applies the effects whose instant has come, drops them with those that have ended, and restarts
 * the vessel under the rest. If that would put it past the limits, then where `refuses` it is
 * STATUS_INVALID, as it is for going underground, and otherwise the vessel is stopped. */
status effects_run(world *live, vessel *craft, bool refuses, error *err);

/* Puts a vessel's effects in order of name. */
void effects_sort(effect_list effects);

#endif
