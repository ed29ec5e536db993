/* A scene for the solver's tests, and the caller that it needs: uniform gravity, pushes, and the
 * centres of mass. Each link is one solid. What is measured here uses nothing of the solver. */
#ifndef TESTS_SUPPORT_PLAYGROUND_H
#define TESTS_SUPPORT_PLAYGROUND_H

#include "physics/scene/scene.h"
#include "tests/support/check.h"

enum { MOST_PIECES = 320, MOST_TOYS = 256, STEPS_A_SECOND = 50 };

#define STEP (1.0 / STEPS_A_SECOND)
#define GRAVITY 9.80665
#define NOWHERE ((vec3){0, 0, 0})
#define X_AXIS ((vec3){1, 0, 0})
#define Y_AXIS ((vec3){0, 1, 0})
#define Z_AXIS ((vec3){0, 0, 1})

typedef struct piece {
    solid form;
    vec3 centre;
    double mass;
} piece;

/* All zeros is empty. */
typedef struct blueprint {
    piece pieces[MOST_PIECES];
    joint_def joints[MOST_PIECES];
    uint32_t piece_count, joint_count;
} blueprint;

static inline solid brick(double x, double y, double z) {
    return (solid){.kind = SOLID_BOX, .size = {x, y, z}};
}

static inline solid cube(double side) {
    return brick(side, side, side);
}

static inline solid ball(double radius) {
    return (solid){.kind = SOLID_SPHERE, .radius = radius};
}

/* Returns the new link's index. */
uint32_t blueprint_add(blueprint *plan, solid form, vec3 centre, double mass);

/* Returns the new joint, which is undriven, along z, and if flexible as stiff as a rocket's. */
joint_def *blueprint_join(blueprint *plan, joint_kind kind, uint32_t first, uint32_t second,
                          vec3 anchor);

/* Cubes of 1 m, 1.05 m apart up z from the origin, and heavy and light in turn. */
void blueprint_stack(blueprint *plan, uint32_t count, double heavy, double light);

/* A tank on four feet, whose soles are at z = 0. The tank is link 0, and joint i holds link i + 1.
 */
void blueprint_lander(blueprint *plan, joint_kind legs, double tank_mass, double foot_mass);

/* One mechanism. The arrays are by link, but for the joints. */
typedef struct toy {
    mechanism *body;
    uint32_t link_count, joint_count;
    double mass;
    mass_properties *masses;
    joint_def *joints;
    material *materials;
    wrench *pulls; /* In inertial axes, about each link's centre. */
    vec3 *thrusts; /* In each link's own axes, at its centre. */

    wrench *pushes;
    convex **solids;
    collider **shapes;
} toy;

/* The ground, or the sea, is at z = 0. The sea's bed is SEA_DEPTH [m] under it. */
typedef enum scenery { IN_SPACE, ON_LAND, AT_SEA } scenery;

#define SEA_DEPTH 10.0

typedef struct playground {
    scene *stage;
    scene_def def;
    scene_report report;
    vec3 gravity;
    terrain under;
    material surface; /* Of the toys that are yet to be added. Its mass is not used. */
    toy toys[MOST_TOYS];
    mechanism bodies[MOST_TOYS];
    ARRAY_OF(contact_memory) memory;
} playground;

/* Its surface starts with no friction and no restitution, and never breaks. */
playground *playground_create(scenery setting);
void playground_destroy(playground *field);

/* Each puts the design's origin at `place`, at rest. */
toy *playground_add(playground *field, const blueprint *plan, vec3 place);
toy *playground_add_solid(playground *field, solid form, double mass, vec3 place);

/* Steps, whatever comes of it. */
void playground_step(playground *field);

/* Fails if any mechanism is unstable. */
void playground_run(playground *field, int steps);

/* Returns the whole's momentum, and its angular momentum about the origin. */
wrench playground_momenta(const playground *field);

/* Returns the kinetic energy [J]. */
double playground_energy(const playground *field);

/* Turns the toy about its centre of mass. */
void toy_turn(toy *thing, quat turn);

/* Gives the toy a rigid motion. */
void toy_launch(toy *thing, vec3 velocity, vec3 spin);

/* Adds to one link's motion, and so to the whole's. */
void toy_nudge(toy *thing, uint32_t link, vec3 velocity, vec3 spin);

/* These are from the playground's origin. */
vec3 toy_position(const toy *thing);
rigid_motion toy_link(const toy *thing, uint32_t link);

/* Returns the second link's anchor from the first's [m], and its turn from the first as a rotation
 * vector [rad], both in the first's axes. */
vec3 toy_stretch(const toy *thing, uint32_t joint);
vec3 toy_bend(const toy *thing, uint32_t joint);

/* Returns the longest stretch [m] of any joint. */
double toy_worst_stretch(const toy *thing);

/* Fails unless the two have the same motions and joint states, to the bit. */
void assert_toys_identical(const toy *got, const toy *want);

#endif
