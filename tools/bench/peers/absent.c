/* Stands in for the peers that were not found when the benchmark was built. */
#include "tools/bench/peers/orbits.h"
#include "tools/bench/rigid/engine.h"

#ifndef HAVE_ODE
const engine ENGINE_ODE_QUICK = {0}, ENGINE_ODE_DIRECT = {0};
#endif

#ifndef HAVE_BULLET
const engine ENGINE_BULLET = {0};
#endif

#ifndef HAVE_CSPICE
conic_solver *const CSPICE_CONICS = NULL;
#endif

#ifndef HAVE_GSL
ode_solver *const GSL_RK8PD = NULL;
#endif
