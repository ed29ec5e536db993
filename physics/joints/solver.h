/* One step of a linkage, with its joints solved directly.
 *
 * Joint impulses act at the step's start, on both links at one shared point, and are found by
 * Newton's method so that each joint obeys its law at the step's end (SHAKE, with compliance). The
 * matrix is factored once: from the leaves to the root for a tree (Baraff 1996), and by sparse
 * Cholesky for loops. A load therefore crosses any number of joints in one solve, whatever the
 * masses. Motions are from the centre of mass, in inertial axes. */
#ifndef PHYSICS_JOINTS_SOLVER_H
#define PHYSICS_JOINTS_SOLVER_H

#include "physics/joints/linkage.h"
#include "physics/math/simd.h"
#include "physics/memory/array.h"

enum { JOINT_MOST_LANES = 4 };

typedef struct joint_job {
    linkage *frame;
    rigid_motion *links;
    joint_state *joints;
    const wrench *pushes;  /* By link, or null. Their net force is the caller's to follow. */
    vec3 angular_momentum; /* At the start. */
    vec3 torque;           /* The whole's, that of the pushes included. */
    bool failed;           /* Then the links and joints are as they were. */
} joint_job;

typedef ARRAY_OF(unsigned char) joint_scratch;

/* Returns into how many parts `duration` [s] must be cut, for no link to turn far in one. */
double joints_parts_wanted(const joint_job *job, double duration);

/* Returns whether the job may share a vector with others in a step of `duration` [s]. */
bool joints_can_share(const joint_job *job, double duration);

/* Steps up to JOINT_MOST_LANES jobs that nothing touches: one of any kind, or several that can
 * share. They are quickest if of about one size. Returns false if memory has run out. */
bool joints_step(simd_level simd, joint_job *jobs, size_t count, double duration,
                 joint_scratch *scratch);

/* The rest takes one step in stages, for a contact solver to work between. Impulses on a link are
 * about its centre of mass. Velocities leave out the free flight of the centre of mass. */
typedef struct joint_stages joint_stages;

typedef struct twist {
    vec3 velocity, angular_velocity;
} twist;

size_t joint_stages_size(const linkage *frame);

/* `memory` has that size, and is aligned for a double. `job` must outlive the result. */
joint_stages *joint_stages_begin(void *memory, joint_job *job, double duration);

void joint_stages_push(joint_stages *stages, size_t link, wrench impulse);

/* Solves for all the pushes so far. Returns whether a limit or motor changed its hold, after which
 * the links respond differently. */
bool joint_stages_solve(joint_stages *stages);
twist joint_stages_velocity(const joint_stages *stages, size_t link);

/* Gives what `impulse` on `link` would add to the velocities of `links`, through the joints. No
 * push may be waiting for a solve. */
void joint_stages_respond(joint_stages *stages, size_t link, wrench impulse, const uint32_t *links,
                          size_t count, twist *responses);

/* Stops each axis that has run up to its limit, and leaves the links to move as last solved. It
 * would otherwise keep that speed whatever the later pushes, and so do work. Returns whether any
 * did; if so the velocities have changed, and show all the pushes so far. */
bool joint_stages_stop_at_limits(joint_stages *stages);

/* Moves the links as last solved; pushes since then change only their velocities. Sets the job's
 * `failed`, as it does if a link turned too far, and leaves the rest until joint_stages_store. */
void joint_stages_finish(joint_stages *stages);
void joint_stages_store(const joint_stages *stages);

#endif
