/* Types 9 and 13: states at uneven times, as for spacecraft, joined by a polynomial through a
 * window of them. Type 9 fits each of the six components alone. Type 13 fits position and velocity
 * together, so that one is the derivative of the other. */
#include "storage/spk/segment.h"

/* The trailer holds the window's size less one, and the count of states. */
enum { TRAILER_SIZE = 2, MOST_WINDOW = 32 };

static bool lay_out(segment *self) {
    if (self->word_count < TRAILER_SIZE) {
        return false;
    }
    const double *trailer = self->words + self->word_count - TRAILER_SIZE;
    self->record_size = STATE_WORDS;
    return segment_read_count(trailer[0] + 1, 1, self->word_count, &self->terms) &&
           segment_read_count(trailer[1], self->terms, self->word_count, &self->record_count) &&
           segment_find_epochs(self, (self->record_count - 1) / EPOCHS_PER_DIRECTORY_ENTRY +
                                         TRAILER_SIZE);
}

/* An even window has `time` between its middle two states, and an odd one is centred on the nearest
 * state, the later if two tie. Returns false if `time` is beyond the states. */
static bool find_window(const segment *self, double time, size_t *first) {
    const double *epochs = self->epochs;
    size_t count = self->record_count, half = self->terms / 2;
    size_t middle = times_before(epochs, count, time);
    if (self->terms % 2 && middle > 0 && middle < count &&
        time - epochs[middle - 1] < epochs[middle] - time) {
        middle--;
    }
    *first = middle > half ? middle - half : 0;
    *first = *first < count - self->terms ? *first : count - self->terms;
    return time >= epochs[0] - SEGMENT_OVERHANG && time <= epochs[count - 1] + SEGMENT_OVERHANG;
}

static bool evaluate_lagrange(const segment *self, double time, double *state, size_t *first) {
    if (!find_window(self, time, first)) {
        return false;
    }
    const double *epochs = self->epochs + *first, *states = self->words + *first * STATE_WORDS;
    /* In units of the window's length, the products cannot overflow. */
    double scale = 1 / (epochs[self->terms - 1] - epochs[0]);
    for (size_t i = 0; i < self->terms; i++) {
        double above = 1, below = 1;
        for (size_t j = 0; j < self->terms; j++) {
            if (j != i) {
                above *= (time - epochs[j]) * scale;
                below *= (epochs[i] - epochs[j]) * scale;
            }
        }
        for (size_t k = 0; k < STATE_WORDS; k++) {
            state[k] += above / below * states[i * STATE_WORDS + k];
        }
    }
    return true;
}

static vec3 vector_at(const double *words) {
    return (vec3){words[0], words[1], words[2]};
}

/* Newton's divided differences over the epochs taken twice each, where a velocity stands for the
 * first difference between an epoch and itself. */
static bool evaluate_hermite(const segment *self, double time, double *state, size_t *first) {
    if (!find_window(self, time, first)) {
        return false;
    }
    const double *epochs = self->epochs + *first, *states = self->words + *first * STATE_WORDS;
    size_t count = 2 * self->terms;
    vec3 table[2 * MOST_WINDOW];
    for (size_t i = 0; i < count; i++) {
        table[i] = vector_at(states + i / 2 * STATE_WORDS);
    }
    for (size_t order = 1; order < count; order++) {
        for (size_t i = count - 1; i >= order; i--) {
            size_t late = i / 2, early = (i - order) / 2;
            table[i] = late == early ? vector_at(states + late * STATE_WORDS + 3)
                                     : vec3_scale(1 / (epochs[late] - epochs[early]),
                                                  vec3_subtract(table[i], table[i - 1]));
        }
    }
    vec3 position = {0}, velocity = {0};
    for (size_t i = count; i-- > 0;) {
        velocity = vec3_add_scaled(position, time - epochs[i / 2], velocity);
        position = vec3_add_scaled(table[i], time - epochs[i / 2], position);
    }
    state[0] = position.x, state[1] = position.y, state[2] = position.z;
    state[3] = velocity.x, state[4] = velocity.y, state[5] = velocity.z;
    return true;
}

const segment_form LAGRANGE_STATES = {9, MOST_WINDOW, lay_out, evaluate_lagrange};
const segment_form HERMITE_STATES = {13, MOST_WINDOW, lay_out, evaluate_hermite};
