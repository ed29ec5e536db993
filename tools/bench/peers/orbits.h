/* Other libraries' ways to follow an orbit. Each is null if its library was not found. */
#ifndef TOOLS_BENCH_PEERS_ORBITS_H
#define TOOLS_BENCH_PEERS_ORBITS_H

#include "physics/integrator/integrator.h"
#include "physics/orbit/conic.h"

/* Returns the state at `time` of the orbit about `gm` that has `elements` at time 0. */
typedef state_vector conic_solver(double gm, const orbital_elements *elements, double time);

/* Carries `values`, a position and a velocity, on by `duration` [s] at the system's tolerance.
 * Returns false if it could not. */
typedef bool ode_solver(const ode *system, double duration, double *values);

extern conic_solver *const CSPICE_CONICS;
extern ode_solver *const GSL_RK8PD;

#endif
