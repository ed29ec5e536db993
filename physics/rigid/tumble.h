/* The attitude of a rigid body that feels no torque, at any time, without stepping. */
#ifndef PHYSICS_RIGID_TUMBLE_H
#define PHYSICS_RIGID_TUMBLE_H

#include "physics/mass/properties.h"

/* Returns the rotation (body axes to inertial) of a free body `elapsed` [s] after, or before, it
 * was at `rotation`, given its constant `angular_momentum` [kg m²/s, inertial axes]. This is
 * Jacobi's solution, whose cost does not grow with `elapsed`. The quaternion is continuous in time,
 * sign included, and is `rotation` bit for bit if no time passes or the momentum is zero. */
quat tumble_rotation(const principal_inertia *inertia, quat rotation, vec3 angular_momentum,
                     double elapsed);

#endif
