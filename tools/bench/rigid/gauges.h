/* Measures of accuracy. They see only where an engine has put the boxes and how fast they move, and
 * share no code with any solver. */
#ifndef TOOLS_BENCH_RIGID_GAUGES_H
#define TOOLS_BENCH_RIGID_GAUGES_H

#include "tools/bench/rigid/layout.h"

typedef struct gauge {
    const char *name, *unit;
    bool every_step; /* Then its figure is the greatest reading; otherwise, the one at the end. */
    double (*read)(const layout *plan, const rigid_motion *start, const rigid_motion *now);
} gauge;

extern const gauge GAUGE_JOINT_ERROR, GAUGE_FINAL_SPEED, GAUGE_OVERLAP, GAUGE_DRIFT,
    GAUGE_MOMENTUM_DRIFT, GAUGE_ENERGY_DRIFT;

/* Returns the greater, or NaN if either is: a scene that has blown up must not look exact. */
static inline double worse(double a, double b) {
    return a > b || isnan(a) ? a : b;
}

#endif
