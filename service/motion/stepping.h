/* One awake vessel's physics step, as arithmetic on a copy of it.
 *
 * The solver holds each vessel as an offset from its own conic. A vessel that only coasts keeps an
 * offset of exactly zero, so it stays on that conic to the bit, meets the same events as a packed
 * one, and feels its own body even when its bubble lies across a sphere of influence. */
#ifndef SERVICE_MOTION_STEPPING_H
#define SERVICE_MOTION_STEPPING_H

#include "physics/rigid/step.h"
#include "service/motion/track.h"

/* Returns the track's flight as a body that is to be stepped to `time`, with no force on it, and
 * without its reference points. */
rigid_body stepping_gather(const track *path, double time);

/* Returns into how many parts the next step, of `duration`, is cut under the track's dynamics. */
int stepping_substeps(const track *path, double duration);

/* Steps a gathered body under the track's dynamics, to second order, but leaves its last rigid_step
 * to the caller, who may take many at once. */
void stepping_force(const track *path, rigid_body *rigid);

/* Returns the pose of a body whose reference has the state `reference`. */
pose stepping_pose(const track *path, const rigid_body *rigid, state_vector reference);

/* Returns the pose as of the last step. */
pose stepping_last_pose(const track *path);

/* Returns the pose that a step from the last one to `time` gives. */
pose stepping_view(const track *path, double time);

#endif
