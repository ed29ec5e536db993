/* Each shape offers the facet that it turns to the other, and one is clipped to the other. Faces,
 * edges and the sides of cylinders are all met this way. The point of the gap makes up for what
 * that misses, such as two corners or a ball. */
#include "physics/collision/manifold.h"

#include "physics/collision/clip.h"
#include "physics/collision/touch.h"

/* A face whose normal has a smaller cosine with the manifold's is seen too nearly edge on. */
static const double LEAST_FACING = 0.1;

/* The larger shape's face frames the other, unless that one's cosine is greater by this much. */
static const double FRAME_BIAS = 0.02;

/* Round sides lie along each other if they are off line by under this share of their radius. */
static const double SIDE_BY_SIDE = 0.05;

/* A later mark must beat an earlier by this factor, so that round-off does not settle ties. */
static const double CLEARLY_MORE = 1.01;

static unsigned larger_of(const placed_convex parts[2]) {
    return parts[1].shape->reach > parts[0].shape->reach;
}

static void find_facets(const placed_convex parts[2], vec3 normal, double slop, facet facets[2]) {
    facet_toward(&parts[0], normal, MOST_RIM_POINTS, slop, &facets[0]);
    facet_toward(&parts[1], vec3_negate(normal), MOST_RIM_POINTS, slop, &facets[1]);
}

static double girth(const convex *shape) {
    return shape->half_size.x + shape->rounding;
}

static void clip_facets(const placed_convex parts[2], const facet facets[2], double slop,
                        manifold *found) {
    const double facing[] = {facets[0].count > 2 ? vec3_dot(facets[0].normal, found->normal) : 0,
                             facets[1].count > 2 ? -vec3_dot(facets[1].normal, found->normal) : 0};
    unsigned larger = larger_of(parts);
    unsigned frame = facing[1 - larger] > facing[larger] + FRAME_BIAS ? 1 - larger : larger;
    found->count = 0;
    if (facing[frame] > LEAST_FACING) {
        clip_to_polygon(facets, frame, slop, found);
    } else if (facets[0].count == 2 && facets[1].count == 2) {
        double width = SIDE_BY_SIDE * lesser(girth(parts[0].shape), girth(parts[1].shape));
        clip_segments(facets, width, slop, found);
    }
}

/* Takes the normal of a face if that parts them almost as well, so that what rests is steady. */
static bool prefer_face(const placed_convex parts[2], const facet facets[2], double least_room,
                        vec3 *normal) {
    for (unsigned turn = 0; turn < 2; turn++) {
        unsigned shape = larger_of(parts) ^ turn;
        vec3 own = vec3_scale(shape == 0 ? 1 : -1, facets[shape].normal);
        if (vec3_dot(own, *normal) > M_SQRT1_2 && gap_along(parts, own) >= least_room) {
            *normal = own;
            return true;
        }
    }
    return false;
}

void manifold_of_shapes(const placed_convex parts[2], const gap *nearest, manifold_limits limits,
                        manifold *found) {
    found->normal = nearest->normal;
    found->count = 0;
    if (parts[0].shape->reach > 0 && parts[1].shape->reach > 0) {
        facet facets[2];
        find_facets(parts, found->normal, limits.slop, facets);
        if (prefer_face(parts, facets, nearest->separation - limits.slop, &found->normal)) {
            find_facets(parts, found->normal, limits.slop, facets);
        }
        clip_facets(parts, facets, limits.slop, found);
    }
    if (found->count == 0) {
        found->normal = nearest->normal;
    }
    manifold_add_nearest(found, nearest, limits.slop);
    manifold_reduce(found, limits);
}

void manifold_of_boxes(const placed_convex parts[2], vec3 normal, manifold_limits limits,
                       manifold *found) {
    facet facets[2];
    found->normal = normal;
    find_facets(parts, normal, limits.slop, facets);
    clip_facets(parts, facets, limits.slop, found);
    if (found->count == 0) {
        gap nearest = gap_find(parts, limits.range);
        found->normal = nearest.normal;
        manifold_add_nearest(found, &nearest, limits.slop);
    }
    manifold_reduce(found, limits);
}

static double least_separation(const manifold *found) {
    double least = INFINITY;
    for (uint32_t i = 0; i < found->count; i++) {
        least = lesser(found->marks[i].separation, least);
    }
    return least;
}

void manifold_add_nearest(manifold *found, const gap *nearest, double slop) {
    if (least_separation(found) > nearest->separation + slop) {
        found->marks[found->count++] =
            (mark){nearest->point, nearest->separation, FEATURE_ANYWHERE};
    }
}

static void bring_forward(manifold *found, uint32_t place, uint32_t index) {
    mark chosen = found->marks[index];
    found->marks[index] = found->marks[place];
    found->marks[place] = chosen;
}

/* Returns twice the area [m²] of a triangle, positive if it is anticlockwise about `normal`. */
static double turning(vec3 a, vec3 b, vec3 c, vec3 normal) {
    return vec3_dot(vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a)), normal);
}

/* Returns what `point` would add to the first `chosen` marks: a length squared, or twice an area.
 */
HOT_INLINE double gain(const manifold *found, uint32_t chosen, vec3 point) {
    vec3 a = found->marks[0].point, b = found->marks[1].point, c = found->marks[2].point;
    if (chosen == 1) {
        return vec3_dot(vec3_subtract(point, a), vec3_subtract(point, a));
    }
    double first = fabs(turning(a, b, point, found->normal));
    if (chosen == 2) {
        return first;
    }
    return first + fabs(turning(b, c, point, found->normal)) +
           fabs(turning(c, a, point, found->normal));
}

HOT_INLINE void choose_next(manifold *found, uint32_t chosen) {
    uint32_t best = chosen;
    double most = 0;
    for (uint32_t i = chosen; i < found->count; i++) {
        double added = gain(found, chosen, found->marks[i].point);
        if (added > CLEARLY_MORE * most) {
            most = added;
            best = i;
        }
    }
    bring_forward(found, chosen, best);
}

void manifold_reduce(manifold *found, manifold_limits limits) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        found->marks[count] = found->marks[i];
        count += found->marks[i].separation <= limits.range;
    }
    found->count = count;
    if (count <= MOST_TOUCH_POINTS) {
        return;
    }
    double deep_enough = least_separation(found) + limits.slop;
    uint32_t deepest = 0;
    while (found->marks[deepest].separation > deep_enough) {
        deepest++;
    }
    bring_forward(found, 0, deepest);
    choose_next(found, 1);
    choose_next(found, 2);
    choose_next(found, 3);
    found->count = MOST_TOUCH_POINTS;
}
