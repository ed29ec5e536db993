/* The rigid kernel, two lanes wide. */
#define LANE_COUNT 2

#include "physics/rigid/kernel/limbs.h"
#include "physics/rigid/kernel/turn.h"

const rigid_kernel RIGID_KERNEL_SSE2 = {turn_bodies, carry_limbs};
