/* One step of the Runge-Kutta pair, the choice of its length, and the polynomial through it. */
#include "physics/integrator/integrator.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <string.h>

#include "physics/integrator/tableau.h"

/* Aims each step well inside the tolerance, since a rejected one is wasted whole. */
#define SAFETY 0.8
#define MOST_GROWTH 10.0
#define MOST_SHRINKING 0.2

/* Below this fraction of the time, a step's stages no longer fall at different times. */
#define SHORTEST_STEP (16 * DBL_EPSILON)

/* Rounding alone makes an error estimate of up to this fraction of the change over a step. */
#define ESTIMATE_NOISE (64 * DBL_EPSILON)

/* A first step changes no group by more than this fraction of its size. */
#define FIRST_CHANGE 0.01
#define LONGEST_FIRST_STEP 1.0
#define SHORTEST_FIRST_STEP 1e-6

#define UNROLLED static inline __attribute__((always_inline))

static bool all_finite(const double *values, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite &= isfinite(values[i]) != 0;
    }
    return finite;
}

static double length_of(const double *values, size_t count) {
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += values[i] * values[i];
    }
    if (isnormal(squares)) {
        return sqrt(squares);
    }
    double length = 0;
    for (size_t i = 0; i < count; i++) {
        length = hypot(length, values[i]);
    }
    return length;
}

/* Sums the stages before `stage_count`, each times its weight. Where the row is a constant,
 * this unrolls to just the terms that are not zero. */
UNROLLED void weigh_stages(const integrator *self, size_t count, const double *weights,
                           size_t stage_count, double *restrict sums) {
    for (size_t i = 0; i < count; i++) {
        double sum = 0;
#pragma GCC unroll 16
        for (size_t stage = 1; stage < stage_count; stage++) {
            if (weights[stage] != 0) {
                sum += weights[stage] * self->stages[stage][i];
            }
        }
        sums[i] = sum;
    }
}

/* Gives the change in the values from the step's start to `stage`. */
UNROLLED void change_until(const integrator *self, size_t count, size_t stage, double *change) {
    double step = self->end - self->start;
    weigh_stages(self, count, COUPLING[stage], stage, change);
    for (size_t i = 0; i < count; i++) {
        change[i] = step * (NODES[stage] * self->rates_at_start[i] + change[i]);
    }
}

/* Returns false, without showing them to the system, if `values` are not finite. */
static bool rates_at(const ode *system, double time, const double *values, double *rates) {
    if (!all_finite(values, system->count)) {
        return false;
    }
    system->rates(system->context, time, values, rates);
    return all_finite(rates, system->count);
}

/* Evaluates the stages from `first` until `limit`, and returns whether all are finite. */
UNROLLED bool evaluate_stages(integrator *self, const ode *system, size_t first, size_t limit) {
    size_t count = system->count;
    double values[INTEGRATOR_MOST_VALUES] = {0};
#pragma GCC unroll 16
    for (size_t stage = first; stage < limit; stage++) {
        change_until(self, count, stage, values);
        for (size_t i = 0; i < count; i++) {
            values[i] += self->at_start[i];
        }
        double time = fmin(self->start + NODES[stage] * (self->end - self->start), self->end);
        if (!rates_at(system, time, values, self->stages[stage])) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            self->stages[stage][i] -= self->rates_at_start[i];
        }
    }
    return true;
}

/* Adds the step's change by Knuth's two-sum, so that rounding does not pile up over the steps. */
static void add_change(integrator *self, size_t count) {
    double change[INTEGRATOR_MOST_VALUES];
    change_until(self, count, END_STAGE, change);
    for (size_t i = 0; i < count; i++) {
        double wanted = change[i] + self->carry[i];
        self->at_end[i] = self->at_start[i] + wanted;
        double added = self->at_end[i] - self->at_start[i];
        self->carry[i] = (self->at_start[i] - (self->at_end[i] - added)) + (wanted - added);
    }
}

/* Returns the worst group's estimated error, as a multiple of what it is allowed. */
static double error_ratio(const integrator *self, const ode *system) {
    double fifth[INTEGRATOR_MOST_VALUES] = {0}, third[INTEGRATOR_MOST_VALUES] = {0};
    weigh_stages(self, system->count, FIFTH_ORDER_ERROR, END_STAGE, fifth);
    weigh_stages(self, system->count, THIRD_ORDER_ERROR, END_STAGE, third);
    double worst = 0;
    for (size_t g = 0, first = 0; g < system->group_count; first += system->groups[g++].count) {
        size_t count = system->groups[g].count;
        double fine = length_of(fifth + first, count), coarse = length_of(third + first, count);
        double rate = length_of(self->rates_at_start + first, count) +
                      length_of(self->stages[END_STAGE - 1] + first, count);
        if (fine <= ESTIMATE_NOISE * rate) {
            continue;
        }
        double size =
            fmax(length_of(self->at_start + first, count), length_of(self->at_end + first, count));
        /* The two estimates go as h^6 and h^4, so this blend of them goes as h^8. */
        double error = (self->end - self->start) * fine * (fine / hypot(fine, 0.1 * coarse));
        double ratio = error / (system->tolerance * fmax(size, system->groups[g].floor));
        worst = isnan(ratio) ? INFINITY : fmax(worst, ratio);
    }
    return worst;
}

/* Makes `trial` the step from the end of `last` to `end`. Returns its error ratio, which is
 * INFINITY if anything in it is not finite. */
static double attempt(integrator *trial, const integrator *last, const ode *system, double end) {
    trial->start = last->end;
    trial->end = end;
    memcpy(trial->at_start, last->at_end, sizeof trial->at_start);
    memcpy(trial->rates_at_start, last->rates_at_end, sizeof trial->rates_at_start);
    memcpy(trial->carry, last->carry, sizeof trial->carry);
    if (!evaluate_stages(trial, system, 1, END_STAGE)) {
        return INFINITY;
    }
    add_change(trial, system->count);
    double ratio = error_ratio(trial, system);
    if (ratio <= 1 && !rates_at(system, end, trial->at_end, trial->rates_at_end)) {
        return INFINITY;
    }
    return ratio;
}

/* Returns what to multiply a step by, to bring its error ratio a little under 1. */
static double step_factor(double ratio) {
    if (ratio == 0) {
        return MOST_GROWTH;
    }
    double eighth_root = sqrt(sqrt(sqrt(ratio)));
    return fmin(fmax(SAFETY / eighth_root, MOST_SHRINKING), MOST_GROWTH);
}

/* A guess need only be safe: a few steps of growth or shrinking put it right. */
static double choose_first_step(const integrator *self, const ode *system) {
    double step = LONGEST_FIRST_STEP;
    for (size_t g = 0, first = 0; g < system->group_count; first += system->groups[g++].count) {
        size_t count = system->groups[g].count;
        double size = fmax(length_of(self->at_end + first, count), system->groups[g].floor);
        double rate = length_of(self->rates_at_end + first, count);
        if (rate * step > FIRST_CHANGE * size) {
            step = FIRST_CHANGE * size / rate;
        }
    }
    return fmax(step, SHORTEST_FIRST_STEP);
}

void integrator_begin(integrator *self, const ode *system, const double *values,
                      double first_step) {
    assert(system->count <= INTEGRATOR_MOST_VALUES);
    assert(system->group_count <= INTEGRATOR_MOST_GROUPS && system->tolerance > 0);
    integrator fresh = {0};
    memcpy(fresh.at_start, values, system->count * sizeof *values);
    memcpy(fresh.at_end, values, system->count * sizeof *values);
    /* If this fails, so does every step. */
    rates_at(system, 0, values, fresh.rates_at_end);
    fresh.next_step = first_step > 0 ? first_step : choose_first_step(&fresh, system);
    *self = fresh;
}

bool integrator_step(integrator *self, const ode *system, double longest_step) {
    if (!(longest_step > 0)) {
        return false;
    }
    integrator trial = {.steps = self->steps + 1};
    double shortest = fmax(SHORTEST_STEP * self->end, DBL_MIN);
    double step = fmin(fmax(self->next_step, shortest), longest_step);
    for (bool retried = false;; retried = true) {
        double end = fmin(self->end + step, DBL_MAX);
        if (end - self->end > longest_step) {
            end = nextafter(end, 0);
        }
        if (end <= self->end) {
            return false;
        }
        double ratio = attempt(&trial, self, system, end);
        double factor = step_factor(ratio);
        step = (end - self->end) * (retried ? fmin(factor, 1) : factor);
        if (ratio <= 1) {
            trial.next_step = fmin(step, DBL_MAX);
            *self = trial;
            return true;
        }
        if (step < shortest) {
            return false;
        }
    }
}

/* The first terms are Hermite's cubic between the two ends, which is all that is left if an extra
 * stage is not finite. */
static void prepare_dense(integrator *self, const ode *system) {
    size_t count = system->count;
    double step = self->end - self->start, bend[INTEGRATOR_MOST_VALUES];
    weigh_stages(self, count, COUPLING[END_STAGE], END_STAGE, bend);
    for (size_t i = 0; i < count; i++) {
        self->stages[END_STAGE][i] = self->rates_at_end[i] - self->rates_at_start[i];
        self->dense[0][i] = self->rates_at_start[i] + bend[i];
        self->dense[1][i] = -bend[i];
        self->dense[2][i] = 2 * bend[i] - self->stages[END_STAGE][i];
    }
    if (evaluate_stages(self, system, END_STAGE + 1, INTEGRATOR_STAGES)) {
        for (size_t term = CUBIC_TERMS; term < INTEGRATOR_DENSE_TERMS; term++) {
            weigh_stages(self, count, DENSE_WEIGHTS[term - CUBIC_TERMS], INTEGRATOR_STAGES,
                         self->dense[term]);
        }
    }
    for (size_t term = 0; term < INTEGRATOR_DENSE_TERMS; term++) {
        for (size_t i = 0; i < count; i++) {
            self->dense[term][i] *= step;
        }
    }
    self->has_dense = true;
}

void integrator_values_at(integrator *self, const ode *system, double time, double *values) {
    if (time == self->start || time == self->end || self->steps == 0) {
        const double *exact = time == self->start ? self->at_start : self->at_end;
        memcpy(values, exact, system->count * sizeof *values);
        return;
    }
    if (!self->has_dense) {
        prepare_dense(self, system);
    }
    /* x (d0 + (1 - x) (d1 + x (d2 + (1 - x) (d3 + ...)))) */
    double x = (time - self->start) / (self->end - self->start);
    for (size_t i = 0; i < system->count; i++) {
        double change = 0;
        for (size_t term = INTEGRATOR_DENSE_TERMS; term-- > 0;) {
            change = (change + self->dense[term][i]) * (term % 2 ? 1 - x : x);
        }
        values[i] = self->at_start[i] + change;
    }
}
