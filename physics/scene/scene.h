/* One step of every mechanism at once: joints, contacts, ground and water.
 *
 * The caller says how each mechanism would fly if nothing touched it, and keeps its centre of mass
 * itself. So one that touches nothing follows the caller's own law, to the bit. A scene holds only
 * scratch memory: the result depends on the arguments alone, and is the same for every pool, SIMD
 * level and mode. Vectors are in inertial axes. */
#ifndef PHYSICS_SCENE_SCENE_H
#define PHYSICS_SCENE_SCENE_H

#include "physics/collision/immersion.h"
#include "physics/joints/linkage.h"
#include "physics/math/simd.h"
#include "physics/parallel/pool.h"
#include "physics/rigid/locks.h"
#include "physics/scene/footing.h"
#include "physics/scene/mode.h"

/* What one part is like to touch. */
typedef struct material {
    double friction, restitution;
    double crash_speed; /* m/s; may be INFINITY */
    double mass;        /* kg */
} material;

/* The turning sphere under a mechanism, centred where its `centre` is measured from. */
typedef struct terrain {
    double ground_radius;      /* m; 0 if there is none */
    double sea_radius;         /* m; likewise */
    double gravity;            /* m/s², at the sea */
    vec3 spin;                 /* rad/s */
    double rolling_resistance; /* Torque ÷ (load × radius), which is the slope that holds a ball. */
} terrain;

/* What a step did to a mechanism. */
typedef struct outcome {
    footing support; /* Ground and water count though it is by way of other mechanisms. */
    uint32_t group;  /* The first of the mechanisms that contacts link it to, or itself. */
    bool pushed;     /* By contacts or water. If not, the next two are the caller's to find. */
    vec3 travel;     /* m, of the centre of mass, beyond `centre.velocity` × the step */
    vec3 kick;       /* m/s, the whole change in that velocity */
    bool unstable;   /* Its group could not be solved, and nothing of it has been changed. */
} outcome;

typedef struct mechanism {
    linkage *frame;
    const collider *const *shapes; /* By link. Null if it touches nothing. */
    const material *materials;     /* By the id of a collider's part. */
    bool guided;                   /* It keeps its motion, whatever it meets. */
    footing stands_on;             /* Of a guided one: what those that rest on it stand on. */
    axis_locks move_locks, turn_locks;

    /* As the step begins. The step replaces the last three. */
    state_vector origin;   /* Of the point from which `centre` is measured. */
    state_vector centre;   /* Of mass. */
    vec3 angular_momentum; /* About that centre. */
    rigid_motion *links;   /* From that centre. A lone link's spin follows from the momentum. */
    joint_state *joints;

    /* Its free flight. */
    vec3 acceleration;    /* m/s², the mean over the step */
    vec3 torque;          /* N m, likewise */
    quat free_rotation;   /* Of a lone link, at the step's end. */
    const wrench *pushes; /* By link, about its centre, or null: how those two are shared out. What
                             they leave over moves all the links as one. */

    terrain under;
    double joined; /* s into the step, before which it was not there to be hit */
    bool fresh;    /* Its parts ignore those that they now overlap, until they are apart. */

    outcome result;
} mechanism;

enum { CONTACT_GROUND = INT32_MAX };

/* Contacts are listed in the order of these four numbers. */
typedef struct contact_key {
    uint32_t mechanisms[2]; /* Indices, the lower first; the second may be CONTACT_GROUND. */
    uint32_t parts[2];
} contact_key;

static inline int contact_key_compare(const contact_key *a, const contact_key *b) {
    const uint32_t *first = a->mechanisms, *second = b->mechanisms;
    if (first[0] == second[0] && first[1] == second[1]) {
        first = a->parts;
        second = b->parts;
    }
    int differing = first[0] == second[0];
    return (first[differing] > second[differing]) - (first[differing] < second[differing]);
}

/* What a step hands on to the next about two parts that touch. */
typedef struct contact_memory {
    contact_key key;
    bool ignored, met;
    uint32_t count;
    uint32_t features[MOST_TOUCH_POINTS];
    vec3 impulses[MOST_TOUCH_POINTS]; /* N s, on the first part */
} contact_memory;

typedef struct contact {
    contact_memory memory;
    uint32_t links[2];
    bool was_met, pressed; /* Before this step, and in it. */
    bool crashed[2];       /* Whether that part was hit faster than it can stand. */
    bool on_water;         /* It is the sea's surface that was hit. */
    double speed;          /* m/s, of a confirmed impact; else 0 */
    wrench loads[2];       /* On each part, about its link's centre of mass. */
} contact;

/* What the water does to one part. */
typedef struct water_load {
    uint32_t mechanism, link, part;
    wrench load; /* About the link's centre of mass. */
} water_load;

typedef struct scene_def {
    double duration; /* s */
    simd_level simd;
    solver_mode mode;
    thread_pool *pool; /* May be null. */
    mechanism *mechanisms;
    size_t count;
    const contact_memory *remembered; /* From the step before, in order. */
    size_t remembered_count;
} scene_def;

/* It lasts until the scene's next step. */
typedef struct scene_report {
    const contact *contacts;
    size_t contact_count;
    const water_load *water; /* In order of mechanism. */
    size_t water_count;
} scene_report;

typedef struct scene scene;

/* Returns null if memory has run out. */
scene *scene_create(void);

/* Takes null. */
void scene_destroy(scene *stage);

/* Returns false if memory has run out, which may leave the mechanisms half stepped. */
bool scene_step(scene *stage, const scene_def *def, scene_report *report);

#endif
