#include "physics/collision/convex.h"

#include <stdlib.h>

#include "physics/collision/slice.h"

/* A flat mesh is given this much thickness, as a share of its size, so that it has an inside. */
static const double LEAST_THICKNESS = 1e-9;

static void shape_primitive(const solid *given, convex *shape) {
    if (given->kind == SOLID_BOX) {
        shape->half_size = vec3_scale(0.5, given->size);
        shape->reach = solid_reach(given);
    } else if (given->kind == SOLID_CYLINDER || given->kind == SOLID_CONE) {
        shape->half_size = (vec3){given->radius, given->radius, given->height / 2};
        shape->reach = solid_reach(given);
    } else {
        shape->reach = shape->half_size.z = given->kind == SOLID_CAPSULE ? given->height / 2 : 0;
        shape->rounding = given->radius;
    }
}

static void shape_as_bounds(const solid *given, convex *shape) {
    vec3 low = given->vertices[0], high = low;
    for (size_t i = 1; i < given->vertex_count; i++) {
        low = vec3_lesser(low, given->vertices[i]);
        high = vec3_greater(high, given->vertices[i]);
    }
    double least = LEAST_THICKNESS * vec3_distance(low, high);
    shape->kind = SOLID_BOX;
    shape->middle = vec3_scale(0.5, vec3_add(low, high));
    shape->half_size =
        vec3_greater(vec3_scale(0.5, vec3_subtract(high, low)), (vec3){least, least, least});
    shape->reach = vec3_length(shape->half_size);
}

/* Returns false if memory has run out. */
static bool shape_mesh(const solid *given, convex *shape) {
    shape_as_bounds(given, shape);
    hull *mesh = malloc(sizeof *mesh);
    if (!mesh) {
        return false;
    }
    hull_outcome outcome =
        hull_build(given->vertices, given->vertex_count, shape->middle, shape->half_size, mesh);
    if (outcome != HULL_BUILT) {
        free(mesh);
        return outcome == HULL_REFUSED;
    }
    shape->kind = SOLID_MESH;
    shape->mesh = mesh;
    shape->reach = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        shape->reach = greater(shape->reach, vec3_length(mesh->vertices[i]));
    }
    return true;
}

static void weigh(const solid *given, convex *shape) {
    mass_properties unit = solid_mass(given, 1);
    shape->volume = unit.mass;
    shape->centroid = unit.mass > 0 ? vec3_subtract(unit.center, shape->middle) : (vec3){0, 0, 0};
    shape->fill = 1;
    if (given->kind == SOLID_MESH) {
        slice whole = slice_below(shape, (vec3){0, 0, 1}, shape->half_size.z);
        shape->fill = unit.mass / whole.volume;
        shape->bias = vec3_add_scaled(shape->centroid, -1 / whole.volume, whole.moment);
    }
}

convex *convex_create(const solid *shape) {
    convex *made = calloc(1, sizeof *made);
    if (!made) {
        return NULL;
    }
    made->kind = shape->kind;
    if (shape->kind != SOLID_MESH) {
        shape_primitive(shape, made);
    } else if (!shape_mesh(shape, made)) {
        free(made);
        return NULL;
    }
    weigh(shape, made);
    return made;
}

void convex_destroy(convex *shape) {
    if (shape) {
        free(shape->mesh);
        free(shape);
    }
}

static vec3 disc_support(double radius, double z, vec3 direction) {
    double across = sqrt(direction.x * direction.x + direction.y * direction.y);
    double scale = across > 0 ? radius / across : 0;
    return (vec3){scale * direction.x, scale * direction.y, z};
}

vec3 convex_support(const convex *shape, vec3 direction) {
    vec3 half = shape->half_size;
    switch (shape->kind) {
    case SOLID_MESH:
        return shape->mesh->vertices[hull_furthest(shape->mesh, direction)];
    case SOLID_CYLINDER:
        return disc_support(half.x, copysign(half.z, direction.z), direction);
    case SOLID_CONE: {
        vec3 rim = disc_support(half.x, -half.z, direction), apex = {0, 0, half.z};
        return vec3_dot(rim, direction) > vec3_dot(apex, direction) ? rim : apex;
    }
    default: /* A point and a segment are thin boxes. */
        return (vec3){copysign(half.x, direction.x), copysign(half.y, direction.y),
                      copysign(half.z, direction.z)};
    }
}

vec3 placed_support(const placed_convex *part, vec3 direction) {
    return placed_point(part, convex_support(part->shape, mat3_apply(part->axes, direction)));
}

double placed_extent(const placed_convex *part, vec3 direction) {
    vec3 own = mat3_apply(part->axes, direction);
    return vec3_dot(part->centre, direction) + vec3_dot(convex_support(part->shape, own), own) +
           part->shape->rounding;
}
