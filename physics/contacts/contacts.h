/* The two contact solvers, which follow one law (law.h).
 *
 * contacts_substep is for crowds of lone links: short steps of one sweep each, in lanes of single
 * precision, colour by colour. contacts_converge sweeps until nothing changes, and takes linkages:
 * an impulse on one link moves the others as the joints' factors say, so a light foot bears a heavy
 * tank at once.
 *
 * Vectors are in inertial axes, relative to a frame that falls or turns with the group. */
#ifndef PHYSICS_CONTACTS_CONTACTS_H
#define PHYSICS_CONTACTS_CONTACTS_H

#include "physics/collision/touch.h"
#include "physics/joints/solver.h"
#include "physics/parallel/pool.h"
#include "physics/rigid/locks.h"

/* [m/s] The impulse of a faster meeting is no guess for the step after. */
#define MOST_GUESSED_SPEED 0.5

/* A link, or something that keeps its motion. Those of one linkage are in a row, and each has the
 * motion of its centre of mass: the joints add the rest. */
typedef struct contact_body {
    twist velocity; /* At the start. contacts_converge changes it. */
    twist shift;    /* Zero, and then how far it has moved [m] and turned [rad]. */
    twist acceleration;
    vec3 brake; /* N m. A lone link's acceleration has it already; a linkage's pushes do not. */
    vec3 inverse_mass; /* Along each axis. */
    mat3 inverse_inertia;
    bool moves;
    axis_locks whole_locks; /* On the moves of its linkage's centre of mass. */
    joint_job *job;         /* Null unless it has joints. */
    uint64_t scratch;       /* The solvers' own. */
} contact_body;

typedef struct contact_point {
    vec3 arms[2];
    double separation; /* m */
    bool deferred;     /* Unless it arrives, it is not slowed for the step after. */
    vec3 impulse;      /* N s, on the first body: a guess, and then the guess for the next step */
    vec3 total;        /* The converging solver's own. */
} contact_point;

typedef struct contact_constraint {
    uint32_t bodies[2];
    vec3 normal; /* From the second to the first. */
    double friction, restitution;
    double least_bounce; /* m/s; anything slower sticks */
    double mass;         /* kg, by which its stiffness is sized */
    double most_impulse; /* N s, at each point; may be INFINITY */
    wrench given[2]; /* The result: each body's impulse, with its moment about the body's centre. */
    uint32_t count;
    contact_point points[MOST_TOUCH_POINTS];
} contact_constraint;

/* One or more groups, whole. */
typedef struct contact_batch {
    contact_body *bodies;
    const uint32_t *members; /* The first body of each linkage, and every other body. */
    size_t member_count;
    contact_constraint *constraints;
    size_t constraint_count;
    double duration; /* s */
    bool thorough;   /* Each substep pushes with several sweeps, for a blow. */
    bool rehearsal;  /* Only the bodies' shifts are wanted, so linkages are left as they are. */
} contact_batch;

/* Memory that one thread keeps from step to step. */
typedef struct contact_scratch contact_scratch;

/* Returns null if memory has run out. */
contact_scratch *contact_scratch_create(void);

/* Takes null. */
void contact_scratch_destroy(contact_scratch *scratch);

/* Each returns false if memory has run out. A group's result does not depend on what else is in
 * its batch. With a pool, each colour is shared among its threads. */
bool contacts_substep(const contact_batch *batch, simd_level simd, thread_pool *pool,
                      contact_scratch *scratch);

/* For one group. Its linkages are stepped too, unless it sets `failed`. */
bool contacts_converge(const contact_batch *batch, contact_scratch *scratch, bool *failed);

#endif
