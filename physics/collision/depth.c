/* The depth of two cores in each other. A polytope inside their difference is pushed out, always at
 * the face nearest to the origin, until that face is on the surface. Offsets have a sign, so the
 * first tetrahedron need not hold the origin and can be chosen for its fatness. */
#include "physics/collision/difference.h"
#include "physics/math/axes.h"

enum { MOST_CORNERS = 96, MOST_FACES = 2 * MOST_CORNERS, MOST_EDGES = 3 * MOST_FACES };

/* A face is replaced if the new corner is this share of the precision beyond it. */
static const double BEYOND = 1e-3;

typedef struct polytope_face {
    vec3 normal;
    double offset;
    uint8_t corners[3]; /* Anticlockwise from outside. */
} polytope_face;

typedef struct polytope {
    int corner_count, face_count;
    difference_point corners[MOST_CORNERS];
    polytope_face faces[MOST_FACES];
} polytope;

typedef struct polytope_edge {
    uint8_t from, to;
} polytope_edge;

/* Returns false if there is no room, or the face has no area. */
static bool add_face(polytope *inner, uint8_t a, uint8_t b, uint8_t c) {
    vec3 origin = inner->corners[a].at;
    vec3 area = vec3_cross(vec3_subtract(inner->corners[b].at, origin),
                           vec3_subtract(inner->corners[c].at, origin));
    double length = vec3_length(area);
    if (inner->face_count == MOST_FACES || !(length > 0)) {
        return false;
    }
    vec3 normal = vec3_scale(1 / length, area);
    inner->faces[inner->face_count++] =
        (polytope_face){normal, vec3_dot(normal, origin), {a, b, c}};
    return true;
}

/* Returns the point that is furthest from `origin` along `direction`, or against it. */
static difference_point furthest_either_way(const placed_convex parts[2], vec3 origin,
                                            vec3 direction) {
    difference_point ahead = difference_support(parts, direction);
    difference_point behind = difference_support(parts, vec3_negate(direction));
    vec3 middle = vec3_scale(0.5, vec3_add(ahead.at, behind.at));
    return vec3_dot(vec3_subtract(middle, origin), direction) >= 0 ? ahead : behind;
}

static bool begin(polytope *inner, const placed_convex parts[2], vec3 direction) {
    difference_point *corners = inner->corners;
    corners[0] = difference_support(parts, direction);
    corners[1] = difference_support(parts, vec3_negate(direction));
    vec3 origin = corners[0].at, edge = vec3_subtract(corners[1].at, origin);
    corners[2] = furthest_either_way(parts, origin, vec3_across(vec3_unit(edge), direction));
    vec3 normal = vec3_cross(edge, vec3_subtract(corners[2].at, origin));
    corners[3] = furthest_either_way(parts, origin, normal);
    uint8_t b = vec3_dot(vec3_subtract(corners[3].at, origin), normal) < 0 ? 1 : 2, c = 3 - b;
    inner->corner_count = 4;
    inner->face_count = 0;
    return add_face(inner, 0, b, c) && add_face(inner, b, 0, 3) && add_face(inner, c, b, 3) &&
           add_face(inner, 0, c, 3);
}

/* Adds an edge to the rim of a hole, unless it is there the other way round: then both go. */
static int toggle_edge(polytope_edge *rim, int count, uint8_t from, uint8_t to) {
    for (int i = 0; i < count; i++) {
        if (rim[i].from == to && rim[i].to == from) {
            rim[i] = rim[count - 1];
            return count - 1;
        }
    }
    rim[count] = (polytope_edge){from, to};
    return count + 1;
}

static bool expand(polytope *inner, difference_point corner, double precision) {
    if (inner->corner_count == MOST_CORNERS) {
        return false;
    }
    polytope_edge rim[MOST_EDGES];
    int count = 0;
    for (int i = inner->face_count; i-- > 0;) {
        polytope_face *face = &inner->faces[i];
        if (vec3_dot(face->normal, corner.at) - face->offset > BEYOND * precision) {
            for (int side = 0; side < 3; side++) {
                count = toggle_edge(rim, count, face->corners[side], face->corners[(side + 1) % 3]);
            }
            *face = inner->faces[--inner->face_count];
        }
    }
    uint8_t apex = (uint8_t)inner->corner_count++;
    inner->corners[apex] = corner;
    for (int i = 0; i < count; i++) {
        if (!add_face(inner, rim[i].from, rim[i].to, apex)) {
            return false;
        }
    }
    return count > 0;
}

static const polytope_face *nearest_face(const polytope *inner) {
    const polytope_face *nearest = inner->faces;
    for (int i = 1; i < inner->face_count; i++) {
        if (inner->faces[i].offset < nearest->offset) {
            nearest = &inner->faces[i];
        }
    }
    return nearest;
}

/* Gives the point of the second core that the origin's foot on `face` stands for. Returns the least
 * of its weights, which is negative if the foot is outside the face. */
static double foot_on(const polytope *inner, const polytope_face *face, vec3 *point) {
    double least = INFINITY, total = 0;
    vec3 sum = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        vec3 from = inner->corners[face->corners[(i + 1) % 3]].at;
        vec3 to = inner->corners[face->corners[(i + 2) % 3]].at;
        double weight = vec3_dot(face->normal, vec3_cross(from, vec3_subtract(to, from)));
        sum = vec3_add_scaled(sum, weight, inner->corners[face->corners[i]].second);
        least = lesser(least, weight);
        total += weight;
    }
    *point = vec3_scale(1 / total, sum);
    return least / total;
}

/* Several faces may lie in the plane of `nearest`. Takes the point from the one under the origin.
 */
static void find_point(const polytope *inner, const polytope_face *nearest, double precision,
                       vec3 *point) {
    double best = -INFINITY;
    for (const polytope_face *face = inner->faces; face < inner->faces + inner->face_count;
         face++) {
        if (face->offset <= nearest->offset + precision &&
            vec3_dot(face->normal, nearest->normal) > M_SQRT1_2) {
            vec3 foot;
            double inside = foot_on(inner, face, &foot);
            if (inside > best) {
                best = inside;
                *point = foot;
            }
        }
    }
}

gap difference_depth(const placed_convex parts[2], gap bound, double precision) {
    polytope inner;
    gap best = bound;
    bool growing = begin(&inner, parts, bound.normal);
    while (growing) {
        const polytope_face *face = nearest_face(&inner);
        difference_point corner = difference_support(parts, face->normal);
        double depth = vec3_dot(corner.at, face->normal);
        bool arrived = depth - face->offset <= precision;
        if (-depth > best.separation - (arrived ? precision : 0)) {
            best.normal = face->normal;
            best.separation = -depth;
            find_point(&inner, face, precision, &best.point);
        }
        growing = !arrived && expand(&inner, corner, precision);
    }
    return best;
}
