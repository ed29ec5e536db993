#include "service/vessel/stress.h"

#include <string.h>

enum { UNSEEN = -1 };

typedef struct spanning_tree {
    int32_t *link_of;  /* By part. */
    uint32_t *part_of; /* By link. */
    bool *in_tree;     /* By edge. */
    uint32_t *skip; /* By link: itself, or an ancestor up to which all is known to be in loops. */
} spanning_tree;

/* Breadth first, which puts every link after its parent. */
static void grow_tree(const assembly *built, spanning_tree *tree, stress_model *model) {
    const graph *joined = &built->joined;
    for (size_t i = 1; i < joined->part_count; i++) {
        tree->link_of[i] = UNSEEN;
    }
    model->links[0].mass = built->masses[0];
    model->count = 1;
    for (uint32_t link = 0; link < model->count; link++) {
        uint32_t part = tree->part_of[link];
        tree->skip[link] = link;
        for (uint32_t i = joined->first[part]; i < joined->first[part + 1]; i++) {
            uint32_t edge = joined->incident[i];
            uint32_t other = graph_other_end(joined, edge, part);
            if (tree->link_of[other] == UNSEEN) {
                edge_record *record = &built->structure.graph.edges.items[edge];
                tree->link_of[other] = (int32_t)model->count;
                tree->part_of[model->count] = other;
                tree->in_tree[edge] = true;
                model->edges[model->count] = record;
                model->links[model->count++] =
                    (load_link){link, built->masses[other], record->anchor};
            }
        }
    }
}

static uint32_t first_outside_loops(uint32_t *skip, uint32_t link) {
    while (skip[link] != link) {
        link = skip[link] = skip[skip[link]];
    }
    return link;
}

/* Climbs from both ends of an edge that closes a loop until they meet, passing each link once. */
static void mark_loop(spanning_tree *tree, edge_ends ends, stress_model *model) {
    uint32_t a = first_outside_loops(tree->skip, (uint32_t)tree->link_of[ends.parent]);
    uint32_t b = first_outside_loops(tree->skip, (uint32_t)tree->link_of[ends.child]);
    while (a != b) {
        uint32_t *later = a > b ? &a : &b;
        model->edges[*later] = NULL;
        tree->skip[*later] = model->links[*later].parent;
        *later = first_outside_loops(tree->skip, *later);
    }
}

status stress_build(const assembly *built, stress_model *model, arena *memory, error *err) {
    const graph *joined = &built->joined;
    spanning_tree tree;
    TRY(ARENA_NEW(memory, tree.link_of, joined->part_count, err));
    TRY(ARENA_NEW(memory, tree.part_of, joined->part_count, err));
    TRY(ARENA_NEW(memory, tree.in_tree, joined->edge_count, err));
    TRY(ARENA_NEW(memory, tree.skip, joined->part_count, err));
    TRY(ARENA_NEW(memory, model->links, joined->part_count, err));
    TRY(ARENA_NEW(memory, model->loads, joined->part_count, err));
    TRY(ARENA_NEW(memory, model->edges, joined->part_count, err));
    mass_properties whole = mass_sum(built->masses, joined->part_count);
    model->center = whole.center;
    model->mass = whole.mass;
    model->inertia = inertia_principal(whole.inertia);
    model->link_of = tree.link_of;
    grow_tree(built, &tree, model);
    for (size_t i = 0; i < joined->edge_count; i++) {
        if (!tree.in_tree[i]) {
            mark_loop(&tree, joined->ends[i], model);
        }
    }
    return STATUS_OK;
}

void stress_clear(stress_model *model) {
    memset(model->loads, 0, model->count * sizeof *model->loads);
    model->outside = (wrench){0};
}

static void add_about(wrench *sum, vec3 centre, wrench push, vec3 about) {
    vec3 leverage = vec3_cross(vec3_subtract(about, centre), push.force);
    sum->force = vec3_add(sum->force, push.force);
    sum->torque = vec3_add(sum->torque, vec3_add(push.torque, leverage));
}

void stress_push(stress_model *model, size_t part, wrench push, vec3 about) {
    int32_t link = model->link_of[part];
    add_about(&model->loads[link], model->links[link].mass.center, push, about);
    add_about(&model->outside, model->center, push, about);
}

void stress_solve(stress_model *model, vec3 angular_velocity) {
    vec3 momentum = inertia_momentum(&model->inertia, QUAT_IDENTITY, angular_velocity);
    body_motion motion = {.center = model->center,
                          .acceleration = vec3_scale(1 / model->mass, model->outside.force),
                          .angular_velocity = angular_velocity,
                          .angular_acceleration = inertia_acceleration(
                              &model->inertia, QUAT_IDENTITY, momentum, model->outside.torque)};
    loads_solve(model->links, model->count, &motion, model->loads);
}

void stress_record(const stress_model *model) {
    for (size_t i = 0; i < model->count; i++) {
        if (model->edges[i]) {
            model->edges[i]->load = (edge_load){vec3_length(model->loads[i].force),
                                                vec3_length(model->loads[i].torque)};
        }
    }
}
