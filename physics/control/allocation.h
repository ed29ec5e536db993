/* Shares a wanted force and torque among actuators, each of which is one bounded number. */
#ifndef PHYSICS_CONTROL_ALLOCATION_H
#define PHYSICS_CONTROL_ALLOCATION_H

#include "physics/rigid/loads.h"

typedef struct actuator {
    wrench full;  /* What it gives at a setting of 1. */
    bool one_way; /* Its setting is from 0 to 1, and otherwise from -1. */
    double setting;
} actuator;

/* Gives the least settings, by the sum of their squares, whose sum comes nearest to `wanted`, and
 * returns that sum. A miss of 1 N counts as one of `arm` N m; with 0, force is not considered. */
wrench allocation_solve(actuator *all, size_t count, wrench wanted, double arm);

/* Each returns the most that they can give along a unit vector, whatever else that gives. */
double allocation_most_torque(const actuator *all, size_t count, vec3 axis);
double allocation_most_force(const actuator *all, size_t count, vec3 axis);

#endif
