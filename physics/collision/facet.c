#include "physics/collision/facet.h"

/* The names of points on shapes of revolution. A rim takes MOST_RIM_POINTS of them. */
enum { LOWER_RIM = 0, UPPER_RIM = MOST_RIM_POINTS, LOWER_END = 2 * MOST_RIM_POINTS, UPPER_END };

/* A box's corner is named by a bit for each axis on which it is positive. The faces are -x, +x, -y
 * and so on. */
static const uint8_t BOX_CORNERS[BOX_FACES][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                                  {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
static const vec3 BOX_NORMALS[BOX_FACES] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                            {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};

/* Of a sixteenth of a turn, and its multiples. */
static const double COSINES[MOST_RIM_POINTS] = {
    1,  0.92387953251128674,  M_SQRT1_2,  0.38268343236508977,
    0,  -0.38268343236508977, -M_SQRT1_2, -0.92387953251128674,
    -1, -0.92387953251128674, -M_SQRT1_2, -0.38268343236508977,
    0,  0.38268343236508977,  M_SQRT1_2,  0.92387953251128674};

static void add_point(facet *found, vec3 point, uint32_t name) {
    found->points[found->count] = point;
    found->names[found->count++] = (uint8_t)name;
}

void facet_of_face(const convex *shape, uint32_t face, facet *found) {
    found->count = 0;
    if (shape->mesh) {
        const hull_face *own = &shape->mesh->faces[face];
        found->normal = own->normal;
        for (uint32_t i = 0; i < own->count; i++) {
            uint32_t name = shape->mesh->corners[own->first + i];
            add_point(found, shape->mesh->vertices[name], name);
        }
        return;
    }
    vec3 half = shape->half_size;
    found->normal = BOX_NORMALS[face];
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t name = BOX_CORNERS[face][i];
        vec3 corner = {name & 1 ? half.x : -half.x, name & 2 ? half.y : -half.y,
                       name & 4 ? half.z : -half.z};
        add_point(found, corner, name);
    }
}

static uint32_t box_face_toward(vec3 direction) {
    unsigned axis = vec3_greatest_axis(vec3_abs(direction));
    return 2 * axis + (vec3_component(direction, axis) > 0);
}

static uint32_t hull_face_toward(const hull *mesh, vec3 direction) {
    uint64_t furthest = UINT64_C(1) << hull_furthest(mesh, direction);
    uint32_t best = 0;
    double most = -INFINITY;
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        double facing = vec3_dot(mesh->faces[i].normal, direction);
        if ((mesh->faces[i].vertices & furthest) && facing > most) {
            most = facing;
            best = i;
        }
    }
    return best;
}

/* Returns `v`, which is across z, turned about z by so many sixteenths of a turn. */
static vec3 turn_by_steps(vec3 v, uint32_t steps) {
    double cosine = COSINES[steps % MOST_RIM_POINTS];
    double sine = COSINES[(steps + 3 * MOST_RIM_POINTS / 4) % MOST_RIM_POINTS];
    return (vec3){cosine * v.x - sine * v.y, sine * v.x + cosine * v.y, 0};
}

/* Returns the multiple of `stride` steps from x that comes nearest to `lean`. */
static uint32_t nearest_step(vec3 lean, uint32_t stride) {
    uint32_t nearest = 0;
    double most = 0;
    for (uint32_t step = 0; step < MOST_RIM_POINTS; step += stride) {
        double along = vec3_dot(turn_by_steps((vec3){1, 0, 0}, step), lean);
        if (along > most) {
            most = along;
            nearest = step;
        }
    }
    return nearest;
}

static void add_disc(const placed_convex *part, vec3 direction, uint32_t rim_points, double slop,
                     facet *found) {
    bool upper = direction.z > 0;
    double radius = part->shape->half_size.x, z = copysign(part->shape->half_size.z, direction.z);
    vec3 lean = {radius * direction.x, radius * direction.y, 0};
    double leaning = clamped(2 * vec3_length(lean) / slop - 1, 0, 1);
    uint32_t stride = MOST_RIM_POINTS / rim_points, nearest = nearest_step(lean, stride);
    vec3 fixed = turn_by_steps((vec3){(1 - leaning) * slop, 0, 0}, nearest);
    vec3 spoke = vec3_unit(vec3_add_scaled(fixed, leaning, lean));
    /* On a leaning wheel, the points beside the furthest move towards the plane and never reach it.
     * If the solver would think that they do, only the furthest and its opposite are given. */
    bool wheeling = leaning == 1 && part->whirl > PI / (2 * rim_points);
    found->normal = (vec3){0, 0, upper ? 1 : -1};
    for (uint32_t i = 0; i < MOST_RIM_POINTS; i += stride) {
        uint32_t step = upper ? i : (MOST_RIM_POINTS - i) % MOST_RIM_POINTS;
        uint32_t turn = step + MOST_RIM_POINTS - nearest;
        if (!wheeling || turn % (MOST_RIM_POINTS / 2) == 0) {
            vec3 point = vec3_add_scaled((vec3){0, 0, z}, radius, turn_by_steps(spoke, turn));
            uint32_t name = wheeling ? turn % MOST_RIM_POINTS : step;
            add_point(found, point, (upper ? UPPER_RIM : LOWER_RIM) + name);
        }
    }
}

/* Adds the straight line up the side of a cylinder or a cone. */
static void add_side(const convex *shape, vec3 direction, facet *found) {
    vec3 half = shape->half_size;
    vec3 spoke = vec3_scale(half.x, vec3_unit((vec3){direction.x, direction.y, 0}));
    vec3 top = shape->kind == SOLID_CONE ? (vec3){0, 0, 0} : spoke;
    add_point(found, (vec3){spoke.x, spoke.y, -half.z}, LOWER_END);
    add_point(found, (vec3){top.x, top.y, half.z}, UPPER_END);
}

static bool shows_disc(const convex *shape, vec3 direction) {
    double across = sqrt(direction.x * direction.x + direction.y * direction.y);
    if (shape->kind == SOLID_CYLINDER) {
        return fabs(direction.z) > across;
    }
    vec3 slope = vec3_unit((vec3){2 * shape->half_size.z, 0, shape->half_size.x});
    return -direction.z > slope.x * across + slope.z * direction.z;
}

static void add_rounded(const convex *shape, vec3 direction, facet *found) {
    vec3 skin = vec3_scale(shape->rounding, direction);
    add_point(found, vec3_subtract(skin, shape->half_size), LOWER_END);
    if (shape->reach > 0) {
        add_point(found, vec3_add(skin, shape->half_size), UPPER_END);
    }
}

void facet_toward(const placed_convex *part, vec3 direction, uint32_t rim_points, double slop,
                  facet *found) {
    const convex *shape = part->shape;
    vec3 own = mat3_apply(part->axes, direction);
    found->count = 0;
    found->normal = (vec3){0, 0, 0};
    if (shape->kind == SOLID_BOX) {
        facet_of_face(shape, box_face_toward(own), found);
    } else if (shape->kind == SOLID_MESH) {
        facet_of_face(shape, hull_face_toward(shape->mesh, own), found);
    } else if (shape->kind == SOLID_SPHERE || shape->kind == SOLID_CAPSULE) {
        add_rounded(shape, own, found);
    } else if (shows_disc(shape, own)) {
        add_disc(part, own, rim_points, slop, found);
    } else {
        add_side(shape, own, found);
    }
    found->normal = axes_outward(&part->axes, found->normal);
    for (uint32_t i = 0; i < found->count; i++) {
        found->points[i] = placed_point(part, found->points[i]);
    }
}
