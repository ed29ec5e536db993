/* Types 1 and 21: the modified divided differences that JPL's Adams integrator leaves at each step,
 * as for spacecraft and small bodies. They differ only in that a table of type 1 has 15 terms.
 *
 * A record holds a time, the distances g back from it to earlier steps, the state then (x, vx, y,
 * vy, z, vz), a table of differences for each axis, the greatest order plus one, and the order of
 * each axis. At d seconds past its time, the acceleration is the sum of difference j times P(j):
 *
 *     P(0) = 1,    P(j + 1) = P(j) (d + g[j - 1]) / g[j],    with g[-1] = 0. */
#include "storage/spk/segment.h"

/* NAIF writes tables of no more than 25 terms. */
enum { TYPE_1_TERMS = 15, MOST_TERMS = 32 };

static bool lay_out(segment *self, size_t trailer_size) {
    self->record_size = 1 + self->terms + STATE_WORDS + 3 * self->terms + 1 + 3;
    return segment_read_count(self->words[self->word_count - 1], 1, self->word_count,
                              &self->record_count) &&
           segment_find_epochs(self,
                               self->record_count / EPOCHS_PER_DIRECTORY_ENTRY + trailer_size);
}

static bool lay_out_fixed(segment *self) {
    self->terms = TYPE_1_TERMS;
    return lay_out(self, 1);
}

static bool lay_out_extended(segment *self) {
    return self->word_count >= 2 &&
           segment_read_count(self->words[self->word_count - 2], 1, self->word_count,
                              &self->terms) &&
           lay_out(self, 2);
}

/* Gives each P(j) integrated once and twice from 0 to d, divided by d and by d². These are the
 * first two of the moments m[k] = ∫ (1 - s)^k P(j)(s d) ds over [0, 1]. Since s d + g is
 * (d + g) - (1 - s) d, each moment of P(j + 1) follows from two of P(j). */
static void integrate_basis(const double *g, size_t order, double d, double *once, double *twice) {
    double moments[MOST_TERMS + 1] = {0};
    for (size_t k = 0; k <= order; k++) {
        moments[k] = 1 / (double)(k + 1);
    }
    for (size_t j = 0; j < order; j++) {
        once[j] = moments[0];
        twice[j] = moments[1];
        if (j + 1 < order) {
            double keep = (d + (j > 0 ? g[j - 1] : 0)) / g[j], shift = d / g[j];
            for (size_t k = 0; k < order - j; k++) {
                moments[k] = keep * moments[k] - shift * moments[k + 1];
            }
        }
    }
}

/* A record serves until its epoch, that time included. */
static bool evaluate(const segment *self, double time, double *state, size_t *index) {
    *index = times_before(self->epochs, self->record_count - 1, time);
    const double *record = self->words + *index * self->record_size;
    const double *reference = record + 1 + self->terms, *tables = reference + STATE_WORDS;
    const double *stored_orders = tables + 3 * self->terms + 1;
    size_t orders[3], highest = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        if (!segment_read_count(stored_orders[axis], 0, self->terms, &orders[axis])) {
            return false;
        }
        highest = orders[axis] > highest ? orders[axis] : highest;
    }
    double d = time - record[0], once[MOST_TERMS] = {0}, twice[MOST_TERMS] = {0};
    integrate_basis(record + 1, highest, d, once, twice);
    for (size_t axis = 0; axis < 3; axis++) {
        double gained = 0, moved = 0;
        for (size_t j = orders[axis]; j-- > 0;) {
            gained += tables[axis * self->terms + j] * once[j];
            moved += tables[axis * self->terms + j] * twice[j];
        }
        state[axis] = reference[2 * axis] + d * (reference[2 * axis + 1] + d * moved);
        state[3 + axis] = reference[2 * axis + 1] + d * gained;
    }
    return time <= self->epochs[*index] + SEGMENT_OVERHANG;
}

const segment_form DIFFERENCES = {1, MOST_TERMS, lay_out_fixed, evaluate};
const segment_form EXTENDED_DIFFERENCES = {21, MOST_TERMS, lay_out_extended, evaluate};
