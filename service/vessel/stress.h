/* The loads on a vessel's edges. Joints have theirs from the solver. Those within an island follow
 * from all that its parts take: a solution is a clear, a push for each force on one part, and a
 * solve. What acts on all parts alike, as gravity does, loads no edge. None of it allocates. */
#ifndef SERVICE_VESSEL_STRESS_H
#define SERVICE_VESSEL_STRESS_H

#include "service/vessel/rig.h"

typedef struct stress_case {
    const assembly *built;
    rig *machinery;
    const rigid_motion *links; /* As the step began. */
} stress_case;

/* It starts with the joints' loads. */
void stress_clear(const stress_case *loading);

/* `push` is in inertial axes, about the centre of mass of the part's island. */
void stress_push(const stress_case *loading, size_t part, wrench push);
void stress_solve(const stress_case *loading, simd_level simd);

/* Writes the last solution, and the joints' state, to the edges' records. */
void stress_record(const assembly *built, rig *machinery);

/* Returns whether the recorded load is past either of the edge's limits. */
bool edge_is_overloaded(const edge_record *edge);

#endif
