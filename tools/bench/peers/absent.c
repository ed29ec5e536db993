/* Stands in for the peers that were not found when the benchmark was built. */
#include "tools/bench/rigid/engine.h"

#ifndef HAVE_ODE
const engine ENGINE_ODE_QUICK = {0}, ENGINE_ODE_DIRECT = {0};
#endif

#ifndef HAVE_BULLET
const engine ENGINE_BULLET = {0};
#endif
