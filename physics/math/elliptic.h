/* Jacobi's elliptic functions and their integrals. All take the complementary modulus
 * k' = sqrt(1 - k²), in (0, 1], because k itself rounds to 1 long before they stop changing. */
#ifndef PHYSICS_MATH_ELLIPTIC_H
#define PHYSICS_MATH_ELLIPTIC_H

/* The three functions at one argument u. */
typedef struct elliptic_point {
    double sn, cn, dn;
} elliptic_point;

/* Returns sn, cn and dn of `u`, by descending Landen transformations. Small values of cn and dn
 * keep their relative accuracy. The point at the quarter period K is {1, 0, k'}. */
elliptic_point elliptic_functions(double u, double complement);

/* Returns the u in [-K, K] at which the functions reach `point`, taking cn as positive: the
 * integral of the first kind, by Carlson's R_F. `point.dn` must be at least 1e-150. */
double elliptic_argument(elliptic_point point);

/* Returns the integral of sn² / (1 + n sn²) from 0 to that same u, for n ≥ 0: an integral of the
 * third kind, by Carlson's R_J. */
double elliptic_third_kind(elliptic_point point, double n);

#endif
