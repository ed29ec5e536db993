#include "service/vessel/stress.h"

/* `about` is in design axes. */
static void push_about(const stress_case *loading, size_t part, wrench push, vec3 about) {
    truss *frame = loading->machinery->islands[loading->built->island_of[part]].frame;
    if (frame) {
        truss_push(frame, loading->machinery->slot_of[part], &push, &about);
    }
}

void stress_push(const stress_case *loading, size_t part, wrench push) {
    const assembly *built = loading->built;
    push_about(loading, part, push, built->island_masses[built->island_of[part]].center);
}

/* Returns where the anchor is, from the vessel's centre of mass, as the part's island has it. */
static vec3 anchor_on(const stress_case *loading, size_t part, vec3 anchor) {
    uint32_t island = loading->built->island_of[part];
    vec3 arm = vec3_subtract(anchor, loading->built->island_masses[island].center);
    return rigid_motion_at(&loading->links[island], arm).position;
}

/* The load acts at the child's anchor, from which a slider may have taken the parent's. */
static void push_joint(const stress_case *loading, size_t joint) {
    const assembly *built = loading->built;
    uint32_t edge = loading->machinery->joint_edges.items[joint];
    edge_ends ends = built->joined.ends[edge];
    vec3 anchor = built->structure.graph.edges.items[edge].anchor;
    wrench load = loading->machinery->joints[joint].load;
    push_about(loading, ends.child, load, anchor);
    if (loading->machinery->islands[built->island_of[ends.parent]].frame) {
        vec3 gap = vec3_subtract(anchor_on(loading, ends.child, anchor),
                                 anchor_on(loading, ends.parent, anchor));
        vec3 torque = vec3_add(load.torque, vec3_cross(gap, load.force));
        push_about(loading, ends.parent,
                   (wrench){vec3_scale(-1, load.force), vec3_scale(-1, torque)}, anchor);
    }
}

void stress_clear(const stress_case *loading) {
    const rig *machinery = loading->machinery;
    for (size_t i = 0; i < machinery->island_count; i++) {
        if (machinery->islands[i].frame) {
            truss_begin(machinery->islands[i].frame, &loading->links[i]);
        }
    }
    for (size_t i = 0; i < machinery->joint_edges.count; i++) {
        push_joint(loading, i);
    }
}

void stress_solve(const stress_case *loading, simd_level simd) {
    for (size_t i = 0; i < loading->machinery->island_count; i++) {
        if (loading->machinery->islands[i].frame) {
            truss_solve(loading->machinery->islands[i].frame, simd);
        }
    }
    loading->machinery->has_loads = true;
}

void stress_record(const assembly *built, rig *machinery) {
    edge_list edges = built->structure.graph.edges;
    for (size_t i = 0; i < edges.count; i++) {
        edges.items[i].load = (edge_load){0, 0};
    }
    for (const rig_island *island = machinery->islands;
         island < machinery->islands + machinery->island_count; island++) {
        for (size_t i = 0; i < island->edges.count; i++) {
            wrench load = truss_load(island->frame, i);
            edges.items[island->edges.items[i]].load =
                (edge_load){vec3_length(load.force), vec3_length(load.torque)};
        }
    }
    for (size_t i = 0; i < machinery->joint_edges.count; i++) {
        edge_record *edge = &edges.items[machinery->joint_edges.items[i]];
        const joint_state *joint = &machinery->joints[i];
        bool axial = joint_has_axis(edge->joint->type);
        edge->load = (edge_load){joint->force, vec3_length(joint->load.torque)};
        edge->travel = axial ? joint->travel : NAN;
        edge->hold = axial ? joint->hold : AXIS_FREE;
    }
    machinery->has_loads = false;
}

bool edge_is_overloaded(const edge_record *edge) {
    return edge->load.force > edge->break_force || edge->load.torque > edge->break_torque;
}
