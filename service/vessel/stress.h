/* A vessel's graph as the flat tree that physics/rigid/loads.h solves, and its answers put back on
 * the edges. A tree cannot say how a loop shares a load, so edges in a loop get none. */
#ifndef SERVICE_VESSEL_STRESS_H
#define SERVICE_VESSEL_STRESS_H

#include "physics/rigid/loads.h"
#include "service/vessel/assembly.h"

typedef struct stress_model {
    size_t count;
    load_link *links;
    wrench *loads;
    edge_record **edges; /* By link: the edge to its parent, or null if it has no load to tell. */
    int32_t *link_of;    /* By part. */
    vec3 center;         /* Of the parts' own mass, which an override does not move. */
    double mass;
    principal_inertia inertia;
    wrench outside; /* The sum of stress_push since stress_clear, about `center`. */
} stress_model;

/* The model points into `built`, whose edges it writes to. */
status stress_build(const assembly *built, stress_model *model, arena *memory, error *err);

/* A solution is a clear, a push for each force that one part takes, and a solve. What acts on all
 * parts alike, as gravity does, loads no edge. Vectors are in design axes, and the torque is about
 * the point `about`. None allocates. */
void stress_clear(stress_model *model);
void stress_push(stress_model *model, size_t part, wrench push, vec3 about);
void stress_solve(stress_model *model, vec3 angular_velocity);

/* Writes the sizes of the last solution to the edges. */
void stress_record(const stress_model *model);

#endif
