/* A rigid-body scene as plain data, from which every engine builds its own: crafts made of boxes
 * that are welded together. The ground, if there is one, is the plane z = 0. */
#ifndef TOOLS_BENCH_RIGID_LAYOUT_H
#define TOOLS_BENCH_RIGID_LAYOUT_H

#include "physics/mass/properties.h"
#include "physics/math/transform.h"
#include "physics/memory/array.h"
#include "physics/sparse/block_matrix.h"

#define STEP_DURATION 0.02            /* s */
#define STANDARD_GRAVITY 9.80665      /* m/s² */
#define FRICTION 0.6                  /* Between any two things. */
#define CUBE_PITCH 1.05               /* m, between the centres of two welded cubes */
#define WELD_STIFFNESS 1e12           /* N/m; the peers use their own defaults */
#define WELD_ANGULAR_STIFFNESS 2.5e11 /* N m/rad */

/* It lies along its craft's axes. */
typedef struct box {
    vec3 centre, size; /* m */
    double mass;       /* kg */
    uint32_t island;   /* Counted from 0 in each craft. We make one body of each, and find the loads
                          inside it. The peers can give a load only for a joint, so they weld all. */
} box;

typedef struct weld {
    node_pair boxes; /* Among those of its craft. */
    vec3 anchor;     /* m, in the craft's axes */
} weld;

/* Its boxes do not collide with each other, in any engine. */
typedef struct craft {
    transform place;
    vec3 spin;         /* rad/s, in the scene's axes, about its centre of mass, which is at rest */
    vec3 thrust;       /* N, fixed in the axes of one box, at its centre */
    uint32_t thruster; /* That box. */
    uint32_t first_box, box_count, first_weld, weld_count;
} craft;

typedef struct layout {
    ARRAY_OF(craft) crafts;
    ARRAY_OF(box) boxes;
    ARRAY_OF(weld) welds;
    bool grounded; /* Whether there are ground and gravity. */
    bool failed;   /* Memory ran out while it was made, and all that followed was ignored. */
} layout;

/* Boxes and welds go to the craft that was added last. */
void layout_add_craft(layout *plan, craft added);
void layout_add_box(layout *plan, box added);

/* Welds two boxes, half way between their centres. */
void layout_weld(layout *plan, uint32_t first, uint32_t second);

/* Adds a column of 1 m cubes along z, each its own island, whose masses [kg] take turns. */
void layout_add_stack(layout *plan, uint32_t count, double bottom_mass, double next_mass);

/* Gives the last craft the thrust for `acceleration` [m/s²], which is in its own axes. */
void layout_propel(layout *plan, uint32_t thruster, vec3 acceleration);

void layout_free(layout *plan);

/* Returns the place of the item `index` in a level square grid about the origin. */
vec3 grid_place(uint32_t index, uint32_t side, double spacing);

/* These are in the craft's axes. */
mass_properties box_mass(const box *part);
vec3 craft_centre(const layout *plan, const craft *whole);

/* Gives the motion of every box's centre as the scene begins. */
void layout_start(const layout *plan, rigid_motion *motions);

#endif
