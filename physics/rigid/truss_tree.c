#include "physics/rigid/truss_tree.h"

#include <assert.h>
#include <stdlib.h>

#define NONE UINT32_MAX

/* The edges at each part, as linked lists. End 2e is edge e's first part, and 2e + 1 its second. */
typedef struct incidence {
    uint32_t *first_end; /* By part. */
    uint32_t *next_end;  /* By end. */
} incidence;

static uint32_t part_at(const truss_def *def, uint32_t end) {
    node_pair parts = def->edges[end / 2].parts;
    return end % 2 == 0 ? parts.first : parts.second;
}

static void list_ends(const truss_def *def, incidence *ends) {
    for (size_t part = 0; part < def->part_count; part++) {
        ends->first_end[part] = NONE;
    }
    for (uint32_t end = (uint32_t)(2 * def->edge_count); end-- > 0;) {
        ends->next_end[end] = ends->first_end[part_at(def, end)];
        ends->first_end[part_at(def, end)] = end;
    }
}

/* A load is summed over the side away from the root, and loses fewer digits over the light side. */
static uint32_t heaviest_part(const truss_def *def) {
    uint32_t heaviest = 0;
    for (uint32_t part = 1; part < def->part_count; part++) {
        if (def->masses[part].mass > def->masses[heaviest].mass) {
            heaviest = part;
        }
    }
    return heaviest;
}

/* Breadth first, with `part_of` each link as the queue. */
static void add_links(const truss_def *def, const incidence *ends, uint32_t *part_of,
                      truss_tree *tree) {
    for (size_t part = 0; part < def->part_count; part++) {
        tree->link_of[part] = NONE;
    }
    part_of[0] = heaviest_part(def);
    tree->link_of[part_of[0]] = 0;
    tree->members[0].anchor = def->masses[part_of[0]].center;
    uint32_t count = 1;
    for (uint32_t link = 0; link < count; link++) {
        for (uint32_t end = ends->first_end[part_of[link]]; end != NONE;
             end = ends->next_end[end]) {
            uint32_t other = part_at(def, end ^ 1);
            if (tree->link_of[other] == NONE) {
                tree->link_of[other] = count;
                tree->member_of[end / 2] = (member_use){count, end % 2 == 1};
                tree->members[count] = (truss_member){link, count, def->edges[end / 2].anchor};
                part_of[count++] = other;
            }
        }
    }
    assert(count == def->part_count);
    tree->link_count = tree->member_count = count;
}

static void add_chords(const truss_def *def, truss_tree *tree) {
    for (size_t i = 0; i < def->edge_count; i++) {
        const truss_edge *edge = &def->edges[i];
        if (tree->member_of[i].member == 0) {
            tree->member_of[i].member = (uint32_t)tree->member_count;
            tree->members[tree->member_count++] = (truss_member){
                tree->link_of[edge->parts.first], tree->link_of[edge->parts.second], edge->anchor};
        }
    }
}

bool truss_tree_grow(const truss_def *def, truss_tree *tree) {
    assert(def->part_count > 0);
    *tree = (truss_tree){.members = calloc(def->edge_count + 1, sizeof *tree->members),
                         .link_of = calloc(def->part_count, sizeof *tree->link_of),
                         .member_of = calloc(def->edge_count + 1, sizeof *tree->member_of)};
    incidence ends = {calloc(def->part_count, sizeof *ends.first_end),
                      calloc(2 * def->edge_count + 1, sizeof *ends.next_end)};
    uint32_t *part_of = calloc(def->part_count, sizeof *part_of);
    bool allocated = tree->members && tree->link_of && tree->member_of && ends.first_end &&
                     ends.next_end && part_of;
    if (allocated) {
        list_ends(def, &ends);
        add_links(def, &ends, part_of, tree);
        add_chords(def, tree);
    }
    free(ends.first_end);
    free(ends.next_end);
    free(part_of);
    return allocated;
}

void truss_tree_free(truss_tree *tree) {
    free(tree->members);
    free(tree->link_of);
    free(tree->member_of);
}
