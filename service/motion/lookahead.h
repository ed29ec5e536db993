/* The next milestone on a track: where it meets the ground, the air or a sphere of influence, or
 * passes the limits within which it can be computed. Each answer depends on its arguments alone. */
#ifndef SERVICE_MOTION_LOOKAHEAD_H
#define SERVICE_MOTION_LOOKAHEAD_H

#include "service/motion/track.h"

#define NO_MILESTONE ((milestone_record){MILESTONE_NONE, INFINITY, NULL})

/* [rad/s] Under a torque or a local push, the cost of a second grows with the spin, which nothing
 * else bounds. */
#define MOST_INTEGRATED_SPIN 100

/* For a conic or linear track, searching from `from`. A linear one passes through the ground. */
milestone_record lookahead_conic(const track *path, double from);

/* Returns the time after `from` at which a conic track is first inside `radius`, or INFINITY. */
double lookahead_descent(const track *path, double radius, double from);

/* Integrates a packed track, which must have a replay, for a few hundred steps or up to `until`. If
 * nothing happens in them, the milestone is MILESTONE_SEARCH at their end. Gives the distances
 * between which it stays meanwhile. */
milestone_record lookahead_integrated(const track *path, double until, shell *radii);

/* For an awake track with dynamics, from its last step up to `until`. */
milestone_record lookahead_step(const track *path, double until);

#endif
