/* How the effects and the air that act on a vessel are shared among its islands and its parts. The
 * whole's motion under them is dynamics.h's. */
#ifndef SERVICE_STEP_FORCES_H
#define SERVICE_STEP_FORCES_H

#include "service/step/arrays.h"

/* Readies `free`, as gathered, for the rigid_step that ends the vessel's free flight, with each
 * effect on a part where its island is now. */
void forces_load(flyer *moved);

/* Sets the rig's pushes, from the pose at the step's start. */
void forces_share(const flyer *moved, const step_arrays *step);

/* Solves the loads on every edge, with the `bearings` that are the flyer's. */
void forces_stress(const flyer *moved, const step_arrays *step, simd_level simd);

#endif
