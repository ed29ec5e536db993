/* The pushes give the whole body's motion, by Newton's and Euler's equations. One pass from the
 * leaves of a spanning tree then gives the loads that carry each part along with it, and
 * truss_loops.c shares them out where there are loops. Each link's sums are about its own anchor,
 * so that distance from the origin costs no accuracy. */
#include "physics/rigid/truss.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "physics/rigid/truss_loops.h"

struct truss {
    truss_tree tree;
    truss_loops *loops;      /* Null if there are none. */
    mass_properties *masses; /* By link. */
    wrench *pushes;          /* By link. */
    wrench *loads;           /* By member. */
    wrench outside;          /* All the pushes, about the centre. */

    /* Of the whole. */
    vec3 centre;
    double inverse_mass;
    mat3 to_principal;
    vec3 moments, inverse_moments;
};

/* The acceleration of the point at r from the centre is `linear` + `gradient` r. */
typedef struct acceleration_field {
    vec3 linear, angular, spin;
    mat3 gradient;
} acceleration_field;

static vec3 each_times(vec3 a, vec3 b) {
    return (vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

/* Round-off may leave a needle no moment about its own axis. */
static double inverse_moment(double moment, vec3 all) {
    double positive = moment > 0 ? moment : DBL_EPSILON * (all.x + all.y + all.z);
    return positive > 0 ? 1 / positive : 0;
}

static void weigh(truss *frame, const truss_def *def) {
    for (size_t part = 0; part < def->part_count; part++) {
        frame->masses[frame->tree.link_of[part]] = def->masses[part];
    }
    mass_properties whole = mass_sum(def->masses, def->part_count);
    principal_inertia inertia = inertia_principal(whole.inertia);
    vec3 moments = inertia.moments;
    frame->centre = whole.center;
    frame->inverse_mass = whole.mass > 0 ? 1 / whole.mass : 0;
    frame->to_principal = mat3_from_quat(quat_inverse(inertia.frame));
    frame->moments = moments;
    frame->inverse_moments =
        (vec3){inverse_moment(moments.x, moments), inverse_moment(moments.y, moments),
               inverse_moment(moments.z, moments)};
}

static build_result build(truss *frame, const truss_def *def) {
    frame->masses = calloc(def->part_count, sizeof *frame->masses);
    frame->pushes = calloc(def->part_count, sizeof *frame->pushes);
    frame->loads = calloc(def->edge_count + 1, sizeof *frame->loads);
    if (!frame->masses || !frame->pushes || !frame->loads || !truss_tree_grow(def, &frame->tree)) {
        return BUILD_NO_MEMORY;
    }
    weigh(frame, def);
    return frame->tree.member_count > frame->tree.link_count
               ? truss_loops_create(&frame->tree, &frame->loops)
               : BUILD_DONE;
}

build_result truss_create(const truss_def *def, truss **created) {
    *created = NULL;
    truss *frame = calloc(1, sizeof *frame);
    if (!frame) {
        return BUILD_NO_MEMORY;
    }
    build_result result = build(frame, def);
    if (result == BUILD_DONE) {
        *created = frame;
    } else {
        truss_destroy(frame);
    }
    return result;
}

void truss_destroy(truss *frame) {
    if (frame) {
        truss_loops_destroy(frame->loops);
        truss_tree_free(&frame->tree);
        free(frame->masses);
        free(frame->pushes);
        free(frame->loads);
        free(frame);
    }
}

void truss_clear(truss *frame) {
    memset(frame->pushes, 0, frame->tree.link_count * sizeof *frame->pushes);
    frame->outside = (wrench){0};
}

void truss_push(truss *frame, size_t part, wrench push, vec3 about) {
    truss_tree_add(&frame->tree, frame->pushes, frame->tree.link_of[part], 1, push, about);
    frame->outside = wrench_gathered(frame->outside, 1, push, vec3_subtract(about, frame->centre));
}

/* Solves Euler's equations in principal axes, where a slender body loses no digits. */
static vec3 angular_acceleration(const truss *frame, vec3 angular_velocity) {
    vec3 spin = mat3_apply(frame->to_principal, angular_velocity);
    vec3 torque = vec3_subtract(mat3_apply(frame->to_principal, frame->outside.torque),
                                vec3_cross(spin, each_times(frame->moments, spin)));
    return mat3_apply(mat3_transpose(frame->to_principal),
                      each_times(frame->inverse_moments, torque));
}

/* The gradient takes r to α × r + ω × (ω × r). */
static acceleration_field field_of(const truss *frame, vec3 w) {
    vec3 a = angular_acceleration(frame, w);
    const mat3 gradient = {{-w.y * w.y - w.z * w.z, w.x * w.y - a.z, w.x * w.z + a.y},
                           {w.x * w.y + a.z, -w.x * w.x - w.z * w.z, w.y * w.z - a.x},
                           {w.x * w.z - a.y, w.y * w.z + a.x, -w.x * w.x - w.y * w.y}};
    return (acceleration_field){vec3_scale(frame->inverse_mass, frame->outside.force), a, w,
                                gradient};
}

/* Returns the force, and the torque about its centre, that `part` needs to follow the field. */
static wrench wrench_to_follow(const mass_properties *part, vec3 centre,
                               const acceleration_field *field) {
    vec3 relative = mat3_apply(field->gradient, vec3_subtract(part->center, centre));
    vec3 gyroscopic = vec3_cross(field->spin, mat3_apply(part->inertia, field->spin));
    return (wrench){vec3_scale(part->mass, vec3_add(field->linear, relative)),
                    vec3_add(mat3_apply(part->inertia, field->angular), gyroscopic)};
}

void truss_solve(truss *frame, vec3 angular_velocity) {
    const truss_tree *tree = &frame->tree;
    const acceleration_field field = field_of(frame, angular_velocity);
    wrench *loads = frame->loads;
    memset(loads, 0, tree->member_count * sizeof *loads);
    for (size_t link = tree->link_count - 1; link > 0; link--) {
        const truss_member *member = &tree->members[link];
        const mass_properties *part = &frame->masses[link];
        wrench load = {vec3_subtract(loads[link].force, frame->pushes[link].force),
                       vec3_subtract(loads[link].torque, frame->pushes[link].torque)};
        load = wrench_gathered(load, 1, wrench_to_follow(part, frame->centre, &field),
                               vec3_subtract(part->center, member->anchor));
        loads[link] = load;
        truss_tree_add(tree, loads, member->from, 1, load, member->anchor);
    }
    if (frame->loops) {
        truss_loops_share(frame->loops, loads);
    }
}

wrench truss_load(const truss *frame, size_t edge) {
    member_use use = frame->tree.member_of[edge];
    wrench load = frame->loads[use.member];
    return use.reversed ? (wrench){vec3_scale(-1, load.force), vec3_scale(-1, load.torque)} : load;
}
