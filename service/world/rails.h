/* What comes next for a vessel, and what happens when it does. */
#ifndef SERVICE_WORLD_RAILS_H
#define SERVICE_WORLD_RAILS_H

#include "service/world/residents.h"

/* An awake vessel gets a new anchor, and so leaves a sample, at every multiple of this many steps.
 */
enum { STEPS_PER_SAMPLE = 500 };

/* Works out `next` and the radii from the vessel's record, and queues it. */
status rails_plan(world *live, vessel *craft, error *err);

/* Works out `next` alone, for an awake vessel with dynamics that has just taken a step. */
status rails_plan_step(world *live, vessel *craft, error *err);

/* Handles what is due for the vessel now. */
status rails_arrive(world *live, vessel *craft, error *err);

/* Returns the body that a vessel about `from` has after a change of sphere. */
const body *rails_next_body(const body *from, milestone_record change);

#endif
