/* What follows from each mechanism alone: its spin, its bounds, and what it is near. */
#include "physics/collision/tree.h"
#include "physics/scene/stage.h"

enum { ACTORS_A_TASK = 64 };

/* Between asking for one link of a chain of pointers and for the next. */
static const size_t TURNS_APART = 3;

/* Of a distance from the origin: more than adding the two parts of a position can lose. */
static const double PLACE_ROUND_OFF = 1e-15;

/* Returns R m Rᵀ for a symmetric `m`, where R has `axes` for its columns. */
HOT_INLINE mat3 tensor_outward(const mat3 *axes, const mat3 *m) {
    mat3 columns = mat3_transpose(*axes);
    vec3 x = mat3_apply(*m, columns.x), y = mat3_apply(*m, columns.y);
    double xy = vec3_dot(x, columns.y), xz = vec3_dot(x, columns.z), yz = vec3_dot(y, columns.z);
    return (mat3){{vec3_dot(x, columns.x), xy, xz},
                  {xy, vec3_dot(y, columns.y), yz},
                  {xz, yz, vec3_dot(mat3_apply(*m, columns.z), columns.z)}};
}

void stage_inverse_inertia(const mechanism *thing, size_t link, mat3 *inverse) {
    const node_shape *shape = link_shape(thing, link);
    mat3 axes = axes_of(thing->links[link].rotation);
    if (thing->turn_locks == 0 || is_jointed(thing)) {
        *inverse = tensor_outward(&axes, &shape->inverse_inertia);
    } else {
        *inverse = locks_inverse(thing->turn_locks, tensor_outward(&axes, &shape->inertia));
    }
}

joint_job stage_job(const scene *stage, size_t index) {
    const mechanism *thing = &stage->def.mechanisms[index];
    const actor *role = &stage->actors.items[index];
    return (joint_job){
        .frame = thing->frame,
        .links = thing->links,
        .joints = thing->joints,
        .pushes = role->wet ? &stage->pushes.items[stage->soakings.items[role->soaking].first_push]
                            : thing->pushes,
        .angular_momentum = thing->angular_momentum,
        .torque = stage_torque(stage, index)};
}

static vec3 lone_spin(const mechanism *thing) {
    if (thing->turn_locks != 0) {
        mat3 inverse;
        stage_inverse_inertia(thing, 0, &inverse);
        return mat3_apply(inverse, thing->angular_momentum);
    }
    mat3 axes = axes_of(thing->links->rotation);
    vec3 own = mat3_apply(axes, thing->angular_momentum);
    return axes_outward(&axes, mat3_apply(link_shape(thing, 0)->inverse_inertia, own));
}

/* Returns how far [m] it is from its centre, throughout the step. */
static double reach_of(const mechanism *thing, double duration) {
    double reach = 0;
    for (size_t i = 0; i < thing->frame->node_count; i++) {
        const rigid_motion *link = &thing->links[i];
        reach = greater(vec3_length(link->position) + duration * vec3_span(link->velocity) +
                            collider_reach(thing->shapes[i]),
                        reach);
    }
    return reach;
}

/* The solvers move a body by its velocity at the step's end, so that is the one that is swept. */
HOT_INLINE vec3 swept_velocity(const scene *stage, size_t index, vec3 velocity) {
    return vec3_add_scaled(vec3_add(velocity, stage->motions.items[index].swerve),
                           stage->def.duration, stage->def.mechanisms[index].acceleration);
}

/* `part` is from the mechanism's centre. */
HOT_INLINE swept_box box_of(const scene *stage, uint32_t index, state_vector part, vec3 half_size,
                            double margin) {
    const mechanism *thing = &stage->def.mechanisms[index];
    state_vector centre = state_vector_add(thing->origin, thing->centre);
    vec3 velocity = swept_velocity(stage, index, vec3_add(centre.velocity, part.velocity));
    margin += TOUCH_MARGIN + PLACE_ROUND_OFF * vec3_span(centre.position);
    return (swept_box){vec3_add(centre.position, part.position),
                       vec3_add(half_size, (vec3){margin, margin, margin}),
                       vec3_scale(stage->def.duration, velocity), index};
}

void stage_bound_link(const scene *stage, proxy which, swept_box *box) {
    const collider *shape = stage->def.mechanisms[which.mechanism].shapes[which.link];
    rigid_motion link = stage_link(stage, which);
    vec3 centre, half_size;
    collider_bounds(shape, link.rotation, &centre, &half_size);
    double turn = lesser(vec3_length(link.angular_velocity) * stage->def.duration, 2);
    *box = box_of(stage, which.mechanism,
                  (state_vector){vec3_add(link.position, centre), link.velocity}, half_size,
                  turn * collider_reach(shape));
}

moving_collider stage_link_over(const scene *stage, proxy which, double radius,
                                ground_shape *below) {
    const mechanism *thing = &stage->def.mechanisms[which.mechanism];
    rigid_motion link = stage_link(stage, which);
    vec3 position = vec3_add(thing->centre.position, link.position);
    vec3 velocity = vec3_subtract(vec3_add(thing->centre.velocity, link.velocity),
                                  vec3_cross(thing->under.spin, position));
    *below = (ground_shape){vec3_is_zero(position) ? (vec3){0, 0, 1} : vec3_unit(position), radius};
    return (moving_collider){thing->shapes[which.link],
                             {vec3_scale(vec3_length(position) - radius, below->up), link.rotation,
                              swept_velocity(stage, which.mechanism, velocity),
                              vec3_subtract(link.angular_velocity, thing->under.spin)}};
}

static void look_below(scene *stage, uint32_t index, double reach) {
    const mechanism *thing = &stage->def.mechanisms[index];
    const terrain *under = &thing->under;
    actor *role = &stage->actors.items[index];
    vec3 pace =
        vec3_subtract(thing->centre.velocity, vec3_cross(under->spin, thing->centre.position));
    double stride = vec3_span(swept_velocity(stage, index, pace)) * stage->def.duration;
    double lowest = vec3_length(thing->centre.position) - (reach + stride + TOUCH_MARGIN);
    role->near_ground = under->ground_radius > 0 && lowest < under->ground_radius;
    role->near_sea = under->sea_radius > 0 && lowest < under->sea_radius;
}

static void bound(scene *stage, uint32_t index) {
    const mechanism *thing = &stage->def.mechanisms[index];
    swept_box *box = &stage->bounds.items[index];
    if (!thing->shapes) {
        *box = SWEPT_NOTHING;
        return;
    }
    bool above = !thing->guided && (thing->under.ground_radius > 0 || thing->under.sea_radius > 0);
    double reach = above || is_jointed(thing) ? reach_of(thing, stage->def.duration) : 0;
    if (is_jointed(thing)) {
        *box = box_of(stage, index, (state_vector){0}, (vec3){0, 0, 0}, reach);
    } else {
        stage_bound_link(stage, (proxy){index, 0}, box);
    }
    if (above) {
        look_below(stage, index, reach);
    }
}

static void cast_one(scene *stage, uint32_t index) {
    const mechanism *thing = &stage->def.mechanisms[index];
    actor *role = &stage->actors.items[index];
    *role = (actor){.mass = thing->frame->mass,
                    .link_count = (uint32_t)thing->frame->node_count,
                    .group = NO_INDEX,
                    .guided = thing->guided};
    if (!is_jointed(thing)) {
        stage->motions.items[index].spin = lone_spin(thing);
    } else if (!thing->guided && can_fly(thing)) {
        joint_job job = stage_job(stage, index);
        role->flexes = true;
        role->shares = joints_can_share(&job, stage->def.duration);
    }
    bound(stage, index);
}

PREFETCH_INLINE void fetch_mechanisms_ahead(const mechanism *thing) {
    const mechanism *farthest = thing + 4 * TURNS_APART, *far = thing + 3 * TURNS_APART;
    const mechanism *near = thing + 2 * TURNS_APART, *nearest = thing + TURNS_APART;
    prefetch(farthest, offsetof(mechanism, joined));
    prefetch(far->frame, sizeof(linkage));
    prefetch(far->links, sizeof(rigid_motion));
    __builtin_prefetch(far->shapes);
    prefetch(near->frame->nodes, sizeof(node));
    if (near->shapes) {
        prefetch(near->shapes[0], sizeof(collider) + sizeof(tree_part));
    }
    if (nearest->shapes) {
        prefetch(nearest->shapes[0]->parts->shape, offsetof(convex, rounding));
    }
}

static void cast_again(void *context, size_t first, size_t end, size_t worker) {
    scene *stage = context;
    (void)worker;
    for (size_t i = first; i < end; i++) {
        if (i + 4 * TURNS_APART < stage->def.count) {
            fetch_mechanisms_ahead(&stage->def.mechanisms[i]);
        }
        cast_one(stage, (uint32_t)i);
    }
}

static void cast_afresh(void *context, size_t first, size_t end, size_t worker) {
    scene *stage = context;
    for (size_t i = first; i < end; i++) {
        stage->motions.items[i] = (actor_motion){0};
    }
    cast_again(stage, first, end, worker);
}

bool stage_cast(scene *stage, bool swerving) {
    size_t count = stage->def.count;
    if (!ARRAY_RESIZE(stage->actors, count) || !ARRAY_RESIZE(stage->motions, count) ||
        !ARRAY_RESIZE(stage->bounds, count)) {
        return false;
    }
    parallel_for(stage->def.pool, count, ACTORS_A_TASK, swerving ? cast_again : cast_afresh, stage);
    stage->link_count = 0;
    for (size_t i = 0; i < count; i++) {
        stage->link_count += stage->actors.items[i].link_count;
    }
    return true;
}
