#include "physics/collision/gap.h"

#include "physics/collision/difference.h"

/* Of distances and depths, as shares of the smaller shape's size. On a curved surface a normal is
 * good to about the square root. */
static const double DISTANCE_PRECISION = 1e-11, DEPTH_PRECISION = 1e-9;

/* Segments whose angle has a smaller sine, squared, are parallel. */
static const double PARALLEL = 1e-20;

/* The gap of the cores of spheres and capsules, in closed form. */
static gap gap_of_segments(const placed_convex parts[2], double precision) {
    vec3 a = parts[0].axes.z, b = parts[1].axes.z, across = vec3_cross(a, b);
    vec3 between = vec3_subtract(parts[1].centre, parts[0].centre);
    double half_a = parts[0].shape->reach, half_b = parts[1].shape->reach;
    double cosine = vec3_dot(a, b), sine_squared = vec3_dot(across, across);
    bool skew = sine_squared > PARALLEL;
    double on_a = skew ? vec3_dot(vec3_cross(between, b), across) / sine_squared : 0;
    on_a = clamped(on_a, -half_a, half_a);
    double on_b = clamped(on_a * cosine - vec3_dot(between, b), -half_b, half_b);
    on_a = clamped(on_b * cosine + vec3_dot(between, a), -half_a, half_a);
    vec3 apart = vec3_add_scaled(vec3_add_scaled(between, on_b, b), -on_a, a);
    double distance = vec3_length(apart);
    gap found = {.separation = distance, .point = vec3_add_scaled(parts[1].centre, on_b, b)};
    if (distance > precision) {
        found.normal = vec3_scale(1 / distance, apart);
    } else {
        found.normal = skew ? vec3_unit(across) : parts[0].axes.x;
    }
    return found;
}

static gap gap_of_cores(const placed_convex parts[2], double limit) {
    const convex *first = parts[0].shape, *second = parts[1].shape;
    double size = lesser(convex_size(first), convex_size(second));
    double noise = ROUND_OFF * (vec3_length(parts[0].centre) + first->reach +
                                vec3_length(parts[1].centre) + second->reach);
    double precision = DISTANCE_PRECISION * size + noise;
    if (first->rounding > 0 && second->rounding > 0) {
        return gap_of_segments(parts, precision);
    }
    vec3 between = vec3_unit(vec3_subtract(parts[1].centre, parts[0].centre));
    vec3 guess = vec3_is_zero(between) ? parts[0].axes.z : between;
    gap found = difference_distance(parts, guess, limit, precision);
    if (found.separation > precision) {
        return found;
    }
    return difference_depth(parts, found, DEPTH_PRECISION * size + noise);
}

gap gap_find(const placed_convex parts[2], double limit) {
    const convex *first = parts[0].shape, *second = parts[1].shape;
    double rounding = first->rounding + second->rounding;
    gap found = gap_of_cores(parts, limit + rounding);
    /* A sphere's point follows from the normal alone, and more exactly. */
    if (second->reach == 0) {
        found.point = parts[1].centre;
    } else if (first->reach == 0) {
        found.point = vec3_add_scaled(parts[0].centre, found.separation, found.normal);
    }
    found.point = vec3_add_scaled(found.point, -second->rounding, found.normal);
    found.separation -= rounding;
    return found;
}
