/* Vessels that are fixed to their turning body: asleep on the ground, out of physics, or held by
 * command. The motion that one had over the ground is kept, and given back when it unpins. */
#ifndef SERVICE_WORLD_PINNING_H
#define SERVICE_WORLD_PINNING_H

#include "service/world/propagators.h"

/* Returns the pose that a pinned vessel has once it is let go; of any other, its present one. */
pose pinning_released_pose(const world *live, const vessel *craft);

/* Pins the draft where it is, on its footing. */
void pinning_hold(draft *next);

/* Returns whether the draft's vessel, which is not pinned, is to be, as it leaves physics. */
bool pinning_is_due(const draft *next);

/* Tells whether the draft's vessel, which is pinned, is to be let go. */
status pinning_is_over(const draft *next, bool *over, error *err);

/* Tells whether the net force on it, as it turns with the ground, is upwards, and its locks let it
 * rise. */
status pinning_is_lifted(const draft *next, bool *lifted, error *err);

/* Gives a pose on the pinned `anchor` the motion that it kept. */
void pinning_let_go(const anchor_record *anchor, double now, pose *at);

/* Puts a vessel that has come to rest on the ground, or afloat, to sleep. */
status pinning_settle(world *live, vessel *craft, error *err);

/* Wakes the sleepers that may rest on a vessel, which is about to vanish from under them. */
status pinning_wake_near(world *live, const vessel *craft, error *err);

/* The `pin` and `unpin` commands. Each refuses with STATUS_CONFLICT if it does not apply. */
status pinning_clamp(world *live, vessel *craft, error *err);
status pinning_release(world *live, vessel *craft, error *err);

#endif
