/* Takes a group's step in slices, so that no link turns far in one. Joints and contacts act along
 * the directions that they have as a slice begins, and past a fraction of a radian they have no
 * solution, or one that adds energy. A blow may spin a link up at any moment, so a slice that fails
 * is tried again, shorter. Most steps are one slice. */
#include "physics/contacts/converge.h"

#include "physics/contacts/scratch.h"
#include "physics/joints/layout.h"

/* A slice that fails is cut to a CUT-th, and the next may be GROWTH times the last. */
enum { CUT = 4, GROWTH = 2, MOST_TRIES = 8192 };

/* Of the step. A group that fails in a shorter slice cannot be solved. */
static const double LEAST_SLICE = 1e-5;

/* Of the step. Contacts and limits that still disagree in so short a slice are taken as they are.
 */
static const double LENIENT_SLICE = 0.02;

/* Returns the job of a member, or null if it has no joints. */
static joint_job *job_of(const contact_batch *batch, size_t member) {
    return batch->bodies[batch->members[member]].job;
}

static bool keep_linkages(const contact_batch *batch, contact_scratch *scratch) {
    scratch->kept_links.count = scratch->kept_joints.count = 0;
    for (size_t member = 0; member < batch->member_count; member++) {
        const joint_job *job = job_of(batch, member);
        for (size_t i = 0; job && i < job->frame->node_count; i++) {
            if (!ARRAY_ADD(scratch->kept_links, job->links[i])) {
                return false;
            }
        }
        for (size_t i = 0; job && i < job->frame->bond_count; i++) {
            if (!ARRAY_ADD(scratch->kept_joints, (kept_joint){.start = job->joints[i]})) {
                return false;
            }
        }
    }
    return true;
}

static void restore_linkages(const contact_batch *batch, const contact_scratch *scratch) {
    size_t links = 0, joints = 0;
    for (size_t member = 0; member < batch->member_count; member++) {
        const joint_job *job = job_of(batch, member);
        for (size_t i = 0; job && i < job->frame->node_count; i++) {
            job->links[i] = scratch->kept_links.items[links++];
        }
        for (size_t i = 0; job && i < job->frame->bond_count; i++) {
            job->joints[i] = scratch->kept_joints.items[joints++].start;
        }
    }
}

/* A joint's load is its mean over the step. This counts a slice that is `share` of it. */
static void average_loads(const contact_batch *batch, contact_scratch *scratch, double share,
                          bool last) {
    size_t joints = 0;
    for (size_t member = 0; member < batch->member_count; member++) {
        const joint_job *job = job_of(batch, member);
        for (size_t i = 0; job && i < job->frame->bond_count; i++) {
            joint_state *joint = &job->joints[i];
            wrench *mean = &scratch->kept_joints.items[joints++].mean_load;
            *mean = (wrench){vec3_add_scaled(mean->force, share, joint->load.force),
                             vec3_add_scaled(mean->torque, share, joint->load.torque)};
            if (last) {
                joint->load = *mean;
                joint->force = vec3_length(mean->force);
            }
        }
    }
}

static void scale_guesses(const contact_batch *batch, double factor) {
    for (size_t i = 0; factor != 1 && i < batch->constraint_count; i++) {
        contact_constraint *each = &batch->constraints[i];
        for (contact_point *point = each->points; point < each->points + each->count; point++) {
            point->impulse = vec3_scale(factor, point->impulse);
        }
    }
}

static void clear_totals(const contact_batch *batch) {
    for (size_t i = 0; i < batch->constraint_count; i++) {
        for (uint32_t j = 0; j < batch->constraints[i].count; j++) {
            batch->constraints[i].points[j].total = (vec3){0, 0, 0};
        }
    }
}

static void sum_totals(contact_constraint *solved) {
    for (int side = 0; side < 2; side++) {
        wrench sum = {0};
        for (uint32_t i = 0; i < solved->count; i++) {
            const contact_point *point = &solved->points[i];
            vec3 impulse = vec3_scale(side == 0 ? 1 : -1, point->total);
            sum = wrench_add(sum, (wrench){impulse, vec3_cross(point->arms[side], impulse)});
        }
        solved->given[side] = sum;
    }
}

/* Returns the length [s] of equal slices of what is `left`, each no longer than `longest`. */
static double plan_slice(const contact_batch *batch, double left, double longest) {
    double count = ceil(left / longest);
    for (size_t member = 0; member < batch->member_count; member++) {
        const joint_job *job = job_of(batch, member);
        count = job ? fmax(count, joints_parts_wanted(job, left)) : count;
    }
    return left / count;
}

bool contacts_converge(const contact_batch *batch, contact_scratch *scratch, bool *failed) {
    if (!keep_linkages(batch, scratch)) {
        return false;
    }
    clear_totals(batch);
    contact_batch slice = *batch;
    double whole = batch->duration, left = whole, longest = whole;
    for (int tries = 0; left > 0 && tries < MOST_TRIES && longest >= LEAST_SLICE * whole; tries++) {
        double duration = plan_slice(batch, left, longest);
        bool solved = false;
        scale_guesses(batch, duration / slice.duration);
        slice.duration = duration;
        if (!converge_slice(&slice, duration > LENIENT_SLICE * whole, scratch, &solved)) {
            return false;
        }
        if (solved) {
            left -= duration;
            average_loads(batch, scratch, duration / whole, left == 0);
        }
        longest = solved ? GROWTH * duration : duration / CUT;
    }
    scale_guesses(batch, whole / slice.duration);
    for (size_t i = 0; i < batch->constraint_count; i++) {
        sum_totals(&batch->constraints[i]);
    }
    *failed = left > 0;
    if (*failed || batch->rehearsal) {
        restore_linkages(batch, scratch);
    }
    return true;
}
