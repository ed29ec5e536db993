/* NAIF's CSPICE. Its one function is declared here, so that this file can be checked where the
 * library is not installed. */
#include "tools/bench/peers/orbits.h"

void conics_c(const double elements[8], double time, double state[6]);

/* Any consistent units will do. */
static state_vector solve(double gm, const orbital_elements *elements, double time) {
    const double listed[] = {elements->semi_major_axis * (1 - elements->eccentricity),
                             elements->eccentricity,
                             elements->inclination,
                             elements->ascending_node,
                             elements->periapsis_argument,
                             elements->mean_anomaly,
                             0,
                             gm};
    double state[6];
    conics_c(listed, time, state);
    return (state_vector){{state[0], state[1], state[2]}, {state[3], state[4], state[5]}};
}

conic_solver *const CSPICE_CONICS = solve;
