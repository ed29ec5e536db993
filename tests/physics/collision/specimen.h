/* Bodies of one part for the collision tests, and what is known of them without the code under
 * test: their extents from solid_extent, and their insides in closed form. */
#ifndef TESTS_PHYSICS_COLLISION_SPECIMEN_H
#define TESTS_PHYSICS_COLLISION_SPECIMEN_H

#include "physics/collision/touch.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

enum { KIND_COUNT = SOLID_MESH + 1 };

#define STEP 0.02
#define WHOLE_STEP ((touch_window){0, STEP})
#define X_AXIS ((vec3){1, 0, 0})
#define Y_AXIS ((vec3){0, 1, 0})
#define Z_AXIS ((vec3){0, 0, 1})

/* A random mesh is an octahedron with diagonals `form.size`, about a centre off its origin. */
typedef struct specimen {
    solid form;
    vec3 vertices[6], centre;
    convex *shape;
    collider *parts;
    rigid_motion motion;
} specimen;

static inline solid box_of(double x, double y, double z) {
    return (solid){.kind = SOLID_BOX, .size = {x, y, z}};
}

static inline solid round_of(solid_kind kind, double radius, double height) {
    return (solid){.kind = kind, .radius = radius, .height = height};
}

static inline void specimen_make(specimen *made, solid form, vec3 position) {
    made->form = form;
    made->shape = convex_create(&form);
    assert_non_null(made->shape);
    made->parts = collider_create(&(collider_part){made->shape, TRANSFORM_IDENTITY, 7}, 1);
    assert_non_null(made->parts);
    made->motion = (rigid_motion){.position = position, .rotation = QUAT_IDENTITY};
}

static inline void specimen_free(specimen *made) {
    collider_destroy(made->parts);
    convex_destroy(made->shape);
}

static inline vec3 random_direction(random_source *source) {
    return quat_rotate(random_rotation(source), Z_AXIS);
}

/* Makes one about `scale` [m] across, at the origin and turned anyhow. */
static inline void specimen_random(specimen *made, random_source *source, int kind, double scale) {
    static const triangle faces[] = {{{0, 2, 4}}, {{2, 1, 4}}, {{1, 3, 4}}, {{3, 0, 4}},
                                     {{2, 0, 5}}, {{1, 2, 5}}, {{3, 1, 5}}, {{0, 3, 5}}};
    vec3 size = vec3_scale(scale, vec3_add((vec3){1.1, 1.1, 1.1}, random_vec3(source, 0.9)));
    made->centre = random_vec3(source, scale / 20);
    const vec3 spokes[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
    for (int i = 0; i < 6; i++) {
        made->vertices[i] = vec3_add_scaled(made->centre, i % 2 ? -0.5 : 0.5, spokes[i / 2]);
    }
    solid form = {(solid_kind)kind, size, size.x / 2, size.z, made->vertices, 6, faces, 8};
    specimen_make(made, form, (vec3){0, 0, 0});
    made->motion.rotation = random_rotation(source);
}

static inline transform specimen_place(const specimen *body, double time) {
    const rigid_motion *motion = &body->motion;
    double angle = vec3_length(motion->angular_velocity) * time;
    return (transform){
        vec3_add_scaled(motion->position, time, motion->velocity),
        quat_multiply(quat_about(vec3_unit(motion->angular_velocity), angle), motion->rotation)};
}

static inline double specimen_extent(const specimen *body, vec3 direction, double time) {
    transform place = specimen_place(body, time);
    return vec3_dot(place.position, direction) +
           solid_extent(&body->form, quat_unrotate(place.rotation, direction));
}

/* Returns a height [m] of the point at `arm` over the surface: its distance, except outside an
 * edge, where it is less. */
static inline double specimen_height(const specimen *body, vec3 arm, double time) {
    const solid *form = &body->form;
    vec3 p = quat_unrotate(specimen_place(body, time).rotation, arm), s = form->size;
    double across = hypot(p.x, p.y), half = form->height / 2, r = form->radius;
    switch (form->kind) {
    case SOLID_BOX:
        return fmax(fmax(fabs(p.x) - s.x / 2, fabs(p.y) - s.y / 2), fabs(p.z) - s.z / 2);
    case SOLID_SPHERE:
        return vec3_length(p) - r;
    case SOLID_CYLINDER:
        return fmax(across - r, fabs(p.z) - half);
    case SOLID_CAPSULE:
        return hypot(across, fmax(fabs(p.z) - half, 0)) - r;
    case SOLID_CONE:
        return fmax(-half - p.z, (2 * half * across + r * (p.z - half)) / hypot(2 * half, r));
    default:
        p = vec3_subtract(p, body->centre);
        return (fabs(p.x) / s.x + fabs(p.y) / s.y + fabs(p.z) / s.z - 0.5) /
               vec3_length((vec3){1 / s.x, 1 / s.y, 1 / s.z});
    }
}

static inline double room_along(const specimen pair[2], vec3 normal, double time) {
    return -specimen_extent(&pair[1], vec3_scale(-1, normal), time) -
           specimen_extent(&pair[0], normal, time);
}

/* Returns the most room that a random climb from `normal` finds: a lower bound on the separation.
 */
static inline double climb_room(const specimen pair[2], vec3 normal, double time,
                                random_source *source) {
    double most = room_along(pair, normal, time);
    for (int trial = 0; trial < 400; trial++) {
        vec3 other = vec3_unit(vec3_add(normal, random_vec3(source, 4 * pow(0.97, trial))));
        double room = room_along(pair, other, time);
        if (room > most) {
            most = room;
            normal = other;
        }
    }
    return most;
}

/* Returns the only touch in `list`, or one with no points, and frees the list. */
static inline touch only_touch(touch_list *list) {
    assert_in_range(list->count, 0, 1);
    touch found = list->count ? list->items[0] : (touch){0};
    free(list->items);
    return found;
}

static inline touch touch_of(const specimen pair[2], touch_window window) {
    touch_list list = {0};
    assert_true(touch_bodies(&(moving_collider){pair[0].parts, pair[0].motion},
                             &(moving_collider){pair[1].parts, pair[1].motion}, window, &list));
    return only_touch(&list);
}

static inline touch landing_of(ground_shape ground, const specimen *body) {
    touch_list list = {0};
    assert_true(
        touch_ground(ground, &(moving_collider){body->parts, body->motion}, WHOLE_STEP, &list));
    return only_touch(&list);
}

static inline double least_separation(const touch *found) {
    double least = INFINITY;
    for (uint32_t i = 0; i < found->count; i++) {
        least = fmin(least, found->points[i].separation);
    }
    return least;
}

static inline double speed_along(const specimen *body, vec3 arm, vec3 normal) {
    const rigid_motion *motion = &body->motion;
    return vec3_dot(normal, vec3_add(motion->velocity, vec3_cross(motion->angular_velocity, arm)));
}

/* Returns when [s] the solver would see the first point close. A null `first` is the ground. */
static inline double time_of_closing(const touch *found, const specimen *first,
                                     const specimen *second) {
    double soonest = INFINITY;
    for (const touch_point *p = found->points; p < found->points + found->count; p++) {
        double closing = (first ? speed_along(first, p->arms[0], found->normal) : 0) -
                         speed_along(second, p->arms[1], found->normal);
        soonest = closing > 0 ? fmin(soonest, p->separation / closing) : soonest;
    }
    return soonest;
}

/* The two have the same features, all different, at about the same places on the second body. */
static inline void assert_same_features(const touch *got, const touch *want, double tolerance) {
    assert_int_equal(got->count, want->count);
    for (const touch_point *p = want->points; p < want->points + want->count; p++) {
        int matches = 0;
        for (const touch_point *q = got->points; q < got->points + got->count; q++) {
            if (q->feature == p->feature) {
                assert_vec3_near(q->arms[1], p->arms[1], tolerance);
                matches++;
            }
        }
        assert_int_equal(matches, 1);
    }
}

#endif
