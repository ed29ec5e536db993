/* The joint kernel, four lanes wide. */
#define LANE_COUNT 4

#include "physics/joints/kernel/builds.h"
#include "physics/joints/kernel/step.h"

bool joint_kernel_avx2(joint_job *jobs, size_t count, double duration, joint_scratch *scratch) {
    return pack_step(jobs, count, duration, scratch);
}
