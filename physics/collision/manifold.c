/* Each shape offers the facet that it turns to the other, and one is clipped to the other. Faces,
 * edges and the sides of cylinders are all met this way. The point of the gap makes up for what
 * that misses, such as two corners or a ball. */
#include "physics/collision/manifold.h"

#include "physics/collision/clip.h"

/* A face whose normal has a smaller cosine with the manifold's is seen too nearly edge on. */
static const double LEAST_FACING = 0.1;

/* A face's normal may stand in for the true one if their cosine is greater than this. */
static const double NEARLY_SQUARE = 0.9999;

/* The larger shape's face frames the other, unless that one's cosine is greater by this much. */
static const double FRAME_BIAS = 0.02;

/* Round sides lie along each other if they are off line by under this share of their radius. */
static const double SIDE_BY_SIDE = 0.05;

static unsigned larger_of(const placed_convex parts[2]) {
    return parts[1].shape->reach > parts[0].shape->reach;
}

static void find_facets(const placed_convex parts[2], vec3 normal, double slop, facet facets[2]) {
    facet_toward(&parts[0], normal, MOST_RIM_POINTS, slop, &facets[0]);
    facet_toward(&parts[1], vec3_negate(normal), MOST_RIM_POINTS, slop, &facets[1]);
}

/* Returns how far [m] off line a segment may be and still lie along the side of `shape`. */
static double side_width(const convex *shape, double slop) {
    /* A cone has no radius at its apex. */
    return shape->kind == SOLID_CONE ? slop : SIDE_BY_SIDE * (shape->half_size.x + shape->rounding);
}

static void clip_facets(const placed_convex parts[2], const facet facets[2], double slop,
                        manifold *found) {
    const double facing[] = {facets[0].count > 2 ? vec3_dot(facets[0].normal, found->normal) : 0,
                             facets[1].count > 2 ? -vec3_dot(facets[1].normal, found->normal) : 0};
    unsigned larger = larger_of(parts);
    unsigned frame = facing[1 - larger] > facing[larger] + FRAME_BIAS ? 1 - larger : larger;
    found->count = 0;
    if (facing[frame] > LEAST_FACING) {
        /* The less slop there is across a steep face, the less it comes to along the normal. */
        clip_to_polygon(facets, frame, slop * facing[frame] * facing[frame], found);
    } else if (facets[0].count == 2 && facets[1].count == 2) {
        double width = lesser(side_width(parts[0].shape, slop), side_width(parts[1].shape, slop));
        clip_segments(facets, width, slop, found);
    }
}

/* Tries the normal of a face that parts them almost as well, so that what rests is steady. Returns
 * whether there is one, and they touch on it. */
static bool rest_on_face(const placed_convex parts[2], const facet facets[2], const gap *nearest,
                         double slop, manifold *found) {
    for (unsigned turn = 0; turn < 2; turn++) {
        unsigned shape = larger_of(parts) ^ turn;
        found->normal = vec3_scale(shape == 0 ? 1 : -1, facets[shape].normal);
        if (vec3_dot(found->normal, nearest->normal) > NEARLY_SQUARE &&
            gap_along(parts, found->normal) >= nearest->separation - slop) {
            facet square_on[2];
            find_facets(parts, found->normal, slop, square_on);
            clip_facets(parts, square_on, slop, found);
            if (manifold_least_separation(found) <= nearest->separation + slop) {
                return true;
            }
        }
    }
    found->normal = nearest->normal;
    return false;
}

void manifold_of_shapes(const placed_convex parts[2], const gap *nearest, manifold_limits limits,
                        manifold *found) {
    found->normal = nearest->normal;
    found->count = 0;
    if (parts[0].shape->reach > 0 && parts[1].shape->reach > 0) {
        facet facets[2];
        find_facets(parts, found->normal, limits.slop, facets);
        if (!rest_on_face(parts, facets, nearest, limits.slop, found)) {
            clip_facets(parts, facets, limits.slop, found);
        }
    }
    manifold_add_nearest(found, nearest, limits.slop);
    manifold_reduce(found, limits);
}
