/* The distance of two cores. A simplex of points of their difference walks towards the origin, and
 * is cut down each time to the corners that its nearest point depends on. That point is found from
 * cross products, not from its weights, so its direction is good however short it is. */
#include "physics/collision/difference.h"

enum { MOST_STEPS = 64 };

typedef struct nearest_point {
    vec3 at;
    double weights[4]; /* Of the simplex's corners. */
} nearest_point;

static void keep_nearer(nearest_point *best, nearest_point other) {
    if (vec3_squared(other.at) < vec3_squared(best->at)) {
        *best = other;
    }
}

static nearest_point on_segment(const difference_point *corners, int i, int j) {
    vec3 a = corners[i].at, b = corners[j].at, edge = vec3_subtract(b, a);
    double past_a = -vec3_dot(a, edge), before_b = vec3_dot(b, edge);
    nearest_point found = {0};
    if (past_a <= 0 || before_b <= 0) {
        found.at = past_a <= 0 ? a : b;
        found.weights[past_a <= 0 ? i : j] = 1;
        return found;
    }
    double scale = 1 / vec3_squared(edge);
    found.at = vec3_scale(scale, vec3_cross(edge, vec3_cross(a, edge)));
    found.weights[i] = scale * before_b;
    found.weights[j] = scale * past_a;
    return found;
}

static nearest_point on_triangle(const difference_point *corners, int i, int j, int k) {
    const int ring[] = {i, j, k, i, j};
    vec3 a = corners[i].at;
    vec3 normal = vec3_cross(vec3_subtract(corners[j].at, a), vec3_subtract(corners[k].at, a));
    nearest_point inside = {0}, outside = {.at = {INFINITY, 0, 0}};
    double total = 0;
    for (int side = 0; side < 3; side++) {
        vec3 from = corners[ring[side + 1]].at, to = corners[ring[side + 2]].at;
        double weight = vec3_dot(normal, vec3_cross(from, vec3_subtract(to, from)));
        if (weight <= 0) {
            keep_nearer(&outside, on_segment(corners, ring[side + 1], ring[side + 2]));
        }
        inside.weights[ring[side]] = weight;
        total += weight;
    }
    if (outside.at.x < INFINITY) {
        return outside;
    }
    inside.at = vec3_scale(vec3_dot(normal, a) / vec3_squared(normal), normal);
    for (int side = 0; side < 3; side++) {
        inside.weights[ring[side]] /= total;
    }
    return inside;
}

/* The last corner is the newest, so the origin is not beyond the face of the other three. Returns
 * zero, with no weights, if it is inside. */
static nearest_point on_tetrahedron(const difference_point *corners) {
    nearest_point outside = {.at = {INFINITY, 0, 0}};
    vec3 apex = corners[3].at;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        vec3 normal =
            vec3_cross(vec3_subtract(corners[i].at, apex), vec3_subtract(corners[j].at, apex));
        if (vec3_dot(normal, apex) * vec3_dot(normal, vec3_subtract(corners[k].at, apex)) >= 0) {
            keep_nearer(&outside, on_triangle(corners, i, j, 3));
        }
    }
    return outside.at.x < INFINITY ? outside : (nearest_point){0};
}

static nearest_point on_simplex(const difference_point *corners, int count) {
    switch (count) {
    case 1:
        return (nearest_point){corners[0].at, {1}};
    case 2:
        return on_segment(corners, 0, 1);
    case 3:
        return on_triangle(corners, 0, 1, 2);
    default:
        return on_tetrahedron(corners);
    }
}

/* Drops the corners that have no weight. Returns the point of the second core that is meant. */
static vec3 cut_down(difference_point *corners, int *count, const nearest_point *nearest) {
    vec3 second = {0, 0, 0};
    int kept = 0;
    for (int i = 0; i < *count; i++) {
        if (nearest->weights[i] > 0) {
            second = vec3_add_scaled(second, nearest->weights[i], corners[i].second);
            corners[kept++] = corners[i];
        }
    }
    *count = kept;
    return second;
}

gap difference_distance(const placed_convex parts[2], vec3 guess, double limit, double precision) {
    vec3 normal = guess;
    gap best = {normal, -INFINITY, parts[1].centre};
    difference_point corners[4];
    double distance = INFINITY;
    for (int step = 0, count = 0; step < MOST_STEPS; step++) {
        corners[count] = difference_support(parts, normal);
        double room = -vec3_dot(corners[count++].at, normal);
        if (room > best.separation) {
            best.normal = normal;
            best.separation = room;
        }
        if (room > limit || distance - best.separation <= precision) {
            break;
        }
        nearest_point nearest = on_simplex(corners, count);
        double nearer = vec3_length(nearest.at);
        if (!(nearer > 0 && nearer <= distance + precision)) {
            break;
        }
        best.point = cut_down(corners, &count, &nearest);
        distance = nearer;
        normal = vec3_scale(-1 / nearer, nearest.at);
    }
    return best;
}
