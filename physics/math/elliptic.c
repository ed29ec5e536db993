/* The integrals follow B. C. Carlson, "Numerical computation of real or complex elliptic
 * integrals" (1995): a duplication draws the arguments together and leaves the integral unchanged,
 * and a short series about their mean finishes it. */
#include "physics/math/elliptic.h"

#include "physics/math/vector.h"

/* The series leave out the sixth power of the arguments' relative spread. */
static const double SERIES_SPREAD = 2e-3;

/* With a modulus this small, sn and cn are the sine and cosine to round-off. */
static const double CIRCULAR_MODULUS = 1e-9;

/* Each transformation takes about the square root of k', so this serves the least double. */
enum { LANDEN_LIMIT = 16 };

static vec3 square_roots(vec3 v) {
    return (vec3){sqrt(v.x), sqrt(v.y), sqrt(v.z)};
}

static double sum_of_pairs(vec3 v) {
    return v.x * v.y + v.y * v.z + v.z * v.x;
}

static vec3 duplicated(vec3 v, double shift) {
    return (vec3){(v.x + shift) / 4, (v.y + shift) / 4, (v.z + shift) / 4};
}

static vec3 shortfalls(vec3 v, double mean) {
    return (vec3){(mean - v.x) / mean, (mean - v.y) / mean, (mean - v.z) / mean};
}

/* R_F(x, y, z), for x ≤ y ≤ z to round-off. */
static double carlson_rf(vec3 v) {
    while (v.z - v.x > SERIES_SPREAD * v.z) {
        v = duplicated(v, sum_of_pairs(square_roots(v)));
    }
    double mean = (v.x + v.y + v.z) / 3;
    vec3 d = shortfalls(v, mean);
    double e2 = sum_of_pairs(d), e3 = d.x * d.y * d.z;
    return (1 - e2 / 10 + e3 / 14 + e2 * e2 / 24 - 3 * e2 * e3 / 44) / sqrt(mean);
}

/* R_J(x, y, z, p) for arguments within SERIES_SPREAD of each other. */
static double carlson_rj_series(vec3 v, double p) {
    double mean = (v.x + v.y + v.z + 2 * p) / 5;
    vec3 d = shortfalls(v, mean);
    double dp = -(d.x + d.y + d.z) / 2, product = d.x * d.y * d.z;
    double e2 = sum_of_pairs(d) - 3 * dp * dp;
    double e3 = product + 2 * e2 * dp + 4 * dp * dp * dp;
    double e4 = (2 * product + e2 * dp + 3 * dp * dp * dp) * dp;
    double e5 = product * dp * dp;
    return (1 - 3 * e2 / 14 + e3 / 6 + 9 * e2 * e2 / 88 - 3 * e4 / 22 - 9 * e2 * e3 / 52 +
            3 * e5 / 26) /
           (mean * sqrt(mean));
}

/* R_J(x, y, z, p), for x ≤ y ≤ z ≤ p to round-off. */
static double carlson_rj(vec3 v, double p) {
    double sum = 0, weight = 1;
    while (p - v.x > SERIES_SPREAD * p) {
        vec3 roots = square_roots(v);
        double root = sqrt(p);
        double d = (root + roots.x) * (root + roots.y) * (root + roots.z);
        double e = (root - roots.x) * (root - roots.y) * (root - roots.z) / d;
        double rc = e > 0 ? atan(sqrt(e)) / sqrt(e) : 1; /* R_C(1, 1 + e) */
        sum += weight * rc / d;
        weight /= 4;

        double shift = sum_of_pairs(roots);
        v = duplicated(v, shift);
        p = (p + shift) / 4;
    }
    return 6 * sum + weight * carlson_rj_series(v, p);
}

static vec3 carlson_arguments(elliptic_point point) {
    return (vec3){point.cn * point.cn, point.dn * point.dn, 1};
}

double elliptic_argument(elliptic_point point) {
    return point.sn * carlson_rf(carlson_arguments(point));
}

double elliptic_third_kind(elliptic_point point, double n) {
    double square = point.sn * point.sn;
    return point.sn * square / 3 * carlson_rj(carlson_arguments(point), 1 + n * square);
}

/* Undoes one transformation: `point` is for the modulus (1 - k') / (1 + k'), the result for k'. */
static elliptic_point landen_ascend(elliptic_point point, double complement) {
    double modulus = (1 - complement) / (1 + complement);
    double term = modulus * point.sn * point.sn;
    /* 1 - term, in a form that does not cancel when term is near 1. */
    double rest =
        term < 0.5 ? 1 - term : 2 * complement / (1 + complement) + modulus * point.cn * point.cn;
    return (elliptic_point){(1 + modulus) * point.sn / (1 + term), point.cn * point.dn / (1 + term),
                            rest / (1 + term)};
}

elliptic_point elliptic_functions(double u, double complement) {
    double complements[LANDEN_LIMIT];
    int depth = 0;
    double modulus = 1;
    while (modulus > CIRCULAR_MODULUS && depth < LANDEN_LIMIT) {
        complements[depth++] = complement;
        modulus = (1 - complement) / (1 + complement);
        u *= (1 + complement) / 2;
        complement = 2 * sqrt(complement) / (1 + complement);
    }
    elliptic_point point = {sin(u), cos(u), 1};
    while (depth > 0) {
        point = landen_ascend(point, complements[--depth]);
    }
    return point;
}
