/* Chooses the width of the kernel, and cuts a step in which links would turn too far. */
#include "physics/joints/solver.h"

#include <string.h>

#include "physics/joints/kernel/builds.h"
#include "physics/joints/layout.h"

/* [rad] Each of Newton's iterations leaves about half this share of the error. */
static const double TURN_A_SUBSTEP = 0.25;

/* A step that fails is tried again in REFINEMENT times as many parts. */
enum { MOST_PLANNED_SUBSTEPS = 32, MOST_SUBSTEPS = 4096, REFINEMENT = 4 };

double joints_parts_wanted(const joint_job *job, double duration) {
    double fastest = 0;
    for (size_t i = 0; i < job->frame->node_count; i++) {
        double square = vec3_dot(job->links[i].angular_velocity, job->links[i].angular_velocity);
        fastest = square > fastest ? square : fastest;
    }
    return fmax(1, ceil(sqrt(fastest) * duration / TURN_A_SUBSTEP));
}

static int substeps_for(const joint_job *job, double duration) {
    return (int)fmin(joints_parts_wanted(job, duration), MOST_PLANNED_SUBSTEPS);
}

bool joints_can_share(const joint_job *job, double duration) {
    return !job->frame->loops && substeps_for(job, duration) == 1;
}

/* Works on `copy`, whose arrays it first fills from the job's. */
static bool step_in_parts(joint_job *job, joint_job copy, double duration, int parts,
                          joint_scratch *scratch) {
    size_t link_bytes = job->frame->node_count * sizeof *job->links;
    size_t joint_bytes = job->frame->bond_count * sizeof *job->joints;
    memcpy(copy.links, job->links, link_bytes);
    memcpy(copy.joints, job->joints, joint_bytes);
    for (int i = 0; i < parts && !copy.failed; i++) {
        copy.angular_momentum =
            vec3_add_scaled(job->angular_momentum, duration * i / parts, job->torque);
        if (!joint_kernel_scalar(&copy, 1, duration / parts, scratch)) {
            return false;
        }
    }
    job->failed = copy.failed;
    if (!copy.failed) {
        memcpy(job->links, copy.links, link_bytes);
        memcpy(job->joints, copy.joints, joint_bytes);
    }
    return true;
}

/* The copy is kept past the end of what the kernel uses. */
static bool step_finely(joint_job *job, double duration, int parts, joint_scratch *scratch) {
    size_t kernel_bytes = joint_stages_size(job->frame);
    size_t link_bytes = job->frame->node_count * sizeof *job->links;
    if (!ARRAY_RESERVE(*scratch,
                       kernel_bytes + link_bytes + job->frame->bond_count * sizeof *job->joints)) {
        return false;
    }
    joint_job copy = *job;
    copy.links = (rigid_motion *)(scratch->items + kernel_bytes);
    copy.joints = (joint_state *)(scratch->items + kernel_bytes + link_bytes);
    copy.failed = false;
    for (job->failed = true; job->failed && parts <= MOST_SUBSTEPS; parts *= REFINEMENT) {
        if (!step_in_parts(job, copy, duration, parts, scratch)) {
            return false;
        }
    }
    return true;
}

bool joints_step(simd_level simd, joint_job *jobs, size_t count, double duration,
                 joint_scratch *scratch) {
    static joint_kernel *const BUILDS[SIMD_LEVEL_COUNT] = {joint_kernel_scalar, joint_kernel_sse2,
                                                           joint_kernel_avx2};
    int parts = count == 1 ? substeps_for(jobs, duration) : 1;
    if (parts > 1) {
        return step_finely(jobs, duration, parts, scratch);
    }
    simd = count == 1 ? SIMD_SCALAR : simd;
    for (size_t first = 0, width = simd_lane_count(simd); first < count; first += width) {
        size_t left = count - first;
        if (!BUILDS[simd](jobs + first, left < width ? left : width, duration, scratch)) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (jobs[i].failed && !step_finely(&jobs[i], duration, REFINEMENT, scratch)) {
            return false;
        }
    }
    return true;
}
