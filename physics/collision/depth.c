/* The depth of two cores in each other. A polytope inside their difference is pushed out, always at
 * the face nearest to the origin, until that face is on the surface. Offsets have a sign, so the
 * first tetrahedron need not hold the origin and can be chosen for its fatness. */
#include "physics/collision/difference.h"
#include "physics/math/axes.h"

enum { MOST_CORNERS = 96, MOST_FACES = 2 * MOST_CORNERS, MOST_EDGES = 3 * MOST_FACES };

/* A face is replaced if the new corner is this share of the precision beyond it. */
static const double BEYOND = 1e-3;

/* Cores are clear of each other when they are this many times the precision apart. */
static const double CLEARANCE = 100;

typedef struct polytope_face {
    vec3 normal;
    double offset;
    uint8_t corners[3]; /* Anticlockwise from outside. */
} polytope_face;

typedef struct polytope {
    int corner_count, face_count;
    vec3 corners[MOST_CORNERS];
    polytope_face faces[MOST_FACES];
} polytope;

typedef struct polytope_edge {
    uint8_t from, to;
} polytope_edge;

/* Returns false if there is no room, or the face has no area. */
static bool add_face(polytope *inner, uint8_t a, uint8_t b, uint8_t c) {
    vec3 origin = inner->corners[a];
    vec3 area = vec3_cross(vec3_subtract(inner->corners[b], origin),
                           vec3_subtract(inner->corners[c], origin));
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
static vec3 furthest_either_way(const placed_convex parts[2], vec3 origin, vec3 direction) {
    vec3 ahead = difference_support(parts, direction).at;
    vec3 behind = difference_support(parts, vec3_negate(direction)).at;
    vec3 middle = vec3_scale(0.5, vec3_add(ahead, behind));
    return vec3_dot(vec3_subtract(middle, origin), direction) >= 0 ? ahead : behind;
}

static bool begin(polytope *inner, const placed_convex parts[2], vec3 direction) {
    vec3 *corners = inner->corners;
    corners[0] = difference_support(parts, direction).at;
    corners[1] = difference_support(parts, vec3_negate(direction)).at;
    vec3 origin = corners[0], edge = vec3_subtract(corners[1], origin);
    corners[2] = furthest_either_way(parts, origin, vec3_across(vec3_unit(edge), direction));
    vec3 normal = vec3_cross(edge, vec3_subtract(corners[2], origin));
    corners[3] = furthest_either_way(parts, origin, normal);
    uint8_t b = vec3_dot(vec3_subtract(corners[3], origin), normal) < 0 ? 1 : 2, c = 3 - b;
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

static bool expand(polytope *inner, vec3 corner, double precision) {
    if (inner->corner_count == MOST_CORNERS) {
        return false;
    }
    polytope_edge rim[MOST_EDGES];
    int count = 0;
    for (int i = inner->face_count; i-- > 0;) {
        polytope_face *face = &inner->faces[i];
        if (vec3_dot(face->normal, corner) - face->offset > BEYOND * precision) {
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

/* Draws the second core just clear of the first, where their nearest points are those that were
 * deepest. */
static vec3 deepest_point(const placed_convex parts[2], const gap *overlap, double precision) {
    vec3 shift = vec3_scale(CLEARANCE * precision - overlap->separation, overlap->normal);
    placed_convex apart[] = {parts[0], parts[1]};
    apart[1].centre = vec3_add(apart[1].centre, shift);
    return vec3_subtract(difference_distance(apart, overlap->normal, INFINITY, precision).point,
                         shift);
}

gap difference_depth(const placed_convex parts[2], gap bound, double precision) {
    polytope inner;
    gap best = bound;
    bool growing = begin(&inner, parts, bound.normal);
    while (growing) {
        const polytope_face *face = nearest_face(&inner);
        vec3 corner = difference_support(parts, face->normal).at;
        double depth = vec3_dot(corner, face->normal);
        if (-depth > best.separation) {
            best.normal = face->normal;
            best.separation = -depth;
        }
        growing = -best.separation - face->offset > precision && expand(&inner, corner, precision);
    }
    if (parts[0].shape->reach > 0 && parts[1].shape->reach > 0) {
        best.point = deepest_point(parts, &best, precision);
    }
    return best;
}
