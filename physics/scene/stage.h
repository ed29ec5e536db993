/* The inside of a scene, and the stages of its step in their order. Each returns false if memory
 * has run out. */
#ifndef PHYSICS_SCENE_STAGE_H
#define PHYSICS_SCENE_STAGE_H

#include "physics/collision/sweep.h"
#include "physics/contacts/contacts.h"
#include "physics/joints/layout.h"
#include "physics/scene/scene.h"

#define NO_INDEX UINT32_MAX

/* What a step works out about one mechanism. */
typedef struct actor {
    uint32_t first_body;       /* Its links' bodies are in a row, and its ground's follows them. */
    uint32_t group;            /* Among the scene's, or NO_INDEX if it touches nothing. */
    vec3 acceleration, torque; /* With the water's share. */
    size_t first_push;         /* If it is wet: in the scene's, which have that share too. */
    vec3 spin;                 /* rad/s, of a lone link */
    double reach;              /* m, from its centre, throughout the step */
    bool crowded;              /* Another is within that. */
    bool wet, grounded, touched; /* It has water, ground or another to solve for. */
    vec3 pace;                   /* m/s, its velocity in its group's frame */
    vec3 swerve;                 /* m/s, from its free flight, while it is being swept again */
    wrench expected; /* N s and N m s, from contacts, if they do as in the step before. */
    wrench load;     /* From contacts, about its centre. */
} actor;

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
    uint32_t constraint; /* NO_INDEX if it is ignored. */
    uint32_t encounter;
    vec3 brake; /* N m, against the first one's rolling */
} found_touch;

/* Mechanisms that contacts link, or a wet one. Groups for the substep solver come first. */
typedef struct contact_group {
    size_t first_member, member_count, first_constraint, constraint_count;
    uint32_t leader, size; /* Its first mechanism, and how many it has. */
    bool converges;        /* It is for the other solver. */
    bool violent;          /* It is hit hard enough to be rehearsed. */
    bool failed;
    bool anchored; /* The ground, or a guided mechanism, sets its frame. */
    vec3 frame_acceleration;
    axis_locks locks; /* Of all its members' moves. */
    double mass;
    double lightest, heaviest; /* kg, of the mechanisms that are not guided */
} contact_group;

typedef enum task_kind { TASK_JOINTS, TASK_CONVERGE, TASK_SUBSTEP, TASK_SUBSTEP_SHARED } task_kind;

/* A run of joint jobs, or of groups. */
typedef struct scene_task {
    task_kind kind;
    size_t first, count;
} scene_task;

typedef struct scene_worker {
    _Alignas(64) touch_list touches;
    joint_scratch joints;
    contact_scratch *contacts;
    bool exhausted; /* Memory ran out. */
} scene_worker;

struct scene {
    scene_def def;
    ARRAY_OF(actor) actors;
    size_t body_count;

    sweeper *sweeps;
    ARRAY_OF(swept_box) boxes;
    ARRAY_OF(proxy) proxies; /* By box. */
    box_pairs pairs;
    ARRAY_OF(encounter_job) encounters;
    size_t searched_count; /* Of those, in the step's earlier sweeps. */
    ARRAY_OF(found_touch) found;
    ARRAY_OF(contact)
    contacts; /* One for each that was found, then those with the sea's surface. */

    touch_list splashes;
    immersion_list immersions;
    ARRAY_OF(water_load) water;
    ARRAY_OF(wrench) pushes;

    ARRAY_OF(uint32_t) sets; /* By mechanism. */
    ARRAY_OF(contact_group) groups;
    ARRAY_OF(uint32_t) group_order;
    ARRAY_OF(uint32_t) members;
    ARRAY_OF(contact_body) bodies;
    ARRAY_OF(contact_constraint) constraints;
    ARRAY_OF(joint_job) jobs;      /* By mechanism, for those in groups. */
    ARRAY_OF(uint64_t) free_order; /* Of the jointed ones that are in none: size, then index. */
    ARRAY_OF(joint_job) free_jobs;
    ARRAY_OF(scene_task) tasks;
    ARRAY_OF(scene_worker) workers;
};

bool stage_find_touches(scene *stage);
bool stage_recall_contacts(scene *stage);
bool stage_float(scene *stage);
bool stage_form_groups(scene *stage);

/* Brakes the body of a link that rolls on the ground, and returns the torque [N m]. */
vec3 stage_resist_rolling(scene *stage, const found_touch *found, const contact_memory *memory);

/* Tries out the groups that are hit hard, and sets `swerved` if that throws any mechanism far off
 * the path that was swept. The bodies are spoilt if `rehearsed` is set. */
bool stage_rehearse(scene *stage, bool *rehearsed, bool *swerved);

/* Adds the touches along those new paths, between parts that had none. */
bool stage_find_more_touches(scene *stage);
bool stage_solve(scene *stage);
void stage_conclude(scene *stage);

static inline bool is_jointed(const mechanism *thing) {
    return thing->frame->node_count > 1;
}

/* Returns whether its free flight is finite. */
static inline bool can_fly(const mechanism *thing) {
    return vec3_is_finite(vec3_add(vec3_add(thing->acceleration, thing->centre.velocity),
                                   vec3_add(thing->torque, thing->angular_momentum)));
}

static inline const node_shape *link_shape(const mechanism *thing, size_t link) {
    return &thing->frame->nodes[thing->frame->node_of[link]].shape;
}

/* Returns a link's motion from its mechanism's centre. */
static inline rigid_motion stage_link(const scene *stage, proxy which) {
    const mechanism *thing = &stage->def.mechanisms[which.mechanism];
    rigid_motion link = thing->links[which.link];
    link.angular_velocity =
        is_jointed(thing) ? link.angular_velocity : stage->actors.items[which.mechanism].spin;
    return link;
}

/* Returns the state of one's centre from the other's. Like terms are taken from each other first.
 */
static inline state_vector centres_apart(const mechanism *thing, const mechanism *from) {
    return state_vector_add(state_vector_subtract(thing->origin, from->origin),
                            state_vector_subtract(thing->centre, from->centre));
}

/* Returns a link as it moves freely over the sphere of `radius`, and gives that sphere. */
moving_collider stage_link_over(const scene *stage, proxy which, double radius,
                                ground_shape *below);

/* Returns the speed [m/s] at which a touch's parts meet, or 0. `acceleration` is that of its second
 * from its first, as it was swept. */
double stage_impact_speed(const scene *stage, const touch *shape, vec3 acceleration);

/* Returns the inverse inertia of a link, in inertial axes. */
mat3 stage_inverse_inertia(const mechanism *thing, size_t link);

/* Returns the mechanism's joints' job for this step. */
joint_job stage_job(const scene *stage, size_t index);

/* Returns the groups from `first`, by their place in `group_order`. */
contact_batch stage_batch(const scene *stage, size_t first, size_t count);

/* Returns whether any worker ran out of memory. */
bool stage_is_exhausted(const scene *stage);

#endif
