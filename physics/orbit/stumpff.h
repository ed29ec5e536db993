/* The series behind the sine and cosine, their hyperbolic twins and the universal formulae:
 *
 *     c₂(z) = 1/2! - z/4! + z²/6! - ...      cos x = 1 - x² c₂(x²)
 *     c₃(z) = 1/3! - z/5! + z²/7! - ...      sin x = x - x³ c₃(x²) */
#ifndef PHYSICS_ORBIT_STUMPFF_H
#define PHYSICS_ORBIT_STUMPFF_H

#include "physics/math/lanes.h"

/* Terms that reach round-off for |z| up to (π/2)² and up to π². Both are even. */
enum { STUMPFF_QUARTER_TURN = 10, STUMPFF_HALF_TURN = 14 };

/* Returns c₂(z) or c₃(z), as `order` says, from its first `terms` terms. */
LANES_INLINE lanes stumpff(int order, int terms, lanes z) {
    static const double INVERSE_FACTORIAL[2 * STUMPFF_HALF_TURN + 2] = {
        1 / 1.0,
        1 / 1.0,
        1 / 2.0,
        1 / 6.0,
        1 / 24.0,
        1 / 120.0,
        1 / 720.0,
        1 / 5040.0,
        1 / 40320.0,
        1 / 362880.0,
        1 / 3628800.0,
        1 / 39916800.0,
        1 / 479001600.0,
        1 / 6227020800.0,
        1 / 87178291200.0,
        1 / 1307674368000.0,
        1 / 20922789888000.0,
        1 / 355687428096000.0,
        1 / 6402373705728000.0,
        1 / 121645100408832000.0,
        1 / 2432902008176640000.0,
        1 / 51090942171709440000.0,
        1 / 1124000727777607680000.0,
        1 / 25852016738884976640000.0,
        1 / 620448401733239439360000.0,
        1 / 15511210043330985984000000.0,
        1 / 403291461126605635584000000.0,
        1 / 10888869450418352160768000000.0,
        1 / 304888344611713860501504000000.0,
        1 / 8841761993739701954543616000000.0};
    /* Terms go in pairs, which halves the chain of operations that wait on each other. */
    const double *coefficient = &INVERSE_FACTORIAL[order + 2 * (terms - 2)];
    lanes sum = coefficient[0] - coefficient[2] * z;
#pragma GCC unroll 8
    for (int left = terms - 2; left > 0; left -= 2) {
        coefficient -= 4;
        sum = (coefficient[0] - coefficient[2] * z) + sum * (z * z);
    }
    return sum;
}

#endif
