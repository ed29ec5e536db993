/* With V + iW = (R/r)^(n+1) Pnm(sin latitude) exp(i m longitude), the potential is
 * (gm/R) Σ (C V + S W). Arrays hold the terms order by order, each in rising degree, which is the
 * way that the recursion visits them. */
#include "physics/fields/harmonics.h"

/* The gradient's series goes this much higher than the potential's, in degree and in order. */
enum { DERIVATIVES = 2 };

/* Of the radius. Degree 360 grows by 2^360 on the way down to it, which a double still holds. */
static const double CORE_SHARE = 0.5;

/* Far away, degrees that distance has weakened by e^70 (1e30) are left out. Up to SHORT_SERIES,
 * summing them is cheaper than finding them. */
static const double NEGLIGIBLE_FOLDS = 70;
enum { SHORT_SERIES = 12 };

static size_t index_of(harmonic_extent extent, size_t degree, size_t order) {
    size_t degrees_held = extent.degree + DERIVATIVES + 1;
    return order * degrees_held - order * (order + 1) / 2 + degree;
}

size_t harmonic_field_length(harmonic_extent extent) {
    return index_of(extent, extent.degree + DERIVATIVES, extent.order + DERIVATIVES) + 1;
}

static harmonic_step step_to(double n, double m) {
    if (n == m) {
        return (harmonic_step){m <= 1 ? sqrt(2 * m + 1) : sqrt((2 * m + 1) / (2 * m)), 0};
    }
    double common = (2 * n + 1) / ((n - m) * (n + m));
    return (harmonic_step){sqrt(common * (2 * n - 1)),
                           n == m + 1 ? 0 : sqrt(common * (n + m - 1) * (n - m - 1) / (2 * n - 3))};
}

void harmonic_field_prepare(harmonic_field *gravity) {
    harmonic_extent extent = gravity->extent;
    for (size_t m = 0; m <= extent.order + DERIVATIVES; m++) {
        for (size_t n = m; n <= extent.degree + DERIVATIVES; n++) {
            gravity->steps[index_of(extent, n, m)] = step_to((double)n, (double)m);
        }
    }
}

/* R times the gradient of one term: terms of the next degree, at its own order and those beside. */
typedef struct derivative {
    size_t count;
    size_t orders[3];
    harmonic_term terms[3];
} derivative;

static derivative differentiate(size_t degree, size_t order, double c, double s) {
    double n = (double)degree, m = (double)order, ratio = (2 * n + 1) / (2 * n + 3);
    double level = sqrt(ratio * (n - m + 1) * (n + m + 1));
    double up = sqrt(ratio * (n + m + 1) * (n + m + 2) * (order == 0 ? 2 : 1)) / 2;
    double down = sqrt(ratio * (n - m + 1) * (n - m + 2) * (order == 1 ? 2 : 1)) / 2;
    s = order == 0 ? 0 : s; /* W is zero there. */
    return (derivative){order == 0 ? 2 : 3,
                        {order, order + 1, order - 1},
                        {{{0, 0, -level * c}, {0, 0, -level * s}},
                         {{-up * c, up * s, 0}, {-up * s, -up * c, 0}},
                         {{down * c, down * s, 0}, {down * s, -down * c, 0}}}};
}

/* Adds the gradient of one term to `series`, and returns it. */
static derivative add_gradient(harmonic_term *series, harmonic_extent extent, size_t degree,
                               size_t order, double c, double s) {
    derivative slope = differentiate(degree, order, c, s);
    for (size_t i = 0; i < slope.count; i++) {
        harmonic_term *term = &series[index_of(extent, degree + 1, slope.orders[i])];
        term->cosine = vec3_add(term->cosine, slope.terms[i].cosine);
        term->sine = vec3_add(term->sine, slope.terms[i].sine);
    }
    return slope;
}

void harmonic_field_add(harmonic_field *gravity, size_t degree, size_t order, double c, double s) {
    harmonic_extent extent = gravity->extent;
    derivative first = add_gradient(gravity->acceleration, extent, degree, order, c, s);
    for (size_t i = 0; i < first.count; i++) {
        vec3 cosine = first.terms[i].cosine, sine = first.terms[i].sine;
        add_gradient(gravity->gradient[0], extent, degree + 1, first.orders[i], cosine.x, sine.x);
        add_gradient(gravity->gradient[1], extent, degree + 1, first.orders[i], cosine.y, sine.y);
        add_gradient(gravity->gradient[2], extent, degree + 1, first.orders[i], cosine.z, sine.z);
    }
}

/* Sums one order up to `degree`. Within it V and W are one real sequence times their first values,
 * so the sequence is run alone. `rise` is zR/r² and `shrink` is R²/r². */
static harmonic_term sum_order(const harmonic_step *steps, const harmonic_term *terms, size_t order,
                               size_t degree, double rise, double shrink) {
    harmonic_term sum = terms[order];
    double last = 1, second_last = 0;
    for (size_t n = order + 1; n <= degree; n++) {
        double next = steps[n].last * rise * last - steps[n].second_last * shrink * second_last;
        sum.cosine = vec3_add_scaled(sum.cosine, next, terms[n].cosine);
        sum.sine = vec3_add_scaled(sum.sine, next, terms[n].sine);
        second_last = last;
        last = next;
    }
    return sum;
}

static size_t degree_that_matters(size_t degree, double nearness) {
    if (degree <= SHORT_SERIES || nearness >= 1) {
        return degree;
    }
    return (size_t)fmin((double)degree, SHORT_SERIES - NEGLIGIBLE_FOLDS / log(nearness));
}

/* Sums a series that has been differentiated `derivatives` times. */
static vec3 sum_series(const harmonic_field *gravity, const harmonic_term *series,
                       size_t derivatives, vec3 position) {
    double distance = vec3_length(position), core = CORE_SHARE * gravity->radius;
    if (distance == 0) {
        return (vec3){0, 0, 0};
    }
    double nearness = gravity->radius / (distance < core ? core : distance);
    vec3 scaled = vec3_scale(nearness / distance, position);
    size_t degree = degree_that_matters(gravity->extent.degree + derivatives, nearness);
    double v = distance < core ? nearness * distance / core : nearness, w = 0;
    vec3 total = {0, 0, 0};
    for (size_t m = 0; m <= gravity->extent.order + derivatives && m <= degree; m++) {
        size_t start = index_of(gravity->extent, 0, m);
        const harmonic_step *steps = gravity->steps + start;
        if (m > 0) {
            double turned = steps[m].last * (scaled.x * v - scaled.y * w);
            w = steps[m].last * (scaled.x * w + scaled.y * v);
            v = turned;
        }
        harmonic_term sum =
            sum_order(steps, series + start, m, degree, scaled.z, nearness * nearness);
        total = vec3_add_scaled(vec3_add_scaled(total, v, sum.cosine), w, sum.sine);
    }
    return total;
}

vec3 harmonic_acceleration(const harmonic_field *gravity, vec3 position) {
    double scale = gravity->gm / (gravity->radius * gravity->radius);
    return vec3_scale(scale, sum_series(gravity, gravity->acceleration, 1, position));
}

mat3 harmonic_gradient(const harmonic_field *gravity, vec3 position) {
    double scale = gravity->gm / (gravity->radius * gravity->radius * gravity->radius);
    return mat3_scale(scale, (mat3){sum_series(gravity, gravity->gradient[0], 2, position),
                                    sum_series(gravity, gravity->gradient[1], 2, position),
                                    sum_series(gravity, gravity->gradient[2], 2, position)});
}
