/* The pushes give the whole body's motion, by Newton's and Euler's equations. A member of the
 * spanning tree carries what the limb beyond it needs to follow that motion, less the pushes on
 * that limb, and truss_loops.c then shares those loads out where there are loops. Each limb is
 * weighed once, so limbs need not wait for each other and go in lanes. Sums are about a link's
 * own anchor, so that distance from the origin costs no accuracy. */
#include "physics/rigid/truss.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "physics/rigid/kernel/builds.h"
#include "physics/rigid/truss_loops.h"

struct truss {
    truss_tree tree;
    truss_loops *loops; /* Null if there are none. */
    limb_block *limbs;  /* From link 1 on. */
    wrench *loads;      /* By member, and then room for spare lanes. */

    quat rotation;
    vec3 spin;           /* In its own axes. */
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

static void put_vector(double rows[3][LIMBS_A_BLOCK], size_t slot, vec3 v) {
    rows[0][slot] = v.x;
    rows[1][slot] = v.y;
    rows[2][slot] = v.z;
}

/* The limb's centre is from its anchor, and `offset` is the same point from the whole's centre. */
static void put_limb(limb_block *limbs, size_t index, const mass_properties *limb, vec3 offset) {
    limb_block *shared = &limbs[index / LIMBS_A_BLOCK];
    size_t slot = index % LIMBS_A_BLOCK;
    const mat3 *inertia = &limb->inertia;
    shared->mass[slot] = limb->mass;
    put_vector(shared->offset, slot, offset);
    put_vector(shared->arm, slot, limb->center);
    put_vector(shared->moments, slot, (vec3){inertia->x.x, inertia->y.y, inertia->z.z});
    put_vector(shared->products, slot, (vec3){inertia->y.z, inertia->x.z, inertia->x.y});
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
        put_limb(frame->limbs, link - 1, &limb, offset);
        limb.center =
            vec3_add(limb.center, vec3_subtract(member->anchor, members[member->from].anchor));
        limbs[member->from] = mass_sum((mass_properties[]){limbs[member->from], limb}, 2);
    }
    free(limbs);
    return true;
}

static limb_block *allocate_limbs(size_t count) {
    size_t size = (count / LIMBS_A_BLOCK + 1) * sizeof(limb_block);
    limb_block *limbs = aligned_alloc(_Alignof(limb_block), size);
    return limbs ? memset(limbs, 0, size) : NULL;
}

static build_result build(truss *frame, const truss_def *def) {
    weigh_whole(frame, def);
    frame->limbs = allocate_limbs(def->part_count - 1);
    frame->loads = calloc(def->edge_count + LIMBS_A_BLOCK, sizeof *frame->loads);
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

void truss_begin(truss *frame, const rigid_motion *motion) {
    frame->rotation = motion->rotation;
    frame->spin = quat_unrotate(motion->rotation, motion->angular_velocity);
    if (frame->pushed_end > 0) {
        memset(frame->pushes, 0, frame->pushed_end * sizeof *frame->pushes);
    }
    frame->pushed_end = 0;
    frame->outside = (wrench){0};
}

void truss_push(truss *frame, size_t part, const wrench *push, const vec3 *about) {
    wrench own = {quat_unrotate(frame->rotation, push->force),
                  quat_unrotate(frame->rotation, push->torque)};
    uint32_t link = frame->tree.link_of[part];
    if (link > 0) { /* The root is in no limb. */
        truss_tree_add(&frame->tree, frame->pushes, link, 1, own, *about);
        frame->pushed_end = link < frame->pushed_end ? frame->pushed_end : link + 1;
    }
    frame->outside = wrench_gathered(frame->outside, 1, own, vec3_subtract(*about, frame->centre));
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

void truss_solve(truss *frame, simd_level simd) {
    const acceleration_field field = field_of(frame, frame->spin);
    rigid_kernel_for(simd)->carry(frame->limbs, frame->tree.link_count - 1, &field,
                                  frame->loads + 1);
    if (frame->pushed_end > 0) {
        subtract_pushes(frame);
    }
    if (frame->loops) {
        truss_loops_share(frame->loops, frame->loads);
    }
}

wrench truss_load(const truss *frame, size_t edge) {
    member_use use = frame->tree.member_of[edge];
    wrench load = frame->loads[use.member];
    return use.reversed ? (wrench){vec3_scale(-1, load.force), vec3_scale(-1, load.torque)} : load;
}
