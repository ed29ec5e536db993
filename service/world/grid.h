/* The times k × step at which physics steps and vessels change simulation state. They depend on
 * nothing but the step, so where an advance stops cannot move them. */
#ifndef SERVICE_WORLD_GRID_H
#define SERVICE_WORLD_GRID_H

#include <math.h>
#include <stdint.h>

/* [s] A time this near the grid is on it: nobody can type 3 × 0.02 exactly. */
#define GRID_TOLERANCE 1e-6

static inline double grid_time(double step, int64_t index) {
    return (double)index * step;
}

/* Returns the first index whose time is not before `time`. */
static inline int64_t grid_at_or_after(double step, double time) {
    int64_t index = (int64_t)floor(time / step) - 1;
    while (grid_time(step, index) < time) {
        index++;
    }
    return index;
}

/* Returns the first index that a save at `time` has not passed. */
static inline int64_t grid_after(double step, double time) {
    return grid_at_or_after(step, nextafter(time + GRID_TOLERANCE, INFINITY));
}

#endif
