/* A mesh is closed and consistently wound when each edge is walked as often one way as the other.
 * Sorting the triangles' sides by the coordinates of their ends brings together those on one edge,
 * whether or not they share indices. */
#include "physics/mass/mesh.h"

#include <float.h>
#include <stdlib.h>

/* A volume must exceed this many roundings of the terms that it is summed from. */
static const double VOLUME_TOLERANCE = 16 * DBL_EPSILON;

typedef struct side {
    const vec3 *low, *high; /* its ends, in the order of compare_points */
    size_t triangle;
    int direction; /* 1 if the triangle walks it from low to high, else -1 */
} side;

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static int compare_points(const vec3 *a, const vec3 *b) {
    if (a->x != b->x) {
        return compare_numbers(a->x, b->x);
    }
    return a->y != b->y ? compare_numbers(a->y, b->y) : compare_numbers(a->z, b->z);
}

static int compare_sides(const void *first, const void *second) {
    const side *a = first, *b = second;
    int order = compare_points(a->low, b->low);
    return order != 0 ? order : compare_points(a->high, b->high);
}

static mesh_fault_kind check_triangle(const solid *mesh, const uint32_t corners[3]) {
    for (int i = 0; i < 3; i++) {
        if (corners[i] >= mesh->vertex_count) {
            return MESH_BAD_INDEX;
        }
        if (corners[i] == corners[(i + 1) % 3]) {
            return MESH_DEGENERATE;
        }
        if (!vec3_is_finite(mesh->vertices[corners[i]])) {
            return MESH_NO_VOLUME;
        }
    }
    return MESH_SOUND;
}

/* Fills `sides` with those of non-zero length, and returns how many there are. */
static size_t list_sides(const solid *mesh, side *sides) {
    size_t count = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i].corners;
        for (int corner = 0; corner < 3; corner++) {
            const vec3 *from = &mesh->vertices[corners[corner]];
            const vec3 *to = &mesh->vertices[corners[(corner + 1) % 3]];
            int order = compare_points(from, to);
            if (order != 0) {
                sides[count++] = order < 0 ? (side){from, to, i, 1} : (side){to, from, i, -1};
            }
        }
    }
    return count;
}

/* Returns the first triangle on an unbalanced edge. */
static mesh_fault check_sorted_sides(const side *sides, size_t count) {
    mesh_fault fault = {MESH_SOUND, 0};
    for (size_t start = 0, end = 0; start < count; start = end) {
        ptrdiff_t balance = 0;
        size_t first = SIZE_MAX;
        for (; end < count && compare_sides(&sides[start], &sides[end]) == 0; end++) {
            balance += sides[end].direction;
            first = sides[end].triangle < first ? sides[end].triangle : first;
        }
        if (balance != 0 && (fault.kind == MESH_SOUND || first < fault.triangle)) {
            fault = (mesh_fault){balance % 2 != 0 ? MESH_OPEN : MESH_MISWOUND, first};
        }
    }
    return fault;
}

static mesh_fault check_edges(const solid *mesh) {
    side *sides = calloc(mesh->triangle_count, 3 * sizeof *sides);
    if (!sides) {
        return (mesh_fault){MESH_NO_MEMORY, 0};
    }
    size_t count = list_sides(mesh, sides);
    qsort(sides, count, sizeof *sides, compare_sides);
    mesh_fault fault = check_sorted_sides(sides, count);
    free(sides);
    return fault;
}

/* Returns whether the volume is more than rounding the coordinates could give a flat mesh. */
static bool has_volume(const solid *mesh) {
    vec3 apex = mesh->vertices[mesh->triangles[0].corners[0]];
    double determinant = 0, magnitude = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i].corners;
        vec3 a = mesh->vertices[corners[0]];
        vec3 ab = vec3_subtract(mesh->vertices[corners[1]], a);
        vec3 ac = vec3_subtract(mesh->vertices[corners[2]], a);
        determinant += vec3_dot(vec3_subtract(a, apex), vec3_cross(ab, ac));
        magnitude += (vec3_length(a) + vec3_length(apex)) * vec3_length(ab) * vec3_length(ac);
    }
    return fabs(determinant) > VOLUME_TOLERANCE * magnitude;
}

mesh_fault mesh_check(const solid *mesh) {
    if (mesh->triangle_count == 0) {
        return (mesh_fault){MESH_NO_VOLUME, 0};
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        mesh_fault_kind kind = check_triangle(mesh, mesh->triangles[i].corners);
        if (kind != MESH_SOUND) {
            return (mesh_fault){kind, i};
        }
    }
    mesh_fault fault = check_edges(mesh);
    if (fault.kind == MESH_SOUND && !has_volume(mesh)) {
        fault.kind = MESH_NO_VOLUME;
    }
    return fault;
}
