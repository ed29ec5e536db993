/* Carries a few values forwards through time under any smooth law, for the motions that have no
 * closed form. The method is Dormand and Prince's 8(5,3) pair with its dense output of order 7
 * (Hairer, Norsett and Wanner, Solving Ordinary Differential Equations I). The steps depend only on
 * where the integration began, never on the times that are asked for. */
#ifndef PHYSICS_INTEGRATOR_INTEGRATOR_H
#define PHYSICS_INTEGRATOR_INTEGRATOR_H

#include <stdbool.h>
#include <stddef.h>

enum {
    INTEGRATOR_MOST_VALUES = 13,
    INTEGRATOR_MOST_GROUPS = 4,
    INTEGRATOR_STAGES = 16, /* Twelve for a step, one at its end, three for dense output. */
    INTEGRATOR_DENSE_TERMS = 7
};

/* Keeps Earth orbits within 2 mm after a day and 20 cm after 30 days. */
#define INTEGRATOR_TOLERANCE 3e-13

/* Consecutive values that form one vector. Its error is measured against tolerance × max(length,
 * floor), so the result does not depend on the axes. */
typedef struct ode_group {
    size_t count;
    double floor;
} ode_group;

/* A system of first-order equations. `rates` must depend on its arguments alone, and may answer
 * with NaN where it has no value. Values after the last group have no say in the step size. */
typedef struct ode {
    size_t count;
    void (*rates)(const void *context, double time, const double *values, double *rates);
    const void *context;
    size_t group_count;
    ode_group groups[INTEGRATOR_MOST_GROUPS];
    double tolerance; /* The relative error allowed in one step. */
} ode;

/* Holds no pointers: a copy goes on exactly as the original would. */
typedef struct integrator {
    double start, end; /* The last accepted step. */
    double next_step;  /* The length that will be tried next. */
    size_t steps;      /* Accepted since integrator_begin. */

    /* The rest is the integrator's own. */
    double at_start[INTEGRATOR_MOST_VALUES], at_end[INTEGRATOR_MOST_VALUES];
    double carry[INTEGRATOR_MOST_VALUES]; /* What rounding has left out of `at_end`. */
    double rates_at_start[INTEGRATOR_MOST_VALUES], rates_at_end[INTEGRATOR_MOST_VALUES];
    double stages[INTEGRATOR_STAGES][INTEGRATOR_MOST_VALUES]; /* Rates, less `rates_at_start`. */
    double dense[INTEGRATOR_DENSE_TERMS][INTEGRATOR_MOST_VALUES];
    bool has_dense;
} integrator;

/* Starts from `values` at time 0, with start = end = 0. A `first_step` of 0 or NaN is chosen from
 * the rates. */
void integrator_begin(integrator *self, const ode *system, const double *values, double first_step);

/* Takes one accepted step forwards, of at most `longest_step`, which may be INFINITY. A trial that
 * is too coarse or not finite is retried smaller. Returns false, and changes nothing, if the step
 * becomes too short for the time to resolve. */
bool integrator_step(integrator *self, const ode *system, double longest_step);

/* Gives the values at a `time` in the last step, or a hair outside it; at its two ends, their exact
 * bits. The first call inside a step evaluates the rates three times. No call changes a later
 * step. */
void integrator_values_at(integrator *self, const ode *system, double time, double *values);

#endif
