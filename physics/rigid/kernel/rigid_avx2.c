/* The rigid kernel, four lanes wide. */
#define LANE_COUNT 4

#include "physics/rigid/kernel/limbs.h"
#include "physics/rigid/kernel/turn.h"

const rigid_kernel RIGID_KERNEL_AVX2 = {turn_bodies, carry_limbs};
