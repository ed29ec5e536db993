/* The pushes give the whole body's motion, by Newton's and Euler's equations. A member of the
 * spanning tree carries what the limb beyond it needs to follow that motion, less the pushes on
 * that limb, and truss_loops.c then shares those loads out where there are loops. Each limb is
 * weighed once, so limbs need not wait for each other and go two at a time. Sums are about a link's
 * own anchor, so that distance from the origin costs no accuracy. */
#include "physics/rigid/truss.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#define LANE_COUNT 2
#include "physics/math/lane_algebra.h"
#include "physics/rigid/truss_loops.h"

/* A link and all beyond it, as one body. */
typedef struct limb_lanes {
    lanes mass;
    lvec offset; /* m, of its centre from the whole's */
    lvec arm;    /* m, of its centre from its anchor */
    lmat inertia;
} limb_lanes;

struct truss {
    truss_tree tree;
    truss_loops *loops; /* Null if there are none. */
    limb_lanes *limbs;  /* From link 1 on. */
    wrench *loads;      /* By member, and one more for a spare lane. */

    wrench *pushes;      /* By link. */
    wrench *limb_pushes; /* Likewise. */
    size_t pushed_end;   /* No link from here on has been pushed. */
    wrench outside;      /* All the pushes, about the centre. */

    /* Of the whole. */
    vec3 centre;
    double inverse_mass;
    mat3 to_principal;
    vec3 moments, inverse_moments;
};

/* The acceleration of the point at r from the centre is `linear` + `gradient` r. */
typedef struct acceleration_field {
    lvec linear, angular, spin;
    lmat gradient;
} acceleration_field;

static vec3 each_times(vec3 a, vec3 b) {
    return (vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

/* Round-off may leave a needle no moment about its own axis. */
static double inverse_moment(double moment, vec3 all) {
    double positive = moment > 0 ? moment : DBL_EPSILON * (all.x + all.y + all.z);
    return positive > 0 ? 1 / positive : 0;
}

static void weigh_whole(truss *frame, const truss_def *def) {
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

/* Centres are taken from each link's anchor while they are summed. */
static bool weigh_limbs(truss *frame, const truss_def *def) {
    const truss_member *members = frame->tree.members;
    mass_properties *limbs = calloc(def->part_count, sizeof *limbs);
    if (!limbs) {
        return false;
    }
    for (size_t part = 0; part < def->part_count; part++) {
        uint32_t link = frame->tree.link_of[part];
        limbs[link] = def->masses[part];
        limbs[link].center = vec3_subtract(limbs[link].center, members[link].anchor);
    }
    for (size_t link = def->part_count - 1; link > 0; link--) {
        const truss_member *member = &members[link];
        mass_properties limb = limbs[link];
        vec3 offset = vec3_add(limb.center, vec3_subtract(member->anchor, frame->centre));
        limb_lanes *packed = &frame->limbs[(link - 1) / LANE_COUNT];
        size_t lane = (link - 1) % LANE_COUNT;
        LANE(packed->mass, lane) = limb.mass;
        LANE_PUT(packed->offset, lane, offset);
        LANE_PUT(packed->arm, lane, limb.center);
        LANE_PUT(packed->inertia, lane, limb.inertia);
        limb.center =
            vec3_add(limb.center, vec3_subtract(member->anchor, members[member->from].anchor));
        limbs[member->from] = mass_sum((mass_properties[]){limbs[member->from], limb}, 2);
    }
    free(limbs);
    return true;
}

static build_result build(truss *frame, const truss_def *def) {
    weigh_whole(frame, def);
    frame->limbs = calloc(def->part_count / LANE_COUNT + 1, sizeof *frame->limbs);
    frame->loads = calloc(def->edge_count + 2, sizeof *frame->loads);
    frame->pushes = calloc(def->part_count, sizeof *frame->pushes);
    frame->limb_pushes = calloc(def->part_count, sizeof *frame->limb_pushes);
    if (!frame->limbs || !frame->loads || !frame->pushes || !frame->limb_pushes ||
        !truss_tree_grow(def, &frame->tree) || !weigh_limbs(frame, def)) {
        return BUILD_NO_MEMORY;
    }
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
        free(frame->limbs);
        free(frame->limb_pushes);
        free(frame->pushes);
        free(frame->loads);
        free(frame);
    }
}

void truss_clear(truss *frame) {
    memset(frame->pushes, 0, frame->pushed_end * sizeof *frame->pushes);
    frame->pushed_end = 0;
    frame->outside = (wrench){0};
}

void truss_push(truss *frame, size_t part, wrench push, vec3 about) {
    uint32_t link = frame->tree.link_of[part];
    truss_tree_add(&frame->tree, frame->pushes, link, 1, push, about);
    frame->pushed_end = link < frame->pushed_end ? frame->pushed_end : link + 1;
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

static lvec in_every_lane(vec3 v) {
    return (lvec){lanes_of(v.x), lanes_of(v.y), lanes_of(v.z)};
}

/* The gradient takes r to α × r + ω × (ω × r). */
static acceleration_field field_of(const truss *frame, vec3 w) {
    vec3 a = angular_acceleration(frame, w);
    const mat3 gradient = {{-w.y * w.y - w.z * w.z, w.x * w.y - a.z, w.x * w.z + a.y},
                           {w.x * w.y + a.z, -w.x * w.x - w.z * w.z, w.y * w.z - a.x},
                           {w.x * w.z - a.y, w.y * w.z + a.x, -w.x * w.x - w.y * w.y}};
    return (acceleration_field){
        in_every_lane(vec3_scale(frame->inverse_mass, frame->outside.force)),
        in_every_lane(a),
        in_every_lane(w),
        {in_every_lane(gradient.x), in_every_lane(gradient.y), in_every_lane(gradient.z)}};
}

static void carry_limbs(truss *frame, const acceleration_field *field) {
    const limb_lanes *limb = frame->limbs;
    for (size_t link = 1; link < frame->tree.link_count; link += LANE_COUNT, limb++) {
        lmat inertia = lmat_mirrored(limb->inertia);
        lvec force = lvec_scale(limb->mass,
                                lvec_add(field->linear, lmat_apply(field->gradient, limb->offset)));
        lvec gyroscopic = lvec_cross(field->spin, lmat_apply(inertia, field->spin));
        lvec torque = lvec_add(lvec_add(lmat_apply(inertia, field->angular), gyroscopic),
                               lvec_cross(limb->arm, force));
        wrench *loads = &frame->loads[link];
        loads[0] =
            (wrench){{force.x[0], force.y[0], force.z[0]}, {torque.x[0], torque.y[0], torque.z[0]}};
        loads[1] =
            (wrench){{force.x[1], force.y[1], force.z[1]}, {torque.x[1], torque.y[1], torque.z[1]}};
    }
}

static void subtract_pushes(truss *frame) {
    wrench *sums = frame->limb_pushes, *loads = frame->loads;
    memcpy(sums, frame->pushes, frame->pushed_end * sizeof *sums);
    for (size_t link = frame->pushed_end; link-- > 1;) {
        const truss_member *member = &frame->tree.members[link];
        truss_tree_add(&frame->tree, sums, member->from, 1, sums[link], member->anchor);
        loads[link].force = vec3_subtract(loads[link].force, sums[link].force);
        loads[link].torque = vec3_subtract(loads[link].torque, sums[link].torque);
    }
}

void truss_solve(truss *frame, vec3 angular_velocity) {
    const acceleration_field field = field_of(frame, angular_velocity);
    carry_limbs(frame, &field);
    subtract_pushes(frame);
    if (frame->loops) {
        truss_loops_share(frame->loops, frame->loads);
    }
}

wrench truss_load(const truss *frame, size_t edge) {
    member_use use = frame->tree.member_of[edge];
    wrench load = frame->loads[use.member];
    return use.reversed ? (wrench){vec3_scale(-1, load.force), vec3_scale(-1, load.torque)} : load;
}
