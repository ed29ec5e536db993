/* The momenta of parts that each move in their own way. A part's mass is in design axes, and its
 * motion is that of those axes and their origin, as in a section. */
#ifndef SERVICE_VESSEL_MOMENTA_H
#define SERVICE_VESSEL_MOMENTA_H

#include "physics/joints/whole.h"
#include "schema/base/arena.h"

status momenta_of(const mass_properties *masses, const rigid_motion *motions, size_t count,
                  whole_motion *whole, arena *scratch, error *err);

/* Moves the parts as one, so that they have the centre, velocity and angular momentum of `whole`.
 */
void momenta_impose(const mass_properties *masses, rigid_motion *motions, size_t count,
                    const whole_motion *whole);

/* Gives one part an `impulse` [N s] at `point` [m], both in the axes that hold its motion. */
void momenta_push(const mass_properties *mass, rigid_motion *motion, vec3 point, vec3 impulse);

#endif
