/* Grows a spanning tree, breadth first from the heaviest link, and orders any loops. */
#include <stdlib.h>

#include "physics/joints/layout.h"
#include "physics/math/disjoint.h"

/* Stepping one link of a chain costs about as much as this many products of blocks. */
enum { PRODUCTS_A_LINK = 8 };

#define UNPLACED UINT32_MAX

typedef struct firmness {
    double linear, angular;
} firmness;

typedef struct builder {
    const linkage_def *def;
    linkage *frame;
    uint32_t *first, *next;  /* Lists of each link's joints' ends; end e is of joint e / 2. */
    uint32_t *degrees;       /* By node. */
    bool *placed;            /* By joint. */
    mass_properties *beyond; /* By node: it and its descendants. */
    node_pair *pairs;        /* By bond. */
    uint32_t *rings;         /* By node: sets of those that loops join. */
    firmness *firmest;       /* By the first node of each such set. */
} builder;

static uint32_t link_at(const linkage_def *def, uint32_t end) {
    node_pair links = def->joints[end / 2].links;
    return end % 2 == 0 ? links.first : links.second;
}

static void add_node(builder *work, uint32_t link) {
    linkage *frame = work->frame;
    const mass_properties *mass = &work->def->links[link];
    principal_inertia inertia = inertia_principal(mass->inertia);
    work->beyond[frame->node_count] = *mass;
    frame->node_of[link] = (uint32_t)frame->node_count;
    frame->nodes[frame->node_count++] = (node){link,
                                               {inertia_inverse_tensor(&inertia), mass->inertia,
                                                mass->mass, mat3_trace(mass->inertia) / 3}};
}

/* `end` is the joint's end at the parent. */
static void add_bond(builder *work, uint32_t end) {
    const linkage_def *def = work->def;
    linkage *frame = work->frame;
    uint32_t parent = link_at(def, end), child = link_at(def, end ^ 1);
    const joint_def *joint = &def->joints[end / 2];
    bond added = {.joint = end / 2,
                  .parent = frame->node_of[parent],
                  .child = frame->node_of[child],
                  .reversed = end % 2 == 1,
                  .shape.parent_arm = vec3_subtract(joint->anchor, def->links[parent].center),
                  .shape.child_arm = vec3_subtract(joint->anchor, def->links[child].center)};
    work->placed[added.joint] = true;
    work->degrees[added.parent]++;
    work->degrees[added.child]++;
    work->pairs[frame->bond_count] = (node_pair){added.child, added.parent};
    frame->bonds[frame->bond_count++] = added;
    frame->has_axes = frame->has_axes || joint_has_axis(joint->kind);
}

static void grow_tree(builder *work) {
    const linkage_def *def = work->def;
    linkage *frame = work->frame;
    uint32_t heaviest = 0;
    for (uint32_t link = 0; link < def->link_count; link++) {
        work->first[link] = frame->node_of[link] = UNPLACED;
        heaviest = def->links[link].mass > def->links[heaviest].mass ? link : heaviest;
    }
    for (uint32_t end = (uint32_t)(2 * def->joint_count); end-- > 0;) {
        work->next[end] = work->first[link_at(def, end)];
        work->first[link_at(def, end)] = end;
    }
    add_node(work, heaviest);
    for (size_t i = 0; i < frame->node_count; i++) {
        for (uint32_t end = work->first[frame->nodes[i].link]; end != UNPLACED;
             end = work->next[end]) {
            if (frame->node_of[link_at(def, end ^ 1)] == UNPLACED) {
                add_node(work, link_at(def, end ^ 1));
                add_bond(work, end);
            }
        }
    }
    for (uint32_t joint = 0; joint < def->joint_count; joint++) {
        if (!work->placed[joint]) {
            add_bond(work, 2 * joint);
        }
    }
}

/* A link at the end of a branch swings about its joint, and so is steadied by its own mass. */
static void tune(builder *work) {
    linkage *frame = work->frame;
    for (size_t i = frame->node_count; i-- > 1;) {
        const bond *held = &frame->bonds[i - 1];
        mass_properties both[] = {work->beyond[held->parent], work->beyond[i]};
        work->beyond[held->parent] = mass_sum(both, 2);
    }
    for (bond *each = frame->bonds; each < frame->bonds + frame->bond_count; each++) {
        const uint32_t ends[] = {each->parent, each->child};
        const vec3 arms[] = {each->shape.parent_arm, each->shape.child_arm};
        for (int end = 0; end < 2; end++) {
            node_shape *shape = &frame->nodes[ends[end]].shape;
            shape->steadiness +=
                work->degrees[ends[end]] == 1 ? shape->mass * vec3_dot(arms[end], arms[end]) : 0;
        }
        const mass_properties *near = &work->beyond[each->parent],
                              *far = &work->beyond[each->child];
        bond_tune(frame, &work->def->joints[each->joint], near->mass < far->mass ? near : far,
                  work->beyond, work->degrees, each);
    }
    frame->mass = work->beyond->mass;
    frame->size = sqrt(mat3_trace(work->beyond->inertia) / (2 * frame->mass));
}

/* A set's first node is its nearest to the root, so the later of two sets can always climb. */
static void find_rings(builder *work) {
    const linkage *frame = work->frame;
    for (uint32_t i = 0; i < frame->node_count; i++) {
        work->rings[i] = i;
    }
    for (size_t i = frame->node_count - 1; i < frame->bond_count; i++) {
        uint32_t one = disjoint_find(work->rings, frame->bonds[i].parent);
        uint32_t other = disjoint_find(work->rings, frame->bonds[i].child);
        while (one != other) {
            uint32_t *later = one > other ? &one : &other;
            disjoint_join(work->rings, *later, frame->bonds[*later - 1].parent);
            *later = disjoint_find(work->rings, *later);
        }
    }
}

static void share_firmness(spring *coil, double *firmest) {
    if (isinf(coil->stiffness)) {
        coil->most = *firmest = fmax(coil->most, *firmest);
    }
}

/* Joints in a loop share a load by their firmness. So that it does not depend on where the tree
 * cuts the loop, the first pass finds the firmest of those that hold fast, and the second gives
 * that to them all. */
static void even_out_loops(builder *work) {
    linkage *frame = work->frame;
    find_rings(work);
    for (int pass = 0; pass < 2; pass++) {
        for (bond *each = frame->bonds; each < frame->bonds + frame->bond_count; each++) {
            uint32_t ring = disjoint_find(work->rings, each->parent);
            if (ring == disjoint_find(work->rings, each->child)) {
                share_firmness(&each->shape.linear, &work->firmest[ring].linear);
                share_firmness(&each->shape.angular, &work->firmest[ring].angular);
            }
        }
    }
}

static build_result build(builder *work) {
    linkage *frame = work->frame;
    if (!frame->nodes || !frame->bonds || !frame->node_of || !work->first || !work->next ||
        !work->degrees || !work->placed || !work->beyond || !work->pairs || !work->rings ||
        !work->firmest) {
        return BUILD_NO_MEMORY;
    }
    grow_tree(work);
    tune(work);
    even_out_loops(work);
    return frame->bond_count < frame->node_count
               ? BUILD_DONE
               : block_matrix_create(frame->node_count, work->pairs, frame->bond_count,
                                     &frame->loops);
}

build_result linkage_create(const linkage_def *def, linkage **created) {
    linkage *frame = calloc(1, sizeof *frame);
    if (!frame) {
        return BUILD_NO_MEMORY;
    }
    size_t links = def->link_count, joints = def->joint_count + 1; /* Never none. */
    frame->nodes = calloc(links, sizeof *frame->nodes);
    frame->bonds = calloc(joints, sizeof *frame->bonds);
    frame->node_of = calloc(links, sizeof *frame->node_of);
    builder work = {def,
                    frame,
                    calloc(links, sizeof *work.first),
                    calloc(2 * joints, sizeof *work.next),
                    calloc(links, sizeof *work.degrees),
                    calloc(joints, sizeof *work.placed),
                    calloc(links, sizeof *work.beyond),
                    calloc(joints, sizeof *work.pairs),
                    calloc(links, sizeof *work.rings),
                    calloc(links, sizeof *work.firmest)};
    build_result result = build(&work);
    free(work.first);
    free(work.next);
    free(work.degrees);
    free(work.placed);
    free(work.beyond);
    free(work.pairs);
    free(work.rings);
    free(work.firmest);
    if (result != BUILD_DONE) {
        linkage_destroy(frame);
        return result;
    }
    *created = frame;
    return BUILD_DONE;
}

void linkage_destroy(linkage *frame) {
    if (frame) {
        block_matrix_destroy(frame->loops);
        free(frame->nodes);
        free(frame->bonds);
        free(frame->node_of);
        free(frame);
    }
}

size_t linkage_cost(const linkage *frame) {
    return frame->bond_count + 1 +
           (frame->loops ? block_matrix_cost(frame->loops) / PRODUCTS_A_LINK : 0);
}
