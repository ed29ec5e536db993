/* A scene in empty space, launched through the API and stepped by the service's own world. Beyond
 * the physics that the peers are measured against, that does each vessel's effects, anchors,
 * resources and events. */
#ifndef TOOLS_BENCH_RIGID_SERVED_H
#define TOOLS_BENCH_RIGID_SERVED_H

#include "schema/base/status.h"
#include "tools/bench/rigid/layout.h"

/* Takes `steps` on one thread, and gives their time [s], which leaves out the commit, and where
 * each craft's centre of mass then is. */
status served_fly(const layout *plan, int steps, double *seconds, vec3 *centres, error *err);

#endif
