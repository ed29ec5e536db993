/* The joint kernel at each width. Only the narrowest takes linkages with loops. */
#ifndef PHYSICS_JOINTS_KERNEL_BUILDS_H
#define PHYSICS_JOINTS_KERNEL_BUILDS_H

#include "physics/joints/solver.h"

/* Steps as many jobs as there are lanes, or fewer. Returns false if memory has run out. */
typedef bool joint_kernel(joint_job *jobs, size_t count, double duration, joint_scratch *scratch);

joint_kernel joint_kernel_scalar, joint_kernel_sse2, joint_kernel_avx2;

#endif
