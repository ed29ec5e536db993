/* The rigid kernel, one lane wide. */
#define LANE_COUNT 1

#include "physics/rigid/kernel/limbs.h"
#include "physics/rigid/kernel/turn.h"

const rigid_kernel RIGID_KERNEL_SCALAR = {turn_bodies, carry_limbs};
