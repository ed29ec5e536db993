/* The tree is built from the top, breadth first: each node is halved at the median of its parts'
 * centres, along the axis on which those are most spread. */
#include "physics/collision/collider.h"

#include <stdlib.h>

#include "physics/collision/tree.h"

/* A node's parts, as a run of the leaves. */
typedef struct leaf_run {
    uint32_t first, count;
} leaf_run;

static tree_part take_part(const collider_part *given) {
    vec3 centre = transform_point(given->place, given->shape->middle);
    quat turn = given->place.rotation;
    bool centred = vec3_is_zero(centre) && vec3_is_zero((vec3){turn.x, turn.y, turn.z});
    return (tree_part){given->shape,        given->id, centred,
                       vec3_length(centre), centre,    axes_of(turn)};
}

static int compare_ids(const void *one, const void *other) {
    const tree_part *a = one, *b = other;
    return (a->id > b->id) - (a->id < b->id);
}

static void box_between(vec3 low, vec3 high, vec3 *centre, vec3 *half_size) {
    *centre = vec3_scale(0.5, vec3_add(low, high));
    *half_size = vec3_scale(0.5, vec3_subtract(high, low));
}

static vec3 extents_along_axes(const placed_convex *part, double sign) {
    return vec3_scale(sign, (vec3){placed_extent(part, (vec3){sign, 0, 0}),
                                   placed_extent(part, (vec3){0, sign, 0}),
                                   placed_extent(part, (vec3){0, 0, sign})});
}

HOT_INLINE void bound_part(const placed_convex *part, vec3 *centre, vec3 *half_size) {
    if (part->shape->kind == SOLID_BOX) {
        mat3 spread = mat3_abs(part->axes);
        *centre = part->centre;
        *half_size = axes_outward(&spread, part->shape->half_size);
    } else {
        box_between(extents_along_axes(part, -1), extents_along_axes(part, 1), centre, half_size);
    }
}

static tree_node make_leaf(const tree_part *part, uint32_t index) {
    tree_node leaf = {.part = index};
    bound_part(&(placed_convex){part->shape, part->centre, part->axes, 0}, &leaf.centre,
               &leaf.half_size);
    leaf.reach = lesser(part->distance + convex_size(part->shape),
                        vec3_length(vec3_add(vec3_abs(leaf.centre), leaf.half_size)));
    return leaf;
}

static unsigned widest_axis(const tree_node *leaves, uint32_t count) {
    vec3 low = leaves[0].centre, high = low;
    for (uint32_t i = 1; i < count; i++) {
        low = vec3_lesser(low, leaves[i].centre);
        high = vec3_greater(high, leaves[i].centre);
    }
    return vec3_greatest_axis(vec3_subtract(high, low));
}

/* Moves the lower half along `axis` to the front, by Hoare's selection. */
static void halve(tree_node *leaves, uint32_t count, unsigned axis) {
    ptrdiff_t low = 0, high = (ptrdiff_t)count - 1, middle = count / 2;
    while (low < high) {
        double pivot = vec3_component(leaves[middle].centre, axis);
        ptrdiff_t i = low, j = high;
        while (i <= j) {
            if (vec3_component(leaves[i].centre, axis) < pivot) {
                i++;
            } else if (vec3_component(leaves[j].centre, axis) > pivot) {
                j--;
            } else {
                tree_node leaf = leaves[i];
                leaves[i++] = leaves[j];
                leaves[j--] = leaf;
            }
        }
        low = j < middle ? i : low;
        high = i > middle ? j : high;
    }
}

static void enclose(tree_node *node, const tree_node *a, const tree_node *b) {
    vec3 low =
        vec3_lesser(vec3_subtract(a->centre, a->half_size), vec3_subtract(b->centre, b->half_size));
    vec3 high = vec3_greater(vec3_add(a->centre, a->half_size), vec3_add(b->centre, b->half_size));
    box_between(low, high, &node->centre, &node->half_size);
    node->reach = greater(a->reach, b->reach);
}

static void grow_tree(tree_node *nodes, tree_node *leaves, leaf_run *runs, uint32_t count) {
    uint32_t made = 1;
    runs[0] = (leaf_run){0, count};
    for (uint32_t i = 0; i < made; i++) {
        leaf_run run = runs[i];
        tree_node *own = leaves + run.first;
        if (run.count == 1) {
            nodes[i] = *own;
            continue;
        }
        halve(own, run.count, widest_axis(own, run.count));
        nodes[i] = (tree_node){.children = made};
        runs[made++] = (leaf_run){run.first, run.count / 2};
        runs[made++] = (leaf_run){run.first + run.count / 2, run.count - run.count / 2};
    }
    for (uint32_t i = made; i-- > 0;) {
        if (nodes[i].children) {
            enclose(&nodes[i], &nodes[nodes[i].children], &nodes[nodes[i].children + 1]);
        }
    }
}

/* Returns false if memory has run out. */
static bool build_tree(collider *body) {
    tree_node *leaves = malloc(body->count * sizeof *leaves);
    leaf_run *runs = malloc(2 * body->count * sizeof *runs);
    bool sound = leaves && runs;
    if (sound) {
        for (uint32_t i = 0; i < body->count; i++) {
            leaves[i] = make_leaf(&body->parts[i], i);
        }
        grow_tree(body->nodes, leaves, runs, (uint32_t)body->count);
    }
    free(leaves);
    free(runs);
    return sound;
}

collider *collider_create(const collider_part *parts, size_t count) {
    if (count == 0 || count > INT32_MAX) {
        return NULL;
    }
    collider *body =
        malloc(sizeof *body + count * sizeof(tree_part) + (2 * count - 1) * sizeof(tree_node));
    if (!body) {
        return NULL;
    }
    body->count = count;
    body->nodes = (tree_node *)(body->parts + count);
    for (size_t i = 0; i < count; i++) {
        body->parts[i] = take_part(&parts[i]);
    }
    qsort(body->parts, count, sizeof(tree_part), compare_ids);
    if (!build_tree(body)) {
        free(body);
        return NULL;
    }
    body->reach = body->nodes->reach;
    return body;
}

void collider_destroy(collider *body) {
    free(body);
}

double collider_reach(const collider *body) {
    return body->reach;
}

void collider_bounds(const collider *body, quat rotation, vec3 *centre, vec3 *half_size) {
    mat3 axes = axes_of(rotation);
    if (body->count == 1) {
        placed_convex part = tree_part_place(body->parts, (vec3){0, 0, 0}, &axes);
        bound_part(&part, centre, half_size);
        return;
    }
    const tree_node *root = body->nodes;
    mat3 spread = mat3_abs(axes);
    vec3 middle = axes_outward(&axes, root->centre), half = axes_outward(&spread, root->half_size);
    vec3 reach = {root->reach, root->reach, root->reach};
    box_between(vec3_greater(vec3_subtract(middle, half), vec3_negate(reach)),
                vec3_lesser(vec3_add(middle, half), reach), centre, half_size);
}
