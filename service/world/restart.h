/* Gives a vessel a new anchor. Whatever changes how it moves (an event, an effect, packing, a new
 * propagator) comes through here: its pose now is taken, the old anchor becomes history, and its
 * propagator starts another from that pose. So no change of mode can move it. */
#ifndef SERVICE_WORLD_RESTART_H
#define SERVICE_WORLD_RESTART_H

#include "service/world/residents.h"

typedef enum restart_cause {
    RESTART_CHANGED,   /* It stays awake or asleep, unless it has to wake. */
    RESTART_DISTURBED, /* A physical vessel wakes. */
    RESTART_UNPACKED,  /* The same, unless it has settled on the ground. */
    RESTART_CALM,      /* It sleeps, if it may. */
    RESTART_ROUTINE    /* Nothing has changed; the anchor has only grown old. */
} restart_cause;

/* Returns the vessel's pose now, about the body whose sphere it is in. */
pose present_pose(const world *live, const vessel *craft);

/* Starts the vessel afresh from `moved`, or with null from where it is. */
status restart_vessel(world *live, vessel *craft, const pose *moved, restart_cause cause,
                      error *err);

/* The same, on another footing than it had. */
status restart_standing(world *live, vessel *craft, const pose *moved, restart_cause cause,
                        footing stands_on, error *err);

/* Returns whether a physical vessel in the pose `at` has work for physics, whatever is near it. */
bool restart_must_fly(const world *live, const vessel *craft, const anchor_record *anchor,
                      const pose *at);

/* Puts the vessel on a path that is pinned, fixed or a wreck's, about its present body. */
status restart_settle(world *live, vessel *craft, path_record path, spin_record spin, error *err);

/* Restarts the vessel if its tanks are not as they are now. Do this before reading or changing
 * them. */
status restart_catch_up(world *live, vessel *craft, error *err);

/* Restarts the vessel if its anchor is not the one that it would be given, as after a change of
 * settings or fields, or a hand edit. Otherwise it only plans again. */
status restart_reconcile(world *live, vessel *craft, error *err);

/* Hands the vessel to another propagator, and logs it with `reason`. */
status restart_hand_over(world *live, vessel *craft, propagator_kind to, const char *reason,
                         error *err);

/* Stops a vessel whose motion cannot be computed: it becomes `custom`, at rest where it is, or on
 * the ground `static`. */
status restart_stop(world *live, vessel *craft, const char *cause, error *err);

/* The same, at rest in the pose `at`. */
status restart_stop_at(world *live, vessel *craft, pose at, const char *cause, error *err);

/* For a vessel whose `expires` has come: clears that, and makes it a wreck where it is. Any other,
 * or one with no place, is only planned again. */
status restart_vanish(world *live, vessel *craft, error *err);

/* Starts a pawn's lease again from now. */
void lease_renew(const world *live, vessel_record *record);

#endif
