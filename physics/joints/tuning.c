/* The constants of a joint that follow from the masses about it. */
#include "physics/joints/layout.h"

/* Stiffness × step², over mass. A joint that holds fast is this much stiffer than what hangs on it
 * is heavy: it then gives by nanometres, and its free axis is still clear of the round-off. */
static const double FIRMNESS = 1e9;

/* Likewise, over the whole's mass. A softer spring is taken as a plain force. */
static const double LEAST_FIRMNESS = 1e-12;

static double reduced(double a, double b) {
    return a + b > 0 ? a * b / (a + b) : 0;
}

static mat3 inertia_about(const mass_properties *mass, vec3 point) {
    vec3 arm = vec3_subtract(mass->center, point);
    return mat3_add(mass->inertia, mat3_scale(mass->mass, mat3_point_inertia(arm)));
}

static double mean_moment(const node_shape *link, vec3 arm) {
    return (mat3_trace(link->inertia) + 2 * link->mass * vec3_dot(arm, arm)) / 3;
}

static spring holding_fast(double beyond, bool has_axis) {
    return (spring){.stiffness = INFINITY,
                    .mobility = INFINITY,
                    .most = FIRMNESS * beyond,
                    .has_axis = has_axis};
}

static spring yielding(double stiffness, double damping_ratio, double inertia, double mobility,
                       double whole) {
    return (spring){.stiffness = stiffness,
                    .damping = 2 * damping_ratio * sqrt(stiffness * inertia),
                    .mobility = mobility,
                    .least = LEAST_FIRMNESS * whole,
                    .most = FIRMNESS * whole};
}

/* The damping ratio is that of the two links alone. Each link's mobility counts once for each of
 * its joints, which bounds the frequencies of them all together (Gershgorin). */
static void tune_flexible(const linkage *frame, const joint_def *joint,
                          const mass_properties *whole, const uint32_t *degrees, bond *tuned) {
    bond_shape *shape = &tuned->shape;
    const node_shape *ends[] = {&frame->nodes[tuned->parent].shape,
                                &frame->nodes[tuned->child].shape};
    const vec3 arms[] = {shape->parent_arm, shape->child_arm};
    const double shares[] = {degrees[tuned->parent], degrees[tuned->child]};
    double moving = 0, turning = 0;
    for (int end = 0; end < 2; end++) {
        double yield = mat3_trace(ends[end]->inverse_inertia);
        moving += shares[end] * (1 / ends[end]->mass + yield * vec3_dot(arms[end], arms[end]));
        turning += shares[end] * yield;
    }
    double moment = reduced(mean_moment(ends[0], arms[0]), mean_moment(ends[1], arms[1]));
    shape->linear = yielding(joint->stiffness, joint->damping_ratio,
                             reduced(ends[0]->mass, ends[1]->mass), moving, whole->mass);
    shape->angular = yielding(joint->angular_stiffness, joint->damping_ratio, moment, turning,
                              mat3_trace(whole->inertia));
}

static double drive_inertia(const joint_def *joint, const mass_properties *beyond,
                            const mass_properties *whole) {
    double far = beyond->mass, all = whole->mass;
    if (joint->kind == JOINT_HINGE) {
        far = vec3_dot(joint->axis, mat3_apply(inertia_about(beyond, joint->anchor), joint->axis));
        all = vec3_dot(joint->axis, mat3_apply(inertia_about(whole, joint->anchor), joint->axis));
    }
    return all > far ? fmin(far, all - far) : far;
}

void bond_tune(const linkage *frame, const joint_def *joint, const mass_properties *beyond,
               const mass_properties *whole, const uint32_t *degrees, bond *tuned) {
    bond_shape *shape = &tuned->shape;
    tuned->drive = JOINT_UNDRIVEN;
    if (joint->kind == JOINT_FLEXIBLE) {
        tune_flexible(frame, joint, whole, degrees, tuned);
        return;
    }
    shape->linear = holding_fast(beyond->mass, joint->kind == JOINT_SLIDER);
    if (joint->kind != JOINT_BALL) {
        shape->angular = holding_fast(mat3_trace(inertia_about(beyond, joint->anchor)),
                                      joint->kind == JOINT_HINGE);
    }
    if (joint_has_axis(joint->kind)) {
        shape->axis = vec3_scale(tuned->reversed ? -1 : 1, joint->axis);
        tuned->drive = joint->drive;
        tuned->drive_inertia = drive_inertia(joint, beyond, whole);
    }
}
