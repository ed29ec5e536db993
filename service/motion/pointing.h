/* Attitudes that are held: where an aim would have a vessel, and how that turns as it flies. */
#ifndef SERVICE_MOTION_POINTING_H
#define SERVICE_MOTION_POINTING_H

#include "service/motion/track.h"

/* Returns the rotation that `aim` wants of the control frame, which is now `axes`. An aim that is
 * only a direction takes `nose`, a unit vector in that frame, there by the shortest turn. */
quat pointing_goal(const aim_record *aim, const pose *at, quat axes, vec3 nose);

/* Returns the rate [rad/s] at which a frame turns as the vessel falls. */
vec3 pointing_spin(effect_frame frame, const pose *at);

/* Gives the pose, whose state is set, the attitude and angular momentum that it then has. */
void pointing_apply(const pointing_record *held, const totals_record *totals, pose *at);

/* Returns what is left of the thrust `force` [N] on a vessel of `mass` [kg] that is held in the
 * pose. Retrograde flips as the vessel passes through rest, and normal and radial as its path
 * passes through the vertical. The thrust fades out there, which is its mean as it flips to and
 * fro. */
vec3 pointing_thrust(const pointing_record *held, const pose *at, vec3 force, double mass);

#endif
