/* The game's axes are left-handed, with north and a vessel's nose along +y. Swapping y and z makes
 * them right-handed, with both along +z. */
#ifndef STORAGE_KSP_AXES_H
#define STORAGE_KSP_AXES_H

#include "physics/math/quaternion.h"

static inline vec3 ksp_vector(const double xyz[3]) {
    return (vec3){xyz[0] + 0.0, xyz[2] + 0.0, xyz[1] + 0.0};
}

/* Sets `rotation`, unless the numbers are too far from unit length to be one. The swap is a
 * reflection, so it also reverses the sense of the turn. */
static inline bool ksp_rotation(const double xyzw[4], quat *rotation) {
    quat swapped = {0.0 - xyzw[0], 0.0 - xyzw[2], 0.0 - xyzw[1], xyzw[3] + 0.0};
    bool usable = fabs(quat_length(swapped) - 1) < 0.5;
    if (usable) {
        *rotation = quat_normalise(swapped);
    }
    return usable;
}

#endif
