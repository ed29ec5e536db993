/* Under the tree's loads alone the springs would strain, and the loops would not close. Each run
 * takes one more load along its whole length, such that they do: first the load that undoes its
 * strain with the junctions held still, then what it gains as they are let go. Letting go is one
 * sparse solution, repeated on what round-off leaves over.
 *
 * Only the chords keep that answer. The tree's members follow from them by statics, so every part
 * is in balance however badly the springs are conditioned. */
#include "physics/rigid/truss_loops.h"

#include <string.h>

#include "physics/rigid/truss_spring.h"

enum { MOST_RELEASES = 6, MOST_FACTORINGS = 9 };

/* m: a member's angular stiffness is its linear stiffness times the square of this. */
static const double SPRING_LENGTH = 0.5;

/* That length grows to this share of a cluster wider than 50 km. Otherwise the members' angular
 * stiffness would be lost in the round-off of their leverage. */
static const double LEAST_LENGTH_SHARE = 1e-5;

/* Letting go ends when the junctions' imbalance has fallen to this share of what it was. */
static const double BALANCE_TOLERANCE = 1e-11;

/* If round-off defeats the factorisation, every junction is tied to the ground: by this share of
 * its own stiffness, and then by ever more. */
static const double FIRST_TIE = 1e-15, TIE_GROWTH = 100;

struct truss_loops {
    const truss_tree *tree;
    truss_runs layout;
    block_matrix *matrix;
    bool factored;         /* If not, as with anchors that are not finite, the tree carries all. */
    double *lengths;       /* m, by junction: the spring length of the cluster that it begins */
    truss_spring *springs; /* By run. */
    wrench *extras;        /* By run, about its spring's centre. */
    block_vector *motions; /* By junction: its imbalance, and then how it gives way. */
    wrench *carried;       /* By link. */
};

static bool is_ring(const truss_run *run) {
    return run->ends.first == run->ends.second;
}

static void make_springs(truss_loops *loops) {
    const truss_runs *layout = &loops->layout;
    const truss_junction *junctions = layout->junctions.items;
    for (size_t i = 0; i < layout->runs.count; i++) {
        const truss_run *run = &layout->runs.items[i];
        uint32_t cluster = junctions[run->ends.first].cluster;
        for (uint32_t step = run->first; step < run->end; step++) {
            vec3 anchor = loops->tree->members[layout->steps.items[step].member].anchor;
            double least = LEAST_LENGTH_SHARE * vec3_distance(anchor, junctions[cluster].point);
            loops->lengths[cluster] = fmax(loops->lengths[cluster], fmax(least, SPRING_LENGTH));
        }
    }
    for (size_t i = 0; i < layout->runs.count; i++) {
        const truss_run *run = &layout->runs.items[i];
        loops->springs[i] =
            truss_spring_of(loops->tree, &layout->steps.items[run->first], run->end - run->first,
                            loops->lengths[junctions[run->ends.first].cluster]);
    }
}

static build_result make_matrix(truss_loops *loops) {
    const truss_runs *layout = &loops->layout;
    node_pair *pairs = calloc(layout->runs.count, sizeof *pairs);
    if (!pairs) {
        return BUILD_NO_MEMORY;
    }
    size_t count = 0;
    for (size_t i = 0; i < layout->runs.count; i++) {
        if (!is_ring(&layout->runs.items[i])) {
            pairs[count++] = layout->runs.items[i].ends;
        }
    }
    build_result result =
        block_matrix_create(layout->junctions.count, pairs, count, &loops->matrix);
    free(pairs);
    return result;
}

static void add_end(truss_loops *loops, const truss_spring *spring, uint32_t junction, double tie) {
    vec3 point = loops->layout.junctions.items[junction].point;
    block own = truss_spring_block(spring, point, point, 1);
    for (int i = 0; i < BLOCK_SIZE; i++) {
        own.at[i][i] *= 1 + tie;
    }
    block_matrix_add_diagonal(loops->matrix, junction, &own);
}

static bool factor(truss_loops *loops, double tie) {
    const truss_runs *layout = &loops->layout;
    const truss_junction *junctions = layout->junctions.items;
    block_matrix_clear(loops->matrix);
    for (size_t i = 0, pair = 0; i < layout->runs.count; i++) {
        const truss_run *run = &layout->runs.items[i];
        if (!is_ring(run)) {
            add_end(loops, &loops->springs[i], run->ends.first, tie);
            add_end(loops, &loops->springs[i], run->ends.second, tie);
            block across = truss_spring_block(&loops->springs[i], junctions[run->ends.first].point,
                                              junctions[run->ends.second].point, -1);
            block_matrix_add_coupling(loops->matrix, pair++, &across);
        }
    }
    /* One spring keeps each cluster from drifting. It takes no load, since theirs add up to none.
     */
    for (uint32_t i = 0; i < layout->junctions.count; i++) {
        if (junctions[i].cluster == i) {
            const truss_spring ground = {.centre = junctions[i].point,
                                         .linear = mat3_diagonal((vec3){1, 1, 1}),
                                         .angular = loops->lengths[i] * loops->lengths[i]};
            add_end(loops, &ground, i, 0);
        }
    }
    return block_matrix_factor(loops->matrix);
}

static build_result build(truss_loops *loops) {
    if (!truss_runs_find(loops->tree, &loops->layout)) {
        return BUILD_NO_MEMORY;
    }
    loops->lengths = calloc(loops->layout.junctions.count, sizeof *loops->lengths);
    loops->motions = calloc(loops->layout.junctions.count, sizeof *loops->motions);
    loops->springs = calloc(loops->layout.runs.count, sizeof *loops->springs);
    loops->extras = calloc(loops->layout.runs.count, sizeof *loops->extras);
    loops->carried = calloc(loops->tree->link_count, sizeof *loops->carried);
    if (!loops->lengths || !loops->motions || !loops->springs || !loops->extras ||
        !loops->carried) {
        return BUILD_NO_MEMORY;
    }
    build_result result = make_matrix(loops);
    if (result == BUILD_DONE) {
        make_springs(loops);
        double tie = 0;
        for (int i = 0; i < MOST_FACTORINGS && !loops->factored; i++) {
            loops->factored = factor(loops, tie);
            tie = fmax(FIRST_TIE, TIE_GROWTH * tie);
        }
    }
    return result;
}

build_result truss_loops_create(const truss_tree *tree, truss_loops **created) {
    *created = NULL;
    truss_loops *loops = calloc(1, sizeof *loops);
    if (!loops) {
        return BUILD_NO_MEMORY;
    }
    loops->tree = tree;
    build_result result = build(loops);
    if (result == BUILD_DONE) {
        *created = loops;
    } else {
        truss_loops_destroy(loops);
    }
    return result;
}

void truss_loops_destroy(truss_loops *loops) {
    if (loops) {
        truss_runs_free(&loops->layout);
        block_matrix_destroy(loops->matrix);
        free(loops->lengths);
        free(loops->motions);
        free(loops->springs);
        free(loops->extras);
        free(loops->carried);
        free(loops);
    }
}

static void hold_junctions(truss_loops *loops, const wrench *loads) {
    const truss_runs *layout = &loops->layout;
    for (size_t i = 0; i < layout->runs.count; i++) {
        const truss_run *run = &layout->runs.items[i];
        strain gap =
            truss_spring_strain(&loops->springs[i], loops->tree, &layout->steps.items[run->first],
                                run->end - run->first, loads);
        loops->extras[i] = truss_spring_load(
            &loops->springs[i], (strain){vec3_scale(-1, gap.shift), vec3_scale(-1, gap.turn)});
    }
}

/* Sums the runs' extra loads at each junction. Returns the square of their size [N²]. */
static double find_imbalance(truss_loops *loops) {
    const truss_runs *layout = &loops->layout;
    const truss_junction *junctions = layout->junctions.items;
    memset(loops->motions, 0, layout->junctions.count * sizeof *loops->motions);
    for (size_t i = 0; i < layout->runs.count; i++) {
        node_pair ends = layout->runs.items[i].ends;
        if (!is_ring(&layout->runs.items[i])) {
            truss_spring_add(&loops->springs[i], &loops->motions[ends.first],
                             junctions[ends.first].point, 1, loops->extras[i]);
            truss_spring_add(&loops->springs[i], &loops->motions[ends.second],
                             junctions[ends.second].point, -1, loops->extras[i]);
        }
    }
    double square = 0;
    for (size_t i = 0; i < layout->junctions.count; i++) {
        const double *at = loops->motions[i].at;
        vec3 force = {at[0], at[1], at[2]};
        vec3 couple =
            vec3_scale(1 / loops->lengths[junctions[i].cluster], (vec3){at[3], at[4], at[5]});
        square += vec3_dot(force, force) + vec3_dot(couple, couple);
    }
    return square;
}

static void release_junctions(truss_loops *loops) {
    const truss_runs *layout = &loops->layout;
    const truss_junction *junctions = layout->junctions.items;
    block_matrix_solve(loops->matrix, loops->motions);
    for (size_t i = 0; i < layout->runs.count; i++) {
        const truss_spring *spring = &loops->springs[i];
        node_pair ends = layout->runs.items[i].ends;
        strain first = truss_spring_strain_of(spring, &loops->motions[ends.first],
                                              junctions[ends.first].point);
        strain second = truss_spring_strain_of(spring, &loops->motions[ends.second],
                                               junctions[ends.second].point);
        wrench gain = truss_spring_load(spring, (strain){vec3_subtract(second.shift, first.shift),
                                                         vec3_subtract(second.turn, first.turn)});
        loops->extras[i].force = vec3_add(loops->extras[i].force, gain.force);
        loops->extras[i].torque = vec3_add(loops->extras[i].torque, gain.torque);
    }
}

static void load_chords(const truss_loops *loops, wrench *loads) {
    const truss_runs *layout = &loops->layout;
    for (size_t i = 0; i < layout->runs.count; i++) {
        for (uint32_t step = layout->runs.items[i].first; step < layout->runs.items[i].end;
             step++) {
            member_use use = layout->steps.items[step];
            if (use.member >= loops->tree->link_count) {
                vec3 arm = vec3_subtract(loops->springs[i].centre,
                                         loops->tree->members[use.member].anchor);
                loads[use.member] =
                    wrench_gathered((wrench){0}, use.reversed ? -1 : 1, loops->extras[i], arm);
            }
        }
    }
}

static void relieve_branches(truss_loops *loops, wrench *loads) {
    const truss_tree *tree = loops->tree;
    wrench *carried = loops->carried;
    memset(carried, 0, tree->link_count * sizeof *carried);
    for (size_t i = tree->link_count; i < tree->member_count; i++) {
        const truss_member *chord = &tree->members[i];
        truss_tree_add(tree, carried, chord->from, 1, loads[i], chord->anchor);
        truss_tree_add(tree, carried, chord->to, -1, loads[i], chord->anchor);
    }
    for (size_t i = 0; i < loops->layout.branches.count; i++) {
        uint32_t link = loops->layout.branches.items[i];
        const truss_member *branch = &tree->members[link];
        truss_tree_add(tree, carried, branch->from, 1, carried[link], branch->anchor);
        loads[link].force = vec3_add(loads[link].force, carried[link].force);
        loads[link].torque = vec3_add(loads[link].torque, carried[link].torque);
    }
}

void truss_loops_share(truss_loops *loops, wrench *loads) {
    const truss_tree *tree = loops->tree;
    memset(&loads[tree->link_count], 0, (tree->member_count - tree->link_count) * sizeof *loads);
    if (!loops->factored) {
        return;
    }
    hold_junctions(loops, loads);
    double imbalance = find_imbalance(loops);
    const double tolerated = BALANCE_TOLERANCE * BALANCE_TOLERANCE * imbalance;
    for (int i = 0; i < MOST_RELEASES && imbalance > tolerated; i++) {
        release_junctions(loops);
        imbalance = find_imbalance(loops);
    }
    load_chords(loops, loads);
    relieve_branches(loops, loads);
}
