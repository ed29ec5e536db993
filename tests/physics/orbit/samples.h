/* Random orbits for the property tests. */
#ifndef TESTS_PHYSICS_ORBIT_SAMPLES_H
#define TESTS_PHYSICS_ORBIT_SAMPLES_H

#include "physics/orbit/conic.h"
#include "tests/support/random.h"

#define KERBIN_GM 3.5316e12

/* Returns a number from 10^low to 10^high, with every decade as likely. */
static inline double sample_decades(random_source *random, double low, double high) {
    return pow(10, random_uniform(random, low, high));
}

static inline vec3 sample_direction(random_source *random) {
    return quat_rotate(random_rotation(random), (vec3){1, 0, 0});
}

/* Returns elements of the given shape, with every angle random. */
static inline orbital_elements sample_elements(random_source *random, double periapsis, double e) {
    vec3 angles = random_vec3(random, PI);
    return (orbital_elements){periapsis / (1 - e),
                              e,
                              random_uniform(random, 0.01, PI - 0.01),
                              PI + angles.x,
                              PI + angles.y,
                              e < 1 ? PI + angles.z : angles.z};
}

/* Returns a conic of any kind that is `radius` from the centre at `epoch`. */
static inline conic sample_conic(random_source *random, double gm, double radius, double epoch) {
    enum { CIRCULAR, PARABOLIC, RADIAL, AT_REST, STRAIGHT, FAST, KIND_COUNT = 10 };
    quat turn = random_rotation(random);
    vec3 outward = quat_rotate(turn, (vec3){1, 0, 0});
    vec3 heading = sample_direction(random);
    double speed = random_uniform(random, 0, 2); /* in circular speeds */
    switch (random_below(random, KIND_COUNT)) {
    case CIRCULAR:
        heading = quat_rotate(turn, (vec3){0, 1, 0});
        speed = 1;
        break;
    case PARABOLIC:
        speed = sqrt(2) + (speed - 1) * sample_decades(random, -17, -3);
        break;
    case RADIAL:
        outward = (vec3){0, 0, 1};
        heading = (vec3){0, 0, copysign(1, heading.z)};
        break;
    case AT_REST:
        speed = 0;
        break;
    case STRAIGHT:
        return conic_from_state(0,
                                (state_vector){vec3_scale(radius, outward),
                                               vec3_scale(speed * sqrt(gm / radius), heading)},
                                epoch);
    case FAST:
        speed = sample_decades(random, 0, 2);
        break;
    default:
        break;
    }
    state_vector state = {vec3_scale(radius, outward),
                          vec3_scale(speed * sqrt(gm / radius), heading)};
    return conic_from_state(gm, state, epoch);
}

#endif
