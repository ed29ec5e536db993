/* One step of free flight for rigid bodies. Momenta are the state, so what no force changes stays
 * exact, and places are offsets from a falling reference, so a coasting body keeps its orbit. */
#ifndef PHYSICS_RIGID_STEP_H
#define PHYSICS_RIGID_STEP_H

#include "physics/mass/properties.h"
#include "physics/math/simd.h"

/* Vectors are in inertial axes. A step changes only the first four fields. */
typedef struct rigid_body {
    vec3 position;         /* m, of the centre of mass from a freely falling reference point */
    vec3 momentum;         /* kg m/s, mass × the rate of position */
    quat rotation;         /* body axes to inertial */
    vec3 angular_momentum; /* kg m²/s, about the centre of mass */

    double inverse_mass; /* 1/kg, positive */
    principal_inertia inertia;
    mat3 inverse_inertia; /* inertia_inverse_tensor(&inertia) */

    vec3 force;  /* N, held over the step */
    vec3 torque; /* N m, held over the step */

    double gm;            /* m³/s², of the attracting point mass; if 0, the next two are unused */
    vec3 reference_start; /* m, the reference point from that mass as the step begins */
    vec3 reference_end;   /* and as it ends */

    double duration; /* s, of this body's step; 0 changes no bit */
} rigid_body;

/* Moves a body on by its duration, to second order. Gravity enters as the difference from
 * the reference point's (Encke's method), so a zero offset with no force stays exactly zero. A
 * constant force without gravity is followed to round-off, and any spin is stable. The torque is
 * given half before and half after a free turn that keeps energy. */
void rigid_step(rigid_body *body);

/* Does the same to each, bit for bit, several at a time. */
void rigid_step_all(simd_level simd, rigid_body *const *bodies, size_t count);

#endif
