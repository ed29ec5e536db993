/* The calls that the service makes into the physics for each vessel, on either side of scene_step.
 * One steady thrust stands in for its law of motion. */
#ifndef TOOLS_BENCH_RIGID_FLIGHT_H
#define TOOLS_BENCH_RIGID_FLIGHT_H

#include "physics/rigid/step.h"
#include "tools/bench/rigid/model.h"

typedef struct flight {
    craft_model model;
    vec3 gravity;        /* m/s² */
    vec3 offset;         /* m, of the scene's origin from where centres are measured */
    rigid_body lone;     /* How it turns, if it is one link. */
    wrench *pushes;      /* By link, or null if it has no thrust. */
    rigid_motion *start; /* By link, as the step began; null if it has no rigid edges. */
} flight;

/* Both must be zeros. Returns false if memory has run out; they must be freed either way. */
bool flight_begin(flight *own, mechanism *body, const layout *plan, const craft *design,
                  const convex *cube);
void flight_free(flight *own, mechanism *body);

/* Says how it would fly through the next step if nothing touched it. Returns the body of a lone
 * link, which must be stepped for its `free_rotation`, or else null. */
rigid_body *flight_before_step(flight *own, mechanism *body);

/* Moves its centre on, and finds the load on every rigid edge. */
void flight_after_step(flight *own, mechanism *body, simd_level simd);

/* Gives the motion of each of its boxes. */
void flight_read(const flight *own, const mechanism *body, rigid_motion *boxes);

#endif
