#include "physics/collision/ground.h"

/* The ground is flat to a shape under which it drops by less than this share of the slop. */
static const double FLAT = 0.125;

/* With d the distance from the centre, d - R = (d² - R²) / (d + R), in which R² cancels. */
double ground_height(const ground_shape *ground, vec3 point) {
    double radius = ground->radius;
    double excess = 2 * radius * vec3_dot(point, ground->up) + vec3_dot(point, point);
    return excess / (vec3_length(vec3_add_scaled(point, radius, ground->up)) + radius);
}

vec3 ground_normal(const ground_shape *ground, vec3 point) {
    vec3 normal = vec3_unit(vec3_add_scaled(point, ground->radius, ground->up));
    return vec3_is_zero(normal) ? ground->up : normal;
}

gap ground_gap(const ground_shape *ground, const placed_convex *part, double slop) {
    const convex *shape = part->shape;
    if (shape->reach * shape->reach / (2 * ground->radius) > FLAT * slop) {
        const convex ball = {.kind = SOLID_SPHERE, .rounding = ground->radius};
        const placed_convex parts[] = {
            {&ball, vec3_scale(-ground->radius, ground->up), part->axes, 0}, *part};
        return gap_find(parts, INFINITY);
    }
    vec3 normal = ground_normal(ground, part->centre);
    vec3 lowest = placed_support(part, vec3_negate(normal));
    return (gap){normal, ground_height(ground, lowest) - shape->rounding,
                 vec3_add_scaled(lowest, -shape->rounding, normal)};
}

/* The ground's extent along `normal` is R (1 - cos), or R/2 times the square of the chord. */
double ground_gap_along(const ground_shape *ground, const placed_convex *part, vec3 normal) {
    vec3 chord = vec3_subtract(normal, ground->up);
    return -placed_extent(part, vec3_negate(normal)) - ground->radius * vec3_dot(chord, chord) / 2;
}

static void add_mark(const ground_shape *ground, vec3 point, uint32_t name, manifold *found) {
    found->marks[found->count++] =
        (mark){point, ground_height(ground, point), feature_of(1, name, name)};
}

/* A mesh that stands on a triangle is about to stand on the lowest of its other vertices too. */
static void add_fourth_foot(const ground_shape *ground, const placed_convex *part,
                            const facet *sole, manifold *found) {
    const hull *mesh = part->shape->mesh;
    vec3 up = mat3_apply(part->axes, found->normal);
    uint32_t lowest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        double height = vec3_dot(mesh->vertices[i], up);
        if (height < least && i != sole->names[0] && i != sole->names[1] && i != sole->names[2]) {
            least = height;
            lowest = i;
        }
    }
    add_mark(ground, placed_point(part, mesh->vertices[lowest]), lowest, found);
}

void ground_manifold(const ground_shape *ground, const placed_convex *part, const gap *nearest,
                     manifold_limits limits, manifold *found) {
    facet sole;
    facet_toward(part, vec3_negate(nearest->normal), MOST_TOUCH_POINTS, limits.slop, &sole);
    found->normal = nearest->normal;
    found->count = 0;
    for (uint32_t i = 0; i < sole.count; i++) {
        add_mark(ground, sole.points[i], sole.names[i], found);
    }
    if (part->shape->mesh && sole.count == 3) {
        add_fourth_foot(ground, part, &sole, found);
    }
    manifold_add_nearest(found, nearest, limits.slop);
    manifold_reduce(found, limits);
}
