/* Types 2 and 3: Chebyshev series over equal intervals, as for planets and moons. A record holds
 * its interval's middle and half-length, then a series for each component. Type 2 has only the
 * position's, and its velocity is their derivative. */
#include <math.h>

#include "storage/spk/segment.h"

enum { MIDDLE, RADIUS, SERIES };
enum { ORIGIN, INTERVAL, RECORD_SIZE, RECORD_COUNT, TRAILER_SIZE };

/* NAIF writes no more than 51. The limit keeps a query's cost bounded. */
enum { MOST_TERMS = 256 };

static bool lay_out(segment *self, size_t components) {
    if (self->word_count < TRAILER_SIZE) {
        return false;
    }
    size_t data = self->word_count - TRAILER_SIZE;
    const double *trailer = self->words + data;
    if (!segment_read_count(trailer[RECORD_SIZE], SERIES + components, data, &self->record_size) ||
        !segment_read_count(trailer[RECORD_COUNT], 1, data, &self->record_count)) {
        return false;
    }
    self->terms = (self->record_size - SERIES) / components;
    self->origin = trailer[ORIGIN];
    self->interval = trailer[INTERVAL];
    return isfinite(self->origin) && isfinite(self->interval) && self->interval > 0 &&
           (uint64_t)self->record_count * (SERIES + components * self->terms) == data &&
           (self->record_size - SERIES) % components == 0;
}

static bool lay_out_positions(segment *self) {
    return lay_out(self, 3);
}

static bool lay_out_states(segment *self) {
    return lay_out(self, STATE_WORDS);
}

/* Returns the record for `time`, or null if the one in its place is for some other interval. */
static const double *find_record(const segment *self, double time, size_t *index) {
    double place = (time - self->origin) / self->interval, last = (double)(self->record_count - 1);
    place = place < last ? place : last;
    *index = place > 0 ? (size_t)place : 0;
    const double *record = self->words + *index * self->record_size;
    bool covers = record[RADIUS] > 0 && isfinite(record[RADIUS]) &&
                  fabs(time - record[MIDDLE]) <= record[RADIUS] + SEGMENT_OVERHANG;
    return covers ? record : NULL;
}

/* Sums three consecutive series and their derivatives in x, by Clenshaw's recurrence. */
static void sum_series(const double *series, size_t terms, double x, double *sums, double *slopes) {
    vec3 sum = {0}, older_sum = {0}, slope = {0}, older_slope = {0};
    for (size_t k = terms; k-- > 0;) {
        double weight = k > 0 ? 2 : 1;
        vec3 term = {series[k], series[terms + k], series[2 * terms + k]};
        vec3 next_sum = vec3_add_scaled(vec3_subtract(term, older_sum), weight * x, sum);
        vec3 next_slope =
            vec3_add_scaled(vec3_subtract(vec3_scale(weight, sum), older_slope), weight * x, slope);
        older_sum = sum;
        older_slope = slope;
        sum = next_sum;
        slope = next_slope;
    }
    sums[0] = sum.x, sums[1] = sum.y, sums[2] = sum.z;
    slopes[0] = slope.x, slopes[1] = slope.y, slopes[2] = slope.z;
}

static bool evaluate_positions(const segment *self, double time, double *state, size_t *index) {
    const double *record = find_record(self, time, index);
    if (!record) {
        return false;
    }
    double x = (time - record[MIDDLE]) / record[RADIUS];
    sum_series(record + SERIES, self->terms, x, state, state + 3);
    for (size_t i = 3; i < STATE_WORDS; i++) {
        state[i] /= record[RADIUS];
    }
    return true;
}

static bool evaluate_states(const segment *self, double time, double *state, size_t *index) {
    const double *record = find_record(self, time, index);
    if (!record) {
        return false;
    }
    double x = (time - record[MIDDLE]) / record[RADIUS], unused[3];
    sum_series(record + SERIES, self->terms, x, state, unused);
    sum_series(record + SERIES + 3 * self->terms, self->terms, x, state + 3, unused);
    return true;
}

const segment_form CHEBYSHEV_POSITIONS = {2, MOST_TERMS, lay_out_positions, evaluate_positions};
const segment_form CHEBYSHEV_STATES = {3, MOST_TERMS, lay_out_states, evaluate_states};
