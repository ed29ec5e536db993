/* Kepler's equation over `lanes`, for ellipses and hyperbolas that are not nearly parabolic:
 *
 *     M = E - e sin E          M = e sinh H - H
 *
 * Each is solved by a cubic's root and a fixed number of corrections, with no branch and no call to
 * libm, so every lane does the same work and none depends on its neighbours. An ellipse's cubic is
 * in kepler_start.h. */
#ifndef PHYSICS_ORBIT_KEPLER_EQUATION_H
#define PHYSICS_ORBIT_KEPLER_EQUATION_H

#include "physics/math/lanes.h"
#include "physics/math/vector.h"
#include "physics/orbit/stumpff.h"

/* The sign of 1/a. It is all that tells circular functions from hyperbolic ones below. */
enum { ELLIPSE = 1, HYPERBOLA = -1 };

/* E, sin E and cos E; or H, sinh H and cosh H. */
typedef struct anomaly {
    lanes angle, sine, cosine;
} anomaly;

/* Returns x^(2/3) to five digits. The top half of a double is nearly linear in its logarithm, which
 * gives y = x^(-1/3) within 4%; the binomial series of (x y³)^(-1/3) does the rest. */
LANES_INLINE lanes two_thirds_power(lanes x) {
    const double bias = 0x553EF0FF;
    lanes top = lanes_from_whole(lanes_to_bits(x) >> 32);
    lanes y = lanes_from_bits(lanes_to_whole(bias - top * (1.0 / 3)) << 32);
    lanes rough = x * y;
    lanes miss = 1 - rough * (y * y);
    return rough * ((1 + miss * (1.0 / 3)) + (miss * miss) * (2.0 / 9 + miss * (14.0 / 81)));
}

/* Returns the one real root of s³ + 3qs = 2r, for r ≥ 0, to about five digits: Cardano's formula,
 * in a form that does not cancel. */
LANES_INLINE lanes cubic_root(lanes q, lanes r) {
    lanes power = two_thirds_power(r + lanes_sqrt(q * q * q + r * r));
    return 2 * r * power / (power * (power + q) + q * q);
}

/* Adds its sine and cosine to an angle from 0 to a little over π. */
LANES_INLINE anomaly elliptic_anomaly(lanes angle) {
    lanes x = lanes_min(angle, PI - angle);
    lanes z = x * x;
    lanes sine = x - x * z * stumpff(3, STUMPFF_QUARTER_TURN, z);
    lanes cosine = 1 - z * stumpff(2, STUMPFF_QUARTER_TURN, z);
    return (anomaly){angle, sine, lanes_copysign(cosine, PI / 2 - angle)};
}

/* Returns sinh H within 1%, for M ≥ 0, from Mikkola's cubic in sinh(H/3) (Celestial Mechanics 40,
 * 329, 1987). */
LANES_INLINE lanes hyperbolic_start(lanes e, lanes mean) {
    lanes scale = 1 / (4 * e + 0.5);
    lanes s = cubic_root((e - 1) * scale, 0.5 * mean * scale);
    lanes square = s * s;
    s += 0.071 * s * square / (1 + 0.45 * square) * square / ((1 + 4 * square) * e);
    return s * (3 + 4 * s * s);
}

/* Completes an anomaly from sinh H ≥ 0. With exp H = 2ᵏ m and m within √2 of 1,
 * H = k ln 2 + 2 artanh u, where u = (m - 1)/(m + 1). */
LANES_INLINE anomaly hyperbolic_anomaly(lanes sine) {
    enum { ARTANH_TERMS = 11, SIGNIFICAND_BITS = 52 };
    lanes cosine = lanes_sqrt(1 + sine * sine);
    lane_bits growth = lanes_to_bits(sine + cosine);
    lane_bits k = (growth - lanes_to_bits(lanes_of(M_SQRT1_2))) >> SIGNIFICAND_BITS;
    lanes m = lanes_from_bits(growth - (k << SIGNIFICAND_BITS));
    lanes doublings = lanes_from_whole(k);
    /* When k is 0, u is tanh(H/2), which has a form that keeps the digits of a small H. */
    lanes u = lanes_if_less(doublings, lanes_of(1), sine / (1 + cosine), (m - 1) / (m + 1));
    lanes sum = lanes_of(0);
#pragma GCC unroll 16
    for (int term = ARTANH_TERMS - 1; term >= 0; term--) {
        sum = 2.0 / (2 * term + 1) + sum * (u * u);
    }
    return (anomaly){doublings * M_LN2 + u * sum, sine, cosine};
}

/* Returns the step from `guess` to the root, with an error of the fifth order: the Taylor series of
 * Kepler's equation about the guess, reverted. */
LANES_INLINE lanes kepler_correction(double sign, lanes e, lanes mean, anomaly guess) {
    lanes e_sine = e * guess.sine;
    lanes e_cosine = e * guess.cosine;
    lanes inverse_slope = sign / (1 - e_cosine);
    lanes newton = (mean - sign * (guess.angle - e_sine)) * inverse_slope;
    lanes second = 0.5 * e_sine * inverse_slope;
    lanes third = (1.0 / 6) * e_cosine * inverse_slope;
    lanes square = second * second;
    lanes cubic_term = 2 * square - third;
    lanes quartic_term = second * (5 * (third - square) + sign / 12);
    return newton + newton * newton * (newton * (cubic_term + newton * quartic_term) - second);
}

/* Moves an anomaly on by a small `step`, through the addition formulae. */
LANES_INLINE anomaly anomaly_advance(double sign, anomaly from, lanes step) {
    lanes z = sign * step * step;
    lanes sine = step - step * z * (1.0 / 6 - z * (1.0 / 120));
    lanes versine = z * (0.5 - z * (1.0 / 24));
    return (anomaly){from.angle + step, from.sine + (from.cosine * sine - from.sine * versine),
                     from.cosine - (sign * from.sine * sine + from.cosine * versine)};
}

#endif
