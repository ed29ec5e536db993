/* The inside of a scene, and the stages of its step in their order. Each returns false if memory
 * has run out.
 *
 * A large scene does not fit in a core's cache, so a mechanism's own memory is visited only three
 * times, all in parallel: to cast it, to find its touches, and to solve its group. The serial
 * stages in between read only the small records below. */
#ifndef PHYSICS_SCENE_STAGE_H
#define PHYSICS_SCENE_STAGE_H

#include "physics/collision/neighbours.h"
#include "physics/contacts/contacts.h"
#include "physics/joints/layout.h"
#include "physics/memory/prefetch.h"
#include "physics/scene/scene.h"

#define NO_INDEX UINT32_MAX

/* What the serial stages know of one mechanism. */
typedef struct actor {
    double mass; /* kg */
    uint32_t link_count;
    uint32_t group;      /* Among the scene's, or NO_INDEX if it touches nothing. */
    uint32_t place;      /* Among the groups' members. */
    uint32_t first_body; /* Its links' bodies are in a row, and its ground's follows them. */
    uint32_t soaking;    /* Among the scene's, if it is near the sea. */
    bool guided;
    bool flexes, shares; /* It has joints to be stepped, and they may be in a pack with others'. */
    bool near_ground, near_sea;
    bool crowded;                /* Another is within its reach. */
    bool wet, grounded, touched; /* It has water, ground or another to solve for. */
} actor;

/* What a sweep adds to a mechanism's own account of its motion. */
typedef struct actor_motion {
    vec3 spin;   /* rad/s, of a lone link */
    vec3 swerve; /* m/s, from its free flight, while it is being swept again */
} actor_motion;

/* A mechanism that is near the sea. */
typedef struct soaking {
    wrench expected;           /* N s and N m s, from contacts, if they do as in the step before. */
    vec3 acceleration, torque; /* With the water's share. */
    size_t first_push;         /* If it is wet: in the scene's, which have that share too. */
} soaking;

/* One link of one mechanism. */
typedef struct proxy {
    uint32_t mechanism, link;
} proxy;

/* Two links that may touch, or a link and its ground; and where the answer was put. */
typedef struct encounter_job {
    proxy sides[2];
    uint32_t worker, first, count;
} encounter_job;

typedef struct found_touch {
    contact_key key;
    uint32_t links[2];
    const touch *shape;
    const contact_memory *before; /* Null if it is new. */
    double speed;                 /* m/s, as a contact's */
    uint32_t encounter;
    bool ignored, was_met;
    bool violent; /* It may throw one of the two far off its path. */
} found_touch;

/* From the cheapest. A group gets the last that any of its members or touches asks for. */
typedef enum group_method {
    METHOD_SUBSTEP,
    METHOD_SUBSTEP_THOROUGHLY,
    METHOD_CONVERGE,
    METHOD_COUNT
} group_method;

/* Mechanisms that contacts link, or a wet one. */
typedef struct contact_group {
    uint32_t first_member, size;
    uint32_t first_touch, touch_count; /* In the scene's `touch_order`. */
    uint32_t first_body, body_count;
    group_method method;
    bool violent; /* It is hit hard enough to be rehearsed. */
    bool grounded, failed;
    double lightest, heaviest; /* kg, of the mechanisms that are not guided */
    vec3 frame_acceleration;
} contact_group;

typedef enum task_kind { TASK_FLY, TASK_JOINTS, TASK_GROUPS, TASK_SHARED_GROUPS } task_kind;

/* A run of mechanisms, of `free_order`, or of `group_order`. */
typedef struct scene_task {
    task_kind kind;
    size_t first, count;
} scene_task;

/* A mechanism while its group is being solved. */
typedef struct player {
    vec3 pace;   /* m/s, its velocity in its group's frame */
    wrench load; /* From contacts, about its centre. */
    footing support;
    bool pushed;
} player;

typedef struct scene_worker {
    _Alignas(64) touch_list touches;
    ARRAY_OF(found_touch) found; /* By touch. */

    /* For one troupe at a time, so they stay in the cache. */
    ARRAY_OF(player) players;
    ARRAY_OF(joint_job) jobs; /* By player, as is the next. */
    ARRAY_OF(uint32_t) sets;
    ARRAY_OF(contact_body) bodies;
    ARRAY_OF(uint32_t) heads; /* The `members` of a contact_batch. */
    ARRAY_OF(contact_constraint) constraints;

    joint_scratch joints;
    contact_scratch *contacts;
    bool exhausted; /* Memory ran out. */
} scene_worker;

struct scene {
    scene_def def;
    ARRAY_OF(actor) actors;
    ARRAY_OF(actor_motion) motions;
    ARRAY_OF(swept_box) bounds; /* By mechanism, as are those two. */
    size_t link_count;

    neighbours near_wholes, near_links;
    ARRAY_OF(swept_box) boxes;
    ARRAY_OF(proxy) proxies; /* By box. */
    box_pairs pairs;
    ARRAY_OF(encounter_job) encounters;
    size_t searched_count; /* Of those, in the step's earlier sweeps. */
    ARRAY_OF(found_touch) found;
    ARRAY_OF(contact) contacts; /* One for each that was found, then those with the sea. */

    touch_list splashes;
    immersion_list immersions;
    ARRAY_OF(soaking) soakings;
    ARRAY_OF(water_load) water;
    ARRAY_OF(wrench) pushes;

    ARRAY_OF(uint32_t) sets; /* By mechanism. */
    ARRAY_OF(contact_group) groups;
    ARRAY_OF(uint32_t) group_order; /* By method. */
    ARRAY_OF(uint32_t) members;     /* Mechanisms, group by group in that order. */
    ARRAY_OF(uint32_t) touch_order; /* Likewise, what was found and is not ignored. */
    ARRAY_OF(uint64_t) free_order;  /* Of the linkages that are in none: size, then index. */
    ARRAY_OF(scene_task) tasks;
    ARRAY_OF(scene_worker) workers;
};

/* Fills in the actors, and bounds each along its path. With `swerving`, they keep their swerves. */
bool stage_cast(scene *stage, bool swerving);

/* Adds the links that may touch to the encounters: with `swerving`, only where one has swerved. */
bool stage_list_encounters(scene *stage, bool swerving);

/* Searches the new encounters. Of two touches of the same parts, the earlier stands. */
bool stage_find_touches(scene *stage);
bool stage_float(scene *stage);
bool stage_form_groups(scene *stage);

/* Tries out the groups that are hit hard, and sets `swerved` if that throws any mechanism far off
 * the path that was swept. */
bool stage_rehearse(scene *stage, bool *swerved);

/* Steps every mechanism, and fills in its outcome and its contacts. */
bool stage_solve(scene *stage);

/* Ends the step of a mechanism that nothing has pushed. */
void stage_conclude_free(const scene *stage, size_t index, bool failed);

static inline bool is_jointed(const mechanism *thing) {
    return thing->frame->node_count > 1;
}

/* Returns whether its free flight is finite. */
static inline bool can_fly(const mechanism *thing) {
    return vec3_is_finite(vec3_add(vec3_add(thing->acceleration, thing->centre.velocity),
                                   vec3_add(thing->torque, thing->angular_momentum)));
}

static inline const node_shape *link_shape(const mechanism *thing, size_t link) {
    return &thing->frame->nodes[is_jointed(thing) ? thing->frame->node_of[link] : 0].shape;
}

/* As locks_clear, but few things have any. */
static inline vec3 unlocked_part(axis_locks locks, vec3 v) {
    return locks == 0 ? v : locks_clear(locks, v);
}

/* Returns a link's motion from its mechanism's centre. */
static inline rigid_motion stage_link(const scene *stage, proxy which) {
    rigid_motion link = stage->def.mechanisms[which.mechanism].links[which.link];
    if (stage->actors.items[which.mechanism].link_count == 1) {
        link.angular_velocity = stage->motions.items[which.mechanism].spin;
    }
    return link;
}

/* Returns the state of one's centre from the other's. Like terms are taken from each other first.
 */
static inline state_vector centres_apart(const mechanism *thing, const mechanism *from) {
    return state_vector_add(state_vector_subtract(thing->origin, from->origin),
                            state_vector_subtract(thing->centre, from->centre));
}

/* These two have the water's share. */
static inline vec3 stage_acceleration(const scene *stage, size_t index) {
    const actor *role = &stage->actors.items[index];
    return role->wet ? stage->soakings.items[role->soaking].acceleration
                     : stage->def.mechanisms[index].acceleration;
}

static inline vec3 stage_torque(const scene *stage, size_t index) {
    const actor *role = &stage->actors.items[index];
    return role->wet ? stage->soakings.items[role->soaking].torque
                     : stage->def.mechanisms[index].torque;
}

/* Returns the impulse [N s] that a point had in the step before, or zero. */
static inline vec3 found_guess(const found_touch *found, uint32_t point) {
    const contact_memory *before = found->before;
    for (uint32_t i = 0; before && i < before->count; i++) {
        if (before->features[i] == found->shape->points[point].feature) {
            return before->impulses[i];
        }
    }
    return (vec3){0, 0, 0};
}

/* Gives the box in which a link stays throughout the step. */
void stage_bound_link(const scene *stage, proxy which, swept_box *box);

/* Returns a link as it moves freely over the sphere of `radius`, and gives that sphere. */
moving_collider stage_link_over(const scene *stage, proxy which, double radius,
                                ground_shape *below);

/* Returns the speed [m/s] at which a touch's parts meet, or 0. `acceleration` is that of its second
 * from its first, as it was swept. */
double stage_impact_speed(const scene *stage, const touch *shape, vec3 acceleration);

/* Matches a touch with the contacts of the step before, and judges it. `hint` is where among them
 * to look first, and is moved on. */
void stage_recall(const scene *stage, found_touch *found, size_t *hint);

/* Returns whether `speed` [m/s] takes a mechanism further in the step than it may go unswept. */
bool stage_is_too_far(const scene *stage, uint32_t index, double speed);

/* Gives the inverse inertia of a link, in inertial axes. */
void stage_inverse_inertia(const mechanism *thing, size_t link, mat3 *inverse);

/* Returns the mechanism's joints' job for this step. */
joint_job stage_job(const scene *stage, size_t index);

/* Returns whether any worker ran out of memory. */
bool stage_is_exhausted(const scene *stage);

#endif
