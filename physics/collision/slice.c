/* A polyhedron is summed as tetrahedra, and a sphere has a closed form. The other shapes of
 * revolution are summed along their axis, as discs of which the plane cuts off circular segments.
 */
#include "physics/collision/slice.h"

#include "physics/collision/facet.h"

/* Gauss-Legendre quadrature of order 12 on [-1, 1]: the positive nodes, and their weights. */
enum { NODE_PAIRS = 6 };
static const double NODES[NODE_PAIRS] = {0.1252334085114689, 0.3678314989981802,
                                         0.5873179542866175, 0.7699026741943047,
                                         0.9041172563704749, 0.9815606342467192};
static const double WEIGHTS[NODE_PAIRS] = {0.2491470458134028, 0.2334925365383548,
                                           0.2031674267230659, 0.1600783285433462,
                                           0.1069393259953184, 0.0471753363865118};

/* [rad] An upright shape is taken to lean this much, so that some of its discs are cut. */
static const double LEAST_LEAN = 1e-7;

/* Adds the cone from `apex`, which is on the plane, to what is below the plane of `face`. The cut
 * itself then adds no volume, and its area is what closes the surface. */
static void add_face(const facet *face, vec3 apex, vec3 up, slice *sum) {
    vec3 below[2 * MOST_HULL_VERTICES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < face->count; i++) {
        vec3 from = vec3_subtract(face->points[i], apex);
        vec3 to = vec3_subtract(face->points[(i + 1) % face->count], apex);
        double start = vec3_dot(from, up), end = vec3_dot(to, up);
        if (start <= 0) {
            below[count++] = from;
        }
        if ((start <= 0) != (end <= 0)) {
            below[count++] = vec3_add_scaled(from, start / (start - end), vec3_subtract(to, from));
        }
    }
    for (uint32_t i = 2; i < count; i++) {
        vec3 a = below[0], b = below[i - 1], c = below[i];
        vec3 twice_area = vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a));
        double volume = vec3_dot(a, twice_area) / 6;
        vec3 centroid = vec3_add_scaled(apex, 0.25, vec3_add(vec3_add(a, b), c));
        sum->volume += volume;
        sum->moment = vec3_add_scaled(sum->moment, volume, centroid);
        sum->area -= vec3_dot(twice_area, up) / 2;
    }
}

static slice slice_polyhedron(const convex *shape, vec3 up, double level) {
    /* An apex over the lowest corner keeps the tetrahedra as small as a shallow slice is. */
    vec3 lowest = convex_support(shape, vec3_negate(up));
    vec3 apex = vec3_add_scaled(lowest, level - vec3_dot(lowest, up), up);
    slice sum = {0};
    for (uint32_t i = 0; i < (shape->mesh ? shape->mesh->face_count : BOX_FACES); i++) {
        facet face;
        facet_of_face(shape, i, &face);
        add_face(&face, apex, up, &sum);
    }
    return sum;
}

static slice slice_sphere(double radius, vec3 up, double level) {
    double depth = clamped(radius + level, 0, 2 * radius);
    double cut_squared = depth * (2 * radius - depth);
    return (slice){PI * depth * depth * (radius - depth / 3),
                   vec3_scale(-PI * cut_squared * cut_squared / 4, up), PI * cut_squared};
}

/* A length of a shape of revolution. At a height z above `origin`, from `low` to `high`, the square
 * of its radius is constant + square × z². */
typedef struct zone {
    double origin, low, high;
    double constant, square;
} zone;

/* The plane rise × z + lean × u = level, where u runs along `across` from the axis. */
typedef struct tilted_plane {
    double rise, lean, level;
    vec3 across;
} tilted_plane;

static double radius_squared(const zone *piece, double z) {
    return greater(piece->constant + piece->square * z * z, 0);
}

/* Returns the u [m] at which the plane crosses the disc at `z`. */
static double chord_offset(const zone *piece, const tilted_plane *plane, double z) {
    return (plane->level - plane->rise * (piece->origin + z)) / plane->lean;
}

static void add_segment(const zone *piece, const tilted_plane *plane, double z, double thickness,
                        slice *sum) {
    double squared = radius_squared(piece, z), offset = chord_offset(piece, plane, z);
    double half_chord = sqrt(greater(squared - offset * offset, 0));
    double volume = thickness * (squared * atan2(half_chord, -offset) + offset * half_chord);
    double sideways = -thickness * 2 * half_chord * half_chord * half_chord / 3;
    sum->volume += volume;
    sum->moment = vec3_add_scaled(sum->moment, sideways, plane->across);
    sum->moment.z += volume * (piece->origin + z);
    sum->area += thickness * 2 * half_chord / plane->lean;
}

/* Adds discs that are all dry, all wet or all cut. */
static void add_discs(const zone *piece, const tilted_plane *plane, double low, double high,
                      slice *sum) {
    double middle = (low + high) / 2, half = (high - low) / 2;
    double offset = chord_offset(piece, plane, middle);
    if (offset * offset < radius_squared(piece, middle)) {
        /* A chord grows as a square root from the ends, which z = sin(angle) makes smooth. */
        for (int i = 0; i < NODE_PAIRS; i++) {
            double angle = PI / 2 * NODES[i], out = half * sin(angle);
            double thickness = PI / 2 * WEIGHTS[i] * half * cos(angle);
            add_segment(piece, plane, middle - out, thickness, sum);
            add_segment(piece, plane, middle + out, thickness, sum);
        }
    } else if (offset > 0) {
        /* Two nodes are exact for the moment of whole discs, which is a cubic. */
        add_segment(piece, plane, middle - half / sqrt(3), half, sum);
        add_segment(piece, plane, middle + half / sqrt(3), half, sum);
    }
}

/* Parts the zone at the discs whose rims just touch the plane, the roots of
 * (level - rise z)² = lean² (constant + square z²). */
static void add_zone(zone piece, const tilted_plane *plane, slice *sum) {
    double level = plane->level - plane->rise * piece.origin, lean = plane->lean;
    double a = plane->rise * plane->rise - lean * lean * piece.square, b = plane->rise * level;
    double c = level * level - lean * lean * piece.constant;
    double root = lean * sqrt(greater(a * piece.constant + piece.square * level * level, 0));
    double q = b + copysign(root, b);
    double one = clamped(a != 0 ? q / a : piece.low, piece.low, piece.high);
    double other = clamped(q != 0 ? c / q : piece.low, piece.low, piece.high);
    const double ends[] = {piece.low, lesser(one, other), greater(one, other), piece.high};
    for (int i = 0; i < 3; i++) {
        if (ends[i] < ends[i + 1]) {
            add_discs(&piece, plane, ends[i], ends[i + 1], sum);
        }
    }
}

static slice slice_revolved(const convex *shape, vec3 up, double level) {
    double lean = greater(hypot(up.x, up.y), LEAST_LEAN), half = shape->half_size.z;
    double radius = shape->half_size.x + shape->rounding, squared = radius * radius;
    tilted_plane plane = {up.z, lean, level, {up.x / lean, up.y / lean, 0}};
    slice sum = {0};
    if (shape->kind == SOLID_CONE) {
        add_zone((zone){half, -2 * half, 0, 0, squared / (4 * half * half)}, &plane, &sum);
    } else {
        add_zone((zone){0, -half, half, squared, 0}, &plane, &sum);
    }
    if (shape->kind == SOLID_CAPSULE) {
        add_zone((zone){-half, -radius, 0, squared, -1}, &plane, &sum);
        add_zone((zone){half, 0, radius, squared, -1}, &plane, &sum);
    }
    return sum;
}

slice slice_below(const convex *shape, vec3 up, double level) {
    if (shape->kind == SOLID_SPHERE) {
        return slice_sphere(shape->rounding, up, level);
    }
    return convex_is_revolved(shape) ? slice_revolved(shape, up, level)
                                     : slice_polyhedron(shape, up, level);
}
