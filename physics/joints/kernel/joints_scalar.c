/* The joint kernel, one lane wide: for a whole step, and in stages. */
#define LANE_COUNT 1

#include "physics/joints/kernel/builds.h"
#include "physics/joints/kernel/step.h"

/* [rad] Contacts work on the links' response as a step begins, which is wrong after a longer turn.
 */
static const double MOST_TURN_AMONG_CONTACTS = 0.5;

bool joint_kernel_scalar(joint_job *jobs, size_t count, double duration, joint_scratch *scratch) {
    return pack_step(jobs, count, duration, scratch);
}

size_t joint_stages_size(const linkage *frame) {
    return pack_size(frame->node_count, frame->bond_count);
}

/* Contacts may cancel the torque, so none of it is held back. */
joint_stages *joint_stages_begin(void *memory, joint_job *job, double duration) {
    pack *all = pack_lay_out(memory, job, 1, duration);
    pack_begin(all, 0);
    return all;
}

static lane_node *node_of(const pack *all, size_t link) {
    return &all->nodes[all->jobs->frame->node_of[link]];
}

static twist twist_of(spatial velocity) {
    twist result;
    LANE_TAKE(result, velocity, 0);
    return result;
}

void joint_stages_push(joint_stages *stages, size_t link, wrench impulse) {
    lane_node *pushed = node_of(stages, link);
    spatial given;
    LANE_PUT(given, 0, impulse);
    pushed->owed = spatial_add(pushed->owed, given);
    stages->angular_momentum =
        lvec_add(stages->angular_momentum, impulse_from(given, pushed->motion.position).angular);
}

bool joint_stages_solve(joint_stages *stages) {
    bool changed = pack_settle(stages);
    for (size_t i = 0; i < stages->bond_count; i++) {
        stages->bonds[i].miss = spatial_zero();
    }
    return changed;
}

twist joint_stages_velocity(const joint_stages *stages, size_t link) {
    return twist_of(node_of(stages, link)->motion.velocity);
}

/* In a tree, an impulse passes inward along one path, and its effect is followed outward only as
 * far as `links`. Bond i holds node i + 1. */
static void tree_respond(pack *all, size_t link, spatial owed, const uint32_t *links,
                         size_t count) {
    const uint32_t *nodes = all->jobs->frame->node_of;
    for (lane_bond *joint = all->bonds; joint < all->bonds + all->bond_count; joint++) {
        LANES_SET(joint->owed, spatial_zero());
        joint->asked = false;
    }
    for (size_t i = 0; i < count; i++) {
        for (uint32_t at = nodes[links[i]]; at > 0 && !all->bonds[at - 1].asked;
             at = all->bonds[at - 1].parents[0]) {
            all->bonds[at - 1].asked = true;
        }
    }
    for (uint32_t at = nodes[link]; at > 0; at = all->bonds[at - 1].parents[0]) {
        owed = bond_pass_inward(&all->bonds[at - 1], owed);
    }
    root_solve(all, owed);
    for (const lane_bond *joint = all->bonds; joint < all->bonds + all->bond_count; joint++) {
        if (joint->asked) {
            bond_pass_outward(all, joint);
        }
    }
}

void joint_stages_respond(joint_stages *stages, size_t link, wrench impulse, const uint32_t *links,
                          size_t count, twist *responses) {
    spatial given;
    LANE_PUT(given, 0, impulse);
    if (stages->jobs->frame->loops) {
        node_of(stages, link)->owed = given;
        loops_solve(stages, false);
    } else {
        tree_respond(stages, link, given, links, count);
    }
    for (size_t i = 0; i < count; i++) {
        responses[i] = twist_of(node_of(stages, links[i])->change);
    }
}

/* Solves for what is owed and missed, and leaves the nodes' arrivals as they are. */
static void solve_unmeasured(pack *all) {
    if (all->jobs->frame->loops) {
        loops_solve(all, true);
        return;
    }
    for (size_t i = all->bond_count; i-- > 0;) {
        bond_solve_inward(all, &all->bonds[i]);
    }
    root_solve(all, all->nodes->owed);
    node_take_change(all->nodes);
    for (lane_bond *joint = all->bonds; joint < all->bonds + all->bond_count; joint++) {
        bond_solve_outward(all, joint);
        node_take_change(&all->nodes[joint->child]);
        joint->miss = spatial_zero();
    }
}

bool joint_stages_stop_at_limits(joint_stages *stages) {
    bool any = false;
    for (size_t i = 0; stages->has_axes && i < stages->bond_count; i++) {
        lane_bond *joint = &stages->bonds[i];
        double run_up = has_axis(lane_bond_at(stages, 0, i)) ? axis_run_up(joint->plans) : 0;
        lvec *miss = joint->shape.linear.has_axis > 0 ? &joint->miss.linear : &joint->miss.angular;
        *miss = lvec_scale(-run_up / stages->duration, joint->shape.axis);
        any = any || run_up != 0;
    }
    if (any) {
        solve_unmeasured(stages);
    }
    return any;
}

static bool turns_too_far(const pack *all) {
    bool far = false;
    for (const lane_node *link = all->nodes; link < all->nodes + all->node_count; link++) {
        lvec turn = lvec_scale(2, link->arrival.turn.axis);
        far = far || lvec_dot(turn, turn) > MOST_TURN_AMONG_CONTACTS * MOST_TURN_AMONG_CONTACTS;
    }
    return far;
}

void joint_stages_finish(joint_stages *stages) {
    bool far = turns_too_far(stages);
    solve_unmeasured(stages);
    pack_finish(stages);
    stages->jobs->failed = stages->jobs->failed || far;
}

void joint_stages_store(const joint_stages *stages) {
    pack_store(stages);
    LANE_TAKE(stages->jobs->angular_momentum, stages->angular_momentum, 0);
}
