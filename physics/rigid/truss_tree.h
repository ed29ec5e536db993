/* A truss renumbered along a spanning tree. Its parts become links, each after its parent, and its
 * edges become members: member i holds link i to its parent, and the chords, which close loops,
 * come after those. Member 0 holds nothing, and only gives the root a point for its torques. */
#ifndef PHYSICS_RIGID_TRUSS_TREE_H
#define PHYSICS_RIGID_TRUSS_TREE_H

#include "physics/rigid/truss.h"

/* Its load is what it applies to the link `to`, about its anchor. */
typedef struct truss_member {
    uint32_t from, to;
    vec3 anchor; /* m */
} truss_member;

typedef struct member_use {
    uint32_t member;
    bool reversed; /* Whether it is taken from `to` towards `from`. */
} member_use;

typedef struct truss_tree {
    size_t link_count, member_count;
    truss_member *members;
    uint32_t *link_of;     /* By part. */
    member_use *member_of; /* By edge. */
} truss_tree;

/* Returns false if memory has run out. `tree` must be freed either way. */
bool truss_tree_grow(const truss_def *def, truss_tree *tree);
void truss_tree_free(truss_tree *tree);

/* Returns sum + factor × `load`, whose torque is moved to the sum's point. The load's own point is
 * `arm` [m] from there. */
static inline wrench wrench_gathered(wrench sum, double factor, wrench load, vec3 arm) {
    vec3 torque = vec3_add(load.torque, vec3_cross(arm, load.force));
    return (wrench){vec3_add_scaled(sum.force, factor, load.force),
                    vec3_add_scaled(sum.torque, factor, torque)};
}

/* Adds factor × `load`, whose torque is about `point`, to what `sums` holds for `link`. */
static inline void truss_tree_add(const truss_tree *tree, wrench *sums, uint32_t link,
                                  double factor, wrench load, vec3 point) {
    vec3 arm = vec3_subtract(point, tree->members[link].anchor);
    sums[link] = wrench_gathered(sums[link], factor, load, arm);
}

#endif
