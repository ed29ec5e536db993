/* Where the time of physics steps goes. Reading the clock would show in the cost of the smallest
 * steps, so only a sample of them is timed. */
#ifndef SERVICE_STEP_METER_H
#define SERVICE_STEP_METER_H

#include <stdatomic.h>

/* A prime, so that the sample does not fall in step with the work that recurs. */
enum { STEPS_A_SAMPLE = 13 };

typedef enum step_phase { PHASE_PREPARE, PHASE_PERFORM, PHASE_APPLY, PHASE_COUNT } step_phase;

typedef struct step_meter {
    atomic_uint_fast64_t steps;
    atomic_uint_fast64_t nanoseconds[PHASE_COUNT], samples[PHASE_COUNT];
} step_meter;

#endif
