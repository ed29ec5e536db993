/* A run of cycles of which only the first and the last were walked, and one between or before. */
#ifndef SERVICE_RESOURCES_SKIP_SPAN_H
#define SERVICE_RESOURCES_SKIP_SPAN_H

#include "service/resources/skip_cycle.h"

enum { SPAN_SAMPLES = 3 };

/* Of what a pool at a bound moves in a cycle: how far its dusk amounts may stray over a span. */
#define DRIFT_TOLERANCE 5e-5

typedef struct skip_span {
    cycle_notes samples[SPAN_SAMPLES];
    int64_t numbers[SPAN_SAMPLES]; /* Of those cycles: 0, the other, and the last. */
    pool_state *origin;            /* The true states at the end of cycle 0. */
} skip_span;

/* Returns how far the span is from being a safe guess, as a multiple of what is allowed: the
 * estimated error, or INFINITY if something may happen in it that the samples did not see. */
double span_strain(const walk_course *course, const skip_span *span);

/* Sets `pools` to their states at the end of cycle `number`, which is at the time `dusk`. */
void span_read(const walk_course *course, const skip_span *span, int64_t number, double dusk,
               pool_state *pools);

#endif
