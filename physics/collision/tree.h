/* What a collider is made of: its parts, and a balanced tree of boxes over them. */
#ifndef PHYSICS_COLLISION_TREE_H
#define PHYSICS_COLLISION_TREE_H

#include "physics/collision/convex.h"

/* Every node halves its parts, of which there are under 2^31. */
enum { MOST_TREE_DEPTH = 32 };

/* Lengths are in metres, in the body's axes and from its centre of mass. */
typedef struct tree_part {
    const convex *shape;
    uint32_t id;
    bool centred;    /* It has the body's own origin and axes, as most lone parts do. */
    double distance; /* The length of `centre`. */
    vec3 centre;
    mat3 axes;
} tree_part;

typedef struct tree_node {
    vec3 centre, half_size;
    double reach;      /* Of its parts. */
    uint32_t children; /* The first of two that stand together; 0 for a leaf. */
    uint32_t part;     /* A leaf's, as an index. */
} tree_node;

struct collider {
    size_t count;
    double reach;      /* The root's, which is asked for more often than the tree. */
    tree_node *nodes;  /* The root first. */
    tree_part parts[]; /* In order of id. */
};

/* Places `part` of a body whose centre of mass is at `position` [m]. */
HOT_INLINE placed_convex tree_part_place(const tree_part *part, vec3 position, const mat3 *axes) {
    if (part->centred) {
        return (placed_convex){part->shape, position, *axes, 0};
    }
    return (placed_convex){part->shape, vec3_add(position, axes_outward(axes, part->centre)),
                           axes_compose(axes, &part->axes), 0};
}

#endif
