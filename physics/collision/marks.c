/* Chooses a manifold's points. Ties go to the earlier mark, and so do near ties, so that round-off
 * and jostling do not change the choice from step to step. */
#include <string.h>

#include "physics/collision/manifold.h"
#include "physics/collision/touch.h"

/* Each mark's claim counts for this much of the one before. */
static const double HANDICAP = 0.997;

/* A mark is on a line if it is off it by under this share of its length. */
static const double NO_WIDTH = 1e-3;

double manifold_least_separation(const manifold *found) {
    double least = INFINITY;
    for (uint32_t i = 0; i < found->count; i++) {
        least = lesser(found->marks[i].separation, least);
    }
    return least;
}

void manifold_add_nearest(manifold *found, const gap *nearest, double slop) {
    if (manifold_least_separation(found) > nearest->separation + slop) {
        found->marks[found->count++] =
            (mark){nearest->point, nearest->separation, FEATURE_ANYWHERE};
    }
}

/* Returns the first mark that is as deep as any, to within `slop` [m]. */
static uint32_t deepest_of(const manifold *found, double slop) {
    double deep_enough = manifold_least_separation(found) + slop;
    uint32_t deepest = 0;
    for (uint32_t i = found->count; i-- > 0;) {
        deepest = found->marks[i].separation <= deep_enough ? i : deepest;
    }
    return deepest;
}

typedef struct contest {
    double best, weight;
    uint32_t winner;
} contest;

HOT_INLINE void enter(contest *race, uint32_t index, double claim) {
    claim *= race->weight;
    race->winner += (index - race->winner) * (claim > race->best);
    race->best = greater(claim, race->best);
    race->weight *= HANDICAP;
}

/* Finds the marks that are furthest to the left and to the right of the line between two. A side
 * that is empty gives `from`. */
HOT_INLINE void choose_flanks(const manifold *found, uint32_t from, uint32_t to,
                              contest flanks[2]) {
    vec3 origin = found->marks[from].point, line = vec3_subtract(found->marks[to].point, origin);
    vec3 left = vec3_cross(found->normal, line);
    flanks[0] = flanks[1] = (contest){NO_WIDTH * vec3_squared(line), 1, from};
    for (uint32_t i = 0; i < found->count; i++) {
        double aside = vec3_dot(vec3_subtract(found->marks[i].point, origin), left);
        enter(&flanks[0], i, aside);
        enter(&flanks[1], i, -aside);
    }
}

/* Returns the mark that adds most to an anticlockwise triangle, beyond a side that meets `apex`. */
static uint32_t choose_fourth(const manifold *found, uint32_t before, uint32_t apex,
                              uint32_t after) {
    contest one[2], other[2];
    choose_flanks(found, apex, before, one);
    choose_flanks(found, apex, after, other);
    return HANDICAP * other[1].best > one[0].best ? other[1].winner : one[0].winner;
}

/* Takes the deepest mark, the one furthest from it, and two beside them. Some may repeat. */
static void choose_spread(const manifold *found, double slop, uint32_t chosen[MOST_TOUCH_POINTS]) {
    uint32_t first = deepest_of(found, slop);
    contest far = {0, 1, first}, flanks[2];
    for (uint32_t i = 0; i < found->count; i++) {
        enter(&far, i,
              vec3_squared(vec3_subtract(found->marks[i].point, found->marks[first].point)));
    }
    choose_flanks(found, first, far.winner, flanks);
    uint32_t left = flanks[0].winner, right = flanks[1].winner;
    chosen[0] = first;
    chosen[1] = far.winner;
    chosen[2] = left == first ? choose_fourth(found, first, right, far.winner) : left;
    chosen[3] = right == first ? choose_fourth(found, far.winner, left, first) : right;
}

static void drop_beyond(manifold *found, double range) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        bool in_range = found->marks[i].separation <= range;
        if (count < i) {
            found->marks[count] = found->marks[i];
        }
        count += in_range;
    }
    found->count = count;
}

void manifold_reduce(manifold *found, manifold_limits limits) {
    drop_beyond(found, limits.range);
    if (found->count <= MOST_TOUCH_POINTS) {
        return;
    }
    uint32_t chosen[MOST_TOUCH_POINTS];
    choose_spread(found, limits.slop, chosen);
    mark kept[MOST_TOUCH_POINTS];
    found->count = 0;
    for (uint32_t i = 0; i < MOST_TOUCH_POINTS; i++) {
        bool fresh = true;
        for (uint32_t j = 0; j < i; j++) {
            fresh &= chosen[j] != chosen[i];
        }
        kept[found->count] = found->marks[chosen[i]];
        found->count += fresh;
    }
    memcpy(found->marks, kept, found->count * sizeof *kept);
}
