/* Markley's start for an ellipse (Celestial Mechanics and Dynamical Astronomy 63, 101, 1995): the
 * root s of a cubic gives E = (s + M)/d within 5e-4, for M in [0, π].
 *
 * That needs no more than single precision, which has twice the lanes. What is found is the ratio
 * E/M, so a mean anomaly that is too small for a float still keeps its digits. */
#ifndef PHYSICS_ORBIT_KEPLER_START_H
#define PHYSICS_ORBIT_KEPLER_START_H

#include "physics/math/precision.h"

/* [rad] Below this E/M is constant, as far as a float can tell. */
static const float LEAST_MEAN_ANOMALY = 1e-6F;

/* The equation s³ + 3qs = 2r, on its way to being solved by Cardano's formula. */
typedef struct elliptic_start {
    singles q, r_over_mean, d;
    singles radical; /* r + √(q³ + r²), and later its two-thirds power */
} elliptic_start;

LANES_INLINE elliptic_start start_cubic(singles e, singles mean) {
    const float base = (float)(3 * PI * PI / (PI * PI - 6));
    const float slope = (float)(1.6 * PI / (PI * PI - 6));
    mean = singles_max(mean, singles_of(LEAST_MEAN_ANOMALY));
    singles alpha = base + slope / (1 + e) * ((float)PI - mean);
    singles d = 3 * (1 - e) + alpha * e;
    singles square = mean * mean;
    singles r_over_mean = 3 * (alpha * d) * (d - (1 - e)) + square;
    return (elliptic_start){2 * (1 - e) * (alpha * d) - square, r_over_mean, d, r_over_mean * mean};
}

/* Takes `radical` from r to its full value. */
LANES_INLINE singles start_radical(const elliptic_start *start) {
    singles q = start->q, r = start->radical;
    return r + singles_sqrt(q * q * q + r * r);
}

/* The method of two_thirds_power, on the bits of a float. */
LANES_INLINE singles start_power(singles x) {
    const float bias = (float)0x54A21D00;
    singles y = singles_with_bits(bias - singles_bits(x) * (1.0F / 3));
    singles rough = x * y;
    singles miss = 1 - rough * (y * y);
    return rough * ((1 + miss * (1.0F / 3)) + (miss * miss) * (2.0F / 9 + miss * (14.0F / 81)));
}

/* Returns E/M. */
LANES_INLINE singles start_ratio(const elliptic_start *start) {
    singles q = start->q, power = start->radical;
    singles divisor = power * (power + q) + q * q;
    return (2 * start->r_over_mean * power + divisor) / (divisor * start->d);
}

#endif
