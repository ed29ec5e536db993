/* Whatever a cycle does is taken as a parabola in its number, through the three samples, and each
 * pool adds up its changes. The parabola's distance from its chord is the error of a trapezoid sum,
 * and its own is far less. A pool that meets a bound usually forgets what it began with, but one in
 * a closed loop need not, so neither is assumed. */
#include "service/resources/skip_span.h"

#include <math.h>

#define BEND_TOLERANCE 5e-4 /* Of what a pool moves in a cycle: the distance from the chord. */
#define MOST_VARIATION 0.1  /* Of the same: the difference between any two samples. */
#define KEPT_TOLERANCE 1e-3 /* The trapezoid's error in `kept`. */
#define MARGIN_FACTOR 2.0   /* Times the variation between samples, kept clear of any event. */
#define AMOUNT_ROUND_OFF 1e-13

/* first + slope × n + curve × n × (n - other) */
typedef struct parabola {
    double first, slope, curve, other;
    double bend;        /* Its greatest distance from the chord, over the span. */
    double least, most; /* Of the samples. */
} parabola;

/* One pool, over a span. */
typedef struct pool_span {
    const skip_span *span;
    size_t index;
    double capacity;
} pool_span;

typedef enum measure {
    MEASURE_LAST,
    MEASURE_CHANGE,
    MEASURE_MOVED,
    MEASURE_DIP,  /* Below the last amount. */
    MEASURE_RISE, /* Above it. */
    MEASURE_DRY,
    MEASURE_LAG,   /* [s] From running out to the dusk. */
    MEASURE_MIXING /* The logarithm of what going to and fro, beyond the net change, does to `kept`.
                    */
} measure;

static double measured(const cycle_notes *notes, pool_span subject, measure which) {
    const pool_cycle *pool = &notes->pools[subject.index];
    if (which == MEASURE_MIXING) {
        return log(pool->kept / kept_factor(pool->first, pool->last, subject.capacity));
    }
    const double values[] = {
        [MEASURE_LAST] = pool->last,
        [MEASURE_CHANGE] = pool->last - pool->first,
        [MEASURE_MOVED] = pool->moved,
        [MEASURE_DIP] = pool->last - pool->least,
        [MEASURE_RISE] = pool->most - pool->last,
        [MEASURE_DRY] = pool->dry,
        [MEASURE_LAG] = notes->end - pool->emptied,
    };
    return values[which];
}

static parabola fit(pool_span subject, measure which) {
    const skip_span *span = subject.span;
    double y[SPAN_SAMPLES];
    for (int i = 0; i < SPAN_SAMPLES; i++) {
        y[i] = measured(&span->samples[i], subject, which);
    }
    double other = (double)span->numbers[1], last = (double)span->numbers[2];
    double slope = (y[1] - y[0]) / other;
    double curve = ((y[2] - y[1]) / (last - other) - slope) / last;
    return (parabola){y[0],
                      slope,
                      curve,
                      other,
                      .bend = fabs(curve) * last * last / 4,
                      .least = fmin(y[0], fmin(y[1], y[2])),
                      .most = fmax(y[0], fmax(y[1], y[2]))};
}

static double value_at(parabola line, double n) {
    return line.first + n * (line.slope + line.curve * (n - line.other));
}

/* Over cycles 1 to n. */
static double sum_to(parabola line, double n) {
    double numbers = n * (n + 1) / 2, squares = numbers * (2 * n + 1) / 3;
    return n * line.first + numbers * line.slope + (squares - line.other * numbers) * line.curve;
}

static double margin_of(parabola line) {
    return MARGIN_FACTOR * (line.most - line.least);
}

static const pool_cycle *first_sample(pool_span subject) {
    return &subject.span->samples[0].pools[subject.index];
}

static bool is_free(pool_span subject) {
    return cycle_is_free(first_sample(subject), subject.capacity);
}

static double amount_after(pool_span subject, double n) {
    return subject.span->origin[subject.index].amount + sum_to(fit(subject, MEASURE_CHANGE), n);
}

/* Returns whether the pool stays well clear of each bound that the samples did not meet. */
static bool stays_clear(pool_span subject) {
    double cycles = (double)subject.span->numbers[2];
    double start = amount_after(subject, 0), end = amount_after(subject, cycles);
    double low = fmin(start, end), high = fmax(start, end);
    double margin = margin_of(fit(subject, MEASURE_LAST));
    if (is_free(subject)) {
        parabola change = fit(subject, MEASURE_CHANGE);
        bool one_way = change.least >= margin_of(change) || -change.most >= margin_of(change);
        margin = cycles * (one_way ? change.bend : margin_of(change));
    }
    parabola dip = fit(subject, MEASURE_DIP), rise = fit(subject, MEASURE_RISE);
    const pool_cycle *first = first_sample(subject);
    return (first->least <= 0 || low - dip.most > margin + margin_of(dip)) &&
           (first->most >= subject.capacity ||
            subject.capacity - high - rise.most > margin + margin_of(rise));
}

/* A pool that only just runs dry in the samples may not do so between them, and then its next fall
 * could be news. */
static bool surely_falls(pool_span subject) {
    parabola dry = fit(subject, MEASURE_DRY);
    return dry.least >= margin_of(dry);
}

static double ratio(double found, double allowed) {
    return found == 0 ? 0 : found / allowed;
}

static double pool_strain(pool_span subject) {
    if (!stays_clear(subject) ||
        (!isnan(first_sample(subject)->emptied) && !surely_falls(subject))) {
        return INFINITY;
    }
    double cycles = (double)subject.span->numbers[2];
    double moved = fit(subject, MEASURE_MOVED).most;
    parabola change = fit(subject, MEASURE_CHANGE), last = fit(subject, MEASURE_LAST);
    double noise = AMOUNT_ROUND_OFF * last.most;
    if (!is_free(subject)) {
        /* The samples began from guesses. If those were right, the changes add up to them. */
        double drift = fabs(value_at(last, cycles) - amount_after(subject, cycles));
        return fmax(ratio(drift, DRIFT_TOLERANCE * moved + cycles * noise),
                    ratio(last.bend, BEND_TOLERANCE * moved + noise));
    }
    double kept = subject.span->origin[subject.index].kept;
    double variation = ratio(change.most - change.least, MOST_VARIATION * moved + noise);
    return fmax(fmax(ratio(change.bend, BEND_TOLERANCE * moved + noise), variation),
                kept * cycles * fit(subject, MEASURE_MIXING).bend / KEPT_TOLERANCE);
}

double span_strain(const walk_course *course, const skip_span *span) {
    double strain = 0;
    for (size_t i = 0; i < course->economy->pools.count; i++) {
        pool_span subject = {span, i, course->economy->pools.items[i].capacity};
        strain = fmax(strain, pool_strain(subject));
    }
    return strain;
}

static pool_state state_after(pool_span subject, double n, double dusk) {
    pool_state pool = subject.span->origin[subject.index];
    double amount = fmin(fmax(amount_after(subject, n), 0), subject.capacity);
    /* One that is not free has reached its bound, and kept nothing, or it has never left it. */
    if (is_free(subject) && pool.kept > 0) {
        pool.kept *= kept_factor(pool.amount, amount, subject.capacity) *
                     exp(fmin(sum_to(fit(subject, MEASURE_MIXING), n), 0));
    }
    if (!isnan(first_sample(subject)->emptied)) {
        pool.emptied = dusk - fmax(value_at(fit(subject, MEASURE_LAG), n), 0);
    }
    pool.amount = amount;
    return pool;
}

void span_read(const walk_course *course, const skip_span *span, int64_t number, double dusk,
               pool_state *pools) {
    for (size_t i = 0; i < course->economy->pools.count; i++) {
        pool_span subject = {span, i, course->economy->pools.items[i].capacity};
        pools[i] = number == 0 ? span->origin[i] : state_after(subject, (double)number, dusk);
    }
}
