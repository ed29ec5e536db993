/* Seeded randomness for property tests. VESSELD_SEED picks the cases; every seed must pass. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

#include "physics/math/quaternion.h"

typedef struct random_source {
    uint64_t state;
} random_source;

/* Returns a source that depends on VESSELD_SEED and on `name`, usually __func__. */
random_source random_start(const char *name);

double random_uniform(random_source *source, double low, double high);

/* Returns a whole number from 0 to count - 1. */
int random_below(random_source *source, int count);

/* Returns a point in the cube that reaches `size` from the origin. */
vec3 random_vec3(random_source *source, double size);
quat random_rotation(random_source *source);

#endif
