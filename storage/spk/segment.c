/* What all types of segment share: the table of them, their units and their frames. */
#include "storage/spk/segment.h"

#include <math.h>

#define METRES_PER_KILOMETRE 1000.0

/* The tilt [rad] of ECLIPJ2000 about the x axis of J2000: 84381.448 arcseconds. */
#define OBLIQUITY (84381.448 / 3600 * PI / 180)

enum { FRAME_J2000 = 1, FRAME_ECLIPJ2000 = 17 };

static const segment_form *const FORMS[] = {
    &DIFFERENCES,     &CHEBYSHEV_POSITIONS, &CHEBYSHEV_STATES,
    &LAGRANGE_STATES, &HERMITE_STATES,      &EXTENDED_DIFFERENCES,
};

/* NAIF's inertial frames, from id 1. */
static const char *const FRAME_NAMES[] = {
    "J2000",  "B1950",   "FK4",        "DE-118",     "DE-96",  "DE-102",   "DE-108",
    "DE-111", "DE-114",  "DE-122",     "DE-125",     "DE-130", "GALACTIC", "DE-200",
    "DE-202", "MARSIAU", "ECLIPJ2000", "ECLIPB1950", "DE-140", "DE-142",   "DE-143",
};

bool segment_read_count(double word, size_t least, size_t most, size_t *count) {
    if (!(word >= (double)least && word <= (double)most) || word != floor(word)) {
        return false;
    }
    *count = (size_t)word;
    return true;
}

bool segment_find_epochs(segment *self, size_t words_after) {
    if ((uint64_t)self->record_count * (self->record_size + 1) + words_after != self->word_count) {
        return false;
    }
    self->epochs = self->words + self->record_count * self->record_size;
    for (size_t i = 0; i < self->record_count; i++) {
        if (!isfinite(self->epochs[i]) || (i > 0 && self->epochs[i] < self->epochs[i - 1])) {
            return false;
        }
    }
    return true;
}

size_t times_before(const double *times, size_t count, double time) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (times[middle] < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

status segment_prepare(segment *self, error *err) {
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        if (FORMS[i]->type == self->type) {
            self->form = FORMS[i];
        }
    }
    if (self->form && !self->form->lay_out(self)) {
        return FAIL(err, STATUS_UNREADABLE,
                    "the kernel is corrupt: the counts or epochs of segment %zu (id %d, type %d) "
                    "do not fit its data",
                    self->number, self->target, self->type);
    }
    if (self->form && self->terms > self->form->most_terms) {
        return FAIL(err, STATUS_UNREADABLE,
                    "segment %zu (id %d, type %d) has %zu terms or states to a polynomial, past "
                    "the limit of %zu",
                    self->number, self->target, self->type, self->terms, self->form->most_terms);
    }
    return STATUS_OK;
}

bool segment_is_usable(const segment *self) {
    return self->form && (self->frame == FRAME_J2000 || self->frame == FRAME_ECLIPJ2000);
}

static status refuse_unusable(const segment *self, error *err) {
    if (!self->form) {
        return FAIL(err, STATUS_INVALID,
                    "segment %zu of %s gives id %d in SPK type %d, which is not supported: only "
                    "types 1, 2, 3, 9, 13 and 21 are",
                    self->number, self->kernel_name, self->target, self->type);
    }
    bool named = self->frame >= 1 && self->frame <= (int32_t)COUNT_OF(FRAME_NAMES);
    return FAIL(err, STATUS_INVALID,
                "segment %zu of %s gives id %d in frame %d (%s), which is not supported: only "
                "J2000 and ECLIPJ2000 are",
                self->number, self->kernel_name, self->target, self->frame,
                named ? FRAME_NAMES[self->frame - 1] : "not one of NAIF's inertial frames");
}

static vec3 in_metres_and_j2000(const segment *self, const double *words) {
    vec3 v = vec3_scale(METRES_PER_KILOMETRE, (vec3){words[0], words[1], words[2]});
    if (self->frame == FRAME_J2000) {
        return v;
    }
    double cosine = cos(OBLIQUITY), sine = sin(OBLIQUITY);
    return (vec3){v.x, cosine * v.y - sine * v.z, sine * v.y + cosine * v.z};
}

status segment_state(const segment *self, double time, state_vector *state, error *err) {
    if (!segment_is_usable(self)) {
        return refuse_unusable(self, err);
    }
    double words[STATE_WORDS] = {0};
    size_t record = 0;
    bool sound = self->form->evaluate(self, time, words, &record);
    *state = (state_vector){in_metres_and_j2000(self, words), in_metres_and_j2000(self, words + 3)};
    if (!sound || !vec3_is_finite(state->position) || !vec3_is_finite(state->velocity)) {
        return FAIL(err, STATUS_INVALID,
                    "record %zu of segment %zu of %s is corrupt: it gives no state for id %d at "
                    "%.15g s",
                    record + 1, self->number, self->kernel_name, self->target, time);
    }
    return STATUS_OK;
}
