/* The load on every edge inside one rigid body. Its parts move as one, so an edge on no loop
 * carries just what the parts beyond it need to follow that motion. Edges on loops share their load
 * as equally stiff springs would. Places and loads are in the body's own axes. */
#ifndef PHYSICS_RIGID_TRUSS_H
#define PHYSICS_RIGID_TRUSS_H

#include "physics/math/simd.h"
#include "physics/math/transform.h"
#include "physics/rigid/loads.h"
#include "physics/sparse/block_matrix.h"

typedef struct truss_edge {
    node_pair parts;
    vec3 anchor; /* m */
} truss_edge;

/* The edges must join all the parts. The arrays are copied. */
typedef struct truss_def {
    const mass_properties *masses;
    size_t part_count;
    const truss_edge *edges;
    size_t edge_count;
} truss_def;

typedef struct truss truss;

build_result truss_create(const truss_def *def, truss **created);

/* Takes null. */
void truss_destroy(truss *frame);

/* A solution is a beginning, a push for each force that one part takes, and a solve. The motion and
 * the pushes are in inertial axes, and a push's torque is about the place `about`. What accelerates
 * all parts alike, as gravity does, loads no edge and is left out. None allocates, and solving
 * again gives the same bits, at any SIMD level. */
void truss_begin(truss *frame, const rigid_motion *motion);
void truss_push(truss *frame, size_t part, const wrench *push, const vec3 *about);
void truss_solve(truss *frame, simd_level simd);

/* Returns what the edge applied to its second part in the last solution, about its anchor. */
wrench truss_load(const truss *frame, size_t edge);

#endif
